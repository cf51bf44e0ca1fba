// A pair of axes in a sketch.

import { COLORS, pathOf, widthOf } from "lab/drawing/sketch.js"
import { clamp, niceAbove, printed, tidy } from "lab/numbers.js"

// Pixels. A run that diverges goes further than a canvas can draw.
const FURTHEST = 30_000

/** Round numbers from `low` to `high`, no more than `most` gaps apart. @param {number} low @param {number} high @param {number} most */
export function ticksBetween(low, high, most, leastStep = 0) {
  const step = Math.max(leastStep, niceAbove((high - low) / Math.max(2, most)))
  const first = Math.ceil(low / step - 1e-9)
  const count = clamp(Math.floor(high / step + 1e-9) - first + 1, 0, 40)
  return Array.from({ length: count }, (_, at) => tidy((first + at) * step))
}

export class Chart {
  /** @param {Sketch} sketch @param {number[]} window left, right, bottom and top, in the data
   * @param {number[]} margins top, right, bottom and left, in rem */
  constructor(sketch, window, margins) {
    const [top, right, bottom, left] = margins.map((margin) => margin * sketch.rem)
    this.sketch = sketch
    this.window = window
    this.box = { left, top, right: sketch.width - right, bottom: sketch.height - bottom }
  }

  /** @param {number[]} point @returns {Point} */
  at([x, y]) {
    const [x0, x1, y0, y1] = this.window
    const { left, right, top, bottom } = this.box
    return [left + ((x - x0) / (x1 - x0)) * (right - left), bottom - ((y - y0) / (y1 - y0)) * (bottom - top)]
  }

  /** The opposite of `at`. @param {Point} pixel @returns {Point} */
  valuesAt([x, y]) {
    const [x0, x1, y0, y1] = this.window
    const { left, right, top, bottom } = this.box
    return [x0 + ((x - left) / (right - left)) * (x1 - x0), y0 + ((bottom - y) / (bottom - top)) * (y1 - y0)]
  }

  /** @param {Point} pixel */
  contains([x, y], margin = 0) {
    const { left, right, top, bottom } = this.box
    return x >= left + margin && x <= right - margin && y >= top + margin && y <= bottom - margin
  }

  /** Draws and names both axes, and keeps what follows inside them. It takes 1.8 rem above and 3 rem below.
   * @param {string[]} names @param {{leastStep?: number, levels?: [number, string][], words?: (x: number) => string}} options
   * `levels` are for y, and the others for x */
  axes([across, up], { leastStep = 0, levels, words: written = printed } = {}) {
    const { sketch, box, window } = this
    const { rem } = sketch
    const { left, right, top, bottom } = box
    /** @param {number[]} xs @param {number[]} ys */
    const gridLine = (xs, ys, color = COLORS.faint) => sketch.grid.push({ xs, ys, color, width: rem / 16 })
    /** @param {number} x @param {number} y @param {string} text @param {Label["align"]} [align] */
    const write = (x, y, text, align, color = COLORS.muted) =>
      sketch.ticks.push({ x, y, text, align, color, size: rem })
    const widest = Math.max(...ticksBetween(window[0], window[1], 8).map((value) => widthOf(written(value), rem)))
    const mostGaps = (right - left) / Math.max(3 * rem, 1.5 * widest + rem)
    for (const value of ticksBetween(window[0], window[1], mostGaps, leastStep)) {
      const [x] = this.at([value, 0])
      const half = widthOf(written(value), rem) / 2
      gridLine([x, x], [top, bottom])
      write(Math.min(x, sketch.width - half - 2), bottom + 0.8 * rem, written(value), "center")
    }
    const heights = ticksBetween(window[2], window[3], (bottom - top) / (2.4 * rem))
    for (const [value, words] of levels ?? heights.map((value) => /** @type {const} */ ([value, printed(value)]))) {
      const [, y] = this.at([0, value])
      gridLine([left, right], [y, y])
      write(Math.max(left - 0.35 * rem, widthOf(words, rem)), y, words, "right")
    }
    gridLine([left, left, right], [top, bottom, bottom], COLORS.grey)
    if (up) write(0.6 * rem, top - 1.1 * rem, `↑ ${up}`, undefined, COLORS.ink)
    write(right, bottom + 2.1 * rem, `${across} →`, "right", COLORS.ink)
    sketch.clip = box
  }

  /** A level line, with its words on the left. @param {number} y @param {string} words */
  level(y, words, color = COLORS.muted) {
    const { sketch, window } = this
    const [from, to] = [this.at([window[0], y]), this.at([window[1], y])]
    sketch.grid.push({ ...pathOf([from, to]), color: COLORS.faint, width: sketch.rem / 12 })
    if (words) sketch.label([from[0] - 0.3 * sketch.rem, from[1]], words, { color, align: "right" })
  }

  /** @param {number[][]} corners in the data @param {string} color @param {number} alpha */
  polygon(corners, color, alpha) {
    const places = corners.map((corner) => this.at(corner))
    this.sketch.polygon(places, color, alpha)
  }

  /** @param {number[][]} points @param {string} color @param {Partial<Line>} style */
  curve(points, color, style = {}) {
    const places = points.map((point) => {
      const [x, y] = this.at(point)
      const shrink = Math.min(1, FURTHEST / Math.hypot(x, y))
      return [x * shrink, y * shrink]
    })
    const path = pathOf(places)
    this.sketch.lines.push({ ...path, color, width: this.sketch.rem / 6.5, ...style })
  }

  /** @param {number[]} point @param {string} color */
  dot(point, color) {
    const { rem } = this.sketch
    this.sketch.dot(this.at(point), { size: 0.6 * rem, fill: color, stroke: COLORS.white, width: rem / 16 })
  }
}
