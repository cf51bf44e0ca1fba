// The kinds of label: two classes, many classes, or a number. Each entry has its own metrics and words.

import { classNames, labelAndName, unscaledTarget, withUnit } from "lab/model/notation.js"
import { fixed, percent, stated } from "lab/numbers.js"

/**
 * @typedef {object} Tally How well some weights do on some points.
 * @property {number} loss the mean, without the penalties
 * @property {Uint8Array} said each point's verdict; none for a number
 * @property {number | null} wrong null for a number
 * @property {number | null} rmse in the data's own units; null for classes
 * @property {number | null} r2 null for classes, and where the numbers are all equal
 */

/** @typedef {{name: string, about: string, of: (loss: number) => number}} Measure The form in which a loss is shown. */

/**
 * @typedef {object} LabelKind
 * @property {string[]} meets the needs in document/options.js
 * @property {string} scoreLetter what the weighted sum of an output unit is called
 * @property {string} learner what the model is called while it has no hidden layer
 * @property {string} modelTitle the same, on its button
 * @property {(name: string) => string} outputTitle an output unit, in the list of units
 * @property {(scene: Scene, weights: Weights, points: PointSet, rule: Values) => Tally} tally
 * @property {(scene: Scene, weights: Weights, point: PointSet, rule: Values) => number} predict for a set of one point:
 *   its class, or its number in the data's own units
 * @property {(scene: Scene, rule: Values) => Measure} measure
 * @property {(scene: Scene, tally: Tally) => string} headline such as "8 of 44 wrong"
 * @property {(tally: Tally, isBrief: boolean) => string} quality such as "82% correct", or nothing
 * @property {(now: {scene: Scene, settings: Values}, y: number) => string} labelInWords such as "class 1"
 */

/** @param {Float64Array} values */
export const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

/** RMSE and R² come from the squared loss, whichever loss the model learns by. */
export const SQUARED = { activation: "linear" }

// Beside the labels' variance, a squared loss this small is only rounding.
const EXACT = 1e-16

/** The RMSE that a squared loss stands for, in the data's own units. @param {Scene} scene @param {number} loss */
export const rmseOf = (scene, loss) => Math.sqrt(2 * loss) * scene.targetScaling.scale[0]

/** A loss, shown as it is. @param {Scene} scene @param {Values} rule @returns {Measure} */
export const plainLoss = ({ model }, rule) => ({
  name: "loss",
  about: `${model.head(rule).lossName}, averaged over the points`,
  of: (loss) => loss,
})

/** @type {LabelKind} */
const TWO_CLASSES = {
  meets: ["two-classes", "one-output"],
  scoreLetter: "z",
  learner: "the neuron",
  modelTitle: "Neuron",
  outputTitle: () => "Output unit",
  tally({ model }, weights, points, rule) {
    const { said, loss } = model.evaluate(weights, points, rule)
    const wrong = said.reduce((count, label, at) => count + +(label !== points.y[at]), 0)
    return { loss, said, wrong, rmse: null, r2: null }
  },
  predict: ({ model }, weights, point, rule) => model.verdicts(weights, point, rule)[0],
  measure: plainLoss,
  headline: (_, { wrong, said }) => `${wrong} of ${said.length} wrong`,
  quality: ({ wrong, said }, isBrief) =>
    `${percent(said.length - (wrong ?? 0), said.length)}${isBrief ? "" : " correct"}`,
  labelInWords: (now, y) => `class\u00a0${labelAndName(now, y)}`,
}

/** @type {LabelKind} */
const MANY_CLASSES = {
  ...TWO_CLASSES,
  meets: [],
  learner: "the neurons",
  modelTitle: "One layer",
  outputTitle: (name) => name,
  labelInWords: (now, y) => classNames(now)[y].replace(/^(?=\d)/, "class\u00a0"),
}

/** @type {LabelKind} */
const NUMBER = {
  ...TWO_CLASSES,
  meets: ["number", "one-output"],
  scoreLetter: "ŷ",
  tally(scene, weights, points, rule) {
    const { y } = points
    const loss = scene.model.loss(weights, points, rule)
    const squared = scene.model.head(rule).hasCorner ? scene.model.loss(weights, points, SQUARED) : loss
    const mean = meanOf(y)
    const variance = y.every((value) => value === y[0]) ? 0 : meanOf(y.map((value) => (value - mean) ** 2))
    const r2 = variance ? 1 - (2 * squared) / variance : null
    return {
      loss,
      said: new Uint8Array(0),
      wrong: null,
      rmse: rmseOf(scene, squared < EXACT * variance ? 0 : squared),
      r2,
    }
  },
  predict: (scene, weights, point) => unscaledTarget(scene, scene.model.score(weights, point.inputs, 0)),
  measure: (scene, rule) =>
    scene.model.head(rule).hasCorner
      ? { name: "MAE", about: "The mean absolute residual", of: (loss) => loss * scene.targetScaling.scale[0] }
      : { name: "RMSE", about: "The root of the mean squared residual", of: (loss) => rmseOf(scene, loss) },
  headline: (scene, { rmse }) => `RMSE ${withUnit(scene, rmse ?? 0)}`,
  quality: ({ r2 }) => (r2 === null ? "" : `R² ${fixed(r2, r2 > -10 ? 3 : 0)}`),
  labelInWords: (_, y) => stated("y", y).replaceAll(" ", "\u00a0"),
}

const LABEL_KINDS = { "two-classes": TWO_CLASSES, "many-classes": MANY_CLASSES, number: NUMBER }

/** @typedef {keyof typeof LABEL_KINDS} LabelKindName */

/** @param {Scene} scene */
export const labelsOf = (scene) => LABEL_KINDS[scene.model.labelKind]
