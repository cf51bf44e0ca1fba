// The points on screen, and how a place in the picture becomes the model's inputs.

import { Network } from "lab/model/network.js"
import { bytesOf, countsOf, floatsOf } from "lab/model/packing.js"
import { Scaling } from "lab/model/scaling.js"

/** @import {LabelKindName} from "lab/model/labels.js" */

/**
 * @typedef {object} Columns In the data's own units.
 * @property {Float64Array} points the two coordinates at which each point is drawn
 * @property {Float64Array} labels classes, or numbers to predict
 * @property {Float64Array | null} inputs row after row, where they are not features of the coordinates
 * @property {Float64Array | null} noise
 * @property {Uint16Array} train
 * @property {Uint16Array} test
 */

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

const ARRAY_TYPES = { u1: Uint8Array, f4: Float32Array, f8: Float64Array }
/** @param {{kind: "u1" | "f4" | "f8", packed: string}} sent */
const numbersOf = ({ kind, packed }) => Float64Array.from(new ARRAY_TYPES[kind](bytesOf(packed).buffer))

const STRAIGHT_FEATURES = ["x1", "x2", "noise"]

export class Scene {
  /** The training points' mean inputs, at which a slice holds those that it does not show. @type {number[] | null} */
  #middle
  /** @type {FEATURES[string][]} */
  #builders

  /** @param {any} sent */
  static fromServer(sent) {
    return new Scene(sent, {
      points: floatsOf(sent.points),
      labels: numbersOf(sent.labels),
      inputs: sent.inputs && numbersOf(sent.inputs),
      noise: sent.noise === null ? null : floatsOf(sent.noise),
      train: countsOf(sent.train),
      test: countsOf(sent.test),
    })
  }

  /** @param {any} about @param {Columns} columns */
  constructor(about, columns) {
    /** @type {string} */ this.id = about.id
    /** @type {{name: string, symbol: string, weight: string}[]} */ this.features = about.features
    /** The settings that hold one unit's weights, if each has one. @type {string[]} */
    this.weightSettings = about.weightSettings
    /** Each layer's units' names, and the symbols of a unit's weights. @type {{units: string[], symbols: string[]}[]} */
    this.layers = about.layers
    /** @type {LabelKindName} */ this.labelKind = about.labelKind
    /** Its entry in picture/kinds/kinds.js. @type {string} */ this.picture = about.picture
    /** @type {string} */ this.hiddenActivation = about.hiddenActivation
    /** The side of the square of pixels that the inputs are, or 0. @type {number} */ this.imageSide = about.imageSide
    /** What one input is called. */ this.inputNoun = this.imageSide ? "pixel" : "input"
    /** The name of a number to predict. @type {string} */ this.target = about.target
    /** From that number's own units to the model's. */ this.targetScaling = new Scaling(about.targetScaling)
    this.scaling = new Scaling(about.scaling)
    this.pictureScaling = new Scaling(about.pictureScaling)
    /** How each input is made, where the features are rescaled. @type {string[]} */ this.formulas = about.formulas
    /** How many more digits a weight needs in the data's own units. @type {number} */
    this.digitsLost = about.digitsLost
    /** @type {string[]} */ this.axes = about.axes
    /** @type {boolean} */ this.hasOneColumn = about.hasOneColumn
    /** @type {string[]} */ this.classes = about.classes
    /** @type {boolean} */ this.areClassesNamed = about.areClassesNamed
    /** @type {string[]} */ this.options = about.options
    /** @type {boolean} */ this.isTargetScaled = about.isTargetScaled
    /** It is 1 where the model cannot be a polynomial. @type {number} */ this.maxDegree = about.maxDegree
    /** The curve that the points were drawn from, from −1 to 1. @type {number[] | null} */ this.truth = about.truth
    /** The same for the same points, whatever the model. @type {string} */ this.pointsId = about.pointsId
    /** @type {boolean} */ this.isGate = about.isGate
    /** @type {boolean} */ this.isMeasured = about.isMeasured
    /** @type {"" | "standardized" | "rescaled" | "scaled"} */ this.scaledAs = about.scaledAs
    this.isStandardized = this.scaledAs !== ""
    this.columns = columns
    this.count = columns.labels.length

    const names = this.features.map((feature) => feature.name)
    /** The places of x₁ and x₂ among the inputs, or −1. */
    this.plane = (columns.inputs ? this.axes : ["x1", "x2"]).map((name) => names.indexOf(name))
    /** Whether the points can be drawn. */
    this.hasPlane = this.picture !== "pixels"
    /** Whether the points bring inputs of their own, so that the picture is a slice through their middle. */
    this.isSlice = columns.inputs !== null
    this.predictsNumber = this.labelKind === "number"
    /** Whether the number to predict runs up the picture, in place of x₂. */
    this.plotsTarget = this.picture === "number-line"
    const sizes = [names.length, ...this.layers.map(({ units }) => units.length)]
    this.model = new Network(sizes, this.hiddenActivation, this.labelKind)
    this.neuron = new Network([names.length, 1])
    /** The units in the first hidden layer, or 0. */
    this.hidden = this.model.hiddenSizes[0] ?? 0
    /** Whether a unit that reads the features draws a straight line. */
    this.isStraight = this.isSlice || names.every((name) => STRAIGHT_FEATURES.includes(name))
    /** Whether the whole model does. */
    this.isLinear = this.isStraight && !this.hidden
    /** Whether the picture shows all of a model with no hidden layer, so that the page invites a drag. */
    this.canBeDragged = !this.hidden && !this.isSlice
    /** Whether the model reads the picture's two axes, and nothing else. */
    this.readsAxes = names.length === 2 && !this.plane.includes(-1)
    /** Whether it is one straight line between two classes. */
    this.isPlain = !this.hidden && this.classes.length === 2 && this.readsAxes
    this.hasNoiseFeature = !this.isSlice && names.includes("noise")
    this.#builders = this.isSlice ? [] : names.map(featureNamed)
    this.#middle = columns.inputs && meanRow(columns.inputs, names.length, columns.train)
    this.train = this.#pointSet(columns.train)
    this.test = this.#pointSet(about.hidesTest ? new Uint16Array(0) : columns.test)
    this.hasBothClasses = this.classes.length === 2 && this.train.y.includes(0) && this.train.y.includes(1)
  }

  /** The scene with other points, to show at once while the server reads them. @param {OwnPoints} own */
  withPoints({ rows }) {
    // Only the service can say what other inputs or classes do to the model.
    const isKnown = (/** @type {number[]} */ row) => this.predictsNumber || row[2] < this.classes.length
    if (this.isSlice || !rows.every(isKnown)) return this
    return new Scene(
      { ...this, id: "", isGate: false, truth: null },
      {
        points: Float64Array.from(rows.flatMap((row) => row.slice(0, 2))),
        labels: Float64Array.from(rows, (row) => row[2]),
        inputs: null,
        noise: null,
        train: Uint16Array.from(rows.keys()),
        test: new Uint16Array(0),
      },
    )
  }

  /** @returns {OwnPoints} */
  asOwnPoints() {
    const rows = Array.from(this.columns.labels, (label, row) => [...this.coordinates(row), label])
    const { inputs } = this.columns
    const names = this.features.map(({ name }) => name)
    return {
      ...{ rows, axes: this.axes, classes: this.classes, from_file: this.isMeasured },
      ...(this.predictsNumber && { target: this.target }),
      ...(inputs && { inputs: { names, values: rows.map((_, row) => this.#ownInputs(row)) } }),
    }
  }

  /** In the data's own units. @param {number} row @returns {Point} */
  coordinates(row) {
    return [this.columns.points[2 * row], this.columns.points[2 * row + 1]]
  }

  /** The same, without an x₂ that the picture does not show. @param {number} row */
  shownCoordinates(row) {
    return this.coordinates(row).slice(0, this.plotsTarget ? 1 : 2)
  }

  /** Where it is drawn, in the data's own units. @param {number} row @returns {Point} */
  placeOf(row) {
    const { points, labels } = this.columns
    return [points[2 * row], this.plotsTarget ? labels[row] : points[2 * row + 1]]
  }

  /** The picture's plane is the standardized one, so that w is perpendicular there. @param {number[]} x */
  toPlane([x1, x2]) {
    return /** @type {Point} */ (this.pictureScaling.apply([x1, x2]))
  }

  /** @param {Point} place @returns {Point} */
  fromPlane([u1, u2]) {
    const { mean, scale } = this.pictureScaling
    return [u1 * scale[0] + mean[0], u2 * scale[1] + mean[1]]
  }

  /** @param {Point} x in the data's own units */
  inputsOf([x1, x2], noise = 0) {
    if (!this.#middle) return this.scaling.apply(this.#builders.map((build) => build(x1, x2, noise)))
    const onAxes = [x1, x2]
    return this.scaling.apply(this.#middle.map((mean, place) => onAxes[this.plane.indexOf(place)] ?? mean))
  }

  /** The inputs at a place in the picture, whose height may be the number to predict. @param {Point} place in the data's own units */
  inputsAt([across, up]) {
    return this.inputsOf([across, this.plotsTarget ? 0 : up])
  }

  /** How a straight neuron's z rises along each axis of the picture's plane. @param {Weights} weights */
  slopesOf(weights) {
    const own = this.scaling.mixing && this.scaling.inOwnUnits(weights)
    const { scale } = this.pictureScaling
    /** @param {number} place @param {number} axis */
    const slopeAlong = (place, axis) => (own ? own[place] * scale[axis] : weights[place])
    return /** @type {Point} */ (this.plane.map((place, axis) => (place < 0 ? 0 : slopeAlong(place, axis))))
  }

  /** The neuron with other slopes there, and the same bias. @param {number[]} weights @param {number[]} slopes */
  withSlopes(weights, slopes) {
    const { scaling, pictureScaling } = this
    const changed = scaling.mixing ? scaling.inOwnUnits(weights) : [...weights]
    this.plane.forEach((place, axis) => {
      if (place >= 0) changed[place] = slopes[axis] / (scaling.mixing ? pictureScaling.scale[axis] : 1)
    })
    return scaling.mixing ? [...scaling.inScaledUnits(changed), weights[this.features.length]] : changed
  }

  /** Each unit's name, where its weights begin, and their symbols. The output units are last. */
  get units() {
    return this.layers.flatMap(({ units, symbols }, depth) =>
      units.map((name, unit) => ({ name, from: this.model.placeOf(depth, unit, 0), symbols })),
    )
  }

  /** Every weight's name, in order. */
  get weightSymbols() {
    return this.units.flatMap(({ name, symbols }) =>
      symbols.map((symbol) => (name === "output" ? symbol : `${name} ${symbol}`)),
    )
  }

  /** @param {Uint16Array} rows @returns {PointSet} */
  #pointSet(rows) {
    const { labels, noise } = this.columns
    const width = this.features.length
    const inputs = new Float64Array(rows.length * width)
    rows.forEach((row, at) => {
      const scaled = this.isSlice
        ? this.scaling.apply(this.#ownInputs(row))
        : this.inputsOf(this.coordinates(row), noise?.[row])
      inputs.set(scaled, at * width)
    })
    const y = Float64Array.from(rows, (row) => this.targetScaling.apply([labels[row]])[0])
    return { n: rows.length, inputs, y, rows }
  }

  /** @param {number} row */
  #ownInputs(row) {
    const width = this.features.length
    return Array.from(this.columns.inputs?.subarray(row * width, (row + 1) * width) ?? [])
  }
}

/** @param {Float64Array} values row after row @param {number} width @param {Uint16Array} rows */
function meanRow(values, width, rows) {
  const sumOf = (/** @type {number} */ place) => rows.reduce((sum, row) => sum + values[row * width + place], 0)
  return Array.from({ length: width }, (_, place) => sumOf(place) / rows.length)
}

/** One point's inputs. @param {PointSet} points @param {number} at its place among them */
export function inputsOfPoint({ inputs, n }, at) {
  const width = inputs.length / n
  return Array.from(inputs.subarray(at * width, (at + 1) * width))
}

/** Some of a set's points. @param {PointSet} points @param {number[]} places @returns {PointSet} */
export function subset(points, places) {
  return {
    n: places.length,
    inputs: Float64Array.from(places.flatMap((at) => inputsOfPoint(points, at))),
    y: Float64Array.from(places, (at) => points.y[at]),
    rows: Uint16Array.from(places, (at) => points.rows[at]),
  }
}
