// The "This step" card: the story of the moment on screen.

import { ACTIVATIONS } from "lab/core/evaluate.js"
import { analysis } from "lab/core/remote.js"
import { byId, html, put, rem } from "lab/dom.js"
import { clamp, counted, equals, printed, short } from "lab/numbers.js"
import { Arithmetic } from "lab/parts/arithmetic.js"
import { Chart } from "lab/picture/chart.js"
import { COLORS, Sketch } from "lab/picture/sketch.js"
import { svgOf } from "lab/picture/svg.js"

/** @import {Lab} from "lab/core/lab.js" */
/** @import {Now, Part} from "lab/types.js" */

const CURVE_REACH = 6

/** @param {Chart} chart @param {string} activation @param {number | null} z */
export function drawActivation(chart, activation, z) {
  const { output } = ACTIVATIONS[activation]
  const [left, right, bottom, top] = chart.window
  /** @param {number} at */
  const pointAt = (at) => [clamp(at, left, right), clamp(output(clamp(at, left, right)), bottom, top)]
  const places = Array.from({ length: 41 }, (_, at) => left + (at / 40) * (right - left))
  for (const level of [0, 1]) chart.level(level, "")
  chart.curve([...places, 0, 1e-9].sort((one, other) => one - other).map(pointAt), COLORS.ink, {
    width: chart.sketch.rem / 9,
  })
  if (z !== null) chart.dot(pointAt(z), COLORS.blue)
}

/** @param {string} activation */
export const curveWindow = (activation) =>
  activation === "linear" ? [-1, 2, -1, 2] : [-CURVE_REACH, CURVE_REACH, 0, 1]

/** Which of the four cases applies, beside the point's place on the activation curve. @param {Arithmetic} sums */
function theCase({ visits: [{ y, z, isRight, error }], step }) {
  const size = rem()
  const sketch = new Sketch(4.2 * size, 2.7 * size, size)
  drawActivation(
    new Chart(sketch, curveWindow(step.rule.activation), [0.35, 0.35, 0.35, 0.35]),
    step.rule.activation,
    z,
  )
  const overshoots = error * (2 * y - 1) < 0
  const force = isRight && !overshoots ? "pushes the line away" : "pulls the line toward itself"
  return html`<div class="spread"><p>Class ${y}, on the ${isRight ? "right" : "wrong"} side: it ${force}.</p>
    <span class="activation-curve">${svgOf(sketch, "The activation curve, with this point on it")}</span></div>`
}

/** @param {Now} now @param {boolean} isUnsent */
function opening({ scene, step, settings, view, isOnline }, isUnsent) {
  if (isUnsent && !isOnline) {
    return html`<p><b>Changed by hand</b></p><p>It cannot learn from here without a server. Step and Train go back to the run as it was.</p>`
  }
  const sum = scene.features.map(({ weight, symbol }) => `${weight}·${symbol}`).join(" + ")
  const rule = { step: "z > 0", linear: "z > 0.5" }[String(settings.activation)] ?? `σ(z) > ${settings.threshold}`
  const hint = scene.isStraight ? "Drag the line or the arrow's tip" : "Drag the curve or the weights"
  return html`<p><b>${step.kind === "edit" ? "Weights set by hand" : "The starting weights"}</b></p>
    <p class="sum">z = ${sum} ${view.theta === "on" ? "− θ" : "+ b"}</p><p>It says 1 where ${rule}.</p><hr>
    <p>${hint}${view.hide.includes("train") ? "." : html`, or press <b>Step</b> or <b>Train</b> to let it learn${step.kind === "edit" && " from here"}.`}</p>`
}

/** @param {Now} now @param {boolean} isUnsent whether the server has yet to read a change */
function story(now, isUnsent) {
  const { scene, step, phase, view, ending } = now
  if (step.kind === "pass") return html`<p>Passed ${counted(step.passed, "correct point")}, with nothing to change.</p>`
  if (!step.points.length) return opening(now, isUnsent)
  const sums = new Arithmetic(scene, step, view.theta === "on")
  const isBatch = step.points.length > 1
  const passed =
    step.passed > 0 && !ending && html`<p class="muted">Passed ${counted(step.passed, "correct point")}.</p>`
  const who = isBatch ? html`<p><b class="blue">A batch of ${counted(step.points.length, "point")}</b></p>` : sums.point
  if (phase === 1)
    return html`${passed}${who}<hr><p><b>${isBatch ? "How many does it get wrong?" : "Does it get this point right?"}</b></p>`

  const wrong = sums.visits.filter((visit) => !visit.isRight).length
  const isGraded = step.rule.activation !== "step"
  const verdict = isBatch
    ? html`<p>Wrong before this update: ${wrong}</p>`
    : html`${sums.sum}${isGraded && !ending && theCase(sums)}`
  if (phase === 2) return html`${passed}${who}${verdict}<hr><p><b>What happens to the weights?</b></p>`
  if (step.kind === "visit") return html`${who}${verdict}<hr><p>No mistake, so the weights stay.</p>`
  return html`${passed}${who}${verdict}<hr>${sums.formula}${sums.updates}<hr><p>${sums.effect}</p>`
}

/** @param {Now} now */
function networkStory({ scene, step, phase }) {
  if (!step.points.length || phase)
    return html`<p>Each unit h is the tanh of its own weighted sum, and ŷ = σ(v·h + b).</p>`
  const { effect } = new Arithmetic(scene, step, false)
  return html`<p>Backpropagation. ${effect}</p>`
}

/** @param {Lab} lab @returns {Part} */
export function thisStep(lab) {
  const optimum = analysis(lab, "settles")

  /** @param {Now} now */
  function notes(now) {
    const { scene, weights, settings, moment } = now
    const isMoved = settings.activation === "sigmoid" && settings.threshold !== 0.5
    const threshold =
      isMoved && html`<p>It says 1 above <b>ŷ = ${settings.threshold}</b>, the threshold under Scores.</p>`
    if (scene.hidden) return [networkStory(now), threshold]
    // Far from zero, w·x and b nearly cancel, so they need more digits.
    const offset = Math.max(1, ...scene.scaling.mean.map((mean, k) => Math.abs(mean / scene.scaling.scale[k])))
    const digits = Math.min(15, 4 + Math.floor(Math.log10(offset)))
    const own = scene.inOwnUnits(weights)
    const ownUnits = scene.units[0].symbols.map(
      (symbol, k) => `${symbol}\u00a0≈\u00a0${printed(Number(own[k].toPrecision(digits)))}`,
    )
    const mayGrow =
      settings.activation === "sigmoid" && !settings.l2 && settings.learn_bias === "on" && moment.frame > 0
    const norm = scene.model.norm(weights)
    return [
      threshold,
      scene.isStandardized && html`<p>In the data's own units: ${ownUnits.join(", ")}</p>`,
      mayGrow &&
        optimum.get()?.settles === false &&
        html`<p><b>‖w‖ ${equals(norm)} ${short(norm)}</b> will never settle: on these points, with no penalty, it grows for ever.</p>`,
    ]
  }

  return {
    show(now) {
      const isOpen = now.view.tab === "step"
      if (isOpen || !now.isPlaying)
        put(
          "step-card",
          now.scene.hidden || !now.scene.train.n ? "" : story(now, Boolean(lab.player.hold || lab.drawn)),
        )
      if (isOpen) put("step-notes", notes(now))
      if (now.isPlaying || lab.player.hold) return
      const told = now.moment.frame || now.moment.visit || now.phase ? byId("step-card").textContent : ""
      put("announcement", `${byId("headline").textContent}. ${now.ending?.words ?? told}`.replace(/\s+/g, " "))
    },
  }
}
