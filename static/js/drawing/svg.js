// A sketch as SVG: for the small drawings beside the picture, and for exports.

import { byId, html, put, rem } from "lab/dom.js"
import { rectOf, sheetWith } from "lab/drawing/brush.js"
import { shapeData } from "lab/drawing/shapes.js"
import { Sketch, widthOf } from "lab/drawing/sketch.js"

const ANCHORS = { left: "start", center: "middle", right: "end" }
const brief = (/** @type {number} */ value) => Math.round(value * 10) / 10

/** @param {Path} path */
function pathData({ xs, ys }) {
  let data = ""
  for (let at = 0, pen = "M"; at < xs.length; at++) {
    const isLifted = !Number.isFinite(xs[at] + ys[at])
    if (!isLifted) data += `${pen}${brief(xs[at])} ${brief(ys[at])}`
    pen = isLifted ? "M" : "L"
  }
  return data
}

let rastersWritten = 0

/** The pixels are written once, and each tile shows its part of them. @param {Raster} raster */
function raster({ pixels, tiles, isSmooth }) {
  const id = `raster-${rastersWritten++}`
  const shown = tiles.map(({ from, to }) => {
    const [x, y, width, height] = rectOf(to).map(brief)
    return html`<svg x="${x}" y="${y}" width="${width}" height="${height}" viewBox="${rectOf(from).join(" ")}" preserveAspectRatio="none"><use href="#${id}"/></svg>`
  })
  const look = !isSmooth && html` image-rendering="optimizeSpeed" style="image-rendering:pixelated"`
  return html`<defs><image id="${id}" width="${pixels.width}" height="${pixels.height}" href="${sheetWith(pixels).toDataURL()}"${look}/></defs>${shown}`
}

/** @param {Area} area */
const area = ({ rings, color, alpha }) =>
  html`<path d="${rings.map(pathData).join("")}" fill="${color}" fill-opacity="${alpha}" fill-rule="evenodd"/>`

/** @param {Line} line */
const line = ({ color, width, alpha = 1, dash = [], ...path }) =>
  html`<path d="${pathData(path)}" fill="none" stroke="${color}" stroke-width="${brief(width)}" stroke-opacity="${alpha}" stroke-linejoin="round" stroke-dasharray="${dash.join(" ") || "none"}"/>`

/** @param {Marks} marks */
function marks({ xs, ys, shape, size, fill = "none", alpha = 1, stroke = "none", width = 0 }) {
  const outline = shapeData(shape, size)
  const data = xs.map((x, at) => `M${brief(x)} ${brief(ys[at])}${outline}`).join("")
  return html`<path d="${data}" fill="${fill}" ${fill === "none" ? "stroke" : "fill"}-opacity="${alpha}" stroke="${stroke}" stroke-width="${brief(width)}"/>`
}

/** @param {Label} label */
function label({ x, y, text, color, size, align = "left", bold, backed }) {
  const place = html`x="${brief(x)}" y="${brief(y + 0.36 * size)}" font-size="${size}" text-anchor="${ANCHORS[align]}" font-weight="${bold ? 680 : 400}"`
  const words = html`<text ${place} fill="${color}">${text}</text>`
  if (!backed) return words
  const width = widthOf(text, size, bold)
  const left = x - { left: 0, center: width / 2, right: width }[align] - 0.2 * size
  const box = html`x="${brief(left)}" y="${brief(y - 0.6 * size)}" width="${brief(width + 0.4 * size)}" height="${brief(1.2 * size)}"`
  return html`<rect ${box} rx="${size / 4}" fill="white" fill-opacity="0.85"/>${words}`
}

/** An inner svg element shows only what lies in its box. @param {Box} box @param {unknown} content */
function clippedTo({ left, top, right, bottom }, content) {
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((length) => Math.max(0, brief(length)))
  return html`<svg x="${x}" y="${y}" width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}">${content}</svg>`
}

/** @param {Sketch} sketch @returns {unknown[]} */
export function svgContent(sketch) {
  const clipped = [
    sketch.images.map(raster),
    sketch.areas.map(area),
    sketch.lines.map(line),
    [...sketch.points, ...sketch.rings].map(marks),
    sketch.arrows.map(line),
  ]
  const behind = [sketch.under && svgContent(sketch.under), sketch.grid.map(line), sketch.ticks.map(label)]
  const inFront = [sketch.marks.map(marks), sketch.labels.map(label)]
  return [behind, sketch.clip ? clippedTo(sketch.clip, clipped) : clipped, inFront]
}

/** @param {Sketch} sketch @param {string} description for screen readers; without one, they skip it */
export function svgOf(sketch, description = "") {
  const name = description ? html`role="img" aria-label="${description}"` : html`aria-hidden="true"`
  return html`<svg width="${sketch.width}" height="${sketch.height}" ${name}>${svgContent(sketch)}</svg>`
}

/** Fills an element with a drawing of its own size. @param {string} id @param {string} description @param {(sketch: Sketch) => void} draw */
export function drawIn(id, description, draw) {
  const { clientWidth, clientHeight } = byId(id)
  if (!clientWidth || !clientHeight) return
  const sketch = new Sketch(clientWidth, clientHeight, rem())
  draw(sketch)
  put(id, svgOf(sketch, description))
}
