// What a user does. Each finds its control by the words on it, and refuses one that is hidden or disabled.

import { resolveObjectURL } from "node:buffer"
import { wordsIn } from "./styles.js"

const BUTTONS = "button, summary"
const FIELDS = "input, select, textarea"
const squeezed = (text) => text.replace(/\s+/g, " ").trim()
const isShown = (element) => element.checkVisibility({ visibilityProperty: true })

const labelOf = (field) => field.closest("label") ?? (field.id && document.querySelector(`label[for=${field.id}]`))

function nameOf(element) {
  const label = element.matches(FIELDS) ? labelOf(element) : element
  return element.ariaLabel || (label && squeezed(wordsIn(label, "[aria-hidden=true], select, textarea")))
}

const named = (selector, name) =>
  document.querySelectorAll(selector).filter((one) => !one.closest("[hidden]") && nameOf(one) === name && isShown(one))

function only(found, name) {
  if (found.length !== 1) throw new Error(`The page shows ${found.length} of “${name}”.`)
  return found[0]
}

/** A name that begins with # is a selector. */
const find = (selector, name) =>
  name[0] === "#" ? document.querySelectorAll(name).filter(isShown) : named(selector, name)
const isDisabled = (control) => control.disabled || control.ariaDisabled === "true"

function reach(selector, name) {
  const control = only(find(selector, name), name)
  const cover = document.querySelector("dialog[open], .menu:not([hidden])")
  if (isDisabled(control) || (cover && !cover.contains(control))) throw new Error(`“${name}” is disabled or covered.`)
  return control
}

function click(control) {
  for (const type of ["pointerdown", "pointerup"]) control.fire(type, { pointerType: "mouse" })
  control.focus()
  control.click({ detail: 1 })
}

function press(chord) {
  const [key, ...held] = chord.split("+").reverse()
  const target = document.activeElement
  const details = { key, code: "", ctrlKey: held.includes("Control"), shiftKey: held.includes("Shift") }
  if (!target.fire("keydown", details)) return
  if (key === "Escape") document.querySelector("dialog[open]")?.close()
  if (key !== "Enter") return
  if (target.matches("button")) return target.click()
  target.commit?.()
  target.form?.requestSubmit()
}

function fill(label, text) {
  const field = reach(FIELDS, label)
  field.focus()
  Object.assign(field, { value: text, isEdited: true }).fire("input")
  if (field.type === "range") field.commit()
}

export const USER = {
  press,
  fill,
  click: (name) => click(reach(BUTTONS, name)),
  tick: (label) => click(reach("[type=checkbox], [type=radio]", label)),
  type(label, text) {
    fill(label, text)
    press("Enter")
  },
  choose(label, words) {
    const select = reach("select", label)
    const offered = select.options.filter((option) => squeezed(option.textContent) === words && !option.disabled)
    select.value = only(offered, words).value
    for (const type of ["input", "change"]) select.fire(type)
  },
  giveFile(name, content) {
    document.filePicker.files = [new File([Buffer.from(content, "base64")], name)]
    document.filePicker.fire("change")
  },
  async takeDownload() {
    const { download, href } = document.downloads.pop()
    return [download, await resolveObjectURL(href).text()]
  },
  value: (label) => only(find(FIELDS, label), label).value,
  offers: (name) => find(`${BUTTONS}, ${FIELDS}`, name).length > 0,
  isShown: (selector) => isShown(only(document.querySelectorAll(selector), selector)),
  text: (selector) => only(document.querySelectorAll(selector).filter(isShown), selector).innerText,
  /** As Playwright's: a function is called with what is given. */
  evaluate(script, given) {
    // biome-ignore lint/security/noGlobalEval: the script is the test's own
    const result = globalThis.eval(script)
    return typeof result === "function" ? result(given) : result
  },
}
