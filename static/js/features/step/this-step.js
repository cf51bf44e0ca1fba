// The "This step" tab: the story of the moment on screen, notes on it, and the run's progress.

import { shows } from "lab/document/showing.js"
import { byId, html, put, set, table } from "lab/dom.js"
import { progress } from "lab/features/step/progress.js"
import { storyOf } from "lab/features/step/story.js"
import { headOf } from "lab/model/heads.js"
import { abbreviatesInputs, writtenWeights } from "lab/model/notation.js"
import { fixedBias, hasPenalty } from "lab/model/rule.js"
import { clipped, grouped, printed, stated } from "lab/numbers.js"

/** Why the point being visited may have a number above the count of points on screen. @param {Now} now */
function sampleNote({ scene: { train, test, count }, lesson }) {
  const shown = train.n + test.n
  return (
    !lesson &&
    train.rows[train.n - 1] >= shown &&
    html`<p class="muted">These ${grouped(shown)} points keep their numbers among all ${grouped(count)}.</p>`
  )
}

/** One unit's weights and bias, as text. @param {Now} now @param {number} from where they begin */
function inOwnUnits({ scene, weights, view }, from) {
  const digits = Math.min(15, 4 + scene.digitsLost)
  const own = scene.scaling.inOwnUnits(weights.slice(from, from + scene.features.length + 1))
  return writtenWeights(scene, view).map(({ symbol, sign }, k) => ({
    symbol,
    value: printed(sign * Number(own[k].toPrecision(digits))),
  }))
}

/** A row for each input, and a column for each class. @param {Now} now */
function weightTable(now) {
  const { units, features, plane, axes } = now.scene
  const columns = units.map(({ from }) => inOwnUnits(now, from))
  const names = features.map(({ symbol }, k) => axes[plane.indexOf(k)] ?? symbol)
  return table(
    ["", ...units.map(({ name }) => (units.length > 1 ? clipped(name, 12) : "weight"))],
    columns[0].map(({ symbol }, k) => [clipped(names[k] ?? symbol, 24), ...columns.map((column) => column[k].value)]),
  )
}

/** How the weights are also given in the data's own units, if at all. @param {Now} now */
function ownUnitsForm({ scene, needsMet }) {
  if (scene.hidden) return null
  if (needsMet.includes("columns")) return "table"
  return scene.isStandardized && needsMet.includes("plane") && (scene.units.length > 1 ? "table" : "line")
}

/** @param {Now} now */
function notes(now) {
  const { scene, weights, settings, moment, needsMet } = now
  const hasThreshold = headOf(settings).outputsProbability && needsMet.includes("two-classes")
  const threshold =
    hasThreshold &&
    settings.threshold !== 0.5 &&
    html`<p>It says 1 above <b>ŷ = ${settings.threshold}</b>, the threshold under Scores.</p>`
  if (!needsMet.includes("one-neuron") || (scene.isSlice && abbreviatesInputs(scene)))
    return [threshold, sampleNote(now)]
  const mayGrow = hasThreshold && !hasPenalty(settings) && moment.frame > 0 && shows(now, "headline")
  return [
    threshold,
    sampleNote(now),
    ownUnitsForm(now) === "line" &&
      html`<p>In the data's own units: ${inOwnUnits(now, 0)
        .map(({ symbol, value }) => `${symbol}\u00a0≈\u00a0${value}`)
        .join(", ")}</p>`,
    mayGrow &&
      now.replies.analysis("settles", { bias: fixedBias(now) }).value?.settles === false &&
      html`<p><b>${stated("‖w‖", scene.model.norm(weights))}</b> will never settle: on these points, with no penalty, it grows for ever.</p>`,
  ]
}

/** @param {Actions} actions @returns {Part} */
export function thisStep(actions) {
  const chart = progress(actions)
  const details = byId("own-weights")
  details.addEventListener("toggle", () => actions.redraw())
  return {
    show(now) {
      if (now.view.practice === "on") return
      put("step-card", storyOf(now))
      put("step-notes", notes(now))
      const { lesson } = now
      set(details, "hidden", ownUnitsForm(now) !== "table" || lesson !== null)
      const isOpen = details.open && !details.hidden
      if (isOpen) put("own-weight-rows", weightTable(now))
      // Last, since it takes the room that the others leave.
      const hasBegun = now.updates > 0
      const hasChart = !isOpen && (hasBegun || lesson !== null) && !now.view.conceal.includes("headline")
      set(byId("progress"), "hidden", !hasChart)
      if (hasChart) chart.show?.(now)
    },
  }
}
