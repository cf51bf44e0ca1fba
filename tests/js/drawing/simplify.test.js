import assert from "node:assert/strict"
import { test } from "node:test"
import { simplified } from "lab/drawing/contours.js"

test("a closed ring keeps its shape with far fewer corners", () => {
  const angles = Array.from({ length: 721 }, (_, at) => (at * Math.PI) / 360)
  const { xs, ys } = simplified({
    xs: angles.map((angle) => 200 * Math.cos(angle)),
    ys: angles.map((angle) => 200 * Math.sin(angle)),
  })
  assert.ok(xs.length < 80)
  assert.deepEqual([xs[0], xs.at(-1)], [200, 200])
  for (let at = 1; at < xs.length; at++) {
    const sag = 200 - Math.hypot((xs[at] + xs[at - 1]) / 2, (ys[at] + ys[at - 1]) / 2)
    assert.ok(sag <= 0.35)
  }
})

test("a path that doubles back keeps its far end", () => {
  assert.deepEqual(simplified({ xs: [0, 5, 10, 4], ys: [0, 0, 0, 0] }).xs, [0, 10, 4])
})
