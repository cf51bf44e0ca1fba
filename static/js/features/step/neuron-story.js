// The story of a step with two classes: the sum, the verdict, and a line for each weight.

import { html, rem } from "lab/dom.js"
import { Chart } from "lab/drawing/chart.js"
import { Sketch } from "lab/drawing/sketch.js"
import { svgOf } from "lab/drawing/svg.js"
import { drawActivation } from "lab/features/step/neuron-diagram.js"
import { activationOf } from "lab/model/evaluate.js"
import { classNames, conditionOf, labelAndName, sumOf } from "lab/model/notation.js"
import { Arithmetic } from "lab/wording/arithmetic.js"

/** @import {Teller} from "lab/features/step/story.js" */
/** @import {Now} from "lab/types.js" */

/** @param {Now} now */
const sumsOf = ({ scene, step, view }) => new Arithmetic(scene, step, view.theta === "on")

/** Which of the four cases applies, beside the point's place on the activation curve. @param {Arithmetic} sums */
function theCase({ visits: [{ y, z, isRight, error }], step }) {
  const size = rem()
  const sketch = new Sketch(4.2 * size, 2.7 * size, size)
  drawActivation(new Chart(sketch, activationOf(step.rule).window, [0.35, 0.35, 0.35, 0.35]), step.rule.activation, z)
  const overshoots = error * (2 * y - 1) < 0
  const force = isRight && !overshoots ? "pushes the line away" : "pulls the line toward itself"
  return html`<div class="spread"><p>Class ${y}, on the ${isRight ? "right" : "wrong"} side: it ${force}.</p>
    <span class="activation-curve">${svgOf(sketch, "The activation curve, with this point on it")}</span></div>`
}

/** @type {Teller} */
export const twoClasses = {
  goal(now) {
    const { scene } = now
    const [zero, one] = classNames(now)
    if (scene.isSlice) return `The goal is to tell ${one} from ${zero}.`
    return `The goal is a ${scene.isStraight && !scene.hidden ? "line" : "curve"} that parts the orange dots from the dark squares.`
  },
  handles({ scene, settings }) {
    if (settings.learn_bias === "off") return scene.isStraight ? "the arrow's tip" : "the weights"
    return scene.isStraight ? "the line or the arrow's tip" : "the curve or the weights"
  },
  formula: (now) =>
    html`<p class="sum">${sumOf(now.scene, now.view)}</p><p>It says ${labelAndName(now, 1)} where ${conditionOf(now.settings)}.</p>`,
  verdict(now) {
    const { scene, step, ending, phase } = now
    const sums = sumsOf(now)
    const hasCase = !activationOf(step.rule).outputsClass && !ending && !phase && !scene.hidden && !scene.isSlice
    return html`${sums.sum}${hasCase && theCase(sums)}`
  },
  update(now) {
    const { formula, updates } = sumsOf(now)
    return html`${formula}${updates}`
  },
}
