// The kinds of input that a model reads: features of the picture's two coordinates, a table's own columns, or pixels.
// All values here are in the data's own units.

import { counted } from "lab/numbers.js"

/** @import {Columns, Feature} from "lab/model/scene.js" */

/** @type {Record<string, (x1: number, x2: number, noise: number) => number>} */
export const FEATURES = {
  x1: (x1) => x1,
  x2: (_, x2) => x2,
  x1x2: (x1, x2) => x1 * x2,
  x1sq: (x1) => x1 * x1,
  x2sq: (_, x2) => x2 * x2,
  sinx1: (x1) => Math.sin(x1),
  sinx2: (_, x2) => Math.sin(x2),
  noise: (_x1, _x2, noise) => noise,
}

/** A higher product has its powers in its name, such as x1^2x2. @param {string} name @returns {FEATURES[string]} */
function featureNamed(name) {
  if (name in FEATURES) return FEATURES[name]
  const [first, second] = ["x1", "x2"].map((x) => Number(name.match(`${x}\\^(\\d+)`)?.[1] ?? name.includes(x)))
  return (x1, x2) => x1 ** first * x2 ** second
}

export class FeatureInputs {
  /** For document/options.js: the points can be drawn in a picture, and its plane is all that there is to them. */
  meets = ["picture", "plane"]
  noun = "feature"
  nounInSums = "input"
  /** With more, sums and lists are abbreviated. */
  mostWritten = 8
  /** Whether a point's two coordinates are enough to make its inputs. */
  takesNewPoints = true
  /** Whether a class has a mark and a colour of its own. */
  marksClasses = true

  /** @param {string[]} names @param {Columns} columns */
  constructor(names, columns) {
    this.columns = columns
    this.builders = names.map(featureNamed)
    /** The places of the picture's two axes among the inputs, or −1. */
    this.plane = ["x1", "x2"].map((name) => names.indexOf(name))
    /** Whether a unit that reads them draws a straight line. */
    this.isStraight = names.every((name) => ["x1", "x2", "noise"].includes(name))
    this.hasNoise = names.includes("noise")
    /** How the picture holds still the inputs that it cannot show. */
    this.sliceCaption = this.hasNoise ? "The slice at noise = 0" : ""
  }

  /** At a place in the picture. @param {number[]} place */
  at([x1, x2 = 0], noise = 0) {
    return this.builders.map((build) => build(x1, x2, noise))
  }

  /** @param {number} row */
  ofRow(row) {
    const { points, noise } = this.columns
    return this.at([points[2 * row], points[2 * row + 1]], noise?.[row])
  }

  /** How one is written in a sum. @param {Feature} feature */
  symbolOf = ({ symbol }) => symbol
}

export class ColumnInputs {
  meets = ["picture", "columns"]
  noun = "column"
  nounInSums = "input"
  mostWritten = 4
  takesNewPoints = false
  marksClasses = true
  isStraight = true
  hasNoise = false

  /** @param {string[]} names @param {Columns} columns @param {string[]} axes */
  constructor(names, { inputs, train }, axes) {
    const values = /** @type {Float64Array} */ (inputs)
    const width = names.length
    this.ofRow = (/** @type {number} */ row) => Array.from(values.subarray(row * width, (row + 1) * width))
    this.plane = axes.map((name) => names.indexOf(name))
    this.means = names.map(
      (_, place) => train.reduce((sum, row) => sum + values[row * width + place], 0) / train.length,
    )
    const others = width - this.plane.filter((place) => place >= 0).length
    const where = others > 1 ? "their means" : "its mean"
    this.sliceCaption = others ? `A slice: ${counted(others, "more input")} at ${where}` : ""
  }

  /** @param {number[]} place */
  at([x1, x2 = 0]) {
    return this.means.map((mean, place) => [x1, x2][this.plane.indexOf(place)] ?? mean)
  }

  /** As x₁, x₂ and so on, since a column may be named b or z. @param {Feature} feature */
  symbolOf = ({ weight }) => weight.replace("w", "x")
}

export class PixelInputs extends ColumnInputs {
  meets = ["pictures"]
  noun = "pixel"
  nounInSums = "pixel"
  marksClasses = false
}
