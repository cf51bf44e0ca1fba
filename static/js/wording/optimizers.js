// The arithmetic of an optimizer that remembers, with one weight's real numbers.

import { config } from "lab/config.js"
import { html } from "lab/dom.js"
import { abbreviatesInputs, capitalized, optimizerName } from "lab/model/notation.js"
import { optimizerOf, penaltiesOf, pullsOf, stepOfWeight } from "lab/model/rule.js"
import { subset } from "lab/model/scene.js"
import { equals, factor, largestSize, short, stated, superscript } from "lab/numbers.js"

/** @typedef {ReturnType<typeof stepOfWeight>} WeightStep */
/** @typedef {[string, string, number, number[]]} Line A symbol, its working, its value, and the numbers in that working. */

/** @type {Record<string, (step: WeightStep, rule: Values) => Line[]>} */
const WORKINGS = {
  momentum: ({ g, old: [v], kept }, { momentum }) => [
    ["v", `${momentum}×${factor(v)} + ${factor(g)}`, kept[0], [v, g]],
  ],
  adam({ g, old, kept: [m, s], t, direction }) {
    const power = superscript(t)
    const root = `√(${short(s)} / (1 − 0.999${power}))`
    // The 10⁻⁸ is written only where it shows in the result.
    const isFlat = Math.sqrt(s / (1 - 0.999 ** t)) < 1e-5
    const unbiased = `(${short(m)} / (1 − 0.9${power})) / ${isFlat ? `(${root} + 10⁻⁸)` : root}`
    const squared = short(g).includes("e") ? `(${short(g)})²` : `${factor(g)}²`
    return [
      ["m", `0.9×${factor(old[0])} + 0.1×${factor(g)}`, m, [old[0], g]],
      ["s", `0.999×${short(old[1])} + 0.001×${squared}`, s, [old[1], g]],
      ["m̂/√ŝ", unbiased, direction, [m, s]],
    ]
  },
}

/** From the slope g to the new weight. @param {string} symbol @param {WeightStep} step @param {Values} rule */
export function workingLines(symbol, step, rule) {
  const { weight, direction, stepped, pulled } = step
  /** @type {Line} */
  const last = [
    symbol,
    `${short(weight)} − ${short(rule.lr)}×${factor(direction)}`,
    stepped,
    [weight, rule.lr, direction],
  ]
  const lines = [...WORKINGS[optimizerOf(rule)](step, rule), last].map(
    ([name, working, value, used]) =>
      `${name} ${equals(...used)} ${working} ${equals(value, ...used)}\u00a0${short(value)}`,
  )
  return pulled === stepped ? lines : [...lines, `The ${pullsOf(rule)[0].title} pulls it to ${short(pulled)}.`]
}

/** The optimizer's formulas, and one weight worked through. @param {Scene} scene @param {Step} step */
export function optimizerInWords(scene, step) {
  const { model, train, weightSymbols } = scene
  const { before, points, rule } = step
  const withoutPenalties = { ...rule, ...Object.fromEntries(penaltiesOf(rule).map(({ setting }) => [setting, 0])) }
  const slopes = model.gradient(before, subset(train, points), withoutPenalties)
  // The first weight can be followed from step to step, but the first of many pixels is always blank.
  const inFirstUnit = slopes.slice(0, model.width).map(Math.abs)
  const place = abbreviatesInputs(scene) ? Math.max(0, inFirstUnit.indexOf(largestSize(inFirstUnit))) : 0
  const [symbol, worked] = [weightSymbols[place], stepOfWeight(model, step, place, slopes[place])]
  const formulas = config.optimizers[optimizerOf(rule)].formulas.slice(0, 3)
  const lines = workingLines(model.isNeuron ? symbol : "w", worked, rule)
  return html`<p>${capitalized(optimizerName(rule))}: ${formulas.map((formula, at) => html`${at > 0 && ", "}<span class="unbroken">${formula}</span>`)}</p>
    <p>For ${symbol}, <b class="blue">${stated("g", worked.g)}</b>:</p>${lines.map((line) => html`<p class="sum">${line}</p>`)}`
}
