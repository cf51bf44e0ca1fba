// A scene whose inputs are a square of pixels: its pictures, from 0 for paper to 1 for the darkest ink.

import { cached } from "lab/cache.js"
import { evenly } from "lab/numbers.js"

/**
 * @typedef {object} Framing How a collection placed its digits in their squares. Lengths are in dots.
 * @property {number} side in pixels
 * @property {number} block a pixel counts the inked dots in a block of this side
 * @property {number} width @property {number} height of the box that a digit is fitted to
 * @property {number} stretch how much more a narrow digit may be widened than heightened
 * @property {number} pen its width
 * @property {number} [ink] the sum of every digit's pixels, which the pen's width is changed to meet
 * @property {boolean} [isUpright] a digit's slant is taken out
 * @property {number} [centreOfMass] where it goes on each axis. Without one, the digit's box is centred
 */

/** The 8×8 digits, and MNIST. docs/internals.md says how the numbers were found. @type {Framing[]} */
export const FRAMINGS = [
  { side: 8, block: 4, width: 20, height: 32, stretch: 1.5, pen: 5, ink: 19.5, isUpright: true },
  { side: 28, block: 4, width: 80, height: 80, stretch: 1, pen: 10, centreOfMass: 58 },
]

// A file is taken to be framed in a known way if this share of a sample of its pictures is.
const [SAMPLE, FITTING_SHARE] = [100, 0.9]

/** @param {number[]} values */
const sumOf = (values) => values.reduce((sum, value) => sum + value, 0)

/** @param {Float64Array} picture @param {Framing} framing */
function isFramed(picture, { side, block, height, centreOfMass }) {
  const places = [...Array(side).keys()]
  const rows = places.map((row) => sumOf(places.map((column) => picture[row * side + column])))
  const columns = places.map((column) => sumOf(places.map((row) => picture[row * side + column])))
  const [tall, wide] = [rows, columns].map((inks) => inks.findLastIndex(Boolean) - inks.findIndex(Boolean) + 1)
  if (Math.max(tall, wide) !== height / block) return false
  if (!centreOfMass) return wide < tall
  /** @param {number[]} inks */
  const centreOf = (inks) => sumOf(inks.map((ink, at) => ink * (at + 0.5))) / sumOf(inks)
  return [rows, columns].every((inks) => Math.abs(centreOf(inks) - centreOfMass / block) < 1)
}

class Pictures {
  #scene
  #values
  /** @type {Float64Array[]} */
  #averages = []

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene
    this.#values = /** @type {Float64Array} */ (scene.columns.inputs)
    this.side = scene.imageSide
    /** The value of the darkest ink, in the data's own units. */
    this.darkest = 0
    for (const value of this.#values) if (value > this.darkest) this.darkest = value
    const sample = evenly(scene.count, SAMPLE).map((row) => this.at(row))
    /** @param {Framing} framing */
    const fits = (framing) =>
      framing.side === this.side &&
      sample.filter((picture) => isFramed(picture, framing)).length >= FITTING_SHARE * sample.length
    const areDigits = scene.classes.length > 0 && scene.classes.every((name) => /^\d$/.test(name))
    /** How a drawing can be made to look like these, if they are digits of a known kind. */
    this.framing = (areDigits && FRAMINGS.find(fits)) || null
    this.noun = this.framing ? "digit" : "picture"
  }

  /** @param {number} row */
  at(row) {
    const size = this.side ** 2
    return this.#values.subarray(row * size, (row + 1) * size).map((value) => value / this.darkest)
  }

  /** The mean of a class's training pictures. @param {number} label */
  averageOf(label) {
    if (this.#averages[label]) return this.#averages[label]
    const { rows, y } = this.#scene.train
    const members = rows.filter((_, at) => y[at] === label)
    const average = new Float64Array(this.side ** 2)
    for (const row of members) for (const [at, ink] of this.at(row).entries()) average[at] += ink / members.length
    this.#averages[label] = average
    return average
  }

  /** What the model reads of a picture. @param {Float64Array} picture */
  inputsOf(picture) {
    return Float64Array.from(this.#scene.scaling.apply(Array.from(picture, (ink) => ink * this.darkest)))
  }
}

export const picturesOf = cached((/** @type {Scene} */ scene) => new Pictures(scene))
