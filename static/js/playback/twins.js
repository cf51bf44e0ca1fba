// The run on screen under a changed rule, kept level with it visit for visit. As with replies.js, a part only looks
// frames up, and those that were missing are fetched once the page is drawn.

import { FrameBuffer, VISITS } from "lab/playback/frames.js"
import { Upcoming } from "lab/playback/upcoming.js"
import { Offline, Stale } from "lab/state/connection.js"

/** @import {Player} from "lab/playback/player.js" */

/** @typedef {{frames: TwinFrames, fetching: Promise<void> | null}} Twin */

/** The points in a batch. @param {number | string} batch @param {number} n */
export const batchSize = (batch, n) => (batch === "all" ? n : Math.min(Number(batch), n))

export class Twins {
  /** @type {{run: string | null, twins: Map<string, Twin>}} */
  #known = { run: null, twins: new Map() }
  /** The visit at which each was last looked up. @type {Map<Twin, number>} */
  #wanted = new Map()
  #fetches = 0
  #lab

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab
  }

  get isWaiting() {
    return this.#fetches > 0
  }

  /** The frames at hand, which may not yet reach this visit. @param {Values} changes to the rule @param {number} visit */
  bufferAt(changes, visit) {
    if (this.#lab.sync.drawn) return null
    const twin = this.#twin(changes)
    this.#wanted.set(twin, visit)
    return twin.frames.bufferAt(visit)
  }

  /** A twin's weights at a visit, or the nearest that it has until those come. @param {Values} changes @param {number} visit */
  weightsAt(changes, visit) {
    const buffer = this.bufferAt(changes, visit)
    return buffer?.weights(buffer.frameAtVisit(visit)) ?? null
  }

  /** @param {boolean} canAsk */
  fetchMissing(canAsk) {
    const { player, speed } = this.#lab
    for (const [twin, visit] of this.#wanted) {
      if (!canAsk || twin.fetching || twin.frames.keepsUpWith(player, speed)) continue
      if (!twin.frames.covers(visit)) twin.fetching = this.#fetch(twin, visit)
    }
    this.#wanted.clear()
  }

  /** Draws, and draws again if the twins had first to be fetched. @template T @param {() => T} draw */
  async completed(draw) {
    this.#wanted.clear()
    const drawn = draw()
    const wanted = [...this.#wanted]
    for (const [twin, visit] of wanted) {
      await twin.fetching
      await twin.frames.reach(visit)
    }
    return wanted.length ? draw() : drawn
  }

  /** @param {Values} changes */
  #twin(changes) {
    const { resolved, scene, sync } = this.#lab
    if (this.#known.run !== resolved.run) this.#known = { run: resolved.run, twins: new Map() }
    const [{ twins }, key] = [this.#known, JSON.stringify(changes)]
    const batch = batchSize(changes.batch ?? resolved.settings.batch, scene.train.n)
    const twin = twins.get(key) ?? {
      frames: new TwinFrames(sync.cache.newRun(resolved, scene, changes), batch),
      fetching: null,
    }
    twins.set(key, twin)
    return twin
  }

  /** A twin that fails is not fetched again: a new connection brings a new run. @param {Twin} twin @param {number} visit */
  async #fetch(twin, visit) {
    this.#fetches++
    try {
      const { player } = this.#lab
      await twin.frames.reach(visit, () => player.isPlaying || player.moment.visit === visit)
      twin.fetching = null
    } catch (error) {
      if (!(error instanceof Offline || error instanceof Stale)) this.#lab.report(error)
    }
    this.#fetches--
    this.#lab.onChange()
  }
}

/** One twin's frames. */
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
