// From the features in the data's own units to the model's inputs, as in models/features.py.

/** @param {ArrayLike<number>} values @param {number[][]} rows */
const times = (rows, values) => rows.map((row) => row.reduce((sum, factor, k) => sum + factor * values[k], 0))

export class Scaling {
  /** A mixing is symmetric, and `unmixing` is its inverse.
   * @param {{mean: number[], scale: number[], mixing: number[][] | null, unmixing: number[][] | null}} sent */
  constructor({ mean, scale, mixing, unmixing }) {
    this.mean = mean
    this.scale = scale
    this.mixing = mixing
    this.unmixing = unmixing
  }

  /** @param {number[]} features */
  apply(features) {
    const scaled = features.map((value, k) => (value - this.mean[k]) / this.scale[k])
    return this.mixing ? times(this.mixing, scaled) : scaled
  }

  /** The way back from `apply`. @param {number[]} inputs */
  undo(inputs) {
    return (this.unmixing ? times(this.unmixing, inputs) : inputs).map(
      (value, k) => value * this.scale[k] + this.mean[k],
    )
  }

  /** One neuron's weights and bias, rewritten to give the same z on unscaled features. @param {Weights} weights */
  inOwnUnits(weights) {
    const mixed = this.mixing ? times(this.mixing, weights) : weights
    const w = this.scale.map((spread, k) => mixed[k] / spread)
    return [...w, weights[w.length] - w.reduce((sum, weight, k) => sum + weight * this.mean[k], 0)]
  }

  /** The way back, for the weights without their bias. @param {number[]} own */
  inScaledUnits(own) {
    const w = this.scale.map((spread, k) => own[k] * spread)
    return this.unmixing ? times(this.unmixing, w) : w
  }
}
