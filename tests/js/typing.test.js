import assert from "node:assert/strict"
import { test } from "node:test"
import { withCells, withRows } from "lab/features/data/cells.js"
import { readCells, readNumber } from "lab/typing.js"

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
    assert.deepEqual(withCells([[0, 0, 0]], readCells(text), 0, 1), expected, text)
  }
  assert.deepEqual(withCells([[1, 2, 1]], readCells("8\n9"), 0, 1), [
    [1, 8, 1],
    [0, 9, 0],
  ])
  assert.throws(() => readCells("4,5\n6,7"), /one number or two/)
  assert.throws(() => withCells([], readCells("1 2 0.5"), 0, 0), /class of point 1 must be 0 or 1/)
  assert.throws(() => withCells([], readCells("1 2 1 4"), 0, 0), /Paste cells/)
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
    assert.throws(() => withCells([[9, 9, 0]], readCells(text), 0, 1), new RegExp(`${cell} would be empty`), text)
  }
  assert.equal(withCells([], readCells("\n1 2 0\n\t\t\n3 4 1\n"), 0, 0).join(" "), "1,2,0 3,4,1")
})

test("a label is one of ten classes, or any number where a number is predicted", () => {
  assert.deepEqual(withCells([], readCells("1 2 9"), 0, 0), [[1, 2, 9]])
  assert.throws(() => withCells([], readCells("1 2 10"), 0, 0), /up to 9, not 10/)
  assert.deepEqual(withCells([], readCells("1 2 -37.5"), 0, 0, true), [[1, 2, -37.5]])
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
  const typed = withRows(points, (rows) => withCells(rows, [["9"]], 1, 0))
  assert.deepEqual(
    [typed.rows[1], typed.inputs.values[1]],
    [
      [9, 4, 1],
      [4, 5, 9],
    ],
  )
  assert.throws(() => withRows(points, (rows) => withCells(rows, [["9"]], 2, 0)), /all 3 inputs/)
})
