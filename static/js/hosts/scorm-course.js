// The course system, through the SCORM 1.2 API: what it holds of this student, and how to add to that.

import { orNull } from "lab/browser.js"

/** @typedef {Record<string, (...given: string[]) => unknown>} Api */
/** @typedef {{state: string, score: number | null, isComplete: boolean}} Standing `score` is from 0 to 100. */

const [STATE, SCORE, STATUS] = ["cmi.suspend_data", "cmi.core.score.raw", "cmi.core.lesson_status"]
const RANGE = { "cmi.core.score.min": "0", "cmi.core.score.max": "100" }
const FINISHED = ["completed", "passed", "failed"]
// The codes for a general fault, and for a visit that has not begun. Any other means that a value is not kept.
const FAULTS = ["101", "301"]

/** The frames around this page, from the nearest, and then the window that opened them.
 * @param {Window | null} from @returns {any[]} */
function windowsFrom(from, found = /** @type {Window[]} */ ([])) {
  if (!from || found.includes(from)) return found
  return windowsFrom(from.parent === from ? from.opener : from.parent, [...found, from])
}

/** @param {number} milliseconds */
function timespanOf(milliseconds) {
  const seconds = Math.round(milliseconds / 1000)
  const parts = [Math.min(9999, seconds / 3600), (seconds / 60) % 60, seconds % 60]
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":")
}

export class Course {
  /** Whether the latest standing may not have reached the course system. */
  hasFailed = false
  #holder
  /** @type {Api} */
  #api
  /** What the course system is known to hold. @type {Record<string, string>} */
  #kept

  /** Begins the visit. Null if no course system answers: a window of another origin cannot be asked. */
  static find() {
    const holder = windowsFrom(window).find((one) => orNull(() => one.API.LMSInitialize))
    return holder ? orNull(() => new Course(holder)) : null
  }

  /** @param {Window & {API: Api}} holder */
  constructor(holder) {
    this.#holder = holder
    this.#api = holder.API
    // This fails harmlessly if the visit has already begun. Any real fault shows in the reading.
    this.#api.LMSInitialize("")
    this.#kept = Object.fromEntries([STATE, SCORE, STATUS].map((name) => [name, this.#read(name)]))
    const mode = this.#read("cmi.core.lesson_mode")
    this.isForCredit = !["review", "browse"].includes(mode) && this.#read("cmi.core.credit") !== "no-credit"
    // Moodle takes a visit that set no status for a completed one, and would then allow only a review.
    if (!this.isForCredit && this.#kept[STATUS] === "not attempted") this.#send({ [STATUS]: "browsed" })
  }

  /** @returns {Standing} */
  get standing() {
    const { [STATE]: state, [SCORE]: score, [STATUS]: status } = this.#kept
    return { state, score: score ? Number(Number(score).toFixed(2)) : null, isComplete: FINISHED.includes(status) }
  }

  /** Neither a score nor a completion is ever taken back. @param {Standing} standing */
  save({ state, score, isComplete }) {
    if (!this.isForCredit) return
    const [kept, before] = [this.#kept, this.standing]
    const values = {
      [STATE]: state,
      [SCORE]: score === null ? kept[SCORE] : String(Math.max(score, before.score || 0)),
      [STATUS]: before.isComplete ? kept[STATUS] : isComplete ? "completed" : "incomplete",
    }
    // Moodle sends only what has changed since its last try, even if that was lost. So the last save, and one after a
    // failure, first sends values that differ by too little to matter.
    if (this.hasFailed || (isComplete && values[SCORE])) {
      const nearly = values[SCORE] && Math.abs(Number(values[SCORE]) - 1e-6).toFixed(6)
      this.#send({ [STATE]: `${state};`, [SCORE]: nearly, [STATUS]: kept[STATUS] })
    }
    this.hasFailed = !this.#send(values)
    if (!this.hasFailed) this.#kept = values
  }

  finish() {
    orNull(() => this.#call("LMSSetValue", "cmi.core.session_time", timespanOf(performance.now())))
    orNull(() => this.#call("LMSFinish", ""))
  }

  /** What cannot be read must not be written over, so this throws. @param {string} name */
  #read(name) {
    const value = this.#call("LMSGetValue", name)
    if (FAULTS.includes(this.#call("LMSGetLastError"))) throw new Error(`${name} cannot be read`)
    return value
  }

  /** Sets and commits values, and says whether they were saved. @param {Record<string, string>} values */
  #send(values) {
    // Brightspace's older player gives no grade without the range. Others may refuse it, which does no harm.
    if (values[SCORE]) for (const pair of Object.entries(RANGE)) orNull(() => this.#call("LMSSetValue", ...pair))
    // Unless the visit is left suspended, a course system may forget its state.
    const pairs = Object.entries({ ...values, "cmi.core.exit": "suspend" }).filter(([, value]) => value)
    const replies = pairs.map((pair) => orNull(() => this.#call("LMSSetValue", ...pair)))
    replies.push(orNull(() => this.#call("LMSCommit", "")))
    // With no network, Moodle still says that it has saved.
    return navigator.onLine && replies.every((reply) => reply === "true")
  }

  /** @param {string} name @param {string[]} given */
  #call(name, ...given) {
    // The window that opened this one may have been closed, or have moved on to another student.
    if (this.#holder.closed || this.#holder.API !== this.#api) throw new Error("The course's page is gone")
    return String(this.#api[name](...given) ?? "")
  }
}
