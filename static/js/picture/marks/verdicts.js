// Marks round the points: the size of a ring, and the halo on those being visited.

import { COLORS } from "lab/drawing/sketch.js"

const MOST_HALOS = 64

/** @param {{pointSize: number, rem: number}} sizes */
export const ringSize = ({ pointSize, rem }) => pointSize + Math.min(1.1 * pointSize, rem)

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
