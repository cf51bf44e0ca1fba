// A round's answers, counted: as the rows of a bar chart, and as a spreadsheet.

import { clamp, niceAbove, printed, short, tidy } from "lab/numbers.js"

/** @typedef {{words: string, holds: (value: number) => boolean}} Bin */

const MOST_BINS = 7
// This share of the guesses at each end is ignored when the bins' range is chosen.
const TAIL = 0.1

/** @param {Round} round */
export const valuesOf = (round) => Object.values(round.answers).map(([value]) => value)

/** @param {number[]} values */
const sorted = (values) => [...values].sort((one, other) => one - other)

/** @param {number[]} values */
export function median(values) {
  const [inOrder, middle] = [sorted(values), (values.length - 1) / 2]
  return (inOrder[Math.floor(middle)] + inOrder[Math.ceil(middle)]) / 2
}

/** Rows that hold every guess once. `truth` gets a row among them too. @param {number[]} guesses @param {number | null} truth
 * @returns {Bin[]} */
export function binsOf(guesses, truth) {
  const inOrder = sorted(guesses)
  const extra = truth === null ? [] : [truth]
  const distinct = sorted([...new Set([...guesses, ...extra])])
  if (distinct.length <= MOST_BINS + 1)
    return distinct.map((own) => ({
      words: own === truth ? short(own) : printed(own),
      holds: (value) => value === own,
    }))
  const skipped = Math.floor(TAIL * inOrder.length)
  const kept = [inOrder[skipped], inOrder[inOrder.length - 1 - skipped], ...extra]
  const [low, high] = [Math.min(...kept), Math.max(...kept)]
  const isWhole = distinct.every(Number.isInteger)
  const least = Math.max(isWhole ? 1 : 1e-9, 1e-9 * Math.max(-low, high))
  const width = niceAbove(Math.max((high - low || Math.abs(high) / 2) / MOST_BINS, least))
  const first = Math.floor(tidy(low / width))
  const count = clamp(Math.floor(tidy(high / width)) - first + 1, 1, MOST_BINS + 1)
  const edges = Array.from({ length: count + 1 }, (_, at) => tidy((first + at) * width))
  const bins = [-Infinity, ...edges].map((from, at) => {
    const to = edges[at] ?? Infinity
    const inside = isWhole && width === 1 ? printed(from) : `${printed(from)} to ${printed(isWhole ? to - 1 : to)}`
    return {
      words: at === 0 ? `under ${printed(to)}` : at > count ? `${printed(from)} or more` : inside,
      holds: (/** @type {number} */ value) => from <= value && value < to,
    }
  })
  return bins.filter(({ holds }, at) => (at > 0 && at <= count) || distinct.some(holds))
}

/** A spreadsheet would run text that begins like a formula. @param {string | number | null} value */
function cellOf(value) {
  if (typeof value !== "string") return String(value ?? "")
  const text = /^\s*[=+\-@]/.test(value) ? `'${value}` : value
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

/** The answer, its count, and the right answer. @param {Round} round @returns {(string | number | null)[][]} */
function countsOf(round) {
  const { kind, choices, right, truth } = round
  const values = valuesOf(round)
  const countOf = (/** @type {number} */ own) => values.filter((value) => value === own).length
  if (kind === "choice") return choices.map((words, at) => [words, countOf(at + 1), right ? choices[right - 1] : null])
  if (kind === "number") return sorted([...new Set(values)]).map((guess) => [guess, countOf(guess), truth])
  // Sorted, so that the order of the rows links no phone's answers from round to round.
  const drawn = Object.values(round.answers).map((answer) => answer.map((value) => Number(value.toPrecision(6))))
  const words = drawn.map(([x, y, ...other]) => `(${x}, ${y})${other.length ? ` to (${other.join(", ")})` : ""}`)
  return words.sort().map((answer) => [answer, 1, null])
}

/** @param {Round[]} rounds */
export function countsCsv(rounds) {
  const answered = rounds.filter((round) => valuesOf(round).length)
  const rows = answered.flatMap((round, at) =>
    countsOf(round).map((counts) => [at + 1, round.lesson, round.card, round.question, ...counts]),
  )
  const header = ["round", "lesson", "card", "question", "answer", "count", "right answer"]
  // The first character tells Excel that this is UTF-8.
  return `\ufeff${[header, ...rows].map((row) => `${row.map(cellOf).join(",")}\r\n`).join("")}`
}
