// Which part of the plane is in view. Both axes have one scale, or w would not look perpendicular.

/** @import {Scene} from "lab/core/scene.js" */
/** @import {Point} from "lab/types.js" */

const EMPTY_WINDOW = [-3, 3, -3, 3]
const GATE_WINDOW = [-0.4, 1.4, -0.4, 1.4]
const PADDING = 2.4 // rem

export class Viewport {
  /** @param {Scene} scene @param {number[]} window left, right, bottom and top @param {number} width @param {number} height @param {number} rem */
  constructor(scene, window, width, height, rem) {
    const [left, right, bottom, top] = window
    const room = (/** @type {number} */ pixels) => Math.max(pixels - 2 * PADDING * rem, pixels * 0.8)
    this.scene = scene
    this.window = window
    this.width = width
    this.height = height
    this.rem = rem
    /** @type {Point} */
    this.centre = [(left + right) / 2, (bottom + top) / 2]
    /** Pixels to one unit. */
    this.unit = Math.min(room(width) / (right - left), room(height) / (top - bottom))
    const count = scene.train.n + scene.test.n
    this.isCrowded = count > 500
    const smallness = Math.min(1, Math.min(width, height) / (30 * rem)) ** 0.5
    this.pointSize = rem * smallness * (count <= 8 ? 1.5 : count <= 120 ? 0.95 : Math.max(0.24, 6.5 / count ** 0.39))
    this.train = Array.from(scene.train.rows, (row) => this.ofData(scene.coordinates(row)))
    this.test = Array.from(scene.test.rows, (row) => this.ofData(scene.coordinates(row)))
  }

  /** @param {Point} place in the plane @returns {Point} */
  toPixels([u1, u2]) {
    return [this.width / 2 + (u1 - this.centre[0]) * this.unit, this.height / 2 - (u2 - this.centre[1]) * this.unit]
  }

  /** @param {Point} pixel @returns {Point} */
  toPlane([x, y]) {
    return [this.centre[0] + (x - this.width / 2) / this.unit, this.centre[1] - (y - this.height / 2) / this.unit]
  }

  /** @param {number[]} x in the data's own units */
  ofData(x) {
    return this.toPixels(this.scene.toPlane(x))
  }

  /** @param {Point} pixel */
  toData(pixel) {
    return this.scene.fromPlane(this.toPlane(pixel))
  }

  /** The model's inputs there, with the noise feature at 0. @param {Point} pixel */
  inputsAt(pixel) {
    return this.scene.inputsOf(this.toData(pixel))
  }

  /** @param {Point} pixel */
  contains([x, y], margin = 0) {
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin
  }
}

/** The window that shows every point. Drawn points keep the one that they were drawn in.
 * @param {Scene} scene @param {unknown} drawnIn */
export function windowOf(scene, drawnIn) {
  const isWindow = Array.isArray(drawnIn) && drawnIn.length === 4 && drawnIn.every((edge) => Math.abs(edge) < 1e16)
  if (isWindow && drawnIn[1] - drawnIn[0] > 1e-12 && drawnIn[3] - drawnIn[2] > 1e-12 && !scene.isStandardized) {
    return /** @type {number[]} */ (drawnIn)
  }
  if (scene.isGate && !scene.isStandardized) return GATE_WINDOW
  if (!scene.count) return EMPTY_WINDOW
  const places = Array.from({ length: scene.count }, (_, row) => scene.toPlane(scene.coordinates(row)))
  const [left, right, bottom, top] = [0, 1].flatMap((axis) => {
    const values = places.map((place) => place[axis])
    return [Math.min(...values), Math.max(...values)]
  })
  const span = Math.max(right - left, top - bottom) || 4
  // A few points leave room for the line to swing, and points in a row still get some height.
  const margin = Math.max(
    scene.count <= 12 ? 0.3 * span : 0.01 * span,
    1e-9 * Math.max(-left, right, -bottom, top),
    1e-100,
  )
  return [left - margin, right + margin, bottom - margin, top + margin]
}
