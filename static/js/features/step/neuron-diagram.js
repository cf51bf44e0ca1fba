// One neuron as a diagram, with the weights on screen and one point's way through it.

import { markedPoint } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, pathOf, widthOf } from "lab/drawing/sketch.js"
import { ACTIVATIONS, activationOf } from "lab/model/evaluate.js"
import { inputSymbols, labelOf, writtenWeights } from "lab/model/notation.js"
import { clamp, equals, short, stated } from "lab/numbers.js"

/** @import {Sketch} from "lab/drawing/sketch.js" */
/** @import {Now, Point} from "lab/types.js" */

/** @param {Chart} chart @param {string} activation @param {number | null} z */
export function drawActivation(chart, activation, z) {
  const { output } = ACTIVATIONS[activation]
  const [left, right, bottom, top] = chart.window
  /** @param {number} at */
  const pointAt = (at) => [clamp(at, left, right), clamp(output(clamp(at, left, right)), bottom, top)]
  const places = Array.from({ length: 41 }, (_, at) => left + (at / 40) * (right - left))
  for (const level of [0, 1]) chart.level(level, "")
  chart.curve([...places, 0, 1e-9].sort((one, other) => one - other).map(pointAt), COLORS.ink, {
    width: chart.sketch.rem / 9,
  })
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
  sketch.label([0.7 * rem, rem], `Point ${train.rows[point] + 1}, with the weights on screen`, {
    color: COLORS.blue,
    bold: true,
    align: "left",
  })

  rows.forEach(({ input, weight }, k, { length }) => {
    const y = 2.2 * rem + ((k + 0.6) * (height - 2.6 * rem)) / length
    const bend = sum[0] - 2.6 * rem
    sketch.lines.push({
      ...pathOf([[inputsEnd + 0.3 * rem, y], [bend, y], sum]),
      color: COLORS.grey,
      width: 1 + (0.25 * rem * Math.abs(weights[k])) / largest,
    })
    sketch.label([inputsEnd, y], input, { align: "right" })
    sketch.label([inputsEnd + 0.5 * rem, y - 0.8 * rem], weight, { align: "left", bold: true, backed: true })
  })
  sketch.dot(sum, { size: 2.6 * rem, fill: COLORS.white, stroke: COLORS.ink, width: rem / 9 })
  sketch.label(sum, "sum")
  sketch.label([sum[0], middle + 2.3 * rem], isAsked ? "z = ?" : stated("z", z), { bold: true, align: "left" })

  const left = sum[0] + 2.8 * rem
  const right = Math.min(left + 4 * rem, width - 1.9 * rem)
  const margins = [middle - 1.3 * rem, width - right, height - middle - 1.3 * rem, left].map((margin) => margin / rem)
  drawActivation(new Chart(sketch, activationOf(settings).window, margins), settings.activation, isAsked ? null : z)
  sketch.label([(left + right) / 2, middle - 2.1 * rem], activationOf(settings).name, { color: COLORS.muted })
  sketch.arrow([sum[0] + 1.4 * rem, middle], [left - 0.4 * rem, middle], COLORS.ink, rem / 9)
  sketch.arrow([right + 0.4 * rem, middle], [width - 0.6 * rem, middle], COLORS.ink, rem / 9)
  const answer = isAsked ? "ŷ = ?" : `ŷ ${equals(output)} ${labelOf(output, settings)}`
  const isBesideCurve = right + widthOf(answer, rem, true) + rem <= width
  sketch.label([width - 0.6 * rem, middle - (isBesideCurve ? 1 : 3.4) * rem], answer, {
    bold: true,
    color: COLORS.oxblood,
    align: "right",
  })
}
