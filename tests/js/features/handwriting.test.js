import assert from "node:assert/strict"
import { test } from "node:test"
import { MOST_POINTS, pixelsOf, strokesIn, textOf } from "lab/features/digits/handwriting.js"
import { FRAMINGS } from "lab/model/images.js"

const [SMALL, MNIST] = FRAMINGS
const strokesOf = (...texts) => texts.map((text) => text.split(" ").map((point) => point.split(",").map(Number)))
const FOUR = strokesOf(".45,.1 .25,.6 .75,.6", ".6,.35 .6,.9")
const moved = (strokes, move) => strokes.map((stroke) => stroke.map(([x, y]) => move(x, y)))
const sum = (values) => values.reduce((total, value) => total + value, 0)
const distance = (one, other) => sum(one.map((value, at) => Math.abs(value - other[at])))
const inkedRows = (pixels, side) =>
  new Set([...pixels.keys()].filter((at) => pixels[at]).map((at) => Math.floor(at / side)))

test("strokes come back from their text, and other text gives few or none", () => {
  assert.match(textOf(FOUR), /^[a-z]{12}-[a-z]{8}$/)
  assert.ok(distance(strokesIn(textOf(FOUR)).flat(2), FOUR.flat(2)) < 0.005)
  for (const text of [null, "", "abc", "<b>12</b>"]) assert.deepEqual(strokesIn(text), [])
  assert.ok(strokesIn("a".repeat(100_000)).flat().length < 2 * MOST_POINTS)
})

test("where and how large a digit is drawn makes no difference", () => {
  const small = moved(FOUR, (x, y) => [0.6 + x / 4, y / 4])
  for (const framing of FRAMINGS) assert.ok(distance(pixelsOf(small, framing), pixelsOf(FOUR, framing)) < 0.5)
})

test("an 8×8 drawing is upright, fills the height, and has the data's ink in sixteenths", () => {
  const pixels = pixelsOf(FOUR, SMALL)
  const leaning = moved(FOUR, (x, y) => [x - 0.3 * y, y])
  assert.ok(distance(pixelsOf(leaning, SMALL), pixels) < 0.5)
  assert.equal(inkedRows(pixels, 8).size, 8)
  assert.ok(pixels.every((ink, at) => Number.isInteger(16 * ink) && (ink === 0 || (at % 8 > 0 && at % 8 < 7))))
  for (const strokes of [FOUR, strokesOf(".5,.1 .5,.9")])
    assert.ok(Math.abs(sum(pixelsOf(strokes, SMALL)) - 19.5) < 2.5)
})

test("a drawing for MNIST is 20 pixels high, about its centre of mass", () => {
  const pixels = pixelsOf(strokesOf(".2,.1 .8,.1 .4,.9"), MNIST)
  assert.ok([20, 21].includes(inkedRows(pixels, 28).size))
  for (const placeOf of [(at) => at % 28, (at) => Math.floor(at / 28)])
    assert.ok(Math.abs(sum(pixels.map((ink, at) => ink * placeOf(at))) / sum(pixels) - 14) < 0.5)
})

test("a dot and a dash give ink, and stay low", () => {
  for (const framing of FRAMINGS) {
    for (const strokes of [strokesOf(".5,.5"), strokesOf(".1,.5 .9,.5")]) {
      const pixels = pixelsOf(strokes, framing)
      assert.ok(sum(pixels) > 0 && pixels.every((ink) => ink >= 0 && ink <= 1))
      assert.ok(inkedRows(pixels, framing.side).size <= 4)
    }
  }
})
