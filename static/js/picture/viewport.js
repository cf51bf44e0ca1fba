// From the data to pixels, and back.

import { clamp } from "lab/numbers.js"

// In rem, across and up. Points that fill the figure must stay clear of the axes' words.
const PADDING = { even: [2.4, 2.4], filled: [4.2, 3] }
/** Where a point beyond the view is drawn, in rem from the edge. */
export const EDGE = 2.2

export class Viewport {
  /** @param {Scene} scene @param {number[]} window left, right, bottom and top @param {number} width @param {number} height
   * @param {number} rem @param {boolean} isEven whether both axes have one scale */
  constructor(scene, window, width, height, rem, isEven) {
    const [left, right, bottom, top] = window
    const padding = isEven ? PADDING.even : PADDING.filled
    const spans = [width, height].map((pixels, axis) =>
      Math.max(pixels - 2 * padding[axis] * rem, pixels * (isEven ? 0.8 : 0.68)),
    )
    const fits = [spans[0] / (right - left), spans[1] / (top - bottom)]
    this.scene = scene
    this.window = window
    this.width = width
    this.height = height
    this.rem = rem
    this.isEven = isEven
    /** @type {Point} */
    this.centre = [(left + right) / 2, (bottom + top) / 2]
    /** Pixels to one unit of the plane, along each axis. */
    this.units = isEven ? fits.map(() => Math.min(...fits)) : fits
    const count = scene.train.n + scene.test.n
    this.isCrowded = count > 500
    const smallness = Math.min(1, Math.min(width, height) / (30 * rem)) ** 0.5
    this.pointSize = rem * smallness * (count <= 8 ? 1.5 : count <= 120 ? 0.95 : Math.max(0.24, 6.5 / count ** 0.39))
    /** The rows that lie beyond the view, and so are drawn at its edge. @type {{row: number, at: Point, truePlace: Point}[]} */
    this.far = []
    this.train = Array.from(scene.train.rows, (row) => this.#place(row))
    this.test = Array.from(scene.test.rows, (row) => this.#place(row))
  }

  /** @param {number} row */
  #place(row) {
    const truePlace = this.ofData(this.scene.placeOf(row))
    if (this.contains(truePlace, -1)) return truePlace
    const edge = EDGE * this.rem
    /** @type {Point} */
    const at = [clamp(truePlace[0], edge, this.width - edge), clamp(truePlace[1], edge, this.height - edge)]
    this.far.push({ row, at, truePlace })
    return at
  }

  /** @returns {Point} */
  get middle() {
    return [this.width / 2, this.height / 2]
  }

  /** @param {Point} place in the plane @returns {Point} */
  toPixels([u1, u2]) {
    const { centre, units } = this
    return [this.width / 2 + (u1 - centre[0]) * units[0], this.height / 2 - (u2 - centre[1]) * units[1]]
  }

  /** @param {Point} pixel @returns {Point} */
  toPlane([x, y]) {
    const { centre, units } = this
    return [centre[0] + (x - this.width / 2) / units[0], centre[1] - (y - this.height / 2) / units[1]]
  }

  /** @param {number[]} x in the data's own units */
  ofData(x) {
    return this.toPixels(this.scene.toPlane(x))
  }

  /** @param {Point} pixel */
  toData(pixel) {
    return this.scene.fromPlane(this.toPlane(pixel))
  }

  /** What one pixel along an axis is, in the data's own units. @param {number} axis */
  pixelInData(axis) {
    return this.scene.pictureScaling.scale[axis] / this.units[axis]
  }

  /** What a model reads there, with the noise feature at 0. A slice's model reads the place itself: see field.js.
   * @param {Point} pixel */
  inputsAt(pixel) {
    return this.scene.isSlice ? this.toPlane(pixel) : this.scene.inputsAt(this.toData(pixel))
  }

  /** @param {Point} pixel */
  contains([x, y], margin = 0) {
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin
  }
}
