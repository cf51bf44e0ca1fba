// How classes, outputs and the rule are written. The table of notations comes from app/experiment/wording/notation.py.

import { config } from "lab/config.js"
import { cutOf, headOf, tiesOf } from "lab/model/heads.js"
import { fixedBias, hasMemory, optimizerOf } from "lab/model/rule.js"
import { clipped, counted, equals, printed, short, stated } from "lab/numbers.js"

const LONGEST_CLASS_NAME = 20
const UNIT = /\(([kmµ]?g|[kcm]?m[²³]?|m?s|min|h|°[CF]|[%$€£])\)$/

/** Only the perceptron has a choice: the hinge is defined on labels of ±1, and the others on 0 and 1. @param {Values} rule */
export function notationOf(rule) {
  const { band, outputsClass } = headOf(rule)
  return config.notations[band ? "signed" : outputsClass ? rule.notation : "binary"]
}

/** A class or an output ŷ, as the number that the notation has for it. @param {number} output @param {Values} rule */
export function writtenOutput(output, rule) {
  const [low, high] = notationOf(rule).labels
  return low + (high - low) * output
}

/** The same as text: 0 and 1, or −1 and +1. @param {number} output @param {Values} rule */
export function labelOf(output, rule) {
  const written = writtenOutput(output, rule)
  return `${written > 0 && notationOf(rule).labels[0] ? "+" : ""}${short(written)}`
}

/** Such as "ŷ = +1". @param {number} output @param {Values} rule */
export const statedOutput = (output, rule) => `ŷ ${equals(output)} ${labelOf(output, rule)}`

/** The data's own names for the classes, or else the notation's. @param {{scene: Scene, settings: Values}} now */
export function classNames({ scene, settings }) {
  const keepsNames = scene.areClassesNamed || scene.classes.length > 2
  return scene.classes.map((name, y) =>
    keepsNames ? clipped(name, LONGEST_CLASS_NAME) : `class ${labelOf(y, settings)}`,
  )
}

/** Whether the legend calls the classes something other than their numbers. @param {{scene: Scene, settings: Values}} now */
export const hasOtherNames = ({ scene, settings }) =>
  scene.areClassesNamed && scene.classes.some((name, y) => Number(name) !== writtenOutput(y, settings))

/** A class's number, with the name that the legend has for it: "1", or "1 (Gentoo)".
 * @param {{scene: Scene, settings: Values}} now @param {number} y */
export const labelAndName = (now, y) =>
  `${labelOf(y, now.settings)}${hasOtherNames(now) ? ` (${classNames(now)[y]})` : ""}`

/** How z must compare with the cut for a point of class `y` to be right: one of <, ≤, > and ≥. @param {number} y @param {Values} rule */
export const inequalityFor = (y, rule) => (tiesOf(rule)[y] === y ? "≤≥" : "<>")[y]

/** Where the model says class 1, such as "z ≥ 0". @param {Values} rule */
export function conditionOf(rule) {
  if (headOf(rule).outputsProbability) return `σ(z) > ${printed(rule.threshold)}`
  return `z ${inequalityFor(1, rule)} ${short(cutOf(rule))}`
}

/** The update rule, as its left side and its right. Under an optimizer it gives only the slope g.
 * @param {Network} model @param {Values} rule @param {boolean} isBatch */
export function updateFormula(model, rule, isBatch) {
  const { slope, errorFormula } = model.head(rule)
  const difference = errorFormula ?? (model.outputCount > 1 ? config.notations.binary : notationOf(rule)).error
  const error = slope ? `${difference} ${slope.formula.replace("(", " (")}` : difference
  const term = `${isBatch ? "mean of " : ""}${error} x`
  if (hasMemory(rule)) return ["g =", `−${term}${rule.l2 ? " + λ w" : ""}`]
  return ["w ← w +", `η ${rule.l2 ? `(${term} − λ w)` : term}`]
}

/** The optimizer in force, for the middle of a sentence. @param {Values} rule */
export const optimizerName = (rule) => ({ sgd: "plain", adam: "Adam" })[optimizerOf(rule)] ?? optimizerOf(rule)

/** A value of the number to predict, with the unit that ends its name, if one does. @param {Scene} scene @param {number} value */
export const withUnit = (scene, value) => [short(value), ...(UNIT.exec(scene.target)?.slice(1) ?? [])].join("\u00a0")

/** A y or a ŷ of the model, in the data's own units. @param {Scene} scene @param {number} value */
export const unscaledTarget = ({ targetScaling: { mean, scale } }, value) => value * scale[0] + mean[0]

/** Whether the inputs are too many to write out. @param {Scene} scene */
export const abbreviatesInputs = ({ features, inputs }) => features.length > inputs.mostWritten

/** @param {Scene} scene */
export const inputSymbols = ({ features, inputs }) => features.map(inputs.symbolOf)

/** How the bias is written: as b, or for a lone neuron perhaps as θ = −b. @param {Scene} scene @param {Values} view */
export const biasNotation = ({ model }, view) =>
  view.theta === "on" && model.isNeuron ? { symbol: "θ", sign: -1, term: "− θ" } : { symbol: "b", sign: 1, term: "+ b" }

/** One neuron's weights as they are written. @param {Scene} scene @param {Values} view @returns {{symbol: string, sign: number}[]} */
export const writtenWeights = (scene, view) => [
  ...scene.features.map(({ weight }) => ({ symbol: weight, sign: 1 })),
  biasNotation(scene, view),
]

/** The last weight, such as "b = 0.2". @param {Now} now */
export function statedBias({ scene, weights, view }) {
  const { symbol, sign } = biasNotation(scene, view)
  return stated(symbol, sign * weights[weights.length - 1])
}

/** @param {string} words */
export const capitalized = (words) => words.replace(/./, (first) => first.toUpperCase())

/** Such as "a, b and c". Intl would delay the first picture. @param {string[]} words */
export const listed = (words) =>
  words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join()

/** The model's features, such as "x₁, x₂ and x₁x₂". @param {Scene} scene */
export const featuresOf = (scene) =>
  abbreviatesInputs(scene)
    ? counted(scene.features.length, scene.inputs.noun)
    : listed(scene.features.map(({ symbol }) => clipped(symbol, LONGEST_CLASS_NAME)))

/** The model's inputs, where they are not the picture's own two axes. @param {Scene} scene */
export function inputsInWords(scene) {
  if (abbreviatesInputs(scene)) return [featuresOf(scene), scene.scaledAs].filter(Boolean).join(", ")
  if (scene.scaledAs) return `${scene.scaledAs} ${featuresOf(scene)}`
  if (scene.readsAxes && !scene.isSlice) return ""
  return scene.features.length === 1 ? `${featuresOf(scene)} alone` : featuresOf(scene)
}

/** What sets the neuron apart from any straight line in the picture, for use after "with". @param {Now} now */
export function modelInWords(now) {
  const { scene, view } = now
  const { symbol, sign } = biasNotation(scene, view)
  const bias = fixedBias(now)
  const features = scene.features.length === 1 ? `${featuresOf(scene)} alone` : `the features ${featuresOf(scene)}`
  const differences = [!scene.readsAxes && features, bias !== null && `${symbol} fixed at ${short(sign * bias)}`]
  return differences.filter(Boolean).join(", and ")
}
