// The region where a value exceeds a level, as closed rings, and the same with fewer corners.

import { cornersOf, pathOf } from "lab/drawing/sketch.js"

/** @typedef {{columns: number, rows: number, cell: number}} Grid It overhangs its box by two cells all round. */

const FINEST = 0.05 // pixels

/** @param {number} width @param {number} height @param {number} cell @returns {Grid} */
export function gridOver(width, height, cell) {
  return { columns: Math.ceil(width / cell) + 5, rows: Math.ceil(height / cell) + 5, cell }
}

/** @param {Grid} grid @returns {Point[]} */
export function nodesOf({ columns, rows, cell }) {
  return Array.from({ length: columns * rows }, (_, at) => [
    ((at % columns) - 2) * cell,
    (Math.floor(at / columns) - 2) * cell,
  ])
}

/** The corners of a figure of this size. @param {number} width @param {number} height */
export const boxOf = (width, height, overhang = 0) =>
  cornersOf([-overhang, width + overhang, -overhang, height + overhang])

/** The part of a convex polygon where a linear function is above 0, and where its sides cross 0.
 * @param {Point[]} polygon @param {(point: Point) => number} value */
export function clipPolygon(polygon, value) {
  /** @type {Point[]} */
  const inside = []
  /** @type {Point[]} */
  const crossings = []
  const values = polygon.map(value)
  polygon.forEach(([x, y], at) => {
    const next = (at + 1) % polygon.length
    if (values[at] > 0) inside.push([x, y])
    if (values[at] > 0 === values[next] > 0) return
    const share = values[at] / (values[at] - values[next])
    crossings.push([x + share * (polygon[next][0] - x), y + share * (polygon[next][1] - y)])
    inside.push(crossings[crossings.length - 1])
  })
  return { inside, crossings }
}

/** Marching squares. The grid's outermost nodes count as below, which closes every ring out of view.
 * @param {Grid} grid @param {Float64Array} values @param {number} level
 * @param {(place: Point) => number} [valueAt] puts each crossing right where the value bends inside a cell
 * @returns {Path[]} */
export function ringsAbove({ columns, rows, cell }, values, level, valueAt) {
  const above = new Uint8Array(values.length)
  for (let row = 1; row < rows - 1; row++) {
    for (let node = row * columns + 1; node < (row + 1) * columns - 1; node++) above[node] = +(values[node] > level)
  }
  // An edge is named by its first node: twice that if it runs right, and one more if it runs down.
  /** @type {Map<number, number>} */
  const leadsTo = new Map()
  for (let node = 0; node < (rows - 1) * columns - 1; node++) {
    const sum = above[node] + above[node + 1] + above[node + columns + 1] + above[node + columns]
    if (sum === 0 || sum === 4) continue
    const corners = [node, node + 1, node + columns + 1, node + columns].map((corner) => above[corner])
    const edges = [2 * node, 2 * node + 3, 2 * (node + columns), 2 * node + 1]
    for (let side = 0; side < 4; side++) {
      if (corners[side] || !corners[(side + 1) % 4]) continue
      let exit = side + 1
      while (corners[(exit + 1) % 4]) exit++
      leadsTo.set(edges[side], edges[exit % 4])
    }
  }
  /** @param {number} edge */
  const crossing = (edge) => {
    const [node, down] = [edge >> 1, edge & 1]
    const share = (level - values[node]) / (values[node + (down ? columns : 1)] - values[node])
    /** @param {number} along @returns {Point} */
    const placeAt = (along) => [
      ((node % columns) - 2 + (down ? 0 : along)) * cell,
      (Math.floor(node / columns) - 2 + (down ? along : 0)) * cell,
    ]
    if (!(share >= 0 && share <= 1)) return placeAt(0.5)
    if (!valueAt) return placeAt(share)
    let along = 0.5
    for (let step = 1 / 4; step * cell > FINEST; step /= 2)
      along += valueAt(placeAt(along)) > level === values[node] > level ? step : -step
    return placeAt(along)
  }
  const rings = []
  for (const start of leadsTo.keys()) {
    const ring = [crossing(start)]
    for (let edge = start, next = leadsTo.get(edge); next !== undefined; edge = next, next = leadsTo.get(edge)) {
      leadsTo.delete(edge)
      ring.push(crossing(next))
    }
    rings.push(pathOf(ring))
  }
  return rings
}

/** Some sides of some paths, as one path. @param {Path[]} paths @param {(from: Point, to: Point) => boolean} isKept @returns {Path} */
export function sidesWhere(paths, isKept) {
  /** @type {Path} */
  const kept = { xs: [], ys: [] }
  for (const { xs, ys } of paths) {
    let isDown = false // whether the pen is on the paper
    for (let at = 1; at < xs.length; at++) {
      const wasDown = isDown
      isDown = isKept([xs[at - 1], ys[at - 1]], [xs[at], ys[at]])
      if (!isDown) continue
      if (!wasDown) {
        kept.xs.push(Number.NaN, xs[at - 1])
        kept.ys.push(Number.NaN, ys[at - 1])
      }
      kept.xs.push(xs[at])
      kept.ys.push(ys[at])
    }
  }
  return kept
}

// Painting a curve costs by its corners, and most corners of a traced contour make no visible difference.
const TOLERANCE = 0.35 // pixels

/** The same unbroken path, to within the tolerance, with fewer corners (Douglas and Peucker's method).
 * @param {Path} path @returns {Path} */
export function simplified({ xs, ys }) {
  /** @type {Path} */
  const kept = { xs: xs.slice(0, 1), ys: ys.slice(0, 1) }
  const ends = xs.length > 1 ? [xs.length - 1] : []
  for (let from = 0; ends.length; ) {
    const to = ends[ends.length - 1]
    const dx = xs[to] - xs[from]
    const dy = ys[to] - ys[from]
    const squaredLength = dx * dx + dy * dy || 1
    let furthest = -1
    let most = TOLERANCE ** 2
    for (let at = from + 1; at < to; at++) {
      const x = xs[at] - xs[from]
      const y = ys[at] - ys[from]
      const share = Math.min(1, Math.max(0, (x * dx + y * dy) / squaredLength))
      const away = (x - share * dx) ** 2 + (y - share * dy) ** 2
      if (away <= most) continue
      furthest = at
      most = away
    }
    if (furthest >= 0) ends.push(furthest)
    else {
      kept.xs.push(xs[to])
      kept.ys.push(ys[to])
      from = to
      ends.pop()
    }
  }
  return kept
}
