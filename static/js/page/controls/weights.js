// The weight sliders. They follow training, and a hand on them moves the line at once.

import { all, byId, enable, html, put, set } from "lab/dom.js"
import { isInUse, isNumberField, numberField, readField, writeField } from "lab/fields.js"
import { labelsOf } from "lab/model/labels.js"
import { biasNotation } from "lab/model/notation.js"
import { niceAbove, rounded, roundedLike, tidy, typed } from "lab/numbers.js"
import { Mistyped } from "lab/typing.js"

const NARROWEST = 3

/** @param {Actions} actions @returns {Part} */
export function weights(actions) {
  const box = byId("weight-sliders")
  const unitChoice = byId("unit")
  unitChoice.addEventListener("change", () => actions.redraw())

  /** @param {any} input */
  function hold(input) {
    const value = isNumberField(input)
      ? readField(input)
      : roundedLike(input.valueAsNumber, Number(input.max) * 0.99, 3)
    if (!(Math.abs(value) < 1e100)) throw new Mistyped(`${input.dataset.number} must be smaller than 1e100.`)
    const { place, sign } = input.parentElement.dataset
    actions.holdWeights(
      Array.from(actions.now().weights, (weight, at) => (at === Number(place) ? sign * value + 0 : weight)),
    )
  }

  /** @param {any} input */
  async function commit(input) {
    if (isNumberField(input)) hold(input)
    await actions.commitWeights()
  }

  box.addEventListener("input", (/** @type {any} */ { target }) => target.type === "range" && hold(target))
  box.addEventListener("pointerup", () => actions.commitWeights())
  box.addEventListener("change", (/** @type {any} */ { target }) => actions.attempt(commit(target)))
  // The number must hold still while it is typed over.
  box.addEventListener("focusin", (/** @type {any} */ { target }) => isNumberField(target) && actions.pause())

  return {
    show({ scene, weights, view }) {
      if (byId("weights").hidden) return
      const { units } = scene
      put("weight-units", scene.isStandardized && `, ${scene.scaledAs}`)
      /** @param {string} name @param {number} from */
      const titleOf = (name, from) =>
        scene.model.locate(from).depth < scene.layers.length - 1
          ? `Hidden unit ${name}`
          : labelsOf(scene).outputTitle(name)
      put(
        "unit",
        units.map(({ name, from }) => html`<option value="${from}">${titleOf(name, from)}</option>`),
      )
      const { from, symbols } = units.find((unit) => `${unit.from}` === unitChoice.value) ?? units[0]
      const sliders = symbols.map((name, at) => {
        const { symbol, sign } = name === "b" ? biasNotation(scene, view) : { symbol: name, sign: 1 }
        const feature = symbols === scene.layers[0].symbols && scene.features[at]
        const column = feature && scene.inputs.symbolOf(feature) !== feature.symbol && feature.name
        return html`<div class="slider" data-place="${from + at}" data-sign="${sign}">
          <span class="symbol" aria-hidden="true">${symbol}</span>
          <input type="range" step="any" aria-label="${symbol}">${numberField(symbol, { "aria-label": `${symbol}, typed` })}
          ${column && html`<span class="column muted">${column}</span>`}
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
        if (!isInUse(field)) writeField(field, typed(rounded(value)))
      }
      enable("scaleWeights", weights.some(Boolean))
    },
    commands: {
      scaleWeights(factor, now) {
        actions.holdWeights(Array.from(now.weights, (weight) => weight * Number(factor)))
        return actions.commitWeights()
      },
    },
  }
}
