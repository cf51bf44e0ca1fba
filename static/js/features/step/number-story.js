// The story of a step toward a number: the prediction, the residual, and the update.

import { html } from "lab/dom.js"
import { tallyOf } from "lab/model/metrics.js"
import { ownNumber, sumOf, withUnit } from "lab/model/notation.js"
import { clipped, equals, factor, short } from "lab/numbers.js"
import { Arithmetic, INDENT } from "lab/wording/arithmetic.js"

/** @import {Teller} from "lab/features/step/story.js" */
/** @import {Now} from "lab/types.js" */

/** @param {Now} now */
const sumsOf = ({ scene, step, view }) => new Arithmetic(scene, step, view.theta === "on")

/** @param {Now} now */
const isLine = ({ scene }) => !scene.hidden && !scene.isSlice && scene.features.length === 1 && scene.isStraight

/** @type {Teller} */
export const aNumber = {
  goal: (now) =>
    `The goal is ${isLine(now) ? "a line that predicts" : "to predict"} ${clipped(now.scene.target)} with small residuals.`,
  handles: (now) => (isLine(now) ? "the line" : "the weights"),
  formula: ({ scene, view }) =>
    html`<p class="sum">${sumOf(scene, view)}</p><p>A point's residual is y − ŷ. RMSE is their typical size: the root of their mean square.</p>`,
  questions: ["How far off is it for this point?", "How far off is it for these points?"],
  verdict(now) {
    const { scene } = now
    const sums = sumsOf(now)
    const [y, output] = [sums.visits[0].y, sums.visits[0].z].map((value) => ownNumber(scene, value))
    const { terms, result } = sums.working("ŷ")
    const prediction = terms ? html`${terms} <p>${result}</p>` : html`<p>ŷ ${equals(output)} ${short(output)}</p>`
    const residual = y - output
    const side = residual > 0 ? "too low" : residual < 0 ? "too high" : "exact"
    return html`${prediction}<p class="sum">Residual y − ŷ ${equals(y, output)} ${short(y)} − ${factor(output)}</p>
      <p>${INDENT}${equals(y, output, residual)} <b class="blue">${withUnit(scene, residual)}</b>, so ŷ is ${side}</p>`
  },
  batch(now) {
    const { visits } = sumsOf(now)
    const mean = (now.scene.targetScaling.scale[0] * visits.reduce((sum, { error }) => sum + error, 0)) / visits.length
    return html`<p>Mean residual y − ŷ ${equals(mean)} <b class="blue">${withUnit(now.scene, mean)}</b></p>`
  },
  update(now) {
    const { formula, updates } = sumsOf(now)
    return html`${formula}${updates}`
  },
  effect({ scene, step }) {
    const [was, is] = [step.before, step.after].map(
      (weights) => tallyOf(scene, weights, scene.train, step.rule).rmse ?? 0,
    )
    return `RMSE: from ${short(was)} to ${withUnit(scene, is)}`
  },
}
