// The learning rule beyond its head: its penalties, its optimizer, a bias that may not move, and whether it is the textbook's plain rule.

import { config } from "lab/config.js"
import { cutOf, headOf, tieOf } from "lab/model/heads.js"
import { tidy } from "lab/numbers.js"

/** The arithmetic of each of `config.penalties`, for one weight at a strength of 1. The biases are spared.
 * @type {Record<string, Record<"cost" | "slope", (weight: number) => number>>} */
const PENALTIES = {
  l2: { cost: (w) => (w * w) / 2, slope: (w) => w },
  l1: { cost: Math.abs, slope: Math.sign },
}

/** The penalties in force. @param {Values} rule */
export const penaltiesOf = (rule) =>
  Object.entries(config.penalties)
    .filter(([setting]) => rule[setting] > 0)
    .map(([setting, about]) => ({ ...about, ...PENALTIES[setting], setting, strength: rule[setting] }))

/** @param {Values} rule */
export const hasPenalty = (rule) => penaltiesOf(rule).length > 0

/** The penalties that have a corner at 0. They are no part of the gradient, but pull the weights toward 0 after it.
 * @param {Values} rule */
export const pullsOf = (rule) => penaltiesOf(rule).filter(({ hasCorner }) => hasCorner)

/** The cost, or the slope, of all the penalties in force, as a function of one weight.
 * @param {Values} rule @param {"cost" | "slope"} what @returns {(weight: number) => number} */
export function penaltySum(rule, what, penalties = penaltiesOf(rule)) {
  return (weight) => penalties.reduce((sum, penalty) => sum + penalty.strength * penalty[what](weight), 0)
}

/** The arithmetic of each of `config.optimizers`, for one weight. From its slope, what was remembered of it, and the
 * update's number, it gives what is remembered now, the direction of the step, and the gain on a penalty's pull.
 * @type {Record<string, (g: number, old: number[], t: number, rule: Values) => {kept: number[], direction: number, gain: number}>} */
const OPTIMIZERS = {
  sgd: (g) => ({ kept: [], direction: g, gain: 1 }),
  momentum: (g, [v], _, { momentum }) => ({
    kept: [momentum * v + g],
    direction: momentum * v + g,
    gain: 1 / (1 - momentum),
  }),
  adam(g, old, t) {
    const [m, s] = [0.9 * old[0] + 0.1 * g, 0.999 * old[1] + 0.001 * g * g]
    const gain = 1 / (Math.sqrt(s / (1 - 0.999 ** t)) + 1e-8)
    return { kept: [m, s], direction: (gain * m) / (1 - 0.9 ** t), gain }
  },
}

/** The one in force: the step takes no optimizer. @param {Values} rule @returns {string} */
export const optimizerOf = (rule) => (headOf(rule).outputsClass ? "sgd" : (rule.optimizer ?? "sgd"))

/** Whether earlier updates count in the next one. @param {Values} rule */
export const hasMemory = (rule) => !config.optimizers[optimizerOf(rule)].isPlain

/** One weight's update: its step, and then any pull. Biases are spared the penalties.
 * @param {Network} model @param {Pick<Step, "before" | "memory"> & {rule: Values}} step
 * @param {number} place @param {number} slope of the loss along it */
export function stepOfWeight(model, { before, memory, rule }, place, slope) {
  const [weight, name] = [before[place], optimizerOf(rule)]
  const penalties = model.isBias(place) ? [] : penaltiesOf(rule)
  const isFixed = model.isBias(place) && rule.learn_bias === "off"
  const smooth = penalties.filter(({ hasCorner }) => !hasCorner)
  const g = slope + penaltySum(rule, "slope", smooth)(weight)
  /** @type {number[]} */
  const old = config.optimizers[name].remembers.map((_, k) => memory[1 + k * model.size + place] ?? 0)
  const t = (memory[0] ?? 0) + 1
  const { kept, direction, gain } = OPTIMIZERS[name](g, old, t, rule)
  const stepped = isFixed ? weight : weight - rule.lr * direction
  const pull = rule.lr * gain * penalties.reduce((sum, one) => sum + (one.hasCorner ? one.strength : 0), 0)
  const pulled = Math.sign(stepped) * Math.max(0, Math.abs(stepped) - pull) + 0
  return { weight, isFixed, g, old, t, kept, direction, stepped, pulled }
}

/** Changes whenever the loss with its penalties does. @param {Values} rule */
export const objectiveKey = (rule) => ["activation", "loss", ...Object.keys(PENALTIES)].map((name) => rule[name]).join()

/** How a rule leaves the textbook's plain one: each setting that does, its plain value, and that value in words.
 * @param {Values} rule @returns {{setting: string, plain: unknown, words: string}[]} */
export function departuresOf(rule, labelKind = "two-classes") {
  /** @type {ReturnType<typeof departuresOf>} */
  const departures = penaltiesOf(rule).map(({ setting }) => ({ setting, plain: 0, words: "no penalty" }))
  const loss = config.losses[rule.loss]
  if (loss?.activation === rule.activation && loss.label === labelKind && !loss.isPlain)
    departures.push({ setting: "loss", plain: "cross-entropy", words: "the usual loss" })
  if (hasMemory(rule)) departures.push({ setting: "optimizer", plain: "sgd", words: "plain gradient descent" })
  return departures
}

/** The settings that make a rule the plain one. @param {Values} rule */
export const plainSettings = (rule, labelKind = "two-classes") =>
  Object.fromEntries(departuresOf(rule, labelKind).map(({ setting, plain }) => [setting, plain]))

/** One neuron's bias if it may not move, and otherwise null. @param {Now} now */
export function fixedBias({ scene, weights, settings }) {
  return settings.learn_bias === "off" && !scene.hidden ? weights[weights.length - 1] : null
}

/** What limits the lines that one neuron can draw, as the service's analyses take it: a fixed bias, less the cut,
 * and the rule for ties. @param {Now} now */
export function constraintsOf(now) {
  const bias = fixedBias(now)
  return bias === null ? {} : { bias: tidy(bias - cutOf(now.settings)), tie: tieOf(now.settings) }
}
