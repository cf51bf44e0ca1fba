// The keys. Once a control has been clicked, entered or chosen from a menu, they still work. After Tab, the control
// that has the focus keeps its own.

import { all } from "lab/dom.js"
import { isInUse, isNumberField } from "lab/fields.js"

/** @type {Record<string, string>} */
const KEYS = {
  " ": "train",
  ArrowRight: "step",
  ArrowLeft: "back",
  PageDown: "step",
  PageUp: "back",
  r: "reset",
  R: "reset",
  c: "toggleControls",
  C: "toggleControls",
  "?": "help",
}
const REPEATING = ["step", "back", "undo", "redo"]

/** @param {any} control @param {string} key @param {boolean} wasClicked */
function usesKey(control, key, wasClicked) {
  if (isNumberField(control) && key === " ") return isInUse(control)
  if (control.matches("textarea, [type=text]")) return !key.startsWith("Page")
  if (wasClicked) return false
  if (control.matches("select")) return !key.startsWith("Page") && key !== "?"
  if (control.matches("[type=range], .scrolls")) return key.startsWith("Arrow")
  // Space on what is already chosen would only start the run again.
  return key === " " && control.matches("button:not([aria-pressed=true]), summary, [type=checkbox]")
}

/** Undo in a field that is being typed in is the field's own. @param {KeyboardEvent} event */
export function historyAction({ key, code, shiftKey, target }) {
  // Where the keyboard's letters are not Latin, the key's place tells.
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase()
  if (target instanceof Element && isInUse(target)) return null
  if (letter === "z") return shiftKey ? "redo" : "undo"
  return letter === "y" ? "redo" : null
}

/** A click or a drag in a frame takes the keyboard, and so the clicker, from the page around it. This hands it back,
 * unless a field needs it. Somebody who came in with Tab keeps it. */
function leaveKeysToTheSlides() {
  let isPointing = false
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => {
      isPointing = type === "pointerdown"
    })
  for (const type of ["pointerup", "click", "change"])
    addEventListener(type, ({ target }) => {
      const isField = type !== "change" && target instanceof Element && target.matches("select, textarea, [type=text]")
      if (isPointing && !isField && all("#app.embed").length) parent.focus()
    })
}

/** @param {() => Now | null} current null before the first scene
 * @param {(now: Now) => Part[]} partsOf @param {(command: string) => void} act */
export function listenToKeys(current, partsOf, act) {
  let wasClicked = false
  /** @param {KeyboardEvent} event */
  function actionOf(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event
    if (altKey || all("dialog[open]").length) return null
    if (ctrlKey || metaKey) return historyAction(event)
    const now = current()
    if (key === "Escape") return now?.view.present === "on" ? "present" : null
    const isHidden = now?.view.hide.includes("train") && !["help", "toggleControls"].includes(KEYS[key])
    if (usesKey(target, key, wasClicked)) return null
    const taken =
      now &&
      partsOf(now)
        .map((part) => part.commandOfKey?.(key, now))
        .find(Boolean)
    return taken ?? (isHidden ? null : KEYS[key])
  }

  addEventListener("pointerdown", () => {
    wasClicked = true
  })
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".menu button:not([data-keeps-menu])")) wasClicked = true
  })
  leaveKeysToTheSlides()
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLButtonElement) wasClicked = true
    if (event.key === "Tab") wasClicked = false
    if (event.defaultPrevented) return
    const action = actionOf(event)
    const field = isNumberField(event.target) && !event.target.form && event.target
    // Leaving a field commits what was typed in it.
    if (field && (action || (event.key === "Enter" && wasClicked))) field.blur()
    if (!action) return
    event.preventDefault()
    if (!event.repeat || REPEATING.includes(action)) act(action)
  })
  // A button takes Space as a click when the key comes up.
  addEventListener("keyup", (event) => event.key === " " && actionOf(event) && event.preventDefault())
}
