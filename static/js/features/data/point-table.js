// The points as a table, for exact coordinates and their order.

import { all, byId, html, put, set } from "lab/dom.js"
import { classLabels, columnsOf, withCells, withRows } from "lab/features/data/cells.js"
import { isInUse, numberField } from "lab/fields.js"
import { writtenOutput } from "lab/model/notation.js"
import { clamp } from "lab/numbers.js"
import { pointsOnScreen } from "lab/state/now.js"
import { readCells } from "lab/typing.js"

const PAGE = 50

/** @param {OwnPoints} points @param {number} row */
function rowOf(points, row) {
  const [name, isLast] = [`point ${row + 1}`, row === points.rows.length - 1]
  const fields = columnsOf(points).map(
    (words, column) => html`<td>${numberField(`${words} of ${name}`, { "data-row": row, "data-column": column })}</td>`,
  )
  return html`<tr><th scope="row">${row + 1}</th>${fields}
    <td><button data-action="raiseRow" value="${row}" aria-label="Move ${name} earlier" aria-disabled="${String(row === 0)}">↑</button>
      <button data-action="raiseRow" value="${row + 1}" aria-label="Move ${name} later" aria-disabled="${String(isLast)}">↓</button>
      <button data-action="deleteRow" value="${row}" aria-label="Delete ${name}">×</button></td></tr>`
}

/** @param {Actions} actions @returns {Required<Pick<Part, "show" | "commands">>} */
export function pointTable(actions) {
  let page = 0

  /** @param {Now} now @param {(rows: number[][]) => number[][]} change */
  const changeRows = (now, change) => actions.setPoints(withRows(pointsOnScreen(now), change))

  /** @param {HTMLInputElement} cell @param {() => string[][]} read */
  async function fill({ dataset }, read) {
    const [top, left] = [Number(dataset.row), Number(dataset.column)]
    const cells = read()
    const changed = withCells(pointsOnScreen(actions.now()), cells, top, left)
    // A typed point may lie anywhere, so the view is fitted anew, unless only its label has changed.
    const hasMoved = left < 2 || cells.length > 1 || cells[0].length > 1
    await actions.setPoints(hasMoved ? { ...changed, window: undefined } : changed)
  }

  const body = byId("point-rows")
  body.addEventListener("change", (/** @type {any} */ { target }) =>
    actions.attempt(fill(target, () => [[target.value]])),
  )
  body.addEventListener("paste", (/** @type {any} */ event) => {
    const text = event.clipboardData.getData("text").replace(/^ +/, "").trimEnd()
    const isOneCell = !/\d\s|[\t\n;]|,.*,|\..*,|,.*\./.test(text)
    if (isOneCell || !event.target.dataset.row) return
    event.preventDefault()
    event.target.blur()
    actions.attempt(fill(event.target, () => readCells(text)))
  })

  /** @param {Now} now */
  function show(now) {
    const points = pointsOnScreen(now)
    const { rows } = points
    const lastPage = Math.max(0, Math.ceil(rows.length / PAGE) - 1)
    page = clamp(page, 0, lastPage)
    put(
      "point-rows",
      rows.slice(page * PAGE, (page + 1) * PAGE).map((_, at) => rowOf(points, page * PAGE + at)),
    )
    const own = classLabels(points)
    const labels = `${own}` === "0,1" ? [0, 1].map((y) => String(writtenOutput(y, now.settings))) : own
    for (const cell of all("#point-rows [data-row]")) {
      const value = rows[cell.dataset.row][cell.dataset.column]
      if (!isInUse(cell)) set(cell, "value", (cell.dataset.column === "2" && labels?.[value]) || String(value))
    }
    set(all("#point-table thead th")[3], "textContent", labels ? "Class" : "y")
    set(all("[data-action=addRow]")[0], "hidden", "inputs" in points)
    set(byId("previous-rows"), "hidden", page === 0)
    set(byId("next-rows"), "hidden", page === lastPage)
  }

  return {
    show,
    commands: {
      turnPoints(direction) {
        page += Number(direction)
      },
      addRow(_, now) {
        const { length } = pointsOnScreen(now).rows
        const added = changeRows(now, (rows) => [...rows, [0, 0, length % 2]])
        page = Infinity
        show(actions.now())
        all(`#point-rows [data-row="${length}"]`)[0]?.select()
        return added
      },
      raiseRow(value, now) {
        const row = Number(value)
        const isInside = row > 0 && row < pointsOnScreen(now).rows.length
        return isInside && changeRows(now, (rows) => rows.toSpliced(row - 1, 2, rows[row], rows[row - 1]))
      },
      deleteRow: (row, now) => changeRows(now, (rows) => rows.toSpliced(Number(row), 1)),
    },
  }
}
