// XOR built by hand from three step units, and the two ways to learn it.

import { button, html, table } from "lab/dom.js"
import { COLORS } from "lab/drawing/sketch.js"
import { weightedSum } from "lab/model/network.js"
import { Field } from "lab/picture/field.js"

const UNITS = { OR: [1, 1, -0.5], NAND: [-1, -1, 1.5], AND: [1, 1, -1.5] }

/** @param {number[]} unit @param {number[]} inputs */
const fires = (unit, inputs) => +(weightedSum(unit, 0, inputs, 0, 2) > 0)

const ROWS = [0, 1, 2, 3].map((row) => {
  const x = [Math.floor(row / 2), row % 2]
  const h = [fires(UNITS.OR, x), fires(UNITS.NAND, x)]
  return [...x, ...h, html`<b>${fires(UNITS.AND, h)}</b>`]
})

/** The ways to learn XOR that the model does not have yet. @param {Now} now */
const missingParts = ({ scene }) =>
  !scene.hidden && [
    !scene.features.some(({ name }) => name === "x1x2") && button("changeModel", "Add x₁x₂", "product"),
    button("changeModel", "Add a hidden layer", "layer"),
  ]

/** @param {Actions} actions @returns {WhyQuestion} */
export function wall(actions) {
  return {
    answer: (now) => ({
      text: html`<p>Three step units, set by hand, make XOR.</p>
        <p>OR: x₁ + x₂ − 0.5 > 0<br>NAND: −x₁ − x₂ + 1.5 > 0<br>AND of those: OR + NAND − 1.5 > 0</p>
        ${table(["x₁", "x₂", "OR", "NAND", "AND"], ROWS)}
        <p>Training cannot find these. The step is flat, so a small change to OR or NAND changes nothing, and no slope says which way to go.</p>`,
      buttons: now.settings.dataset.startsWith("xor") ? missingParts(now) : button("showXor", "Show XOR"),
    }),
    draw({ scene, settings }, viewport, sketch) {
      if (settings.dataset !== "xor" || !scene.isOneLine || scene.isStandardized) return
      const [or, nand] = [UNITS.OR, UNITS.NAND].map((unit) => new Field(viewport, scene.neuron, unit))
      sketch.areas.push({ rings: or.bands([0, 1])[0], color: COLORS.purple, alpha: 0.13 })
      or.drawLine(sketch, 0, { name: "OR", color: COLORS.purple, dash: [], labelAt: 0.5 })
      nand.drawLine(sketch, 0, { name: "NAND", color: COLORS.purple, dash: [], labelAt: 0.5 })
    },
    commands: { showXor: () => actions.setSetting("dataset", "xor") },
  }
}
