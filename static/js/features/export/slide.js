// The figures on screen as one SVG for a slide, each under its caption, at a fixed size whatever the window's.

import { byId, html, Markup } from "lab/dom.js"
import { COLORS, Sketch, widthOf } from "lab/drawing/sketch.js"
import { svgContent } from "lab/drawing/svg.js"
import { drawView } from "lab/figures/registry.js"
import { figuresOf } from "lab/figures/shown.js"
import { grouped } from "lab/numbers.js"
import { headlineOf } from "lab/page/headline.js"
import { kindOf } from "lab/picture/kinds/kinds.js"

/** @import {Composer} from "lab/picture/composer.js" */

/** One figure's share of a slide. */
export const FIGURE = { width: 1200, height: 810, rem: 24 }
const CAPTION = 90
const [TITLE_ROW, NOTE_ROW] = [26, 64]
// A view has few marks and much to read, so its text is larger.
const VIEW_REM = 30

/** @param {string} title */
function captionWith(title) {
  const sketch = new Sketch(FIGURE.width, CAPTION, FIGURE.rem)
  sketch.label([sketch.rem / 2, TITLE_ROW], title, { bold: true, align: "left", size: VIEW_REM })
  return sketch
}

/** What the picture's marks mean, in one row. @param {Sketch} sketch @param {Now} now @param {number} y */
function drawLegend(sketch, now, y) {
  const entries = kindOf(now.scene).legend(now)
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

/** The headline, over the legend. @param {Now} now */
function pictureCaption(now) {
  const sketch = captionWith(`${headlineOf(now)} · update ${grouped(now.updates)}`)
  drawLegend(sketch, now, NOTE_ROW)
  return sketch
}

/** @param {string} name @param {Now} now */
function viewWithCaption(name, now) {
  const sketch = new Sketch(FIGURE.width, FIGURE.height, VIEW_REM)
  const { title, note } = drawView(name, sketch, now)
  const caption = captionWith(title)
  caption.label([caption.rem / 2, NOTE_ROW], note, { color: COLORS.muted, align: "left" })
  return [caption, sketch]
}

/** @param {Composer} composer of the picture, at the size of FIGURE @param {Now} now */
export function slideOf(composer, now) {
  const drawable = figuresOf(now.view).filter((name) => name !== "panel")
  const figures = (drawable.length ? drawable : ["picture"]).map((name, at) => {
    const [caption, sketch] =
      name === "picture" ? [pictureCaption(now), composer.compose(now).sketch] : viewWithCaption(name, now)
    return html`<g transform="translate(${at * FIGURE.width} 0)">${svgContent(caption)}
<svg y="${CAPTION}" width="${FIGURE.width}" height="${FIGURE.height}">${svgContent(sketch)}</svg></g>`
  })
  const [width, height] = [figures.length * FIGURE.width, CAPTION + FIGURE.height]
  const { text } =
    html`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Inter, Arial, sans-serif">
<style>${new Markup(byId("font").textContent)}</style><rect width="${width}" height="${height}" fill="white"/>${figures}</svg>`
  return text
}
