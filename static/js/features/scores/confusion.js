// The confusion matrix of the Scores tab: a row for each true class, and a column for each verdict.

import { byId, html, put, set } from "lab/dom.js"
import { classMark } from "lab/drawing/palette.js"
import { classNames, hasOtherNames, labelOf } from "lab/model/notation.js"
import { clipped, counted, percent } from "lab/numbers.js"

// With more classes, their names do not fit above the columns.
const MOST_NAMED_COLUMNS = 3

/** What stands beside each row, and above each column. @param {Now} now */
function headersOf(now) {
  const names = classNames(now)
  if (names.length === 2) {
    const labels = [0, 1].map((y) => labelOf(y, now.settings))
    return { rows: labels.map((label) => `class ${label}`), columns: labels.map((label) => `says ${label}`) }
  }
  const brief = names.map((name) => name.replace(/^class (?=\d$)/, ""))
  const fits = names.length <= MOST_NAMED_COLUMNS || brief.every((name) => name.length <= 2)
  const shown = (names.length > MOST_NAMED_COLUMNS ? brief : names).map((name) => clipped(name, fits ? 9 : 7))
  return {
    rows: shown.map(
      (name, y) => html`${fits ? now.scene.inputs.marksClasses && classMark(y) : html`<b>${y}</b>`} ${name}`,
    ),
    columns: fits ? shown : names.map((_, y) => y),
  }
}

/** The counts are written in afterwards, so that a cell keeps the focus while they change. @param {Now} now */
function emptyMatrix(now) {
  const { rows, columns } = headersOf(now)
  const judged = now.scene.test.n ? "Test" : "Training"
  const isLarge = rows.length > 2
  const body = rows.map((name, y) => {
    const cells = columns.map((_, said) => {
      const cell = rows.length * y + said
      return html`<td id="cell-${cell}" class="${y === said ? "right" : "wrong"}" data-cell="${cell}"></td>`
    })
    return html`<tr><th scope="row">${name}</th>${cells}</tr>`
  })
  // Ten columns fit a phone only if this word does not widen the first.
  const span = rows.length > 6 ? 3 : 1
  const above =
    isLarge && html`<tr><th colspan="${span}">${judged}</th><th colspan="${rows.length + 1 - span}">It says</th></tr>`
  return html`${above}<tr><th scope="col">${isLarge ? "It is" : judged}</th>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr>${body}`
}

/** @param {Now} now @param {number[]} counts */
function commonestMistake(now, counts) {
  const names = classNames(now)
  const mistakes = counts.map((count, cell) => (cell % (names.length + 1) ? count : 0))
  const cell = mistakes.indexOf(Math.max(...mistakes))
  const [is, said] = [names[Math.floor(cell / names.length)], names[cell % names.length]]
  return mistakes[cell] > 0 && `Most often, ${is} is taken for ${said}: ${counted(mistakes[cell], "time")}.`
}

/** @param {Now} now @param {number[]} counts row after row */
export function showConfusion(now, counts) {
  const { scene, settings } = now
  const isLarge = counts.length > 4
  put("confusion", emptyMatrix(now))
  byId("confusion").classList.toggle("large", isLarge)
  counts.forEach((count, cell) => {
    put(`cell-${cell}`, count)
    byId(`cell-${cell}`).classList.toggle("none", isLarge && !count)
    // A cell lights the marks of its points.
    set(byId(`cell-${cell}`), "tabIndex", scene.inputs.marksClasses && (count || !isLarge) ? 0 : -1)
  })
  if (isLarge) {
    put("rates", "")
    return put("class-names", commonestMistake(now, counts))
  }
  const [, fp, fn, tp] = counts
  const [zero, one] = classNames(now)
  put("rates", html`<p>Precision: <b>${percent(tp, tp + fp)}</b></p><p>Recall: <b>${percent(tp, tp + fn)}</b></p>`)
  const key = `Class ${labelOf(1, settings)} is ${one}, and class ${labelOf(0, settings)} is ${zero}.`
  put("class-names", hasOtherNames(now) && key)
}
