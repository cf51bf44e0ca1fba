// A drawn digit: its strokes as text for a link, and as pixels like those that the model was trained on.

import { clamp } from "lab/numbers.js"

/** @import {Framing} from "lab/model/images.js" */

/** @typedef {Point[]} Stroke On a square pad, from 0 to 1, with y downward. */

const LETTERS = "abcdefghijklmnopqrstuvwxyz"
const STEPS = LETTERS.length ** 2 - 1
/** A link holds this many of a drawing's points. */
export const MOST_POINTS = 400
// A drawing this much wider than it is tall no longer fills the height, so that a dash stays a dash.
const FLATTEST = 1.6
const STEEPEST_SLANT = 0.7
// The pen's width is corrected this many times, within these bounds, to give the framing's ink.
const [CORRECTIONS, THINNEST, THICKEST] = [2, 3, 12]

/** Two letters for each coordinate, and a hyphen between strokes. @param {Stroke[]} strokes */
export function textOf(strokes) {
  /** @param {number} share */
  const written = (share) => {
    const step = Math.round(clamp(share, 0, 1) * STEPS)
    return LETTERS[Math.floor(step / LETTERS.length)] + LETTERS[step % LETTERS.length]
  }
  return strokes.map((stroke) => stroke.flat().map(written).join("")).join("-")
}

/** @param {string | null} text @returns {Stroke[]} */
export function strokesIn(text) {
  /** @param {string} pair */
  const read = ([high, low]) => (LETTERS.indexOf(high) * LETTERS.length + LETTERS.indexOf(low)) / STEPS
  const strokes = (text ?? "").slice(0, 5 * MOST_POINTS).match(/([a-z]{4})+/g) ?? []
  return strokes.map((stroke) => (stroke.match(/.{4}/g) ?? []).map((point) => [read(point), read(point.slice(2))]))
}

/** A dot is a segment of no length. @param {Stroke[]} strokes */
const segmentsOf = (strokes) => strokes.flatMap((stroke) => stroke.map((to, at) => [stroke[Math.max(0, at - 1)], to]))

/** The ink's centre, and how far x moves with y along its main lean. @param {Stroke[]} strokes */
function momentsOf(strokes) {
  const segments = segmentsOf(strokes)
  // Dots need some weight too.
  const lengths = segments.map(([from, to]) => Math.hypot(to[0] - from[0], to[1] - from[1]) + 1e-9)
  const total = lengths.reduce((sum, length) => sum + length)
  /** Simpson's rule, which is exact for these. @param {(x: number, y: number) => number} value */
  const mean = (value) =>
    segments.reduce((sum, [[x0, y0], [x1, y1]], at) => {
      const along = value(x0, y0) + 4 * value((x0 + x1) / 2, (y0 + y1) / 2) + value(x1, y1)
      return sum + (along * lengths[at]) / (6 * total)
    }, 0)
  const centre = [mean((x) => x), mean((_, y) => y)]
  const spread = mean((_, y) => (y - centre[1]) ** 2)
  return { centre, slant: spread > 1e-12 ? mean((x, y) => (x - centre[0]) * (y - centre[1])) / spread : 0 }
}

/** @param {Stroke[]} strokes @returns {Stroke[]} */
function upright(strokes) {
  const slant = clamp(momentsOf(strokes).slant, -STEEPEST_SLANT, STEEPEST_SLANT)
  return strokes.map((stroke) => stroke.map(([x, y]) => [x - slant * y, y]))
}

/** The strokes in the framing's dots. @param {Stroke[]} strokes @param {Framing} framing @param {number} pen @returns {Stroke[]} */
function fitted(strokes, { side, block, width, height, stretch, centreOfMass }, pen) {
  const ranges = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]))
  const [wide, tall] = ranges.map((values) => Math.max(1e-3, Math.max(...values) - Math.min(...values)))
  const up = (height - pen) / Math.max(tall, width < height ? wide / FLATTEST : wide)
  const across = Math.min((width - pen) / wide, stretch * up)
  const from = centreOfMass
    ? momentsOf(strokes).centre
    : ranges.map((values) => (Math.max(...values) + Math.min(...values)) / 2)
  const to = centreOfMass ?? (side * block) / 2
  return strokes.map((stroke) => stroke.map(([x, y]) => [to + across * (x - from[0]), to + up * (y - from[1])]))
}

/** Inks the dots that the pen covers, and counts them in blocks. @param {Stroke[]} strokes @param {Framing} framing @param {number} pen */
function rasterized(strokes, framing, pen) {
  const { side, block } = framing
  const [dots, reach] = [side * block, pen / 2]
  const isInked = new Uint8Array(dots ** 2)
  const pixels = new Float64Array(side ** 2)
  for (const [[x0, y0], [x1, y1]] of segmentsOf(fitted(strokes, framing, pen))) {
    const [dx, dy] = [x1 - x0, y1 - y0]
    const [left, top] = [Math.min(x0, x1), Math.min(y0, y1)].map((least) => Math.max(0, Math.floor(least - reach)))
    const [right, bottom] = [Math.max(x0, x1), Math.max(y0, y1)].map((most) => Math.min(dots, most + reach))
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const [x, y] = [column + 0.5 - x0, row + 0.5 - y0]
        const share = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1)
        if (isInked[row * dots + column] || Math.hypot(x - share * dx, y - share * dy) > reach) continue
        isInked[row * dots + column] = 1
        pixels[Math.floor(row / block) * side + Math.floor(column / block)] += 1 / block ** 2
      }
    }
  }
  return pixels
}

/** Row after row, each from 0 to 1. @param {Stroke[]} strokes at least one @param {Framing} framing */
export function pixelsOf(strokes, framing) {
  const straight = framing.isUpright ? upright(strokes) : strokes
  let { pen } = framing
  for (let round = 0; framing.ink && round < CORRECTIONS; round++) {
    const ink = rasterized(straight, framing, pen).reduce((sum, value) => sum + value)
    pen = clamp((pen * framing.ink) / ink, THINNEST, THICKEST)
  }
  return rasterized(straight, framing, pen)
}
