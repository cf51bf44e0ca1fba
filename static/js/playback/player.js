// Where the page is in the run, and how it moves from there. It needs only a buffer.

import { momentOf, nextMoment, previousMoment } from "lab/playback/moments.js"
import { Upcoming } from "lab/playback/upcoming.js"

const GLIDE = 260 // milliseconds
const LONGEST_TICK = 250
// From this many frames a second, one follows another with no glide.
const SMOOTH_SPEED = 30
// A glide over skipped frames lasts this many times as long as they do, so that it runs into the next one.
const GLIDE_OVERLAP = 1.5
const MAX_RETRACED = 1000
// Epoch skips the frames on its way if they could take more than this.
const MOST_BYTES_TO_CROSS = 1_000_000
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)")

export class Player {
  /** Weights set by hand that are not yet part of the run. @type {number[] | null} */
  hold = null
  /** A moment whose frames are on their way. @type {Moment | null} */
  sought = null
  /** The share of the way to it that the service has gone. */
  progress = 0
  /** Where playing stops, if before the end. @type {Moment | null} */
  stopAt = null
  phase = 0
  isPlaying = false
  /** How often it has begun to play. A short run may begin and end between two showings. */
  playCount = 0
  /** Frames played since Train was pressed. */
  played = 0
  /** The most visits that have been on screen since this run was loaded. */
  furthestVisit = 0
  #upcoming = new Upcoming()
  #isFetchingLeadIn = false
  /** Where each Step came from, so that Back returns exactly there. @type {{moment: Moment, phase: number}[]} */
  #retrace = []
  /** @type {{from: Weights, began: number, duration: number, isEven: boolean} | null} */
  #glide = null
  #credit = 0
  #lastTick = 0

  /** @param {FrameBuffer} buffer @param {Moment} moment */
  constructor(buffer, moment) {
    this.buffer = buffer
    this.moment = buffer.nearest(moment)
    this.phase = moment.phase ?? 0
    /** @type {Weights} */
    this.shown = this.weights
  }

  /** @returns {Weights} */
  get weights() {
    return this.hold ?? this.buffer.weights(this.moment.frame)
  }

  get isAtEnd() {
    const { buffer, moment } = this
    return buffer.isComplete && moment.frame === buffer.last && moment.visit >= buffer.endVisit
  }

  /** Whether it plays, and has shown all that it has been sent. */
  get isOutOfFrames() {
    const { buffer } = this
    return this.isPlaying && this.moment.frame === this.#upcoming.last(buffer).last && !buffer.isComplete
  }

  /** Whether what it shows is about to change by itself. */
  get isMoving() {
    return this.isPlaying || this.#glide !== null || this.#isFetchingLeadIn
  }

  /** @param {FrameBuffer} buffer @param {Moment} moment @param {boolean} isSameScene @param {number[] | null} hold */
  load(buffer, moment, isSameScene, hold) {
    this.furthestVisit = 0
    this.#use(buffer)
    this.#jump(buffer.nearest(moment))
    if (isSameScene) this.hold = hold
    else this.holdWeights(null)
    this.phase = moment.phase ?? 0
  }

  /** Shows these weights at once. @param {number[] | null} weights */
  holdWeights(weights) {
    this.pause()
    this.hold = weights
    this.phase = 0
    this.shown = this.weights
    this.#glide = null
  }

  /** @param {Moment | null} stopAt */
  play(stopAt = null) {
    if (this.isPlaying) this.#upcoming.clear()
    this.stopAt = stopAt
    this.isPlaying = true
    this.playCount++
    this.played = 0
    this.#credit = 1
    this.#lastTick = performance.now()
  }

  pause() {
    if (this.isPlaying) this.#upcoming.clear()
    this.isPlaying = false
    if (this.#glide && this.#glide.duration > GLIDE) this.#startGlide(GLIDE / 2)
  }

  /** @param {Moment} moment */
  async seek(moment) {
    this.pause()
    if (!this.buffer.holds(Math.min(moment.frame, this.buffer.isComplete ? this.buffer.last : Infinity))) {
      this.sought = moment
      this.progress = 0
      const isWanted = () => this.sought === moment
      try {
        const buffer = await this.buffer.run.bufferAround(moment, isWanted, (share) => {
          if (isWanted()) this.progress = share
        })
        if (!buffer) return
        this.#use(buffer)
      } finally {
        if (isWanted()) this.sought = null
      }
    }
    this.#jump(this.buffer.nearest(moment))
  }

  cancelSeek() {
    this.sought = null
  }

  /** @param {boolean} byVisit @param {boolean} inThree whether to tell the point, the verdict and the update apart */
  async step(byVisit, inThree) {
    this.pause()
    await this.#fetchUntil(() => nextMoment(this.buffer, this.moment, byVisit) !== null)
    const next = nextMoment(this.buffer, this.moment, byVisit)
    if (!next) return
    const visitsAPoint = next.visit > this.moment.visit && (byVisit || next.frame > this.moment.frame)
    const origin = { moment: this.moment, phase: this.phase }
    if (inThree && visitsAPoint && this.phase < 2) {
      this.#moveTo(this.moment, GLIDE, this.phase + 1)
    } else this.#moveTo(next, GLIDE)
    this.#retrace = [...this.#retrace.slice(-MAX_RETRACED), origin]
  }

  async epoch() {
    this.pause()
    const { run } = this.buffer
    const goal = (Math.floor(this.moment.visit / run.n) + 1) * run.n
    const isLeap =
      run.n * run.frameBytes > MOST_BYTES_TO_CROSS && this.buffer.endVisit < goal && !this.buffer.isComplete
    if (isLeap) return this.seek(await run.momentAtVisit(goal))
    await this.#fetchUntil(() => this.buffer.endVisit >= goal)
    const visit = Math.min(goal, this.buffer.endVisit)
    this.#jump({ frame: this.buffer.frameAtVisit(visit), visit })
  }

  /** @param {boolean} byVisit */
  async back(byVisit) {
    this.pause()
    const origin = this.#retrace.pop()
    if (origin && this.buffer.holds(origin.moment.frame)) return this.#moveTo(origin.moment, GLIDE, origin.phase)
    if (this.phase) return this.#moveTo(this.moment, GLIDE, this.phase - 1)
    await this.seek(previousMoment(this.buffer, this.moment, byVisit))
  }

  /** Once a painted frame. @param {number} time @param {number} speed frames a second, or 0 to wait */
  tick(time, speed) {
    const seconds = Math.min(Math.max(0, time - this.#lastTick), LONGEST_TICK) / 1000
    this.#lastTick = time
    if (this.isPlaying && speed) this.#advance(seconds, speed)
    const glide = this.#glide
    const share = glide ? Math.max(0, time - glide.began) / glide.duration : 1
    if (!glide || share >= 1) {
      this.#glide = null
      this.shown = this.weights
      return
    }
    const eased = glide.isEven ? share : share * (2 - share)
    this.shown = Array.from(this.weights, (weight, k) => glide.from[k] + eased * (weight - glide.from[k]))
  }

  /** Asks for more frames if they run low. At rest, it first asks for those that playing skipped. @param {number} speed */
  fetchAhead(speed) {
    const { buffer, moment, isPlaying } = this
    if (this.sought) return null
    buffer.forgetBefore(this.#keepFrom)
    const backfilling = buffer.run.backfill(isPlaying)
    if (backfilling) return backfilling
    const earliest = moment.frame > buffer.run.knownFrom ? buffer.run.knownFrom : 0
    const lacksLeadIn = buffer.first > Math.max(earliest, moment.frame - buffer.run.leadIn / 2)
    if (lacksLeadIn && !isPlaying) return this.#isFetchingLeadIn ? null : this.#fetchLeadIn()
    const shown = () => ({ buffer: this.buffer, frame: this.moment.frame })
    return this.#upcoming.fetch(isPlaying ? { shown, speed, until: this.stopAt?.frame } : { shown, speed: 0 })
  }

  get #keepFrom() {
    return this.moment.frame - this.buffer.run.leadIn
  }

  async #fetchLeadIn() {
    const { buffer } = this
    this.#isFetchingLeadIn = true
    try {
      const isWanted = () => this.buffer === buffer && !this.isPlaying && !this.sought
      const earlier = await buffer.run.bufferAround(this.moment, isWanted)
      if (earlier?.join(buffer)) this.#use(earlier)
    } finally {
      this.#isFetchingLeadIn = false
    }
  }

  /** @param {FrameBuffer} buffer */
  #use(buffer) {
    this.buffer = buffer
    this.#upcoming.clear()
  }

  /** @param {number} seconds @param {number} wantedSpeed */
  #advance(seconds, wantedSpeed) {
    const [{ moment, stopAt }, upcoming] = [this, this.#upcoming]
    const speed = Math.min(wantedSpeed, upcoming.pace)
    this.#credit += seconds * speed
    if (this.#credit < 1) return
    const goal = Math.min(moment.frame + Math.floor(this.#credit), stopAt?.frame ?? Infinity)
    const buffer = upcoming.take(this.buffer, ({ first }) => first < goal)
    const frame = Math.min(goal, buffer.last)
    const played = frame - moment.frame
    // Credit is saved up to cross the frames that were not sent, but not while waiting for more.
    this.#credit = upcoming.next ? this.#credit - played : this.#credit % 1
    this.played += played
    if (played) {
      const skips = buffer !== this.buffer
      this.buffer = buffer
      this.#jump(momentOf(buffer, frame), 0)
      this.#startGlide(skips ? (GLIDE_OVERLAP * 1000 * played) / speed : speed < SMOOTH_SPEED ? 1000 / speed : 0, skips)
    } else if (stopAt && frame === stopAt.frame && buffer.reaches(stopAt)) this.#jump(buffer.nearest(stopAt))
    else if (buffer.isComplete) this.#jump({ frame, visit: buffer.endVisit })
    const isThere = stopAt && this.moment.frame >= stopAt.frame && this.moment.visit >= stopAt.visit
    if (isThere || this.isAtEnd) this.pause()
  }

  /** @param {() => boolean} isEnough */
  async #fetchUntil(isEnough) {
    while (!isEnough() && !this.buffer.isComplete) await this.buffer.extend(1000, this.#keepFrom)
  }

  /** @param {Moment} moment */
  #jump(moment, duration = GLIDE) {
    this.#retrace = []
    this.#moveTo(moment, duration)
  }

  /** @param {Moment} moment @param {number} duration */
  #moveTo(moment, duration, phase = 0) {
    this.moment = moment
    this.furthestVisit = Math.max(this.furthestVisit, moment.visit)
    this.phase = phase
    this.hold = null
    this.sought = null
    this.#startGlide(duration)
  }

  /** @param {number} duration @param {boolean} isEven whether it keeps one pace, or slows down to land */
  #startGlide(duration, isEven = false) {
    const glides = duration > 0 && !reducedMotion.matches
    // A frame early, so that the first painted frame has already moved.
    this.#glide = glides ? { from: this.shown, began: performance.now() - 16, duration, isEven } : null
  }
}
