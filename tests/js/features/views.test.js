import assert from "node:assert/strict"
import { test } from "node:test"
import { cutThroughCube, heightOf } from "lab/features/lift/height.js"
import { FEATURES } from "lab/model/inputs.js"
import { axesOf, levelsBetween, Slice, slopesOn } from "lab/model/loss-slice.js"
import { Network } from "lab/model/network.js"
import { Scene } from "lab/model/scene.js"

let seed = 1
function random() {
  seed = (seed * 48271) % 2147483647
  return (4 * seed) / 2147483647 - 2
}
const randoms = (count) => Array.from({ length: count }, random)
const near = (one, other, within = 1e-9) => assert.ok(Math.abs(one - other) <= within, `${one} is not ${other}`)
const RULE = { activation: "sigmoid", threshold: 0.5, tie: "zero", lr: 0.3, l1: 0, l2: 0, learn_bias: "on" }

function sceneOf(names, hidden = 0, n = 6) {
  const scaling = { mean: randoms(names.length), scale: names.map(() => 2.5 + random()) }
  const rows = Uint16Array.from({ length: n }, (_, at) => at)
  const columns = { points: Float64Array.from(randoms(2 * n)), labels: rows.map((at) => at % 2), train: rows }
  const about = {
    features: names.map((name) => ({ name })),
    layers: [hidden, 1]
      .flat()
      .filter(Boolean)
      .map((count) => ({ units: Array(count).fill("h"), symbols: [] })),
    classes: ["no", "yes"],
    labelKind: "two-classes",
    scaling,
    targetScaling: { mean: [0], scale: [1] },
    pictureScaling: { mean: [0, 0], scale: [1, 1] },
  }
  return new Scene(about, { ...columns, inputs: null, noise: null, test: new Uint16Array(0) })
}

test("the loss surface's height is what training minimises, and its arrow is the gradient, for every model", () => {
  const models = [
    [["x1"]],
    [["x1", "x2"]],
    [["x1", "x2", "x1x2"]],
    [["x1", "x2"], 1],
    [["x1", "x2"], 3],
    [["x1"], [3, 4, 2]],
    [
      ["x1", "x2"],
      [2, 1],
    ],
  ]
  for (const scene of models.map((given) => sceneOf(...given))) {
    for (const head of [
      ...["step", "sigmoid", "linear"].map((activation) => ({ activation })),
      { loss: "squared" },
      { activation: "step", loss: "hinge" },
    ]) {
      const [weights, pair, rule] = [randoms(scene.model.size), randoms(2), { ...RULE, ...head, l1: 0.1, l2: 0.4 }]
      const [first, second] = axesOf(scene)
      const moved = weights.with(first, pair[0]).with(second, pair[1])
      near(new Slice(scene, weights, rule, 100).at(pair), scene.model.objective(moved, scene.train, rule))
      const gradient = scene.model.gradient(moved, scene.train, rule)
      for (const [axis, slope] of slopesOn(scene, moved, scene.train, rule).entries())
        near(slope, gradient[[first, second][axis]])
    }
  }
})

test("contours are few, rising, and between the lowest loss and the highest", () => {
  for (const least of [0, 1e-9, 0.03, 0.52, 0.69, 3e7]) {
    for (const most of [1.5, 4, 500].map((times) => (least || 1) * times)) {
      const levels = levelsBetween(least, most)
      assert.ok(levels.length >= 1 && levels.length <= 10, `${least} to ${most}: ${levels}`)
      assert.ok(levels.every((level, at) => level > (levels[at - 1] ?? least) && level < most))
    }
  }
  assert.deepEqual([levelsBetween(0, 0), levelsBetween(1, Infinity)], [[], []])
})

test("the lift's plane gives the model's own z, and there is none where no plane would", () => {
  for (const [kind, names, weights, isFlat] of [
    ["product", "x1 x2", [1, -2, 3], true],
    ["product", "x1 x2 x1x2", [1, 1, -2, 0.5], true],
    ["product", "x2 x1x2 x1sq", [1, -2, 0, 0.5], true],
    ["product", "x1 x2 x1x2 x1sq", [1, 1, -2, 0.1, 0.5], false],
    ["product", "x1 x2 noise", [1, 1, 1, 0], false],
    ["squares", "x1 x2 x1sq x2sq", [1, 2, -1, -1.7, 3], true],
    ["squares", "x1 x2 x1sq x2sq", [1, 2, -1, 1, 3], false],
    ["squares", "x1 x2 x1sq", [1, 2, -1, 3], false],
    ["squares", "x1 x2 x1x2", [1, 1, -2, 0.5], false],
  ]) {
    const scene = sceneOf(names.split(" "))
    const { plane, of } = heightOf(scene, weights, kind)
    assert.equal(plane !== null, isFlat, `${kind} over ${names}`)
    const [x1, x2] = randoms(2)
    if (!plane) near(of(x1, x2), kind === "product" ? FEATURES.x1x2(x1, x2) : x1 * x1 + x2 * x2)
    else
      near(
        plane[0] * x1 + plane[1] * x2 + plane[2] * of(x1, x2) + plane[3],
        scene.model.score(weights, scene.inputsOf([x1, x2]), 0),
      )
  }
  assert.equal(heightOf(sceneOf(["x1", "x2"], 2), randoms(9), "product").plane, null)
})

test("a plane through the cube's middle, square to its diagonal, cuts a regular hexagon", () => {
  const corners = cutThroughCube(([x, y, z]) => x + y + z)
  assert.equal(corners.length, 6)
  for (const [at, corner] of corners.entries())
    near(Math.hypot(...corner.map((side, axis) => side - corners.at(at - 1)[axis])), Math.SQRT2)
  assert.deepEqual(
    cutThroughCube(([x]) => x - 2),
    [],
  )
})

test("the absolute loss's best line is as good as the best through any two points", () => {
  for (let trial = 0; trial < 200; trial++) {
    // Whole numbers put many points on one line.
    const draw = () => randoms(12).map((value) => (trial % 2 ? Math.round(2 * value) : value))
    const [x, y, model] = [draw(), draw(), new Network([1, 1], "tanh", "number")]
    const scene = { model, train: { n: 12, inputs: Float64Array.from(x), y } }
    const slice = new Slice(scene, [0, 0], { activation: "linear", loss: "absolute" }, 12)
    const lines = x.flatMap((_, i) => x.map((_, j) => (y[j] - y[i]) / (x[j] - x[i])).map((w) => [w, y[i] - w * x[i]]))
    near(slice.at(slice.bestFit), Math.min(...lines.map((line) => slice.at(line)).filter(Number.isFinite)), 1e-7)
  }
})
