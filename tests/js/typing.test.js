import assert from "node:assert/strict"
import { test } from "node:test"
import { classLabels, withCells, withRows } from "lab/features/data/cells.js"
import { readCells, readNumber } from "lab/typing.js"

const rowsAfter = (rows, ...where) => withCells({ rows }, ...where).rows

test("numbers are read as people type them", () => {
  const typed = {
    "0,5": 0.5,
    "−2": -2,
    "1/2": 0.5,
    "-1 / 4": -0.25,
    "1e-3": 0.001,
    "1e−3": 0.001,
    " +3. ": 3,
    ",5": 0.5,
    "0,125": 0.125,
  }
  for (const [text, value] of Object.entries(typed)) assert.equal(readNumber(text, "b"), value, text)
  assert.equal(readNumber("1,000", "Epoch limit", true), 1000)
})

test("anything else is refused in the label's words", () => {
  for (const text of ["", "abc", "1 2", "1/0", "1/2/3", "0x10", "1e999", "NaN", "1,2,3", "1.5,2", "--1", "²"]) {
    assert.throws(() => readNumber(text, "Learning rate"), /Learning rate must be a number/, text)
  }
  assert.throws(() => readNumber("1,500", "b"), /could be 1500 or 1.500/)
})

test("pasted rows become rows", () => {
  const expected = [
    [4, 0.5, 1],
    [-6, 7, 0],
  ]
  for (const text of ["4\t0,5\t1\r\n−6\t7\t0\r\n", "4;0,5;1\n-6;7;0", "4,0.5,1\n-6,7,0", "(4, 1/2) +1\n(-6, 7) -1"]) {
    assert.deepEqual(rowsAfter([[0, 0, 0]], readCells(text), 0, 1), expected, text)
  }
  assert.deepEqual(rowsAfter([[1, 2, 1]], readCells("8\n9"), 0, 1), [
    [1, 8, 1],
    [0, 9, 0],
  ])
  assert.throws(() => readCells("4,5\n6,7"), /one number or two/)
  assert.throws(() => rowsAfter([], readCells("1 2 0.5"), 0, 0), /class of point 1 must be a whole number or a word/)
  assert.throws(() => rowsAfter([], readCells("1 2 1 4"), 0, 0), /Paste cells/)
})

test("an empty cell never moves its neighbours", () => {
  const refused = {
    "\t5\t1\n2\t6\t0": "x₁ of point 1",
    ";5;1\n2;6;0": "x₁ of point 1",
    ",5,1": "x₁ of point 1",
    "1\t5\t\n2\t6\t0": "The class of point 1",
    "\r\n5\r\n6\r\n": "x₂ of point 1",
    "4\n\n6": "x₂ of point 2",
  }
  for (const [text, cell] of Object.entries(refused)) {
    assert.throws(() => rowsAfter([[9, 9, 0]], readCells(text), 0, 1), new RegExp(`${cell} would be empty`), text)
  }
  assert.equal(rowsAfter([], readCells("\n1 2 0\n\t\t\n3 4 1\n"), 0, 0).join(" "), "1,2,0 3,4,1")
})

test("the table shows and takes the user's own labels", () => {
  const shown = (points) => points.rows.map((row) => classLabels(points)[row[2]]).join(" ")
  const pasted = withCells({ rows: [] }, readCells("0 0 3\n0 1 1\n1 0 2\n1 1 1"), 0, 0)
  assert.deepEqual([shown(pasted), pasted.classes], ["3 1 2 1", ["1", "2", "3"]])
  assert.deepEqual(withCells(pasted, [["3"]], 1, 2).classes, ["1", "2", "3"])
  assert.deepEqual(withCells(pasted, [["2"]], 0, 2).classes, ["1", "2"])

  const words = withCells({ rows: [] }, readCells("0 0 yes\n0 1 no\n1 0 Yes"), 0, 0)
  assert.deepEqual([shown(words), words.classes], ["yes no yes", ["no", "yes"]])
  const chosen = { ...words, classes: ["yes", "no"] }
  assert.deepEqual(withCells(chosen, [["YES"]], 0, 2).classes, ["yes", "no"])

  const plain = withCells({ rows: [] }, readCells("0 0 0\n0 1 1\n1 0 2"), 0, 0)
  assert.deepEqual(withCells(plain, [["0"]], 2, 2).classes, ["class 0", "class 1"])
  assert.deepEqual(withCells({ rows: [] }, readCells("0 0 -1\n0 1 0\n1 0 1"), 0, 0).classes, ["-1", "0", "1"])
  const eleven = Array.from({ length: 11 }, (_, y) => ["0", "0", `${y}`])
  assert.throws(() => withCells({ rows: [] }, eleven, 0, 0), /11 classes, and the limit is 10/)
  assert.deepEqual(withCells({ rows: [], classes: [] }, readCells("1 2 -37.5"), 0, 0).rows, [[1, 2, -37.5]])
})

test("a point's other inputs stay with it, and follow its coordinates", () => {
  const inputs = {
    names: ["a", "b", "c"],
    values: [
      [1, 2, 3],
      [4, 5, 6],
    ],
  }
  const points = {
    rows: [
      [3, 1, 0],
      [6, 4, 1],
    ],
    axes: ["c", "a"],
    inputs,
  }
  assert.equal(withRows(points, (rows) => rows.toReversed()).inputs.values.join(" "), "4,5,6 1,2,3")
  const typed = withCells(points, [["9"]], 1, 0)
  assert.deepEqual(
    [typed.rows[1], typed.inputs.values[1]],
    [
      [9, 4, 1],
      [4, 5, 9],
    ],
  )
  assert.throws(() => withCells(points, [["9"]], 2, 0), /all 3 inputs/)
})
