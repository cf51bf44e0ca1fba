// What the browser knows of a whole run: a sample of its frames, its ending, and how to ask for its frames.

import { floatsOf } from "lab/model/packing.js"
import { clamp } from "lab/numbers.js"
import { FrameBuffer, INDEX, spacingOf, VISITS, WEIGHTS } from "lab/playback/frames.js"
import { START } from "lab/playback/moments.js"

/** @typedef {Pick<Chunk, "frames" | "firstVisit" | "endVisit" | "visited">} FrameRange Consecutive frames. */
/** @typedef {Chunk & {earlier?: FrameRange[]}} Reply With a speed, only the frames that will be painted come. */
/** @typedef {{progress: number, sampled: string}} Progress The engine has yet to get there. */

// Frames fetched before a moment that is sought, so that Back and the trail have them. Wide frames are fewer.
const [SHORTEST_LEAD_IN, LONGEST_LEAD_IN, LEAD_IN_BYTES] = [2, 300, 150_000]
// A moment within this many lead-ins of the start is fetched with all that came before it.
const LEAD_INS_FROM_START = 7
const [FEWEST_SAMPLES, MOST_SAMPLES, SAMPLED_BYTES] = [16, 512, 8_000_000]
// The timeline reaches at most this far past what has been computed.
const FURTHEST_GUESS = 200_000
// Work that opens on a checkpoint lacks the earlier frames. The charts get this many milliseconds of them unasked.
const BACKFILL_TIME = 8000

export class Run {
  /** Frames by their index: enough to draw the run up to any moment, so closer together early on.
   * @type {Map<number, Float64Array>} */
  sampled = new Map()
  /** @type {Ending | null} */
  ending = null
  /** Where the document's checkpoint is. @type {Moment} */
  #checkpoint = START
  /** The first frame that the service can give at once: the checkpoint's, until the earlier ones are backfilled. */
  knownFrom = 0
  /** The first frame of the unbroken samples. After a reconnection that may be earlier than `knownFrom`. */
  sampledFrom = 0
  #backfillTime = 0
  #isBackfilling = false
  /** The latest sample that has come from before the checkpoint, and from after it. */
  #sampledEnd = { before: -1, after: -1 }
  #samples = MOST_SAMPLES
  #furthest = { frame: 0, visit: 0, framesAVisit: 0 }

  /**
   * @param {(given: object) => Promise<Reply | Progress>} ask
   * @param {number} weightCount @param {number} n the number of training points
   */
  constructor(ask, weightCount, n) {
    this.ask = ask
    this.stride = WEIGHTS + weightCount
    this.n = n
    this.frameBytes = this.stride * Float64Array.BYTES_PER_ELEMENT
    this.leadIn = clamp(Math.floor(LEAD_IN_BYTES / this.frameBytes), SHORTEST_LEAD_IN, LONGEST_LEAD_IN)
  }

  /** The frames that a visit has lately made. */
  get framesAVisit() {
    return this.#furthest.framesAVisit
  }

  /** Where the fetching of a frame begins. @param {number} frame */
  leadInTo(frame) {
    const usual = frame < LEAD_INS_FROM_START * this.leadIn ? 0 : frame - this.leadIn
    return frame > this.knownFrom ? Math.max(usual, this.knownFrom) : usual
  }

  /** The service has been given this checkpoint. @param {Moment} checkpoint */
  goOnFrom({ frame, visit } = START) {
    this.#checkpoint = { frame, visit }
    this.knownFrom = frame
    if (!this.sampled.size) this.sampledFrom = frame
  }

  /** Has the service train more of the run before the checkpoint, if there is time left for that. @param {boolean} isPlaying */
  backfill(isPlaying) {
    const isDue = this.#backfillTime === 0 || (!isPlaying && this.#backfillTime < BACKFILL_TIME)
    if (!this.sampledFrom || this.#isBackfilling || !isDue) return null
    const began = performance.now()
    this.#isBackfilling = true
    return this.request({ frame: this.#checkpoint.frame - 1, visit: 0 }, 1).finally(() => {
      this.#backfillTime += 1 + performance.now() - began
      this.#isBackfilling = false
    })
  }

  /** The starting weights. */
  get start() {
    return this.sampled.get(0)?.subarray(WEIGHTS) ?? new Float64Array(0)
  }

  /** One request. See `frames` in app/service/playback.py.
   * @param {Moment} from @param {number} count @param {{speed?: number}} ahead */
  async request({ frame, visit }, count, ahead = {}) {
    const checkpoint = this.#checkpoint
    const isBefore = frame <= checkpoint.frame && visit < checkpoint.visit
    const side = isBefore ? "before" : "after"
    const reply = await this.ask({ frame, visit, count, sampled_after: this.#sampledEnd[side], ...ahead })
    this.#sampledEnd[side] = Math.max(this.#sampledEnd[side], this.#keepSamples(reply.sampled))
    if ("frames" in reply && isBefore && frame + count >= checkpoint.frame) this.knownFrom = this.sampledFrom = 0
    return reply
  }

  /** Every frame from this moment on, for somebody who is waiting.
   * @param {Moment} from @param {number} count @param {() => boolean} isWanted @param {(share: number) => void} [onProgress] */
  async fetch(from, count, isWanted = () => true, onProgress = undefined) {
    while (isWanted()) {
      const reply = await this.request(from, count)
      if ("frames" in reply) return reply
      onProgress?.(reply.progress)
    }
    return null
  }

  /** Notes what a chunk tells of the whole run, and gives its frames. @param {FrameRange & Partial<Chunk>} chunk */
  read(chunk) {
    if (chunk.sampled && !this.sampled.size) this.#sampledEnd.after = this.#keepSamples(chunk.sampled)
    this.ending = chunk.ending ?? this.ending
    const frames = floatsOf(chunk.frames)
    const [frame, visit, before] = [frames[frames.length - this.stride + INDEX], chunk.endVisit, this.#furthest]
    if (visit > before.visit) {
      const from = frames[VISITS] < before.visit ? { frame: frames[INDEX], visit: frames[VISITS] } : before
      this.#furthest = { frame, visit, framesAVisit: (frame - from.frame) / (visit - from.visit) }
    }
    return frames
  }

  /** Gives the index of the last of them, or −1. @param {string} packed */
  #keepSamples(packed) {
    const [frames, { sampled, stride }] = [floatsOf(packed), this]
    const isKept = (/** @type {number} */ index) => index % spacingOf(index, this.#samples) === 0
    for (let at = 0; at < frames.length; at += stride) {
      const index = frames[at + INDEX]
      if (isKept(index)) sampled.set(index, frames.slice(at, at + stride))
    }
    while (sampled.size * this.frameBytes > SAMPLED_BYTES && this.#samples > FEWEST_SAMPLES) {
      this.#samples /= 2
      for (const index of sampled.keys()) if (!isKept(index)) sampled.delete(index)
    }
    return frames.at(INDEX - stride) ?? -1
  }

  /** A buffer that holds the moment, or else the run's end.
   * @param {Moment} moment @param {() => boolean} isWanted @param {(share: number) => void} [onProgress] */
  async bufferAround(moment, isWanted = () => true, onProgress = undefined) {
    const sought = Math.min(moment.frame, this.ending?.frame ?? Infinity)
    const frame = this.leadInTo(sought)
    const from = frame === this.#checkpoint.frame ? this.#checkpoint : { frame, visit: 0 }
    const chunk = await this.fetch(from, sought - frame + 1, isWanted, onProgress)
    if (!chunk) return null
    const buffer = new FrameBuffer(this, chunk)
    if (buffer.isComplete && buffer.first > this.leadInTo(buffer.last)) {
      /** @type {Promise<FrameBuffer | null>} */
      const atTheEnd = this.bufferAround(buffer.end, isWanted)
      return atTheEnd
    }
    while (isWanted() && !buffer.isComplete && !buffer.reaches(moment))
      await buffer.extend(sought - buffer.last, buffer.first)
    return isWanted() ? buffer : null
  }

  /** The moment once this many visits are made, or else the run's end. @param {number} goal @returns {Promise<Moment>} */
  async momentAtVisit(goal) {
    const buffer = new FrameBuffer(this, /** @type {Reply} */ (await this.fetch({ frame: 0, visit: goal }, 2)))
    while (buffer.endVisit < goal && !buffer.isComplete) await buffer.extend(2, buffer.first)
    const visit = Math.min(goal, buffer.endVisit)
    return { frame: buffer.frameAtVisit(visit), visit }
  }

  /** The last frame's index: known, or else guessed from the pace so far. @param {number} epochs the limit */
  lastFrame(epochs) {
    if (this.ending) return this.ending.frame
    const { frame, visit, framesAVisit } = this.#furthest
    const toGo = epochs * this.n - (visit % (epochs * this.n))
    return frame + Math.min(FURTHEST_GUESS, Math.ceil(toGo * framesAVisit))
  }
}
