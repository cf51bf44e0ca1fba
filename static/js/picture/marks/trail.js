// The earlier boundaries to show. They depend only on the moment, so Back restores them exactly.

import { cached } from "lab/cache.js"
import { ruleOfFrame } from "lab/document/showing.js"
import { gridOver, nodesOf } from "lab/drawing/contours.js"
import { cutOf } from "lab/model/heads.js"
import { Field } from "lab/picture/field.js"
import { INDEX, WEIGHTS } from "lab/playback/frames.js"

const MOST_LINES = 20
const SAMPLES = 128
// Two straight lines look different once they are this many rem apart somewhere in view.
const APART = 0.7
// Two curves do once they disagree on this share of the picture.
const DISAGREEMENT = 0.02

/** Lines with near signatures look alike. Weights with no line have none.
 * @typedef {{weights: Weights, cut: number, signature: number[] | Uint8Array | null, path?: Path}} EarlierLine */

/** Another run or threshold has other lines. @type {(viewport: Viewport, run: unknown, threshold: number) => Trail} */
export const trailOf = cached((viewport, _run, _threshold) => new Trail(viewport))

class Trail {
  /** @type {Map<number, EarlierLine>} */
  #known = new Map()

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport
    this.isStraight = viewport.scene.inputs.isStraight
    const nodes = this.isStraight ? [] : nodesOf(gridOver(viewport.width, viewport.height, viewport.width / 20))
    this.probes = Float64Array.from(
      nodes.filter((node) => viewport.contains(node)).flatMap((node) => viewport.inputsAt(node)),
    )
  }

  /** The first boundary, if it has a line, and then the latest, oldest first. @param {Now} now */
  paths(now) {
    const { buffer, moment, isFast } = now
    const frames = buffer.samples(moment.frame, this.isStraight ? SAMPLES : SAMPLES / 2)
    const recent = this.isStraight ? MOST_LINES : isFast ? 0 : 1
    const from = Math.max(moment.frame - recent, buffer.first, (frames.at(-1)?.[INDEX] ?? -1) + 1)
    for (let index = from; index < moment.frame; index++) frames.push(buffer.frame(index))

    const known = new Map(
      frames.map((frame) => [frame[INDEX], this.#known.get(frame[INDEX]) ?? this.#earlier(now, frame)]),
    )
    this.#known = known
    /** @type {EarlierLine[]} */
    const distinct = []
    for (const earlier of known.values()) {
      const last = distinct.at(-1)
      if (earlier.signature && (!last?.signature || this.#differ(earlier.signature, last.signature)))
        distinct.push(earlier)
    }
    return [...distinct.slice(0, 1), ...distinct.slice(1).slice(1 - MOST_LINES)].map((earlier) => {
      earlier.path ??= new Field(this.viewport, this.viewport.scene.model, earlier.weights).contour(earlier.cut)
      return earlier.path
    })
  }

  /** @param {Now} now @param {Float64Array} frame @returns {EarlierLine} */
  #earlier(now, frame) {
    const { viewport } = this
    const cut = cutOf(ruleOfFrame(now, frame))
    const weights = frame.slice(WEIGHTS)
    const field = new Field(viewport, viewport.scene.model, weights)
    if (field.isFlat) return { weights, cut, signature: null }
    if (!this.isStraight) {
      return { weights, cut, signature: Uint8Array.from(field.model.scores(weights, this.probes), (z) => +(z > cut)) }
    }
    // The line's signed distance from three corners fixes it.
    const steepness = Math.hypot(...field.slope(viewport.middle))
    const corners = [field.at([0, 0]), field.at([viewport.width, 0]), field.at([0, viewport.height])]
    return { weights, cut, signature: corners.map((z) => (z - cut) / steepness) }
  }

  /** @param {number[] | Uint8Array} one @param {number[] | Uint8Array} other */
  #differ(one, other) {
    if (this.isStraight) return one.some((distance, at) => Math.abs(distance - other[at]) > APART * this.viewport.rem)
    let count = 0
    for (let at = 0; at < one.length; at++) count += one[at] ^ other[at]
    return count > DISAGREEMENT * one.length
  }
}
