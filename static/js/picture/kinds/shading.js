// Where the model says 1, and under the sigmoid, how sure it is.

import { boxOf } from "lab/drawing/contours.js"
import { tint } from "lab/drawing/palette.js"
import { COLORS, cornersOf, outlineOf, pathOf } from "lab/drawing/sketch.js"
import { cutOf, headOf, logit, sigmoid } from "lab/model/heads.js"
import { drawRaster } from "lab/picture/sampling.js"

const SIDE_ALPHA = 0.1
const CERTAIN_ALPHA = 0.27
const LEVELS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9].map(logit)
const oxblood = tint(COLORS.oxblood)

/** @param {Drawing} drawing */
export function drawShading(drawing) {
  const { sketch, field, now, showsOtherLines, detail } = drawing
  const { settings } = now
  const isGraded = headOf(settings).outputsProbability && !showsOtherLines
  if (isGraded && detail.levelLines) return drawProbability(drawing)
  const whole = () => (field.verdictAt([0, 0], 1, settings) ? [pathOf(boxOf(sketch.width, sketch.height))] : [])
  const rings = field.isFlat ? whole() : field.region(cutOf(settings))
  if (rings.length) sketch.areas.push({ rings, color: COLORS.oxblood, alpha: SIDE_ALPHA })
  if (!isGraded) return
  // A network's regions wind among the points. The side that says 0 stays white, so that the two can be told apart.
  const { grid, scores } = field.samples
  const { threshold } = settings
  const sureness = (/** @type {number} */ node) => Math.max(0, sigmoid(scores[0][node]) - threshold) / (1 - threshold)
  drawRaster(sketch, grid, (node) => oxblood(SIDE_ALPHA * sureness(node)))
}

/** @param {Drawing} drawing */
function drawProbability({ sketch, field, now }) {
  const { rem } = sketch
  // A curve in fast motion has its bands merged in pairs.
  const merged = field.isRough ? 2 : 1
  field.bands(LEVELS.filter((_, at) => at % merged === 0)).forEach((rings, band) => {
    const depth = Math.min(1, (merged * band + (merged + 1) / 2) / LEVELS.length)
    sketch.areas.push({ rings, color: COLORS.oxblood, alpha: CERTAIN_ALPHA * depth })
  })
  if (field.isFlat) return

  const color = COLORS.oxblood
  const swatches = Array.from({ length: 10 }, (_, band) => ({ color, alpha: (CERTAIN_ALPHA * band) / 9 }))
  drawKey(sketch, swatches, "p = 0", "1")
  if (field.isRough) return
  for (const p of [0.5, 0.1, 0.9]) {
    if (p !== now.settings.threshold) {
      const dash = [rem / 2, rem / 4].map(Math.round)
      sketch.lines.push({ ...field.contour(logit(p)), color: COLORS.oxblood, width: rem / 11, dash })
    }
    field.label(sketch, logit(p), 0.03, String(p), { color: COLORS.oxblood, bold: false })
  }
}

/** A scale of colours in the top right corner, under the axis's name if that is long.
 * @param {Sketch} sketch @param {{color: string, alpha: number}[]} swatches @param {string} low @param {string} high */
export function drawKey(sketch, swatches, low, high) {
  const { rem } = sketch
  const right = sketch.width - 2 * sketch.halfWidth(high) - 0.7 * rem
  const [left, swatch] = [right - 5 * rem, (5 * rem) / swatches.length]
  const start = left - 2 * sketch.halfWidth(low) - 0.3 * rem
  const fits = (/** @type {number} */ y) =>
    sketch.isFree({ left: start, right, top: y - 0.6 * rem, bottom: y + 0.6 * rem })
  const y = fits(rem) ? rem : 2.5 * rem
  /** @param {number} from @param {number} to */
  const strip = (from, to) => cornersOf([from, to, y - 0.45 * rem, y + 0.45 * rem])
  sketch.polygon(strip(left, right), COLORS.white, 1)
  for (const [at, { color, alpha }] of swatches.entries())
    sketch.polygon(strip(left + at * swatch, left + (at + 1) * swatch), color, alpha)
  sketch.lines.push({ ...outlineOf(strip(left, right)), color: COLORS.muted, width: 1 })
  sketch.label([left - 0.3 * rem, y], low, { align: "right", backed: true })
  sketch.label([right + 0.3 * rem, y], high, { align: "left", backed: true })
  sketch.reserved.push({ left, right, top: y - 0.5 * rem, bottom: y + 0.5 * rem })
}
