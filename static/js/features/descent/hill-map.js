// The loss surface's axes and labelled contours. They take longer than a frame, so they are worked out a little at a time.

import { shows } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { gridOver, nodesOf, ringsAbove } from "lab/drawing/contours.js"
import { COLORS, joinedPaths, Sketch } from "lab/drawing/sketch.js"
import { axesOf, heightOn, levelsBetween, Slice } from "lab/model/loss-slice.js"
import { biasNotation } from "lab/model/notation.js"
import { hasPenalty, objectiveKey } from "lab/model/rule.js"
import { grouped, printed, stated } from "lab/numbers.js"

/** @typedef {{sketch: Sketch, note: string, frame: string, key: string}} HillMap Maps with one `frame` have the same
 * axes, and can stand in for each other. Those with one `key` are the same. */

const MARGINS = [2, 0.9, 3, 3]
const COLUMNS = 38
// Points that the loss is averaged over: while the weights move, and at rest.
const [MOST_WHILE_MOVING, MOST] = [200, 2000]
// Milliseconds that a map stays up while the weights move.
const MAP_INTERVAL = 300

/** Both axes get one scale, or downhill would not look square to the contours.
 * @param {Sketch} sketch @param {number[]} window the least that must be in view */
export function evenChart(sketch, [x0, x1, y0, y1]) {
  const chart = new Chart(sketch, [], MARGINS)
  const { left, right, top, bottom } = chart.box
  const unit = Math.min((right - left) / (x1 - x0), (bottom - top) / (y1 - y0))
  const [across, up] = [(right - left) / unit / 2, (bottom - top) / unit / 2]
  chart.window = [(x0 + x1) / 2 - across, (x0 + x1) / 2 + across, (y0 + y1) / 2 - up, (y0 + y1) / 2 + up]
  return chart
}

/** Which slice it is. A rough map has the same words as a full one: other words could wrap, which would resize the
 * figure and call for another rough map. @param {Now} now */
function noteOf({ scene, weights, settings, view }) {
  const { symbols, from } = scene.units[scene.units.length - 1]
  const held = symbols.slice(2).map((name, k) => {
    const { symbol, sign } = name === "b" ? biasNotation(scene, view) : { symbol: name, sign: 1 }
    return stated(symbol, sign * weights[from + 2 + k])
  })
  const listedSlice = held.length ? `The slice at ${held.join(", ")}` : "Every w and b"
  const isListed = scene.model.isNeuron && held.length <= 2
  const where = isListed ? listedSlice : "The slice with the other weights as they are now"
  const sample = MOST < scene.train.n ? `, on ${grouped(MOST)} points` : ""
  const units = scene.isTargetScaled ? ", in standardized y" : ""
  return `${where}${sample}${hasPenalty(settings) ? `, with the penalty${units}` : ""}.`
}

/** Writes a contour's height on it, off to the side of the way down. @param {Chart} chart @param {Path} contour @param {string} words @param {Point} aim */
function labelContour(chart, { xs, ys }, words, aim) {
  const { sketch } = chart
  // Height counts for more, or a flat valley's labels would lie along its floor, under the path.
  const away = (/** @type {Point} */ [x, y]) => Math.hypot(x - aim[0], 4 * (y - aim[1]))
  const [spot] = xs
    .map((x, at) => /** @type {Point} */ ([x, ys[at]]))
    .filter((place) => chart.contains(place, 1.3 * sketch.rem) && sketch.fitsTag(place, words))
    .sort((one, other) => away(one) - away(other))
  const isRoomy = Math.max(...xs.filter(Number.isFinite)) - Math.min(...xs.filter(Number.isFinite)) > 2.5 * sketch.rem
  if (spot && isRoomy) sketch.label(spot, words, { color: COLORS.teal, backed: true })
}

/** Yields after each row of losses. @param {Sketch} sketch @param {Now} now @param {number[]} window @param {number} most
 * @returns {Generator<void, string>} the note */
function* drawMap(sketch, now, window, most) {
  const chart = evenChart(sketch, window)
  const { scene } = now
  chart.axes(scene.layers[scene.layers.length - 1].symbols)
  sketch.grid = sketch.grid.slice(-1)
  const slice = new Slice(scene, now.weights, now.settings, most)
  const height = heightOn(scene, now.settings)
  const note = noteOf(now)
  const grid = gridOver(sketch.width, sketch.height, Math.max(sketch.width, sketch.height) / COLUMNS)
  const nodes = nodesOf(grid)
  const depths = new Float64Array(nodes.length)
  for (const [at, node] of nodes.entries()) {
    depths[at] = -height.of(slice.at(chart.valuesAt(node)))
    if (at % 8 === 0) yield
  }
  const inView = depths.filter((_, at) => chart.contains(nodes[at]))
  const { left, right, top, bottom } = chart.box
  const start = chart.at(axesOf(scene).map((place) => now.buffer.run.start[place]))
  /** @type {Point} */
  const aim = [start[0] < (left + right) / 2 ? left : right, start[1] < (top + bottom) / 2 ? bottom : top]
  const levels = shows(now, "contours") ? levelsBetween(-Math.max(...inView), -Math.min(...inView)) : []
  for (const level of levels) {
    const rings = ringsAbove(grid, depths, -level)
    const contour = joinedPaths(rings)
    sketch.areas.push({ rings, color: COLORS.teal, alpha: 0.045 })
    sketch.lines.push({ ...contour, color: COLORS.teal, width: 1, alpha: 0.8 })
    labelContour(chart, contour, printed(level), aim)
    yield
  }
  return note
}

export class HillMaps {
  /** @type {HillMap | null} */
  #done = null
  /** @type {(Omit<HillMap, "note"> & {steps: Generator<void, string>, most: number}) | null} */
  #job = null
  #madeAt = 0

  /** The latest map that fits these axes, and whether a newer one is on its way.
   * @param {Sketch} like @param {Now} now @param {number[]} window @param {boolean} isMoving @param {number} budget */
  get({ width, height, rem }, now, window, isMoving, budget) {
    const { scene, settings, weights, view } = now
    const size = [width, height, rem]
    const frame = [
      scene.id,
      scene.train.n,
      size,
      window,
      objectiveKey(settings),
      view.theta,
      shows(now, "contours"),
    ].join()
    const places = axesOf(scene)
    const held = Array.from(weights).filter((_, place) => !places.includes(place))
    // Without a map there is nothing to show meanwhile, so a rough one is made at once.
    const isFirst = this.#done?.frame !== frame
    const full = Math.min(scene.train.n, MOST)
    const most = isMoving || (isFirst && budget < Infinity) ? Math.min(full, MOST_WHILE_MOVING) : full
    const key = [frame, held, most].join()
    // While they move, the map in hand is finished even though it is behind, or none would ever be.
    const isDue = isMoving
      ? this.#job?.most !== most && performance.now() > this.#madeAt + MAP_INTERVAL
      : this.#job?.key !== key
    if (this.#done?.key === key) this.#job = null
    else if (isFirst || isDue) {
      const sketch = new Sketch(width, height, rem)
      this.#job = { sketch, frame, key, most, steps: drawMap(sketch, now, window, most) }
    }
    const deadline = performance.now() + (isFirst ? Infinity : budget)
    while (this.#job && performance.now() < deadline) {
      const { done, value } = this.#job.steps.next()
      if (!done) continue
      this.#done = { ...this.#job, note: value }
      this.#job = null
      this.#madeAt = performance.now()
    }
    const map = /** @type {HillMap} */ (this.#done)
    return { ...map, isUnfinished: map.key !== (isMoving ? key : [frame, held, full].join()) }
  }
}
