// Other lines than the run's own, each with its name.

/** @import {Field} from "lab/picture/field.js" */
/** @import {Sketch} from "lab/drawing/sketch.js" */

/** @typedef {{name: string, color: string, dash: number[], labelAt: number}} Style Dashes are in rem. */

/** Draws a labelled line, or only its label if `isOnScreen` says that the picture already has it.
 * @param {Sketch} sketch @param {Field} field @param {number} cut @param {Style} style */
export function drawLine(sketch, field, cut, { name, color, dash, labelAt }, isOnScreen = false) {
  if (field.isFlat) return
  const dashes = dash.map((length) => Math.round(length * sketch.rem))
  if (!isOnScreen) sketch.arrows.push({ ...field.contour(cut), color, width: sketch.rem / 5.5, dash: dashes })
  field.label(sketch, cut, labelAt, name, { color })
}
