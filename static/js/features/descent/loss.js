// The loss as training goes on: for each run, for the test points, and for a chosen point.

import { ruleOfFrame, shows } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, widthOf } from "lab/drawing/sketch.js"
import { markLowest } from "lab/features/descent/early-stopping.js"
import { raceNote, tracksOf } from "lab/figures/runs.js"
import { figuresOf, followedPoint, nameOfPoint } from "lab/figures/shown.js"
import { labelsOf } from "lab/model/labels.js"
import { tallyNow } from "lab/model/metrics.js"
import { capitalized } from "lab/model/notation.js"
import { hasPenalty } from "lab/model/rule.js"
import { subset } from "lab/model/scene.js"
import { clamp, fixed, niceAbove } from "lab/numbers.js"
import { INDEX, UPDATES, VISITS, WEIGHTS } from "lab/playback/frames.js"

/** @typedef {Track & {points: PointSet, key: string, isOnScreen: boolean}} Series */
/** @typedef {Series & {rows: number[][]}} Scored */

// A twin's loss may leave the chart once it is this many times the highest of the run on screen.
const HEADROOM = 2
const MANY_SAMPLES = 100

/** @param {Now} now @param {Track[]} tracks @returns {Series[]} */
function seriesOf(now, tracks) {
  const { train, test } = now.scene
  const own = tracks[tracks.length - 1]
  const series = tracks.map((track) => ({ ...track, points: train, key: "train", isOnScreen: track === own }))
  /** @param {string} name @param {PointSet} points @param {string} color */
  const add = (name, points, color) =>
    series.unshift({ ...own, name, color, dash: [0.15, 0.2], points, key: name, isOnScreen: true })
  if (test.n) {
    series[series.length - 1].name ||= "training"
    add("test", test, COLORS.teal)
  }
  const marked = now.view.mark ? followedPoint(now) : null
  if (marked !== null) add(nameOfPoint(now, marked), subset(train, [marked]), COLORS.blue)
  return series
}

/** Each series' name and latest loss, beside its end and clear of the others. @param {Chart} chart @param {Scored[]} scored */
function labelEnds(chart, scored) {
  const { sketch, box } = chart
  const gap = 1.3 * sketch.rem
  const ends = scored
    .map(({ name, color, rows }) => ({ name, color, last: rows[rows.length - 1], at: chart.at(rows[rows.length - 1]) }))
    .sort((one, other) => other.at[1] - one.at[1])
  const x = Math.max(...ends.map(({ at }) => at[0])) + 0.6 * sketch.rem
  let floor = box.bottom - gap / 2
  ends.forEach(({ name, color, last, at }, row) => {
    if (chart.contains(at)) chart.dot(last, color)
    const y = clamp(at[1], box.top + (ends.length - 1 - row) * gap, floor)
    floor = y - gap
    const value = fixed(last[1], last[1] < 10 ? 3 : 0)
    const words = name ? `${name} (${value})` : value
    const left = Math.min(x, sketch.width - widthOf(words, sketch.rem, true) - 0.3 * sketch.rem)
    sketch.label([left, y], words, { color, bold: true, backed: true, align: "left" })
  })
}

/** @param {Actions} actions @returns {FigureView} */
export function loss(actions) {
  /** The losses of the frames that were last drawn. @type {WeakMap<Run, Map<string, Map<number, number>>>} */
  const known = new WeakMap()

  return (sketch, now, budget) => {
    const { scene, settings, view } = now
    const { rem } = sketch
    const byEpoch = view.runs === "batches"
    const measure = labelsOf(scene).measure(scene, settings)
    const deadline = performance.now() + budget
    let isUnfinished = false

    /** @param {Series} series @returns {Scored} */
    function score(series) {
      const { run, key, points, frames } = series
      const ofRun = known.get(run) ?? new Map()
      const [old, losses] = [ofRun.get(key), new Map()]
      known.set(run, ofRun.set(key, losses))
      const rows = frames.flatMap((frame, at) => {
        const x = byEpoch ? frame[VISITS] / scene.train.n : frame[UPDATES]
        const isLast = at === frames.length - 1
        if (isLast && series.isOnScreen) return [[x, measure.of(tallyNow(now, points).loss)]]
        // In a long, fast run a twin's last sample is as good as its latest frame, and is scored already.
        if (isLast && now.isFast && frames.length > MANY_SAMPLES) return []
        if (!old?.has(frame[INDEX]) && !isLast && performance.now() > deadline) {
          isUnfinished = true
          return []
        }
        const value =
          old?.get(frame[INDEX]) ??
          measure.of(scene.model.loss(frame.subarray(WEIGHTS), points, ruleOfFrame(now, frame)))
        losses.set(frame[INDEX], value)
        return [[x, value, frame[INDEX], frame[VISITS]]]
      })
      return { ...series, rows }
    }

    const tracks = tracksOf(now)
    const scored = seriesOf(now, tracks).map(score)
    /** @param {Scored[]} some @param {number} column */
    const highest = (some, column) =>
      Math.max(...some.flatMap(({ rows }) => rows.map((row) => row[column]).filter(Number.isFinite)))
    const onScreen = scored.filter((one) => one.isOnScreen)
    const top = 1.1 * Math.min(highest(scored, 1), HEADROOM * highest(onScreen, 1)) || 1
    const reached = Math.max(byEpoch ? 1 : 10, highest(scored, 0))
    const end = Math.ceil(reached / niceAbove(reached / 5)) * niceAbove(reached / 5)
    const widest = Math.max(...scored.map(({ name }) => widthOf(name ? `${name} (0.000)` : "0.000", rem, true)))
    const margin = Math.min(widest + rem, 0.36 * sketch.width) / rem
    const isSmall = sketch.height < 8 * rem
    const margins = isSmall ? [0.6, margin, 0.6, 3.6] : [2, margin, 3, top < 1e4 ? 3.2 : 4.4]
    const chart = new Chart(sketch, [0, end, 0, top], margins)
    if (isSmall) {
      chart.level(0, "0")
      sketch.label([0.6 * rem, rem], measure.name, { color: COLORS.muted, align: "left" })
      sketch.clip = chart.box
    } else chart.axes([byEpoch ? "epoch" : "update", measure.name], { leastStep: byEpoch ? 0 : 1 })
    if (shows(now, "path")) {
      for (const { rows, color, dash } of scored)
        chart.curve(rows, color, { width: rem / 5.5, dash: dash.map((length) => length * rem) })
      labelEnds(chart, scored)
    }
    const tested = !isSmall && shows(now, "path") && scored.find(({ key }) => key === "test")
    const grab = tested ? markLowest(chart, tested.rows, actions) : undefined
    const rates = figuresOf(view).includes("hill") ? "" : raceNote(now, tracks)
    const note = `${measure.about}${hasPenalty(settings) ? ", without the penalty" : ""}. ${rates}`.trim()
    return { title: `${capitalized(measure.name)} by ${byEpoch ? "epoch" : "update"}`, note, isUnfinished, grab }
  }
}
