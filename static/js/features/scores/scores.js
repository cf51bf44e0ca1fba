// The Scores tab: how good the weights on screen are, on the test points if there are any.

import { byId, html, put, table } from "lab/dom.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, cornersOf } from "lab/drawing/sketch.js"
import { drawIn } from "lab/drawing/svg.js"
import { showConfusion } from "lab/features/scores/confusion.js"
import { gradientCheck } from "lab/features/scores/gradient-check.js"
import { drawFit } from "lab/figures/fit.js"
import { headOf } from "lab/model/heads.js"
import { labelsOf, rmseOf, SQUARED } from "lab/model/labels.js"
import { baselineLoss, confusionOf, judgedSet, rankingCurves, tallyNow } from "lab/model/metrics.js"
import { withUnit } from "lab/model/notation.js"
import { evenly, fixed } from "lab/numbers.js"
import { ringSize } from "lab/picture/marks/verdicts.js"

const CURVE_POINTS = 200

/** A column for the training points, and one for any test points.
 * @param {Scene} scene @param {string} title @param {Record<string, (points: PointSet) => string>} rows by their names */
function tableBySet({ train, test }, title, rows) {
  const sets = test.n ? [train, test] : [train]
  const cells = Object.entries(rows).map(([name, cellOf]) => [name, ...sets.map(cellOf)])
  return table([title, "training", "test"].slice(0, sets.length + 1), cells)
}

/** The loss beside a constant guess's, and the confusion matrix. @param {Now} now */
function showClassScores(now) {
  const { scene, settings } = now
  const { lossName, inverse } = scene.model.head(settings)
  const losses = tableBySet(scene, lossName, {
    "These weights": (points) => fixed(tallyNow(now, points).loss, 4),
    ...(inverse && { "A constant guess": (points) => fixed(baselineLoss(scene, points, settings), 4) }),
  })
  put("losses", scene.train.n > 0 && losses)
  const counts = confusionOf(now, scene[judgedSet(scene)])
  showConfusion(now, counts)
  if (now.needsMet.includes("two-classes") && headOf(settings).outputsProbability) drawRanking(now, counts)
}

/** @param {Now} now */
function showNumberScores(now) {
  const { scene, settings } = now
  const { name, of } = labelsOf(scene).measure(scene, settings)
  const errors = tableBySet(scene, "", {
    // Under the squared loss, this is the same row as the next.
    [`${name} of these weights`]: (points) => withUnit(scene, of(tallyNow(now, points).loss)),
    "RMSE of these weights": (points) => withUnit(scene, tallyNow(now, points).rmse ?? 0),
    "RMSE of guessing the mean": (points) => withUnit(scene, rmseOf(scene, baselineLoss(scene, points, SQUARED) ?? 0)),
    "R² of these weights": (points) => fixed(tallyNow(now, points).r2, 4),
  })
  const note =
    "R² is the share of the variance that the model explains: 1 is perfect, and 0 is no better than the mean."
  put("losses", scene.train.n > 0 && html`${errors}<p class="muted">${note}</p>`)
  drawIn(
    "predictions",
    "Each point's prediction against its true number",
    (sketch) => scene.train.n && drawFit(sketch, now, Infinity),
  )
}

/** @param {string} id @param {string} title @param {string[]} axes @param {number[][] | undefined} curve @param {number[]} here */
function drawCurve(id, title, axes, curve, here) {
  drawIn(id, title, (sketch) => {
    const { rem, width, height } = sketch
    const chart = new Chart(sketch, [0, 1, 0, 1], [2.7, 0.5, 1.4, 1.2])
    const { left, right, top, bottom } = chart.box
    const muted = { color: COLORS.muted }
    const square = cornersOf(chart.window)
    chart.polygon(square, COLORS.white, 1)
    chart.curve([...square, square[0]], COLORS.grey, { width: 1 })
    sketch.label([width / 2, 0.7 * rem], title, { bold: true })
    sketch.label([left - 0.6 * rem, top + 0.4 * rem], "1", muted)
    sketch.label([left - 0.6 * rem, bottom + 0.7 * rem], "0", muted)
    sketch.label([right, bottom + 0.7 * rem], "1", muted)
    sketch.label([(left + right) / 2, height - 0.7 * rem], axes[0], muted)
    sketch.label([0, top - 0.8 * rem], `↑ ${axes[1]}`, { ...muted, align: "left" })
    if (!curve) return
    const thinned = [...evenly(curve.length, CURVE_POINTS).map((at) => curve[at]), ...curve.slice(-1)]
    chart.curve(thinned, COLORS.oxblood, { width: rem / 8 })
    if (here.every(Number.isFinite)) chart.dot(here, COLORS.blue)
  })
}

/** @param {Now} now @param {number[]} counts */
function drawRanking({ scene, weights }, [tn, fp, fn, tp]) {
  const points = scene[judgedSet(scene)]
  const curves = rankingCurves(scene.model.scores(weights, points.inputs), points.y)
  const recall = tp / (tp + fn)
  const area = `ROC AUC ${fixed(curves?.auc ?? null, 4)}`
  drawCurve("roc", area, ["false positive rate", "true positive rate"], curves?.roc, [fp / (fp + tn), recall])
  const average = `Avg. precision ${fixed(curves?.averagePrecision ?? null, 4)}`
  drawCurve("precision-recall", average, ["recall", "precision"], curves?.precisionRecall, [recall, tp / (tp + fp)])
}

/** @param {Actions} actions @returns {Part} */
export function scores(actions) {
  /** The cell of the confusion matrix that is pointed at. @type {number | null} */
  let pointedCell = null
  for (const type of ["pointerover", "focusin", "pointerout", "focusout"]) {
    byId("confusion").addEventListener(type, (/** @type {any} */ { pointerType, target }) => {
      if (pointerType === "touch") return
      pointedCell =
        ["pointerover", "focusin"].includes(type) && target.dataset.cell ? Number(target.dataset.cell) : null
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
      if (check.open) put("gradients", now.scene.train.n > 0 && gradientCheck(now))
      if (now.scene.predictsNumber) showNumberScores(now)
      else showClassScores(now)
    },
    draw({ scene, shown, settings }, viewport, sketch) {
      if (pointedCell === null || scene.predictsNumber) return
      const set = judgedSet(scene)
      const said = scene.model.verdicts(shown, scene[set], settings)
      const places = viewport[set].filter((_, at) => scene.classes.length * scene[set].y[at] + said[at] === pointedCell)
      const size = ringSize(viewport) + 0.3 * sketch.rem
      sketch.dots(places, { size, fill: COLORS.gold, alpha: 0.5, stroke: COLORS.ink, width: 1 })
    },
  }
}
