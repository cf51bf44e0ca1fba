// The teacher's end of a room. It opens and closes the rounds, counts their answers, and keeps them through reloads.

import { roomKey, save, saved } from "lab/browser.js"
import { questionOf } from "lab/features/room/questions.js"
import { addAnswers, addRound, kindOf, newRecord, placeOf, repeatRound, roundAt } from "lab/features/room/rounds.js"
import { RoomSocket } from "lab/features/room/socket.js"

/** @import {RoomRecord} from "lab/features/room/rounds.js" */

/**
 * @typedef {object} TeacherPage
 * @property {() => void} onChange
 * @property {(kind: AnswerKind, now: Now) => number[][] | null} axesOf the ranges of a drawn answer; null if it cannot be asked for
 * @property {(round: Round, answer: number[]) => string} remarkOn what a phone is told of its answer
 */

// Milliseconds. The first is as in app/hosts/served/rooms.py.
const IDLE = 3 * 60 * 60 * 1000
const PROCESS_INTERVAL = 5000
const FINAL_REASONS = ["ended", "idle", "replaced"]

export class Teacher {
  /** @type {RoomRecord | null} */
  record = saved("sessionStorage", roomKey())
  /** Why the room is out of reach, from `REASONS`. @type {string | null} */
  trouble = null
  isStored = true
  /** The members whose phones are connected. @type {Set<string>} */
  #present = new Set()
  /** The card or the points on screen, from `placeOf`. */
  #place = ""
  /** @type {RoomSocket | null} */
  #socket = null
  /** The server's process that has the room, while it is in reach. @type {string | null} */
  #process = null
  /** @type {Record<string, {content: object, text: string}>} */
  #posted = {}
  #page

  /** @param {TeacherPage} page */
  constructor(page) {
    this.#page = page
    if (this.record && !this.record.ended) this.#connect(this.record)
    addEventListener("pagehide", () => this.#store())
    setInterval(() => this.#checkProcess(), PROCESS_INTERVAL)
  }

  /** The round on screen. */
  get round() {
    return this.record ? roundAt(this.record, this.#place) : undefined
  }

  /** How many phones are connected, or have answered. */
  get memberCount() {
    return new Set([...this.#present, ...Object.keys(this.record?.members ?? {})]).size
  }

  /** An empty room, with a new code. @param {string} address */
  open(address) {
    this.discard()
    this.record = newRecord(address)
    this.reopen()
  }

  /** Resumes a room that has ended, with its code and its answers. */
  reopen() {
    if (!this.record) return
    Object.assign(this.record, { ended: null, isFolded: false, usedAt: Date.now() })
    this.#connect(this.record)
    this.#store()
  }

  /** The socket stays until the server has heard of it, so that the phones are told after an outage too. */
  close() {
    this.#socket?.send({ end: true })
    this.#end("ended")
  }

  discard() {
    this.#disconnect()
    this.record = null
    this.#posted = {}
    this.#store()
  }

  /** Call it whenever the page is drawn. It closes what a card has answered, and asks what a card asks. @param {Now} now */
  follow(now) {
    const [{ record }, { lesson }] = [this, now]
    if (!record) return
    const place = placeOf(now)
    if (lesson && lesson.stage !== "asked")
      this.#closeRounds(record.rounds.filter((round) => round.place === place && round.closesOnReveal))
    if (now.isChanging) return
    this.#place = place
    if (record.ended) return
    const kind = lesson?.stage === "asked" && kindOf(lesson.card)
    if (kind && !this.round) this.ask(now, kind)
    this.post("question", questionOf(place, this.round, now))
  }

  /** Opens a round for the card's own question, or with `words` for another.
   * @param {Now} now @param {AnswerKind} kind @param {string} [words] */
  ask(now, kind, words) {
    const axes = this.#page.axesOf(kind, now)
    if (this.record && axes) addRound(this.record, now, kind, axes, words)
  }

  /** @param {Now} now with the card unrevealed again */
  askAgain(now) {
    if (this.record && this.round?.isClosed) repeatRound(this.record, this.round, now)
  }

  closeRound() {
    this.#closeRounds(this.round ? [this.round] : [])
  }

  /** Takes the teacher's own question off the screen. A card's question stays. */
  putAway() {
    if (!this.round || this.round.isCardQuestion) return
    this.closeRound()
    this.round.isPutAway = true
  }

  /** Sends it to the phones, unless they have it. @param {"question" | "picture"} name @param {object} content */
  post(name, content) {
    const text = JSON.stringify(content)
    if (!this.record || text === this.#posted[name]?.text) return
    // After a reload the same question is posted again, which is no use of the room.
    if (this.#posted[name]) this.record.usedAt = Date.now()
    this.#posted[name] = { content, text }
    this.#store()
    if (this.#process) this.#socket?.send({ [name]: content })
  }

  /** @param {Round[]} rounds */
  #closeRounds(rounds) {
    if (rounds.every((round) => round.isClosed)) return
    for (const round of rounds) round.isClosed = true
    this.#store()
  }

  #store() {
    this.isStored = save("sessionStorage", roomKey(), this.record)
  }

  /** @param {RoomRecord} record */
  #connect(record) {
    const isIdle = () => Date.now() - record.usedAt > IDLE
    this.#disconnect()
    if (isIdle()) {
      record.ended = "idle"
      return
    }
    this.#socket = new RoomSocket("teacher", {
      code: () => record.code,
      hello: () => ({ key: record.key }),
      receive: (message) => this.#receive(record, message),
      lost: (reason) => {
        this.trouble = reason
        this.#process = null
        if (!FINAL_REASONS.includes(reason) && !isIdle()) return this.#page.onChange()
        // The other tab has copies of the open rounds, and may show their answers.
        if (reason === "replaced") this.#closeRounds(record.rounds)
        this.#disconnect()
        this.#end(FINAL_REASONS.includes(reason) ? reason : "idle")
      },
    })
  }

  #disconnect() {
    this.#socket?.stop()
    this.#socket = this.#process = this.trouble = null
    this.#present.clear()
  }

  /** @param {RoomRecord} record @param {any} message */
  #receive(record, message) {
    if (message.code) {
      record.code = message.code
      this.#store()
      return this.#socket?.reconnect()
    }
    if (record.ended) return message.process && this.#socket?.send({ end: true })
    if (message.process) {
      this.trouble = null
      this.#process = message.process
      this.#present.clear()
      for (const [name, { content }] of Object.entries(this.#posted)) this.#socket?.send({ [name]: content })
    } else if (message.answers) {
      for (const [member, isPresent] of Object.entries(message.present))
        if (isPresent) this.#present.add(member)
        else this.#present.delete(member)
      const round = record.rounds.find(({ id }) => id === message.round)
      if (round) this.#count(record, round, message.answers)
    } else return
    this.#page.onChange()
  }

  /** A receipt names the answer that counts for that member, and goes only once that is stored.
   * @param {RoomRecord} record @param {Round} round @param {Record<string, number[]>} answers by member */
  #count(record, round, answers) {
    if (addAnswers(record, round, answers)) this.#store()
    const receipts = Object.keys(answers).map((member) => {
      const counted = round.answers[member] ?? null
      return [member, { counted, remark: counted ? this.#page.remarkOn(round, counted) : "" }]
    })
    if (receipts.length) this.#socket?.send({ round: round.id, receipts: Object.fromEntries(receipts) })
  }

  /** @param {string} reason */
  #end(reason) {
    if (this.record) Object.assign(this.record, { ended: reason, isFolded: false })
    this.#store()
    this.#page.onChange()
  }

  /** A proxy may begin to send this code, and so new phones, to another process. The room then moves there. */
  async #checkProcess() {
    const process = this.#process
    if (!process) return
    const address = `room/process?room=${this.record?.code}`
    const found = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(PROCESS_INTERVAL) })
      .then((response) => response.json())
      .catch(() => null)
    if (!found || found.process === process || process !== this.#process) return
    this.#process = null
    this.#socket?.reconnect()
  }
}
