// Typed and pasted cells, put into the table of points.

import { Mistyped, readNumber } from "lab/typing.js"

/** @import {OwnPoints} from "lab/types.js" */

const LARGEST = 1e15
const CLASSES = 10

/** @param {boolean} predictsNumber */
export const columnsOf = (predictsNumber) => ["x₁", "x₂", predictsNumber ? "y" : "The class"]

/** @param {string} text @param {string} label @param {boolean} isClass */
function readCell(text, label, isClass) {
  if (!text.trim()) throw new Mistyped(`${label} would be empty, so nothing was changed.`)
  const value = readNumber(text, label)
  if (isClass && !(Number.isInteger(value) && value >= -1 && value < CLASSES))
    throw new Mistyped(`${label} must be 0 or 1 (or −1 or +1), or a further class up to ${CLASSES - 1}, not ${value}.`)
  if (Math.abs(value) > LARGEST) throw new Mistyped(`${label} must be at most 1e15 in size.`)
  return isClass ? Math.max(0, value) : value
}

/** The rows with these cells laid over them, as a spreadsheet pastes: from one cell, rightward and down.
 * @param {number[][]} rows @param {string[][]} cells @param {number} top @param {number} left */
export function withCells(rows, cells, top, left, predictsNumber = false) {
  const columns = columnsOf(predictsNumber)
  const width = cells.reduce((most, line) => Math.max(most, line.length), 0)
  if (width > columns.length) {
    throw new Mistyped("A row has x₁, x₂ and a label. To choose among more columns, use Paste cells.")
  }
  // Whole rows are whole rows, whichever of a row's cells they were pasted in.
  const first = Math.min(left, columns.length - width)
  const changed = [...rows]
  for (const [down, line] of cells.entries()) {
    const row = top + down
    changed[row] = (rows[row] ?? [0, 0, 0]).map((old, column) => {
      if (column < first || column >= first + width) return old
      const label = `${columns[column]} of point ${row + 1}`
      return readCell(line[column - first] ?? "", label, column === 2 && !predictsNumber)
    })
  }
  return changed
}

/** The points after a change to their rows. Where they have more inputs, those stay with their rows.
 * @param {OwnPoints} points @param {(rows: number[][]) => number[][]} change @returns {OwnPoints} */
export function withRows(points, change) {
  if (!points.inputs) return { ...points, rows: change(points.rows) }
  const { names, values } = points.inputs
  const rows = change(points.rows.map((row, at) => [...row, ...values[at]]))
  if (rows.some((row) => row.length === 3)) {
    throw new Mistyped(`A new point would need all ${names.length} inputs, so add it to the file.`)
  }
  const axisOf = names.map((name) => points.axes?.indexOf(name) ?? -1)
  const inputs = rows.map((row) => row.slice(3).map((value, place) => row[axisOf[place]] ?? value))
  return { ...points, rows: rows.map((row) => row.slice(0, 3)), inputs: { names, values: inputs } }
}
