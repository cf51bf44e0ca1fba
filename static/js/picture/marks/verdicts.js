// Marks round the points: the rings on wrong ones, and the halo on those being visited.

import { COLORS } from "lab/drawing/sketch.js"
import { clamp } from "lab/numbers.js"

const MOST_HALOS = 64
const RINGS = { few: 8, crowd: 100 }

/** @param {{pointSize: number, rem: number}} sizes */
export const ringSize = ({ pointSize, rem }) => pointSize + Math.min(1.1 * pointSize, rem)

/** The more there are, the thinner, paler and tighter, so that they neither hide the points nor join in chains.
 * @param {Sketch} sketch @param {Point[]} places @param {number} pointSize */
export function drawRings(sketch, places, pointSize, color = COLORS.oxblood) {
  const { rem } = sketch
  const crowding = clamp(Math.log(places.length / RINGS.few) / Math.log(RINGS.crowd / RINGS.few), 0, 1)
  // In steps, so that one point more or fewer seldom changes all the rings.
  const boldness = 1 - Math.round(8 * crowding) / 8
  const size = pointSize + (0.35 + 0.65 * boldness) * (ringSize({ pointSize, rem }) - pointSize)
  const width = Math.max(1, boldness * Math.min(pointSize / 6.5, rem / 5.5))
  sketch.dots(places, { size, width, stroke: color, alpha: 0.4 + 0.6 * boldness }, sketch.rings)
}

export const HALO = { fill: COLORS.blue, alpha: 0.16, stroke: COLORS.blue, width: 1 }

/** @param {Sketch} sketch @param {Viewport} viewport @param {number[]} points places among the training points */
export function drawVisited(sketch, viewport, points) {
  const { scene } = viewport
  if (!points.length || points.length > MOST_HALOS || (points.length > 1 && points.length === scene.train.n)) return
  const places = points.map((point) => viewport.train[point])
  const size = ringSize(viewport) + (points.length === 1 ? 1 : 0.3) * sketch.rem
  sketch.dots(places, { ...HALO, size })
  if (points.length > 1) return
  const [[x, y]] = places
  const offset = size / 2 + 0.8 * sketch.rem
  const shifts = y > 4 * sketch.rem ? [-offset, offset] : [offset, -offset]
  /** @type {Point[]} */
  const spots = [...shifts, ...shifts.map((shift) => 2 * shift)].map((shift) => [x, y + shift])
  sketch.tagAtFree(spots, `point ${scene.train.rows[points[0]] + 1}`, { color: COLORS.blue })
}
