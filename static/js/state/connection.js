// Requests to the Python service and its replies, over whichever host the page has.

/**
 * @typedef {object} Watcher Follows a long job.
 * @property {AbortSignal} [signal] cancels it
 * @property {(share: number) => void} [onProgress] from 0 to 1
 */
/** @typedef {Watcher & {resolve: (result: any) => void, reject: (error: Error) => void, text: string}} Request */

/** The service will not do this. The message is for the user. */
export class Refusal extends Error {}
export class Offline extends Error {}
/** The answer is no longer wanted: its run has been replaced, or it was cancelled. */
export class Stale extends Error {}

export class Connection {
  /** @type {Map<number, Request>} */
  #waiting = new Map()
  #requests = 0
  isOnline = false
  /** Why the service is out of reach, in words for the user. @type {string | null} */
  trouble = null
  /** Called each time that the connection is made or lost. */
  onChange = () => {}

  /** @param {Host} host */
  constructor(host) {
    this.host = host
  }

  start() {
    this.host.start({
      receive: (text) => this.#receive(JSON.parse(text)),
      connected: () => this.#change(true, null),
      lost: (words) => this.#change(false, words),
    })
  }

  /** The parts of a long job's text are joined, as the `text` of its result.
   * @param {string} op @param {object} given @param {Watcher} watcher @returns {Promise<any>} */
  ask(op, given = {}, { signal, onProgress } = {}) {
    if (signal?.aborted) return Promise.reject(new Stale())
    if (!this.isOnline) return this.host.recall?.(op, given) ?? Promise.reject(new Offline())
    const id = ++this.#requests
    this.#send(id, op, given)
    signal?.addEventListener("abort", () => this.#cancel(id))
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject, onProgress, text: "" }))
  }

  /** @param {number} id @param {string} op @param {object} given */
  #send(id, op, given = {}) {
    this.host.send(JSON.stringify({ id, op, with: given }))
  }

  /** @param {number} id */
  #cancel(id) {
    this.#waiting.get(id)?.reject(new Stale())
    if (this.#waiting.delete(id)) this.#send(id, "cancel")
  }

  /** @param {{id: number, result?: any, error?: string, progress?: number, part?: string}} reply */
  #receive({ id, result, error, progress = 0, part = "" }) {
    const request = this.#waiting.get(id)
    const isUnfinished = result === undefined && error === undefined
    // A job that was cancelled before it began is dropped now.
    if (isUnfinished) this.#send(id, request ? "more" : "cancel")
    if (!request) return
    request.text += part
    if (isUnfinished) return request.onProgress?.(progress)
    this.#waiting.delete(id)
    if (error !== undefined) request.reject(new Refusal(error))
    else if (result?.stale) request.reject(new Stale())
    else request.resolve(request.text ? { ...result, text: request.text } : result)
  }

  /** @param {boolean} isOnline @param {string | null} trouble */
  #change(isOnline, trouble) {
    this.isOnline = isOnline
    this.trouble = trouble
    for (const request of this.#waiting.values()) request.reject(new Offline())
    this.#waiting.clear()
    this.onChange()
  }
}
