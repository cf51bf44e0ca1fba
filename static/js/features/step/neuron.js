// The sheet "The neuron": its live diagram, with a truth table for the gates.

import { shows } from "lab/document/showing.js"
import { byId, put, table } from "lab/dom.js"
import { drawIn } from "lab/drawing/svg.js"
import { drawNeuron } from "lab/features/step/neuron-diagram.js"
import { drawNetwork } from "lab/figures/network/network-figure.js"
import { labelOf } from "lab/model/notation.js"
import { isShort, marked } from "lab/numbers.js"
import { rightOrWrong } from "lab/wording/arithmetic.js"

/** @param {Now} now */
function truthTable(now) {
  const { scene, weights, settings, step } = now
  const { train, model } = scene
  const rows = Array.from(train.y, (_, point) => {
    const { y, z, output, isRight } = model.judge(weights, train, point, settings)
    const answers = [marked(z), `${isShort(output) ? "" : "≈"}${labelOf(output, settings)}`, rightOrWrong(isRight)]
    const given = [...scene.coordinates(train.rows[point]).map(marked), labelOf(y, settings)]
    return [...given, ...(shows(now, "rings") ? answers : answers.map(() => "?"))]
  })
  return table(["x₁", "x₂", "y", "z", "ŷ", "verdict"], rows, (row) => (step.points.includes(row) ? "current" : ""))
}

/** @returns {Part} */
export function neuron() {
  return {
    show(now) {
      const { scene } = now
      // First, since the drawing takes the room that the table leaves.
      put("truth-table", scene.isGate && truthTable(now))
      const diagrams = { neuron: { rows: scene.model.size, draw: drawNeuron }, network: { rows: 0, draw: drawNetwork } }
      const { rows, draw } = diagrams[scene.model.architecture.name]
      byId("neuron").style.setProperty("--rows", rows)
      drawIn(
        "neuron",
        "The inputs, weights, sum, activation and output",
        (sketch) => scene.train.n && draw(sketch, now),
      )
    },
  }
}
