// A network's forward pass over many places at once, for maps. Verdicts on points come from network.js, which is exact.

import { cached } from "lab/cache.js"

// An activation that has levelled off at both ends of this range is read from a table, which is right to 1e-5.
const [REACH, STEPS_PER_UNIT] = [16, 128]
const LAST_STEP = 2 * REACH * STEPS_PER_UNIT

/** An activation's table of values, or null if it does not level off. */
const tableOf = cached((/** @type {(z: number) => number} */ output) => {
  const levelsOff = [-REACH, REACH].every((end) => Math.abs(output(end) - output(2 * end)) < 1e-6)
  return levelsOff ? new Float64Array(LAST_STEP + 2).map((_, step) => output(step / STEPS_PER_UNIT - REACH)) : null
})

/** Replaces each sum by its activation. @param {Float64Array} values @param {(z: number) => number} output */
function activate(values, output) {
  const table = tableOf(output)
  if (!table) {
    for (let at = 0; at < values.length; at++) values[at] = output(values[at])
    return
  }
  for (let at = 0; at < values.length; at++) {
    const free = (values[at] + REACH) * STEPS_PER_UNIT
    const place = free > LAST_STEP ? LAST_STEP : free > 0 ? free : 0
    const step = place | 0
    values[at] = table[step] + (place - step) * (table[step + 1] - table[step])
  }
}

/** One unit's w·x + b at every place. Adding four inputs in each pass halves the time.
 * @param {Float64Array} sums @param {Float64Array[]} inputs @param {Weights} weights @param {number} from */
function weigh(sums, inputs, weights, from) {
  sums.fill(weights[from + inputs.length])
  let k = 0
  for (; k + 4 <= inputs.length; k += 4) {
    const [x0, x1, x2, x3] = [inputs[k], inputs[k + 1], inputs[k + 2], inputs[k + 3]]
    const [w0, w1, w2, w3] = [weights[from + k], weights[from + k + 1], weights[from + k + 2], weights[from + k + 3]]
    for (let at = 0; at < sums.length; at++) sums[at] += w0 * x0[at] + w1 * x1[at] + w2 * x2[at] + w3 * x3[at]
  }
  for (; k < inputs.length; k++) {
    const [x, w] = [inputs[k], weights[from + k]]
    for (let at = 0; at < sums.length; at++) sums[at] += w * x[at]
  }
}

export class GridPass {
  /** @type {Float64Array[][]} */
  #layers
  /** The weights that the layers are for. */
  #weights

  /** @param {Network} model @param {ArrayLike<number>} inputs row after row, one for each place */
  constructor(model, inputs) {
    const { width } = model
    const length = inputs.length / width
    this.model = model
    /** Each input, at every place. */
    this.inputs = Array.from({ length: width }, (_, k) => {
      const column = new Float64Array(length)
      for (let at = 0; at < length; at++) column[at] = inputs[at * width + k]
      return column
    })
    this.#layers = model.layers.map(({ units }) => Array.from({ length: units }, () => new Float64Array(length)))
    this.#weights = new Float64Array(model.size).fill(Number.NaN)
  }

  /** Each layer's units' outputs at every place, in arrays that the next call reuses. The last are the scores.
   * @param {Weights} weights */
  run(weights) {
    const { model } = this
    if (this.#weights.every((weight, place) => weight === weights[place])) return this.#layers
    this.#weights.set(weights)
    this.#layers.forEach((layer, depth, layers) => {
      layer.forEach((values, unit) => {
        weigh(values, layers[depth - 1] ?? this.inputs, this.#weights, model.placeOf(depth, unit, 0))
        if (depth < layers.length - 1) activate(values, model.activation.output)
      })
    })
    return this.#layers
  }
}
