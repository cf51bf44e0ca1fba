// The frames that are fetched ahead of a run that plays. At speed, only those that will be painted come.

import { FrameBuffer } from "lab/playback/frames.js"

/**
 * @typedef {object} Need
 * @property {() => {buffer: FrameBuffer, frame: number}} shown what is on screen, which moves on meanwhile
 * @property {number} speed frames a second, or 0 at rest
 * @property {number} [until] the frame at which playing stops
 */

const FEWEST_AHEAD = 20
// Seconds. A reply that took longer than this is taken for a hiccup.
const LONGEST_WAIT = 4

export class Upcoming {
  /** The buffers after the one on screen, with frames missing between them. @type {FrameBuffer[]} */
  #buffers = []
  #need = /** @type {Need} */ ({})
  /** A token for the fetching that is under way. Replacing it cancels that. @type {object | null} */
  #fetching = null
  /** The speed that the buffers were thinned for. */
  #speed = 0
  /** The seconds that the last reply took. */
  #wait = 0
  /** The highest speed at which the fetched frames last until more come. */
  pace = Infinity

  get next() {
    return this.#buffers.at(0)
  }

  /** The furthest buffer. @param {FrameBuffer} shown */
  last(shown) {
    return this.#buffers.at(-1) ?? shown
  }

  /** The latest buffer that is due. Those before it are dropped.
   * @param {FrameBuffer} shown @param {(buffer: FrameBuffer) => boolean} isDue */
  take(shown, isDue) {
    return this.#buffers.splice(0, 1 + this.#buffers.findLastIndex(isDue)).at(-1) ?? shown
  }

  clear() {
    this.#buffers = []
    this.#fetching = null
    this.#speed = 0
    this.pace = Infinity
  }

  /** Asks for more frames if they run low. @param {Need} need */
  fetch(need) {
    if (need.speed < this.#speed / 2) this.clear()
    this.#need = need
    return this.#fetching || !this.#isLow ? null : this.#fetchWhileLow()
  }

  get #isLow() {
    const { shown, speed, until = Infinity } = this.#need
    const { buffer, frame } = shown()
    const last = this.last(buffer)
    if (last.isComplete || (last.last >= until && last !== buffer)) return false
    return last.last - frame < Math.min(FEWEST_AHEAD, buffer.run.leadIn) + speed * (1 + 2 * this.#wait)
  }

  /** One request follows another at once, so that the engine is not idle while the page paints. */
  async #fetchWhileLow() {
    const fetching = {}
    const isWanted = () => this.#fetching === fetching
    this.#fetching = fetching
    try {
      while (isWanted() && this.#isLow) await this.#fetchMore(isWanted)
    } finally {
      if (isWanted()) this.#fetching = null
    }
  }

  /** @param {() => boolean} isWanted */
  async #fetchMore(isWanted) {
    const { shown, speed: wantedSpeed, until = Infinity } = this.#need
    const [last, began] = [this.last(shown().buffer), performance.now()]
    const { run, end } = last
    // Pages that play one run then ask alike, and so share the replies.
    const speed = wantedSpeed && end.frame < until ? 2 ** Math.round(Math.log2(wantedSpeed)) : 0
    const count = Math.min(Math.max(FEWEST_AHEAD, speed), speed ? until - end.frame : Infinity)
    this.#speed = wantedSpeed
    let reply = await run.request(end, count, { speed })
    while (isWanted() && "progress" in reply) reply = await run.request(end, count, { speed })
    if (!isWanted() || "progress" in reply) return

    const { buffer, frame } = shown()
    for (const range of [...(reply.earlier ?? []), reply]) {
      const later = new FrameBuffer(run, range)
      if (!this.last(buffer).join(later)) this.#buffers.push(later)
    }
    this.#wait = Math.min(LONGEST_WAIT, (performance.now() - began) / 1000)
    const isAllInHand = !speed || reply.ending || this.last(buffer).last >= until
    this.pace = isAllInHand ? Infinity : Math.max(1, this.last(buffer).last - frame) / (2 * this.#wait)
  }
}
