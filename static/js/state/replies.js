// The service's replies to what the parts want to know. A part only looks one up while it draws. Those that were
// missing are asked for once the frame is drawn, and their arrival draws the page again.

import { Offline, Refusal, Stale } from "lab/state/connection.js"

/** @import {Lab} from "lab/state/lab.js" */

/** @typedef {{value: any, placeholder: string}} Reply Until `value` has come it is null, and the words stand in for it. */
/** @typedef {{key: string, op: string, given: object}} Request */

// Of each kind of request. Two parts may want different replies of one kind at once.
const MOST_KEPT = 4

export class Replies {
  /** By the kind of request, and then by its key. Null is a refusal. @type {Map<string, Map<string, any>>} */
  #known = new Map()
  /** @type {Map<string, Request>} */
  #missing = new Map()
  /** A kind is asked one at a time, so that a drag piles nothing up. @type {Set<string>} */
  #asked = new Set()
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

  /** One that depends on the run on screen too. @param {string} op @param {object} given */
  aboutRun(op, given) {
    return this.#lookUp(op, this.#lab.resolved.run, op, given)
  }

  /** One of app/service/requests/questions.py, about the points on screen. @param {string} question @returns {Reply} */
  analysis(question, given = {}) {
    const { scene, drawn } = this.#lab
    if (drawn) return { value: null, placeholder: this.#placeholder }
    if (!scene.hasBothClasses) return { value: null, placeholder: "This needs points of both classes." }
    return this.#lookUp(question, scene.id, "analyze", { question, ...given })
  }

  /** @param {boolean} canAsk */
  fetchMissing(canAsk) {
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
    if (value !== undefined) return { value, placeholder: "This could not be worked out." }
    this.#missing.set(kind, { key, op, given })
    return { value: null, placeholder: this.#placeholder }
  }

  /** @param {string} kind @param {Request} request */
  async #fetch(kind, { key, op, given }) {
    const kept = [...(this.#known.get(kind) ?? [])].slice(1 - MOST_KEPT)
    const keep = (/** @type {unknown} */ value) => this.#known.set(kind, new Map(kept).set(key, value))
    this.#asked.add(kind)
    try {
      // Null means that the service has not got that far, and is to be asked again.
      const value = await this.#lab.ask(op, given)
      if (value !== null) keep(value)
    } catch (error) {
      if (error instanceof Refusal) keep(null)
      else if (!(error instanceof Offline || error instanceof Stale)) throw error
    } finally {
      this.#asked.delete(kind)
      this.#lab.onChange()
    }
  }
}
