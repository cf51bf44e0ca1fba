// Draws the tree that app/lessons/words.py makes of a card's words. A tree can also come back from the tab's
// storage, so this is the one place that decides which tags and attributes reach the page.

import { html } from "lab/dom.js"
import { grouped, printed } from "lab/numbers.js"

/** @typedef {string | any[]} Words Text, or a tag, its attributes and its children. */

const setOf = (/** @type {string} */ names) => new Set(names.split(/\s+/))
const TAGS = setOf(`p span strong em s code pre a ul ol li blockquote h3 br hr table thead tbody tr th td
  math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover
  mtable mtr mtd mstyle mpadded mphantom`)
const ATTRIBUTES = setOf(`start display displaystyle scriptlevel mathvariant mathcolor accent stretchy fence form
  largeop movablelimits linethickness lspace rspace minsize maxsize width columnalign class data-words`)
const EMPTY_TAGS = setOf("br hr")

/** Keeps a sum or a point on one line. @param {string} text */
const unbroken = (text) => text.replace(/ ([=≈≤≥←+−]) /g, "\u00a0$1\u00a0").replace(/(\([^(),]{1,8},) /g, "$1\u00a0")

/** @param {string} tag @param {Record<string, unknown>} given */
function attributesOf(tag, given) {
  if (tag === "a")
    return /^https?:\/\//i.test(String(given.href)) && html` href="${given.href}" target="_blank" rel="noreferrer"`
  return Object.entries(given).map(([name, value]) => ATTRIBUTES.has(name) && html` ${name}="${value}"`)
}

/** @param {Words} node @param {boolean} isCode @returns {Markup} */
function nodeMarkup(node, isCode) {
  if (!Array.isArray(node)) return html`${isCode ? node : unbroken(String(node))}`
  const [tag, attributes, ...children] = node
  const inside = children.map((child) => nodeMarkup(child, tag === "code" || tag === "pre"))
  if (!TAGS.has(tag)) return html`${inside}`
  if (EMPTY_TAGS.has(tag)) return html`<${tag}>`
  return html`<${tag}${attributesOf(tag, attributes ?? {})}>${inside}</${tag}>`
}

/** @param {Words[] | string} words */
export const wordsMarkup = (words) => [words].flat().map((node) => nodeMarkup(node, false))

/** @param {Words} node @returns {Words} */
function blanked(node) {
  if (!Array.isArray(node)) return ["span", { "data-words": unbroken(String(node)) }]
  return node[0] === "math" ? node : [node[0], node[1], ...node.slice(2).map(blanked)]
}

/** Takes the room that these words will take. A style sheet fills it, so they are not yet text on the page.
 * @param {Words[]} words */
export const roomFor = (words) => wordsMarkup(words.map(blanked))

/** As the card's words print it. @param {number} value */
export function inWords(value) {
  return Math.abs(value) >= 100 ? grouped(Math.round(value)).replace("-", "−") : printed(Number(value.toPrecision(3)))
}
