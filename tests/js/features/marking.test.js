import assert from "node:assert/strict"
import { test } from "node:test"
import { faultsIn, taskOf } from "lab/features/practice/marking.js"
import { Network } from "lab/model/network.js"
import { rounded } from "lab/numbers.js"

/** @type {Record<string, (z: number) => number>} */
const OUTPUTS = { step: (z) => +(z > 0), sigmoid: (z) => 1 / (1 + Math.exp(-z)), linear: (z) => z }

/** One visit of a point of class 1, worked out with `round` after each stage.
 * @param {string} activation @param {number} lr @param {number[]} weights @param {number[]} x */
function worked(activation, lr, weights, x, round = (/** @type {number} */ value) => value) {
  const z = round(weights[0] * x[0] + weights[1] * x[1] + weights[2])
  const error = 1 - round(OUTPUTS[activation](z))
  return { z, weights: weights.map((weight, k) => round(weight + lr * error * (x[k] ?? 1))) }
}

/** @param {string} activation @param {number} lr @param {number[]} before @param {number[]} x */
function task(activation, lr, before, x) {
  const rule = { activation, lr, l2: 0, tie: "zero", threshold: 0.5 }
  const points = { n: 1, inputs: Float64Array.from(x), y: Uint16Array.of(1), rows: Uint16Array.of(0) }
  const after = worked(activation, lr, before, x).weights
  return taskOf(new Network([2, 1]), points, { kind: "update", points: [0], passed: 0, before, after, rule })
}

test("a student who rounds as the page allows is right, and one who reverses a large nudge is wrong", () => {
  for (let trial = 1; trial <= 600; trial++) {
    const [activation, lr] = [trial % 2 ? "sigmoid" : "linear", [1, 0.1, 0.01][trial % 3]]
    const [before, x] = [[1, 2, 3].map((k) => Math.sin(k * trial)), [4, 5].map((k) => 3 * Math.sin(k * trial))]
    const asked = task(activation, lr, before, x)
    const round = (/** @type {number} */ value) => Number(value.toFixed(asked.decimals ?? 0))
    const answer = { ...worked(activation, lr, before.map(rounded), x.map(rounded), round), isRight: asked.isRight }
    assert.equal(faultsIn(asked, answer).first, null)
    const weights = asked.after.map((weight, k) => 2 * before[k] - weight)
    if (Math.abs(asked.after[2] - before[2]) > 0.1 * lr)
      assert.equal(faultsIn(asked, { ...answer, weights }).first, "weights")
  }
})

test("short decimals under the step must be exact, as they are on paper", () => {
  const asked = task("step", 0.1, [0.1, -0.2, -0.3], [1.5, 2])
  const answer = { z: -0.55, isRight: false, weights: [0.25, 0, -0.2] }
  assert.equal(faultsIn(asked, answer).first, null)
  assert.equal(faultsIn(asked, { ...answer, z: -0.551 }).first, "z")
  assert.equal(faultsIn(asked, { ...answer, isRight: true }).first, "verdict")
})
