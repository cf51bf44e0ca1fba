// The points where the last hidden layer puts them, with the picture's grid bent along with them.

import { cached } from "lab/cache.js"
import { shows } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { clipPolygon } from "lab/drawing/contours.js"
import { COLORS, cornersOf, joinedPaths, pathOf } from "lab/drawing/sketch.js"
import { drawFollowed, drawPoints, pointSize } from "lab/figures/shown.js"
import { cutOf } from "lab/model/heads.js"
import { evenly, niceAbove } from "lab/numbers.js"

const MOST_POINTS = 400
const MARGIN = 0.1
const [GRID_LINES, SAMPLES] = [9, 33]

/** The model's inputs along each line of a grid that spans the points. */
const gridOf = cached((/** @type {Scene} */ scene) => {
  const points = Array.from(scene.train.rows, (row) => scene.coordinates(row))
  const ends = [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis]))))
  /** @param {number[]} shares of the way along each axis */
  const inputsAt = (shares) =>
    scene.inputsOf(/** @type {Point} */ (ends.map(([low, high], axis) => low + (high - low) * shares[axis])))
  const shares = (/** @type {number} */ count) => Array.from({ length: count }, (_, at) => at / (count - 1))
  return shares(GRID_LINES).flatMap((fixed) => [
    shares(SAMPLES).flatMap((share) => inputsAt([fixed, share])),
    shares(SAMPLES).flatMap((share) => inputsAt([share, fixed])),
  ])
})

/** The least round range that holds 0 and these values. @param {number[]} values */
function rangeOf(values) {
  const ends = [Math.min(0, ...values), Math.max(0, ...values)]
  const step = niceAbove((ends[1] - ends[0] || 1) / 4)
  return [step * Math.floor(ends[0] / step), step * Math.ceil(ends[1] / step || 1)]
}

/** @param {number[]} range */
const widened = ([low, high]) => [low - MARGIN * (high - low), high + MARGIN * (high - low)]

/** Two units in the last hidden layer are the two axes. With any other number, z is one axis, so that the boundary
 * is still a true line. @param {Now} now @param {number[]} points those that are drawn */
function axesOf({ scene: { model, train, layers }, shown }, points) {
  const depth = layers.length - 2
  const { units } = layers[depth]
  const isPair = units.length === 2
  // The other axis is the first unit that is not 0 everywhere: a dead ReLU would put all the points in a row.
  const live = points.reduce((first, at) => {
    const unit = model.forward(shown, train.inputs, at)[depth].findIndex(Boolean)
    return unit < 0 ? first : Math.min(first, unit)
  }, units.length - 1)
  /** @param {Weights} inputs @param {number} at */
  function valuesOf(inputs, at) {
    const [h, [z]] = model.forward(shown, inputs, at).slice(depth)
    return isPair ? [h[0], h[1]] : [z, h[live]]
  }
  const places = points.map((at) => valuesOf(train.inputs, at))
  const [across, up] = [0, 1].map((axis) => places.map((place) => place[axis]))
  const rangeOfUnit = (/** @type {number[]} */ values) => widened(model.activation.range ?? rangeOf(values))
  const reach = niceAbove(Math.max(2, ...across.map((z) => 1.05 * Math.abs(z))))
  const [v1, v2, b] = [0, 1, 2].map((input) => shown[model.placeOf(depth + 1, 0, input)])
  return {
    names: isPair ? units : ["z = v·h + b", units[live]],
    window: [...(isPair ? rangeOfUnit(across) : [-reach, reach]), ...rangeOfUnit(up)],
    valuesOf,
    scoreAt: (/** @type {Point} */ [x, y]) => (isPair ? v1 * x + v2 * y + b : x),
  }
}

/** @type {FigureView} */
function drawHiddenSpace(sketch, now) {
  const { scene, settings } = now
  const { train, model } = scene
  const { rem } = sketch
  if (!scene.hidden) return { title: "Hidden space", note: "This needs a hidden layer.", remedy: "layer" }
  const points = evenly(train.n, MOST_POINTS)
  const { names, window, valuesOf, scoreAt } = axesOf(now, points)
  const chart = new Chart(sketch, window, [2, 0.9, 3, 2.6])
  chart.axes(names)
  sketch.grid = sketch.grid.slice(-1)

  const bent = gridOf(scene).map((inputs) =>
    pathOf(Array.from({ length: SAMPLES }, (_, at) => chart.at(valuesOf(inputs, at)))),
  )
  sketch.lines.push({ ...joinedPaths(bent), color: COLORS.purple, width: 1, alpha: 0.45 })
  const { inside, crossings } = clipPolygon(cornersOf(window), (values) => scoreAt(values) - cutOf(settings))
  if (shows(now, "shading") && shows(now, "line")) chart.polygon(inside, COLORS.oxblood, 0.1)
  if (shows(now, "line")) chart.curve(crossings, COLORS.oxblood, { width: rem / 4 })

  const size = pointSize(train.n, rem) * Math.min(1, sketch.width / (24 * rem)) ** 0.5
  const placeOf = (/** @type {number} */ at) => chart.at(valuesOf(train.inputs, at))
  drawPoints(sketch, now, points, placeOf, size)
  drawFollowed(sketch, now, placeOf, size)
  const which = points.length < train.n ? `${points.length} of the points` : "The points"
  const [units, isDeep] = [model.sizes[model.sizes.length - 2], model.hiddenSizes.length > 1]
  const where =
    units > 2
      ? `on 2 of ${isDeep ? "the last layer's " : ""}${units} dimensions`
      : `as the ${isDeep ? "layers bend" : "layer bends"} them`
  return { title: "Hidden space", note: `${which} and their grid, ${where}.` }
}

export const hiddenSpace = () => drawHiddenSpace
