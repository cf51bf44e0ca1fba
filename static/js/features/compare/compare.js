// The Compare tab: each rule's own line on the same points, two reference lines, and the user's pinned ones.

import { all, byId, html, paragraphs, put, rem, set } from "lab/dom.js"
import { COLORS, pathOf, Sketch } from "lab/drawing/sketch.js"
import { svgOf } from "lab/drawing/svg.js"
import { classOf, cutOf, headOf, tiesOf } from "lab/model/heads.js"
import { inputsInWords, modelInWords } from "lab/model/notation.js"
import { fixedBias, pullsOf } from "lab/model/rule.js"
import { fixed, grouped, short, stated } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"
import { ringSize } from "lab/picture/marks/verdicts.js"

/** @import {LineStyle} from "lab/picture/field.js" */

// Every line's loss is the one that the logistic optimum minimises.
const LOGISTIC = "sigmoid"

/** Each line's look, and the activation that reads it. One that `trains` is a twin of the run.
 * @type {Record<string, LineStyle & {activation: string, trains?: boolean}>} */
const LINES = {
  step: { name: "step", activation: "step", trains: true, color: COLORS.ochre, dash: [], labelAt: 0 },
  sigmoid: { name: "sigmoid", activation: LOGISTIC, trains: true, color: COLORS.blue, dash: [], labelAt: 1 },
  optimum: { name: "optimum", activation: LOGISTIC, color: COLORS.purple, dash: [0.7, 0.35], labelAt: 0.22 },
  widest: { name: "max margin", activation: "step", color: COLORS.teal, dash: [0.2, 0.25], labelAt: 0.78 },
}

/** @param {{color: string, dash: number[]}} style */
function swatch({ color, dash }) {
  const size = rem()
  const sketch = new Sketch(1.8 * size, size, size)
  const ends = [0, 1.8 * size].map((x) => [x, size / 2])
  sketch.lines.push({ ...pathOf(ends), color, width: size / 4, dash: dash.map((length) => length * size) })
  return svgOf(sketch)
}

/** Three decimals, or more where those would all be zero. @param {number} margin */
const printedMargin = (margin) => (margin >= 0.001 ? fixed(margin, 3) : short(margin))

/** The distance to the nearest point, if none is wrong. @param {Now} now @param {Weights} weights @param {number} cut @param {number[]} ties */
function marginOf({ scene: { model, train } }, weights, cut, ties) {
  const beyondCut = model.scores(weights, train.inputs, cut)
  const norm = model.norm(weights)
  if (!norm || !train.n || beyondCut.some((z, at) => classOf(z, train.y[at], ties) !== train.y[at])) return "none"
  return printedMargin(beyondCut.reduce((least, z) => Math.min(least, Math.abs(z)), Infinity) / norm)
}

/** The λ under which the optimum is lowest: the run's, or else that of scikit-learn's default. @param {Now} now @returns {number} */
const lambdaOf = (now) => (referencesOf(now).value?.optimum?.isStandIn ? 1 / now.scene.train.n : now.settings.l2)

/** Without the penalty, and with it if there is one. @param {Now} now @param {Weights} weights */
function lossesOf(now, weights) {
  const { model, train } = now.scene
  const l2 = lambdaOf(now)
  const loss = model.loss(weights, train, { activation: LOGISTIC })
  return [fixed(loss, 4), l2 ? fixed(loss + (l2 / 2) * model.norm(weights) ** 2, 4) : ""]
}

/** Where each rule that is not on screen stands in its own run. @param {Now} now */
function twinNotes(now) {
  const { scene, moment, twins } = now
  const epochOf = (/** @type {number} */ visit) => grouped(Math.ceil(visit / scene.train.n))
  return Object.entries(LINES).map(([key, { name, activation, trains }]) => {
    const buffer = trains && key !== soleActivation(now) && moment.visit && twins.bufferAt({ activation }, moment.visit)
    if (!buffer) return false
    return buffer.isComplete && buffer.endVisit <= moment.visit
      ? `The ${name}'s own run ended in epoch ${epochOf(buffer.endVisit)}.`
      : `The ${name} is held at epoch ${epochOf(moment.visit)}, level with this run, and has further to go.`
  })
}

/** @param {Now} now @param {any} found */
function notesOn(now, found) {
  const { scene, settings } = now
  const penalty = `(λ/2)‖w‖², with ${stated("λ", lambdaOf(now))}`
  const space = inputsInWords(scene)
  const model = modelInWords(now)
  return [
    ...twinNotes(now),
    `Margin: the distance to the nearest point${space ? `, measured in ${space}` : ""}, if no point is wrong.
      Loss: cross-entropy.${settings.l2 ? ` The last column adds ${penalty}.` : ""}`,
    ...pullsOf(settings).map(
      ({ title }) => `The optimum and the losses leave out the ${title}, under which the two rules train.`,
    ),
    settings.loss === "squared" && "The sigmoid trains on the squared loss, so it does not head for the optimum.",
    settings.loss === "hinge" && "The step trains on the hinge loss, so it does not stop at the first line that works.",
    settings.threshold !== 0.5 && `The sigmoid and the optimum are drawn at the threshold, ${settings.threshold}.`,
    settings.learn_bias === "off" && "Every line keeps the fixed b.",
    found.optimum?.isStandIn &&
      `Without a penalty there is no optimum: w grows for ever. Shown is scikit-learn's default, C = 1, which adds ${penalty}.`,
    found.widest
      ? `The band's edges are z = ±${short(found.widest.edge)}, and the boxed points on them are the support vectors.`
      : model
        ? `With ${model}, no weights leave a gap between the classes, so there is no maximum margin.`
        : "No line separates these points, so none has a margin.",
  ].filter(Boolean)
}

/** @param {Sketch} sketch @param {Viewport} viewport @param {Field} field @param {{support: number[], edge: number}} widest */
function drawBand(sketch, viewport, field, { support, edge }) {
  sketch.areas.push({ rings: field.bands([-edge, edge])[0], color: COLORS.teal, alpha: 0.11 })
  const places = support.map((point) => viewport.train[point])
  sketch.dots(places, { shape: "square", size: ringSize(viewport), stroke: COLORS.teal, width: sketch.rem / 7 })
}

/** The activation, if the run has had no other so far. @param {Now} now @returns {string | null} */
function soleActivation({ doc, moment, settingsAt }) {
  const { activation } = settingsAt(0)
  const isChanged = doc.edits.some(
    (edit) => edit.visit <= moment.visit && (edit.settings?.activation ?? activation) !== activation,
  )
  return isChanged ? null : activation
}

/** @param {Now} now */
const referencesOf = (now) => now.replies.analysis("lines", { l2: now.settings.l2, bias: fixedBias(now) })

/** @param {Now} now @param {Weights} onScreen */
function linesOf(now, onScreen) {
  const { settings, moment, scene, twins } = now
  const found = referencesOf(now).value
  return Object.entries(LINES).map(([key, line]) => {
    const { activation } = line
    const isOnScreen = key === soleActivation(now)
    const isTwin = line.trains && !isOnScreen && scene.train.n > 0
    const own = isOnScreen ? onScreen : found?.[key]?.weights
    /** @type {Weights | null} */
    const weights = isTwin ? twins.weightsAt({ activation }, moment.visit) : own
    const style = isOnScreen ? { ...line, color: COLORS.oxblood } : line
    return { key, weights, rule: { ...settings, activation }, isOnScreen, style, about: found?.[key] }
  })
}

/** @param {Now} now @param {string} key @param {Weights} weights @param {Values} rule @param {number} [margin] */
function fillRow(now, key, weights, rule, margin) {
  put(`margin-${key}`, margin ? printedMargin(margin) : marginOf(now, weights, cutOf(rule), tiesOf(rule)))
  const [loss, penalised] = lossesOf(now, weights)
  put(`loss-${key}`, loss)
  put(`penalised-${key}`, penalised)
}

/** @param {Actions} actions @returns {Part} */
export function compare(actions) {
  const boxes = all("[data-line]")
  for (const box of boxes) {
    box.addEventListener("change", () =>
      actions.setView({ hide_lines: boxes.filter((one) => !one.checked).map((one) => one.dataset.line) }),
    )
  }

  return {
    hidesRun: (now) => now.view.hide_lines.some((line) => line === soleActivation(now)),
    show(now) {
      const { scene, settings, view } = now
      for (const box of boxes) set(box, "checked", !view.hide_lines.includes(box.dataset.line))
      const lines = linesOf(now, now.weights)
      for (const { key, weights, rule, style, about } of lines) {
        put(`swatch-${key}`, swatch(style))
        if (weights) fillRow(now, key, weights, rule, about?.margin)
        else {
          put(`margin-${key}`, about === null || !scene.hasBothClasses ? "no such line" : "…")
          for (const column of ["loss", "penalised"]) put(`${column}-${key}`, "")
        }
      }
      const { value: found, placeholder } = referencesOf(now)
      byId("compare").classList.toggle("penalised", lambdaOf(now) > 0)
      put("name-optimum", found?.optimum?.isStandIn ? "Optimum at C = 1" : "Logistic optimum")

      // Adaline's line, or one that changed its rule on the way, is none of the four.
      const isAmongThem = lines.some((line) => line.isOnScreen)
      set(byId("row-screen"), "hidden", isAmongThem)
      put("swatch-screen", swatch({ color: COLORS.oxblood, dash: [] }))
      put("name-screen", `On screen${soleActivation(now) ? `: ${headOf(settings).name}` : ""}`)
      fillRow(now, "screen", now.weights, settings)

      const rows = now.pins.map(({ label, weights, cut }, at) => {
        return html`<tr><th scope="row">Pin ${at + 1}: ${label}</th><td>${marginOf(now, weights, cut, tiesOf(settings))}</td>${lossesOf(now, weights).map((loss) => html`<td>${loss}</td>`)}</tr>`
      })
      put("pins", rows)
      const waiting = scene.hasBothClasses
        ? placeholder
        : "The optimum and the maximum margin need points of both classes."
      put("compare-notes", paragraphs(found ? notesOn(now, found) : [waiting]))
    },
    draw(now, viewport, sketch) {
      const { scene, view } = now
      for (const { key, weights, rule, style, isOnScreen, about } of linesOf(now, now.shown)) {
        if (!weights || view.hide_lines.some((line) => line === key)) continue
        const field = new Field(viewport, scene.model, weights)
        if (about?.support) drawBand(sketch, viewport, field, about)
        field.drawLine(sketch, cutOf(rule), style, isOnScreen)
      }
    },
  }
}
