// Two lists that choose any weight of a network, for a keyboard, or where the edges are too many to tap.

import { byId, html, put, set } from "lab/dom.js"
import { nameOfUnit, unitsOf } from "lab/model/unit-names.js"

/** @param {Actions} actions @param {string} figure whose lists they are */
export function weightPicker(actions, figure) {
  const [from, to] = [byId(`${figure}-from`), byId(`${figure}-to`)]
  /** @param {number} place */
  const choose = (place) => actions.setView({ weight: place + 1 })
  from.addEventListener("change", () => choose(Number(to.value) + Number(from.value)))
  to.addEventListener("change", () => choose(Number(to.value)))

  /** @param {Scene} scene @param {number} place */
  return (scene, place) => {
    const { model } = scene
    const { depth, unit, input } = model.locate(place)
    const units = unitsOf(scene)
    /** @param {string} name @param {number} value */
    const option = (name, value) => html`<option value="${value}">${name}</option>`
    const sources = units.filter((other) => other.depth === depth - 1).map((other) => nameOfUnit(scene, other))
    const targets = units
      .slice(model.width)
      .map((one) => option(nameOfUnit(scene, one), model.placeOf(one.depth, one.unit, 0)))
    put(from.id, [...sources, "bias"].map(option))
    put(to.id, targets)
    set(from, "value", String(input))
    set(to, "value", String(model.placeOf(depth, unit, 0)))
  }
}
