import assert from "node:assert/strict"
import { test } from "node:test"
import { isRight, packed, scoreOf, unpacked, withGiven, withReveal } from "lab/document/answers.js"

const choice = (number) => ({ number, choices: [["a"], ["b"]], right: 2 })

test("a guess counts up to the edge of its allowance, and as the card prints it", () => {
  const judged = (value, within, guesses) => guesses.map((given) => isRight({ guess: { value, within } }, given))
  assert.deepEqual(judged(0.7, 0.1, [0.59, 0.6, 0.8, 0.81, null]), [false, true, true, false, false])
  assert.deepEqual(judged(0.31326, 0, [0.313, 0.314]), [true, false])
  assert.deepEqual(judged(0, 0, [0, null]), [true, false])
})

test("only what stood at the first reveal counts", () => {
  let answers = {}
  for (const [number, ...tries] of [
    [1, 2, 1],
    [2, 1, 2],
    [3, null, 2],
  ]) {
    for (const given of tries) answers = withReveal(withGiven(answers, choice(number), given), choice(number))
  }
  answers = withGiven(answers, choice(4), 2)
  assert.deepEqual(scoreOf([1, 2, 3, 4], answers), { right: 1, answered: 2, revealed: 3, total: 4 })
})

test("the longest lesson's state fits what SCORM 1.2 keeps, and comes back", () => {
  const given = -Math.SQRT2 * 1e-300
  const kinds = [
    { given },
    { given: null },
    ...[true, false].map((isRight) => ({ given, counted: { given, isRight } })),
  ]
  for (const answer of [...kinds, { given: null, counted: { given: null, isRight: false } }]) {
    const answers = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [at + 1, answer]))
    assert.ok(packed(100, answers).length <= 4096)
    assert.deepEqual(unpacked(packed(100, answers)), { card: 100, answers })
  }
  assert.deepEqual(unpacked(""), { card: 1, answers: {} })
  assert.deepEqual(unpacked("2;1rx;nonsense;2a1"), { card: 2, answers: { 2: { given: 1 } } })
})
