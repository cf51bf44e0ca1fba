// Which part of the plane is in view, and whether its two axes share a scale.

import { cached } from "lab/cache.js"
import { kindOf } from "lab/picture/kinds/kinds.js"

const EMPTY_WINDOW = [-3, 3, -3, 3]
const GATE_WINDOW = [-0.4, 1.4, -0.4, 1.4]
// An outlier is in the top or bottom FAR_SHARE of the values, and lies FAR_SPANS times the others' range beyond them.
const [FAR_SHARE, FAR_SPANS] = [0.02, 2]
const FEWEST_TO_JUDGE = 8
export const FEW_FOR_A_CURVE = 40
// A window whose sides differ by less than this factor is about square.
const SQUARE = 1.3
// On one scale, measurements whose ranges differ by more than this factor would lie in a stripe.
const STRIPE = 10

/** The least and the greatest value that is not far from the others. @param {Float64Array} values */
function nearRange(values) {
  const sorted = values.sort()
  const spared = sorted.length < FEWEST_TO_JUDGE ? 0 : Math.ceil(FAR_SHARE * sorted.length)
  const [low, high] = [sorted[spared], sorted[sorted.length - 1 - spared]]
  const reach = FAR_SPANS * (high - low) || Infinity
  const near = sorted.filter((value) => value >= low - reach && value <= high + reach)
  return [near[0], near[near.length - 1]]
}

/** Each axis's near range in the plane, and whether any point is beyond. */
const rangesOf = cached((/** @type {Scene} */ scene) => {
  const places = Array.from({ length: scene.count }, (_, row) => scene.toPlane(scene.placeOf(row)))
  const ranges = [0, 1].map((axis) => nearRange(Float64Array.from(places, (place) => place[axis])))
  const hasFar = places.some((place) => ranges.some(([low, high], axis) => place[axis] < low || place[axis] > high))
  return { ranges, hasFar }
})

/** The window that shows every point but the far ones. Drawn points keep the one that they were drawn in.
 * @param {Scene} scene @param {unknown} [drawnIn] */
export function windowOf(scene, drawnIn) {
  const isWindow = Array.isArray(drawnIn) && drawnIn.length === 4 && drawnIn.every((edge) => Math.abs(edge) < 1e16)
  if (isWindow && drawnIn[1] - drawnIn[0] > 1e-12 && drawnIn[3] - drawnIn[2] > 1e-12 && !scene.isStandardized) {
    return /** @type {number[]} */ (drawnIn)
  }
  if (scene.isGate && !scene.isStandardized && haveOneUnit(scene)) return GATE_WINDOW
  if (!scene.count) return EMPTY_WINDOW
  const { ranges } = rangesOf(scene)
  const widest = Math.max(...ranges.map(([low, high]) => high - low)) || 4
  return ranges.flatMap(([low, high], axis) => {
    const span = (!haveOneUnit(scene) && high - low) || widest
    // A few points leave room for the line to swing, and points in a row still get some height.
    const swings = axis === 1 && kindOf(scene).isGraph && scene.train.n <= FEW_FOR_A_CURVE
    const margin = Math.max(
      (scene.count <= 12 ? 0.3 : swings ? 0.15 : 0.01) * span,
      1e-9 * Math.max(-low, high),
      1e-100,
    )
    return [low - margin, high + margin]
  })
}

/** The window on screen, with room for the circle of radius R where the view draws it. @param {Now} now */
export function windowFor({ scene, ownPoints, view }) {
  if (!view.draw.includes("radius") || scene.isStandardized) return windowOf(scene, ownPoints?.window)
  const radius = Array.from(scene.train.rows).reduce(
    (most, row) => Math.max(most, Math.hypot(...scene.placeOf(row))),
    0,
  )
  return radius ? [-radius, radius, -radius, radius] : windowOf(scene)
}

/** Whether the axes are plain numbers, and not two measurements. @param {Scene} scene */
const haveOneUnit = (scene) => !scene.isMeasured && !kindOf(scene).isGraph

/** Whether an arrow, an angle or a margin may be in view. @param {Scene} scene @param {Values} view */
function showsGeometry(scene, { conceal = [], draw = [], tab }) {
  if (["margin", "gamma", "radius"].some((mark) => draw.includes(mark))) return true
  if (!scene.isLinear || !kindOf(scene).hasArrows) return false
  return tab === "why" || tab === "compare" || !(conceal.includes("arrow") || conceal.includes("line"))
}

/** Whether both axes have one scale. Otherwise each is stretched, so that the points fill the figure.
 * @param {Pick<Now, "scene" | "view" | "lesson">} now @param {number[]} window */
export function sharesScale({ scene, view, lesson }, [left, right, bottom, top]) {
  if (kindOf(scene).isGraph) return false
  const shape = Math.min(right - left, top - bottom) / Math.max(right - left, top - bottom)
  // A circle, a spiral and a gate's square keep their shapes.
  if (haveOneUnit(scene) && shape > 1 / SQUARE) return true
  if (!haveOneUnit(scene) && shape < 1 / STRIPE) return false
  // A far value inflates the spread by which its axis is standardized, and so would squeeze the others after all.
  if (scene.isStandardized && shape < 1 / SQUARE && rangesOf(scene).hasFar) return false
  // Both stages of a card count, so that the points do not move at its reveal.
  const stages = /** @type {const} */ (["before", "after"]).flatMap((stage) =>
    lesson?.card[stage] ? [{ ...lesson.card[stage].view, ...lesson.card.overlay?.[stage] }] : [],
  )
  return [view, ...stages].some((one) => showsGeometry(scene, one))
}
