// Is there a line at all? The convex hulls answer, and for a gate, so do four inequalities.

import { shows } from "lab/document/showing.js"
import { button, html, table } from "lab/dom.js"
import { COLORS, outlineOf, pathOf } from "lab/drawing/sketch.js"
import { cutOf, headOf } from "lab/model/heads.js"
import { conditionOf, inequalityFor, modelInWords } from "lab/model/notation.js"
import { constraintsOf } from "lab/model/rule.js"
import { equals, grouped, short, tidy } from "lab/numbers.js"

// A margin is thin where the longest point is this many times as long.
const THIN = 15

/** The answer is about a straight line, so it says how the model on screen differs from one. */
const FOR_A_NETWORK = {
  model: "",
  where: ", for one straight line",
  caveat: html`<p>That is about one neuron on x₁ and x₂, not the network on screen.</p>`,
}

/** @param {Now} now */
function forANeuron(now) {
  const model = modelInWords(now)
  return { model, where: model && ", for a free line in the picture", caveat: "" }
}

/** @param {Now} now */
const evidenceOf = (now) => now.replies.analysis("separability", constraintsOf(now))

/** What each of a gate's points needs of the weights, and whether those on screen give it. @param {Now} now */
function inequalities(now) {
  const { scene, weights, settings, view } = now
  const { train, model } = scene
  const cut = cutOf(settings)
  const [lone, added, twice] = view.theta === "on" ? ["−θ", "− θ", "− 2θ"] : ["b", "+ b", "+ 2b"]
  const said = model.verdicts(weights, train, settings)
  const rows = Array.from(train.y, (y, at) => {
    const place = scene.coordinates(train.rows[at])
    const terms = ["w₁", "w₂"].filter((_, axis) => place[axis]).join(" + ")
    const verdict = said[at] === y ? html`<b class="teal">holds</b>` : html`<b class="oxblood">fails</b>`
    const need = `${terms ? `${terms} ${added}` : lone} ${inequalityFor(y, settings)} ${short(cut)}`
    return [`(${place.join(", ")})`, need, shows(now, "rings") ? verdict : "?"]
  })
  const [outer, middle] = [0, 1].map(
    (y) => html`<b>w₁ + w₂ ${twice} ${inequalityFor(y, settings)} ${short(2 * cut)}</b>`,
  )
  const contradiction = html`<p>The middle two add up to ${middle}.<br>The outer two add up to ${outer}.<br>No weights can do both.</p>`
  const source =
    cut !== 0 &&
    html`<p>It says 1 where ${conditionOf(settings)}${equals(cut) === "≈" && `, which is where z passes about ${short(cut)}`}.</p>`
  return html`${source}${table(["Point", "needs", "now"], rows)}${settings.dataset === "xor" && contradiction}`
}

/** Why a run on these points is slow, if their gap is narrow beside their size. @param {Now} now */
function slowness({ scene, replies, settings }) {
  if (!scene.isOneLine || scene.isGate || !headOf(settings).outputsClass || settings.learn_bias === "off") return null
  const found = replies.analysis("bound").value
  if (!(found?.bound > THIN ** 2)) return null
  return html`<p><b>But the gap is thin, so the rule is slow.</b> An update adds a whole point to w, which swings the line right across so narrow a gap. Only as w grows do the swings get small enough to fit.</p>
    <p>The longest point is about ${grouped(Math.round(found.radius / found.gamma))} times the margin. From zero, the rule is sure to stop only within the square of that: ${grouped(Math.floor(tidy(found.bound)))} updates.</p>`
}

/** @param {Actions} actions @returns {WhyQuestion} */
export function anyLine(actions) {
  return {
    answer(now) {
      const { scene } = now
      const { value: found, placeholder } = evidenceOf(now)
      if (!found) return { text: placeholder }
      const { model, where, caveat } = scene.hidden ? FOR_A_NETWORK : forANeuron(now)
      const verdict = found.gap
        ? html`<p><b>Yes${where}.</b> A band stretched round each class makes its convex hull. The two do not meet, so a line fits through the gap.</p>`
        : html`<p><b>No${where}.</b> A line that keeps a class on one side keeps its whole convex hull there. The marked place is in both hulls.</p>`
      const withFeatures =
        model &&
        html`<p>With ${model}, <b>${found.byTheModel ? "some weights" : "no weights"}</b> separate the classes.</p>`
      const isWholeGate = scene.isGate && scene.isOneLine && scene.train.n === 4 && !scene.isStandardized
      const whySlow = found.gap && slowness(now)
      return {
        text: [verdict, caveat, withFeatures, isWholeGate && inequalities(now), whySlow],
        buttons: whySlow && button("showProof", "See the proof"),
      }
    },
    commands: { showProof: () => actions.setView({ why: "proof" }) },
    draw(now, viewport, sketch) {
      const found = evidenceOf(now).value
      if (!found) return
      const { rem } = sketch
      for (const [label, color] of [COLORS.ink, COLORS.orange].entries()) {
        const corners = found.hulls[label].map((/** @type {number[]} */ corner) => viewport.ofData(corner))
        sketch.polygon(corners, color, 0.15)
        sketch.lines.push({ ...outlineOf(corners), color, width: rem / 7 })
      }
      const ends = (found.gap ?? [found.shared]).map((/** @type {number[]} */ place) => viewport.ofData(place))
      sketch.arrows.push({ ...pathOf(ends), color: COLORS.teal, width: rem / 4 })
      const look = found.gap ? { size: 0.5 * rem, fill: COLORS.teal } : { size: 1.1 * rem, fill: COLORS.gold }
      sketch.dots(ends, { ...look, stroke: COLORS.ink, width: rem / 12 })
      const [[x1, y1], [x2, y2] = [x1, y1]] = ends
      if (found.gap) sketch.tag([(x1 + x2) / 2, Math.min(y1, y2) - 1.1 * rem], "gap", { color: COLORS.teal })
      else sketch.tag([x1 + 2.8 * rem, y1], "in both", { color: COLORS.teal })
    },
  }
}
