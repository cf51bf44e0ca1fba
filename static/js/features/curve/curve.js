// The activation, with every point at its z and its label. With one feature, the same against that feature.

import { shows } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, joinedPaths, pathOf, widthOf } from "lab/drawing/sketch.js"
import { drawFollowed, drawPoints, followedPoint, pointSize } from "lab/figures/shown.js"
import { cutOf, headOf, SIGMOID, STEP } from "lab/model/heads.js"
import { biasNotation, classNames, labelOf, statedOutput } from "lab/model/notation.js"
import { clamp, clipped, stated } from "lab/numbers.js"

/** @typedef {{name: string, values: Float64Array, ends: number[], slope: number, offset: number}} Axis z = slope × value + offset. */

const SAMPLES = 160

/** @param {Now} now @param {Float64Array} z @returns {Axis} */
function axisOf({ scene, settings, shown, view }, z) {
  const { train, features, scaling } = scene
  if (features.length === 1 && scene.model.isNeuron) {
    const values = train.inputs.map((input) => input * scaling.scale[0] + scaling.mean[0])
    const [low, high] = [Math.min(...values), Math.max(...values)]
    const margin = 0.08 * (high - low || Math.abs(low) || 1)
    const [slope, offset] = scene.scaling.inOwnUnits(shown)
    const name = clipped(scene.axes[scene.plane.indexOf(0)] ?? features[0].symbol, 30)
    return { name, values, ends: [low - margin, high + margin], slope, offset }
  }
  const [left, right] = headOf(settings).window
  const [middle, usual] = [(left + right) / 2, (right - left) / 2]
  const furthest = z.reduce((most, value) => Math.max(most, Math.abs(value - middle)), 0)
  // The axis widens by doubling, so that points are seen to move while it mostly stands still.
  const half = usual * 2 ** Math.max(0, Math.ceil(Math.log2((1.05 * furthest) / usual)))
  const name = `z = ${scene.model.architecture.outputSum} ${biasNotation(scene, view).term}`
  return { name, values: z, ends: [middle - half, middle + half], slope: 1, offset: 0 }
}

/** @param {Chart} chart @param {Axis} axis @param {Head} head @param {boolean} isInForce */
function drawCurve(chart, { ends: [low, high], slope, offset }, head, isInForce) {
  const { rem } = chart.sketch
  const even = Array.from({ length: SAMPLES + 1 }, (_, at) => low + ((high - low) * at) / SAMPLES)
  // More samples where it turns, so that a step is upright and a steep sigmoid is smooth.
  const turning = [-1e-9, 1e-9, ...Array.from({ length: 24 }, (_, at) => at / 2 - 5.75)].map(
    (z) => (z - offset) / slope,
  )
  const values = [...even, ...turning.filter((value) => value > low && value < high)].sort((one, other) => one - other)
  const points = values.map((value) => [value, head.outputs([slope * value + offset])[0]])
  if (isInForce) chart.curve(points, COLORS.oxblood, { width: rem / 4 })
  else chart.curve(points, COLORS.teal, { width: rem / 6, dash: [rem / 2, rem / 4] })
}

/** One point for each spot on screen: the others would be hidden behind it. @param {Point[]} places @param {number} spacing */
function distinct(places, spacing) {
  const spots = new Map(places.map(([x, y], at) => [Math.round(x / spacing) * 1e4 + Math.round(y), at]))
  return [...spots.values()]
}

/** The marked point's numbers, in the corner that the curve leaves free. @param {Chart} chart @param {Now} now @param {number} at @param {boolean} rises */
function drawNumbers(chart, { scene, weights, settings }, at, rises) {
  const { sketch, box } = chart
  const { rem } = sketch
  const { y, z, output } = scene.model.judge(weights, scene.train, at, settings)
  const { loss, outputsClass } = headOf(settings)
  const lines = [
    stated("z", z),
    `${statedOutput(output, settings)}, y = ${labelOf(y, settings)}`,
    ...(outputsClass ? [] : [stated("loss", loss([z], y))]),
  ]
  const x = rises
    ? box.left + 0.6 * rem
    : box.right - 0.6 * rem - Math.max(...lines.map((line) => widthOf(line, rem, true)))
  const top = box.top + 0.2 * (box.bottom - box.top) + rem
  for (const [row, line] of lines.entries())
    sketch.label([x, top + 1.3 * rem * row], line, { color: COLORS.blue, bold: true, backed: true, align: "left" })
}

/** @param {Actions} actions @returns {FigureView} */
export function curve(actions) {
  return (sketch, now) => {
    const { scene, settings, view } = now
    const { train, model } = scene
    const { rem } = sketch
    const activation = headOf(settings)
    const z = model.scores(now.shown, train.inputs)
    const axis = axisOf(now, z)
    const [, , bottom, top] = activation.window
    const chart = new Chart(sketch, [...axis.ends, bottom - 0.1, top + 0.1], [2, 0.9, 3, 2.8])
    const heights = activation.outputsClass ? [0, 1] : [...new Set([bottom, 0, 0.5, 1, top])]
    const up = activation.outputsProbability ? `ŷ, the chance of ${classNames(now)[1]}` : "ŷ"
    chart.axes([axis.name, up], { levels: heights.map((height) => [height, labelOf(height, settings)]) })

    const places = Array.from(axis.values, (value, at) => chart.at([value, train.y[at]]))
    const size = pointSize(train.n, rem)
    const isFew = train.n <= 60
    const drawn = isFew ? [...places.keys()] : distinct(places, size / 2)
    const marked = followedPoint(now)
    const hasCurve = shows(now, "line")
    const hasResiduals = hasCurve && shows(now, "residuals")
    /** @param {number} at */
    const residual = (at) => {
      const { output } = model.judge(now.shown, train, at, settings)
      return pathOf([places[at], chart.at([axis.values[at], clamp(output, bottom - 1, top + 1)])])
    }
    if (hasCurve) {
      const cut = (cutOf(settings) - axis.offset) / axis.slope
      const upright = [bottom - 1, top + 1].map((height) => [cut, height])
      chart.curve(upright, COLORS.grey, { width: rem / 10, dash: [rem / 4, rem / 4] })
    }
    if (hasResiduals) {
      const look = isFew ? { width: rem / 10, alpha: 0.9 } : { width: 1, alpha: 0.4 }
      sketch.lines.push({ ...joinedPaths(drawn.map(residual)), color: COLORS.muted, ...look })
    }
    const others = view.both_curves === "on" ? [STEP, SIGMOID].filter((one) => one.name !== activation.name) : []
    if (hasCurve) {
      for (const other of others) drawCurve(chart, axis, other, false)
      drawCurve(chart, axis, activation, true)
      const x = axis.slope >= 0 ? chart.box.right - 0.5 * rem : chart.box.left + 5 * rem
      for (const [row, one] of (others.length ? [activation, ...others] : []).entries()) {
        const style = { color: row ? COLORS.teal : COLORS.oxblood, bold: true, backed: true }
        sketch.label([x, chart.at([0, 0.42])[1] + 1.3 * rem * row], one.name, { ...style, align: "right" })
      }
    }
    if (marked !== null && hasResiduals) {
      sketch.lines.push({ ...residual(marked), color: COLORS.blue, width: rem / 4 })
      drawNumbers(chart, now, marked, axis.slope >= 0)
    }
    drawPoints(sketch, now, drawn, (at) => places[at], size)
    drawFollowed(sketch, now, (at) => places[at], size)

    return {
      title: axis.values === z ? "The points, by their z" : `ŷ against ${axis.name}`,
      note: hasResiduals
        ? "Each upright line is a point's error, y − ŷ."
        : "Each point stands at the height of its class.",
      grab([x, y], reach) {
        const away = places.map((place) => Math.hypot(place[0] - x, place[1] - y))
        const nearest = away.indexOf(Math.min(...away))
        const mark = train.rows[nearest] + 1
        return away[nearest] > reach ? null : { end: () => actions.setView({ mark: mark === view.mark ? null : mark }) }
      },
    }
  }
}
