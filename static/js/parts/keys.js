// The keys. After a click on a control they still work; after Tab, the control that has the focus keeps its own.

import { all } from "lab/dom.js"

/** @import {Lab} from "lab/core/lab.js" */

/** @type {Record<string, string>} */
const KEYS = {
  " ": "train",
  ArrowRight: "step",
  ArrowLeft: "back",
  PageDown: "step",
  PageUp: "back",
  r: "reset",
  R: "reset",
  "?": "help",
}
/** @type {Record<string, string>} */
const LESSON_KEYS = { PageDown: "nextCard", PageUp: "previousCard" }

/** @param {any} control @param {string} key @param {boolean} wasClicked */
function usesKey(control, key, wasClicked) {
  const isArrow = key.startsWith("Arrow")
  if (control.matches("textarea, [type=text]")) return !key.startsWith("Page")
  if (control.matches("[type=number]")) return isArrow
  if (wasClicked) return false
  if (control.matches("select")) return !key.startsWith("Page") && key !== "?"
  if (control.matches("[type=range], .scrolls")) return isArrow
  return key === " " && control.matches("button, summary, [type=checkbox]")
}

/** @param {Lab} lab @param {(action: string) => void} act */
export function listenToKeys(lab, act) {
  let wasClicked = false
  /** @param {KeyboardEvent} event */
  function actionOf({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || all("dialog[open]").length || !lab.isLoaded) return null
    if (key === "Escape") return lab.view.present === "on" ? "present" : null
    if (lab.lesson && LESSON_KEYS[key]) return LESSON_KEYS[key]
    const isHidden = lab.view.hide.includes("train") && key !== "?"
    return isHidden || usesKey(target, key, wasClicked) ? null : KEYS[key]
  }

  addEventListener("pointerdown", () => {
    wasClicked = true
  })
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") wasClicked = false
    const action = actionOf(event)
    const field =
      event.target instanceof HTMLInputElement && ["number", "text"].includes(event.target.type) && event.target
    // Leaving a field commits what was typed in it.
    if (field && (action || (event.key === "Enter" && wasClicked))) field.blur()
    if (!action) return
    event.preventDefault()
    if (!event.repeat || ["step", "back"].includes(action)) act(action)
  })
  // A button takes Space as a click when the key comes up.
  addEventListener("keyup", (event) => event.key === " " && actionOf(event) && event.preventDefault())
}
