// The buttons of the network figure that add and remove layers, units and features.

import { config } from "lab/config.js"
import { withSetting } from "lab/document/changes.js"
import { all, byId, enable, html, put, rem, set } from "lab/dom.js"

const FIRST_LAYER = 4
// In rem. Between closer columns, the buttons stand one above the other.
const SIDE_BY_SIDE = 5.3

/** @param {Actions} actions */
export function networkShape(actions) {
  /** Each press works on what the one before it left.
   * @param {string} name @param {(scene: Scene) => unknown} valueIn null changes nothing */
  const change = (name, valueIn) =>
    actions.change(undefined, (doc, { scene, resolved, isOnHandEdit }) => {
      const value = valueIn(scene)
      return value === null ? null : withSetting(doc, name, value, { defaults: resolved.defaults, isOnHandEdit })
    })

  /** @param {(sizes: number[]) => number[]} reshape */
  const changeLayers = (reshape) =>
    change("hidden", ({ model: { hiddenSizes } }) => {
      const sizes = reshape(hiddenSizes)
      const fits = sizes.length <= config.maxLayers && sizes.every((size) => size >= 1 && size <= config.maxUnits)
      if (!fits || `${sizes}` === `${hiddenSizes}`) return null
      return sizes.length > 1 ? sizes : (sizes[0] ?? 0)
    })

  /** @param {number} more */
  const changeUnits = (more) => (/** @type {string} */ layer) =>
    changeLayers((sizes) => sizes.map((size, depth) => (depth === Number(layer) ? size + more : size)))

  return {
    /** @param {Now} now @param {Diagram} diagram */
    show({ scene, view }, diagram) {
      const sizes = scene.model.hiddenSizes
      for (const box of all("#network-figure .shape")) box.classList.toggle("locked", view.hide.includes("settings"))
      enable("addLayer", sizes.length < config.maxLayers)
      enable("removeLayer", sizes.length > 0)
      // Only a new layer replaces the buttons, so that one keeps the focus while it is pressed.
      const counters = sizes.map(
        (_, depth) => html`<div>
          <button data-action="removeUnit" data-repeats value="${depth}" aria-label="Remove a unit from layer ${depth + 1}">−</button>
          <span aria-live="polite"></span>
          <button data-action="addUnit" data-repeats value="${depth}" aria-label="Add a unit to layer ${depth + 1}">+</button>
        </div>`,
      )
      put("unit-counters", counters)
      byId("unit-counters").classList.toggle("stacked", diagram.gap < SIDE_BY_SIDE * rem())
      sizes.forEach((size, depth) => {
        const counter = byId("unit-counters").children[depth]
        const [fewer, count, more] = counter.children
        set(counter.style, "left", `${Math.round(diagram.centreOf({ depth, unit: 0 })[0])}px`)
        set(count, "textContent", String(size))
        set(fewer, "ariaDisabled", size === 1)
        set(more, "ariaDisabled", size === config.maxUnits)
      })
      const features = scene.features.map(({ name }) => name)
      for (const button of all("[data-action=toggleFeature]")) {
        set(button, "ariaPressed", features.includes(button.value))
        set(button, "ariaDisabled", `${features}` === button.value)
      }
    },
    commands: {
      addLayer: () => changeLayers((sizes) => [...sizes, sizes.at(-1) ?? FIRST_LAYER]),
      removeLayer: () => changeLayers((sizes) => sizes.slice(0, -1)),
      addUnit: changeUnits(1),
      removeUnit: changeUnits(-1),
      toggleFeature: (/** @type {string} */ feature) =>
        change("features", ({ features }) => {
          const isOn = (/** @type {string} */ name) => features.some((one) => one.name === name) !== (name === feature)
          const names = all("[data-action=toggleFeature]")
            .map(({ value }) => value)
            .filter(isOn)
          return names.length ? names : null
        }),
    },
  }
}
