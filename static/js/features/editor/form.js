// Shows a draft in the editor's controls.

import { all, byId, enable, html, put, set } from "lab/dom.js"
import { choicesOf, FIELDS, otherKeysOf } from "lab/features/editor/fields.js"

const MOST_CHOICES = 5

/** @param {any} control @param {string} value */
function fill(control, value) {
  if (control.type === "radio") return set(control, "checked", control.value === value)
  set(control, "value", value)
  // A menu's first option stands for any value that it lacks.
  if (control.selectedIndex < 0) control.selectedIndex = 0
}

/** @param {import("lab/features/editor/draft.js").Draft} draft */
export function fillForm({ lesson, card, at }) {
  fill(byId("draft-name"), lesson.title)
  for (const control of all("#draft-form [name]")) fill(control, `${FIELDS[control.name].read(card) ?? ""}`)
  for (const part of all("#draft-form [data-field]")) {
    const { when = () => true } = FIELDS[part.dataset.field]
    part.hidden = !when(card)
  }
  byId("add-choice").hidden = !choicesOf(card).length || choicesOf(card).length >= MOST_CHOICES
  const others = otherKeysOf(card).map(
    (key) => html`<button data-action="removeKey" value="${key}" aria-label="Remove ${key}">${key} ✗</button>`,
  )
  put("draft-others", others.length > 0 && html`<span class="muted">It also has</span>${others}`)
  enable("moveEarlier", at > 0)
  enable("moveLater", at < lesson.card.length - 1)
  enable("deleteCard", lesson.card.length > 1)
}

/** @param {import("lab/features/editor/draft.js").Draft} draft @param {(card: Values) => string | undefined} faultsOf */
export function showCards({ lesson, card, at, steps }, faultsOf) {
  enable("undoDraft", steps.past.length > 0)
  enable("redoDraft", steps.future.length > 0)
  // Written once for so many cards, so that a button keeps the focus.
  put(
    "draft-cards",
    lesson.card.map((_, place) => html`<button data-action="editCard" value="${place}"></button>`),
  )
  all("#draft-cards button").forEach((button, place) => {
    const isFaulty = Boolean(faultsOf(lesson.card[place]))
    set(button, "textContent", `${place + 1}${isFaulty ? " ✗" : ""}`)
    set(button, "className", isFaulty ? "oxblood" : "")
    set(button, "ariaLabel", `Card ${place + 1}${isFaulty ? ", which has a fault" : ""}`)
    set(button, "ariaPressed", place === at)
  })
  const faults = faultsOf(card)
  // The last verdict stays until the next one comes, or it would flicker at every letter.
  set(byId("draft-faults"), "className", faults === undefined ? "muted" : faults ? "oxblood" : "teal")
  if (faults !== undefined) put("draft-faults", faults || "This card works.")
}
