// The kinds of picture: what each sort of prediction looks like. The service says which one a scene has.

import { manyClasses } from "lab/picture/kinds/many-classes.js"
import { numberLine } from "lab/picture/kinds/number-line.js"
import { numberPlane } from "lab/picture/kinds/number-plane.js"
import { twoClasses } from "lab/picture/kinds/two-classes.js"

/** @import {Backdrop} from "lab/picture/backdrop.js" */
/** @import {Detail} from "lab/picture/composer.js" */

/**
 * @typedef {object} Drawing One picture, while it is being put together.
 * @property {Sketch} sketch
 * @property {Now} now
 * @property {Viewport} viewport
 * @property {Backdrop} backdrop
 * @property {Field} field of the weights as drawn
 * @property {Hand} hand
 * @property {Detail} detail
 * @property {(mark: Now["view"]["conceal"][number]) => boolean} draws whether a mark is to be drawn
 * @property {boolean} showsOtherLines other lines are in view, so the run's own marks give way
 */

/**
 * @typedef {object} PictureKind
 * @property {string} about for screen readers
 * @property {typeof import("lab/picture/field.js").Field} Field its contour at `cutOf` is the model's line
 * @property {(scene: Scene, rule: Values) => number} cutOf
 * @property {(viewport: Viewport, y: number, isTest: boolean) => Look} pointStyle
 * @property {(now: Now) => LegendEntry[]} legend
 * @property {(now: Now, points: PointSet, at: number) => unknown[]} tooltip a point's label, and what the model says of it
 * @property {string[]} [placeholder] lines that stand in place of a picture, where the points cannot be drawn
 * @property {string[]} [sliceNotes] more lines for the caption of a slice
 * @property {boolean} [colorsPlane] all of the plane has a colour
 * @property {boolean} [isGraph] the label runs up the page: the axes share no scale, and the line runs through the points
 * @property {boolean} [hasArrows] where the model is linear
 * @property {boolean} [hasNoLine] that contour is drawn only for a pin
 * @property {boolean} [hasTrail] where there is no hidden layer
 * @property {(drawing: Drawing) => void} [shade]
 * @property {(drawing: Drawing) => void} [explainAbsence] says why no line is in view
 * @property {(drawing: Drawing) => void} [judge] marks how well each point is predicted
 * @property {(drawing: Drawing) => {handles: Handle[], arrow?: Arrow} | null} [drawHandles]
 * @property {(drawing: Drawing) => void} [name] says what is predicted where
 * @property {(drawing: Drawing, pressed: Point) => Slider[]} [sliders]
 */

/** @typedef {{marks: Look[], words: string}} LegendEntry Its marks are at a size of 1. */

/** @type {PictureKind} */
const pixels = {
  ...twoClasses,
  placeholder: ["Each of these points is a picture,", "so it has no place in a plane."],
  // Other figures draw the points of two classes.
  legend: (now) => (now.needsMet.includes("two-classes") ? twoClasses.legend(now) : []),
}

/** @type {Record<string, PictureKind>} */
const KINDS = {
  "two-classes": twoClasses,
  "many-classes": manyClasses,
  "number-line": numberLine,
  "number-plane": numberPlane,
  pixels,
}

/** @param {Scene} scene */
export const kindOf = (scene) => KINDS[scene.picture]
