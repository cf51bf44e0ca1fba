// The runs that the hill and the loss lay over one another: the one on screen, and its twins under another rule.

import { COLORS } from "lab/drawing/sketch.js"
import { short, tidy } from "lab/numbers.js"
import { VISITS } from "lab/playback/frames.js"
import { batchSize } from "lab/playback/twins.js"

/** @import {Run} from "lab/playback/run.js" */

/**
 * @typedef {object} Track A run, as far as the visit on screen.
 * @property {string} name empty where it is alone
 * @property {string} color
 * @property {number[]} dash in rem
 * @property {Run} run
 * @property {Float64Array[]} frames evenly spaced, and then the latest
 */

const MOST_FRAMES = 200
const STYLES = [
  { color: COLORS.purple, dash: [] },
  { color: COLORS.ochre, dash: [0.5, 0.25] },
]

/** What each twin changes. @param {Values} view @param {Values} settings @param {number} n @returns {Values[]} */
function changesOf({ runs, lr_low, lr_high }, { lr, batch }, n) {
  if (runs === "rates") return [{ lr: lr_low ?? tidy(lr / 10) }, { lr: lr_high ?? tidy(lr * 10) }]
  if (runs !== "batches") return []
  return [1, "all"].filter((size) => batchSize(size, n) !== batchSize(batch, n)).map((size) => ({ batch: size }))
}

/** @param {Values} view @param {Values} rule @param {number} n */
function nameOf({ runs }, { lr, batch }, n) {
  if (runs !== "batches") return runs === "rates" ? `η = ${short(lr)}` : ""
  const size = batchSize(batch, n)
  return size === 1 ? "one point" : size === n ? "all points" : `${size} points`
}

/** The run on screen comes last. A twin is left out until its frames come. @param {Now} now @returns {Track[]} */
export function tracksOf(now) {
  const { moment, view, settings, scene } = now
  /** @param {FrameBuffer} buffer @param {number} frame @param {Values} rule */
  const trackOf = (buffer, frame, rule) => ({
    name: nameOf(view, rule, scene.train.n),
    run: buffer.run,
    frames: [...buffer.samples(frame, MOST_FRAMES), buffer.frame(frame)],
  })
  const twins = changesOf(view, now.resolved.settings, scene.train.n).flatMap((changes, at) => {
    const buffer = now.twins.bufferAt(changes, moment.visit)
    if (!buffer || buffer.frames[VISITS] > moment.visit) return []
    return [{ ...trackOf(buffer, buffer.frameAtVisit(moment.visit), changes), ...STYLES[at] }]
  })
  return [...twins, { ...trackOf(now.buffer, moment.frame, settings), color: COLORS.oxblood, dash: [] }]
}
