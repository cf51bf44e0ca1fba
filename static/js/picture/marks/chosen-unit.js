// One unit of a network on the picture: its map, its own line, and for the first layer a handle that turns it.

import { cached } from "lab/cache.js"
import { COLORS, signedTint } from "lab/drawing/palette.js"
import { along } from "lab/drawing/sketch.js"
import { Network } from "lab/model/network.js"
import { nameOfUnit } from "lab/model/unit-names.js"
import { turnedUnit } from "lab/picture/dragging.js"
import { Field } from "lab/picture/field.js"
import { drawRaster } from "lab/picture/sampling.js"

// Pale enough for the points to show on it.
const STRENGTH = 0.42

/** The network cut short: the layers before a depth, and then one unit. */
const truncated = cached(
  (/** @type {Scene} */ scene, /** @type {number} */ depth) =>
    new Network([...scene.model.sizes.slice(0, depth + 1), 1], scene.hiddenActivation),
)

/** The unit's sum, before its activation. @param {Drawing} drawing @param {Unit} place */
function fieldOf({ now: { scene, shown }, viewport, field }, { depth, unit }) {
  const { model, neuron } = scene
  if (depth < 0) return new Field(viewport, neuron, Array(neuron.size).fill(0).with(unit, 1), field.pace)
  const earlier = shown.slice(0, model.placeOf(depth, 0, 0))
  const own = shown.slice(model.placeOf(depth, unit, 0), model.placeOf(depth, unit + 1, 0))
  return new Field(viewport, truncated(scene, depth), [...earlier, ...own], field.pace)
}

/** Whether it is an input or a hidden unit. The output's map is the picture itself. @param {Scene} scene @param {Unit} place */
export const hasOwnMap = ({ model }, { depth, unit }) =>
  depth < model.hiddenSizes.length && unit < model.sizes[depth + 1]

/** Orange where the unit gives more than 0, and blue where less. @param {Drawing} drawing @param {Unit} place */
export function drawUnitMap(drawing, place) {
  const { sketch, now, backdrop } = drawing
  const { model } = now.scene
  const { grid, scores } = fieldOf(drawing, place).samples
  const outputs = place.depth < 0 ? scores[0] : scores[0].map((z) => model.activation.output(z))
  const largest = outputs.reduce((most, output) => Math.max(most, Math.abs(output)), 0)
  drawRaster(sketch, grid, (node) => signedTint((STRENGTH * outputs[node]) / largest))
  const isSigned = outputs.some((output) => output < 0)
  const words = !largest ? "0 everywhere here" : isSigned ? "orange above 0, blue below" : "orange above 0"
  backdrop.caption(sketch, [`${nameOfUnit(now.scene, place)}: ${words}`], COLORS.purple)
}

/** Where each unit's sum is 0. @param {Drawing} drawing @param {Unit[]} places @returns {{handles: Handle[], sliders: Slider[]}} */
export function drawUnitLines(drawing, places) {
  const { sketch, now, viewport, hand } = drawing
  const { model, layers } = now.scene
  const { rem } = sketch
  /** @type {{handles: Handle[], sliders: Slider[]}} */
  const grips = { handles: [], sliders: [] }
  for (const { depth, unit } of places) {
    const line = fieldOf(drawing, { depth, unit })
    if (depth < 0 || line.isFlat) continue
    sketch.lines.push({ ...line.contour(0), color: COLORS.purple, width: rem / (places.length > 1 ? 8 : 5) })
    grips.sliders.push({ line, level: 0, bias: model.biasOf(depth, unit) })
    // Several units have their handles at alternate ends of their lines.
    const share = places.length === 1 ? 0.5 : unit % 2 ? 0.97 - unit / 100 : 0.03 + unit / 100
    const foot = hand.anchor?.unit === unit ? line.nearest(hand.anchor.foot, 0) : line.placeOn(0, share)
    // In fast motion, no name can be read and no handle held.
    if (!foot || now.isFast) continue
    const slope = line.slope(foot)
    sketch.tag(along(foot, slope, -rem), layers[depth].units[unit], { color: COLORS.purple })
    if (!line.isStraight || drawing.backdrop.kind.isGraph) continue
    const tip = along(foot, slope, 2.4 * rem)
    sketch.arrow(foot, tip, COLORS.purple, rem / 6)
    sketch.dot(tip, { size: 1.6 * rem, fill: COLORS.purple, alpha: 0.08, stroke: COLORS.purple, width: rem / 14 })
    /** @type {Handle["weightsAt"]} */
    const weightsAt = (held, [x, y]) => {
      /** @type {Point} */
      const way = [(x - foot[0]) * viewport.units[0], (foot[1] - y) * viewport.units[1]]
      return turnedUnit(viewport, held, unit, along([0, 0], way, Math.hypot(...line.w)), foot)
    }
    grips.handles.push({ at: tip, anchor: { foot, unit }, weightsAt })
  }
  return grips
}
