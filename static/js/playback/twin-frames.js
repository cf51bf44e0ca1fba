// The frames of a run that is kept level with the one on screen, visit for visit.

import { FrameBuffer, VISITS } from "lab/playback/frames.js"
import { Upcoming } from "lab/playback/upcoming.js"

/** @import {Player} from "lab/playback/player.js" */

export class TwinFrames {
  /** @type {FrameBuffer | null} */
  #buffer = null
  #upcoming = new Upcoming()

  /** @param {Run} run @param {number} batch the points in one of its updates */
  constructor(run, batch) {
    this.run = run
    this.batch = batch
  }

  /** The frames at hand, which may not yet reach this visit. @param {number} visit */
  bufferAt(visit) {
    this.#buffer &&= this.#upcoming.take(this.#buffer, (later) => later.frame(later.first + 1)[VISITS] <= visit)
    return this.#buffer
  }

  /** Whether it has the very frame of this visit. @param {number} visit */
  covers(visit) {
    const buffer = this.#beginningBy(visit)
    return buffer !== null && (buffer.isComplete || visit <= buffer.endVisit)
  }

  /** While the player plays, it fetches the frames that will be painted. It says whether those will do.
   * @param {Player} player @param {number} speed the player's */
  keepsUpWith({ buffer: { run }, moment: { visit }, isPlaying }, speed) {
    const buffer = isPlaying && this.#beginningBy(visit)
    if (!buffer) {
      this.#upcoming.clear()
      return false
    }
    buffer.forgetBefore(buffer.frameAtVisit(visit) - this.run.leadIn)
    const shown = () => {
      const latest = this.#buffer ?? buffer
      return { buffer: latest, frame: latest.frameAtVisit(visit) }
    }
    const visitsASecond = speed / (run.framesAVisit || 1)
    // Whatever fails here fails again at rest, where it is reported.
    this.#upcoming.fetch({ shown, speed: visitsASecond * (this.run.framesAVisit || 1 / this.batch) })?.catch(() => {})
    return true
  }

  /** Fetches every frame around this visit. @param {number} visit @param {() => boolean} isWanted */
  async reach(visit, isWanted = () => true) {
    const { run, batch } = this
    let buffer = this.#beginningBy(visit)
    if (!buffer || (!buffer.isComplete && visit - buffer.endVisit > batch * run.leadIn)) {
      const from = batch * run.leadInTo(Math.floor(visit / batch))
      const chunk = await run.fetch({ frame: 0, visit: from }, Math.ceil((visit - from) / batch) + run.leadIn, isWanted)
      if (!chunk) return
      buffer = new FrameBuffer(run, chunk)
    }
    while (!buffer.isComplete && buffer.endVisit < visit) await buffer.extend(run.leadIn, buffer.last - run.leadIn)
    this.#buffer = buffer
    this.#upcoming.clear()
  }

  /** @param {number} visit */
  #beginningBy(visit) {
    return this.#buffer && this.#buffer.frames[VISITS] <= visit ? this.#buffer : null
  }
}
