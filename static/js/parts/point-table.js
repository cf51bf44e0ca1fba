// The points as a table, for exact coordinates and their order.

import { all, byId, html, put, set } from "lab/dom.js"
import { clamp } from "lab/numbers.js"
import { isInUse } from "lab/parts/controls.js"

/** @import {OwnPoints} from "lab/types.js" */

const PAGE = 50
const LARGEST = 1e15

/** @param {number} row */
function rowOf(row) {
  const name = `point ${row + 1}`
  const field = (/** @type {number} */ column) =>
    html`<td><input type="number" step="any" data-row="${row}" data-column="${column}" aria-label="${["x₁", "x₂"][column]} of ${name}"></td>`
  return html`<tr><th scope="row">${row + 1}</th>${field(0)}${field(1)}
    <td><button data-action="flipRow" value="${row}" data-row="${row}" data-column="2" title="Flip the class of ${name}"></button></td>
    <td><button data-action="raiseRow" value="${row}" aria-label="Move ${name} earlier">↑</button>
      <button data-action="raiseRow" value="${row + 1}" aria-label="Move ${name} later">↓</button>
      <button data-action="deleteRow" value="${row}" aria-label="Delete ${name}">×</button></td></tr>`
}

/** @param {() => OwnPoints} current @param {(points: OwnPoints) => Promise<void>} replace */
export function pointTable(current, replace) {
  let page = 0

  /** @param {number} row @param {number} count @param {number[][]} rows put in place of `count` rows */
  const splice = (row, count, rows) => replace({ ...current(), rows: current().rows.toSpliced(row, count, ...rows) })

  byId("point-rows").addEventListener("change", (/** @type {any} */ { target }) => {
    const [row, column] = [Number(target.dataset.row), Number(target.dataset.column)]
    const isUsable = Math.abs(target.valueAsNumber) <= LARGEST
    target.setCustomValidity(isUsable ? "" : `A coordinate must be a number, up to ${LARGEST.toExponential()} in size.`)
    if (!target.reportValidity()) return
    const { rows, ...about } = current()
    // A typed point may lie anywhere, so the view is fitted anew.
    replace({ ...about, window: undefined, rows: rows.with(row, rows[row].with(column, target.valueAsNumber)) })
  })

  function show() {
    const { rows } = current()
    const lastPage = Math.max(0, Math.ceil(rows.length / PAGE) - 1)
    page = clamp(page, 0, lastPage)
    put(
      "point-rows",
      rows.slice(page * PAGE, (page + 1) * PAGE).map((_, at) => rowOf(page * PAGE + at)),
    )
    for (const cell of all("#point-rows [data-row]")) {
      if (!isInUse(cell))
        set(
          cell,
          cell.tagName === "BUTTON" ? "textContent" : "value",
          String(rows[cell.dataset.row][cell.dataset.column]),
        )
    }
    set(byId("previous-rows"), "hidden", page === 0)
    set(byId("next-rows"), "hidden", page === lastPage)
  }

  /** @type {Record<string, (value: string) => unknown>} */
  const actions = {
    turnPoints(direction) {
      page += Number(direction)
    },
    addRow() {
      const { length } = current().rows
      const added = splice(length, 0, [[0, 0, length % 2]])
      page = Infinity
      show()
      all(`#point-rows [data-row="${length}"]`)[0]?.select()
      return added
    },
    flipRow(row) {
      const [x1, x2, label] = current().rows[Number(row)]
      return splice(Number(row), 1, [[x1, x2, 1 - label]])
    },
    raiseRow(value) {
      const [row, { rows }] = [Number(value), current()]
      return row > 0 && row < rows.length && splice(row - 1, 2, [rows[row], rows[row - 1]])
    },
    deleteRow: (row) => splice(Number(row), 1, []),
  }
  return { show, actions }
}
