// A number from two inputs: the plane has the prediction's colour, and each point its own, so a poor fit stands out.

import { COLORS, signedColor, signedTint } from "lab/drawing/palette.js"
import { clipped, niceAbove, printed, roundedLike, tidy } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"
import { drawKey } from "lab/picture/kinds/shading.js"
import { drawRaster } from "lab/picture/sampling.js"

/** @import {Scene} from "lab/model/scene.js" */
/** @import {Drawing, Kind} from "lab/picture/kinds/kinds.js" */

// The plane is paler than the full scale, so that words and lines show on it. The points match it.
const STRENGTH = 0.62
const KEY_STEPS = 16
const LEVELS = 4

/** @type {WeakMap<Scene, {low: number, high: number}>} */
const ranges = new WeakMap()

/** Round numbers that most labels lie between, in the data's own units. @param {Scene} scene */
function rangeOf(scene) {
  const known = ranges.get(scene)
  if (known) return known
  const sorted = scene.columns.labels.toSorted()
  const spared = Math.floor(0.02 * sorted.length)
  const [least, most] = [sorted[spared] ?? 0, sorted.at(-1 - spared) ?? 0]
  const spare = least === most ? Math.abs(most) || 1 : 0
  const [low, high] = [least - spare, most + spare].map((end) => roundedLike(end, most - least || spare, 2))
  ranges.set(scene, { low, high })
  return { low, high }
}

/** Where a number in the data's own units lies on the scale from blue to orange. @param {Scene} scene */
function scaleOf(scene) {
  const { low, high } = rangeOf(scene)
  return (/** @type {number} */ y) => STRENGTH * Math.max(-1, Math.min(1, (2 * y - low - high) / (high - low)))
}

/** One of a few dozen colours, so that points can be painted in groups. @param {Scene} scene @param {number} y */
export const colorOfNumber = (scene, y) => signedColor(Math.round(24 * scaleOf(scene)(y)) / 24)

/** @param {Drawing} drawing */
function shade({ sketch, now: { scene }, field }) {
  const { grid, scores } = field.samples
  const [onScale, { mean, scale }] = [scaleOf(scene), scene.targetScaling]
  drawRaster(sketch, grid, (node) => signedTint(onScale(scores[0][node] * scale[0] + mean[0])))
  const { low, high } = rangeOf(scene)
  const colors = Array.from({ length: KEY_STEPS }, (_, at) => signedColor(STRENGTH * ((2 * at) / (KEY_STEPS - 1) - 1)))
  const name = clipped(scene.target, Math.floor(sketch.width / sketch.rem) - 18)
  const swatches = colors.map((color) => ({ color, alpha: 1 }))
  drawKey(sketch, swatches, `${sketch.width > 24 * sketch.rem ? `${name}: ` : ""}${printed(low)}`, printed(high))
  if (field.isFlat || scene.hidden || field.isRough) return
  const step = niceAbove((high - low) / (LEVELS + 1))
  for (let k = Math.ceil(low / step); k * step <= high; k++) {
    const [level] = scene.targetScaling.apply([k * step])
    sketch.lines.push({ ...field.contour(level), color: COLORS.oxblood, width: sketch.rem / 11 })
    field.label(sketch, level, 0.03, printed(tidy(k * step)), { color: COLORS.oxblood, bold: false })
  }
}

/** @type {Kind} */
export const numberPlane = {
  about: "The points, on a plane that is coloured by the prediction",
  Field,
  cutOf(scene) {
    const { low, high } = rangeOf(scene)
    return scene.targetScaling.apply([(low + high) / 2])[0]
  },
  hasNoLine: true,
  shade,
}
