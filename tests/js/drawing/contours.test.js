import assert from "node:assert/strict"
import { test } from "node:test"
import { gridOver, nodesOf, ringsAbove } from "lab/drawing/contours.js"

test("a straight boundary beside a fold is drawn straight", () => {
  const heightOf = ([x, y]) => (x - 0.37 * y - 30) / Math.hypot(1, 0.37)
  const valueAt = (place) => Math.max(heightOf(place), -0.01)
  const grid = gridOver(100, 100, 5)
  const values = Float64Array.from(nodesOf(grid), valueAt)
  const errorOf = ([{ xs, ys }]) =>
    Math.max(...xs.flatMap((x, at) => (x < 100 && ys[at] > 0 && ys[at] < 100 ? Math.abs(heightOf([x, ys[at]])) : [])))
  assert.ok(errorOf(ringsAbove(grid, values, 0)) > 2)
  assert.ok(errorOf(ringsAbove(grid, values, 0, valueAt)) < 0.1)
})
