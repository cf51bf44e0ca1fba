// The margin as a band, and the convergence theorem's γ and R.
//
// The theorem writes each point as (x, 1). Its R is therefore more than any point's distance from the origin, and its
// γ is at most the margin that can be measured in the plane. The labels keep the two apart.

import { along, between, COLORS, pathOf } from "lab/drawing/sketch.js"
import { fixedBias } from "lab/model/rule.js"
import { clamp, equals, rounded, short, stated } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"

/** @typedef {(now: Now, viewport: Viewport, sketch: Sketch) => void} Mark */

const CIRCLE_CORNERS = 120
const PLACES_ALONG = [0.85, 0.15, 0.7, 0.3, 0.95, 0.05, 0.5]

/** The band where z is within ±`edge`, with its half width measured.
 * @param {Sketch} sketch @param {Field} field @param {number} edge @param {string} text */
function drawBand(sketch, field, edge, text) {
  const { rem } = sketch
  const { viewport } = field
  const color = COLORS.teal
  sketch.areas.push({ rings: field.bands([-edge, edge])[0], color, alpha: 0.2 })
  for (const level of [-edge, edge]) sketch.lines.push({ ...field.contour(level), color, width: rem / 12 })
  sketch.lines.push({ ...field.contour(0), color, width: rem / 12, dash: [rem / 2, rem / 3].map(Math.round) })
  const measures = PLACES_ALONG.flatMap((share) => {
    const from = field.placeOn(0, share)
    if (!from) return []
    return [edge, -edge].map((level) => {
      const to = field.nearest(from, level)
      return { from, to, ...spotBeside(sketch, viewport, to, along([0, 0], field.slope(from), Math.sign(level)), text) }
    })
  })
  const [best] = measures.sort((one, other) => one.cost - other.cost)
  if (!best) return
  if (field.isStraight) {
    sketch.arrows.push({ ...pathOf([best.from, best.to]), color, width: rem / 4 })
    sketch.arrows.push({ ...pathOf([best.to, best.corner]), color, width: rem / 12 })
  }
  sketch.tag(best.at, text, { color })
}

/** Where words go so that their corner is just beside a place, and how much they would cover there.
 * @param {Sketch} sketch @param {Viewport} viewport @param {Point} place @param {Point} way of length 1 @param {string} text */
function spotBeside(sketch, viewport, place, way, text) {
  const { rem } = sketch
  const half = [sketch.halfWidth(text) + 0.2 * rem, 0.6 * rem]
  const corner = along(place, way, 0.7 * rem)
  const at = /** @type {Point} */ (corner.map((edge, axis) => edge + clamp(3 * way[axis], -1, 1) * half[axis]))
  const isCovered = (/** @type {Point} */ point) =>
    half.every((reach, k) => Math.abs(point[k] - at[k]) < reach + rem / 2)
  const isFree =
    at[0] > half[0] && at[0] < sketch.width - half[0] && viewport.contains(at, rem) && sketch.fitsTag(at, text)
  // The arrow w stands near the middle.
  const covered = viewport.train.filter(isCovered).length + (isCovered(viewport.middle) ? 3 : 0)
  return { at, corner, cost: covered + (isFree ? 0 : viewport.train.length) }
}

/** The widest empty band between the classes. @type {Mark} */
function drawMargin(now, viewport, sketch) {
  const found = now.replies.analysis("lines", { l2: now.settings.l2, bias: fixedBias(now) }).value?.widest
  if (!found) return
  drawBand(sketch, new Field(viewport, now.scene.neuron, found.weights), found.edge, stated("margin", found.margin))
}

/** Where u·(x, 1) is within ±γ. @type {Mark} */
export function drawGamma(now, viewport, sketch) {
  const found = now.replies.analysis("bound").value
  if (!found?.bound) return
  const text = `${stated("γ", found.gamma)} for (x, 1)`
  drawBand(sketch, new Field(viewport, now.scene.neuron, found.direction), found.gamma, text)
}

/** The circle about the origin that holds every point, and the point that R is the length of. @type {Mark} */
export function drawRadius({ scene }, viewport, sketch) {
  const { train, plane, scaling } = scene
  if (!scene.isOneLine || !train.inputs.some(Boolean)) return
  const { rem } = sketch
  const lengths = Array.from(train.y, (_, at) => Math.hypot(...train.inputs.subarray(2 * at, 2 * at + 2)))
  const longest = lengths.reduce((most, length) => Math.max(most, length))
  /** @param {number} length @param {number} angle */
  function pixelAt(length, angle) {
    const own = scaling.undo([length * Math.cos(angle), length * Math.sin(angle)])
    return viewport.ofData(plane.map((place) => own[place]))
  }
  const circle = Array.from({ length: CIRCLE_CORNERS + 1 }, (_, at) =>
    pixelAt(longest, (2 * Math.PI * at) / CIRCLE_CORNERS),
  )
  const [origin, furthest, color] = [pixelAt(0, 0), viewport.train[lengths.indexOf(longest)], COLORS.purple]
  sketch.lines.push(
    { ...pathOf(circle), color, width: rem / 10 },
    { ...pathOf([origin, furthest]), color, width: rem / 5 },
  )
  sketch.dot(origin, { size: 0.5 * rem, fill: color })
  const radius = Math.hypot(longest, 1)
  const text = `R ${equals(longest)} √(${short(longest)}² + 1) ${equals(rounded(longest), radius)} ${short(radius)}`
  /** @type {Point} */
  const across = [furthest[1] - origin[1], origin[0] - furthest[0]]
  const spots = [0.6, 0.85, 0.35].flatMap((share) =>
    [1, -1].map((side) =>
      spotBeside(sketch, viewport, between(origin, furthest, share), along([0, 0], across, side), text),
    ),
  )
  // Outside the circle there is no point to cover.
  const above = spotBeside(sketch, viewport, circle[CIRCLE_CORNERS / 4], [0, -1], text)
  sketch.tag([above, ...spots].sort((one, other) => one.cost - other.cost)[0].at, text, { color })
}

/** By their names in the view parameter `draw`. @type {Record<string, Mark>} */
const MARKS = { margin: drawMargin, gamma: drawGamma, radius: drawRadius }

/** @returns {Part} */
export const margins = () => ({
  draw(now, viewport, sketch) {
    for (const name of now.view.draw) MARKS[name]?.(now, viewport, sketch)
  },
})
