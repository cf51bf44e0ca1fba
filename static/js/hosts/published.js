// The lab as one file: the Python service runs in a worker, from the pieces at the end of the page.

import { provideBokeh } from "lab/bokeh.js"
import { orNull } from "lab/browser.js"
import { all, button, byId, download } from "lab/dom.js"
import { contents, piecesOf, unpackedBokeh } from "lab/hosts/published-parts.js"
import { heldReply } from "lab/hosts/published-replies.js"
import { Offline, Refusal } from "lab/state/connection.js"

/** @typedef {{start: string, preset: string} | {part: string, pieces: string[]} | {text: string}} ToWorker */
/** @typedef {{isReady: true} | {text: string} | {failed: string} | {damaged: string}} FromWorker */

const MOST_RESTARTS = 2
const FOR_THE_PAGE = ["replies", "bokeh", "page"]
const LOADING = "Loading the engine…"
const STARTING = "Starting the engine…"
const NEWER_BROWSER = "A recent Firefox, Chrome, Edge or Safari can run it."
const GET_IT_AGAIN = "Reload the page, or get a new copy of the file."
const CUT_SHORT = `The end of this file is missing. ${GET_IT_AGAIN}`

/** @implements {Host} */
export class PublishedHost {
  can = {
    engine: true,
    address: canChangeAddress(),
    storage: orNull(() => sessionStorage.length) !== null,
    gif: false,
    publish: true,
  }
  address = location.protocol.startsWith("http") ? location.href.replace(/[?#].*/, "") : null
  /** @type {Worker | null} */
  #worker = null
  #listener = /** @type {HostListener} */ ({})
  #isReady = false
  #hasScene = false
  #restarts = 0
  #said = ""

  /** @param {HostListener} listener */
  start(listener) {
    this.#listener = listener
    this.#startEngine().catch((error) => this.#fail(`The engine cannot start (${error.message}). ${NEWER_BROWSER}`))
  }

  /** @param {string} text */
  send(text) {
    this.#post({ text })
  }

  /** Only the first scene comes from the file's own replies, since they hold just the start of each run.
   * @param {string} op @param {object} given */
  async recall(op, given) {
    const reply = !this.#hasScene && (await heldReply(op, given))
    // An engine that has started meanwhile must read the scene itself.
    if (!reply || this.#isReady) throw new Offline()
    return reply
  }

  /** What a copy is made from (`Kit` in page.py). The page on screen will not do: an extension may have added to it. */
  async kit() {
    /** @type {Record<string, string>} */
    const parts = {}
    for (const name of Object.keys(contents.parts).filter((name) => name !== "replies")) {
      const pieces = await piecesOf(name)
      if (!pieces) throw new Refusal(CUT_SHORT)
      parts[name] = pieces.join("")
    }
    return { parts, texts: Object.fromEntries(contents.texts.map((id) => [id, byId(id).innerHTML])) }
  }

  /** @param {Lab} _lab @returns {Part[]} */
  parts(_lab) {
    all("#help section").at(-1).insertAdjacentHTML("beforeend", button("saveLicences", "Licences").text)
    const show = () => {
      this.#hasScene = true
    }
    const saveLicences = () => download("licences.txt", byId("licences").textContent, "text/plain")
    return [{ show, commands: { saveLicences } }]
  }

  async #startEngine() {
    if (!("WebAssembly" in window)) throw new Error("WebAssembly is turned off in this browser")
    const worker = new Worker(import.meta.resolve("lab/hosts/published-worker.js"), { type: "module" })
    this.#worker = worker
    const isCurrent = () => worker === this.#worker
    worker.onmessage = ({ data }) => isCurrent() && this.#receive(data)
    worker.onerror = (event) => {
      event.preventDefault()
      if (isCurrent()) this.#recover(event.message ?? "the browser or the website does not allow a worker")
    }
    this.#post({ start: contents.start, preset: contents.preset })

    for (const part of Object.keys(contents.parts).filter((name) => !FOR_THE_PAGE.includes(name))) {
      // In tens, because a screen reader says each change aloud.
      const pieces = await piecesOf(
        part,
        (share) => isCurrent() && this.#say(`${LOADING} ${10 * Math.floor(10 * share)}%`),
      )
      if (!isCurrent()) return
      if (!pieces) return this.#fail(CUT_SHORT)
      this.#post({ part, pieces })
    }
    this.#say(STARTING)
  }

  /** @param {string} words */
  #say(words) {
    if (words !== this.#said) this.#listener.lost(words)
    this.#said = words
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message)
  }

  /** @param {FromWorker} message */
  #receive(message) {
    if ("text" in message) this.#listener.receive(message.text)
    else if ("isReady" in message) {
      this.#isReady = true
      this.#listener.connected()
    } else if ("damaged" in message) this.#fail(`This file is damaged. ${GET_IT_AGAIN}`)
    else this.#recover(message.failed)
  }

  /** An engine that has worked, and then ran out of memory, say, is started afresh. @param {string} error */
  #recover(error) {
    // The last line of a Python traceback names the cause.
    const cause = error.trim().split("\n").at(-1)
    if (!this.#isReady) return this.#fail(`The engine cannot start (${cause}). ${NEWER_BROWSER}`)
    if (++this.#restarts > MOST_RESTARTS) return this.#fail(`The engine has stopped (${cause}). Reload the page.`)
    this.#stop()
    this.#listener.lost(STARTING)
    this.start(this.#listener)
  }

  /** @param {string} words */
  #fail(words) {
    this.#stop()
    this.can.engine = false
    this.#listener.lost(words)
  }

  #stop() {
    this.#worker?.terminate()
    this.#worker = null
    this.#isReady = false
  }
}

export const host = new PublishedHost()
provideBokeh(unpackedBokeh())

/** A browser may allow that for a frame, or for a file on a disk, and may not. */
function canChangeAddress() {
  const { href } = location
  return [new URL("?probe", href), href].every(
    (address) => orNull(() => history.replaceState(null, "", address)) !== null,
  )
}
