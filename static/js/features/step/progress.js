// Accuracy by update, with the loss on an axis of its own once the rule descends one smoothly. For a number, its RMSE.

import { ruleOfFrame, shows } from "lab/document/showing.js"
import { html, put } from "lab/dom.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, widthOf } from "lab/drawing/sketch.js"
import { drawIn } from "lab/drawing/svg.js"
import { labelsOf } from "lab/model/labels.js"
import { isCostly, tallyNow } from "lab/model/metrics.js"
import { fixed, grouped, niceAbove, short } from "lab/numbers.js"
import { INDEX, UPDATES, WEIGHTS } from "lab/playback/frames.js"

/** @import {Tally} from "lab/model/labels.js" */

/** @typedef {{updates: number, accuracy: number, loss: number | null, rmse: number, head: Head}} Row */

const [SAMPLES, COSTLY_SAMPLES] = [100, 25]
// Milliseconds of scoring for one drawing. What is left is scored for the next.
const BUDGET = 6

/** @param {Scene} scene @param {number} updates @param {Tally} tally @param {Values} rule @returns {Row} */
function rowOf({ model }, updates, { said, wrong, loss, rmse }, rule) {
  const head = model.head(rule)
  return {
    updates,
    accuracy: 1 - (wrong ?? 0) / said.length,
    loss: head.outputsClass && !head.band ? null : loss,
    rmse: rmse ?? 0,
    head,
  }
}

/** @param {Now} now @param {Float64Array} frame */
function earlierRow(now, frame) {
  const { scene } = now
  const rule = ruleOfFrame(now, frame)
  return rowOf(scene, frame[UPDATES], labelsOf(scene).tally(scene, frame.subarray(WEIGHTS), scene.train, rule), rule)
}

/** Axes from 0 to 1, and the heights that have room for a label.
 * @param {Sketch} sketch @param {Row[]} rows @param {number} left @param {number} right margins, in rem */
function emptyChart(sketch, rows, left, right) {
  const { rem } = sketch
  const end = Math.max(10, niceAbove(rows.at(-1)?.updates || 1))
  const isTall = sketch.height > 6.5 * rem
  const chart = new Chart(sketch, [0, end, 0, 1], [0.8, right, isTall ? 1.9 : 0.8, left])
  const { box } = chart
  if (isTall) sketch.label([box.right, box.bottom + 1.1 * rem], grouped(end), { color: COLORS.muted, align: "right" })
  return { chart, shares: isTall ? [0, 0.5, 1] : [0, 1] }
}

/** @param {Sketch} sketch @param {Row[]} rows */
function drawAccuracy(sketch, rows) {
  const { rem } = sketch
  const last = rows.at(-1)
  const hasLoss = rows.some((row) => row.loss !== null)
  const { chart, shares } = emptyChart(sketch, rows, 3.3, hasLoss ? 3.3 : 0.8)
  const { right } = chart.box
  const top = niceAbove(Math.max(0, ...rows.map((row) => row.loss ?? 0)) || 1)
  for (const share of [0, 0.5, 1]) {
    const isNamed = shares.includes(share)
    chart.level(share, isNamed ? `${100 * share}%` : "", hasLoss ? COLORS.oxblood : COLORS.muted)
    const [, y] = chart.at([0, share])
    if (hasLoss && isNamed)
      sketch.label([right + 0.5 * rem, y], short(share * top), { color: COLORS.blue, align: "left" })
  }
  if (!last) return
  const accuracies = rows.map((row) => [row.updates, row.accuracy])
  chart.curve(accuracies, COLORS.oxblood)
  chart.dot([last.updates, last.accuracy], COLORS.oxblood)
  // The curve breaks where one loss gives way to another.
  const losses = rows.flatMap(({ updates, loss, head }, at) => [
    ...(at && head !== rows[at - 1].head ? [[updates, Number.NaN]] : []),
    [updates, (loss ?? Number.NaN) / top],
  ])
  if (hasLoss) chart.curve(losses, COLORS.blue)
  if (last.loss !== null) chart.dot([last.updates, last.loss / top], COLORS.blue)
}

/** @param {Sketch} sketch @param {Row[]} rows */
function drawRmse(sketch, rows) {
  const top = niceAbove(Math.max(0, ...rows.map((row) => row.rmse).filter(Number.isFinite)) || 1)
  const widest = Math.max(...[top, top / 2].map((value) => widthOf(short(value), sketch.rem)))
  const { chart, shares } = emptyChart(sketch, rows, widest / sketch.rem + 0.8, 0.8)
  for (const share of [0, 0.5, 1]) chart.level(share, shares.includes(share) ? short(share * top) : "")
  const points = rows.map((row) => [row.updates, row.rmse / top])
  chart.curve(points, COLORS.oxblood)
  for (const last of points.slice(-1)) chart.dot(last, COLORS.oxblood)
}

/** @param {Actions} actions @returns {Part} */
export function progress(actions) {
  /** @type {{run: unknown, key: string, rows: Map<number, Row>}} */
  let known = { run: null, key: "", rows: new Map() }

  /** Each earlier frame is scored by the rule that made it. @param {Now} now */
  function history(now) {
    const { buffer, moment, settings, scene } = now
    const key = [settings.threshold, scene.id].join()
    const old = known.run === buffer.run && known.key === key ? known.rows : new Map()
    const rows = new Map()
    known = { run: buffer.run, key, rows }
    const latest = rowOf(scene, now.updates, tallyNow(now), settings)
    const deadline = now.isPlaying && isCostly(scene) ? 0 : performance.now() + BUDGET
    let isWhole = true
    for (const frame of buffer.samples(moment.frame, isCostly(scene) ? COSTLY_SAMPLES : SAMPLES)) {
      const row = old.get(frame[INDEX]) ?? (performance.now() < deadline && earlierRow(now, frame))
      if (row) rows.set(frame[INDEX], row)
      else isWhole = false
    }
    if (!isWhole) {
      // Until all are scored, the gaps are filled with frames that the headline scored while they were on screen.
      for (const [index, row] of old) if (index < moment.frame) rows.set(index, row)
      if (!now.isPlaying) actions.redraw()
      else if (moment.frame > (1 + 1 / SAMPLES) * Math.max(0, ...rows.keys())) rows.set(moment.frame, latest)
    }
    return [...[...rows].sort(([one], [other]) => one - other).map(([, row]) => row), latest]
  }

  return {
    show(now) {
      const rows = now.scene.train.n && shows(now, "headline") ? history(now) : []
      if (now.scene.predictsNumber) {
        put("progress-title", "RMSE by update")
        return drawIn("progress-chart", "A chart of RMSE by update", (sketch) => drawRmse(sketch, rows))
      }
      const loss = rows.at(-1)?.loss ?? null
      const withLoss = html`<span class="oxblood">Accuracy</span> and <span class="blue">loss${loss !== null && ` (${fixed(loss, 3)})`}</span>`
      put("progress-title", html`${rows.some((row) => row.loss !== null) ? withLoss : "Accuracy"} by update`)
      drawIn("progress-chart", "A chart of accuracy by update", (sketch) => drawAccuracy(sketch, rows))
    },
  }
}
