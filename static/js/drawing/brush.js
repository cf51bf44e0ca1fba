// Paints the moving layers of a sketch on a canvas.

import { cached } from "lab/cache.js"
import { SHAPES } from "lab/drawing/shapes.js"
import { fontOf } from "lab/drawing/sketch.js"

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

// Up to this many points are painted again over the shading and the lines, so that they stay crisp.
const MOST_POINTS_ON_TOP = 500
// More rings than this are copied pixel by pixel, which is several times faster than stroking each.
const MOST_STROKED_RINGS = 250

/** @param {Context} context @param {Sketch} sketch */
export function paintMovingLayers(context, sketch) {
  // A hidden figure has no size, as while the page prints, and an empty canvas cannot be copied.
  const { width, height } = context.canvas
  if (!width || !height) return
  const pointCount = sketch.points.reduce((sum, group) => sum + group.xs.length, 0)
  for (const image of sketch.images) paintRaster(context, image)
  for (const area of sketch.areas) paintArea(context, area)
  for (const line of sketch.lines) paintLine(context, line)
  if (pointCount && (pointCount <= MOST_POINTS_ON_TOP || sketch.images.length))
    copySheet(context, sheetOfPoints(sketch.points, context, width, height))
  for (const rings of sketch.rings) {
    if (rings.xs.length > MOST_STROKED_RINGS) stampMarks(context, rings)
    else paintMarks(context, rings)
  }
  for (const line of sketch.arrows) paintLine(context, line)
  for (const marks of sketch.marks) paintMarks(context, marks)
  for (const label of sketch.labels) paintLabel(context, label)
}

/** The points stand still, so they are painted once, and copied in each frame.
 * @type {(points: Marks[], like: Context, width: number, height: number) => OffscreenCanvas} */
const sheetOfPoints = cached((points, like, width, height) => {
  const sheet = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"))
  sheet.setTransform(like.getTransform())
  for (const marks of points) paintMarks(sheet, marks)
  return sheet.canvas
})

/** Pixel for pixel. @param {Context} context @param {CanvasImageSource} sheet */
function copySheet(context, sheet) {
  context.save()
  context.resetTransform()
  context.globalAlpha = 1
  context.drawImage(sheet, 0, 0)
  context.restore()
}

/** @param {Context} context @param {Path} path */
function trace(context, { xs, ys }) {
  let isLifted = true
  for (let at = 0; at < xs.length; at++) {
    if (isLifted) context.moveTo(xs[at], ys[at])
    else context.lineTo(xs[at], ys[at])
    isLifted = !Number.isFinite(xs[at] + ys[at])
  }
}

/** A canvas for each size of raster, so that no frame has to make one. @type {Map<string, HTMLCanvasElement>} */
const sheets = new Map()
const MOST_SHEETS = 24

/** A canvas that holds these pixels, until the next call. @param {ImageData} pixels */
export function sheetWith(pixels) {
  const { width, height } = pixels
  const key = `${width} ${height}`
  if (sheets.size > MOST_SHEETS) sheets.clear()
  const sheet = sheets.get(key) ?? Object.assign(document.createElement("canvas"), { width, height })
  sheets.set(key, sheet)
  sheet.getContext("2d")?.putImageData(pixels, 0, 0)
  return sheet
}

/** @param {Box} box @returns {[number, number, number, number]} */
export const rectOf = ({ left, top, right, bottom }) => [left, top, right - left, bottom - top]

/** @param {Context} context @param {Raster} raster */
function paintRaster(context, { pixels, tiles, isSmooth }) {
  const sheet = sheetWith(pixels)
  Object.assign(context, { globalAlpha: 1, imageSmoothingEnabled: isSmooth })
  for (const { from, to } of tiles) context.drawImage(sheet, ...rectOf(from), ...rectOf(to))
}

/** @param {Context} context @param {Area} area */
function paintArea(context, { rings, color, alpha }) {
  context.beginPath()
  for (const ring of rings) trace(context, ring)
  Object.assign(context, { fillStyle: color, globalAlpha: alpha })
  context.fill("evenodd")
}

/** @param {Context} context @param {Line} line */
function paintLine(context, line) {
  context.beginPath()
  trace(context, line)
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, globalAlpha: line.alpha ?? 1 })
  // Round corners are slow to paint, and show only on a thick line.
  context.lineJoin = line.width > 2.5 ? "round" : "bevel"
  context.setLineDash(line.dash ?? [])
  context.stroke()
}

/** @param {Context} context @param {Marks} marks */
function paintMarks(context, { xs, ys, shape, size, fill, alpha = 1, stroke, width = 1 }) {
  // A figure may be too small for its marks, and a negative radius is an error.
  if (!(size > 0)) return
  Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width })
  context.setLineDash([])
  for (let at = 0; at < xs.length; at++) {
    context.beginPath()
    if (shape === "circle") context.arc(xs[at], ys[at], size / 2, 0, 2 * Math.PI)
    for (const [x, y] of SHAPES[shape].corners) context.lineTo(xs[at] + size * x, ys[at] + size * y)
    context.closePath()
    context.globalAlpha = alpha
    if (fill) context.fill()
    if (fill) context.globalAlpha = 1
    if (stroke) context.stroke()
  }
}

/** @param {Context} context @param {Label} label */
function paintLabel(context, { x, y, text, color, size, align = "left", bold, backed }) {
  Object.assign(context, { font: fontOf(size, bold), textAlign: align, textBaseline: "middle" })
  if (backed) {
    const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = context.measureText(text)
    Object.assign(context, { fillStyle: "white", globalAlpha: 0.85 })
    context.beginPath()
    context.roundRect(x - left - 0.2 * size, y - 0.62 * size, left + right + 0.4 * size, 1.2 * size, 0.25 * size)
    context.fill()
  }
  Object.assign(context, { fillStyle: color, globalAlpha: 1 })
  context.fillText(text, x, y)
}

/** @type {{key: string, sheet: Context, image: ImageData, side: number, offsets: Int32Array, colors: Uint32Array} | null} */
let stamp = null

/** One mark's pixels, and a sheet to copy them to. @param {Marks} marks @param {number} width @param {number} height @param {number} scale */
function stampFor(marks, width, height, scale) {
  const key = [marks.size, marks.width, marks.alpha, width, height, scale].join()
  if (stamp?.key === key) return stamp
  const sheet = /** @type {Context} */ (
    new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })
  )
  const side = Math.ceil((marks.size + 4) * scale)
  sheet.scale(scale, scale)
  paintMarks(sheet, { ...marks, xs: [side / scale / 2], ys: [side / scale / 2] })
  const pixels = new Uint32Array(sheet.getImageData(0, 0, side, side).data.buffer)
  const inked = [...pixels.keys()].filter((at) => pixels[at] >>> 24 > 24)
  const offsets = Int32Array.from(inked, (at) => Math.floor(at / side) * width + (at % side))
  const colors = Uint32Array.from(inked, (at) => pixels[at])
  stamp = { key, sheet, image: new ImageData(width, height), side, offsets, colors }
  return stamp
}

/** @param {Context} context @param {Marks} marks */
function stampMarks(context, marks) {
  const { width, height } = context.canvas
  const scale = context.getTransform().a
  const { sheet, image, side, offsets, colors } = stampFor(marks, width, height, scale)
  const pixels = new Uint32Array(image.data.buffer).fill(0)
  for (let at = 0; at < marks.xs.length; at++) {
    const [left, top] = [Math.round(marks.xs[at] * scale - side / 2), Math.round(marks.ys[at] * scale - side / 2)]
    if (!(left >= 0 && top >= 0 && left + side <= width && top + side <= height)) continue
    const corner = top * width + left
    // Alpha is the top byte, so the larger number is the more opaque pixel.
    for (let k = 0; k < offsets.length; k++)
      pixels[corner + offsets[k]] = Math.max(pixels[corner + offsets[k]], colors[k])
  }
  sheet.putImageData(image, 0, 0)
  copySheet(context, sheet.canvas)
}
