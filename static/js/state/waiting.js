// What needs the service while it is out of reach waits for it, and then happens by itself.

import { Offline } from "lab/state/connection.js"

const WAITING = "That will happen as soon as the lab is ready."

export class Waiting {
  /** @type {Set<(isConnected: boolean) => void>} */
  #waiters = new Set()
  #hasConnected = false
  #givenUpAt = -Infinity

  /** @param {Connection} connection @param {Notices} notices */
  constructor(connection, notices) {
    this.connection = connection
    this.notices = notices
  }

  get isWaiting() {
    return this.#waiters.size > 0
  }

  /** Waiting for the first connection is work in progress. Waiting out an outage is not. */
  get isStalled() {
    return this.isWaiting && this.#hasConnected
  }

  /** Tries a job again each time that the service is back, until it is done or given up.
   * @template T @param {() => T} job @param {number} askedAt when the user asked for it
   * @param {AbortSignal} [signal] gives up this job alone */
  async retry(job, askedAt = performance.now(), signal = undefined) {
    for (;;) {
      try {
        return await job()
      } catch (error) {
        if (!(error instanceof Offline && this.connection.host.can.engine)) throw error
        if (askedAt <= this.#givenUpAt || !(await this.#connected(signal))) return
      }
    }
  }

  resume() {
    this.#hasConnected = true
    this.#end(true)
  }

  /** Drops all that waits, and says whether anything did. */
  giveUp() {
    if (!this.isWaiting) return false
    this.#givenUpAt = performance.now()
    this.#end(false)
    return true
  }

  /** @param {AbortSignal} [signal] @returns {Promise<boolean>} */
  async #connected(signal) {
    if (signal?.aborted) return false
    if (this.connection.isOnline) return true
    this.notices.say("waiting", WAITING, { words: "Cancel", act: () => this.giveUp() })
    return new Promise((resolve) => {
      this.#waiters.add(resolve)
      signal?.addEventListener("abort", () => {
        resolve(false)
        this.#waiters.delete(resolve)
        if (!this.isWaiting) this.notices.clear("waiting")
      })
    })
  }

  /** @param {boolean} isConnected */
  #end(isConnected) {
    for (const waiter of this.#waiters) waiter(isConnected)
    this.#waiters.clear()
    this.notices.clear("waiting")
  }
}
