// Axes for the small charts.

import { COLORS, pathOf } from "lab/picture/sketch.js"

/** @import {Line, Sketch} from "lab/picture/sketch.js" */
/** @import {Point} from "lab/types.js" */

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

  /** A level line, with its words on the left. @param {number} y @param {string} words */
  level(y, words, color = COLORS.muted) {
    const { sketch, window } = this
    const [from, to] = [this.at([window[0], y]), this.at([window[1], y])]
    sketch.grid.push({ ...pathOf([from, to]), color: COLORS.faint, width: sketch.rem / 12 })
    if (words) sketch.label([from[0] - 0.3 * sketch.rem, from[1]], words, { color, align: "right" })
  }

  frame() {
    const { left, right, top, bottom } = this.box
    const corners = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ]
    this.sketch.areas.unshift({ rings: [pathOf(corners)], color: COLORS.white, alpha: 1 })
    this.sketch.lines.unshift({ ...pathOf([...corners, corners[0]]), color: COLORS.grey, width: 1 })
  }

  /** @param {number[][]} points @param {string} color @param {Partial<Line>} style */
  curve(points, color, style = {}) {
    const path = pathOf(points.map((point) => this.at(point)))
    this.sketch.lines.push({ ...path, color, width: this.sketch.rem / 6.5, ...style })
  }

  /** @param {number[]} point @param {string} color */
  dot(point, color) {
    const { rem } = this.sketch
    this.sketch.dot(this.at(point), { size: 0.6 * rem, fill: color, stroke: COLORS.white, width: rem / 16 })
  }
}
