// One neuron as a diagram, with the weights on screen and one point's way through it.

import { markedPoint } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, pathOf, widthOf } from "lab/drawing/sketch.js"
import { headOf } from "lab/model/heads.js"
import { inputSymbols, statedOutput, writtenWeights } from "lab/model/notation.js"
import { clamp, short, stated } from "lab/numbers.js"

/** A head's curve, with a dot at z. @param {Sketch} sketch @param {Head} head @param {number | null} z @param {number[]} margins */
export function drawActivation(sketch, head, z, margins) {
  const chart = new Chart(sketch, head.window, margins)
  const [left, right, bottom, top] = chart.window
  /** @param {number} at */
  const pointAt = (at) => [clamp(at, left, right), clamp(head.outputs([clamp(at, left, right)])[0], bottom, top)]
  const places = Array.from({ length: 41 }, (_, at) => left + (at / 40) * (right - left))
  for (const level of [0, 1]) chart.level(level, "")
  // Two more places at 0 make the step upright.
  const sorted = [...places, 0, 1e-9].sort((one, other) => one - other)
  chart.curve(sorted.map(pointAt), COLORS.ink, { width: sketch.rem / 9 })
  if (z !== null) chart.dot(pointAt(z), COLORS.blue)
}

/** @param {Sketch} sketch @param {Now} now */
export function drawNeuron(sketch, now) {
  const { scene, weights, settings, view } = now
  const { width, height, rem } = sketch
  const { train, model, features } = scene
  const point = markedPoint(now) ?? Math.max(0, train.y.indexOf(1))
  const { z, output } = model.judge(weights, train, point, settings)
  const isAsked = now.phase === 1
  const middle = height / 2 + 0.8 * rem
  const rows = writtenWeights(scene, view).map(({ symbol, sign }, k) => ({
    input: k < features.length ? stated(inputSymbols(scene)[k], train.inputs[point * model.width + k]) : short(sign),
    weight: stated(symbol, sign * weights[k]),
  }))
  // Each column is as wide as its longest label.
  const inputsEnd = Math.max(5.5 * rem, ...rows.map(({ input }) => 0.5 * rem + widthOf(input, rem)))
  const weightsEnd = inputsEnd + 0.5 * rem + Math.max(...rows.map(({ weight }) => widthOf(weight, rem, true)))
  /** @type {Point} */
  const sum = [clamp(weightsEnd + 1.4 * rem, 0.5 * width, width - 6.5 * rem), middle]
  const largest = Math.max(1, ...weights.map(Math.abs))
  const title = `Point ${train.rows[point] + 1}, with these weights`
  sketch.label([0.7 * rem, rem], title, { color: COLORS.blue, bold: true, align: "left" })

  rows.forEach(({ input, weight }, k, { length }) => {
    const y = 2.2 * rem + ((k + 0.6) * (height - 2.6 * rem)) / length
    const bend = sum[0] - 2.6 * rem
    const wire = pathOf([[inputsEnd + 0.3 * rem, y], [bend, y], sum])
    sketch.lines.push({ ...wire, color: COLORS.grey, width: 1 + (0.25 * rem * Math.abs(weights[k])) / largest })
    sketch.label([inputsEnd, y], input, { align: "right" })
    sketch.label([inputsEnd + 0.5 * rem, y - 0.8 * rem], weight, { align: "left", bold: true, backed: true })
  })
  sketch.dot(sum, { size: 2.6 * rem, fill: COLORS.white, stroke: COLORS.ink, width: rem / 9 })
  sketch.label(sum, "sum")
  sketch.label([sum[0], middle + 2.3 * rem], isAsked ? "z = ?" : stated("z", z), { bold: true, align: "left" })

  const left = sum[0] + 2.8 * rem
  const right = Math.min(left + 4 * rem, width - 1.9 * rem)
  const margins = [middle - 1.3 * rem, width - right, height - middle - 1.3 * rem, left].map((margin) => margin / rem)
  drawActivation(sketch, headOf(settings), isAsked ? null : z, margins)
  sketch.label([(left + right) / 2, middle - 2.1 * rem], headOf(settings).name, { color: COLORS.muted })
  sketch.arrow([sum[0] + 1.4 * rem, middle], [left - 0.4 * rem, middle], COLORS.ink, rem / 9)
  sketch.arrow([right + 0.4 * rem, middle], [width - 0.6 * rem, middle], COLORS.ink, rem / 9)
  const answer = isAsked ? "ŷ = ?" : statedOutput(output, settings)
  const isBesideCurve = right + widthOf(answer, rem, true) + rem <= width
  const answerTop = middle - (isBesideCurve ? 1 : 3.4) * rem
  sketch.label([width - 0.6 * rem, answerTop], answer, { bold: true, color: COLORS.oxblood, align: "right" })
}
