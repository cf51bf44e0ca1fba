// The service's replies to what the parts want to know. A part only looks one up while it draws. Those that were
// missing are asked for once the frame is drawn, and their arrival draws the page again.

import { Offline, Refusal, Stale } from "lab/state/connection.js"

/**
 * @typedef {object} Reply
 * @property {any} value null until it has come
 * @property {string} placeholder words that stand in for it
 * @property {string} [refusal] why it will not come
 * @property {number} [progress] of a long job, from 0 to 1
 */
/** @typedef {{key: string, op: string, given: object}} Request */

// Replies kept for each kind of request. Two parts may want different replies of one kind at once.
const MOST_KEPT = 4

export class Replies {
  /** By the kind of request, and then by its key. @type {Map<string, Map<string, any>>} */
  #known = new Map()
  /** @type {Map<string, Request>} */
  #missing = new Map()
  /** A kind is asked one at a time, so that a drag piles nothing up.
   * @type {Map<string, {key: string, controller: AbortController, progress?: number}>} */
  #asked = new Map()
  #lab

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab
  }

  get isWaiting() {
    return this.#asked.size > 0
  }

  /** A reply that depends on nothing but what is given. @param {string} op @param {object} given */
  get(op, given) {
    return this.#lookUp(op, "", op, given)
  }

  /** A reply that depends on the run on screen too. @param {string} op @param {object} given */
  aboutRun(op, given) {
    return this.#lookUp(op, this.#lab.resolved.run, op, given)
  }

  /** A reply about the run on screen, which stays valid for as long as `subject` is the same.
   * @param {string} subject @param {string} op @param {object} given */
  about(subject, op, given) {
    return this.#lookUp(op, subject, op, given)
  }

  /** One of app/service/requests/questions.py, about the points on screen. @param {string} question @returns {Reply} */
  analysis(question, given = {}) {
    const { scene, sync } = this.#lab
    if (sync.drawn) return { value: null, placeholder: this.#placeholder }
    if (!scene.hasBothClasses) return { value: null, placeholder: "This needs points of both classes." }
    return this.#lookUp(question, scene.id, "analyze", { question, ...given })
  }

  /** @param {boolean} canAsk */
  fetchMissing(canAsk) {
    // A long job stops once nothing on screen looks for it.
    for (const [kind, { key, controller, progress }] of this.#asked)
      if (progress !== undefined && this.#missing.get(kind)?.key !== key) controller.abort()
    for (const [kind, request] of this.#missing) if (canAsk && !this.#asked.has(kind)) this.#fetch(kind, request)
    this.#missing.clear()
  }

  get #placeholder() {
    return this.#lab.connection.isOnline ? "Working…" : "This will come once the lab is ready."
  }

  /** @param {string} kind @param {string} subject @param {string} op @param {object} given @returns {Reply} */
  #lookUp(kind, subject, op, given) {
    const key = JSON.stringify([subject, given])
    const value = this.#known.get(kind)?.get(key)
    const placeholder = "This could not be worked out."
    if (value instanceof Refusal) return { value: null, placeholder, refusal: value.message }
    if (value !== undefined) return { value, placeholder }
    this.#missing.set(kind, { key, op, given })
    return { value: null, placeholder: this.#placeholder, progress: this.#asked.get(kind)?.progress }
  }

  /** @param {string} kind @param {Request} request */
  async #fetch(kind, { key, op, given }) {
    const kept = [...(this.#known.get(kind) ?? [])].slice(1 - MOST_KEPT)
    const keep = (/** @type {unknown} */ value) => this.#known.set(kind, new Map(kept).set(key, value))
    const controller = new AbortController()
    const onProgress = (/** @type {number} */ progress) => {
      this.#asked.set(kind, { key, controller, progress })
      this.#lab.onChange()
    }
    this.#asked.set(kind, { key, controller })
    try {
      // Null means that the service has not got that far, and is to be asked again.
      const value = await this.#lab.ask(op, given, { signal: controller.signal, onProgress })
      if (value !== null) keep(value)
    } catch (error) {
      if (error instanceof Refusal) keep(error)
      else if (!(error instanceof Offline || error instanceof Stale)) throw error
    } finally {
      this.#asked.delete(kind)
      this.#lab.onChange()
    }
  }
}
