// Early stopping: the loss chart marks where the held-out loss was lowest, and a click goes back there.

import { COLORS, distance } from "lab/drawing/sketch.js"

// A loss that has risen by less than this share is still at its lowest.
const LEAST_RISE = 0.002

/** @param {Chart} chart
 * @param {number[][]} rows each frame's place across, loss, index and visits. The last is the one on screen.
 * @param {Actions} actions @returns {Grab | undefined} */
export function markLowest(chart, rows, actions) {
  const lowest = rows.reduce((best, row) => (row[1] < best[1] ? row : best))
  if (!(rows[rows.length - 1][1] > (1 + LEAST_RISE) * lowest[1])) return undefined
  const { sketch, box } = chart
  const { rem } = sketch
  const [at, words] = [chart.at(lowest), "lowest: go back"]
  const half = sketch.halfWidth(words)
  /** @type {Point} */
  const label = [Math.max(at[0], box.left + half + rem / 2), at[1] + (at[1] > box.top + 3 * rem ? -1.5 : 1.5) * rem]
  sketch.dot(at, { size: 1.2 * rem, stroke: COLORS.teal, width: rem / 6 })
  sketch.label(label, words, { color: COLORS.teal, bold: true, backed: true })
  return (pressed, reach) => {
    const isOnLabel = Math.abs(pressed[0] - label[0]) < half && Math.abs(pressed[1] - label[1]) < reach
    if (!isOnLabel && distance(pressed, at) > reach) return null
    return { end: () => actions.attempt(actions.seek({ frame: lowest[2], visit: lowest[3] })) }
  }
}
