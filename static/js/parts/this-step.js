// The "This step" card: the story of the moment on screen.

import { ACTIVATIONS, activationOf } from "lab/core/evaluate.js"
import { shows } from "lab/core/marks.js"
import { conditionOf, labelOf, sumOf, writtenWeights } from "lab/core/notation.js"
import { analysis, fixedBias } from "lab/core/remote.js"
import { byId, html, put, rem } from "lab/dom.js"
import { clamp, counted, equals, grouped, printed, short } from "lab/numbers.js"
import { Arithmetic } from "lab/parts/arithmetic.js"
import { practice } from "lab/parts/practice.js"
import { Chart } from "lab/picture/chart.js"
import { COLORS, Sketch } from "lab/picture/sketch.js"
import { svgOf } from "lab/picture/svg.js"

/** @import {Lab} from "lab/core/lab.js" */
/** @import {Now, Part} from "lab/types.js" */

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

/** Which of the four cases applies, beside the point's place on the activation curve. @param {Arithmetic} sums */
function theCase({ visits: [{ y, z, isRight, error }], step }) {
  const size = rem()
  const sketch = new Sketch(4.2 * size, 2.7 * size, size)
  drawActivation(new Chart(sketch, activationOf(step.rule).window, [0.35, 0.35, 0.35, 0.35]), step.rule.activation, z)
  const overshoots = error * (2 * y - 1) < 0
  const force = isRight && !overshoots ? "pushes the line away" : "pulls the line toward itself"
  return html`<div class="spread"><p>Class ${y}, on the ${isRight ? "right" : "wrong"} side: it ${force}.</p>
    <span class="activation-curve">${svgOf(sketch, "The activation curve, with this point on it")}</span></div>`
}

/** How to move the line, by hand or by training. @param {Now} now */
function invitation(now) {
  const { scene, weights, settings, step, view } = now
  const handles =
    settings.learn_bias === "on"
      ? ["the line or the arrow's tip", "the curve or the weights"]
      : ["the arrow's tip", "the weights"]
  const drag = `Drag ${handles[scene.isStraight ? 0 : 1]}`
  if (view.hide.includes("train")) return html`${drag}.`
  if (shows(now, "headline") && !scene.model.mistakes(weights, scene.train, settings))
    return html`No point is wrong. ${drag} until some are, and press <b>Train</b> to watch the neuron mend it.`
  return html`${drag}, or press <b>Train</b> to let the neuron learn${step.kind === "edit" && " from here"}.`
}

/** @param {Now} now @param {boolean} isStranded */
function opening(now, isStranded) {
  const { scene, step, settings, view } = now
  if (isStranded) {
    return html`<p><b>Changed by hand</b></p><p>It cannot learn from here without a server. Step and Train go back to the run as it was.</p>`
  }
  const goal = html`<b>The goal is a ${scene.isStraight ? "line" : "curve"} that parts the orange dots from the dark squares.</b>`
  return html`<div class="goal"><p>${step.kind === "edit" ? html`<b>Weights set by hand.</b>` : goal} ${invitation(now)}</p><hr></div>
    <p class="sum">${sumOf(scene, view)}</p><p>It says ${labelOf(1, settings)} where ${conditionOf(settings)}.</p>`
}

/** @param {Now} now @param {boolean} isStranded whether a hand has set weights that nothing can train */
function story(now, isStranded) {
  const { scene, step, phase, view, ending } = now
  if (step.kind === "pass") return html`<p>Passed ${counted(step.passed, "correct point")}, with nothing to change.</p>`
  if (!step.points.length) return opening(now, isStranded)
  const sums = new Arithmetic(scene, step, view.theta === "on")
  const isBatch = step.points.length > 1
  const passed =
    step.passed > 0 && !ending && html`<p class="muted">Passed ${counted(step.passed, "correct point")}.</p>`
  const who = isBatch ? html`<p><b class="blue">A batch of ${counted(step.points.length, "point")}</b></p>` : sums.point
  if (phase === 1)
    return html`${who}<hr><p><b>${isBatch ? "How many does it get wrong?" : "Does it get this point right?"}</b></p>`

  const wrong = sums.visits.filter((visit) => !visit.isRight).length
  const isGraded = !activationOf(step.rule).outputsClass
  const verdict = isBatch
    ? html`<p>Wrong before this update: ${wrong}</p>`
    : html`${sums.sum}${isGraded && !ending && !phase && theCase(sums)}`
  if (phase === 2) return html`${passed}${who}${verdict}<hr><p><b>What happens to the weights?</b></p>`
  if (step.kind === "visit") return html`${who}${verdict}<hr><p>No mistake, so the weights stay.</p>`
  return html`${passed}${who}${verdict}<hr>${sums.formula}${sums.updates}<hr><p>${sums.effect}</p>`
}

/** Of a training loop written elsewhere, only the weights are known. @param {Now} now @param {boolean} isHeld */
function replayedStory({ scene, moment, settings, view }, isHeld) {
  const place = moment.frame ? `Update ${grouped(moment.frame)} of the history` : "The starting weights"
  return html`<p><b>${isHeld ? "Changed by hand" : place}</b></p>
    <p class="sum">${sumOf(scene, view)}</p><p>It says ${labelOf(1, settings)} where ${conditionOf(settings)}.</p>`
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
  const exercise = practice(lab)
  const optimum = analysis(lab, "settles")

  /** @param {Now} now */
  function isAtFirstScreen({ scene, step, view }) {
    const isAlone = !lab.lesson && view.present === "off" && !view.hide.includes("train")
    return isAlone && step.kind === "start" && scene.isPlain && scene.hasBothClasses && view.tab === "step"
  }

  /** @param {Now} now */
  function card(now) {
    if (now.scene.hidden || !now.scene.train.n) return ""
    return lab.opened.isHistory
      ? replayedStory(now, lab.player.hold !== null)
      : story(now, lab.player.hold !== null && !lab.connection.host.can.engine)
  }

  /** @param {Now} now */
  function notes(now) {
    const { scene, weights, settings, moment, view } = now
    const { outputsProbability } = activationOf(settings)
    const isMoved = outputsProbability && settings.threshold !== 0.5
    const threshold =
      isMoved && html`<p>It says 1 above <b>ŷ = ${settings.threshold}</b>, the threshold under Scores.</p>`
    if (scene.hidden) return [networkStory(now), threshold]
    const digits = Math.min(15, 4 + scene.digitsLost)
    const own = scene.scaling.inOwnUnits(weights)
    const ownUnits = writtenWeights(scene, view).map(
      ({ symbol, sign }, k) => `${symbol}\u00a0≈\u00a0${printed(sign * Number(own[k].toPrecision(digits)))}`,
    )
    const mayGrow = outputsProbability && !settings.l2 && moment.frame > 0 && shows(now, "headline")
    const norm = scene.model.norm(weights)
    return [
      threshold,
      scene.isStandardized && html`<p>In the data's own units: ${ownUnits.join(", ")}</p>`,
      mayGrow &&
        optimum.get({ bias: fixedBias(now) })?.settles === false &&
        html`<p><b>‖w‖ ${equals(norm)} ${short(norm)}</b> will never settle: on these points, with no penalty, it grows for ever.</p>`,
    ]
  }

  return {
    ...exercise,
    show(now) {
      exercise.show?.(now)
      const isOpening = isAtFirstScreen(now)
      byId("side").classList.toggle("opening", isOpening)
      put(
        "goal",
        isOpening && html`<b>Find a line that parts dots from squares.</b> Drag the arrow's tip, or press Train.`,
      )
      if (now.view.practice === "on") return
      const isOpen = now.view.tab === "step"
      if (isOpen || !now.isPlaying) put("step-card", card(now))
      if (isOpen) put("step-notes", notes(now))
      if (now.isPlaying || lab.player.hold) return
      const told = now.moment.frame || now.moment.visit || now.phase ? byId("step-card").textContent : ""
      put(
        "announcement",
        `${byId("headline").textContent}. ${byId("ending").innerText.split("\n")[0] || told}`.replace(/\s+/g, " "),
      )
    },
  }
}
