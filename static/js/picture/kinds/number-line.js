// A number from one input: y runs up the page, the model is a line through the points, and each residual is a stroke.

import { heldOutName } from "lab/document/showing.js"
import { simplified } from "lab/drawing/contours.js"
import { pointStyle } from "lab/drawing/palette.js"
import { COLORS, pathOf } from "lab/drawing/sketch.js"
import { clamp } from "lab/numbers.js"
import { turnedUnit } from "lab/picture/dragging.js"
import { Field, OVERHANG } from "lab/picture/field.js"
import { HOLLOW, numberPlane } from "lab/picture/kinds/number-plane.js"
import { drawHandle, nameHandle } from "lab/picture/marks/arrow.js"

const SAMPLE_SPACING = 4 // pixels
const MOST_RESIDUALS = 1000
// Where the two handles stand, as shares of the figure's width.
const HANDLES = [0.16, 0.84]

/** How far down the figure a score is. @param {Viewport} viewport @param {number} z */
const heightOf = (viewport, z) => viewport.ofData([0, viewport.scene.targetScaling.undo([z])[0]])[1]

/** The inverse of `heightOf`. @param {Viewport} viewport @param {number} y */
const scoreAt = (viewport, y) => viewport.scene.targetScaling.apply([viewport.toData([0, y])[1]])[0]

/** Its value is the prediction less the height, so its contour at 0 is the model's line. */
class Fit extends Field {
  /** @param {ConstructorParameters<typeof Field>} given */
  constructor(...given) {
    super(...given)
    this.isFlat = false
  }

  /** @param {Point} pixel */
  at(pixel) {
    return super.at(pixel) - scoreAt(this.viewport, pixel[1])
  }

  /** @param {number} x */
  heightAt(x) {
    return heightOf(this.viewport, super.at([x, 0]))
  }

  contour() {
    if (this.isStraight) return super.contour(0)
    const { width, height } = this.viewport
    const xs = Array.from({ length: width / SAMPLE_SPACING + 3 }, (_, at) => (at - 1) * SAMPLE_SPACING)
    const ys = xs.map((x) => clamp(this.heightAt(x), -OVERHANG, height + OVERHANG))
    return ys.some((y) => y > 0 && y < height) ? simplified({ xs, ys }) : pathOf([])
  }
}

/** @param {Drawing} drawing */
function drawResiduals({ sketch, now, viewport }) {
  const { model, train } = now.scene
  const stride = Math.ceil(train.n / MOST_RESIDUALS)
  /** @type {Path} */
  const strokes = { xs: [], ys: [] }
  for (let at = 0; at < train.n; at += stride) {
    const [x, y] = viewport.train[at]
    strokes.xs.push(x, x, Number.NaN)
    const predicted = heightOf(viewport, model.score(now.shown, train.inputs, at))
    strokes.ys.push(y, clamp(predicted, 0, sketch.height), Number.NaN)
  }
  const look = train.n > 120 ? { width: 1, alpha: 0.4 } : { width: sketch.rem / 8, alpha: 0.7 }
  sketch.lines.push({ ...strokes, color: COLORS.blue, ...look })
}

/** Each of two handles turns a straight line about the other. @param {Drawing} drawing */
function drawHandles(drawing) {
  const { sketch, viewport, now } = drawing
  const field = /** @type {Fit} */ (drawing.field)
  if (!field.isStraight || now.scene.plane[0] < 0) return null
  const { scene, settings } = now
  const edge = 1.5 * sketch.rem
  /** A line that is out of view can still be fetched from the edge. @param {number} y */
  const inView = (y) => clamp(y, edge, sketch.height - edge)
  /** @type {Point[]} */
  const ends = HANDLES.map((share) => [share * sketch.width, inView(field.heightAt(share * sketch.width))])
  const [zero] = viewport.toPixels([0, 0])
  /** @type {Handle[]} */
  const handles = ends.map((at, side) => ({
    at,
    weightsAt(held, [, moved]) {
      /** @type {Point} */
      const pivot = settings.learn_bias === "on" ? ends[1 - side] : [zero, field.heightAt(zero)]
      const [from, to] = [pivot[1], inView(moved)].map((y) => scoreAt(viewport, y))
      const slope = ((to - from) * viewport.units[0]) / (at[0] - pivot[0])
      const level = scene.withSlopes(Array.from(held.weights), [0, field.w[1]])
      const weights = settings.learn_bias === "on" ? level.with(-1, from) : level
      return turnedUnit(viewport, { ...held, weights }, 0, [slope, field.w[1]], pivot)
    },
  }))
  for (const { at } of handles) {
    drawHandle(sketch, at, COLORS.oxblood)
    sketch.dot(at, { size: 0.8 * sketch.rem, fill: COLORS.white, stroke: COLORS.oxblood, width: sketch.rem / 5 })
  }
  nameHandle(drawing, handles[1].at, [0, 1], "")
  return { handles }
}

/** @type {PictureKind["legend"]} */
function legend({ scene, view, needsMet }) {
  const { conceal, draw } = view
  if (scene.truth && needsMet.includes("solvable") && draw.includes("samples")) return []
  /** @type {LegendEntry[]} */
  const entries = [{ marks: [{ shape: "circle", ...pointStyle(COLORS.ink, 1) }], words: "point" }]
  const heldOut = heldOutName(view)
  if (scene.test.n) entries.push({ marks: [{ ...HOLLOW, shape: "circle", stroke: COLORS.blue }], words: heldOut })
  if (conceal.includes("line")) return entries
  entries.push({ marks: [{ shape: "dash", size: 1.3, fill: COLORS.oxblood }], words: "prediction" })
  if (!conceal.includes("residuals"))
    entries.push({ marks: [{ shape: "stroke", size: 1.3, fill: COLORS.blue }], words: "residual" })
  return entries
}

/** @type {PictureKind} */
export const numberLine = {
  about: "The points, the line that predicts them, and the residuals",
  Field: Fit,
  cutOf: () => 0,
  isGraph: true,
  pointStyle: ({ pointSize, scene }, _, isTest) => ({
    shape: "circle",
    // Test points must not swamp fewer training points.
    ...pointStyle(
      isTest ? COLORS.blue : COLORS.ink,
      pointSize * (isTest && scene.test.n > scene.train.n ? 0.65 : 1),
      isTest,
    ),
  }),
  legend,
  tooltip: numberPlane.tooltip,
  explainAbsence({ sketch, field, viewport, backdrop }) {
    backdrop.note(sketch, [`The line is out of view ${field.at(viewport.middle) > 0 ? "↑" : "↓"}`])
  },
  judge: (drawing) => drawing.draws("residuals") && drawing.draws("line") && drawResiduals(drawing),
  drawHandles,
  sliders: ({ field, now }) => [{ line: field, level: 0, bias: now.weights.length - 1 }],
}
