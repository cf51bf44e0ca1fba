// One unit's sums in a step, with its real numbers, in the teacher's notation. A line with a rounded number gets ≈.

import { html } from "lab/dom.js"
import { tieOf } from "lab/model/heads.js"
import { labelsOf } from "lab/model/labels.js"
import {
  abbreviatesInputs,
  biasNotation,
  capitalized,
  inputSymbols,
  notationOf,
  statedOutput,
  updateFormula,
} from "lab/model/notation.js"
import { hasMemory, pullsOf } from "lab/model/rule.js"
import { inputsOfPoint } from "lab/model/scene.js"
import { equals, factor, grouped, isShort, short, stated } from "lab/numbers.js"
import { optimizerInWords } from "lab/wording/optimizers.js"

const NO_BREAK = "\u00a0"
export const INDENT = NO_BREAK.repeat(3)

/** @param {boolean} isRight */
export const rightOrWrong = (isRight) =>
  isRight ? html`<b class="teal">right</b>` : html`<b class="oxblood">wrong</b>`

/** A point's values, in the data's own units. Null where they are too many to write. @param {Scene} scene @param {number} row */
function ownValues(scene, row) {
  if (!scene.isSlice) return scene.shownCoordinates(row)
  return abbreviatesInputs(scene) ? null : scene.inputs.ofRow(row)
}

/** As a term of a sum, such as "− 0.2". @param {number} value */
const signed = (value) => `${value < 0 ? "−" : "+"}${NO_BREAK}${short(Math.abs(value))}`

/** @param {number[]} values */
const inBrackets = (values) => (values.length > 1 ? `(${values.map(short).join(", ")})` : short(values[0]))

/** Which point it is, and what the model reads of it.
 * @param {Scene} scene @param {number} at a place among the training points @param {Values} rule */
export function pointInWords(scene, at, rule, showsLabel = true) {
  const row = scene.train.rows[at]
  const values = ownValues(scene, row)
  const verb = values?.length === 1 ? `has x ${equals(...values)}` : values?.every(isShort) ? "is" : "≈"
  const place = values && ` ${verb} ${inBrackets(values)}`
  const label = showsLabel && `, ${labelsOf(scene).labelInWords({ scene, settings: rule }, scene.columns.labels[row])}`
  const scaled =
    !abbreviatesInputs(scene) &&
    scene.isStandardized &&
    html`<p>${capitalized(scene.scaledAs)}: ${inBrackets(inputsOfPoint(scene.train, at))}</p>`
  return html`<p><b class="blue">Point ${row + 1}</b>${place}${label}</p>${scaled}`
}

/** The formula of a score. @param {Scene} scene @param {Values} view */
export function scoreFormula(scene, view) {
  const { features, model } = scene
  const terms = inputSymbols(scene).map((symbol, k) => `${features[k].weight}·${symbol}`)
  const sum = (abbreviatesInputs(scene) ? [terms[0], "…", terms.at(-1)] : terms).join(" + ")
  const letter = labelsOf(scene).scoreLetter
  if (!scene.hidden) return `${letter} = ${sum} ${biasNotation(scene, view).term}`
  const unit = model.activation.formula(`${sum} + b`)
  const later = model.hiddenSizes.length > 1 ? ". Each later layer reads the h of the layer before, in place of x" : ""
  return `${letter} = v·h + b, where each h = ${unit} has weights of its own${later}`
}

/** What the penalties do after the update. @param {Values} rule */
export const pullsInWords = (rule) =>
  pullsOf(rule).map(
    ({ title, strength }) =>
      html`<p>Then ${title.replace(" penalty", "")} pulls each w toward 0, by up to ${short(rule.lr * strength)}.</p>`,
  )

/** @param {Network} model @param {Step} step */
export function formulaInWords(model, { rule, points }) {
  const [left, right] = updateFormula(model, rule, points.length > 1)
  return html`<span class="unbroken">${left} <b class="blue">${right}</b></span>`
}

/** Why a visit makes no update. @param {Network} model @param {Values} rule */
export const whyWeightsStay = (model, rule) =>
  html`<p>${model.head(rule).band ? "It does not pull" : "No mistake"}, so the weights stay.</p>`

export class Arithmetic {
  /** @param {Scene} scene @param {Step} step @param {boolean} showsTheta */
  constructor(scene, step, showsTheta) {
    const { rule, before } = step
    this.scene = scene
    this.step = step
    this.showsTheta = showsTheta
    this.visits = step.points.map((point) => {
      const judged = scene.model.judge(before, scene.train, point, rule)
      const slope = scene.model.head(rule).slope?.at(judged.output)
      return { ...judged, x: inputsOfPoint(scene.train, point), error: notationOf(rule).scale * judged.error, slope }
    })
  }

  get point() {
    return pointInWords(this.scene, this.step.points[0], this.step.rule)
  }

  /** The weighted sum, and the start of the line that gives its value. A network's is not written out. @param {string} letter */
  working(letter) {
    const { scene, step } = this
    const [{ x, z }] = this.visits
    if (scene.hidden) return { terms: null, result: `${letter} ${equals(z)} ${short(z)}` }
    const b = step.before[x.length]
    const products = x.map((input, k) => `${(k ? factor : short)(step.before[k])}×${factor(input)}`)
    const [sum, printed] = abbreviatesInputs(scene)
      ? [`w·x ${this.showsTheta ? "− θ" : "+ b"} ${equals(z - b, b)} ${short(z - b)}`, [z - b, b]]
      : [products.join(` +${NO_BREAK}`), [...x, ...step.before]]
    const bias = this.showsTheta ? `−${NO_BREAK}${factor(-b)}` : signed(b)
    return {
      terms: html`<p class="sum">${letter} ${abbreviatesInputs(scene) ? "=" : equals(...printed)} ${sum} ${bias}</p>`,
      result: `${INDENT}${equals(z, ...printed)} ${short(z)}`,
    }
  }

  get sum() {
    const { rule } = this.step
    const [{ y, z, output, isRight, error }] = this.visits
    const { terms, result } = this.working("z")
    const isTieMistake = z === 0 && tieOf(rule) === "mistake"
    const answer = isTieMistake ? "a tie, counted as" : `so ${statedOutput(output, rule)}:`
    const margin =
      this.scene.model.head(rule).band &&
      html`<p>${stated("y z", (2 * y - 1) * z + 0)}, which is ${error ? "under 1, so it pulls" : "clear of the band"}.</p>`
    return html`${terms} <p>${result}, ${answer} ${rightOrWrong(isRight)}</p>${margin}`
  }

  get formula() {
    const { scene, step, visits } = this
    const hasRestingPoint = scene.model.head(step.rule).band && visits.some(({ error }) => !error)
    return html`<p>${formulaInWords(scene.model, step)}${hasRestingPoint && ", with 0 for y unless y z < 1"}</p>`
  }

  /** What η is multiplied by, for the weight of input `k`, or past the last input for the bias. @param {number} k */
  #factors(k) {
    const each = this.visits.map(({ error, slope, x }) => [error, slope, x[k]].filter((one) => one !== undefined))
    if (each.length === 1) return each[0]
    return [each.reduce((sum, factors) => sum + factors.reduce((product, one) => product * one), 0) / each.length]
  }

  /** @param {number} k */
  #updateOf(k) {
    const { before, after, rule } = this.step
    const isBias = k === this.scene.model.width
    const [name, sign] = isBias && this.showsTheta ? ["θ", -1] : [this.scene.layers[0].symbols[k], 1]
    if (isBias && rule.learn_bias === "off") return html`<p>${name} stays ${short(sign * before[k])}</p>`
    const factors = this.#factors(k)
    const penalty = rule.l2 && !isBias ? [rule.l2, before[k]] : []
    const product = factors.map(factor).join("×")
    const nudge = penalty.length ? `(${product} − ${penalty.map(factor).join("×")})` : product
    const printed = [before[k], rule.lr, ...factors, ...penalty]
    const unpulled = before[k] + rule.lr * (factors.reduce((all, one) => all * one) - rule.l2 * before[k])
    const pull = after[k] - unpulled
    const isPulled = !isBias && pullsOf(rule).some(({ strength }) => Math.abs(pull) > 1e-9 * rule.lr * strength)
    const pulled = isPulled && ` ${signed(pull)}`
    if (pulled) printed.push(pull)
    return html`<p class="sum">${name} ${equals(...printed)} ${short(sign * before[k])} ${sign > 0 ? "+" : "−"}
      <b class="blue">${short(rule.lr)}×${nudge}</b>${pulled} ${equals(after[k], ...printed)}${NO_BREAK}<b>${short(sign * after[k])}</b></p>`
  }

  /** One line for each weight, or with many inputs, one for them all. */
  get updates() {
    const { scene, step, visits } = this
    const { width } = scene.model
    if (hasMemory(step.rule)) return optimizerInWords(scene, step)
    if (!abbreviatesInputs(scene))
      return [pullsInWords(step.rule), scene.layers[0].symbols.map((_, k) => this.#updateOf(k))]
    const factors = this.#factors(width)
    const all =
      visits.length > 1 || step.rule.l2
        ? html`<p>All ${grouped(width)} weights move by that rule.</p>`
        : html`<p>Each of the ${grouped(width)} weights gains <b class="blue">${[step.rule.lr, ...factors].map(factor).join("×")}</b> times its own ${scene.inputs.nounInSums}.</p>`
    return [all, pullsInWords(step.rule), this.#updateOf(width)]
  }
}
