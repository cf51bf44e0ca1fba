// The Scores tab: how good the weights on screen are, on the test points if there are any.

import { byId, html, put, table } from "lab/dom.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, pathOf } from "lab/drawing/sketch.js"
import { drawIn } from "lab/drawing/svg.js"
import { showConfusion } from "lab/features/scores/confusion.js"
import { gradientCheck } from "lab/features/scores/gradient-check.js"
import { activationOf } from "lab/model/evaluate.js"
import { baselineLoss, fitOf, judgedSet, lossNameOf, rankingCurves, tallyNow } from "lab/model/metrics.js"
import { ownNumber, withUnit } from "lab/model/notation.js"
import { clipped, evenly, fixed } from "lab/numbers.js"
import { ringSize } from "lab/picture/marks/verdicts.js"

/** @import {PointSet} from "lab/model/evaluate.js" */
/** @import {Sketch} from "lab/drawing/sketch.js" */
/** @import {Actions, Now, Part} from "lab/types.js" */

const CURVE_POINTS = 200
const MOST_PLOTTED = 400

/** The weights on screen beside a constant guess. @param {Now} now */
function losses(now) {
  const { scene, settings } = now
  const sets = scene.test.n ? [scene.train, scene.test] : [scene.train]
  const guessed = (/** @type {PointSet} */ points) => baselineLoss(scene.train, points, settings, scene.classes.length)
  /** @param {string} name @param {(points: PointSet) => string} cell */
  const row = (name, cell) => [name, ...sets.map(cell)]
  /** @param {string} title @param {string[][]} rows */
  const tableOf = (title, rows) => table([title, "training", "test"].slice(0, sets.length + 1), rows)
  if (!scene.predictsNumber) {
    const guess = activationOf(settings).inverse ? [row("A constant guess", (points) => fixed(guessed(points), 4))] : []
    return tableOf(lossNameOf(scene, settings), [
      row("These weights", (points) => fixed(tallyNow(now, points).loss, 4)),
      ...guess,
    ])
  }
  return html`${tableOf("", [
    row("RMSE of these weights", (points) => withUnit(scene, tallyNow(now, points).rmse ?? 0)),
    row("RMSE of guessing the mean", (points) => withUnit(scene, fitOf(scene, points, guessed(points) ?? 0).rmse)),
    row("R² of these weights", (points) => fixed(tallyNow(now, points).r2, 4)),
  ])}<p class="muted">R² is the share of the variance that the model explains: 1 is perfect, and 0 is no better than the mean.</p>`
}

/** Each point's prediction against its true number. @param {Sketch} sketch @param {Now} now */
function drawPredictions(sketch, { scene, weights }) {
  const points = scene[judgedSet(scene)]
  const pairs = evenly(points.n, MOST_PLOTTED).map((at) =>
    [points.y[at], scene.model.score(weights, points.inputs, at)].map((value) => ownNumber(scene, value)),
  )
  const [low, high] = [Math.min(...pairs.flat()), Math.max(...pairs.flat())]
  const margin = 0.05 * (high - low || Math.abs(low) || 1)
  const ends = [low - margin, high + margin]
  if (!Number.isFinite(margin)) return
  const chart = new Chart(sketch, [...ends, ...ends], [2, 0.9, 3, 3.8])
  chart.axes([`true ${clipped(scene.target, 24)}`, `predicted, for the ${scene.test.n ? "test" : "training"} points`])
  chart.curve(
    ends.map((end) => [end, end]),
    COLORS.oxblood,
    { width: sketch.rem / 10 },
  )
  const size = sketch.rem * (pairs.length > 60 ? 0.35 : 0.55)
  sketch.points.push({
    ...pathOf(pairs.map((pair) => chart.at(pair))),
    shape: "circle",
    size,
    fill: COLORS.ink,
    alpha: 0.6,
  })
}

/** @param {string} id @param {string} title @param {string[]} axes @param {number[][] | undefined} curve @param {number[]} here */
function drawCurve(id, title, axes, curve, here) {
  drawIn(id, title, (sketch) => {
    const { rem, width, height } = sketch
    const chart = new Chart(sketch, [0, 1, 0, 1], [1.7, 0.5, 1.4, 1.2])
    const { left, right, top, bottom } = chart.box
    const muted = { color: COLORS.muted }
    chart.frame()
    sketch.label([width / 2, 0.7 * rem], title, { bold: true })
    sketch.label([left - 0.6 * rem, top + 0.4 * rem], "1", muted)
    sketch.label([left - 0.6 * rem, bottom + 0.7 * rem], "0", muted)
    sketch.label([right, bottom + 0.7 * rem], "1", muted)
    sketch.label([(left + right) / 2, height - 0.7 * rem], axes[0], muted)
    sketch.label([left + 1.1 * rem, bottom - 0.7 * rem], `↑ ${axes[1]}`, { ...muted, align: "left" })
    if (!curve) return
    chart.curve([...evenly(curve.length, CURVE_POINTS).map((at) => curve[at]), ...curve.slice(-1)], COLORS.oxblood, {
      width: rem / 8,
    })
    if (here.every(Number.isFinite)) chart.dot(here, COLORS.blue)
  })
}

/** @param {Now} now @param {number[]} counts */
function drawRanking({ scene, weights }, [tn, fp, fn, tp]) {
  const points = scene[judgedSet(scene)]
  const curves = rankingCurves(scene.model.scores(weights, points.inputs), points.y)
  const recall = tp / (tp + fn)
  const area = `ROC AUC ${fixed(curves?.auc ?? null, 4)}`
  drawCurve("roc", area, ["false alarms", "recall"], curves?.roc, [fp / (fp + tn), recall])
  const average = `Avg. precision ${fixed(curves?.averagePrecision ?? null, 4)}`
  drawCurve("precision-recall", average, ["recall", "precision"], curves?.precisionRecall, [recall, tp / (tp + fp)])
}

/** @param {Actions} actions @returns {Part} */
export function scores(actions) {
  /** The cell of the confusion matrix that is pointed at. @type {number | null} */
  let lit = null
  for (const type of ["pointerover", "focusin", "pointerout", "focusout"]) {
    byId("confusion").addEventListener(type, (/** @type {any} */ { pointerType, target }) => {
      if (pointerType === "touch") return
      lit = ["pointerover", "focusin"].includes(type) && target.dataset.cell ? Number(target.dataset.cell) : null
      actions.redraw()
    })
  }
  const check = byId("gradient-check")
  check.addEventListener("toggle", () => {
    const now = actions.now()
    if (now.scene.train.n) put("gradients", check.open && gradientCheck(now))
    check.scrollIntoView({ block: "nearest" })
  })

  return {
    show(now) {
      const { scene, settings } = now
      const points = scene[judgedSet(scene)]
      put("losses", points.n > 0 && losses(now))
      if (check.open) put("gradients", points.n > 0 && gradientCheck(now))
      if (scene.predictsNumber)
        return drawIn("predictions", "Each point's prediction against its true number", (sketch) =>
          drawPredictions(sketch, now),
        )
      const { length } = scene.classes
      const counts = Array(length ** 2).fill(0)
      for (const [at, said] of tallyNow(now, points).said.entries()) counts[length * points.y[at] + said]++
      showConfusion(now, counts)
      if (length === 2 && activationOf(settings).outputsProbability) drawRanking(now, counts)
    },
    draw({ scene, shown, settings }, viewport, sketch) {
      if (lit === null || scene.predictsNumber) return
      const set = judgedSet(scene)
      const said = scene.model.verdicts(shown, scene[set], settings)
      const places = viewport[set].filter((_, at) => scene.classes.length * scene[set].y[at] + said[at] === lit)
      const size = ringSize(viewport) + 0.3 * sketch.rem
      sketch.marks.push({
        ...pathOf(places),
        shape: "circle",
        size,
        fill: COLORS.gold,
        alpha: 0.5,
        stroke: COLORS.ink,
        width: 1,
      })
    },
  }
}
