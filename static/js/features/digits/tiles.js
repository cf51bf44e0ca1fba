// Squares of pixels in a sketch, and the words under them.

import { COLORS, channelsOf, signedPixel } from "lab/drawing/palette.js"
import { cornersOf, pathOf, widthOf } from "lab/drawing/sketch.js"

/** @import {Label} from "lab/drawing/sketch.js" */

/**
 * @typedef {object} Tile
 * @property {Weights | null} values row after row. Without any, it is blank
 * @property {number} [fullScale] the value of the deepest orange. Without one, the values are ink from 0 to 1
 */

const INKS = 255
const GREYS = new Uint32Array(
  Uint8Array.from({ length: 4 * (INKS + 1) }, (_, at) => {
    const darkest = [...channelsOf(COLORS.ink), 255][at % 4]
    return Math.round(255 + (Math.floor(at / 4) / INKS) * (darkest - 255))
  }).buffer,
)

/** On whole pixels, so that its edges are sharp. @param {number} left @param {number} top @param {number} size @returns {Box} */
export function squareAt(left, top, size) {
  const [x, y, side] = [left, top, size].map(Math.round)
  return { left: x, top: y, right: x + side, bottom: y + side }
}

/** @param {Box} box @returns {Point} */
export const middleOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2]

/** @param {Box} box @param {Point} place */
export const holds = ({ left, top, right, bottom }, [x, y]) => x >= left && x <= right && y >= top && y <= bottom

/** @param {Sketch} sketch @param {Box} box */
export function drawFrame(sketch, box, color = COLORS.grey, width = 1) {
  const [left, top] = [box.left - width / 2, box.top - width / 2]
  const [right, bottom] = [box.right + width / 2, box.bottom + width / 2]
  // It overlaps its first side, so that all four corners are joined.
  const corners = cornersOf([left, right, top, bottom])
  sketch.lines.push({ ...pathOf([...corners, corners[0], corners[1]]), color, width })
}

/** All of them from one sheet, which is quicker to paint and shorter to write.
 * @param {Sketch} sketch @param {number} side @param {(Tile & {box: Box})[]} tiles */
export function drawTiles(sketch, side, tiles) {
  if (!tiles.length) return
  const pixels = new ImageData(side, side * tiles.length)
  const colors = new Uint32Array(pixels.data.buffer)
  tiles.forEach(({ values, fullScale }, tile) => {
    for (let at = 0; at < side ** 2; at++) {
      const value = values?.[at] ?? 0
      colors[tile * side ** 2 + at] =
        fullScale === undefined ? GREYS[Math.round(value * INKS)] : signedPixel(value / fullScale)
    }
  })
  const placed = tiles.map(({ box }, tile) => ({ from: squareAt(0, tile * side, side), to: box }))
  sketch.images.push({ pixels, tiles: placed, isSmooth: false })
}

/** The first of these wordings that fits the room, or else the last, cut short.
 * @param {Sketch} sketch @param {Point} at @param {string[]} wordings @param {number} room @param {Partial<Label>} style */
export function drawWords(sketch, at, wordings, room, style = {}) {
  /** @param {string} words */
  const fits = (words) => widthOf(words, style.size ?? sketch.rem, style.bold) <= room
  let words = wordings.find(fits) ?? wordings[wordings.length - 1]
  const letters = [...words]
  while (!fits(words) && letters.length > 1) {
    letters.pop()
    words = `${letters.join("")}…`
  }
  sketch.label(at, words, style)
}
