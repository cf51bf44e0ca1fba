// The card's strip of words: its question, its text, whether its task is done, and its answer once that is due.

import { config } from "lab/config.js"
import { takesAnswer } from "lab/document/answers.js"
import { isSameRun } from "lab/document/changes.js"
import { hasSummary } from "lab/document/lesson.js"
import { button, byId, enable, html, put, set } from "lab/dom.js"
import { LIVE } from "lab/features/lessons/card-figures.js"
import { roomFor, wordsMarkup } from "lab/wording/card-words.js"

/** A task may be solved by changing the model, and never by changing the points. */
const MODEL_SETTINGS = ["features", "standardize", "hidden"]
// Letters. A question that is longer is set smaller.
const LONGEST_HEADLINE = 72
export const RESTART = button("restartLesson", "Start the lesson again")

/** @param {Card} card @param {Now} now */
function isDone({ task, before }, now) {
  const { doc } = now
  if (!task || !before || !Object.entries(task).every(([name, most]) => LIVE[name](now) <= most)) return false
  const hasSameRecipe = config.sceneSettings.every(
    (/** @type {string} */ name) => MODEL_SETTINGS.includes(name) || doc.settings[name] === before.settings[name],
  )
  return hasSameRecipe && (!before.points || `${doc.points?.rows}` === `${before.points.rows}`)
}

/** @param {Words[]} small the line above @param {Words[]} headline @param {unknown} text */
export function showHeading(small, headline, text) {
  put("card-title", wordsMarkup(small))
  put("card-question", wordsMarkup(headline))
  byId("card-question").classList.toggle("long", byId("card-question").textContent.length > LONGEST_HEADLINE)
  put("card-text", text)
}

/** What stands in the answer's place until the reveal. @param {Lesson} lesson @param {Now} now */
function remarkOf({ card, stage, isGraded, warns }, now) {
  const { given = null, counted } = now.answers[card.number] ?? {}
  if (warns && !counted && given === null)
    return html`<p class="oxblood">With no answer, this scores 0. ${button("revealAnyway", "Reveal anyway")}</p>`
  if (isDone(card, now) && (stage === "asked" || !card.reveals)) return html`<p class="teal strong">✓ Done.</p>`
  if (stage !== "asked" || given === null || now.view.present === "on") return ""
  if (!counted) return html`<p class="muted own">Sure? Then press Reveal.</p>`
  return html`<p class="muted own">Only your first try counts. ${!isGraded && RESTART}</p>`
}

/** @param {Lesson} lesson @param {Now} now */
function showAnswer(lesson, now) {
  const { card, stage } = lesson
  const hasAnswer = card.answer.length > 0
  const isChanged = now.isHeld || (card.after !== null && !isSameRun(now.doc, card.after))
  set(byId("card-reply"), "hidden", !(hasAnswer || card.task || takesAnswer(card)))
  put("answer-room", hasAnswer && roomFor(card.answer))
  set(byId("card-changed"), "hidden", !(stage === "revealed" && hasAnswer && isChanged))
  put(
    "card-answer",
    stage === "revealed" && hasAnswer
      ? html`<div class="answer">${wordsMarkup(card.answer)}</div>`
      : remarkOf(lesson, now),
  )
}

/** @type {Pick<Lesson, "card" | "stage"> | null} */
let shown = null

/** Where the card has to scroll, it starts at its top, and moves only as far as its answer needs. */
function scrollToNews() {
  const box = byId("card")
  const bottomOf = (/** @type {Element} */ element) => element.getBoundingClientRect().bottom
  box.scrollTop = 0
  for (const answer of box.querySelectorAll(".answer")) box.scrollTop = bottomOf(answer) - bottomOf(box)
}

/** The words on the button that goes forward. @param {Lesson} lesson @param {Now} now */
export function nextMoveOf(lesson, { answers, view }) {
  const { card, stage } = lesson
  const last = hasSummary(lesson, answers, view) ? "Your score" : card.next ? "Next lesson" : "Finish"
  return stage !== "revealed" ? "Reveal" : card.number < card.count ? "Next" : last
}

/** @param {Lesson} lesson @param {Now} now */
export function showCardButtons(lesson, now) {
  const { card, stage, review } = lesson
  put("card-number", review ? "The end" : `${card.number} of ${card.count}`)
  put("next-card", nextMoveOf(lesson, now))
  enable("previousCard", Boolean(card.number > 1 || card.previous || (card.reveals && stage !== "asked")))
}

/** @param {Lesson} lesson @param {Now} now */
export function showCard(lesson, now) {
  const { card, stage } = lesson
  const text = html`${wordsMarkup(card.text)}${!card.before && html`<p>${card.faults}</p>`}`
  if (card.question.length)
    showHeading([card.lesson, card.title.length ? " · " : "", ...card.title], card.question, text)
  else showHeading([card.lesson], card.title, text)
  showAnswer(lesson, now)
  if (shown?.card !== card || shown.stage !== stage) scrollToNews()
  shown = { card, stage }
}
