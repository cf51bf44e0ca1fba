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
import { fixed, grouped } from "lab/numbers.js"

/** @typedef {{row: number, said: number}} Mistake */
/** @typedef {{train: Mistake[], test: Mistake[]}} Mistakes */
/** @typedef {{heading: string[], caption: (now: Now, said: number) => string[], mistakesAmong: (now: Now, points: PointSet) => Mistake[]}} StripKind */

// Milliseconds between two counts at speed. Counting also takes at most a sixteenth of the time.
const [INTERVAL, REST] = [200, 15]
// In rem: a picture's side, its least width with a gap, and the heights of the heading and of a row with its words.
export const STRIP = { picture: 3.4, slot: 3.9, heading: 1.6, row: 5 }

/** A class, or a number in its own units.
 * @param {Scene} scene @param {Weights} weights @param {PointSet} points @param {Values} rule @param {number} point */
export const predictionOf = (scene, weights, points, rule, point) =>
  labelsOf(scene).predict(scene, weights, subset(points, [point]), rule)

/** @type {StripKind} */
const OF_CLASSES = {
  heading: ["Still wrong in training", "Still wrong"],
  caption: (now, said) => [`says ${classNames(now)[said]}`, classNames(now)[said]],
  mistakesAmong(now, points) {
    const { said } = tallyNow(now, points)
    return Array.from(points.rows, (row, at) => ({ row, said: said[at] })).filter(
      ({ said }, at) => said !== points.y[at],
    )
  },
}

/** Every point is a mistake, and the furthest off come first. @type {StripKind} */
const OF_A_NUMBER = {
  heading: ["Furthest off"],
  caption: (_, said) => [fixed(said, 1)],
  mistakesAmong({ scene, weights, settings }, points) {
    const missOf = (/** @type {Mistake} */ { row, said }) => Math.abs(said - scene.columns.labels[row])
    const all = Array.from(points.rows, (row, at) => ({
      row,
      said: predictionOf(scene, weights, points, settings, at),
    }))
    return all.filter(missOf).sort((one, other) => missOf(other) - missOf(one))
  },
}

/** @param {Scene} scene */
const stripOf = (scene) => (scene.predictsNumber ? OF_A_NUMBER : OF_CLASSES)

/** @type {WeakMap<Scene, {due: number, mistakes: Mistakes}>} */
const latest = new WeakMap()

/** At speed they are counted only a few times a second, as the headline is. @param {Now} now @returns {Mistakes} */
export function mistakesOf(now) {
  const { scene } = now
  const [began, known] = [performance.now(), latest.get(scene)]
  if (known && now.isFast && now.isPlaying && began < known.due) return known.mistakes
  const { mistakesAmong } = stripOf(scene)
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
  const score = `${grouped(test.length)} of ${grouped(scene.test.n)} wrong`
  const isCounted = shows(now, "headline") && !scene.predictsNumber
  const ofTest = isCounted ? [`Held out: ${score}`, `Test: ${score}`, "Held out"] : ["Held out"]
  const groups = [
    { mistakes: train, from: 0, to: first, heading: stripOf(scene).heading },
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
      const wordings = stripOf(scene).caption(now, said)
      drawFrame(sketch, square, from ? COLORS.teal : COLORS.oxblood)
      const below = square.bottom + 0.8 * rem
      drawWords(sketch, [middleOf(square)[0], below], wordings, pitch - 0.2 * rem, { color: COLORS.oxblood })
      return { values: pictures.at(row), box: square }
    })
  })
  drawTiles(sketch, pictures.side, tiles)
}
