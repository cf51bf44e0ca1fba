// A table of visits as markup.

import { html } from "lab/dom.js"
import { labelOf } from "lab/model/notation.js"
import { marked, short } from "lab/numbers.js"

/**
 * @typedef {object} Sheet As `sheet` in app/experiment/wording/worksheet.py makes it.
 * @property {string[]} columns
 * @property {number[]} start empty where the weights are too many to list
 * @property {string} rule
 * @property {(number | string)[][]} rows each begins with its visit
 * @property {{visit: number, words: string, weights: number[] | null}[]} changes each follows its visit
 */

const NOT_ON_SCREEN = ["epoch", "point", "update"]

/** Scores and outputs come after all that is given. @param {string} column */
export const isVerdict = (column) => /^(z|ŷ|y − ŷ)( |$)/.test(column)

/** A compact table says once that it rounds, and not in each cell. @param {number | string} value */
export function cell(value, isCompact = false) {
  if (typeof value === "string") return value
  if (Number.isInteger(value)) return String(value).replace("-", "−")
  return isCompact ? short(value) : marked(value)
}

/** The rows, with the start and each change between them.
 * @param {Sheet} sheet @param {Values} settings
 * @param {{isCompact?: boolean, omitted?: string[], isAnswered?: (visit: number, column: string) => boolean, classOf?: (visit: number) => string}} how */
export function visitsTable({ columns, start, rows, changes }, settings, how) {
  const { isCompact = false, omitted = [], isAnswered = () => true, classOf = () => "" } = how
  const kept = [...columns.keys()].filter(
    (at) => ![...omitted, ...(isCompact ? NOT_ON_SCREEN : [])].includes(columns[at]),
  )
  const firstWeight = columns.length - start.length
  const firstAnswer = columns.findIndex(isVerdict)
  const weightColumns = kept.filter((at) => at >= firstWeight)
  const kindOf = (/** @type {number} */ at) =>
    at >= firstWeight ? "weight" : ["visit", "y"].includes(columns[at]) ? "narrow" : ""
  /** @param {(number | string)[]} row @param {number} at */
  function cellOf(row, at) {
    if (at >= firstAnswer && !isAnswered(Number(row[0]), columns[at])) return ""
    return row[at] === 1 && ["y", "ŷ"].includes(columns[at]) ? labelOf(1, settings) : cell(row[at], isCompact)
  }
  /** @param {string} name @param {number[]} weights */
  const weightsRow = (name, weights) =>
    (weightColumns.length > 0 || (!start.length && weights.length > 0)) &&
    html`<tr><td class="given" colspan="${kept.length - weightColumns.length}">${name}</td>${weightColumns.map((at) => html`<td class="weight">${cell(weights[at - firstWeight], isCompact)}</td>`)}</tr>`
  const body = rows.map((row) => {
    const visit = Number(row[0])
    const change = changes.find((one) => one.visit === visit - 1)
    return html`${visit === 1 && weightsRow("start", start)}
      ${Boolean(change?.words) && html`<tr><td class="given" colspan="${kept.length}">From here on: ${change?.words}</td></tr>`}
      ${change?.weights && weightsRow("set by hand", change.weights)}
      <tr class="${classOf(visit)}">${kept.map((at) => html`<td class="${kindOf(at)}">${cellOf(row, at)}</td>`)}</tr>`
  })
  const header = kept.map((at) => html`<th scope="col" class="${kindOf(at)}">${columns[at]}</th>`)
  return html`<table><thead><tr>${header}</tr></thead><tbody>${body}</tbody></table>`
}
