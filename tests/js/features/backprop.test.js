import assert from "node:assert/strict"
import { test } from "node:test"
import { Pass } from "lab/features/backprop/chain-rule.js"
import { followedWeight, STAGES } from "lab/features/backprop/stages.js"
import { Network } from "lab/model/network.js"

let seed = 1
function random() {
  seed = (seed * 48271) % 2147483647
  return (2.4 * seed) / 2147483647 - 1.2
}
const randoms = (count) => Array.from({ length: count }, random)
const near = (one, other, within = 1e-9) => assert.ok(Math.abs(one - other) <= within, `${one} is not ${other}`)
const sum = (values) => values.reduce((total, value) => total + value, 0)
const RULE = { activation: "sigmoid", threshold: 0.5, lr: 0.3, l1: 0, l2: 0, learn_bias: "on" }

function sceneOf(sizes, hiddenActivation, x, y, predictsNumber = false) {
  const named = (letter, length) => Array.from({ length }, (_, at) => letter + "₁₂₃₄₅₆"[at])
  const labelKind = predictsNumber ? "number" : sizes.at(-1) > 1 ? "many-classes" : "two-classes"
  const model = new Network(sizes, hiddenActivation, labelKind)
  const layers = sizes.slice(1).map((count, depth) => ({
    units: named("h", count),
    symbols: [...named(depth === sizes.length - 2 ? "v" : "w", sizes[depth]), "b"],
  }))
  const features = named("x", sizes[0]).map((symbol) => ({ symbol }))
  const train = { n: 1, inputs: Float64Array.from(x), y: [y] }
  return { model, layers, features, train }
}

const logistic = (z) => 1 / (1 + Math.exp(-z))
const HIDDEN = { tanh: Math.tanh, relu: (z) => Math.max(0, z), sigmoid: logistic, linear: (z) => z }
const HEADS = [
  [{}, 1, 1, ([z]) => -Math.log(logistic(z))],
  [{}, 1, 0, ([z]) => -Math.log(1 - logistic(z))],
  [{ loss: "squared" }, 1, 1, ([z]) => (1 - logistic(z)) ** 2 / 2],
  [{ activation: "linear" }, 1, 0.37, ([z]) => (0.37 - z) ** 2 / 2],
  [{ activation: "linear", loss: "absolute" }, 1, 0.37, ([z]) => Math.abs(0.37 - z)],
  [{ loss: "squared" }, 3, 2, (z) => -Math.log(Math.exp(z[2]) / sum(z.map(Math.exp)))],
  [{ activation: "linear" }, 3, 0, (z) => ((1 - z[0]) ** 2 + z[1] ** 2 + z[2] ** 2) / 2],
]
const SHAPES = [[1], [2], [5], [1, 1, 1], [3, 1, 6], [2, 2, 2, 2, 2, 2]]

/** The scores, written out with nothing from the page. */
function scoresOf(weights, sizes, activate, x) {
  const left = [...weights]
  const layer = (inputs, length) => Array.from({ length }, () => sum([...inputs, 1].map((one) => one * left.shift())))
  const h = sizes.slice(1, -1).reduce((inputs, length) => layer(inputs, length).map(activate), x)
  return layer(h, sizes.at(-1))
}

const textOf = (pass, stage, chosen = null) =>
  STAGES[stage - 1]
    .lines(pass, followedWeight(pass, chosen, stage))
    .map((cells) => cells.map((cell) => cell.text).join(" "))

test("every weight's factors multiply to its finite difference, under every activation and head", () => {
  for (const [name, activate] of Object.entries(HIDDEN)) {
    for (const [changes, outputs, y, lossOf] of HEADS) {
      for (const hidden of SHAPES) {
        const [sizes, x] = [[2, ...hidden, outputs], randoms(2)]
        const scene = sceneOf(sizes, name, x, y, y === 0.37)
        const weights = randoms(scene.model.size)
        const pass = new Pass(scene, weights, 0, { ...RULE, ...changes })
        const lossAt = (some) => lossOf(scoresOf(some, sizes, activate, x))
        near(pass.loss, lossAt(weights))
        weights.forEach((weight, place) => {
          const [up, down] = [1e-6, -1e-6].map((shift) => lossAt(weights.with(place, weight + shift)))
          const { factors } = pass.chainOf(place)
          near(pass.slopeOf(place), (up - down) / 2e-6, 1e-6)
          near(
            factors.reduce((product, { value }) => product * value, 1),
            pass.slopeOf(place),
          )
        })
        for (const stage of [1, 2, 3, 4, 5, 6])
          for (const place of [null, weights.length - 1])
            assert.doesNotMatch(textOf(pass, stage, place).join(), /undefined|NaN/)
      }
    }
  }
})

test("Han and Kamber's example comes out as in the book", () => {
  const weights = [0.2, 0.4, -0.5, -0.4, -0.3, 0.1, 0.2, 0.2, -0.3, -0.2, 0.1]
  const pass = new Pass(sceneOf([3, 2, 1], "sigmoid", [1, 0, 1], 1), weights, 0, { ...RULE, loss: "squared", lr: 0.9 })
  assert.deepEqual(
    pass.updated.map((weight) => Number(weight.toFixed(5))),
    [0.19215, 0.4, -0.50785, -0.40785, -0.30589, 0.1, 0.19411, 0.19411, -0.26083, -0.13803, 0.21805],
  )
  assert.equal(textOf(pass, 4)[0], "−0.044 ≈ −0.526 × 0.249 × 0.332")
})

test("the step spares the biases the penalties, and L1 never pulls a weight past 0", () => {
  // The point is at the origin and ŷ = y, so only the penalties move a weight.
  const scene = sceneOf([2, 1, 1], "linear", [0, 0], 1)
  const rule = { ...RULE, activation: "linear", lr: 0.5, l2: 0.2, l1: 0.1 }
  const { updated } = new Pass(scene, [1, -0.01, 0.5, 1, 0.5], 0, rule)
  for (const [place, weight] of [0.85, 0, 0.5, 0.85, 0.5].entries()) near(updated[place], weight)
  const fixed = new Pass(scene, [1, 1, 2, 1, 3], 0, { ...rule, learn_bias: "off" })
  assert.deepEqual([fixed.updated[2], textOf(fixed, 6, 4)[1]], [2, "b is fixed at 3."])
})

test("the last stage goes on from the optimizer's memory", () => {
  const scene = sceneOf([2, 2, 1], "tanh", [1, 0], 1)
  const rule = { ...RULE, optimizer: "momentum", momentum: 0.5 }
  const pass = new Pass(scene, [0.5, 1, -0.5, 1, -1, 0, 2, 0, 0], 0, rule, [7, 4, ...Array(8).fill(0)])
  assert.deepEqual(textOf(pass, 6).slice(1, 3), ["v = 0.5×4 + (−1) = 1", "w = 0.5 − 0.3×1 = 0.2"])
})

test("the stages write = only where every number is exact", () => {
  const pass = new Pass(sceneOf([2, 2, 1], "tanh", [1, 0], 1), [0.5, 1, -0.5, 1, -1, 0, 2, 0, 0], 0, RULE)
  const lines = [1, 2, 3, 4, 5, 6].flatMap((stage) => textOf(pass, stage))
  for (const line of [
    "h₁ = tanh(0.5×1 + 1×0 + (−0.5)) = 0",
    "h₂ = tanh(1×1 + (−1)×0 + 0) ≈ 0.762",
    "ŷ = σ(z) = 0.5",
    "y = 1, so the loss is L = −ln(ŷ) ≈ 0.693",
    "−1 = −0.5 × 2 × 1 × 1",
    "w ← 0.5 − 0.3×(−1) = 0.8",
  ])
    assert.ok(lines.includes(line), `${line} is not among\n${lines.join("\n")}`)
})

test("where paths meet, their terms are written out and summed", () => {
  const scene = sceneOf([1, 1, 2, 1], "linear", [2], 0, true)
  const pass = new Pass(scene, [0.5, 0, 3, 0, -1, 0, 1, 2, 0], 0, { ...RULE, activation: "linear" })
  assert.deepEqual(textOf(pass, 5), [
    "2 = 1 × 1 × 2",
    "2 paths meet at h₁, each with its unit's δ = ∂L/∂z:",
    "1 × 3 + 2 × (−1) = 1",
  ])
})
