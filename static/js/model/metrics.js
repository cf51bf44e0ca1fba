// How good some weights are: their tally, a constant guess to beat, the ranking curves, and measured slopes.

import { labelsOf, meanOf } from "lab/model/labels.js"

// The weights on screen, those before the last update, and those that a glide has reached.
const MOST_REMEMBERED = 3

// Points times weights. A pass over more takes a millisecond or so, and a frame has room for only one.
const COSTLY = 400_000

/** The points that scores are given on. @param {Scene} scene */
export const judgedSet = (scene) => (scene.test.n ? "test" : "train")

/** @param {Scene} scene */
export const isCostly = ({ train, model }) => train.n * model.size > COSTLY

/** The latest tallies of each set of points. @type {WeakMap<PointSet, {key: string, weights: Weights, tally: Tally}[]>} */
const cache = new WeakMap()

/** How well some weights do. The result is cached, since many parts ask about the same weights.
 * @param {Scene} scene @param {Weights} weights @param {PointSet} points @param {Values} rule */
export function tallyOf(scene, weights, points, rule) {
  const key = [rule.activation, rule.loss, rule.tie, rule.threshold].join()
  const known = cache.get(points) ?? []
  const found = known.find((one) => one.key === key && one.weights.every((weight, at) => weight === weights[at])) ?? {
    key,
    weights: weights.slice(),
    tally: labelsOf(scene).tally(scene, weights, points, rule),
  }
  cache.set(points, [found, ...known.filter((one) => one !== found)].slice(0, MOST_REMEMBERED))
  return found.tally
}

/** The tally of the weights on screen. @param {Now} now */
export const tallyNow = ({ scene, weights, settings }, points = scene.train) =>
  tallyOf(scene, weights, points, settings)

/** The confusion matrix, a row for each true class. With two, that is TN, FP, FN and TP. @param {Now} now @param {PointSet} points */
export function confusionOf(now, points) {
  const { length } = now.scene.classes
  /** @type {number[]} */
  const counts = Array(length ** 2).fill(0)
  for (const [at, said] of tallyNow(now, points).said.entries()) counts[length * points.y[at] + said]++
  return counts
}

/** The loss on `points` of always guessing the training points' mean target: each class's share, or the mean number.
 * Null for the step, which cannot guess a share. @param {Scene} scene @param {PointSet} points @param {Values} rule */
export function baselineLoss({ model, train }, points, rule) {
  const { inverse, targets, loss } = model.head(rule)
  if (!inverse) return null
  const length = model.outputCount
  const scores = Array.from({ length }, (_, unit) => inverse(meanOf(train.y.map((y) => targets(y, length)[unit]))))
  return meanOf(points.y.map((y) => loss(scores, y)))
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
    const [lastFalseRate, lastRecall] = roc[roc.length - 1]
    const [falseRate, recall, precision] = [fp / zeros.length, tp / ones.length, tp / (tp + fp)]
    auc += ((falseRate - lastFalseRate) * (recall + lastRecall)) / 2
    averagePrecision += (recall - lastRecall) * precision
    roc.push([falseRate, recall])
    precisionRecall.push([recall, precision])
  }
  return { roc, precisionRecall, auc, averagePrecision }
}
