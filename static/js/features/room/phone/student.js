// A phone's end of a room. It owns its answer, and says that it is sent only once the teacher's page has it.

import { Memory } from "lab/features/room/phone/phone-memory.js"
import { REASONS, RoomSocket } from "lab/features/room/socket.js"
import { printed } from "lab/numbers.js"

/** @type {Record<string, string>} */
const HINTS = {
  choice: "Tap your answer.",
  number: "Type your guess.",
  line: "Drag a handle, or draw a new line.",
  dot: "Tap where your dot should go.",
}
// Milliseconds. With no teacher here, the room may have moved to another of the server's processes.
const LOOK_FOR_TEACHER = 4000

export class Student {
  /** @type {PhoneQuestion} */
  question = { round: "" }
  /** @type {PhonePicture | null} */
  picture = null
  /** Why the phone is not in the room: "joining", or one of `REASONS`. @type {string | null} */
  trouble = "joining"
  #hasTeacher = true
  #lookingTimer = 0
  #memory
  #socket

  /** @param {string} code @param {() => void} onChange */
  constructor(code, onChange) {
    const memory = new Memory(code)
    this.#memory = memory
    this.#socket = new RoomSocket("phone", {
      code: () => code,
      hello: () => ({ member: memory.membership.member, seal: memory.membership.seal }),
      lost: (reason) => {
        clearTimeout(this.#lookingTimer)
        this.trouble = reason
        if (reason === "ended" || reason === "idle") memory.keep({ hasEnded: true })
        if (this.hasEnded) this.question = { round: "" }
        onChange()
      },
      receive: (message) => {
        this.#receive(message)
        onChange()
      },
    })
  }

  get hasJoined() {
    return this.#memory.membership.seal !== null
  }

  get hasEnded() {
    return Boolean(this.#memory.membership.hasEnded)
  }

  /** The latest answer, or in a closed round the one that counts. */
  get answer() {
    const given = this.#memory.given(this.question.round)
    return this.question.isOpen || !given?.receipt ? given?.answer : (given.receipt.counted ?? undefined)
  }

  /** @param {number[]} answer */
  give(answer) {
    if (!this.question.isOpen) return
    this.#memory.give({ round: this.question.round, answer })
    if (!this.trouble) this.#send()
  }

  get status() {
    const { round, kind, isOpen, title } = this.question
    const given = this.#memory.given(round)
    const isSent = Boolean(given && `${given.receipt?.counted}` === `${given.answer}`)
    const isComingBack = this.trouble === "lost" || (this.trouble === "unknown" && this.hasJoined)
    if (this.hasEnded) return REASONS.ended.words
    if (this.trouble === "joining") return "Joining…"
    if (isComingBack && isOpen && given && !isSent) return "No connection. Your answer is kept, and will be sent."
    if (this.trouble) return REASONS[isComingBack ? "lost" : this.trouble].words
    if (!kind) return title ? "" : "A question will appear here."
    if (!given) return isOpen ? HINTS[kind] : "The answers are closed."
    if (!given.receipt || (isOpen && !isSent)) return this.#hasTeacher ? "Sending…" : "Waiting for the teacher…"
    const { counted, remark } = given.receipt
    const sent = kind === "number" ? `Sent: ${printed(given.answer[0])}.` : "Sent."
    if (isOpen) return `${remark} ${sent} You can still change it.`.trim()
    if (isSent) return this.#verdictOn(given.answer)
    return counted ? "Your change came too late. Your earlier answer counts." : "Your answer came too late to count."
  }

  /** @param {number[]} answer */
  #verdictOn([value]) {
    const { kind, right, truth } = this.question
    if (kind === "number" && truth) return `You said ${printed(value)}. It is ${truth}.`
    if (kind === "choice" && right) return value === right ? "You were right." : "Not this time."
    return "The answers are closed. Yours is counted."
  }

  /** @param {any} message */
  #receive(message) {
    if ("seal" in message) {
      this.#memory.keep({ seal: message.seal, hasEnded: false })
      this.trouble = null
    }
    if ("hasTeacher" in message) {
      this.#hasTeacher = message.hasTeacher
      clearTimeout(this.#lookingTimer)
      if (!message.hasTeacher)
        this.#lookingTimer = setTimeout(() => this.#socket.reconnect(), LOOK_FOR_TEACHER * (1 + Math.random()))
    }
    if ("picture" in message) this.picture = message.picture
    if ("question" in message) {
      this.question = message.question
      // The server may have restarted, and a closed round's receipt says what counted in the end.
      this.#send()
    }
    const given = "receipt" in message && this.#memory.given(message.round)
    if (given) this.#memory.give({ ...given, receipt: message.receipt })
  }

  #send() {
    const given = this.#memory.given(this.question.round)
    if (given) this.#socket.ask({ round: given.round, answer: given.answer })
  }
}
