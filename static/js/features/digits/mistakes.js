// The pictures that the weights get wrong, in a strip.

import { shows } from "lab/document/showing.js"
import { COLORS } from "lab/drawing/palette.js"
import { drawFrame, drawTiles, drawWords, middleOf, squareAt } from "lab/features/digits/tiles.js"
import { picturesOf } from "lab/model/images.js"
import { labelsOf } from "lab/model/labels.js"
import { tallyNow } from "lab/model/metrics.js"
import { classNames } from "lab/model/notation.js"
import { subset } from "lab/model/scene.js"
import { fixed, grouped } from "lab/numbers.js"

/** @import {Box, Sketch} from "lab/drawing/sketch.js" */
/** @import {PointSet} from "lab/model/network.js" */
/** @import {Scene} from "lab/model/scene.js" */
/** @import {Now, Values, Weights} from "lab/types.js" */

/** @typedef {{row: number, said: number}} Mistake */
/** @typedef {{train: Mistake[], test: Mistake[]}} Mistakes */

// Milliseconds between two counts at speed. Counting also takes at most a sixteenth of the time.
const [INTERVAL, REST] = [200, 15]
// In rem: a picture's side, its least width with a gap, and the heights of the heading and of a row with its words.
export const STRIP = { picture: 3.4, slot: 3.9, heading: 1.6, row: 5 }

/** A class, or a number in its own units.
 * @param {Scene} scene @param {Weights} weights @param {PointSet} points @param {Values} rule @param {number} point */
export const predictionOf = (scene, weights, points, rule, point) =>
  labelsOf(scene).predict(scene, weights, subset(points, [point]), rule)

/** For a number, these are all the points, the furthest off first. @param {Now} now @param {PointSet} points */
function mistakesAmong(now, points) {
  const { scene, weights, settings } = now
  const { labels } = scene.columns
  const verdicts = scene.predictsNumber ? null : tallyNow(now, points).said
  /** @type {Mistake[]} */
  const found = []
  points.rows.forEach((row, at) => {
    const said = verdicts?.[at] ?? predictionOf(scene, weights, points, settings, at)
    if (said !== labels[row]) found.push({ row, said })
  })
  const missOf = (/** @type {Mistake} */ { row, said }) => Math.abs(said - labels[row])
  return verdicts ? found : found.sort((one, other) => missOf(other) - missOf(one))
}

/** @type {WeakMap<Scene, {due: number, mistakes: Mistakes}>} */
const latest = new WeakMap()

/** At speed they are counted only a few times a second, as the headline is. @param {Now} now @returns {Mistakes} */
export function mistakesOf(now) {
  const { scene } = now
  const [began, known] = [performance.now(), latest.get(scene)]
  if (known && now.isFast && now.isPlaying && began < known.due) return known.mistakes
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
  const [{ train, test }, pictures, names] = [mistakesOf(now), picturesOf(scene), classNames(now)]
  const slots = Math.max(2, Math.floor((box.right - box.left + 0.4 * rem) / (STRIP.slot * rem)))
  const pitch = (box.right - box.left - size) / (slots - 1)
  const first = scene.test.n ? Math.floor(slots / 2) : slots
  const score = `${grouped(test.length)} of ${grouped(scene.test.n)} wrong`
  const isCounted = shows(now, "headline") && !scene.predictsNumber
  const ofTraining = scene.predictsNumber ? ["Furthest off"] : ["Still wrong in training", "Still wrong"]
  const ofTest = isCounted ? [`Held out: ${score}`, `Test: ${score}`, "Held out"] : ["Held out"]
  const groups = [
    { mistakes: train, from: 0, to: first, heading: ofTraining },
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
      const wordings = scene.predictsNumber ? [fixed(said, 1)] : [`says ${names[said]}`, names[said]]
      drawFrame(sketch, square, from ? COLORS.teal : COLORS.oxblood)
      const below = square.bottom + 0.8 * rem
      drawWords(sketch, [middleOf(square)[0], below], wordings, pitch - 0.2 * rem, { color: COLORS.oxblood })
      return { values: pictures.at(row), box: square }
    })
  })
  drawTiles(sketch, pictures.side, tiles)
}
