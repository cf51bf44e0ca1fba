import assert from "node:assert/strict"
import { test } from "node:test"
import { FrameBuffer } from "lab/playback/frames.js"
import { isHandEdit, nextMoment, previousMoment, START, stepAt } from "lab/playback/moments.js"

// Four points: updates at visits 2 and 5, a hand edit at visit 5, and a clean pass up to visit 12.
const FRAMES = [
  [0, 0, 0, 0, 10],
  [1, 2, 1, 1, 11],
  [2, 5, 2, 1, 12],
  [3, 5, 2, 0, 13],
]
const run = { stride: 5, n: 4, read: () => Float64Array.from(FRAMES.flat()) }
const buffer = new FrameBuffer(run, { firstVisit: 0, endVisit: 12, visited: null, ending: {} })

function walk(byVisit) {
  const moments = []
  for (let moment = START; moment; moment = nextMoment(buffer, moment, byVisit)) moments.push(moment)
  return moments
}

test("Step stops at every update, or at every visit, and Back retraces it", () => {
  assert.deepEqual(walk(false).map(Object.values), [
    [0, 0],
    [1, 2],
    [2, 5],
    [3, 5],
    [3, 12],
  ])
  assert.equal(walk(true).length, 14)
  for (const byVisit of [false, true]) {
    const moments = walk(byVisit)
    assert.deepEqual(
      moments.slice(1).map((moment) => previousMoment(buffer, moment, byVisit)),
      moments.slice(0, -1),
    )
  }
})

test("a moment tells what happened", () => {
  const { kind, points, passed, before, after } = stepAt(buffer, { frame: 2, visit: 5 }, false, {})
  assert.deepEqual([kind, points, passed, before[0], after[0]], ["update", [0], 2, 11, 12])
  assert.deepEqual(
    walk(false).map((moment) => isHandEdit(buffer, moment)),
    [false, false, false, true, false],
  )
})

test("a moment that the run lacks gives the nearest that it has", () => {
  assert.deepEqual(buffer.nearest({ frame: 1, visit: 99 }), { frame: 1, visit: 4 })
  assert.deepEqual(buffer.nearest({ frame: 9, visit: 0 }), { frame: 3, visit: 12 })
  assert.deepEqual(
    [1, 2, 5].map((visit) => buffer.frameAtVisit(visit)),
    [0, 1, 3],
  )
})
