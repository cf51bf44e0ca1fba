// The frames that the browser holds: an unbroken, bounded part of a run.

import { countsOf, floatsOf } from "lab/model/packing.js"
import { clamp } from "lab/numbers.js"

/** @import {FrameRange} from "lab/playback/run.js" */

// The columns of a frame, as in models/engine/frames.py.
export const [INDEX, VISITS, UPDATES, SIZE, WEIGHTS] = [0, 1, 2, 3, 4]

const MAX_NUMBERS = 300_000
const MAX_VISITED = 2_000_000

/** The power of two that leaves `most` frames before `end`, or down to half as many. @param {number} end @param {number} most */
export const spacingOf = (end, most) => 2 ** Math.max(0, Math.ceil(Math.log2(end / most)))

export class FrameBuffer {
  /** @type {Promise<void> | null} */
  #extending = null

  /** @param {Run} run @param {FrameRange & Partial<Chunk>} chunk */
  constructor(run, chunk) {
    this.run = run
    this.frames = run.read(chunk)
    this.memories = floatsOf(chunk.memory ?? "")
    this.memorySize = (this.memories.length * run.stride) / this.frames.length
    this.firstVisit = chunk.firstVisit
    this.endVisit = chunk.endVisit
    this.visited = chunk.visited === null ? null : countsOf(chunk.visited)
    this.isComplete = Boolean(chunk.ending)
  }

  get first() {
    return this.frames[INDEX]
  }

  get last() {
    return this.frames[this.frames.length - this.run.stride + INDEX]
  }

  /** The moment from which more frames are fetched. @returns {Moment} */
  get end() {
    return { frame: this.last, visit: this.endVisit }
  }

  /** @param {number} index of a frame that the buffer has */
  frame(index) {
    const at = (index - this.first) * this.run.stride
    return this.frames.subarray(at, at + this.run.stride)
  }

  /** @param {number} index */
  weights(index) {
    return this.frame(index).subarray(WEIGHTS)
  }

  /** What the optimizer remembers after this frame. It is empty for the plain rule. @param {number} index */
  memory(index) {
    const at = (index - this.first) * this.memorySize
    return this.memories.subarray(at, at + this.memorySize)
  }

  /** The training point of a visit, counted from 0. @param {number} visit */
  pointOf(visit) {
    return this.visited ? this.visited[visit - this.firstVisit] : visit % this.run.n
  }

  /** Whether it can tell this frame's story, which takes the frame before it too. @param {number} index */
  holds(index) {
    return (index > this.first || this.first === 0) && index >= 0 && index <= this.last
  }

  /** @param {Moment} moment */
  reaches({ frame, visit }) {
    return frame < this.last || (frame === this.last && visit <= this.endVisit)
  }

  /** The nearest moment that the buffer really has. @param {Moment} moment @returns {Moment} */
  nearest(moment) {
    if (moment.frame > this.last) return this.end
    const frame = Math.max(moment.frame, this.first && this.first + 1)
    const next = frame < this.last ? this.frame(frame + 1) : null
    const latest = next ? next[VISITS] - Math.min(1, next[SIZE]) : this.endVisit
    return { frame, visit: clamp(moment.visit, this.frame(frame)[VISITS], latest) }
  }

  /** The latest frame once this many visits are made. @param {number} visit */
  frameAtVisit(visit) {
    let [low, high] = [this.first, this.last]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if (this.frame(middle)[VISITS] <= visit) low = middle
      else high = middle - 1
    }
    return low
  }

  /** Evenly spaced frames from the start, or from a checkpoint, to before `end`, about `most` at most. @param {number} end @param {number} most */
  samples(end, most) {
    const spacing = spacingOf(end, most)
    const found = []
    const { sampledFrom } = this.run
    const from = end > sampledFrom ? Math.ceil(sampledFrom / spacing) * spacing : 0
    for (let index = from; index < end; index += spacing) {
      const frame = index >= this.first && index <= this.last ? this.frame(index) : this.run.sampled.get(index)
      if (frame) found.push(frame)
    }
    return found
  }

  /** Fetches more frames, and may forget those before `keepFrom`. @param {number} count @param {number} keepFrom */
  extend(count, keepFrom) {
    this.#extending ??= this.run
      .fetch(this.end, Math.ceil(count))
      .then((chunk) => {
        if (chunk) this.join(new FrameBuffer(this.run, chunk))
      })
      .finally(() => {
        this.#extending = null
      })
    this.forgetBefore(keepFrom)
    return this.#extending
  }

  /** Takes on what a later buffer adds, and says whether it could: no frame or visit may be missing between them.
   * @param {FrameBuffer} later */
  join(later) {
    if (later.first > this.last || later.firstVisit > this.endVisit) return false
    if (later.last < this.last) return true
    const more = later.frames.subarray((this.last + 1 - later.first) * this.run.stride)
    const memories = later.memories.subarray((this.last + 1 - later.first) * this.memorySize)
    this.memories = joined(new Float64Array(this.memories.length + memories.length), this.memories, memories)
    this.frames = joined(new Float64Array(this.frames.length + more.length), this.frames, more)
    if (this.visited && later.visited) {
      const visited = later.visited.subarray(this.endVisit - later.firstVisit)
      this.visited = joined(new Uint16Array(this.visited.length + visited.length), this.visited, visited)
    }
    this.endVisit = Math.max(this.endVisit, later.endVisit)
    this.isComplete ||= later.isComplete
    return true
  }

  /** Frames before this one go, once the buffer has grown large. @param {number} keepFrom */
  forgetBefore(keepFrom) {
    const { stride } = this.run
    const forMemory = this.last - Math.floor(MAX_NUMBERS / (stride + this.memorySize))
    const forVisits = this.visited ? this.frameAtVisit(this.endVisit - MAX_VISITED) : 0
    const first = Math.min(keepFrom, Math.max(forMemory, forVisits))
    if (first <= this.first) return
    this.memories = this.memories.subarray((first - this.first) * this.memorySize)
    this.frames = this.frames.subarray((first - this.first) * stride)
    const firstVisit = Math.max(this.firstVisit, this.frames[VISITS])
    this.visited = this.visited?.subarray(firstVisit - this.firstVisit) ?? null
    this.firstVisit = firstVisit
  }
}

/** @template {Float64Array | Uint16Array} T @param {T} whole @param {T} first @param {T} second */
function joined(whole, first, second) {
  whole.set(first)
  whole.set(second, first.length)
  return whole
}
