// A tree of elements, with its markup and its events. It reads only tidy markup, as the page writes it.

import { testOf } from "./selectors.js"

const TOKEN = /<!.*?>|<\/([\w-]+)>|<([\w-]+)((?:"[^"]*"|[^">])*?)(\/?)>|([^<]+|<)/gs
const ATTRIBUTE = /([^\s=]+)(?:=(?:"([^"]*)"|(\S+)))?/g
const VOID = ["br", "hr", "img", "input", "link", "meta", "wbr"]
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\xa0" }
const decoded = (text) =>
  text.replace(/&(?:#(\d+)|(\w+));/g, (whole, code, name) =>
    code ? String.fromCodePoint(code) : (ENTITIES[name] ?? whole),
  )

export class Node {
  parentNode = null
  childNodes = []
  #listeners = []

  get parentElement() {
    return this.parentNode instanceof Element ? this.parentNode : null
  }
  get children() {
    return this.childNodes.filter((node) => node instanceof Element)
  }
  get firstChild() {
    return this.childNodes[0] ?? null
  }
  get isConnected() {
    return document.contains(this)
  }
  get textContent() {
    return this.childNodes.map((node) => node.textContent).join("")
  }
  set textContent(text) {
    this.replaceChildren(...(text === "" ? [] : [String(text)]))
  }

  contains(node) {
    return Boolean(node) && (node === this || this.contains(node.parentNode))
  }
  remove() {
    this.parentNode?.childNodes.splice(this.parentNode.childNodes.indexOf(this), 1)
    this.parentNode = null
  }
  insertBefore(node, next) {
    node.remove()
    node.parentNode = this
    this.childNodes.splice(next ? this.childNodes.indexOf(next) : this.childNodes.length, 0, node)
    return node
  }
  append(...nodes) {
    for (const node of nodes) this.insertBefore(node instanceof Node ? node : new Text(node))
  }
  after(node) {
    node.remove()
    this.parentNode.insertBefore(node, this.parentNode.childNodes[this.parentNode.childNodes.indexOf(this) + 1])
  }
  replaceChildren(...nodes) {
    for (const node of this.childNodes.splice(0)) node.parentNode = null
    this.append(...nodes)
  }

  /** The elements inside it that pass the test, in their order. */
  descendants(test, found = []) {
    for (const node of this.childNodes) {
      if (!node.localName) continue
      if (test(node)) found.push(node)
      if (node.childNodes.length) node.descendants(test, found)
    }
    return found
  }
  querySelectorAll(selector) {
    return this.descendants(testOf(selector))
  }
  querySelector(selector) {
    return this.querySelectorAll(selector)[0] ?? null
  }

  addEventListener(type, listener, options) {
    this.#listeners.push({ type, listener, captures: options === true || Boolean(options?.capture) })
  }

  /** Sends an event down to this node and up again, and says whether its default is still wanted. */
  fire(type, { bubbles = true, ...details } = {}) {
    let [node, lastNode, isStopped] = [null, null, false]
    const event = {
      type,
      target: this,
      timeStamp: performance.now(),
      preventDefault: () => Object.assign(event, { defaultPrevented: true }),
      stopPropagation() {
        lastNode = node
      },
      stopImmediatePropagation() {
        isStopped = true
      },
      ...details,
    }
    const path = [this]
    while (path.at(-1).parentNode) path.push(path.at(-1).parentNode)
    for (const captures of [true, false]) {
      for (node of captures ? path.toReversed() : path.slice(0, bubbles ? Infinity : 1)) {
        if (lastNode) break
        for (const one of node.#listeners.filter((one) => one.type === type && one.captures === captures))
          if (!isStopped) one.listener(event)
      }
    }
    return !event.defaultPrevented
  }
}

export class Text extends Node {
  constructor(data = "") {
    super()
    this.data = data
  }
  get textContent() {
    return this.data
  }
}

const attributeOf = (key) => `data-${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`

export class Element extends Node {
  attributes = new Map()
  style = { setProperty() {} }

  constructor(localName) {
    super()
    Object.assign(this, { localName, tagName: localName.toUpperCase() })
  }

  getAttribute(name) {
    return this.attributes.get(name) ?? null
  }
  hasAttribute(name) {
    return this.attributes.has(name)
  }
  setAttribute(name, value) {
    this.attributes.set(name, String(value))
  }
  removeAttribute(name) {
    this.attributes.delete(name)
  }
  toggleAttribute(name, isOn) {
    if (isOn) this.setAttribute(name, "")
    else this.removeAttribute(name)
  }
  get dataset() {
    return new Proxy(this.attributes, {
      get: (attributes, key) => attributes.get(attributeOf(key)),
      has: (attributes, key) => attributes.has(attributeOf(key)),
      set: (attributes, key, value) => attributes.set(attributeOf(key), String(value)),
      deleteProperty: (attributes, key) => attributes.delete(attributeOf(key)) || true,
    })
  }
  get classList() {
    const names = this.className.split(" ")
    const toggle = (name, isOn = !names.includes(name)) => {
      this.className = [...names.filter((other) => other && other !== name), ...(isOn ? [name] : [])].join(" ")
    }
    const [add, remove] = [true, false].map((isOn) => (name) => toggle(name, isOn))
    return { toggle, add, remove, contains: (name) => names.includes(name) }
  }

  matches(selector) {
    return testOf(selector)(this)
  }
  closest(selector) {
    return this.matches(selector) ? this : (this.parentElement?.closest(selector) ?? null)
  }

  get innerHTML() {
    return this.childNodes.map(markupOf).join("")
  }
  set innerHTML(markup) {
    this.replaceChildren()
    parse(markup, this)
  }
  insertAdjacentHTML(where, markup) {
    if (where !== "beforeend") throw new Error(`tests/js/reader/nodes.js cannot insert at “${where}”.`)
    parse(markup, this)
  }
}

for (const name of ["id", "className", "name", "min", "max", "title", "ariaLabel", "ariaPressed", "ariaDisabled"]) {
  const attribute = name === "className" ? "class" : name.replace(/^aria/, "aria-").toLowerCase()
  Object.defineProperty(Element.prototype, name, {
    get() {
      return this.getAttribute(attribute) ?? ""
    },
    set(value) {
      this.setAttribute(attribute, value)
    },
  })
}
for (const name of ["hidden", "disabled", "open"]) {
  Object.defineProperty(Element.prototype, name, {
    get() {
      return this.hasAttribute(name)
    },
    set(isOn) {
      this.toggleAttribute(name, isOn)
    },
  })
}

function markupOf(node) {
  const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
  if (node instanceof Text) return escaped(node.data)
  const attributes = [...node.attributes].map(([name, value]) => ` ${name}="${escaped(value)}"`)
  const rest = VOID.includes(node.localName) ? "" : `${node.innerHTML}</${node.localName}>`
  return `<${node.localName}${attributes.join("")}>${rest}`
}

/** Adds the markup's nodes to the end of `parent`. */
export function parse(markup, parent) {
  const tokens = new RegExp(TOKEN)
  for (let token = tokens.exec(markup); token; token = tokens.exec(markup)) {
    const [, closed, opened, attributes, closesItself, text] = token
    if (text) parent.append(decoded(text))
    if (closed && closed !== parent.localName) throw new Error(`</${closed}> ends <${parent.localName}> in ${markup}`)
    if (closed) parent = parent.parentNode
    if (!opened) continue
    const element = parent.insertBefore(document.createElement(opened))
    for (const [, name, quoted, bare] of attributes.matchAll(ATTRIBUTE))
      element.setAttribute(name, decoded(quoted ?? bare ?? ""))
    if (!closesItself && !VOID.includes(opened)) parent = element
    if (opened !== "script" && opened !== "style") continue
    const end = markup.indexOf(`</${opened}>`, tokens.lastIndex)
    element.append(markup.slice(tokens.lastIndex, end))
    tokens.lastIndex = end
  }
}
