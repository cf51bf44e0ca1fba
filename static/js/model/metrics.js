// How good some weights are: mistakes, loss, RMSE and R², a constant guess, the ranking curves, and measured slopes.

import { activationOf, classOf, cutOf, headOf, highest, tiesOf } from "lab/model/evaluate.js"

/** @import {PointSet} from "lab/model/evaluate.js" */
/** @import {Network} from "lab/model/network.js" */
/** @import {Scene} from "lab/model/scene.js" */
/** @import {Now, Values, Weights} from "lab/types.js" */

/**
 * @typedef {object} Tally
 * @property {number} loss the mean, without the penalties
 * @property {Uint8Array} said each point's verdict; none for a number
 * @property {number | null} wrong null for a number
 * @property {number | null} rmse in the data's own units; null for classes
 * @property {number | null} r2 null for classes, and where the numbers are all equal
 */

// The weights on screen, those before the last update, and those that a glide has reached.
const MOST_REMEMBERED = 3

// Points times weights. A pass over more takes a millisecond or so, and a frame has room for only one.
const COSTLY = 400_000

/** The points that scores are given on. @param {Scene} scene */
export const judgedSet = (scene) => (scene.test.n ? "test" : "train")

/** @param {Scene} scene */
export const isCostly = ({ train, model }) => train.n * model.size > COSTLY

/** The RMSE that a squared loss stands for, in the data's own units. @param {Scene} scene @param {number} loss */
export const rmseOf = (scene, loss) => Math.sqrt(2 * loss) * scene.targetScaling.scale[0]

/** How the hill and the loss view state a loss. A number's is stated as its RMSE, unless a penalty is part of it.
 * @param {Scene} scene @returns {{name: string, of: (loss: number) => number}} */
export const measureOf = (scene, hasPenalty = false) =>
  scene.predictsNumber && !hasPenalty
    ? { name: "RMSE", of: (loss) => rmseOf(scene, loss) }
    : { name: "loss", of: (loss) => loss }

/** Several classes have one loss for each activation. @param {Scene} scene @param {Values} rule */
export const lossNameOf = (scene, rule) =>
  activationOf(scene.classes.length > 2 ? { activation: rule.activation } : rule).lossName

/** @param {Float64Array} values */
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

/** A number's scores, from its squared loss on these points. @param {Scene} scene @param {PointSet} points @param {number} loss */
export function fitOf(scene, { y }, loss) {
  const mean = meanOf(y)
  const variance = y.every((value) => value === y[0]) ? 0 : meanOf(y.map((value) => (value - mean) ** 2))
  return { rmse: rmseOf(scene, loss), r2: variance ? 1 - (2 * loss) / variance : null }
}

/** @param {Scene} scene @param {Weights} weights @param {PointSet} points @param {Values} rule @returns {Tally} */
export function freshTally(scene, weights, points, rule) {
  const { model } = scene
  if (scene.predictsNumber) {
    const loss = model.loss(weights, points, rule)
    return { loss, said: new Uint8Array(0), wrong: null, ...fitOf(scene, points, loss) }
  }
  const { n, inputs, y } = points
  const [head, { loss }, cut, ties] = [headOf(rule), activationOf(rule), cutOf(rule), tiesOf(rule)]
  const said = new Uint8Array(n)
  let [total, wrong] = [0, 0]
  for (let point = 0; point < n; point++) {
    if (model.classes > 2) {
      const scores = model.scoresOf(weights, inputs, point)
      said[point] = highest(scores)
      total += head.loss(scores, y[point])
    } else {
      const beyondCut = model.score(weights, inputs, point, cut)
      said[point] = classOf(beyondCut, y[point], ties)
      total += loss(beyondCut + cut, y[point])
    }
    if (said[point] !== y[point]) wrong++
  }
  return { loss: total / n, said, wrong, rmse: null, r2: null }
}

/** @type {WeakMap<PointSet, {key: string, weights: Weights, tally: Tally}[]>} */
const remembered = new WeakMap()

/** The same, remembered, since many parts ask about the same weights.
 * @param {Scene} scene @param {Weights} weights @param {PointSet} points @param {Values} rule */
export function tallyOf(scene, weights, points, rule) {
  const key = [rule.activation, rule.loss, rule.tie, rule.threshold].join()
  const known = remembered.get(points) ?? []
  const found = known.find((one) => one.key === key && one.weights.every((weight, at) => weight === weights[at])) ?? {
    key,
    weights: weights.slice(),
    tally: freshTally(scene, weights, points, rule),
  }
  remembered.set(points, [found, ...known.filter((one) => one !== found)].slice(0, MOST_REMEMBERED))
  return found.tally
}

/** Of the weights on screen. @param {Now} now */
export const tallyNow = ({ scene, weights, settings }, points = scene.train) =>
  tallyOf(scene, weights, points, settings)

/** The loss on `points` of always guessing what `train` holds on average: each class's share, or the mean number.
 * Null for the step, which cannot guess a share.
 * @param {PointSet} train @param {PointSet} points @param {Values} rule */
export function baselineLoss(train, points, rule, classes = 2) {
  const [head, { inverse, loss }] = [headOf(rule), activationOf(rule)]
  if (!inverse || !head.inverse) return null
  if (classes <= 2) {
    const z = inverse(meanOf(train.y))
    return meanOf(points.y.map((y) => loss(z, y)))
  }
  const shares = Array.from({ length: classes }, (_, label) => meanOf(train.y.map((y) => +(y === label))))
  const scores = shares.map(head.inverse)
  return meanOf(points.y.map((y) => head.loss(scores, y)))
}

/** The slope of the loss and the penalties along one weight, by central differences.
 * @param {Network} model @param {Weights} weights @param {PointSet} points @param {Values} rule @param {number} place */
export function measuredSlope(model, weights, points, rule, place) {
  const shift = 1e-6 * Math.max(1, Math.abs(weights[place]))
  const [above, below] = [shift, -shift].map((by) => {
    const moved = weights.slice()
    moved[place] += by
    return model.objective(moved, points, rule)
  })
  return (above - below) / (2 * shift)
}

/**
 * The ROC and precision-recall curves, with tied scores taken together. Null unless both classes are there.
 * @param {Float64Array} z @param {Float64Array} y
 */
export function rankingCurves(z, y) {
  const [zeros, ones] = [0, 1].map((label) => z.filter((_, point) => y[point] === label).sort())
  if (!zeros.length || !ones.length) return null
  /** @type {[number, number][]} */
  const roc = [[0, 0]]
  /** @type {[number, number][]} */
  const precisionRecall = []
  let [fp, tp, auc, averagePrecision] = [0, 0, 0, 0]
  while (fp + tp < z.length) {
    const score = Math.max(zeros.at(-1 - fp) ?? -Infinity, ones.at(-1 - tp) ?? -Infinity)
    while (zeros.at(-1 - fp) === score) fp++
    while (ones.at(-1 - tp) === score) tp++
    const [lastAlarms, lastRecall] = roc[roc.length - 1]
    const [alarms, recall, precision] = [fp / zeros.length, tp / ones.length, tp / (tp + fp)]
    auc += ((alarms - lastAlarms) * (recall + lastRecall)) / 2
    averagePrecision += (recall - lastRecall) * precision
    roc.push([alarms, recall])
    precisionRecall.push([recall, precision])
  }
  return { roc, precisionRecall, auc, averagePrecision }
}
