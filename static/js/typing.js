// Numbers and rows as people type and paste them.

import { printed, tidy } from "lab/numbers.js"

/** @typedef {{limits: number[], isWhole: boolean, isPercent: boolean}} GuessFormat From app/lessons/asking.py. */

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i
// Some read 1,500 as one and a half, and others as fifteen hundred.
const GROUPED = /^[-+]?[1-9]\d{0,2}(,\d{3})+$/

/** What was typed cannot be used. The message is for the user. */
export class Mistyped extends Error {}

/** @param {string} text */
const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`

/** Reads 0.5, 0,5, −2, 1/2 and 1e-3, and refuses anything else in the words of `label`.
 * @param {string} text @param {string} label @param {boolean} isWhole in a count, a comma groups thousands */
export function readNumber(text, label, isWhole = false) {
  const parts = text
    .trim()
    .replace(/[−–]/g, "-")
    .split(/\s*[/⁄]\s*/)
    .map((part) => (isWhole && GROUPED.test(part) ? part.replaceAll(",", "") : part))
  const unclear = parts.find((part) => GROUPED.test(part) && DECIMAL.test(part))
  if (unclear) {
    const [whole, decimal] = [unclear.replace(",", ""), unclear.replace(",", ".")]
    throw new Mistyped(`${label}: ${quoted(unclear)} could be ${whole} or ${decimal}. Type the one that you mean.`)
  }
  const [top, bottom = 1] = parts.map((part) => (DECIMAL.test(part) ? Number(part.replace(",", ".")) : Number.NaN))
  const value = top / bottom
  if (parts.length <= 2 && Number.isFinite(value)) return value + 0
  const kind = isWhole ? "a whole number" : "a number, such as 0.5 or 1/2"
  throw new Mistyped(`${label} must be ${kind}${text.trim() ? `, not ${quoted(text.trim())}` : ""}.`)
}

/** A guess at a card's number, on the card or on a phone. A chance may be typed as 70%.
 * @param {string} text @param {GuessFormat} format */
export function readGuess(text, { limits: [low, high], isWhole, isPercent }) {
  const bare = text.replace(/%\s*$/, "")
  const number = readNumber(bare, "Your guess", isWhole)
  const guess = bare === text || isPercent ? number : tidy(number / 100)
  if (guess >= low && guess <= high) return guess
  const bound = guess < low ? `less than ${printed(low)}` : `more than ${printed(high)}`
  throw new Mistyped(
    `Your guess cannot be ${bound}.${high === 1 && guess > 1 && guess <= 100 ? ` Do you mean ${guess}%?` : ""}`,
  )
}

/** The cells of pasted text, a list for each line. An empty cell keeps its place. @param {string} text */
export function readCells(text) {
  const lines = text.trimEnd().split(/\r\n?|\n/)
  const rows = lines.map((line) => {
    const bare = line.replace(/[()[\]]/g, "").replace(/^ +|[\s,;]+$/g, "")
    const separator = [/\t/, /;/, /,?\s+/].find((candidate) => candidate.test(bare))
    if (separator) return bare.split(separator)
    const cells = bare.split(",")
    if (cells.length !== 2 || bare.includes(".")) return cells
    if (lines.length === 1) return [bare]
    throw new Mistyped(`${quoted(bare)} could be one number or two. Put a space or a tab between numbers.`)
  })
  // In a single column, an empty line is an empty cell.
  return rows.some((cells) => cells.length > 1) ? rows.filter((cells) => cells.some(Boolean)) : rows
}
