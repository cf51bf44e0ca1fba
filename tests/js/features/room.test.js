import assert from "node:assert/strict"
import { test } from "node:test"

import { averageLine, lineOf } from "lab/features/room/averages.js"
import { binsOf, countsCsv, median } from "lab/features/room/tallies.js"
import { readGuess } from "lab/typing.js"

const PLAIN = { toPlane: (place) => place }

let seed = 1
function random() {
  seed = (seed * 48271) % 2147483647
  return seed / 2147483647
}

/** Signed by the direction in which the line was drawn. */
const distance = ([x1, y1, x2, y2], [x, y]) =>
  ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / Math.hypot(x2 - x1, y2 - y1)

test("on the average line the distances add up to 0, from whichever end each line was drawn", () => {
  for (let trial = 0; trial < 200; trial++) {
    const usual = 2 * Math.PI * random()
    const answers = Array.from({ length: 1 + (trial % 9) }, () => {
      const [x, y, angle] = [4 * random(), 4 * random(), usual + random()]
      return [x, y, x + Math.cos(angle), y + Math.sin(angle)]
    })
    const drawn = answers.map(([a, b, c, d]) => lineOf(PLAIN, random() < 0.5 ? [a, b, c, d] : [c, d, a, b]))
    const { normal, through } = averageLine(drawn, [random(), random()])
    for (const far of [0, 3]) {
      const place = [through[0] - far * normal[1], through[1] + far * normal[0]]
      assert.ok(Math.abs(answers.reduce((sum, answer) => sum + distance(answer, place), 0)) < 1e-9)
    }
  }
})

test("lines that cross at right angles still have an average", () => {
  const lines = [lineOf(PLAIN, [0, 0, 1, 0]), lineOf(PLAIN, [0, 0, 0, 1])]
  assert.ok(
    Object.values(averageLine(lines, [1, 2]))
      .flat()
      .every(Number.isFinite),
  )
})

test("every guess, and the truth, is in exactly one of a few rows", () => {
  for (let trial = 0; trial < 500; trial++) {
    const size = 10 ** Math.floor(12 * random() - 4)
    const guess = () =>
      random() < 0.05 ? 1e12 * (random() - 0.5) : random() < trial / 500 ? size : size * (random() - 0.2)
    const guesses = Array.from({ length: 1 + (trial % 60) }, guess).map((value) =>
      trial % 2 ? Math.round(value) : value,
    )
    const truth = trial % 3 ? null : size * random()
    const bins = binsOf(guesses, truth)
    assert.ok(bins.length <= 10)
    for (const value of [...guesses, truth ?? guesses[0]])
      assert.equal(bins.filter(({ holds }) => holds(value)).length, 1)
  }
})

test("one wild guess does not squeeze the others", () => {
  const guesses = [3, 5, 8, 10, 10, 12, 14, 15, 20, 22, 1e6]
  assert.deepEqual(
    binsOf(guesses, 12).map(({ words, holds }) => `${words}: ${guesses.filter(holds).length}`),
    ["under 5: 1", "5 to 9: 2", "10 to 14: 4", "15 to 19: 1", "20 to 24: 2", "25 or more: 1"],
  )
  assert.deepEqual([median(guesses), median([10, 9, 1, 2])], [12, 5.5])
})

test("a guess is read as the card reads it, and within its range", () => {
  const [chance, count] = [{ limits: [0, 1] }, { limits: [0, 1e12], isWhole: true }]
  assert.deepEqual(
    ["70%", "0,7", "7/10", "1"].map((text) => readGuess(text, chance)),
    [0.7, 0.7, 0.7, 1],
  )
  assert.equal(readGuess("70 %", { limits: [0, 100], isPercent: true }), 70)
  assert.equal(readGuess("1,500", count), 1500)
  assert.throws(() => readGuess("70", chance), /cannot be more than 1\. Do you mean 70%\?/)
  assert.throws(() => readGuess("-3", count), /cannot be less than 0\.$/)
})

test("a lesson's words stay text in a spreadsheet", () => {
  const card = { lesson: "=1+1", card: 2, question: 'Is it "w", or b?', right: 1, truth: -0.5 }
  const rounds = [
    { ...card, kind: "choice", choices: ["-w", "b"], answers: { 1: [1], 2: [1] } },
    { ...card, kind: "choice", choices: ["unanswered"], answers: {} },
    { ...card, lesson: "L", question: "b?", kind: "number", answers: { 1: [10], 2: [-2], 3: [10] } },
  ]
  assert.deepEqual(countsCsv(rounds).split("\r\n").slice(1), [
    `1,'=1+1,2,"Is it ""w"", or b?",'-w,2,'-w`,
    `1,'=1+1,2,"Is it ""w"", or b?",b,0,'-w`,
    "2,L,2,b?,-2,1,-0.5",
    "2,L,2,b?,10,2,-0.5",
    "",
  ])
})
