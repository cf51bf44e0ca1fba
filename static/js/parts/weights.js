// The weight sliders. They follow training, and a hand on them moves the line at once.

import { all, byId, html, put, set } from "lab/dom.js"
import { niceAbove, rounded, roundedLike, tidy, typed } from "lab/numbers.js"
import { isInUse } from "lab/parts/controls.js"

/** @import {Lab} from "lab/core/lab.js" */
/** @import {Part} from "lab/types.js" */

const NARROWEST = 3

/** @param {Lab} lab @returns {Part} */
export function weights(lab) {
  const box = byId("weight-sliders")
  const unitChoice = byId("unit")
  unitChoice.addEventListener("change", () => lab.onChange())

  /** @param {any} input */
  function hold(input) {
    const value =
      input.type === "range" ? roundedLike(input.valueAsNumber, Number(input.max) * 0.99, 3) : input.valueAsNumber
    if (!(Math.abs(value) < 1e100)) return lab.notices.say("refusal", "A weight must be a number, up to 1e100 in size.")
    const { place, sign } = input.parentElement.dataset
    lab.holdWeights(Array.from(lab.player.weights, (weight, at) => (at === Number(place) ? sign * value + 0 : weight)))
  }
  box.addEventListener("input", (/** @type {any} */ { target }) => target.type === "range" && hold(target))
  box.addEventListener("pointerup", () => lab.player.hold && lab.commitWeights())
  box.addEventListener("change", (/** @type {any} */ { target }) => {
    if (target.type !== "range") hold(target)
    lab.commitWeights()
  })

  return {
    show({ scene, weights, view }) {
      const { units } = scene
      put(
        "unit",
        units.map(
          ({ name }) =>
            html`<option value="${name}">${name === "output" ? "Output unit" : `Hidden unit ${name}`}</option>`,
        ),
      )
      const { from, symbols } = units.find(({ name }) => name === unitChoice.value) ?? units[0]
      const sliders = symbols.map((name, at) => {
        const [symbol, sign] = name === "b" && view.theta === "on" && !scene.hidden ? ["θ", -1] : [name, 1]
        return html`<div class="slider" data-place="${from + at}" data-sign="${sign}">
          <span class="symbol" aria-hidden="true">${symbol}</span>
          <input type="range" step="any" aria-label="${symbol}"><input type="number" step="any" aria-label="${symbol}, typed">
        </div>`
      })
      put("weight-sliders", sliders)

      const largest = 1.05 * Math.max(...weights.slice(from, from + symbols.length).map(Math.abs))
      const limit = largest <= NARROWEST ? NARROWEST : niceAbove(largest)
      const isDragged = all("#weight-sliders [type=range]").some(isInUse)
      for (const row of box.children) {
        const [, range, field] = row.children
        const value = row.dataset.sign * weights[row.dataset.place]
        if (!isDragged) Object.assign(range, { min: -limit, max: limit })
        if (!isInUse(range)) set(range, "value", String(tidy(value)))
        if (!isInUse(field)) set(field, "value", typed(rounded(value)))
      }
    },
    actions: {
      scaleWeights(factor) {
        lab.holdWeights(Array.from(lab.player.weights, (weight) => weight * Number(factor)))
        return lab.commitWeights()
      },
    },
  }
}
