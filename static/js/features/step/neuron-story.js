// The stories of a step with one output: toward one of two classes, and toward a number.

import { html, rem } from "lab/dom.js"
import { Sketch } from "lab/drawing/sketch.js"
import { svgOf } from "lab/drawing/svg.js"
import { drawActivation } from "lab/features/step/neuron-diagram.js"
import { headOf } from "lab/model/heads.js"
import { tallyOf } from "lab/model/metrics.js"
import { classNames, conditionOf, labelAndName, unscaledTarget, withUnit } from "lab/model/notation.js"
import { clipped, equals, factor, largestSize, roundedLike, short, stated } from "lab/numbers.js"
import { Arithmetic, INDENT, scoreFormula } from "lab/wording/arithmetic.js"

/** @param {Now} now */
const sumsOf = ({ scene, step, view }) => new Arithmetic(scene, step, view.theta === "on")

/** @param {Now} now */
function update(now) {
  const { formula, updates } = sumsOf(now)
  return html`${formula}${updates}`
}

/** Whether the point pushes the line or pulls it, beside its place on the activation curve. @param {Arithmetic} sums */
function forceOfPoint({ visits: [{ y, z, isRight, error }], step }) {
  const size = rem()
  const sketch = new Sketch(4.2 * size, 2.7 * size, size)
  drawActivation(sketch, headOf(step.rule), z, [0.35, 0.35, 0.35, 0.35])
  const overshoots = error * (2 * y - 1) < 0
  const force = isRight && !overshoots ? "pushes the line away" : "pulls the line toward itself"
  return html`<div class="spread"><p>Class ${y}, on the ${isRight ? "right" : "wrong"} side: it ${force}.</p>
    <span class="activation-curve">${svgOf(sketch, "The activation curve, with this point on it")}</span></div>`
}

/** @type {Story} */
export const twoClassesStory = {
  goal: (now) => `The goal is to tell ${classNames(now)[1]} from ${classNames(now)[0]}.`,
  goalInPlane: ({ scene }) =>
    `The goal is a ${scene.isLinear ? "line" : "curve"} that parts the orange dots from the dark squares.`,
  handles({ scene, settings }) {
    if (settings.learn_bias === "off") return scene.inputs.isStraight ? "the arrow's tip" : "the weights"
    return scene.inputs.isStraight ? "the line or the arrow's tip" : "the curve or the weights"
  },
  formula: (now) =>
    html`<p class="sum">${scoreFormula(now.scene, now.view)}</p><p>It says ${labelAndName(now, 1)} where ${conditionOf(now.settings)}.</p>`,
  verdict: (now) => sumsOf(now).sum,
  force: (now) => !headOf(now.step.rule).outputsClass && forceOfPoint(sumsOf(now)),
  update,
}

/** @param {Now} now */
const isLine = ({ scene }) => scene.isLinear && scene.features.length === 1

/** @type {Story} */
export const numberStory = {
  goal: (now) =>
    `The goal is ${isLine(now) ? "a line that predicts" : "to predict"} ${clipped(now.scene.target)} with small residuals.`,
  handles: (now) => (isLine(now) ? "the line" : "the weights"),
  formula: ({ scene, view }) =>
    html`<p class="sum">${scoreFormula(scene, view)}</p><p>A point's residual is y − ŷ. RMSE is their typical size: the root of their mean square.</p>`,
  questions: ["How far off is it for this point?", "How far off is it for these points?"],
  verdict(now) {
    const { scene } = now
    const sums = sumsOf(now)
    const [y, output] = [sums.visits[0].y, sums.visits[0].z].map((value) => unscaledTarget(scene, value))
    const { terms, result } = sums.working("ŷ")
    const prediction = terms ? html`${terms} <p>${result}</p>` : html`<p>${stated("ŷ", output)}</p>`
    const residual = y - output
    const side = residual > 0 ? "too low" : residual < 0 ? "too high" : "exact"
    return html`${prediction}<p class="sum">Residual y − ŷ ${equals(y, output)} ${short(y)} − ${factor(output)}</p>
      <p>${INDENT}${equals(y, output, residual)} <b class="blue">${withUnit(scene, residual)}</b>, so ŷ is ${side}</p>`
  },
  batch(now) {
    const { visits } = sumsOf(now)
    const residuals = visits.map(({ y, z }) => now.scene.targetScaling.scale[0] * (y - z))
    // At the optimum the residuals cancel, except for rounding error.
    const mean = roundedLike(residuals.reduce((sum, one) => sum + one, 0) / visits.length, largestSize(residuals), 12)
    return html`<p>Mean residual y − ŷ ${equals(mean)} <b class="blue">${withUnit(now.scene, mean)}</b></p>`
  },
  update,
  effect({ scene, step }) {
    const rmseAt = (/** @type {Weights} */ weights) => tallyOf(scene, weights, scene.train, step.rule).rmse ?? 0
    return `RMSE: from ${short(rmseAt(step.before))} to ${withUnit(scene, rmseAt(step.after))}`
  },
  lossUnits: ", in standardized y,",
}
