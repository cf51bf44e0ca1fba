// A phone's whole page: it follows the teacher's question, and owns its answer.
// Anybody can open a room, so what a teacher sends is only ever shown as words, or as an image.

import { byId, html, put, set } from "lab/dom.js"
import { wordsMarkup } from "lab/features/lessons/card-words.js"
import { Drawing } from "lab/features/room/phone/phone-drawing.js"
import { Memory } from "lab/features/room/phone/phone-memory.js"
import { REASONS } from "lab/features/room/reasons.js"
import { Link } from "lab/features/room/socket.js"
import { short, typed } from "lab/numbers.js"
import { Mistyped, readNumber } from "lab/typing.js"

/** @import {Picture, Question} from "lab/features/room/questions.js" */

/** @type {Record<string, string>} */
const HINTS = {
  choice: "Tap your answer.",
  number: "Type your guess.",
  line: "Drag a handle, or draw a new line.",
  dot: "Tap where your dot should go.",
}
// Milliseconds. With no teacher here, the room may have moved to another of the server's processes.
const LOOK_FOR_TEACHER = 4000

/** @param {string} code */
function join(code) {
  const memory = new Memory(code)
  const drawing = new Drawing(give)
  /** @type {Question} */
  let question = { round: 0 }
  /** @type {Picture | null} */
  let picture = null
  /** Why the phone is not in the room. @type {string | null} */
  let trouble = "joining"
  let [mistyped, unconfirmed, looking] = ["", 0, 0]

  const link = new Link("phone", {
    code: () => code,
    hello: () => ({ member: memory.membership.member, seal: memory.membership.seal }),
    lost(reason) {
      clearTimeout(looking)
      // A room that has ended is unknown from then on.
      if (!(hasEnded() && ["unknown", "lost"].includes(reason))) trouble = reason
      show()
    },
    receive(message) {
      if ("seal" in message) {
        memory.keep({ seal: message.seal })
        ;[trouble, unconfirmed] = [null, 0]
      }
      if ("hasTeacher" in message) {
        clearTimeout(looking)
        if (!message.hasTeacher) looking = setTimeout(() => link.reconnect(), LOOK_FOR_TEACHER * (1 + Math.random()))
      }
      if ("picture" in message) picture = message.picture
      if ("question" in message) turnTo(message.question)
      if ("receipt" in message) confirm(message.receipt)
      show()
    },
  })

  const hasEnded = () => trouble === "ended" || trouble === "idle"

  /** @param {Question} next */
  function turnTo(next) {
    const given = memory.given(next.round)
    if (next.round !== question.round) {
      mistyped = ""
      byId("number").value = given ? typed(given.answer[0]) : ""
    }
    if (next.place !== question.place) scrollTo(0, 0)
    question = next
    if (given && (next.isOpen || given.counts === undefined)) send(given.answer)
  }

  /** @param {number[]} answer */
  function give(answer) {
    if (!question.isOpen) return
    mistyped = ""
    memory.give({ round: question.round, answer })
    if (!trouble) send(answer)
    show()
  }

  /** @param {number[]} answer */
  function send(answer) {
    unconfirmed++
    link.ask({ round: question.round, answer })
  }

  /** Only the receipt for the latest answer says anything of it. @param {{round: number, counts: boolean}} receipt */
  function confirm({ round, counts }) {
    const given = memory.given(round)
    if (--unconfirmed === 0 && given) memory.give({ ...given, counts: counts || given.counts === true })
  }

  function status() {
    const { round, kind, isOpen, right, truth } = question
    const given = memory.given(round)
    const isComingBack = trouble === "lost" || (trouble === "unknown" && memory.membership.seal !== null)
    if (mistyped) return mistyped
    if (trouble === "joining") return "Joining…"
    if (isComingBack && isOpen && given) return "No connection. Your answer is kept, and will be sent."
    if (trouble) return REASONS[isComingBack ? "lost" : trouble].words
    if (!kind) return question.title ? "" : "A question will appear here."
    if (isOpen) return !given ? HINTS[kind] : given.counts ? "Sent. You can still change it." : "Sending…"
    if (!given) return "The answers are closed."
    if (given.counts === false) return "Your last answer came after the answers were closed."
    if (kind === "number" && truth) return `You said ${short(given.answer[0])}. It is ${truth}.`
    if (kind === "choice" && right) return given.answer[0] === right ? "You were right." : "Not this time."
    return "The answers are closed. Yours is counted."
  }

  function show() {
    const { round, kind, isOpen, title = [], asked = [], words = [], choices = [], right } = question
    const answer = memory.given(round)?.answer
    const isStranger = memory.membership.seal === null
    put("title", asked.length > 0 && wordsMarkup(title))
    put(
      "question",
      asked.length || title.length
        ? wordsMarkup(asked.length ? asked : title)
        : isStranger
          ? "Perceptron Lab"
          : "You are in the room.",
    )
    put("words", wordsMarkup(words))
    put("status", status())
    set(byId("join"), "hidden", !(hasEnded() || (isStranger && trouble === "unknown")))

    const own = picture?.place === question.place && String(picture?.image).startsWith("data:image/") ? picture : null
    set(byId("picture"), "hidden", !question.hasPicture)
    byId("picture").classList.toggle("small", kind === "choice" || kind === "number")
    set(byId("image"), "hidden", !own)
    if (own) set(byId("image"), "src", own.image)
    drawing.show(question, own, answer)

    const letter = (/** @type {number} */ at) => html`<span class="letter" aria-hidden="true">${"ABCDE"[at]}</span>`
    put(
      "choices",
      choices.map(
        (choice, at) => html`<button value="${at + 1}">${letter(at)}<span>${wordsMarkup(choice)}</span></button>`,
      ),
    )
    for (const [at, button] of [...byId("choices").children].entries()) {
      set(button, "ariaPressed", answer?.[0] === at + 1)
      set(button, "disabled", !isOpen || hasEnded())
      set(button, "className", right === at + 1 ? "right" : "")
      set(button.firstChild, "textContent", right === at + 1 ? "✓" : "ABCDE"[at])
    }
    set(byId("guess"), "hidden", !(kind === "number" && isOpen) || hasEnded())
  }

  byId("choices").addEventListener("click", (/** @type {any} */ { target }) => {
    if (target.closest("button")) give([Number(target.closest("button").value)])
  })
  byId("negate").addEventListener("click", () => {
    const { value } = byId("number")
    byId("number").value = /^\s*[-−]/.test(value) ? value.trim().slice(1) : `-${value.trim()}`
    byId("number").focus()
  })
  byId("guess").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault()
    try {
      const [guess, [[low, high]]] = [readNumber(byId("number").value, "Your guess"), question.limits]
      if (guess < low || guess > high) throw new Mistyped(`Your guess must be from ${short(low)} to ${short(high)}.`)
      give([guess])
      byId("number").blur()
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error
      mistyped = error.message
      show()
    }
  })
  addEventListener("storage", show)
  show()
}

const code = (new URLSearchParams(location.search).get("room") ?? "").toUpperCase().replace(/[^0-9A-Z]/g, "")
byId("code").value = code
if (code) join(code.slice(0, 20))
else {
  put("status", "Type the code that the projector shows.")
  byId("join").hidden = false
}
