// The end of a lesson, for a student who has answered: the score, and each question with what they said.

import { scoreOf } from "lab/document/answers.js"
import { html, put } from "lab/dom.js"
import { RESTART, showHeading } from "lab/features/lessons/card.js"
import { inWords, wordsMarkup } from "lab/wording/card-words.js"

/** @import {Answer} from "lab/document/answers.js" */

/** @param {Reviewed} card @param {Answer["counted"]} counted */
function rowOf({ number, title, question, choices = [], right, guess }, counted) {
  const said = (/** @type {number} */ value) => (guess ? inWords(value) : wordsMarkup(choices[value - 1] ?? []))
  const given = counted?.given ?? null
  const [kind, sign] = given === null ? ["", "–"] : counted?.isRight ? ["right", "✓"] : ["wrong", "✗"]
  // A card that was passed over keeps its answer to itself.
  const silence = counted ? "You gave no answer." : "You have not tried this one."
  const truth = counted && (guess || !counted.isRight) && said(guess?.value ?? right ?? 0)
  return html`<li class="card strip ${kind}">
    <b role="img" aria-label="${kind || "no answer"}">${sign}</b>
    <div class="grows"><div class="strong">${wordsMarkup(question.length ? question : title)}</div>
      <p class="muted">${given === null ? silence : html`You said: <strong>${said(given)}</strong>`}
        ${truth && html`<span class="teal">The answer: <strong>${truth}</strong></span>`}</p></div>
    <button data-action="openCard" value="${number}">Card ${number}</button></li>`
}

/** @param {Lesson} lesson @param {Now} now */
export function showSummary({ card, review = [], isGraded }, { answers }) {
  const { right, revealed } = scoreOf(card.scored, answers)
  const advice =
    right < revealed ? "A surprise is worth a second look: go back to any card." : "Nothing here surprised you."
  showHeading([card.lesson], [`You got ${right} of ${revealed} right`], html`<p>${advice} ${!isGraded && RESTART}</p>`)
  put(
    "card-summary",
    review.map((asked) => rowOf(asked, answers[asked.number]?.counted)),
  )
}
