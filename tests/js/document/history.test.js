import assert from "node:assert/strict"
import { test } from "node:test"
import { History, restored, stored } from "lab/document/history.js"

const stateOf = (name, points = null) => ({ doc: { name, points }, lesson: null })

test("Undo and Redo retrace the states, and a new change ends Redo", () => {
  const history = new History()
  history.record({ ...stateOf("a"), restoresView: true })
  history.move("past", stateOf("b"))
  assert.deepEqual([history.past, history.future[0].doc.name, history.future[0].restoresView], [[], "b", true])
  history.move("future", stateOf("a"))
  assert.deepEqual([history.past[0].doc.name, history.future], ["a", []])
  history.move("past", stateOf("b"))
  history.record(stateOf("a"))
  assert.deepEqual(history.future, [])
})

test("stored states share their points, and the oldest give way to fit", async () => {
  const many = () => ({ rows: Array(10_000).fill([1.25, 2.5, 1]) })
  const [history, points] = [new History(), many()]
  for (let step = 0; step < 30; step++) history.record(stateOf(step, points))
  const text = stored(stateOf("now", points), history)
  const { present, history: again } = await restored(text)
  assert.ok(text.length < 200_000)
  assert.ok(again.past.length === 30 && again.past.every(({ doc }) => doc.points === present.doc.points))

  for (let step = 30; step < 60; step++) history.record(stateOf(step, many()))
  const { past } = (await restored(stored(stateOf("now", points), history))).history
  assert.deepEqual(
    past.map(({ doc }) => doc.name),
    [55, 56, 57, 58, 59],
  )
})
