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

/** @typedef {{updates: number, score: number, loss: number | null, head: Head}} Row */

const [SAMPLES, COSTLY_SAMPLES] = [100, 25]
// Milliseconds of scoring for one drawing. What is left is scored for the next.
const BUDGET = 6

/** The score on the left axis, where that axis ends if that is fixed, and whether the loss has an axis beside it.
 * @typedef {{name: string, of: (tally: Tally) => number, written: (score: number) => string, top?: number, hasLoss?: boolean}} Score */
/** @type {Score} */
const ACCURACY = {
  name: "Accuracy",
  of: ({ wrong, said }) => 1 - (wrong ?? 0) / said.length,
  written: (share) => `${100 * share}%`,
  top: 1,
  hasLoss: true,
}
/** @type {Score} */
const RMSE = { name: "RMSE", of: ({ rmse }) => rmse ?? 0, written: short }
const SCORES = { "two-classes": ACCURACY, "many-classes": ACCURACY, number: RMSE }

/** @param {Scene} scene @param {number} updates @param {Tally} tally @param {Values} rule @returns {Row} */
function rowOf({ model, labelKind }, updates, tally, rule) {
  const [head, { of, hasLoss }] = [model.head(rule), SCORES[labelKind]]
  const descendsLoss = hasLoss && (!head.outputsClass || head.band)
  return { updates, score: of(tally), loss: descendsLoss ? tally.loss : null, head }
}

/** @param {Now} now @param {Float64Array} frame */
function earlierRow(now, frame) {
  const { scene } = now
  const rule = ruleOfFrame(now, frame)
  return rowOf(scene, frame[UPDATES], labelsOf(scene).tally(scene, frame.subarray(WEIGHTS), scene.train, rule), rule)
}

/** @param {(number | null)[]} values */
const topOf = (values) => niceAbove(Math.max(0, ...values.map(Number).filter(Number.isFinite)) || 1)

/** Each curve is drawn as a share of its own axis. @param {Sketch} sketch @param {Row[]} rows @param {Score} score */
function drawProgress(sketch, rows, { written, top = topOf(rows.map(({ score }) => score)) }) {
  const { rem } = sketch
  const last = rows.at(-1)
  const end = Math.max(10, niceAbove(last?.updates || 1))
  const [hasLoss, lossTop] = [rows.some(({ loss }) => loss !== null), topOf(rows.map(({ loss }) => loss))]
  const isTall = sketch.height > 6.5 * rem
  const left = Math.max(...[top, top / 2].map((value) => widthOf(written(value), rem))) / rem + 0.8
  const chart = new Chart(sketch, [0, end, 0, 1], [0.8, hasLoss ? 3.3 : 0.8, isTall ? 1.9 : 0.8, left])
  const { right, bottom } = chart.box
  if (isTall) sketch.label([right, bottom + 1.1 * rem], grouped(end), { color: COLORS.muted, align: "right" })
  for (const share of [0, 0.5, 1]) {
    const isNamed = isTall || share !== 0.5
    chart.level(share, isNamed ? written(share * top) : "", hasLoss ? COLORS.oxblood : COLORS.muted)
    const [, y] = chart.at([0, share])
    if (hasLoss && isNamed)
      sketch.label([right + 0.5 * rem, y], short(share * lossTop), { color: COLORS.blue, align: "left" })
  }
  if (!last) return
  const scores = rows.map((row) => [row.updates, row.score / top])
  chart.curve(scores, COLORS.oxblood)
  chart.dot([last.updates, last.score / top], COLORS.oxblood)
  // The curve breaks where one loss gives way to another.
  const losses = rows.flatMap(({ updates, loss, head }, at) => [
    ...(at && head !== rows[at - 1].head ? [[updates, Number.NaN]] : []),
    [updates, (loss ?? Number.NaN) / lossTop],
  ])
  if (hasLoss) chart.curve(losses, COLORS.blue)
  if (last.loss !== null) chart.dot([last.updates, last.loss / lossTop], COLORS.blue)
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
      const score = SCORES[now.scene.labelKind]
      const loss = rows.at(-1)?.loss ?? null
      const withLoss = html`<span class="oxblood">${score.name}</span> and <span class="blue">loss${loss !== null && ` (${fixed(loss, 3)})`}</span>`
      put("progress-title", html`${rows.some((row) => row.loss !== null) ? withLoss : score.name} by update`)
      drawIn("progress-chart", `${score.name} by update`, (sketch) => drawProgress(sketch, rows, score))
    },
  }
}
