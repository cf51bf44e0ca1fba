// The kinds of picture: what each sort of prediction looks like.

import { manyClasses } from "lab/picture/kinds/many-classes.js"
import { numberLine } from "lab/picture/kinds/number-line.js"
import { numberPlane } from "lab/picture/kinds/number-plane.js"
import { twoClasses } from "lab/picture/kinds/two-classes.js"

/** @import {Scene} from "lab/model/scene.js" */
/** @import {Arrow} from "lab/picture/marks/arrow.js" */
/** @import {Backdrop} from "lab/picture/backdrop.js" */
/** @import {Hand, Handle, Slider} from "lab/picture/dragging.js" */
/** @import {Field} from "lab/picture/field.js" */
/** @import {Sketch} from "lab/drawing/sketch.js" */
/** @import {Viewport} from "lab/picture/viewport.js" */
/** @import {Now, Point, Values} from "lab/types.js" */

/**
 * @typedef {object} Drawing One picture, while it is being put together.
 * @property {Sketch} sketch
 * @property {Now} now
 * @property {Viewport} viewport
 * @property {Backdrop} backdrop
 * @property {Field} field of the weights as drawn
 * @property {Hand} hand
 * @property {(mark: Now["view"]["conceal"][number]) => boolean} has whether a mark is to be drawn
 * @property {boolean} isBare other lines are in view, so the run's own marks give way
 */

/**
 * @typedef {object} Kind
 * @property {string} about for screen readers
 * @property {typeof Field} Field its contour at `cutOf` is the model's line
 * @property {(scene: Scene, rule: Values) => number} cutOf
 * @property {boolean} [hasNoLine] that contour is drawn only for a pin
 * @property {boolean} [hasTrail] where there is no hidden layer
 * @property {(drawing: Drawing) => void} [shade]
 * @property {(drawing: Drawing) => void} [explainAbsence] says why no line is in view
 * @property {(drawing: Drawing) => void} [judge] marks how well each point is predicted
 * @property {(drawing: Drawing) => {handles: Handle[], arrow?: Arrow} | null} [drawHandles]
 * @property {(drawing: Drawing) => void} [name] says what is predicted where
 * @property {(drawing: Drawing, pressed: Point) => Slider[]} [sliders]
 */

/** @param {Scene} scene @returns {Kind} */
export function kindOf(scene) {
  if (scene.predictsNumber) return scene.plotsTarget ? numberLine : numberPlane
  return scene.classes.length > 2 ? manyClasses : twoClasses
}
