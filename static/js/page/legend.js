// What the picture's marks mean, for the page and for exports.

import { html } from "lab/dom.js"
import { markHtml } from "lab/drawing/palette.js"
import { widthOf } from "lab/drawing/sketch.js"
import { kindOf } from "lab/picture/kinds/kinds.js"

/** @param {Now} now */
const legendOf = (now) => kindOf(now.scene).legend(now)

/** @param {Now} now */
export const legendHtml = (now) =>
  legendOf(now).map(({ marks, words }) => html`<span class="strip">${marks.map(markHtml)}${words}</span>`)

/** In one row across a sketch. @param {Sketch} sketch @param {Now} now @param {number} y */
export function drawLegend(sketch, now, y) {
  const entries = legendOf(now)
  const lengths = entries.map(({ marks, words }) => 1.3 * marks.length + widthOf(words, 100) / 100 + 1)
  // Long class names shrink the legend until it fits.
  const size = Math.min(sketch.rem, (sketch.width - sketch.rem) / lengths.reduce((sum, length) => sum + length, 0))
  let left = sketch.rem / 2
  entries.forEach(({ marks, words }, at) => {
    marks.forEach((mark, k) => {
      const scaled = { size: 0.9 * size * mark.size, width: 0.9 * size * (mark.width ?? 0) }
      sketch.dot([left + (1.3 * k + 0.55) * size, y], { ...mark, ...scaled })
    })
    sketch.label([left + 1.35 * marks.length * size, y], words, { align: "left", size })
    left += lengths[at] * size
  })
}
