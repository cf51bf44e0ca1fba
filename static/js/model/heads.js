// Heads: how scores become outputs, a loss and a verdict. A browser test holds them against models/heads.py.

/**
 * @typedef {object} Head It reads one point's scores, one for each output unit. `y` is the point's label.
 * @property {string} name in the middle of a sentence
 * @property {string} [title] on its button, where that is not the activation's own title
 * @property {string} formula of ŷ
 * @property {(scores: number[], y?: number, ties?: number[]) => number[]} outputs ŷ for each unit
 * @property {(y: number, units: number) => number[]} targets what each ŷ should be
 * @property {(y: number) => number} unitOf the output unit that stands for this label
 * @property {(target: number, output: number, z: number) => number} error of one unit: what the rule multiplies x by
 * @property {string} [errorFormula] where that is not the notation's own
 * @property {{at: (output: number) => number, formula: string}} [slope] the output's own, where the loss leaves it in
 *   the update as a factor beside the error
 * @property {(scores: Weights, y: number) => number} loss
 * @property {string} lossName
 * @property {(y: number) => string} lossFormula
 * @property {boolean} [hasCorner] a place where the loss has no slope
 * @property {boolean} [costsResidual] the loss grows with |y − z|, so its surface is a bowl
 * @property {number} [band] a point pulls until its y z is this large
 * @property {number} [curvature] the most that a smooth loss bends with z
 * @property {(threshold: number) => number} cut the z above which it says 1
 * @property {(scores: Weights, y: number, ties: number[]) => number} verdict the class, from the scores less the cut
 * @property {(output: number) => number} [inverse] a score that gives this ŷ
 * @property {number[]} window the part of its curve to draw: left, right, bottom and top
 * @property {number} sureScore a map draws a score this far from the cut in full colour
 * @property {boolean} [outputsClass] ŷ is the class itself, so ties and notations apply
 * @property {boolean} [outputsProbability] the threshold applies
 */

/** A sum this small beside its terms is zero, as it is on paper. */
export const ROUNDING = 1e-11

/** What the step says at z = 0, for a point of class 0 and of class 1. @type {Record<string, number[]>} */
const TIES = { zero: [0, 0], one: [1, 1], mistake: [1, 0] }

/** @param {number} z */
export const sigmoid = (z) => (z >= 0 ? 1 / (1 + Math.exp(-z)) : Math.exp(z) / (1 + Math.exp(z)))
/** @param {number} p */
export const logit = (p) => Math.log(p / (1 - p))
/** @param {number} z */
const softplus = (z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))

/** One of two classes. @param {number} beyondCut z less the cut @param {number} y @param {number[]} ties */
export const classOf = (beyondCut, y, ties) => (beyondCut === 0 ? ties[y] : +(beyondCut > 0))

/** The place of the highest score. A tie, as on paper, goes to the first. @param {Weights} scores */
export function highest(scores) {
  let top = -Infinity
  for (const z of scores) if (z > top) top = z
  return scores.findIndex((z) => z >= top - ROUNDING * Math.abs(top))
}

/** ln Σ exp(z), without overflow. @param {Weights} scores */
function logSumExp(scores) {
  const top = scores[highest(scores)]
  let sum = 0
  for (const z of scores) sum += Math.exp(z - top)
  return top + Math.log(sum)
}

/** @param {number} y @param {number} length */
const oneHot = (y, length) => Array.from({ length }, (_, unit) => +(unit === y))

/** @satisfies {Partial<Head>} */
const ONE_SCORE = {
  targets: (y) => [y],
  unitOf: () => 0,
  error: (target, output) => target - output,
  verdict: (scores, y, ties) => classOf(scores[0], y, ties),
  window: [-6, 6, 0, 1],
  sureScore: 3,
}

/** @satisfies {Partial<Head>} */
const MANY_SCORES = { targets: oneHot, unitOf: (y) => y, cut: () => 0, verdict: highest }

/** @type {Head} */
export const STEP = {
  ...ONE_SCORE,
  name: "step",
  formula: "step(z)",
  outputs: ([z], y = 0, ties = TIES.zero) => [classOf(z, y, ties)],
  loss: (scores, y) => Math.max(0, (1 - 2 * y) * scores[0]),
  lossName: "Perceptron loss",
  lossFormula: (y) => `max(0, ${y ? "−z" : "z"})`,
  hasCorner: true,
  cut: () => 0,
  outputsClass: true,
}

/** @type {Head} */
export const SIGMOID = {
  ...ONE_SCORE,
  name: "sigmoid",
  formula: "σ(z)",
  outputs: ([z]) => [sigmoid(z)],
  loss: (scores, y) => softplus((1 - 2 * y) * scores[0]),
  lossName: "Cross-entropy loss",
  lossFormula: (y) => `−ln(${y ? "ŷ" : "1 − ŷ"})`,
  curvature: 0.25,
  cut: logit,
  inverse: logit,
  outputsProbability: true,
}

/** @type {Head} */
const LINEAR = {
  ...ONE_SCORE,
  name: "Adaline",
  formula: "z",
  outputs: (scores) => scores,
  loss: (scores, y) => (y - scores[0]) ** 2 / 2,
  lossName: "Squared loss",
  lossFormula: () => "(y − ŷ)² / 2",
  costsResidual: true,
  curvature: 1,
  cut: () => 0.5,
  inverse: (output) => output,
  window: [-1, 2, -1, 2],
  sureScore: 0.5,
}

/** @type {Head} */
const SQUARED_SIGMOID = {
  ...SIGMOID,
  slope: { at: (output) => output * (1 - output), formula: "ŷ(1 − ŷ)" },
  loss: (scores, y) => (y - sigmoid(scores[0])) ** 2 / 2,
  lossName: LINEAR.lossName,
  lossFormula: LINEAR.lossFormula,
  curvature: 0.08,
}

/** @type {Head} */
export const HINGE = {
  ...STEP,
  // As on paper, a point on the band's very edge does not pull.
  error: (y, _, z) => ((2 * y - 1) * z < 1 - 1e-9 ? 2 * y - 1 : 0),
  loss: (scores, y) => Math.max(0, 1 - (2 * y - 1) * scores[0]),
  lossName: "Hinge loss",
  lossFormula: () => "max(0, 1 − y z)",
  hasCorner: true,
  band: 1,
}

/** @type {Head} */
const ABSOLUTE = {
  ...LINEAR,
  error: (y, output) => (Math.abs(y - output) > ROUNDING * Math.abs(y) ? Math.sign(y - output) : 0),
  errorFormula: "sign(y − ŷ)",
  loss: (scores, y) => Math.abs(y - scores[0]),
  lossName: "Absolute loss",
  lossFormula: () => "|y − ŷ|",
  hasCorner: true,
  curvature: undefined,
}

/** @type {Head} */
const HIGHEST_SCORE = {
  ...STEP,
  ...MANY_SCORES,
  name: "the multiclass perceptron",
  title: "Multiclass perceptron",
  outputs: (scores) => oneHot(highest(scores), scores.length),
  loss: (scores, y) => Math.max(...scores) - scores[y],
  lossFormula: () => "the highest score − z",
  hasCorner: true,
}

/** @type {Head} */
const SOFTMAX = {
  ...SIGMOID,
  ...MANY_SCORES,
  name: "softmax",
  title: "Softmax",
  formula: "softmax(z)",
  outputs: (scores) => scores.map((z) => Math.exp(z - logSumExp(scores))),
  loss: (scores, y) => logSumExp(scores) - scores[y],
  lossFormula: () => "−ln(ŷ)",
  curvature: 0.5,
  inverse: Math.log,
}

/** @type {Head} */
const MANY_LINEAR = {
  ...LINEAR,
  ...MANY_SCORES,
  loss: (scores, y) => Array.from(scores).reduce((sum, z, unit) => sum + (+(unit === y) - z) ** 2 / 2, 0),
  lossFormula: () => "Σ\u00a0(y − ŷ)² / 2",
}

/** By the kind of label, and then by the activation, with the loss where that is not the activation's own.
 * @type {Record<string, Record<string, Head>>} */
const HEADS = {
  "two-classes": {
    step: STEP,
    "step hinge": HINGE,
    sigmoid: SIGMOID,
    "sigmoid squared": SQUARED_SIGMOID,
    linear: LINEAR,
  },
  "many-classes": { step: HIGHEST_SCORE, sigmoid: SOFTMAX, linear: MANY_LINEAR },
  number: { step: LINEAR, sigmoid: LINEAR, linear: LINEAR, "linear absolute": ABSOLUTE },
}

/** Where there is a model at hand, ask `model.head(rule)`. @param {Values} rule */
export const headOf = ({ activation, loss }, labelKind = "two-classes") =>
  HEADS[labelKind][`${activation} ${loss}`] ?? HEADS[labelKind][activation]

/** The z above which a model of two classes says 1. @param {Values} rule */
export const cutOf = (rule) => headOf(rule).cut(rule.threshold)

/** Only the step has a choice of tie. @param {Values} rule @returns {string} */
export const tieOf = (rule) => (headOf(rule).outputsClass ? rule.tie : "zero")

/** What is said of a point of class 0, and of class 1, that lies exactly on the boundary. @param {Values} rule */
export const tiesOf = (rule) => TIES[tieOf(rule)]
