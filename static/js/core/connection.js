// Requests to the server over Bokeh's websocket, which is opened anew whenever it is lost.

import { Bokeh } from "lab/config.js"

const MESSAGE_TYPE = "lab"
const HEARTBEAT = 2500 // milliseconds
// A closed lid or lost Wi-Fi closes no socket: the page only stops hearing from it.
const SILENT_BEATS = 3
const RETRY = 1000
const CONNECT_TIMEOUT = 8000
// An upload holds up the heartbeat behind it. Each this many characters earn one more beat of patience.
const CHARACTERS_A_BEAT = 300_000
// So does a download, whose size is not known beforehand.
const DOWNLOADS = ["export", "gif"]
const BEATS_A_DOWNLOAD = 20

/** The server will not do this. The message is for the user. */
export class Refusal extends Error {}
export class Offline extends Error {}
/** The answer was about a run that has since been replaced. */
export class Stale extends Error {}

export class Connection {
  /** @type {any} */
  #session = null
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map()
  #requests = 0
  #silentBeats = 0
  /** Called each time that the connection is made or lost. */
  onChange = () => {}

  get isOnline() {
    return this.#session !== null
  }

  /** Resolves once connected for the first time. */
  async start() {
    Bokeh.set_log_level("warn")
    setInterval(() => this.#beat(), HEARTBEAT)
    addEventListener("offline", () => this.#beat())
    await this.#connect(tokenIn(document))
  }

  /** @param {string} op @param {object} given @returns {Promise<any>} */
  ask(op, given = {}) {
    if (!this.#session) return Promise.reject(new Offline())
    const id = ++this.#requests
    const text = JSON.stringify({ id, op, with: given })
    this.#silentBeats -= Math.floor(text.length / CHARACTERS_A_BEAT) + (DOWNLOADS.includes(op) ? BEATS_A_DOWNLOAD : 0)
    const { MessageSentEvent } = Bokeh.require("document/events")
    const bokehDocument = this.#session.document
    bokehDocument._trigger_on_change(new MessageSentEvent(bokehDocument, MESSAGE_TYPE, text))
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }))
  }

  /** @param {string | null} firstToken */
  async #connect(firstToken) {
    const address = `${location.origin.replace(/^http/, "ws")}${location.pathname.replace(/\/$/, "")}/ws`
    for (let token = firstToken; !this.#session; token = null) {
      try {
        // A token lasts minutes and belongs to one process, so each new try gets its own.
        token ??= await freshToken()
        const pulling = Bokeh.require("client/connection").pull_session(address, token)
        this.#adopt(await withTimeout(pulling))
      } catch {
        if (token === firstToken) this.onChange()
        await new Promise((resolve) => setTimeout(resolve, RETRY * (1 + Math.random())))
      }
    }
    this.onChange()
  }

  /** @param {any} session */
  #adopt(session) {
    this.#session = session
    this.#silentBeats = 0
    session.document.on_message(MESSAGE_TYPE, (/** @type {string} */ text) => this.#receive(JSON.parse(text)))
    // Bokeh's own reconnection would race with this one, and needs a token that may have expired.
    session.document.config.setv({ reconnect_session: false, notify_connection_status: false }, { sync: false })
    session._connection.socket.addEventListener("close", () => this.#lose(session))
  }

  /** @param {{id: number, result?: any, error?: string}} reply */
  #receive({ id, result, error }) {
    this.#silentBeats = Math.min(0, this.#silentBeats)
    const request = this.#waiting.get(id)
    this.#waiting.delete(id)
    if (error !== undefined) request?.reject(new Refusal(error))
    else if (result?.stale) request?.reject(new Stale())
    else request?.resolve(result)
  }

  #beat() {
    if (!this.#session) return
    if (++this.#silentBeats > SILENT_BEATS) this.#lose(this.#session)
    else this.ask("ping").catch(() => {})
  }

  /** @param {any} session */
  #lose(session) {
    if (session !== this.#session) return
    this.#session = null
    session.close()
    for (const request of this.#waiting.values()) request.reject(new Offline())
    this.#waiting.clear()
    this.onChange()
    this.#connect(null)
  }
}

/** @param {Document} page */
function tokenIn(page) {
  return page.querySelector("meta[name=bokeh-token]")?.getAttribute("content") ?? null
}

async function freshToken() {
  const response = await fetch(location.pathname, { cache: "no-store", signal: AbortSignal.timeout(CONNECT_TIMEOUT) })
  const token = tokenIn(new DOMParser().parseFromString(await response.text(), "text/html"))
  if (!token) throw new Offline()
  return token
}

/** A session that arrives too late is closed. @param {Promise<any>} pulling */
function withTimeout(pulling) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Offline())
      pulling.then((session) => session.close(), reject)
    }, CONNECT_TIMEOUT)
    pulling.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
