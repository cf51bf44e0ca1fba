// The pointer and the keys on the network figure: choosing a unit for the picture, and typing a weight.

import { byId, html, put, rem, set } from "lab/dom.js"
import { networkShape } from "lab/features/network/network-shape.js"
import { isInUse, readField, writeField } from "lab/fields.js"
import { edgesOf, layoutOf, pointed, unitInView } from "lab/figures/network/network-figure.js"
import { weightPicker } from "lab/figures/network/weight-picker.js"
import { figuresOf } from "lab/figures/shown.js"
import { chosenUnit, chosenWeight, foldsInputs, nameOfUnit, unitsOf } from "lab/model/unit-names.js"
import { clamp, typed } from "lab/numbers.js"
import { Mistyped } from "lab/typing.js"

/** How far each key moves along the columns, and down one. @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
const TYPED_DIGITS = 6

/** @param {Now} now */
const isShown = ({ view, scene }) => figuresOf(view).includes("network") && scene.train.n > 0

/** @param {Unit | null} one @param {Unit | null} other */
const isSameUnit = (one, other) => one?.depth === other?.depth && one?.unit === other?.unit

/** @param {any} button @returns {Unit | null} */
const unitOfButton = (button) =>
  button?.dataset?.depth ? { depth: Number(button.dataset.depth), unit: Number(button.dataset.unit) } : null

/** For a screen reader. @param {Scene} scene @param {Unit} unit */
function spokenName(scene, { depth, unit }) {
  if (depth >= 0 && depth < scene.layers.length - 1) return `Layer ${depth + 1}, unit ${unit + 1}`
  return `${depth < 0 ? "Input" : "Output"} ${nameOfUnit(scene, { depth, unit })}`
}

/** A clear button over each unit's map. @param {Diagram} diagram */
function unitButtons(diagram) {
  const units = diagram.nodes.filter(({ depth }) => depth >= 0 || !diagram.isFolded)
  return units.map((unit) => {
    const { left, top } = diagram.boxOf(unit)
    return html`<button data-depth="${unit.depth}" data-unit="${unit.unit}" aria-label="${spokenName(diagram.scene, unit)}"
      style="left: ${left}px; top: ${top}px; width: ${diagram.size}px; height: ${diagram.size}px"></button>`
  })
}

/** @param {Actions} actions @returns {Part} */
export function networkControls(actions) {
  const [drawing, units, field] = ["network-drawing", "network-units", "network-weight"].map(byId)
  const [shape, showPicker] = [networkShape(actions), weightPicker(actions, "network")]
  /** The one unit that Tab stops at. The arrow keys go to the others. @type {Unit} */
  let stop = { depth: 0, unit: 0 }
  let isByKeyboard = false

  /** @param {Now} now */
  const layoutFor = (now) => layoutOf(now, drawing.clientWidth, drawing.clientHeight, rem())

  /** @param {Unit | null} unit @param {number | null} weight */
  function point(unit, weight = null) {
    if (isSameUnit(unit, pointed.unit) && weight === pointed.weight) return
    Object.assign(pointed, { unit, weight })
    drawing.classList.toggle("on-edge", weight !== null)
    actions.redraw()
  }

  /** A chosen unit's own edges come first, since the others are pale then. @param {MouseEvent} event */
  function weightUnder({ clientX, clientY, target }) {
    if (unitOfButton(target) || !drawing.querySelector("#network-units button")) return null
    const now = actions.now()
    const { left, top } = drawing.getBoundingClientRect()
    const layout = layoutFor(now)
    /** @type {Point} */
    const place = [clientX - left, clientY - top]
    const reach = rem() * (matchMedia("(pointer: coarse)").matches ? 0.8 : 0.4)
    const own = edgesOf(layout, chosenUnit(now)).map((edge) => edge.place)
    return layout.diagram.weightAt(place, reach, own) ?? layout.diagram.weightAt(place, reach)
  }

  /** The weight in the field: the chosen one, or else the chosen unit's first. @param {Now} now */
  function typedPlace(now) {
    const unit = chosenUnit(now)
    const { model } = now.scene
    const first = unit && (unit.depth < 0 ? model.placeOf(0, 0, unit.unit) : model.placeOf(unit.depth, unit.unit, 0))
    return now.view.hide.includes("weights") ? null : (chosenWeight(now) ?? first)
  }

  /** @param {Now} now */
  function showField(now) {
    const place = typedPlace(now)
    set(byId("network-picker"), "hidden", place === null)
    set(byId("network-hint"), "hidden", now.view.hide.includes("weights"))
    if (place === null) return
    showPicker(now.scene, place)
    if (!isInUse(field)) writeField(field, typed(Number(now.weights[place].toPrecision(TYPED_DIGITS))))
  }

  async function commit() {
    const [now, value] = [actions.now(), readField(field)]
    const place = typedPlace(now)
    if (!(Math.abs(value) < 1e100)) throw new Mistyped("A weight must be smaller than 1e100.")
    if (place === null) return
    actions.holdWeights(Array.from(now.weights).with(place, value))
    await actions.commitWeights()
  }

  drawing.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    if (event.pointerType === "mouse") point(unitOfButton(event.target), weightUnder(event))
  })
  drawing.addEventListener("pointerleave", () => point(null))
  drawing.addEventListener("click", (/** @type {MouseEvent} */ event) => {
    const [now, unit, weight] = [actions.now(), unitOfButton(event.target), weightUnder(event)]
    if (weight === null) {
      const number = unitsOf(now.scene).findIndex((other) => isSameUnit(other, unit)) + 1
      return actions.setView({ unit: number && number !== now.view.unit ? number : null, weight: null })
    }
    actions.setView({ weight: weight + 1 })
    // A phone opens its keyboard only for a field that gets the focus during the tap.
    showField(actions.now())
    field.focus()
    field.select()
  })
  units.addEventListener("focusin", (/** @type {any} */ { target }) => {
    stop = unitOfButton(target) ?? stop
    isByKeyboard = target.matches(":focus-visible")
    if (isByKeyboard) point(stop)
  })
  units.addEventListener("focusout", () => isByKeyboard && point(null))
  // After a click, the arrow keys still step through the run.
  units.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (!isByKeyboard || !(event.key in ARROWS) || event.altKey) return
    event.preventDefault()
    const [across, down] = ARROWS[event.key]
    const { sizes } = actions.now().scene.model
    const depth = clamp(stop.depth + across, -1, sizes.length - 2)
    const unit = clamp(stop.unit + down, 0, sizes[depth + 1] - 1)
    units.querySelector(`[data-depth="${depth}"][data-unit="${unit}"]`)?.focus()
  })
  field.addEventListener("change", () => actions.attempt(commit()))
  // The number must hold still while it is typed over.
  field.addEventListener("focus", () => actions.pause())

  return {
    show(now) {
      if (!isShown(now)) return put("network-units", "")
      drawing.style.setProperty("--units", Math.max(...now.scene.model.sizes.slice(foldsInputs(now.scene) ? 1 : 0)))
      const { diagram } = layoutFor(now)
      const hadFocus = units.contains(document.activeElement)
      shape.show(now, diagram)
      showField(now)
      put("network-units", unitButtons(diagram))
      const buttons = [...units.children]
      const reachable = buttons.find((button) => isSameUnit(unitOfButton(button), stop)) ?? buttons[0]
      for (const button of buttons) {
        set(button, "tabIndex", button === reachable ? 0 : -1)
        set(button, "ariaPressed", isSameUnit(unitOfButton(button), chosenUnit(now)))
      }
      if (hadFocus && !units.contains(document.activeElement)) reachable.focus({ preventScroll: true })
    },
    unitInView: (now) => (isShown(now) ? unitInView(now) : chosenUnit(now)),
    commands: {
      ...shape.commands,
      chooseNothing() {
        // Done is about to be hidden, with the focus on it.
        units.querySelector("button:not([tabindex='-1'])")?.focus({ preventScroll: true })
        actions.setView({ unit: null, weight: null })
      },
    },
  }
}
