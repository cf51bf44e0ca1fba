// Shows a draft in the editor's controls.

import { all, byId, enable, html, put, set } from "lab/dom.js"
import { SCENE_KEYS } from "lab/features/editor/draft.js"
import { FIELDS } from "lab/features/editor/fields.js"

/** The form offers only to remove any other key. */
const KEYS_IN_THE_FORM = [...Object.keys(FIELDS), ...SCENE_KEYS, "choices", "room", "run_to", "then_view"]

/** @param {import("lab/features/editor/draft.js").Draft} draft */
export function fillForm({ title, card: cards, at }) {
  const card = cards[at]
  set(byId("draft-name"), "value", title)
  for (const control of all("#draft-form [name]")) {
    const value = `${FIELDS[control.name].read(card) ?? ""}`
    if (control.type === "radio") control.checked = control.value === value
    else set(control, "value", value)
    // A menu's first option stands for any value that it lacks.
    if (control.selectedIndex < 0) control.selectedIndex = 0
  }
  for (const part of all("#draft-form [data-field]")) part.hidden = !(FIELDS[part.dataset.field].when ?? Boolean)(card)
  const others = Object.keys(card)
    .filter((key) => card[key] !== null && !KEYS_IN_THE_FORM.includes(key))
    .map((key) => html`<button data-action="removeKey" value="${key}" aria-label="Remove ${key}">${key} ✗</button>`)
  put("draft-others", others.length > 0 && html`<span class="muted">It also has</span>${others}`)
  enable("moveEarlier", at > 0)
  enable("moveLater", at < cards.length - 1)
  enable("deleteCard", cards.length > 1)
}

/** @param {import("lab/features/editor/draft.js").Draft} draft @param {WeakMap<Values, string>} faults */
export function showFaults({ card: cards, at }, faults) {
  // Written once for so many cards, so that a button keeps the focus.
  const buttons = cards.map((_, place) => html`<button data-action="editCard" value="${place}"></button>`)
  put("draft-cards", buttons)
  all("#draft-cards button").forEach((button, place) => {
    const isFaulty = faults.get(cards[place])
    set(button, "textContent", `${place + 1}${isFaulty ? " ✗" : ""}`)
    set(button, "ariaLabel", `Card ${place + 1}${isFaulty ? ", which has a fault" : ""}`)
    set(button, "ariaPressed", place === at)
  })
  const own = faults.get(cards[at])
  // The last verdict stays until the next one comes, or it would flicker at every letter.
  set(byId("draft-faults"), "className", own === undefined ? "muted" : own ? "oxblood" : "teal")
  if (own !== undefined) put("draft-faults", own || "This card works.")
}
