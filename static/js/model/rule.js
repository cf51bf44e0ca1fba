// The learning rule beyond its head: its penalties, a bias that may not move, and whether it is the textbook's plain rule.

import { config } from "lab/config.js"
import { cutOf, headOf, tieOf } from "lab/model/heads.js"
import { tidy } from "lab/numbers.js"

/** The arithmetic of each of `config.penalties`, for one weight at a strength of 1. The biases are spared.
 * @type {Record<string, Record<"cost" | "slope", (weight: number) => number>>} */
const PENALTIES = {
  l2: { cost: (w) => (w * w) / 2, slope: (w) => w },
  l1: { cost: Math.abs, slope: Math.sign },
}

/** Those in force. @param {Values} rule */
export const penaltiesOf = (rule) =>
  Object.entries(config.penalties)
    .filter(([setting]) => rule[setting] > 0)
    .map(([setting, about]) => ({ ...about, ...PENALTIES[setting], setting, strength: rule[setting] }))

/** @param {Values} rule */
export const hasPenalty = (rule) => penaltiesOf(rule).length > 0

/** Those with a corner at 0. They are no part of the step, but pull the weights toward 0 after it.
 * @param {Values} rule */
export const pullsOf = (rule) => penaltiesOf(rule).filter(({ hasCorner }) => hasCorner)

/** The cost, or the slope, of all the penalties in force, as a function of one weight.
 * @param {Values} rule @param {"cost" | "slope"} what @returns {(weight: number) => number} */
export function penaltySum(rule, what, penalties = penaltiesOf(rule)) {
  return (weight) => penalties.reduce((sum, penalty) => sum + penalty.strength * penalty[what](weight), 0)
}

/** A weight that is no bias, after its step downhill, and then after any pull.
 * @param {number} weight @param {number} slope of the loss along it @param {Values} rule */
export function stepOfWeight(weight, slope, rule) {
  const smooth = penaltiesOf(rule).filter(({ hasCorner }) => !hasCorner)
  const stepped = weight - rule.lr * (slope + penaltySum(rule, "slope", smooth)(weight))
  const pull = rule.lr * pullsOf(rule).reduce((sum, { strength }) => sum + strength, 0)
  return { stepped, pulled: Math.sign(stepped) * Math.max(0, Math.abs(stepped) - pull) + 0 }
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
  // The step takes no optimizer.
  if (!headOf(rule, labelKind).outputsClass && config.optimizers[rule.optimizer]?.isPlain === false)
    departures.push({ setting: "optimizer", plain: "sgd", words: "plain gradient descent" })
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
