import assert from "node:assert/strict"
import { test } from "node:test"
import * as changes from "lab/document/changes.js"

const scene = { weightSettings: ["w1", "w2", "b"] }
const defaults = { lr: 0.1, order: "fixed", tie: "zero" }
const docWith = (parts) => ({ ...changes.emptyDocument(), ...parts })
const midRun = docWith({ moment: { frame: 2, visit: 5 } })

test("hand edits are taken back one at a time, and leave a change of rate", () => {
  const faster = changes.withEdit(midRun, { settings: { lr: 1 } }, false)
  const first = changes.withWeights(faster, [1, 2, 3], scene, false)
  const slip = changes.withWeights(first, [9, 9, 9], scene, true)
  assert.ok(changes.isSameWork(changes.withoutHandEdit(slip, first), first))
  assert.ok(changes.isSameWork(changes.withoutHandEdit(first, faster), faster))
  assert.ok(changes.isSameWork(changes.withoutHandEdit(slip, undefined), faster))
  const typed = docWith({ settings: { w1: 4 } })
  assert.ok(
    changes.isSameWork(changes.withoutHandEdit(changes.withWeights(typed, [1, 2, 3], scene, false), typed), typed),
  )
})

test("a new file does not inherit the defaults that a shared link spelled out", () => {
  const shared = docWith({ settings: { ...defaults, tie: "one", w1: 2 } })
  assert.deepEqual(changes.withPoints(shared, { rows: [] }, defaults).settings, { tie: "one", dataset: "own" })
})

test("a change that takes away points or pins is told from one that edits them", () => {
  const rows = [
    [1, 2, 0],
    [3, 4, 1],
  ]
  const own = docWith({ settings: { dataset: "own" }, points: { rows } })
  assert.ok(changes.replacesWork(own, changes.withPoints(own, { rows: [] }, defaults)))
  assert.ok(!changes.replacesWork(own, changes.withPoints(own, { rows: rows.slice(1) })))
  const pinned = docWith({ pins: [{}] })
  assert.ok(changes.replacesWork(pinned, docWith({ settings: { dataset: "or" } })))
  const rescaled = { ...pinned, settings: { ...pinned.settings, standardize: "on" } }
  assert.ok(!changes.replacesWork(pinned, rescaled))
  assert.ok(changes.replacesWork(pinned, { ...rescaled, pins: [] }))
  assert.ok(changes.replacesWork({ ...pinned, edits: [{ visit: 2, weights: [1, 2, 3] }] }, rescaled))
})

test("a change that starts the run again, or drops a choice, says so", () => {
  const inForce = { activation: "step", lr: 0.1 }
  const said = (before, after) => changes.sideEffects(before, after, inForce)
  assert.equal(said(midRun, docWith({ settings: { holdout: 5 } })), "The run starts again.")
  assert.equal(said(midRun, docWith({ settings: { notation: "signed-error" } })), "The run starts again.")
  assert.equal(said(midRun, changes.reset(midRun)), "")
  const sigmoid = docWith({ settings: { activation: "sigmoid", lr: 1 } })
  assert.equal(
    said(sigmoid, docWith({ settings: { features: ["x1", "x2", "x1x2"] } })),
    "Activation is now Step function. Learning rate is now 0.1.",
  )
})

test("a data file does not inherit an exercise's rate", () => {
  const exercise = docWith({ settings: { dataset: "own", lr: 1 }, points: { rows: [[1, 2, 0]] } })
  assert.deepEqual(changes.withPoints(exercise, { rows: [], from_file: true }, defaults).settings, { dataset: "own" })
})
