// The loss as two weights vary and the others are held.

import { tiesOf } from "lab/model/heads.js"
import { labelsOf, plainLoss } from "lab/model/labels.js"
import { hasPenalty, penaltySum } from "lab/model/rule.js"
import { evenly, tidy } from "lab/numbers.js"

const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]
const MOST_LEVELS = 8
const PIVOTS = 6

/** The output unit's first two weights. With one input, the second is its bias. @param {Scene} scene */
export const axesOf = ({ model }) => [0, 1].map((input) => model.placeOf(model.layers.length - 1, 0, input))

/** The height of the loss surface: the loss and any penalty, or a number's RMSE or MAE. @param {Scene} scene @param {Values} rule */
export const heightOn = (scene, rule) => (hasPenalty(rule) ? plainLoss : labelsOf(scene).measure)(scene, rule)

/** A point's z, and what the two weights multiply there.
 * @param {Network} model @param {Weights} weights @param {PointSet} points @param {number} at */
function termsOf(model, weights, { inputs }, at) {
  const outputs = model.forward(weights, inputs, at)
  const read = outputs[outputs.length - 2] ?? inputs.subarray(at * model.width, (at + 1) * model.width)
  return [outputs[outputs.length - 1][0], read[0], read[1] ?? 1]
}

/** The gradient along the two weights, which takes no pass back through the layers.
 * @param {Scene} scene @param {Weights} weights @param {PointSet} points @param {Values} rule */
export function slopesOn(scene, weights, points, rule) {
  const { model } = scene
  const head = model.head(rule)
  const ties = tiesOf(rule)
  const slopes = axesOf(scene).map((place) => (model.isBias(place) ? 0 : penaltySum(rule, "slope")(weights[place])))
  for (let at = 0; at < points.n; at++) {
    const [z, first, second] = termsOf(model, weights, points, at)
    const [output] = head.outputs([z], points.y[at], ties)
    const error = (head.error(points.y[at], output, z) * (head.slope?.at(output) ?? 1)) / points.n
    slopes[0] -= error * first
    slopes[1] -= error * second
  }
  return slopes
}

/** @param {number[][]} pairs each a value and its weight */
function weightedMedian(pairs) {
  let left = pairs.reduce((sum, [, weight]) => sum + weight, 0) / 2
  for (const [value, weight] of pairs.sort(([one], [other]) => one - other)) {
    left -= weight
    if (left <= 0) return value
  }
  return 0
}

export class Slice {
  /** @param {Scene} scene @param {Weights} weights @param {Values} rule @param {number} most points to average over */
  constructor(scene, weights, rule, most) {
    const { model, train } = scene
    this.places = axesOf(scene)
    const held = Array.from(weights, (weight, place) => (this.places.includes(place) ? 0 : weight))
    const points = evenly(train.n, most)
    // z is linear in the two weights, so three numbers a point give it anywhere in the slice.
    const terms = points.map((at) => termsOf(model, held, train, at))
    const column = (/** @type {number} */ k) => Float64Array.from(terms, (three) => three[k])
    this.base = column(0)
    this.slopes = [column(1), column(2)]
    this.y = points.map((at) => train.y[at])
    this.loss = model.head(rule).loss
    this.isBowl = model.head(rule).costsResidual
    this.isAbsolute = Boolean(model.head(rule).hasCorner)
    const cost = penaltySum(rule, "cost")
    /** @param {number} weight @param {number} place */
    const penaltyOn = (weight, place) => (model.isBias(place) ? 0 : cost(weight))
    this.penalties = this.places.map((place) => (/** @type {number} */ weight) => penaltyOn(weight, place))
    this.heldPenalty = held.reduce((sum, weight, place) => sum + penaltyOn(weight, place), 0)
  }

  /** The mean loss, with the penalties. @param {number[]} pair */
  at([first, second]) {
    const { base, y, loss, penalties } = this
    const [u, v] = this.slopes
    const scores = new Float64Array(1)
    let total = 0
    for (let k = 0; k < base.length; k++) {
      scores[0] = base[k] + first * u[k] + second * v[k]
      total += loss(scores, y[k])
    }
    return total / base.length + this.heldPenalty + penalties[0](first) + penalties[1](second)
  }

  /** The least-squares pair, if there is just one. */
  #leastSquares() {
    const [u, v] = this.slopes
    const left = this.y.map((y, k) => y - this.base[k])
    /** @param {Weights} one @param {Weights} other */
    const dot = (one, other) => this.y.reduce((sum, _, k) => sum + one[k] * other[k], 0)
    const [uu, uv, vv, uy, vy] = [dot(u, u), dot(u, v), dot(v, v), dot(u, left), dot(v, left)]
    const determinant = uu * vv - uv * uv
    return determinant > 1e-9 * uu * vv ? [(vv * uy - uv * vy) / determinant, (uu * vy - uv * uy) / determinant] : null
  }

  /** Under the absolute loss, the best line passes through two points. So this turns a line about each of the points
   * nearest to it, to the best angle, which is a weighted median. @param {number[]} pair */
  #turned([first, second]) {
    const [u, v] = this.slopes
    const residuals = this.y.map((y, k) => y - this.base[k] - first * u[k] - second * v[k])
    const nearest = [...residuals.keys()].sort((one, other) => Math.abs(residuals[one]) - Math.abs(residuals[other]))
    return [[0, 1], ...nearest.slice(0, PIVOTS).map((k) => [-v[k], u[k]])].map(([across, up]) => {
      const rates = residuals.map((_, k) => across * u[k] + up * v[k])
      const length = weightedMedian(rates.flatMap((rate, k) => (rate ? [[residuals[k] / rate, Math.abs(rate)]] : [])))
      return [first + length * across, second + length * up]
    })
  }

  /** A number's best pair, where there is no penalty. */
  get bestFit() {
    let pair = this.#leastSquares()
    while (pair && this.isAbsolute) {
      const bar = (1 - 1e-9) * this.at(pair)
      const better = this.#turned(pair).find((turned) => this.at(turned) < bar)
      if (!better) break
      pair = better
    }
    return pair
  }

  /** About where it is lowest, to frame the surface by. Unless it is a bowl, it looks within `reach` of 0. @param {number} reach */
  lowest(reach) {
    const bottom = this.isBowl && this.bestFit
    if (bottom) return bottom
    let [best, least] = [[0, 0], this.at([0, 0])]
    for (let k = 0; k < 25 * 25; k++) {
      const pair = [(k % 25) - 12, Math.floor(k / 25) - 12].map((steps) => (steps * reach) / 12)
      const loss = this.at(pair)
      if (loss < least) [best, least] = [pair, loss]
    }
    return best
  }

  /** The size of a weight that changes a typical z by 1. */
  get unit() {
    const steepest = Math.max(...this.slopes.map((slope) => Math.hypot(...slope)))
    // Dead units give none.
    return steepest > 1e-100 ? Math.sqrt(this.base.length) / steepest : 1
  }
}

/** Round heights for contours: one near the bottom, and then further apart. @param {number} least @param {number} most */
export function levelsBetween(least, most) {
  const low = Math.max(1.05 * least, most / 100)
  if (!(low > 0 && most < Infinity)) return []
  const power = Math.floor(Math.log10(low))
  const first = tidy(Math.ceil(low / 10 ** (power - 1)) * 10 ** (power - 1))
  const ladder = [0, 1, 2].flatMap((decade) => ROUND_NUMBERS.map((round) => tidy(round * 10 ** (power + decade))))
  const higher = ladder.filter((level) => level > 1.08 * first && level < most)
  const spacing = Math.ceil(higher.length / MOST_LEVELS)
  const kept = higher.filter((level) => ladder.indexOf(level) % spacing === 0)
  return least > most / 100 && first < most ? [first, ...kept] : kept
}
