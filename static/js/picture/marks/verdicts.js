// Marks on the points: rings on the wrong ones, and a halo on the one being visited.

import { COLORS, pathOf } from "lab/drawing/sketch.js"
import { grouped } from "lab/numbers.js"

/** @import {Drawing} from "lab/picture/kinds/kinds.js" */
/** @import {Sketch} from "lab/drawing/sketch.js" */
/** @import {Viewport} from "lab/picture/viewport.js" */
/** @import {Now, Point} from "lab/types.js" */

const MOST_HALOS = 64

/** @param {Viewport} viewport */
export const ringSize = ({ pointSize, rem }) => pointSize + Math.min(1.1 * pointSize, rem)

/** @param {Drawing} drawing @param {"train" | "test"} set */
function wrongPlaces({ now: { scene, shown, settings }, viewport }, set) {
  const said = scene.model.verdicts(shown, scene[set], settings)
  return viewport[set].filter((_, at) => said[at] !== scene[set].y[at])
}

/** @param {Drawing} drawing */
export function drawRings(drawing) {
  const { sketch, viewport } = drawing
  const wrong = pathOf(wrongPlaces(drawing, "train").concat(wrongPlaces(drawing, "test")))
  const width = Math.max(1, Math.min(viewport.pointSize / 6.5, viewport.rem / 5.5))
  sketch.rings.push({ ...wrong, shape: "circle", size: ringSize(viewport), stroke: COLORS.oxblood, width })
}

/** @param {Drawing} drawing */
export function drawTestMistakes(drawing) {
  const { sketch, viewport, backdrop } = drawing
  if (!viewport.test.length) return
  const wrong = wrongPlaces(drawing, "test")
  const ring = { ...pathOf(wrong), shape: /** @type {const} */ ("circle"), size: ringSize(viewport) }
  sketch.marks.push(
    { ...ring, stroke: COLORS.oxblood, width: 0.4 * sketch.rem },
    { ...ring, stroke: COLORS.gold, width: 0.27 * sketch.rem },
  )
  const count = `${grouped(wrong.length)} of ${grouped(viewport.test.length)}`
  backdrop.caption(sketch, [`In gold: ${count} test points wrong`], COLORS.oxblood)
}

/** @param {Sketch} sketch @param {Now} now @param {Viewport} viewport */
export function drawVisited(sketch, { scene, step }, viewport) {
  const { points } = step
  if (!points.length || points.length > MOST_HALOS || (points.length > 1 && points.length === scene.train.n)) return
  const places = points.map((point) => viewport.train[point])
  const size = ringSize(viewport) + (points.length === 1 ? 1 : 0.3) * sketch.rem
  sketch.marks.push({
    ...pathOf(places),
    shape: "circle",
    size,
    fill: COLORS.blue,
    alpha: 0.16,
    stroke: COLORS.blue,
    width: 1,
  })
  if (points.length > 1) return
  const [[x, y]] = places
  const offset = size / 2 + 0.8 * sketch.rem
  const shifts = y > 4 * sketch.rem ? [-offset, offset] : [offset, -offset]
  /** @type {Point[]} */
  const spots = [...shifts, ...shifts.map((shift) => 2 * shift)].map((shift) => [x, y + shift])
  sketch.tagAtFree(spots, `point ${scene.train.rows[points[0]] + 1}`, { color: COLORS.blue })
}
