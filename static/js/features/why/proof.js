// The convergence proof, live: w·u grows like k and ‖w‖ only like √k, so the updates must run out.

import { config } from "lab/config.js"
import { restart } from "lab/document/changes.js"
import { button, html } from "lab/dom.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS } from "lab/drawing/sketch.js"
import { headOf } from "lab/model/heads.js"
import { inputsInWords, listed, notationOf } from "lab/model/notation.js"
import { departuresOf, plainSettings } from "lab/model/rule.js"
import { equals, grouped, short, tidy } from "lab/numbers.js"
import { drawGamma, drawRadius } from "lab/picture/marks/margins.js"
import { UPDATES, WEIGHTS } from "lab/playback/frames.js"

/** @typedef {{radius: number, gamma: number, direction: number[], bound: number}} Bound */

const CONDITIONS = { activation: "step", start: "zero", batch: 1, learn_bias: "on" }

/** The theorem's conditions that this run breaks. @param {Now} now */
function unmet({ scene, settings, buffer, doc, isHeld }) {
  const needs = {
    "one neuron": !scene.hidden,
    "the step function": headOf(settings).outputsClass,
    "a start at zero": buffer.run.start.every((weight) => weight === 0),
    "one point at a time": settings.batch === 1,
    ...Object.fromEntries(departuresOf(settings).map(({ words }) => [words, false])),
    "a bias that learns": settings.learn_bias === "on",
    "no edits during the run": !isHeld && !doc.edits.some((edit) => edit.weights || edit.settings),
  }
  return Object.entries(needs).flatMap(([need, isMet]) => (isMet ? [] : [need]))
}

/** A card may speak of one half of the proof, by drawing only its mark. @param {Now} now */
function halvesOf({ lesson, view }) {
  const [hasFloor, hasCeiling] = [view.draw.includes("gamma"), view.draw.includes("radius")]
  return lesson && hasFloor !== hasCeiling ? { hasFloor, hasCeiling } : { hasFloor: true, hasCeiling: true }
}

/** On log scales the two limits are straight, and meet at the bound. @param {Sketch} sketch @param {Now} now @param {Bound} found */
function drawLimits(sketch, now, { radius, gamma, direction, bound }) {
  const { buffer, moment, settings } = now
  const { rem } = sketch
  const lr = settings.lr * notationOf(settings).scale
  const log = (/** @type {number[]} */ point) => point.map(Math.log)
  const end = Math.max(bound, 1.5)
  const [floor, ceiling, meeting] = [log([1, gamma * lr]), log([1, radius * lr]), log([bound, bound * gamma * lr])]
  const chart = new Chart(sketch, [0, Math.log(end), floor[1], Math.log(end * gamma * lr)], [1, 1, 1.9, 1])
  const { hasFloor, hasCeiling } = halvesOf(now)
  if (hasFloor && hasCeiling) chart.polygon([floor, meeting, ceiling], COLORS.ink, 0.06)
  const limits = [...(hasFloor ? [floor] : []), meeting, ...(hasCeiling ? [ceiling] : [])]
  chart.curve(limits, COLORS.muted, { width: rem / 10 })
  const { left, right, top, bottom } = chart.box
  if (hasCeiling)
    sketch.label([left, top + 0.2 * rem], "Rη√k: the most ‖w‖ can be", { align: "left", color: COLORS.oxblood })
  if (hasFloor)
    sketch.label([right, bottom - 0.6 * rem], "kγη: the least w·u can be", { align: "right", color: COLORS.blue })
  sketch.label([left, bottom + rem], "k = 1", { align: "left", color: COLORS.muted })
  sketch.label([(left + right) / 2, bottom + rem], "log scales", { color: COLORS.muted })
  const lastUpdate = `k = ${grouped(Math.floor(tidy(bound)))}`
  sketch.label([right, bottom + rem], lastUpdate, { align: "right", color: COLORS.muted })

  const frames = [...buffer.samples(moment.frame, 400), buffer.frame(moment.frame)].filter((frame) => frame[UPDATES])
  const along = frames.map((frame) =>
    log([frame[UPDATES], direction.reduce((sum, u, k) => sum + u * frame[WEIGHTS + k], 0)]),
  )
  const lengths = frames.map((frame) => log([frame[UPDATES], Math.hypot(...frame.subarray(WEIGHTS))]))
  /** @param {number[][]} curve @param {string} color @param {string} name @param {number} rise of its name, in rem */
  function drawCurve(curve, color, name, rise) {
    const last = curve.at(-1)
    if (!last) return
    chart.curve(curve, color)
    chart.dot(last, color)
    const [x, y] = chart.at(last)
    sketch.tag([x + 1.4 * rem, y + rise * rem], name, { color })
  }
  if (hasCeiling) drawCurve(lengths, COLORS.oxblood, "‖w‖", -0.7)
  if (hasFloor) drawCurve(along, COLORS.blue, "w·u", 0.7)
}

/** @param {Actions} actions @returns {WhyQuestion} */
export function proof(actions) {
  return {
    answer(now) {
      const { value: found, placeholder } = now.replies.analysis("bound")
      if (!found) return { text: placeholder }
      const inputs = inputsInWords(now.scene)
      if (found.bound === null) {
        const lack = inputs ? `On ${inputs} there is no such line` : "These have no such line"
        return {
          text: html`<p>The theorem ${now.scene.hidden > 0 && "is about one neuron, not the network on screen. It "}needs points that a line separates. ${lack}, so it sets no limit to the updates.</p>`,
        }
      }
      const { radius, gamma, bound } = found
      const statement = html`<p>Write each point as (${now.scene.features.map(({ symbol }) => `${symbol}, `)}1)${now.scene.scaledAs && `, ${now.scene.scaledAs}`}.
        <b>R</b> is the longest one's length, and <b>γ</b> the widest margin that a unit vector u gives them.</p>
        <p>Mistake bound: (R/γ)² ${equals(radius, gamma)} (${short(radius)}/${short(gamma)})² ${equals(radius, gamma, bound)} <b>${short(bound)}</b></p>`
      const needs = unmet(now)
      if (needs.length) {
        return {
          text: html`${statement}<p>It does not cover this run, because the theorem needs ${listed(needs)}.</p>`,
          buttons: button("meetTheTheorem", "Start from zero"),
        }
      }
      return {
        text: html`${statement}<p>Updates made: k = <b>${grouped(now.updates)}</b></p>
          <p><b>kγη ≤ w·u ≤ ‖w‖ ≤ Rη√k</b>, with b counted in w${notationOf(now.settings).scale > 1 && " and η doubled, as this notation does"}. The limits meet at the bound, so half the margin allows four times the updates.</p>`,
        drawing: { about: "The two limits closing in on the run", draw: (sketch) => drawLimits(sketch, now, found) },
      }
    },
    draw(now, viewport, sketch) {
      if (!now.replies.analysis("bound").value?.bound) return
      const { hasFloor, hasCeiling } = halvesOf(now)
      if (hasFloor && !now.view.draw.includes("gamma")) drawGamma(now, viewport, sketch)
      if (hasCeiling && !now.view.draw.includes("radius")) drawRadius(now, viewport, sketch)
    },
    commands: {
      meetTheTheorem: () =>
        actions.change("theorem", (doc, { scene, settings }) =>
          restart(
            doc,
            { ...CONDITIONS, ...plainSettings({ ...settings, ...CONDITIONS }) },
            scene.hidden ? ["hidden"] : config.weightSettings,
          ),
        ),
    },
  }
}
