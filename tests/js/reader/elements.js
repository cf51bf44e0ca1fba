// What elements do: the focus, fields, buttons and dialogs. Nothing is laid out, so every element has one size.

import { Element } from "./nodes.js"
import { isRendered, styled, wordsIn } from "./styles.js"

const [WIDTH, HEIGHT] = [640, 560]
const nothing = () => {}

/** A canvas's context that paints nothing. */
export const blankContext = () =>
  new Proxy(
    {
      font: "16px",
      measureText(text) {
        return { width: 0.55 * text.length * this.font.match(/([\d.]+)px/)[1] }
      },
      getImageData: (_, __, width, height) => new ImageData(width, height),
    },
    { get: (known, name) => known[name] ?? nothing },
  )

export class HTMLElement extends Element {
  get innerText() {
    return isRendered(this) ? wordsIn(this) : this.textContent
  }
  checkVisibility({ visibilityProperty = false } = {}) {
    return isRendered(this) && !(visibilityProperty && this.closest(styled.invisible))
  }
  getBoundingClientRect() {
    return { left: 0, top: 0, right: WIDTH, bottom: HEIGHT, width: WIDTH, height: HEIGHT }
  }
  focus() {
    if (document.activeElement === this) return
    document.activeElement.blur()
    document.focused = this
    this.fire("focusin")
  }
  blur() {
    if (document.focused !== this) return
    this.commit?.()
    document.focused = null
    this.fire("focusout")
  }
  click(details = {}) {
    if (this.fire("click", { detail: 0, ...details })) this.activate?.()
  }
}
Object.assign(HTMLElement.prototype, {
  clientWidth: WIDTH,
  offsetWidth: WIDTH,
  scrollWidth: WIDTH,
  clientHeight: HEIGHT,
  offsetHeight: HEIGHT,
  scrollIntoView: nothing,
  getContext: blankContext,
  toDataURL: () => "data:,",
})

class Control extends HTMLElement {
  get type() {
    return this.getAttribute("type") ?? this.localName
  }
  get form() {
    return this.closest("form")
  }
  get value() {
    return this.getAttribute("value") ?? ""
  }
  set value(value) {
    this.setAttribute("value", value)
  }
}

export class HTMLButtonElement extends Control {
  activate() {
    if (this.type !== "button" || !this.hasAttribute("type")) this.form?.requestSubmit()
  }
}

export class HTMLInputElement extends Control {
  #value = null
  #checked = null
  /** It has been typed in, and has not said so yet with a change event. */
  isEdited = false

  get value() {
    return this.#value ?? this.getAttribute("value") ?? this.textContent
  }
  set value(value) {
    this.#value = String(value)
  }
  get valueAsNumber() {
    return Number(this.value)
  }
  get checked() {
    return this.#checked ?? this.hasAttribute("checked")
  }
  set checked(isOn) {
    if (isOn && this.type === "radio")
      for (const one of document.querySelectorAll(`[name=${this.name}]`)) one.checked = false
    this.#checked = isOn
  }
  select() {}
  commit() {
    const { isEdited } = this
    this.isEdited = false
    if (isEdited) this.fire("change")
  }
  activate() {
    if (this.type === "file") document.filePicker = this
    if (this.type !== "checkbox" && this.type !== "radio") return
    this.checked = this.type === "radio" || !this.checked
    for (const type of ["input", "change"]) this.fire(type)
  }
}

class Select extends Control {
  /** Null once it has been given a value that it lacks. */
  #chosen = undefined

  get options() {
    return this.querySelectorAll("option")
  }
  get selectedIndex() {
    const { options } = this
    if (this.#chosen === null) return -1
    const chosen = options.includes(this.#chosen) ? this.#chosen : options.find((one) => one.hasAttribute("selected"))
    return options.indexOf(chosen ?? options[0])
  }
  set selectedIndex(at) {
    this.#chosen = this.options[at] ?? null
  }
  get value() {
    return this.options[this.selectedIndex]?.value ?? ""
  }
  set value(value) {
    this.selectedIndex = this.options.findIndex((option) => option.value === String(value))
  }
  add(option) {
    this.append(option)
  }
}

export class Option extends Control {
  constructor(text = "", value = undefined) {
    super("option")
    this.textContent = text
    if (value !== undefined) this.value = value
  }
}

class Form extends HTMLElement {
  requestSubmit() {
    if (this.fire("submit") && this.getAttribute("method") === "dialog") this.closest("dialog").close()
  }
}

class Dialog extends HTMLElement {
  showModal() {
    this.open = true
  }
  close() {
    if (this.open) queueMicrotask(() => this.fire("close", { bubbles: false }))
    this.open = false
  }
}

class Summary extends HTMLElement {
  activate() {
    this.parentNode.open = !this.parentNode.open
    this.parentNode.fire("toggle", { bubbles: false })
  }
}

class Row extends HTMLElement {
  get cells() {
    return this.children
  }
}

class Link extends HTMLElement {
  activate() {
    if (this.download) document.downloads.push(this)
  }
}

const KINDS = {
  a: Link,
  button: HTMLButtonElement,
  dialog: Dialog,
  form: Form,
  input: HTMLInputElement,
  select: Select,
  summary: Summary,
  textarea: HTMLInputElement,
  tr: Row,
}

export const createElement = (tag) => (tag === "option" ? new Option() : new (KINDS[tag] ?? HTMLElement)(tag))
