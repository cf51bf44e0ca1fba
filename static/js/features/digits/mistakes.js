// The pictures that the weights get wrong, in a strip.

import { shows } from "lab/document/showing.js"
import { COLORS } from "lab/drawing/palette.js"
import { drawTiles } from "lab/drawing/tiles.js"
import { drawFrame, drawWords, middleOf, squareAt } from "lab/features/digits/tiles.js"
import { picturesOf } from "lab/model/images.js"
import { labelsOf } from "lab/model/labels.js"
import { tallyNow } from "lab/model/metrics.js"
import { classNames } from "lab/model/notation.js"
import { subset } from "lab/model/scene.js"
import { fixed, grouped, short } from "lab/numbers.js"

/** @typedef {{row: number, said: number}} Mistake */
/** @typedef {{train: Mistake[], test: Mistake[]}} Mistakes */
/**
 * @typedef {object} Wording What differs by the kind of label. Of several wordings, the first that fits is used.
 * @property {string[]} heading
 * @property {(now: Now, said: number) => string[]} caption
 * @property {(now: Now, label: number) => string} nameOf in a sentence
 * @property {(now: Now, points: PointSet) => Mistake[]} mistakesAmong
 * @property {(wrong: string, of: string) => string} [score] where mistakes can be counted
 * @property {(names: string[]) => string} [colorKey] where a unit stands for a class
 */

// Milliseconds between two counts at speed. Counting also takes at most a sixteenth of the time.
const [INTERVAL, REST] = [200, 15]
// In rem: a picture's side, its least width with a gap, and the heights of the heading and of a row with its words.
export const STRIP = { picture: 3.4, slot: 3.9, heading: 1.6, row: 5 }

/** A class, or a number in its own units.
 * @param {Scene} scene @param {Weights} weights @param {PointSet} points @param {Values} rule @param {number} point */
export const predictionOf = (scene, weights, points, rule, point) =>
  labelsOf(scene).predict(scene, weights, subset(points, [point]), rule)

/** @type {Wording} */
const OF_TWO_CLASSES = {
  heading: ["Still wrong in training", "Still wrong"],
  caption: (now, said) => [`says ${classNames(now)[said]}`, classNames(now)[said]],
  nameOf: (now, label) => classNames(now)[label].replace(/^\d$/, (digit) => `${digit === "8" ? "an" : "a"} ${digit}`),
  score: (wrong, of) => `${wrong} of ${of} wrong`,
  colorKey: ([zero, one]) => `Orange says ${one}, blue says ${zero}.`,
  mistakesAmong(now, points) {
    const { said } = tallyNow(now, points)
    return Array.from(points.rows, (row, at) => ({ row, said: said[at] })).filter(
      ({ said }, at) => said !== points.y[at],
    )
  },
}

/** Every point is a mistake, and the furthest off come first. @type {Wording} */
const OF_A_NUMBER = {
  heading: ["Furthest off"],
  caption: (_, said) => [fixed(said, 1)],
  nameOf: (_, value) => short(value),
  mistakesAmong({ scene, weights, settings }, points) {
    const missOf = (/** @type {Mistake} */ { row, said }) => Math.abs(said - scene.columns.labels[row])
    const all = Array.from(points.rows, (row, at) => ({
      row,
      said: predictionOf(scene, weights, points, settings, at),
    }))
    return all.filter(missOf).sort((one, other) => missOf(other) - missOf(one))
  },
}

const OF_MANY_CLASSES = { ...OF_TWO_CLASSES, colorKey: () => "Orange counts for, blue against." }
const WORDINGS = { "two-classes": OF_TWO_CLASSES, "many-classes": OF_MANY_CLASSES, number: OF_A_NUMBER }

/** @param {Scene} scene */
export const wordingOf = (scene) => WORDINGS[scene.labelKind]

/** @type {WeakMap<Scene, {due: number, mistakes: Mistakes}>} */
const latest = new WeakMap()

/** At speed the mistakes are counted only a few times a second, as the headline is. @param {Now} now @returns {Mistakes} */
export function mistakesOf(now) {
  const { scene } = now
  const [began, known] = [performance.now(), latest.get(scene)]
  if (known && now.isFast && now.isPlaying && began < known.due) return known.mistakes
  const { mistakesAmong } = wordingOf(scene)
  const mistakes = { train: mistakesAmong(now, scene.train), test: mistakesAmong(now, scene.test) }
  latest.set(scene, { due: began + Math.max(INTERVAL, REST * (performance.now() - began)), mistakes })
  return mistakes
}

/** The training points' mistakes, and beside them those of any that are held out.
 * @param {Sketch} sketch @param {Now} now @param {Box} box @param {number} rows */
export function drawMistakes(sketch, now, box, rows) {
  const { rem } = sketch
  const size = STRIP.picture * rem
  const { scene } = now
  const { train, test } = mistakesOf(now)
  const pictures = picturesOf(scene)
  const slots = Math.max(2, Math.floor((box.right - box.left + 0.4 * rem) / (STRIP.slot * rem)))
  const pitch = (box.right - box.left - size) / (slots - 1)
  const first = scene.test.n ? Math.floor(slots / 2) : slots
  const score = shows(now, "headline") && wordingOf(scene).score?.(grouped(test.length), grouped(scene.test.n))
  const ofTest = score ? [`Test set: ${score}`, `Test: ${score}`, "Test set"] : ["Test set"]
  const groups = [
    { mistakes: train, from: 0, to: first, heading: wordingOf(scene).heading },
    { mistakes: test, from: first, to: slots, heading: ofTest },
  ]
  const top = box.top + STRIP.heading * rem
  const tiles = groups.flatMap(({ mistakes, from, to, heading }) => {
    const [left, columns] = [box.left + from * pitch, to - from]
    if (!columns) return []
    const style = /** @type {const} */ ({ align: "left", color: from ? COLORS.teal : COLORS.muted })
    drawWords(sketch, [left, box.top + 0.7 * rem], heading, (columns - 1) * pitch + size, { ...style, bold: true })
    if (!mistakes.length) sketch.label([left, top + size / 2], "None", style)
    return mistakes.slice(0, rows * columns).map(({ row, said }, at) => {
      const square = squareAt(left + (at % columns) * pitch, top + Math.floor(at / columns) * STRIP.row * rem, size)
      const wordings = wordingOf(scene).caption(now, said)
      drawFrame(sketch, square, from ? COLORS.teal : COLORS.oxblood)
      const below = square.bottom + 0.8 * rem
      drawWords(sketch, [middleOf(square)[0], below], wordings, pitch - 0.2 * rem, { color: COLORS.oxblood })
      return { values: pictures.at(row), box: square }
    })
  })
  drawTiles(sketch, pictures.side, tiles)
}
