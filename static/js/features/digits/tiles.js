// Where squares of pixels stand, their frames, and the words under them.

import { COLORS } from "lab/drawing/palette.js"
import { cornersOf, pathOf, widthOf } from "lab/drawing/sketch.js"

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
