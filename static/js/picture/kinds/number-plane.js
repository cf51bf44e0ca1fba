// A number from two inputs: the plane has the prediction's colour, and each point its own, so a poor fit stands out.

import { cached } from "lab/cache.js"
import { heldOutName, shows } from "lab/document/showing.js"
import { COLORS, signedColor, signedTint } from "lab/drawing/palette.js"
import { unscaledTarget } from "lab/model/notation.js"
import { clamp, clipped, niceAbove, printed, roundedLike, stated, tidy } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"
import { drawKey } from "lab/picture/kinds/shading.js"
import { drawRaster } from "lab/picture/sampling.js"

// The plane is paler than the full scale, so that words and lines show on it. The points match it.
const STRENGTH = 0.62
const KEY_STEPS = 16
const LEVELS = 4

/** A test point in the legend. */
export const HOLLOW = { size: 0.87, fill: COLORS.white, stroke: COLORS.ink, width: 0.17 }

/** Round numbers that most labels lie between, in the data's own units. */
const rangeOf = cached((/** @type {Scene} */ scene) => {
  const sorted = scene.columns.labels.toSorted()
  const spared = Math.floor(0.02 * sorted.length)
  const [least, most] = [sorted[spared] ?? 0, sorted.at(-1 - spared) ?? 0]
  const spare = least === most ? Math.abs(most) || 1 : 0
  const [low, high] = [least - spare, most + spare].map((end) => roundedLike(end, most - least || spare, 2))
  return { low, high }
})

/** Where a number in the data's own units lies on the scale from blue to orange. @param {Scene} scene */
export function scaleOf(scene) {
  const { low, high } = rangeOf(scene)
  return (/** @type {number} */ y) => STRENGTH * clamp((2 * y - low - high) / (high - low), -1, 1)
}

/** The fill shows the number, so a test point differs in its shape. @type {PictureKind["pointStyle"]} */
function pointStyle({ scene, pointSize: size }, y, isTest) {
  // There are only a few dozen colours, so that points can be painted in groups.
  const fill = signedColor(Math.round(24 * scaleOf(scene)(y)) / 24)
  const look = { fill, stroke: COLORS.ink, width: Math.min(1.2, size / 10) }
  return isTest ? { ...look, shape: "diamond", size: 0.87 * size } : { ...look, shape: "circle", size }
}

/** @param {Drawing} drawing */
function shade({ sketch, now: { scene }, field, detail }) {
  const { grid, scores } = field.samples
  const onScale = scaleOf(scene)
  drawRaster(sketch, grid, (node) => signedTint(onScale(unscaledTarget(scene, scores[0][node]))))
  const { low, high } = rangeOf(scene)
  const colors = Array.from({ length: KEY_STEPS }, (_, at) => signedColor(STRENGTH * ((2 * at) / (KEY_STEPS - 1) - 1)))
  const name = clipped(scene.target, Math.floor(sketch.width / sketch.rem) - 18)
  const swatches = colors.map((color) => ({ color, alpha: 1 }))
  drawKey(sketch, swatches, `${sketch.width > 24 * sketch.rem ? `${name}: ` : ""}${printed(low)}`, printed(high))
  if (field.isFlat || !detail.levelLines || field.isRough) return
  const step = niceAbove((high - low) / (LEVELS + 1))
  for (let k = Math.ceil(low / step); k * step <= high; k++) {
    const [level] = scene.targetScaling.apply([k * step])
    sketch.lines.push({ ...field.contour(level), color: COLORS.oxblood, width: sketch.rem / 11 })
    field.label(sketch, level, 0.03, printed(tidy(k * step)), { color: COLORS.oxblood, bold: false })
  }
}

/** @type {PictureKind} */
export const numberPlane = {
  about: "The points, on a plane that is coloured by the prediction",
  Field,
  cutOf(scene) {
    const { low, high } = rangeOf(scene)
    return scene.targetScaling.apply([(low + high) / 2])[0]
  },
  hasNoLine: true,
  colorsPlane: true,
  pointStyle,
  legend({ scene, view }) {
    /** @type {Look[]} */
    const marks = [COLORS.blue, COLORS.orange].map((fill) => ({
      ...HOLLOW,
      shape: "circle",
      size: 1,
      fill,
      width: 0.08,
    }))
    const entries = [{ marks, words: "true y, over the predicted ŷ" }]
    if (scene.test.n) entries.push({ marks: [{ ...HOLLOW, shape: "diamond" }], words: heldOutName(view) })
    return entries
  },
  tooltip(now, points, at) {
    const { scene, weights } = now
    const y = scene.columns.labels[points.rows[at]]
    const output = unscaledTarget(scene, scene.model.score(weights, points.inputs, at))
    return [stated("y", y), shows(now, "line") && `${stated("ŷ", output)}, ${stated("y − ŷ", y - output)}`]
  },
  shade,
}
