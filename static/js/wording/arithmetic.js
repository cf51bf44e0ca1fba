// One unit's sums in a step, with its real numbers, in the teacher's notation. A line with a rounded number gets ≈.

import { html } from "lab/dom.js"
import { activationOf, tieOf } from "lab/model/evaluate.js"
import { classNames, hasManyInputs, labelAndName, labelOf, notationOf, nudgeOf } from "lab/model/notation.js"
import { equals, factor, grouped, isShort, short } from "lab/numbers.js"

/** @import {Scene} from "lab/model/scene.js" */
/** @import {Step, Values} from "lab/types.js" */

const NO_BREAK = "\u00a0"
export const INDENT = NO_BREAK.repeat(3)

/** @param {boolean} isRight */
export const rightOrWrong = (isRight) =>
  isRight ? html`<b class="teal">right</b>` : html`<b class="oxblood">wrong</b>`

/** @param {Scene} scene @param {number} at a place among the training points */
const inputsAt = ({ train, model }, at) => Array.from(train.inputs.subarray(at * model.width, (at + 1) * model.width))

/** What a point brings, in the data's own units. Null where that is too much to write. @param {Scene} scene @param {number} row */
function ownValues(scene, row) {
  const { columns, features } = scene
  if (hasManyInputs(scene)) return null
  if (columns.inputs) return Array.from(columns.inputs.subarray(row * features.length, (row + 1) * features.length))
  const isAlongOneAxis = scene.predictsNumber && !features.some(({ name }) => name.includes("x2"))
  return scene.coordinates(row).slice(0, isAlongOneAxis ? 1 : 2)
}

/** @param {number[]} values */
const inBrackets = (values) => (values.length > 1 ? `(${values.map(short).join(", ")})` : short(values[0]))

/** Its class, or its number. @param {Scene} scene @param {number} y @param {Values} settings */
function labelInWords(scene, y, settings) {
  if (scene.predictsNumber) return `y${NO_BREAK}${equals(y)}${NO_BREAK}${short(y)}`
  if (scene.classes.length === 2) return `class${NO_BREAK}${labelAndName({ scene, settings }, y)}`
  const name = classNames({ scene, settings })[y]
  return /^\d/.test(name) ? `class${NO_BREAK}${name}` : name
}

/** Which point it is, and what the model reads of it.
 * @param {Scene} scene @param {number} at a place among the training points @param {Values} rule */
export function pointInWords(scene, at, rule, tellsLabel = true) {
  const row = scene.train.rows[at]
  const values = ownValues(scene, row)
  const verb = values?.length === 1 ? `has x ${equals(...values)}` : values?.every(isShort) ? "is" : "≈"
  const place = values && ` ${verb} ${inBrackets(values)}`
  const label = tellsLabel && `, ${labelInWords(scene, scene.columns.labels[row], rule)}`
  const scaled =
    values &&
    scene.isStandardized &&
    html`<p>${scene.scaledAs.replace(/./, (first) => first.toUpperCase())}: ${inBrackets(inputsAt(scene, at))}</p>`
  return html`<p><b class="blue">Point ${row + 1}</b>${place}${label}</p>${scaled}`
}

/** What follows the update under an L1 penalty. @param {Values} rule */
export const pullOfL1 = ({ l1, lr }) =>
  l1 > 0 && html`<p>Then L1 pulls each w toward 0, by up to ${short(lr * l1)}.</p>`

export class Arithmetic {
  /** @param {Scene} scene @param {Step} step @param {boolean} showsTheta */
  constructor(scene, step, showsTheta) {
    const { rule, before } = step
    this.scene = scene
    this.step = step
    this.showsTheta = showsTheta
    this.visits = step.points.map((point) => {
      const judged = scene.model.judge(before, scene.train, point, rule)
      const slope = activationOf(rule).slope?.(judged.output)
      return { ...judged, x: inputsAt(scene, point), error: notationOf(rule).scale * judged.error, slope }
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
    const [sum, printed] = hasManyInputs(scene)
      ? [`w·x ${this.showsTheta ? "− θ" : "+ b"} ${equals(z - b, b)} ${short(z - b)}`, [z - b, b]]
      : [products.join(` +${NO_BREAK}`), [...x, ...step.before]]
    const bias = this.showsTheta ? `−${NO_BREAK}${factor(-b)}` : `${b < 0 ? "−" : "+"}${NO_BREAK}${short(Math.abs(b))}`
    return {
      terms: html`<p class="sum">${letter} ${hasManyInputs(scene) ? "=" : equals(...printed)} ${sum} ${bias}</p>`,
      result: `${INDENT}${equals(z, ...printed)} ${short(z)}`,
    }
  }

  get sum() {
    const { rule } = this.step
    const [{ z, output, isRight }] = this.visits
    const { terms, result } = this.working("z")
    const isTieMistake = z === 0 && tieOf(rule) === "mistake"
    const answer = isTieMistake ? "a tie, counted as" : `so ŷ ${equals(output)} ${labelOf(output, rule)}:`
    return html`${terms} <p>${result}, ${answer} ${rightOrWrong(isRight)}</p>`
  }

  get formula() {
    const { rule, points } = this.step
    return html`<p>w ← w + <b class="blue">${nudgeOf(rule, points.length > 1)}</b></p>`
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
    const pull = rule.l1 && !isBias ? after[k] - unpulled : 0
    const pulled =
      Math.abs(pull) > 1e-9 * rule.lr * rule.l1 && ` ${pull < 0 ? "−" : "+"}${NO_BREAK}${short(Math.abs(pull))}`
    if (pulled) printed.push(pull)
    return html`<p class="sum">${name} ${equals(...printed)} ${short(sign * before[k])} ${sign > 0 ? "+" : "−"}
      <b class="blue">${short(rule.lr)}×${nudge}</b>${pulled} ${equals(after[k], ...printed)}${NO_BREAK}<b>${short(sign * after[k])}</b></p>`
  }

  /** One line for each weight, or with many inputs, one for them all. */
  get updates() {
    const { scene, step, visits } = this
    const { width } = scene.model
    if (!hasManyInputs(scene)) return [pullOfL1(step.rule), scene.layers[0].symbols.map((_, k) => this.#updateOf(k))]
    const factors = this.#factors(width)
    const all =
      visits.length > 1 || step.rule.l2
        ? html`<p>All ${grouped(width)} weights move by that rule.</p>`
        : html`<p>Each of the ${grouped(width)} weights gains <b class="blue">${[step.rule.lr, ...factors].map(factor).join("×")}</b> times its own ${scene.imageSide ? "pixel" : "input"}.</p>`
    return [all, pullOfL1(step.rule), this.#updateOf(width)]
  }
}
