// The words of practice: the question, what is said of a wrong answer, and the working.

import { button, html } from "lab/dom.js"
import { faultsIn } from "lab/features/practice/marking.js"
import { numberField } from "lab/fields.js"
import { headOf } from "lab/model/heads.js"
import { conditionOf, writtenWeights } from "lab/model/notation.js"
import { equals, short } from "lab/numbers.js"
import { Arithmetic, scoreFormula, whyWeightsStay } from "lab/wording/arithmetic.js"

/** The new weights begin as the old ones, so that a visit with no update takes no typing. @param {Now} now @param {PracticeTask} task */
export function formOf(now, task) {
  const { scene, view, moment } = now
  const written = writtenWeights(scene, view).map(({ symbol, sign }, k) => ({
    symbol,
    value: sign * task.before[k] + 0,
  }))
  const stated = written.map(({ symbol, value }) => [symbol, equals(value), short(value)].join("\u00a0"))
  const hasProducts = !scene.readsAxes && !scene.isStandardized
  const inputs = scene.features.map(({ symbol }, k) => `${symbol} ${equals(task.x[k])} ${short(task.x[k])}`)
  const fields = written.map(
    ({ symbol, value }) => html`<label>${symbol} ${numberField(`New ${symbol}`, { value: short(value) })}</label>`,
  )
  const choices = ["right", "wrong"].map(
    (verdict) => html`<label class="check"><input type="radio" name="verdict" value="${verdict}"> ${verdict}</label>`,
  )
  return html`<div id="practice-point" data-visit="${moment.visit}">${new Arithmetic(scene, task.step, view.theta === "on").point}
    ${hasProducts && html`<p>Its inputs: ${inputs.join(", ")}</p>`}<p>${stated.join(", ")}</p></div>
    <label class="row">${scoreFormula(scene, view)} = ${numberField("z", { "aria-describedby": "practice-point" })}</label>
    <div class="row" role="radiogroup" aria-label="The verdict">The neuron gets it ${choices}</div>
    <div>The new weights are<div class="row">${fields}</div></div>
    ${task.decimals !== null && html`<p class="muted">You may round to ${task.decimals} decimals.</p>`}
    <div class="row"><button class="primary">Check</button>
    <button type="button" data-action="seeWorking">See the working</button></div>`
}

/** @param {PracticeTask} task @param {PracticeAnswer} answer @param {string | null} slip */
export function feedbackOn(task, answer, slip) {
  const fault = {
    z: "That is not z.",
    verdict: "z is right, but the verdict is not.",
    weights: "z and the verdict are right, but the new weights are not.",
  }[faultsIn(task, answer).first ?? "weights"]
  return html`<p><b class="oxblood">${fault}</b> ${slip} Try again.</p>`
}

/** @param {Now} now @param {PracticeTask} task */
export function workingOf({ scene, view }, { step }) {
  const sums = new Arithmetic(scene, step, view.theta === "on")
  const update = step.kind === "update" ? [sums.formula, sums.updates] : whyWeightsStay(scene.model, step.rule)
  return html`<div class="card">${sums.sum}${update}${button("skipVisit", "Next point")}</div>`
}

/** The bias's formula starts a line of its own, so that none is broken. @param {string[] | null} sentences @param {Values} rule */
export function ruleOf(sentences, rule) {
  if (!sentences) return null
  const [output, update, rate] = sentences
  const verdict = headOf(rule).outputsClass ? "" : ` It says 1 where ${conditionOf(rule)}.`
  return [output + verdict, ...`${update} ${rate}`.split("\n")].map((line) => html`<p>${line}</p>`)
}
