// What the browser knows of a whole run: its outline, its ending, and how to ask for its frames.

import { floatsOf } from "lab/core/packing.js"
import { INDEX, Tape, VISITS, WEIGHTS } from "lab/core/tape.js"

/** @import {Ending, Moment, Stretch} from "lab/types.js" */

// Frames fetched ahead of a moment that is sought, so that Back and the trail have them.
const LEAD_IN = 300
const FETCHED_FROM_START = 2000
// The timeline reaches at most this far past what has been computed.
const FURTHEST_GUESS = 200_000

export class Run {
  /** @type {Map<number, Float64Array>} evenly spaced frames, by their index */
  outline = new Map()
  /** @type {Ending | null} */
  ending = null
  #outlineEnd = -1
  #furthest = { frame: 0, visit: 0, framesAVisit: 0 }

  /**
   * @param {(given: object) => Promise<Stretch | null>} ask null means that the server is not there yet
   * @param {number} weightCount @param {number} n the number of training points
   */
  constructor(ask, weightCount, n) {
    this.ask = ask
    this.stride = WEIGHTS + weightCount
    this.n = n
  }

  /** The starting weights. */
  get start() {
    return this.outline.get(0)?.subarray(WEIGHTS) ?? new Float64Array(0)
  }

  /** @param {Moment} from @param {number} count @param {() => boolean} isWanted */
  async fetch({ frame, visit }, count, isWanted = () => true) {
    while (isWanted()) {
      const stretch = await this.ask({ frame, visit, count, outline_after: this.#outlineEnd })
      if (stretch) return stretch
    }
    return null
  }

  /** Notes what a stretch tells of the whole run, and gives its frames. @param {Stretch} stretch */
  read(stretch) {
    const outline = floatsOf(stretch.outline)
    for (let at = 0; at < outline.length; at += this.stride) {
      this.outline.set(outline[at + INDEX], outline.slice(at, at + this.stride))
      this.#outlineEnd = Math.max(this.#outlineEnd, outline[at + INDEX])
    }
    for (const index of this.outline.keys()) if (index % stretch.outlineStride) this.outline.delete(index)
    this.ending = stretch.ending ?? this.ending

    const frames = floatsOf(stretch.frames)
    const frame = frames[frames.length - this.stride + INDEX]
    if (stretch.endVisit > this.#furthest.visit) {
      const framesAVisit = (frame - frames[INDEX]) / Math.max(1, stretch.endVisit - frames[VISITS])
      this.#furthest = { frame, visit: stretch.endVisit, framesAVisit }
    }
    return frames
  }

  /** A tape that holds the moment, or else the run's end. @param {Moment} moment @param {() => boolean} isWanted */
  async tapeAround(moment, isWanted = () => true) {
    const sought = Math.min(moment.frame, this.ending?.frame ?? Infinity)
    const frame = sought < FETCHED_FROM_START ? 0 : sought - LEAD_IN
    const stretch = await this.fetch({ frame, visit: 0 }, sought - frame + 1, isWanted)
    if (!stretch) return null
    const tape = new Tape(this, stretch)
    if (tape.first > 0 && tape.first === tape.last && tape.isComplete) {
      /** @type {Promise<Tape | null>} */
      const atTheEnd = this.tapeAround({ frame: tape.last, visit: tape.endVisit }, isWanted)
      return atTheEnd
    }
    while (isWanted() && !tape.isComplete && !tape.reaches(moment)) await tape.extend(sought - tape.last, tape.first)
    return isWanted() ? tape : null
  }

  /** The last frame's index: known, or else guessed from the pace so far. @param {number} epochs the limit */
  lastFrame(epochs) {
    if (this.ending) return this.ending.frame
    const { frame, visit, framesAVisit } = this.#furthest
    const toGo = epochs * this.n - (visit % (epochs * this.n))
    return frame + Math.min(FURTHEST_GUESS, Math.ceil(toGo * framesAVisit))
  }
}
