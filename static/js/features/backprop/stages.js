// The six stages of backpropagation, and the arithmetic that each writes under the diagram.

import { COLORS } from "lab/drawing/palette.js"
import { weightedSum } from "lab/model/network.js"
import { hasMemory, pullsOf } from "lab/model/rule.js"
import { foldsInputs, nameOfUnit, shortNameOf } from "lab/model/unit-names.js"
import { equals, factor, short } from "lab/numbers.js"
import { workingLines } from "lab/wording/optimizers.js"

/** @import {Term} from "lab/features/backprop/chain-rule.js" */

/** @typedef {{text: string, color?: string, above?: string}} Cell A line breaks only between cells. `above` is its symbol. */

export const FACTOR_COLORS = {
  error: COLORS.oxblood,
  sum: COLORS.oxblood,
  weight: COLORS.blue,
  slope: COLORS.teal,
  input: COLORS.purple,
}
// A longer sum or list is not written out.
const MOST_TERMS = 4

/** @param {string} sentence @returns {Cell[]} */
const words = (sentence) => sentence.split(" ").map((text) => ({ text: text.replaceAll("\u00a0", " ") }))
const list = (/** @type {number[]} */ values) => `${equals(...values)} (${values.map(short).join(", ")})`
const is = (/** @type {number} */ value, /** @type {number[]} */ ...from) =>
  `${equals(value, ...from)}\u00a0${short(value)}`

/** A unit's w·x + b, in numbers where it is short. @param {Pass} pass @param {Unit} unit */
function sumOf({ scene: { model }, weights, trace }, { depth, unit }) {
  const [from, inputs] = [model.placeOf(depth, unit, 0), trace.values[depth]]
  const [w, b] = [Array.from(weights.slice(from, from + inputs.length)), weights[from + inputs.length]]
  const z = weightedSum(weights, from, inputs, 0, inputs.length)
  const terms = [...w.map((weight, k) => `${(k ? factor : short)(weight)}×${factor(inputs[k])}`), factor(b)]
  const isWritten = inputs.length <= MOST_TERMS
  return {
    w,
    b,
    z,
    isWritten,
    text: isWritten ? terms.join(" +\u00a0") : short(z),
    printed: isWritten ? [...w, b, ...inputs] : [z],
  }
}

/** The hidden unit that a weight enters or leaves, and of a pair, both. @param {Pass} pass @param {number} place */
function hiddenUnitsAt({ scene: { model }, last }, place) {
  const { depth, unit, input, isBias } = model.locate(place)
  const own = depth < last ? { depth, unit } : { depth: depth - 1, unit: isBias ? 0 : input }
  return model.layers[own.depth].units === 2 ? [0, 1].map((unit) => ({ ...own, unit })) : [own]
}

/** What differs by the kind of label: how y is given, whose z is worked out, and what leads up to the loss.
 * @type {Record<LabelKindName, (y: number, unitName: string) => {given: string, whose: string, lead: string}>} */
const LABEL_WORDS = {
  "two-classes": (y) => ({ given: `Its class is y\u00a0${is(y)}.`, whose: "", lead: `y ${is(y)}, so the` }),
  "many-classes": (_, name) => ({
    given: `y is 1 for ${name}, and 0 for the rest.`,
    whose: `For its class, ${name}: `,
    lead: "The",
  }),
  number: (y) => ({
    given: `Standardized, its number is y ${is(y)}.`,
    whose: "",
    lead: `Standardized, y ${is(y)}, so the`,
  }),
}

/** The output unit that stands for the point's label, and the words on that label. @param {Pass} pass */
function labelOfPass({ scene, head, last, y }) {
  const unit = { depth: last, unit: head.unitOf(y) }
  return { unit, ...LABEL_WORDS[scene.model.labelKind](y, shortNameOf(scene, unit)) }
}

/** @param {Pass} pass @param {number} place */
function pointGoesIn(pass, place) {
  const { scene, trace } = pass
  const [x] = trace.values
  const inputs = x.length > MOST_TERMS ? `It has ${x.length} inputs.` : `Its inputs are x ${list(x)}.`
  const units = hiddenUnitsAt(pass, place).map((unit) => {
    const { w, b, isWritten } = sumOf(pass, unit)
    return `${nameOfUnit(scene, unit)} has ${isWritten ? `w ${list(w)}` : `${w.length} weights`} and b ${is(b)}.`
  })
  return [`${inputs} ${labelOfPass(pass).given}`, ...units].map(words)
}

/** @param {Pass} pass @param {number} place */
function forwardToHidden(pass, place) {
  const { formula } = pass.scene.model.activation
  const units = hiddenUnitsAt(pass, place).map((unit) => {
    const { text, printed } = sumOf(pass, unit)
    return `${nameOfUnit(pass.scene, unit)} ${equals(...printed)} ${formula(text)} ${is(pass.valueOf(unit), ...printed)}`
  })
  return [`Each unit gives h = ${formula("z")}, where z is its weighted sum.`, ...units].map(words)
}

/** @param {Pass} pass */
function forwardToLoss(pass) {
  const { head, y, loss } = pass
  const { unit, whose, lead } = labelOfPass(pass)
  const { z, text, printed, isWritten } = sumOf(pass, unit)
  const sum = isWritten ? `${equals(...printed)} ${text} ${is(z, ...printed)}` : `= v·h + b ${is(z)}`
  return [
    `${whose}z ${sum}`,
    `ŷ = ${head.formula} ${is(pass.valueOf(unit))}`,
    `${lead} loss is L = ${head.lossFormula(y)} ${is(loss)}`,
  ].map(words)
}

/** The largest few terms, and what the others come to. @param {Term[]} terms @param {number} total @returns {Cell[]} */
function sumOfPaths(terms, total) {
  const sizeOf = (/** @type {Term} */ { delta, weight }) => Math.abs(delta * weight)
  const isWhole = terms.length <= MOST_TERMS
  const written = isWhole ? terms : terms.toSorted((one, other) => sizeOf(other) - sizeOf(one)).slice(0, 2)
  const rest = terms.reduce((sum, term) => (written.includes(term) ? sum : sum + term.delta * term.weight), 0)
  const cells = written.flatMap(({ delta, weight }, at) => [
    { text: `${at ? "+ " : ""}${(at ? factor : short)(delta)}`, color: FACTOR_COLORS.sum },
    { text: `× ${factor(weight)}`, color: FACTOR_COLORS.weight },
  ])
  const printed = [rest, total, ...written.flatMap(({ delta, weight }) => [delta, weight])]
  const others = isWhole ? [] : words(`+\u00a0${factor(rest)} from the other\u00a0${terms.length - 2}`)
  return [...cells, ...others, { text: `${equals(...printed)} ${short(total)}`, color: FACTOR_COLORS.sum }]
}

/** @param {Pass} pass @param {number} place */
export function symbolOf({ scene, last }, place) {
  const { depth, input, isBias } = scene.model.locate(place)
  return isBias || depth === last ? scene.layers[depth].symbols[input] : "w"
}

/** @param {Pass} pass @param {number} place @returns {Cell[][]} */
function back(pass, place) {
  const { factors, terms } = pass.chainOf(place)
  const slope = pass.slopeOf(place)
  const product = factors.flatMap(({ kind, symbol, value }, at) => [
    at ? { above: "×", text: "×" } : { above: "=", text: equals(slope, ...factors.map(({ value }) => value)) },
    { above: symbol, text: (at ? factor : short)(value), color: FACTOR_COLORS[kind] },
  ])
  const chain = [{ above: `∂L/∂${symbolOf(pass, place)}`, text: short(slope), color: COLORS.ink }, ...product]
  if (!terms.length) return [chain]
  const [{ unit, value }] = factors
  const delta = terms[0].unit.depth === pass.last ? "δ = ŷ − y" : "δ = ∂L/∂z"
  const meeting = `${terms.length} paths meet at ${nameOfUnit(pass.scene, unit)}, each with its unit's ${delta.replaceAll(" ", "\u00a0")}:`
  return [chain, words(meeting), sumOfPaths(terms, value)]
}

/** @param {Pass} pass @param {number} place */
function step(pass, place) {
  const { lr, l2 } = pass.rule
  const [worked, slope] = [pass.stepOf(place), pass.slopeOf(place)]
  const { isFixed, weight, g, stepped, pulled } = worked
  const symbol = symbolOf(pass, place)
  const isWeight = !pass.scene.model.isBias(place)
  const downhill = l2 && isWeight ? `(${short(slope)} +\u00a0${short(l2)}×${factor(weight)})` : factor(slope)
  const [puller] = isWeight ? pullsOf(pass.rule) : []
  const pull = puller ? `, which the ${puller.title} pulls to ${short(pulled)}` : ""
  const update = `${symbol} ← ${short(weight)} −\u00a0${short(lr)}×${downhill} ${is(stepped, weight, lr, slope, l2)}${pull}`
  const effect = `Once all have stepped, this point's L goes from ${short(pass.loss)} to ${short(pass.lossAt(pass.updated))}.`
  const penalised = g === slope ? [] : [`With the penalty, g ${is(g)}`]
  const updates = hasMemory(pass.rule) ? [...penalised, ...workingLines(symbol, worked, pass.rule)] : [update]
  return [...back(pass, place), ...[...(isFixed ? [`b is fixed at ${short(weight)}.`] : updates), effect].map(words)]
}

/** @type {{title: string, lines: (pass: Pass, place: number) => Cell[][]}[]} */
export const STAGES = [
  { title: "One point goes in", lines: pointGoesIn },
  { title: "Forward, to the hidden units", lines: forwardToHidden },
  { title: "Forward, to the loss", lines: forwardToLoss },
  { title: "Back, to the output's weights", lines: back },
  { title: "Back, along one path", lines: back },
  { title: "Every weight takes a step", lines: step },
]
export const [HIDDEN_STAGE, LOSS_STAGE, OUTPUT_STAGE] = [2, 3, 4]

/** The weight to follow when none is chosen. A slope of 0 shows little of the chain rule. @param {Pass} pass */
function usualWeight(pass) {
  // Among many inputs, such as pixels, the largest is followed.
  const sizes = pass.trace.values[0].map(Math.abs)
  const first = foldsInputs(pass.scene) ? sizes.indexOf(Math.max(...sizes)) : 0
  const sloping = pass.slopeOf(first) ? first : pass.weights.findIndex((_, place) => pass.slopeOf(place) !== 0)
  return sloping < 0 ? first : sloping
}

/** The weight whose path a stage shows. The way back reaches the output's weights first.
 * @param {Pass} pass @param {number | null} chosen @param {number} stage */
export function followedWeight(pass, chosen, stage) {
  const { last, y, head } = pass
  const { model } = pass.scene
  const place = chosen ?? usualWeight(pass)
  const { depth, unit } = model.locate(place)
  if (stage !== OUTPUT_STAGE || depth === last) return place
  return model.placeOf(last, head.unitOf(y), depth === last - 1 ? unit : 0)
}
