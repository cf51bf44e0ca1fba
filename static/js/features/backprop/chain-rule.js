// One weight's slope at one point, as the product that the chain rule makes of it. Every number is read from the trace.

import { stepOfWeight } from "lab/model/rule.js"
import { nameOfUnit } from "lab/model/unit-names.js"

/**
 * @typedef {object} Factor
 * @property {"error" | "sum" | "weight" | "slope" | "input"} kind
 * @property {string} symbol
 * @property {number} value
 * @property {Unit} unit where it stands. A weight leaves this unit, and a sum's paths meet in it
 */

/** @typedef {{unit: Unit, delta: number, weight: number}} Term What one unit of the next layer sends back. */

export class Pass {
  /** @param {Scene} scene @param {Weights} weights @param {number} point among the training points @param {Values} rule
   * @param {Weights} memory the optimizer's */
  constructor(scene, weights, point, rule, memory = []) {
    this.memory = memory
    this.scene = scene
    this.weights = weights
    this.point = point
    this.rule = rule
    this.head = scene.model.head(rule)
    this.trace = scene.model.trace(weights, scene.train, point, rule)
    /** The outputs' depth. */
    this.last = scene.layers.length - 1
    this.y = scene.train.y[point]
    this.loss = this.lossAt(weights)
  }

  /** @param {Weights} weights */
  lossAt(weights) {
    const { model, train } = this.scene
    return this.head.loss(model.scoresOf(weights, train.inputs, this.point), this.y)
  }

  /** An input, a hidden unit's h, or ŷ. @param {Unit} unit */
  valueOf({ depth, unit }) {
    return (this.trace.values[depth + 1] ?? this.trace.outputs)[unit]
  }

  /** δ, the slope of the loss along a unit's sum. @param {Unit} unit */
  deltaOf({ depth, unit }) {
    return 0 - this.trace.errors[depth][unit]
  }

  /** The slope of the loss along a weight. @param {number} place */
  slopeOf(place) {
    const { depth, unit, input, isBias } = this.scene.model.locate(place)
    return this.deltaOf({ depth, unit }) * (isBias ? 1 : this.trace.values[depth][input]) + 0
  }

  /** A weight after its step downhill, and after any penalty's pull. @param {number} place */
  stepOf(place) {
    const { scene, weights, memory, rule } = this
    return stepOfWeight(scene.model, { before: weights, memory, rule }, place, this.slopeOf(place))
  }

  /** Every weight, after an update on this point alone. */
  get updated() {
    return Array.from(this.weights, (_, place) => this.stepOf(place).pulled)
  }

  /** The factors of a weight's slope, from the loss back to its input. Where the path forks at a layer of
   * several units, all that lies beyond is one factor: the sum of `terms`. @param {number} place */
  chainOf(place) {
    const { scene, trace, last } = this
    const { model, layers } = scene
    const start = model.locate(place)
    const source = { depth: start.depth - 1, unit: start.input }
    /** @type {Factor[]} */
    const factors = start.isBias
      ? []
      : [{ kind: "input", symbol: nameOfUnit(scene, source), value: this.valueOf(source), unit: source }]

    let at = { depth: start.depth, unit: start.unit }
    for (; at.depth < last; at = { depth: at.depth + 1, unit: 0 }) {
      const [name, depth] = [nameOfUnit(scene, at), at.depth + 1]
      // h²₁ cannot be squared in a way that anyone could read.
      const symbol = last > 1 ? `slope of ${name}` : model.activation.slopeFormula(name)
      factors.unshift({ kind: "slope", symbol, value: model.activation.slope(this.valueOf(at)), unit: at })
      /** @type {Term[]} */
      const terms = layers[depth].units.map((_, unit) => ({
        unit: { depth, unit },
        delta: this.deltaOf({ depth, unit }),
        weight: this.weights[model.placeOf(depth, unit, at.unit)],
      }))
      const weightSymbol = layers[depth].symbols[at.unit]
      if (terms.length > 1) {
        const value = terms.reduce((sum, { delta, weight }) => sum + delta * weight, 0)
        factors.unshift({ kind: "sum", symbol: `Σ δ ${weightSymbol}`, value, unit: at })
        return { factors, terms }
      }
      factors.unshift({ kind: "weight", symbol: weightSymbol, value: terms[0].weight, unit: at })
    }

    const output = this.valueOf(at)
    const { slope, error, errorFormula } = this.head
    if (slope) factors.unshift({ kind: "slope", symbol: slope.formula, value: slope.at(output), unit: at })
    const value = 0 - error(trace.targets[at.unit], output, trace.scores[at.unit])
    factors.unshift({ kind: "error", symbol: errorFormula ? `−${errorFormula}` : "(ŷ − y)", value, unit: at })
    return { factors, terms: [] }
  }
}
