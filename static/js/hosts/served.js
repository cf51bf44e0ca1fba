// The lab on a server: messages travel over Bokeh's websocket, which is opened anew whenever it is lost.

import { loadBokeh } from "lab/bokeh.js"
import { isThisComputer } from "lab/document/stored-work.js"
import { byId } from "lab/dom.js"

// A long text goes in pieces, as in app/hosts/served/channel.py. Bokeh acknowledges each one.
const [PIECE, LAST_PIECE] = ["lab-piece", "lab"]
const PIECE_CHARACTERS = 32_000
const HEARTBEAT = 2500 // milliseconds
// A closed lid or lost Wi-Fi closes no socket: the page only stops hearing from it.
const SILENT_BEATS = 3
const RETRY = 1000
const CONNECT_TIMEOUT = 8000
const PING = JSON.stringify({ id: 0, op: "ping", with: {} })
const UNREACHED = "Cannot reach the server. Trying again…"
const OFFLINE = "Offline. You can still drag the line and play what is loaded. Reconnecting…"

// Only `perceptron-lab` has rooms or publishes, and not `panel serve`. The server has the last word on who may.
const hasRooms = Boolean(byId("room"))

/** @type {any} */
let Bokeh

/** @implements {Host} */
class ServedHost {
  can = {
    engine: true,
    address: true,
    storage: true,
    gif: true,
    classroom: true,
    room: hasRooms,
    publish: hasRooms && isThisComputer(location.href),
  }
  address = location.origin + location.pathname
  /** @type {any} */
  #session = null
  #silentBeats = 0
  #listener = /** @type {HostListener} */ ({})

  /** @param {HostListener} listener */
  async start(listener) {
    this.#listener = listener
    Bokeh = await loadBokeh()
    Bokeh.set_log_level("warn")
    setInterval(() => this.#beat(), HEARTBEAT)
    addEventListener("offline", () => this.#beat())
    this.#connect(tokenIn(document))
  }

  /** @param {string} text */
  send(text) {
    const { MessageSentEvent } = Bokeh.require("document/events")
    const bokehDocument = this.#session.document
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = start + PIECE_CHARACTERS
      // The two halves of a character such as an emoji stay together.
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++
      const type = end < text.length ? PIECE : LAST_PIECE
      bokehDocument._trigger_on_change(new MessageSentEvent(bokehDocument, type, text.slice(start, end)))
    }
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
        if (token && token === firstToken) this.#listener.lost(UNREACHED)
        await new Promise((resolve) => setTimeout(resolve, RETRY * (1 + Math.random())))
      }
    }
    this.#listener.connected()
  }

  /** @param {any} session */
  #adopt(session) {
    this.#session = session
    this.#silentBeats = 0
    /** @type {string[]} */
    const pieces = []
    session.document.on_message(PIECE, (/** @type {string} */ text) => pieces.push(text))
    session.document.on_message(LAST_PIECE, (/** @type {string} */ text) => {
      this.#listener.receive(pieces.splice(0).join("") + text)
    })
    // Bokeh's own reconnection would race with this one, and needs a token that may have expired.
    session.document.config.setv({ reconnect_session: false, notify_connection_status: false }, { sync: false })
    const { socket } = session._connection
    socket.addEventListener("message", () => {
      this.#silentBeats = 0
    })
    socket.addEventListener("close", () => this.#lose(session))
  }

  #beat() {
    if (!this.#session) return
    if (++this.#silentBeats > SILENT_BEATS) this.#lose(this.#session)
    else this.send(PING)
  }

  /** @param {any} session */
  #lose(session) {
    if (session !== this.#session) return
    this.#session = null
    session.close()
    this.#listener.lost(OFFLINE)
    this.#connect(null)
  }
}

export const host = new ServedHost()

/** @param {Document} page */
function tokenIn(page) {
  return page.querySelector("meta[name=bokeh-token]")?.getAttribute("content") ?? null
}

async function freshToken() {
  const response = await fetch(`${location.pathname}?token-only=1`, {
    cache: "no-store",
    signal: AbortSignal.timeout(CONNECT_TIMEOUT),
  })
  const token = tokenIn(new DOMParser().parseFromString(await response.text(), "text/html"))
  if (!token) throw new Error(UNREACHED)
  return token
}

/** A session that arrives too late is closed. @param {Promise<any>} pulling */
function withTimeout(pulling) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error(UNREACHED))
      pulling.then((session) => session.close(), reject)
    }, CONNECT_TIMEOUT)
    pulling.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
