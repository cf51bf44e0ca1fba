// A phone's whole page: it shows the teacher's question, and takes the student's answer.
// Anybody can open a room, so what a teacher sends is only ever shown as words, an image, or a link to this lab.

import { byId, html, put, set } from "lab/dom.js"
import { Drawing } from "lab/features/room/phone/phone-drawing.js"
import { Student } from "lab/features/room/phone/student.js"
import { typed } from "lab/numbers.js"
import { Mistyped, readGuess } from "lab/typing.js"
import { wordsMarkup } from "lab/wording/card-words.js"

/** @param {string} code */
function join(code) {
  const student = new Student(code, show)
  const drawing = new Drawing(give)
  let shown = student.question
  /** Said in place of the status, while the field holds a guess that has not been sent. */
  let unsent = ""

  /** @param {number[]} answer */
  function give(answer) {
    unsent = ""
    student.give(answer)
    show()
  }

  function noteEdit() {
    const sent = student.answer && typed(student.answer[0])
    unsent = sent && sent !== byId("number").value ? `Your guess is still ${sent}. Press Send to change it.` : ""
    show()
  }

  function show() {
    const { question, picture, answer, hasEnded } = student
    const { kind, isOpen, title = [], asked = [], words = [], choices = [], right } = question
    if (question.round !== shown.round) byId("number").value = answer ? typed(answer[0]) : ""
    if (question.round !== shown.round || !isOpen) unsent = ""
    if (question.place !== shown.place) scrollTo(0, 0)
    shown = question

    const greeting = student.hasJoined && !hasEnded ? "You are in the room." : "Perceptron Lab"
    put("title", asked.length > 0 && wordsMarkup(title))
    put("question", asked.length || title.length ? wordsMarkup(asked.length ? asked : title) : greeting)
    put("words", wordsMarkup(words))
    put("status", unsent || student.status)
    set(byId("join"), "hidden", !hasEnded && student.trouble !== "unknown")
    set(byId("scene"), "hidden", !question.scene)
    byId("scene").href = `./?${String(question.scene).replace(/^\?/, "")}`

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
      set(button, "disabled", !isOpen)
      set(button, "className", right === at + 1 ? "right" : "")
      set(button.firstChild, "textContent", right === at + 1 ? "✓" : "ABCDE"[at])
    }
    set(byId("guess"), "hidden", !(kind === "number" && isOpen))
  }

  byId("choices").addEventListener("click", (/** @type {any} */ { target }) => {
    if (target.closest("button")) give([Number(target.closest("button").value)])
  })
  byId("negate").addEventListener("click", () => {
    const { value } = byId("number")
    byId("number").value = /^\s*[-−]/.test(value) ? value.trim().slice(1) : `-${value.trim()}`
    byId("number").focus()
    noteEdit()
  })
  byId("number").addEventListener("input", noteEdit)
  byId("guess").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault()
    try {
      if (student.question.format) give([readGuess(byId("number").value, student.question.format)])
      byId("number").blur()
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error
      unsent = error.message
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
