// The page's one kind of number field. It is a text field, since `type=number` drops the signs that it does not like.

import { html } from "lab/dom.js"
import { readNumber } from "lab/typing.js"

/** Controls that a hand is on. The run must not write over them. @type {WeakSet<Element>} */
const inUse = new WeakSet()
addEventListener("input", ({ target }) => target instanceof HTMLInputElement && inUse.add(target), true)
for (const type of ["change", "focusout"]) {
  addEventListener(type, ({ target }) => target instanceof Element && inUse.delete(target), true)
}
addEventListener(
  "pointerup",
  ({ target }) => target instanceof HTMLInputElement && target.type === "range" && inUse.delete(target),
  true,
)
// What is typed replaces the old number, and does not mix with it.
addEventListener("focusin", ({ target }) => isNumberField(target) && target.select())

/** @param {Element} control */
export const isInUse = (control) => inUse.has(control)

/** @param {unknown} element @returns {element is HTMLInputElement} */
export const isNumberField = (element) => element instanceof HTMLInputElement && "number" in element.dataset

/** A phone's number pad has no minus sign, so this asks for the whole keyboard.
 * @param {string} label its name in a refusal @param {Record<string, unknown>} attributes */
export function numberField(label, attributes = {}) {
  const more = Object.entries({ "aria-label": label, ...attributes }).map(([name, value]) => html` ${name}="${value}"`)
  return html`<input type="text" data-number="${label}" autocomplete="off" autocapitalize="off" spellcheck="false"${more}>`
}

/** A field that has the focus keeps its text selected. @param {HTMLInputElement} field @param {string} text */
export function writeField(field, text) {
  if (field.value === text) return
  field.value = text
  if (document.activeElement === field) field.select()
}

/** The field's number. Anything else throws `Mistyped`, which `lab.report` shows. @param {HTMLInputElement} field */
export const readField = (field) => readNumber(field.value, field.dataset.number ?? "", "whole" in field.dataset)
