// Two lists that choose any weight of a network, for a keyboard, or where the edges are too many to tap.

import { byId, html, put, set } from "lab/dom.js"
import { nameOfUnit, unitsOf } from "lab/model/unit-names.js"

/** @import {Scene} from "lab/model/scene.js" */
/** @import {Actions} from "lab/types.js" */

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
    const sources = units.filter((other) => other.depth === depth - 1).map((other) => nameOfUnit(scene, other))
    put(
      from.id,
      [...sources, "bias"].map((name, at) => html`<option value="${at}">${name}</option>`),
    )
    put(
      to.id,
      units
        .slice(model.width)
        .map(
          (one) => html`<option value="${model.placeOf(one.depth, one.unit, 0)}">${nameOfUnit(scene, one)}</option>`,
        ),
    )
    set(from, "value", String(input))
    set(to, "value", String(model.placeOf(depth, unit, 0)))
  }
}
