// Evaluates a network, and never trains one. A browser test holds all of this against models/network.py.

import { classOf, cutOf, headOf, ROUNDING, sigmoid, tiesOf } from "lab/model/heads.js"
import { hasPenalty, penaltySum } from "lab/model/rule.js"

/** @typedef {{n: number, inputs: Float64Array, y: Float64Array, rows: Uint16Array}} PointSet */

/**
 * @typedef {object} HiddenActivation
 * @property {(z: number) => number} output
 * @property {(h: number) => number} slope from the output h
 * @property {(z: string) => string} formula
 * @property {(h: string) => string} slopeFormula
 * @property {[number, number]} [range] of its outputs, where they have bounds
 */

/** @type {Record<string, HiddenActivation>} */
export const HIDDEN_ACTIVATIONS = {
  tanh: {
    // Twice as fast as Math.tanh, and as good to 1e-15.
    output: (z) => 1 - 2 / (Math.exp(2 * z) + 1),
    slope: (h) => 1 - h * h,
    formula: (z) => `tanh(${z})`,
    slopeFormula: (h) => `(1 − ${h}²)`,
    range: [-1, 1],
  },
  relu: {
    output: (z) => (z > 0 ? z : 0),
    slope: (h) => (h > 0 ? 1 : 0),
    formula: (z) => `max(0, ${z})`,
    slopeFormula: (h) => `[${h} > 0]`,
  },
  sigmoid: {
    output: sigmoid,
    slope: (h) => h * (1 - h),
    formula: (z) => `σ(${z})`,
    slopeFormula: (h) => `${h}(1 − ${h})`,
    range: [0, 1],
  },
  linear: { output: (z) => z, slope: () => 1, formula: (z) => z, slopeFormula: () => "1" },
}

/** What differs with hidden layers. Through them, rounding grows until two computers' runs differ. */
const ARCHITECTURES = /** @type {const} */ ({
  neuron: { name: "neuron", meets: [], outputSum: "w·x", usualActivation: "step", isReproducible: true },
  network: { name: "network", meets: ["network"], outputSum: "v·h", usualActivation: "sigmoid", isReproducible: false },
})

/**
 * @typedef {object} Trace One point's way through a network.
 * @property {number[][]} values what each layer reads: the inputs, and then each hidden layer's outputs
 * @property {number[]} scores
 * @property {number[]} targets y, for each output unit
 * @property {number[]} outputs ŷ
 * @property {number[][]} errors for each layer's units, minus the slope of the loss along the unit's sum
 */

/** One unit's w·x + b − `minus`. A sum that is only rounding error is 0.
 * @param {Weights} weights @param {number} from where its weights begin
 * @param {Weights} inputs @param {number} at where its inputs begin @param {number} width */
export function weightedSum(weights, from, inputs, at, width, minus = 0) {
  const b = weights[from + width]
  let z = 0
  let size = Math.abs(b)
  for (let k = 0; k < width; k++) {
    const term = weights[from + k] * inputs[at + k]
    z += term
    size += Math.abs(term)
  }
  z += b - minus
  return Math.abs(z) <= ROUNDING * size ? 0 : z
}

/** Inputs → hidden layers, none or more → scores. Only this class knows where a weight lies among the others. */
export class Network {
  /** What the latest forward pass gave in each layer. @type {Float64Array[]} */
  #outputs

  /** @param {number[]} sizes the inputs, each hidden layer's units, and the output units */
  constructor(sizes, hiddenActivation = "tanh", /** @type {LabelKindName} */ labelKind = "two-classes") {
    this.sizes = sizes
    this.width = sizes[0]
    this.hiddenSizes = sizes.slice(1, -1)
    this.architecture = ARCHITECTURES[this.hiddenSizes.length ? "network" : "neuron"]
    this.activation = HIDDEN_ACTIVATIONS[hiddenActivation]
    this.labelKind = labelKind
    this.outputCount = sizes[sizes.length - 1]
    this.size = 0
    this.layers = sizes.slice(1).map((units, depth) => {
      const from = this.size
      this.size += units * (sizes[depth] + 1)
      return { from, units, inputs: sizes[depth] }
    })
    /** One unit, and no other. */
    this.isNeuron = sizes.length === 2 && this.outputCount === 1
    this.#outputs = this.layers.map(({ units }) => new Float64Array(units))
  }

  /** @param {Values} rule */
  head(rule) {
    return headOf(rule, this.labelKind)
  }

  /** A unit's bias comes after its last input. @param {number} depth @param {number} unit @param {number} input */
  placeOf(depth, unit, input) {
    const { from, inputs } = this.layers[depth]
    return from + unit * (inputs + 1) + input
  }

  /** The place of a unit's bias. @param {number} depth @param {number} unit */
  biasOf(depth, unit) {
    return this.placeOf(depth, unit, this.layers[depth].inputs)
  }

  /** The inverse of `placeOf`. @param {number} place */
  locate(place) {
    const depth = this.layers.findLastIndex(({ from }) => from <= place)
    const { from, inputs } = this.layers[depth]
    const input = (place - from) % (inputs + 1)
    return { depth, unit: Math.floor((place - from) / (inputs + 1)), input, isBias: input === inputs }
  }

  /** @param {number} place */
  isBias(place) {
    return this.locate(place).isBias
  }

  /** Each layer's outputs, in arrays that the next call reuses. The last are the scores, less `minus`.
   * @param {Weights} weights @param {Weights} inputs @param {number} point */
  forward(weights, inputs, point, minus = 0) {
    const { layers, activation } = this
    const last = layers.length - 1
    let read = inputs
    let at = point * this.width
    for (let depth = 0; depth <= last; depth++) {
      const { from, units, inputs: count } = layers[depth]
      const outputs = this.#outputs[depth]
      for (let unit = 0, place = from; unit < units; unit++, place += count + 1) {
        if (depth === last) outputs[unit] = weightedSum(weights, place, read, at, count, minus)
        else {
          let z = 0
          for (let k = 0; k < count; k++) z += weights[place + k] * read[at + k]
          outputs[unit] = activation.output(z + weights[place + count])
        }
      }
      read = outputs
      at = 0
    }
    return this.#outputs
  }

  /** A score for each output unit. @param {Weights} weights @param {Weights} inputs @param {number} point */
  scoresOf(weights, inputs, point, minus = 0) {
    return this.forward(weights, inputs, point, minus)[this.layers.length - 1]
  }

  /** z − `minus`, of a network with one output unit. @param {Weights} weights @param {Weights} inputs @param {number} point */
  score(weights, inputs, point, minus = 0) {
    if (this.layers.length === 1) return weightedSum(weights, 0, inputs, point * this.width, this.width, minus)
    return this.scoresOf(weights, inputs, point, minus)[0]
  }

  /** @param {Weights} weights @param {Float64Array} inputs */
  scores(weights, inputs, minus = 0) {
    const z = new Float64Array(inputs.length / this.width)
    for (let point = 0; point < z.length; point++) z[point] = this.score(weights, inputs, point, minus)
    return z
  }

  /** The values forward, and the errors back.
   * @param {Weights} weights @param {PointSet} points @param {number} point @param {Values} rule @returns {Trace} */
  trace(weights, { inputs, y }, point, rule) {
    const found = this.forward(weights, inputs, point).map((outputs) => Array.from(outputs))
    const values = [Array.from(inputs.subarray(point * this.width, (point + 1) * this.width)), ...found.slice(0, -1)]
    const scores = found[found.length - 1]
    const head = this.head(rule)
    const targets = head.targets(y[point], scores.length)
    const outputs = head.outputs(scores, y[point], tiesOf(rule))
    const errors = [
      outputs.map((output, unit) => head.error(targets[unit], output, scores[unit]) * (head.slope?.at(output) ?? 1)),
    ]
    for (let depth = this.layers.length - 1; depth > 0; depth--) {
      const [later] = errors
      /** @param {number} unit */
      const blame = (unit) =>
        later.reduce((sum, error, next) => sum + error * weights[this.placeOf(depth, next, unit)], 0)
      errors.unshift(values[depth].map((h, unit) => blame(unit) * this.activation.slope(h)))
    }
    return { values, scores, targets, outputs, errors }
  }

  /** The mean loss without the penalties, and the class that each point is counted as.
   * @param {Weights} weights @param {PointSet} points @param {Values} rule */
  evaluate(weights, { n, inputs, y }, rule, needsLoss = true) {
    const head = this.head(rule)
    const cut = head.cut(rule.threshold)
    const ties = tiesOf(rule)
    const said = new Uint8Array(n)
    let total = 0
    for (let point = 0; point < n; point++) {
      const scores = this.scoresOf(weights, inputs, point, cut)
      said[point] = head.verdict(scores, y[point], ties)
      // Only a head of one score has a cut.
      scores[0] += cut
      if (needsLoss) total += head.loss(scores, y[point])
    }
    return { said, loss: total / n }
  }

  /** @param {Weights} weights @param {PointSet} points @param {Values} rule */
  verdicts(weights, points, rule) {
    return this.evaluate(weights, points, rule, false).said
  }

  /** All that a network with one output unit says of one point.
   * @param {Weights} weights @param {PointSet} points @param {number} point @param {Values} rule */
  judge(weights, { inputs, y: labels }, point, rule) {
    const [y, z] = [labels[point], this.score(weights, inputs, point)]
    const said = classOf(this.score(weights, inputs, point, cutOf(rule)), y, tiesOf(rule))
    const head = this.head(rule)
    const [output] = head.outputs([z], y, tiesOf(rule))
    return { y, z, output, said, isRight: said === y, error: head.error(y, output, z) }
  }

  /** The mean loss, without the penalties. @param {Weights} weights @param {PointSet} points @param {Values} rule */
  loss(weights, { n, inputs, y }, rule) {
    const { loss } = this.head(rule)
    let total = 0
    for (let point = 0; point < n; point++) total += loss(this.scoresOf(weights, inputs, point), y[point])
    return total / n
  }

  /** What training minimises: the mean loss and the penalties. @param {Weights} weights @param {PointSet} points @param {Values} rule */
  objective(weights, points, rule) {
    const penalties = hasPenalty(rule) ? this.#withoutBiases(weights).map(penaltySum(rule, "cost")) : []
    return penalties.reduce((sum, penalty) => sum + penalty, this.loss(weights, points, rule))
  }

  /** ‖w‖, which leaves out the biases. @param {Weights} weights */
  norm(weights) {
    return Math.hypot(...this.#withoutBiases(weights))
  }

  /** The gradient of the mean loss and the penalties, by the formula. @param {Weights} weights @param {PointSet} points @param {Values} rule */
  gradient(weights, points, rule) {
    const penaltySlope = penaltySum(rule, "slope")
    const slopes = Array.from(weights, (weight, place) => (this.isBias(place) ? 0 : penaltySlope(weight)))
    for (let point = 0; point < points.n; point++) {
      const { values, errors } = this.trace(weights, points, point, rule)
      let place = 0
      errors.forEach((layer, depth) => {
        for (const error of layer) {
          for (const input of values[depth]) slopes[place++] -= (error * input) / points.n
          slopes[place++] -= error / points.n
        }
      })
    }
    return slopes
  }

  /** @param {Weights} weights */
  #withoutBiases(weights) {
    return Array.from(weights).filter((_, place) => !this.isBias(place))
  }
}
