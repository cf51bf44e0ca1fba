// The points on screen, and how a place in the picture becomes the model's inputs.

import { ColumnInputs, FeatureInputs, PixelInputs } from "lab/model/inputs.js"
import { Network } from "lab/model/network.js"
import { bytesOf, countsOf, floatsOf } from "lab/model/packing.js"
import { Scaling } from "lab/model/scaling.js"

/**
 * @typedef {object} Columns In the data's own units.
 * @property {Float64Array} points the two coordinates at which each point is drawn
 * @property {Float64Array} labels classes, or numbers to predict
 * @property {Float64Array | null} inputs row after row, where they are not features of the coordinates
 * @property {Float64Array | null} noise
 * @property {Uint16Array} train
 * @property {Uint16Array} test
 */

/** @typedef {{name: string, symbol: string, weight: string}} Feature One input, and the symbol of its weight. */

const ARRAY_TYPES = { u1: Uint8Array, f4: Float32Array, f8: Float64Array }
/** @param {{kind: "u1" | "f4" | "f8", packed: string}} sent */
const numbersOf = ({ kind, packed }) => Float64Array.from(new ARRAY_TYPES[kind](bytesOf(packed).buffer))

export class Scene {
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
    /** @type {Feature[]} */ this.features = about.features
    /** The settings that hold one unit's weights, if each has one. @type {string[]} */
    this.weightSettings = about.weightSettings
    /** Each layer's units' names, and the symbols of a unit's weights. @type {{units: string[], symbols: string[]}[]} */
    this.layers = about.layers
    /** @type {LabelKindName} */ this.labelKind = about.labelKind
    /** Its entry in picture/kinds/kinds.js. @type {string} */ this.picture = about.picture
    /** @type {string} */ this.hiddenActivation = about.hiddenActivation
    /** The side of the square of pixels that the inputs are, or 0. @type {number} */ this.imageSide = about.imageSide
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
    /** The highest degree on offer: 1 where the model cannot be a polynomial. @type {number} */ this.maxDegree =
      about.maxDegree
    /** The curve that the points were drawn from, from −1 to 1. @type {number[] | null} */ this.truth = about.truth
    /** Identifies the points alone, whatever the model. @type {string} */ this.pointsId = about.pointsId
    /** @type {boolean} */ this.isGate = about.isGate
    /** @type {boolean} */ this.isMeasured = about.isMeasured
    /** @type {"" | "standardized" | "rescaled" | "scaled"} */ this.scaledAs = about.scaledAs
    this.isStandardized = this.scaledAs !== ""
    this.columns = columns
    this.count = columns.labels.length

    const names = this.features.map((feature) => feature.name)
    /** Whether the points bring inputs of their own, so that the picture is a slice through their middle. */
    this.isSlice = columns.inputs !== null
    const Inputs = this.imageSide ? PixelInputs : this.isSlice ? ColumnInputs : FeatureInputs
    this.inputs = new Inputs(names, columns, this.axes)
    this.plane = this.inputs.plane
    this.predictsNumber = this.labelKind === "number"
    /** What the picture plots: a point's two coordinates, or the first and its number. A row ends with its label. */
    this.plotted =
      this.picture === "number-line"
        ? { coordinates: 1, upColumn: 2, names: [this.axes[0], this.target] }
        : { coordinates: 2, upColumn: 1, names: this.axes }
    const sizes = [names.length, ...this.layers.map(({ units }) => units.length)]
    this.model = new Network(sizes, this.hiddenActivation, this.labelKind)
    this.neuron = new Network([names.length, 1])
    /** The units in the first hidden layer, or 0. */
    this.hidden = this.model.hiddenSizes[0] ?? 0
    /** Whether the whole model draws straight lines. */
    this.isLinear = this.inputs.isStraight && !this.hidden
    /** Whether the model reads the picture's two axes, and nothing else. */
    this.readsAxes = names.length === 2 && !this.plane.includes(-1)
    /** Whether it is one straight line between two classes. */
    this.isOneLine = !this.hidden && this.classes.length === 2 && this.readsAxes
    this.train = this.#pointSet(columns.train)
    this.test = this.#pointSet(about.hidesTest ? new Uint16Array(0) : columns.test)
    this.hasBothClasses = this.classes.length === 2 && this.train.y.includes(0) && this.train.y.includes(1)
  }

  /** The scene with other points, to show at once while the server reads them. @param {OwnPoints} own */
  withPoints({ rows }) {
    // Only the service can say what other inputs or classes do to the model.
    const isKnown = (/** @type {number[]} */ row) => this.predictsNumber || row[2] < this.classes.length
    if (!this.inputs.takesNewPoints || !rows.every(isKnown)) return this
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
    const rows = Array.from(this.columns.labels, (_, row) => this.rowAt(row))
    const { inputs } = this.columns
    const names = this.features.map(({ name }) => name)
    return {
      ...{ rows, axes: this.axes, classes: this.classes, from_file: this.isMeasured },
      ...(this.predictsNumber && { target: this.target }),
      ...(inputs && { inputs: { names, values: rows.map((_, row) => this.inputs.ofRow(row)) } }),
    }
  }

  /** A point's x₁ and x₂, in the data's own units. @param {number} row @returns {Point} */
  coordinates(row) {
    return [this.columns.points[2 * row], this.columns.points[2 * row + 1]]
  }

  /** Its coordinates and its label. @param {number} row */
  rowAt(row) {
    return [...this.coordinates(row), this.columns.labels[row]]
  }

  /** Its coordinates, without an x₂ that the picture does not show. @param {number} row */
  shownCoordinates(row) {
    return this.coordinates(row).slice(0, this.plotted.coordinates)
  }

  /** Where it is drawn, in the data's own units. @param {number} row @returns {Point} */
  placeOf(row) {
    return [this.columns.points[2 * row], this.rowAt(row)[this.plotted.upColumn]]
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

  /** @param {number[]} x in the data's own units */
  inputsOf(x, noise = 0) {
    return this.scaling.apply(this.inputs.at(x, noise))
  }

  /** The inputs at a place in the picture, whose height may be the number to predict. @param {Point} place in the data's own units */
  inputsAt(place) {
    return this.inputsOf(place.slice(0, this.plotted.coordinates))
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
    const { labels } = this.columns
    const width = this.features.length
    const inputs = new Float64Array(rows.length * width)
    for (const [at, row] of rows.entries()) inputs.set(this.scaling.apply(this.inputs.ofRow(row)), at * width)
    const y = Float64Array.from(rows, (row) => this.targetScaling.apply([labels[row]])[0])
    return { n: rows.length, inputs, y, rows }
  }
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
