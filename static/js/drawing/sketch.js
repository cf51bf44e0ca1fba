// A drawing as plain data, in pixels. canvas.js paints one with Bokeh, and svg.js writes one as SVG.

import { COLORS, classStyle } from "lab/drawing/palette.js"

/** @typedef {{xs: number[], ys: number[]}} Path NaN lifts the pen. */
/** @typedef {{rings: Path[], color: string, alpha: number}} Area Filled where an odd number of rings overlap. */
/** @typedef {Path & {color: string, width: number, alpha?: number, dash?: number[]}} Line */
/**
 * @typedef {Path & {shape: Shape, size: number, fill?: string, alpha?: number,
 *   stroke?: string, width?: number}} Marks
 */
/**
 * @typedef {{x: number, y: number, text: string, color: string, size: number,
 *   align?: "left" | "center" | "right", bold?: boolean, backed?: boolean, mayMove?: boolean}} Label
 */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{pixels: ImageData, tiles: {from: Box, to: Box}[], isSmooth: boolean}} Raster Parts of it, each stretched over a box. */

export { COLORS, classStyle }

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"))

/** @param {number} size */
export const fontOf = (size, bold = false) => `${bold ? 680 : 400} ${size}px Inter, sans-serif`

/** Measuring is slow, and the same words come back in every frame. @type {Map<string, number>} */
const widths = new Map()
const MOST_WIDTHS = 2000
globalThis.document?.fonts?.addEventListener("loadingdone", () => widths.clear())

/** @param {string} text @param {number} size */
export function widthOf(text, size, bold = false) {
  const key = `${size} ${bold} ${text}`
  if (!widths.has(key)) {
    if (widths.size > MOST_WIDTHS) widths.clear()
    ruler.font = fontOf(size, bold)
    widths.set(key, ruler.measureText(text).width)
  }
  return /** @type {number} */ (widths.get(key))
}

/** What a label covers. @param {Label} label @returns {Box} */
export function boxOfLabel({ x, y, text, size, align = "left", bold }) {
  const width = widthOf(text, size, bold)
  const left = x - { left: 0, center: width / 2, right: width }[align]
  return { left: left - 0.2 * size, right: left + width + 0.2 * size, top: y - 0.6 * size, bottom: y + 0.6 * size }
}

/** @param {Box} one @param {Box} other */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom

/** The moves that a label tries to get clear of the others, in lines of text, the shortest first. */
const SIDESTEPS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2.1, -2.1]
  .flatMap((down) => [0, 1, -1, 2, -2, 3, -3].map((right) => [right, down]))
  .sort((one, other) => Math.hypot(...one) - Math.hypot(...other))

/** Text broken into lines that fit. @param {string} text @param {number} size @param {number} width */
export function wrapped(text, size, width) {
  /** @type {string[]} */
  const lines = []
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`
    if (lines.length && widthOf(longer, size) <= width) lines[lines.length - 1] = longer
    else lines.push(word)
  }
  return lines
}

/** The layers, from the back to the front. */
export class Sketch {
  /** @type {Line[]} */ grid = []
  /** @type {Label[]} */ ticks = []
  /** @type {Raster[]} */ images = []
  /** @type {Area[]} */ areas = []
  /** @type {Line[]} */ lines = []
  /** @type {Marks[]} */ points = []
  /** @type {Marks[]} */ rings = []
  /** @type {Line[]} */ arrows = []
  /** @type {Marks[]} */ marks = []
  /** @type {Label[]} */ labels = []
  /** Labels keep off these. @type {Box[]} */
  reserved = []
  /** The layers from `images` to `arrows` are cut off at its edges. @type {Box | null} */
  clip = null
  /** Lies behind all of this, and is painted again only when it is replaced. @type {Sketch | null} */
  under = null

  /** @param {number} width @param {number} height @param {number} rem the size of text */
  constructor(width, height, rem) {
    this.width = width
    this.height = height
    this.rem = rem
  }

  /** @param {Point} at @param {string} text @param {Partial<Label>} style */
  label([x, y], text, style = {}) {
    this.labels.push({ x, y, text, color: COLORS.ink, size: this.rem, align: "center", ...style })
  }

  /** Half the width of a tag with these words. @param {string} text */
  halfWidth(text, size = this.rem) {
    return widthOf(text, size, true) / 2
  }

  /** Whether a box covers no words. @param {Box} box */
  isFree(box, labels = this.labels) {
    const isClear = (/** @type {Label} */ label) =>
      label.y + label.size < box.top || label.y - label.size > box.bottom || !overlap(box, boxOfLabel(label))
    return labels.every(isClear) && this.ticks.every(isClear) && !this.reserved.some((other) => overlap(box, other))
  }

  /** Whether a tag with these words would cover no others. @param {Point} at @param {string} text */
  fitsTag([x, y], text, size = this.rem) {
    return this.isFree(boxOfLabel({ x, y, text, size, color: "", align: "center", bold: true }))
  }

  /** A tag at the first of these places that is free, or else at the first. @param {Point[]} places @param {string} text @param {Partial<Label>} style */
  tagAtFree(places, text, style) {
    const { size = this.rem } = style
    this.tag(places.find((at) => this.fitsTag(this.#inside(at, text, size), text, size)) ?? places[0], text, style)
  }

  /** A bold label on a white backing, which is kept inside the sketch and may move aside for others.
   * @param {Point} at @param {string} text @param {Partial<Label>} style */
  tag(at, text, style = {}) {
    const inside = this.#inside(at, text, style.size ?? this.rem)
    this.label(inside, text, { bold: true, backed: true, mayMove: true, ...style })
  }

  /** Moves each tag that covers other words to the nearest free place. One that has none is left out. */
  separateLabels() {
    const placed = this.labels.filter((label) => !label.mayMove)
    for (const tag of this.labels.filter((label) => label.mayMove)) {
      for (const [right, down] of SIDESTEPS) {
        const step = 1.25 * tag.size
        const [x, y] = this.#inside([tag.x + right * step, tag.y + down * step], tag.text, tag.size)
        if (!this.isFree(boxOfLabel({ ...tag, x, y }), placed)) continue
        placed.push({ ...tag, x, y })
        break
      }
    }
    this.labels = placed
  }

  /** @param {Point} at @param {string} text @param {number} size @returns {Point} */
  #inside([x, y], text, size) {
    const half = this.halfWidth(text, size) + 0.3 * this.rem
    return [Math.min(Math.max(x, half), this.width - half), Math.min(Math.max(y, this.rem), this.height - this.rem)]
  }

  /** @param {Point} at @param {Omit<Marks, "xs" | "ys" | "shape"> & {shape?: Shape}} style */
  dot(at, style) {
    this.dots([at], style)
  }

  /** @param {number[][]} places @param {Omit<Marks, "xs" | "ys" | "shape"> & {shape?: Shape}} style */
  dots(places, style, layer = this.marks) {
    layer.push({ ...pathOf(places), shape: "circle", ...style })
  }

  /** @param {number[][]} corners @param {string} color @param {number} alpha */
  polygon(corners, color, alpha) {
    this.areas.push({ rings: [pathOf(corners)], color, alpha })
  }

  /** @param {ImageData} pixels @param {Box} to */
  image(pixels, to, isSmooth = true) {
    const from = { left: 0, top: 0, right: pixels.width, bottom: pixels.height }
    this.images.push({ pixels, tiles: [{ from, to }], isSmooth })
  }

  /** Points in their classes' marks. @param {Point[]} places @param {ArrayLike<number>} labels @param {number} size */
  scatter(places, labels, size) {
    for (const label of [...new Set(Array.from(labels))].sort()) {
      this.points.push({ ...pathOf(places.filter((_, at) => labels[at] === label)), ...classStyle(label, size) })
    }
  }

  /** @param {Point} from @param {Point} to @param {string} color @param {number} width */
  arrow(from, to, color, width) {
    this.arrows.push({ ...arrowPath(from, to, 3.2 * width), color, width })
  }
}

/** @param {number[][]} points @returns {Path} */
export const pathOf = (points) => ({ xs: points.map(([x]) => x), ys: points.map(([, y]) => y) })

/** A rectangle's corners, in order round it. @param {number[]} window left, right, bottom and top @returns {Point[]} */
export const cornersOf = ([left, right, bottom, top]) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
]

/** A polygon's outline, back to its first corner. @param {number[][]} corners */
export const outlineOf = (corners) => pathOf([...corners, corners[0]])

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1])

/** A white edge, which sets a line apart from a crowd of points. @param {Line} line @returns {Line} */
export const casingOf = (line) => ({ ...line, color: COLORS.white, width: 1.9 * line.width })

/** The place this share of the way from one to the other. @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export const between = (from, to, share) => [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]

/** The place this far along a direction. @param {Point} from @param {Point} direction @param {number} distance @returns {Point} */
export function along([x, y], [dx, dy], distance) {
  const share = distance / Math.hypot(dx, dy)
  return [x + share * dx, y + share * dy]
}

/** Several paths as one. @param {Path[]} paths @returns {Path} */
export function joinedPaths(paths) {
  return {
    xs: paths.flatMap((path) => [...path.xs, Number.NaN]),
    ys: paths.flatMap((path) => [...path.ys, Number.NaN]),
  }
}

/** @param {Point} from @param {Point} to @param {number} head its greatest length @returns {Path} */
export function arrowPath(from, to, head) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1])
  const back = Math.min(head, 0.6 * length) / (length || 1)
  const [dx, dy] = [(from[0] - to[0]) * back, (from[1] - to[1]) * back]
  const base = [to[0] + dx, to[1] + dy]
  const barbs = [-0.4, 0.4].map((side) => [base[0] + side * dy, base[1] - side * dx])
  return pathOf([from, to, barbs[0], barbs[1], to])
}
