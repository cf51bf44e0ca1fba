// Typed and pasted cells, put into the table of points.

import { MOST_CLASSES } from "lab/drawing/palette.js"
import { Mistyped, readNumber } from "lab/typing.js"

const LARGEST = 1e15

/** @param {OwnPoints | Scene} points */
export const predictsNumber = (points) => points.classes?.length === 0

/** @param {OwnPoints} points */
export const columnsOf = (points) => ["x₁", "x₂", predictsNumber(points) ? "y" : "The class"]

/** Each class as the user writes it: its name, or the number of one that has none. A number to predict has none.
 * @param {OwnPoints} points */
export function classLabels(points) {
  if (predictsNumber(points)) return null
  const { rows, classes = [] } = points
  const count = rows.reduce((most, row) => Math.max(most, row[2] + 1), Math.max(2, classes.length))
  return Array.from({ length: count }, (_, y) => classes[y]?.replace(/^class (?=\d$)/, "") ?? String(y))
}

/** The place of a typed class among `labels`, to which a new one is added. @param {string[]} labels @param {string} text @param {string} cell */
function classOf(labels, text, cell, hasZero = false) {
  const label = /^[-+−–]?[\d.,]+$/.test(text) ? String(readNumber(text, cell)) : text
  // A book's −1 is class 0, unless a 0 is pasted with it.
  const wanted = label === "-1" && `${labels}` === "0,1" && !hasZero ? "0" : label.toLowerCase()
  const known = labels.findIndex((other) => other.toLowerCase() === wanted)
  if (known < 0 && Number(label) % 1) throw new Mistyped(`${cell} must be a whole number or a word, not ${label}.`)
  return known < 0 ? labels.push(label) - 1 : known
}

/** Classes that have lost their last point go, and new ones take their places in order.
 * @param {OwnPoints} points @param {string[]} labels @param {string[]} before @returns {OwnPoints} */
function withClasses(points, labels, before) {
  const isUsed = labels.map((_, y) => points.rows.some((row) => row[2] === y))
  const used = labels.filter((_, y) => isUsed[y])
  const kept = [...used, ...labels.filter((_, y) => !isUsed[y])].slice(0, Math.max(2, used.length))
  if (kept.length > MOST_CLASSES)
    throw new Mistyped(`That makes ${kept.length} classes, and the limit is ${MOST_CLASSES}.`)
  if (kept.length === before.length && kept.every((label) => before.includes(label))) return points
  kept.sort((one, other) => Number(one) - Number(other) || one.localeCompare(other))
  const places = labels.map((label) => kept.indexOf(label))
  const rows = points.rows.map((row) => (places[row[2]] === row[2] ? row : row.with(2, places[row[2]])))
  const areUnnamed = kept.every((label, y) => label === String(y))
  return { ...points, rows, classes: areUnnamed ? kept.map((label) => `class ${label}`) : kept }
}

/** The points with these cells laid over them, as a spreadsheet pastes: from one cell, rightward and down.
 * @param {OwnPoints} points @param {string[][]} cells @param {number} top @param {number} left */
export function withCells(points, cells, top, left) {
  const [columns, labels] = [columnsOf(points), classLabels(points)]
  const width = cells.reduce((most, line) => Math.max(most, line.length), 0)
  if (width > columns.length) {
    throw new Mistyped("A row has x₁, x₂ and a label. To choose among more columns, use Paste cells.")
  }
  // Whole rows are whole rows, whichever of a row's cells they were pasted in.
  const first = Math.min(left, columns.length - width)
  const hasZero = cells.some((line) => line[2 - first]?.trim() === "0")
  /** @param {number} row @param {number} column */
  function read(row, column) {
    const [text, cell] = [cells[row - top][column - first]?.trim(), `${columns[column]} of point ${row + 1}`]
    if (!text) throw new Mistyped(`${cell} would be empty, so nothing was changed.`)
    const value = labels && column === 2 ? classOf(labels, text, cell, hasZero) : readNumber(text, cell)
    if (Math.abs(value) > LARGEST) throw new Mistyped(`${cell} must be at most 1e15 in size.`)
    return value
  }
  const changed = withRows(points, (rows) => {
    const laid = cells.map((_, down) =>
      (rows[top + down] ?? [0, 0, 0]).map((old, at) =>
        at < first || at >= first + width ? old : read(top + down, at),
      ),
    )
    return rows.slice(0, top).concat(laid, rows.slice(top + cells.length))
  })
  return labels && first + width === columns.length ? withClasses(changed, labels, classLabels(points) ?? []) : changed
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
