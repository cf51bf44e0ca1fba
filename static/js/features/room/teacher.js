// The teacher's end of a room. It keeps the record through reloads, and tells each new connection what is asked.

import { addAnswers, newRecord } from "lab/features/room/rounds.js"
import { Link } from "lab/features/room/socket.js"

/** @import {RoomRecord} from "lab/features/room/rounds.js" */

const KEY = `perceptron-lab room ${location.pathname}`
// Milliseconds. The first is as in app/hosts/served/rooms.py.
const IDLE = 3 * 60 * 60 * 1000
const STORE_INTERVAL = 1000
const PROCESS_INTERVAL = 5000
const FINAL = ["ended", "idle", "replaced"]

export class Teacher {
  /** @type {RoomRecord | null} */
  record = null
  /** Why the room is out of reach, from reasons.js. @type {string | null} */
  trouble = null
  isStored = true
  /** How many times answers have come. */
  news = 0
  /** @type {Link | null} */
  #link = null
  /** The server's process that has the room, while it is in reach. @type {string | null} */
  #process = null
  /** @type {Record<string, {content: object, text: string}>} */
  #posted = {}
  #storing = 0
  #onChange

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange
    try {
      this.record = JSON.parse(sessionStorage.getItem(KEY) ?? "null")
    } catch {
      this.isStored = false
    }
    if (this.record && !this.record.ended) this.#connect(this.record)
    addEventListener("pagehide", () => this.#store())
    setInterval(() => this.#checkProcess(), PROCESS_INTERVAL)
  }

  /** A room that has ended opens again with its code and its answers. @param {string} address */
  open(address) {
    this.record = { ...(this.record ?? newRecord(address)), address, ended: null, isFolded: false, usedAt: Date.now() }
    this.#connect(this.record)
    this.keep()
  }

  close() {
    this.#link?.send({ end: true })
    this.#end("ended")
  }

  forget() {
    this.record = null
    this.#posted = {}
    this.keep()
  }

  /** Sends it to the phones, unless they have it. @param {"question" | "picture"} name @param {object} content */
  post(name, content) {
    const text = JSON.stringify(content)
    if (!this.record || text === this.#posted[name]?.text) return
    // After a reload the same question is posted again, which is no use of the room.
    if (this.#posted[name]) this.record.usedAt = Date.now()
    this.#posted[name] = { content, text }
    if (this.#process) this.#link?.send({ [name]: content })
    this.keep()
  }

  /** Call it after a change to the record. */
  keep() {
    this.#storing ||= setTimeout(() => this.#store(), STORE_INTERVAL)
  }

  #store() {
    clearTimeout(this.#storing)
    this.#storing = 0
    try {
      if (this.record) sessionStorage.setItem(KEY, JSON.stringify(this.record))
      else sessionStorage.removeItem(KEY)
      this.isStored = true
    } catch {
      this.isStored = false
    }
  }

  /** @param {RoomRecord} record */
  #connect(record) {
    const isIdle = () => Date.now() - record.usedAt > IDLE
    this.#link?.stop()
    this.#process = null
    if (isIdle()) {
      record.ended = "idle"
      return
    }
    this.#link = new Link("teacher", {
      code: () => record.code,
      hello: () => ({ key: record.key }),
      receive: (message) => this.#receive(record, message),
      lost: (reason) => {
        if (FINAL.includes(reason) || isIdle()) return this.#end(FINAL.includes(reason) ? reason : "idle")
        ;[this.trouble, this.#process] = [reason, null]
        this.#onChange()
      },
    })
  }

  /** @param {RoomRecord} record @param {any} message */
  #receive(record, message) {
    if (message.code) {
      record.code = message.code
      return this.#link?.reconnect()
    }
    if (message.process) {
      ;[this.trouble, this.#process] = [null, message.process]
      for (const [name, { content }] of Object.entries(this.#posted)) this.#link?.send({ [name]: content })
    } else if (message.answers) {
      addAnswers(record, message)
      this.news++
    } else return
    this.keep()
    this.#onChange()
  }

  /** @param {string} reason */
  #end(reason) {
    this.#link?.stop()
    this.#link = this.#process = this.trouble = null
    if (this.record) Object.assign(this.record, { ended: reason, isFolded: false })
    this.keep()
    this.#onChange()
  }

  /** Phones that join go wherever a proxy sends the code now, so the room moves there. */
  async #checkProcess() {
    const process = this.#process
    if (!process) return
    const address = `room/process?room=${this.record?.code}`
    const found = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(PROCESS_INTERVAL) })
      .then((response) => response.json())
      .catch(() => null)
    if (!found || found.process === process || process !== this.#process) return
    this.#process = null
    this.#link?.reconnect()
  }
}
