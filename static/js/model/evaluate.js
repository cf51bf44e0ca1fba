// How scores become outputs, losses and verdicts. A browser test holds all of this against models/heads.py.

/** @import {Values, Weights} from "lab/types.js" */

/** @typedef {{n: number, inputs: Float64Array, y: Float64Array, rows: Uint16Array}} PointSet */

// A sum this small beside its terms is zero, as it is on paper.
const ROUNDING = 1e-11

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

/** @param {number} z */
export const sigmoid = (z) => (z >= 0 ? 1 / (1 + Math.exp(-z)) : Math.exp(z) / (1 + Math.exp(z)))
/** @param {number} p */
export const logit = (p) => Math.log(p / (1 - p))
/** @param {number} z */
const softplus = (z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))

/**
 * @typedef {object} Activation All that the page knows of one. No other module tests an activation by its name.
 * @property {string} name in the middle of a sentence
 * @property {(z: number) => number} output
 * @property {(z: number, y: number) => number} loss
 * @property {string} lossName
 * @property {(threshold: number) => number} cut the z above which it says 1
 * @property {number[]} window the part of its curve to draw: left, right, bottom and top
 * @property {boolean} [outputsClass] ŷ is the class itself: ties and notations apply, and only mistakes teach
 * @property {boolean} [outputsProbability] the threshold applies
 * @property {number} [curvature] the most that a smooth loss bends with z
 * @property {(output: number) => number} [inverse] the z that gives this ŷ
 * @property {(output: number) => number} [slope] what multiplies y − ŷ, under a loss that does not match the output
 */

/** @type {Record<string, Activation>} */
export const ACTIVATIONS = {
  step: {
    name: "step",
    output: (z) => (z > 0 ? 1 : 0),
    loss: (z, y) => Math.max(0, (1 - 2 * y) * z),
    lossName: "Perceptron loss",
    cut: () => 0,
    window: [-6, 6, 0, 1],
    outputsClass: true,
  },
  sigmoid: {
    name: "sigmoid",
    output: sigmoid,
    loss: (z, y) => softplus((1 - 2 * y) * z),
    lossName: "Cross-entropy loss",
    cut: logit,
    window: [-6, 6, 0, 1],
    outputsProbability: true,
    curvature: 0.25,
    inverse: logit,
  },
  linear: {
    name: "Adaline",
    output: (z) => z,
    loss: (z, y) => (y - z) ** 2 / 2,
    lossName: "Squared loss",
    cut: () => 0.5,
    window: [-1, 2, -1, 2],
    curvature: 1,
    inverse: (output) => output,
  },
}

/** @type {Activation} */
const SQUARED_SIGMOID = {
  ...ACTIVATIONS.sigmoid,
  loss: (z, y) => (y - sigmoid(z)) ** 2 / 2,
  lossName: "Squared loss",
  curvature: 0.08,
  slope: (output) => output * (1 - output),
}

/** @param {Values} rule */
export const activationOf = (rule) =>
  rule.activation === "sigmoid" && rule.loss === "squared" ? SQUARED_SIGMOID : ACTIVATIONS[rule.activation]

/** The place of the highest score. A tie, as on paper, goes to the first. @param {Weights} scores */
export function highest(scores) {
  let top = -Infinity
  for (const z of scores) if (z > top) top = z
  return scores.findIndex((z) => z >= top - ROUNDING * Math.abs(top))
}

/** ln of the sum of the scores' powers of e. @param {Weights} scores */
function logSum(scores) {
  const top = scores[highest(scores)]
  let sum = 0
  for (const z of scores) sum += Math.exp(z - top)
  return top + Math.log(sum)
}

/**
 * @typedef {object} Head What an activation means with three classes or more.
 * @property {string} name in the middle of a sentence
 * @property {(scores: number[]) => number[]} outputs
 * @property {(scores: Weights, y: number) => number} loss `y` is the true class
 * @property {(output: number) => number} [inverse] a score that gives this ŷ, among outputs that add up to 1
 */

/** @type {Record<string, Head>} */
const FOR_MANY_CLASSES = {
  step: {
    name: "the multiclass perceptron",
    outputs: (scores) => scores.map((_, place) => +(place === highest(scores))),
    loss: (scores, y) => Math.max(...scores) - scores[y],
  },
  sigmoid: {
    name: "softmax",
    outputs: (scores) => scores.map((z) => Math.exp(z - logSum(scores))),
    loss: (scores, y) => logSum(scores) - scores[y],
    inverse: Math.log,
  },
  linear: {
    name: "Adaline",
    outputs: (scores) => scores,
    loss: (scores, y) => Array.from(scores).reduce((sum, z, place) => sum + (+(place === y) - z) ** 2 / 2, 0),
    inverse: (output) => output,
  },
}

/** @param {Values} rule */
export const headOf = (rule) => FOR_MANY_CLASSES[rule.activation]

/** What the step says at z = 0, for a point of class 0 and of class 1. @type {Record<string, number[]>} */
const TIES = { zero: [0, 0], one: [1, 1], mistake: [1, 0] }

/** The z above which the model says 1. @param {Values} rule */
export const cutOf = (rule) => activationOf(rule).cut(rule.threshold)

/** Only the step has a choice of tie. @param {Values} rule @returns {string} */
export const tieOf = (rule) => (activationOf(rule).outputsClass ? rule.tie : "zero")

/** What is said of a point of class 0, and of class 1, that lies exactly on the boundary. @param {Values} rule */
export const tiesOf = (rule) => TIES[tieOf(rule)]

/** The verdict: the class that a point is counted as.
 * @param {number} beyondCut its z, less the cut @param {number} y @param {number[]} ties */
export const classOf = (beyondCut, y, ties) => (beyondCut === 0 ? ties[y] : +(beyondCut > 0))

/** ŷ. @param {number} z @param {number} y @param {Values} rule */
export function outputOf(z, y, rule) {
  const { outputsClass, output } = activationOf(rule)
  return outputsClass ? classOf(z, y, tiesOf(rule)) : output(z)
}

/**
 * One unit's w·x + b − `minus`.
 * @param {Weights} weights @param {number} from where its weights begin
 * @param {Weights} inputs @param {number} at where its inputs begin
 * @param {number} width @param {number} minus
 */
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
