// Writing to the page. Whatever goes through `html` is text, unless it came from `html` itself.

/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" }

export class Markup {
  /** @param {string} text */
  constructor(text) {
    this.text = text
  }
}

/** @param {unknown} value @returns {string} */
function markupOf(value) {
  if (value instanceof Markup) return value.text
  if (Array.isArray(value)) return value.map(markupOf).join("")
  if (value === null || value === undefined || value === false) return ""
  // Control characters are not allowed in an SVG file.
  return String(value).replace(/[&<>"']|[^\P{Cc}\n]/gu, (sign) => ESCAPES[sign] ?? " ")
}

/** @param {TemplateStringsArray} strings @param {unknown[]} values */
export function html(strings, ...values) {
  return new Markup(strings.reduce((text, string, at) => text + markupOf(values[at - 1]) + string))
}

/** @param {string} id @returns {any} */
export function byId(id) {
  return document.getElementById(id)
}

/** @param {string} selector @returns {any[]} */
export function all(selector) {
  return [...document.querySelectorAll(selector)]
}

/** @type {WeakMap<Element, string>} */
const written = new WeakMap()

/** Leaves an unchanged element alone, so that it keeps its focus. @param {string} id @param {unknown} content */
export function put(id, content) {
  const element = byId(id)
  const text = markupOf(content)
  if (written.get(element) === text) return
  written.set(element, text)
  element.innerHTML = text
}

/** Sets a property only if it differs. @param {any} element @param {string} name @param {unknown} value */
export function set(element, name, value) {
  // Older browsers lack properties such as ariaPressed.
  const attribute = name.startsWith("aria") && `aria-${name.slice(4).toLowerCase()}`
  if (attribute && element.getAttribute(attribute) !== String(value)) element.setAttribute(attribute, value)
  else if (!attribute && element[name] !== value) element[name] = value
}

/** A button that would do nothing looks disabled, and still keeps the focus. @param {string} action @param {boolean} isUseful */
export function enable(action, isUseful) {
  for (const button of all(`[data-action=${action}]`)) set(button, "ariaDisabled", !isUseful)
}

/** The page's unit of size, in pixels. */
export function rem() {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize)
}

/** @param {string} name @param {BlobPart} content @param {string} type */
export function download(name, content, type) {
  const link = document.createElement("a")
  link.href = URL.createObjectURL(new Blob([content], { type }))
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

/** The Clipboard API is missing on a plain http address, which a classroom has. @param {string} id a field @param {string} buttonId */
export function copyText(id, buttonId) {
  byId(id).select()
  put(buttonId, document.execCommand("copy") ? "Copied" : "Copy")
}

/** In place of `autofocus`, which is an error in another site's frame. @param {string} id @param {string} focusedId */
export function openDialog(id, focusedId) {
  byId(id).showModal()
  byId(focusedId).focus()
}

/** @param {string} id a file input @param {(file: File) => unknown} receive */
export function onFile(id, receive) {
  const input = byId(id)
  input.addEventListener("change", () => {
    const [file] = input.files
    input.value = "" // so that the same file can be chosen again
    if (file) receive(file)
  })
}

/** @param {unknown[]} texts */
export const paragraphs = (texts) => texts.map((text) => html`<p>${text}</p>`)

/** @param {unknown[]} header @param {unknown[][]} rows @param {(row: number) => string} [classOf] */
export function table(header, rows, classOf = () => "") {
  const body = rows.map((row, at) => html`<tr class="${classOf(at)}">${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)
  return html`<table><thead><tr>${header.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead><tbody>${body}</tbody></table>`
}

/** @param {string} action @param {string} words @param {string | number} [value] */
export function button(action, words, value = "") {
  return html`<button data-action="${action}" value="${value}">${words}</button>`
}
