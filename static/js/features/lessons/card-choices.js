// Where a student answers a card: its choices, or the field for a guess.

import { isRight } from "lab/document/answers.js"
import { isRoomOpen } from "lab/document/lesson.js"
import { all, byId, html, put, set } from "lab/dom.js"
import { isInUse } from "lab/fields.js"
import { typed } from "lab/numbers.js"
import { Mistyped, readGuess } from "lab/typing.js"
import { inWords, wordsMarkup } from "lab/wording/card-words.js"

const LETTERS = "ABCDE"

/** @param {Card} card @param {number | null} given @param {Lesson["stage"]} stage */
function showChoices({ choices = [], right = null }, given, stage) {
  set(byId("card-choices"), "hidden", !choices.length)
  // Written once for a card, so that a button keeps the focus.
  put(
    "card-choices",
    choices.map(
      (words, at) =>
        html`<button data-action="choose" value="${at + 1}"><b aria-hidden="true"></b><span>${wordsMarkup(words)}</span></button>`,
    ),
  )
  all("#card-choices button").forEach((button, at) => {
    const isChosen = given === at + 1
    const verdict = stage !== "revealed" || !right ? "" : right === at + 1 ? "right" : isChosen ? "wrong" : "other"
    set(button, "className", `strip ${verdict}`)
    set(button, "ariaPressed", isChosen)
    set(button, "ariaDisabled", stage !== "asked")
    set(button.firstChild, "textContent", verdict === "right" ? "✓" : verdict === "wrong" ? "✗" : LETTERS[at])
  })
}

/** @param {Card} card @param {number} given */
function verdictInWords(card, given) {
  if (!card.guess)
    return isRight(card, given) ? "You were right." : `The right one is ${LETTERS[(card.right ?? 0) - 1]}.`
  if (!isRight(card, given)) return given < card.guess.value ? "✗ Too low" : "✗ Too high"
  return inWords(given) === inWords(card.guess.value) ? "✓ Exactly" : "✓ Close"
}

/** @param {Actions} actions */
export function cardChoices(actions) {
  const field = byId("guess")
  /** The card that the field was last filled for, and what with. @type {unknown[]} */
  let filled = []

  /** Refuses what is not a number, so that a slip of the finger does not use up the try. */
  function takeGuess() {
    const { lesson } = actions.now()
    if (!lesson?.card.guess || lesson.stage !== "asked" || lesson.card !== filled[0] || isRoomOpen()) return
    actions.answer(field.value.trim() ? readGuess(field.value, lesson.card.guess.format) : null)
    actions.say("refusal")
  }
  field.addEventListener("input", () => {
    try {
      takeGuess()
    } catch (error) {
      // It may be only half typed.
      if (!(error instanceof Mistyped)) throw error
    }
  })
  field.addEventListener("change", () => actions.attempt(Promise.resolve().then(takeGuess)))
  field.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return
    event.preventDefault()
    byId("next-card").focus()
  })

  return {
    takeGuess,
    /** @param {string} number */
    choose(number) {
      if (!isRoomOpen()) actions.answer(Number(number))
    },
    /** @param {Lesson} lesson @param {Now} now */
    show({ card, stage }, now) {
      const given = isRoomOpen() ? null : (now.answers[card.number]?.given ?? null)
      showChoices(card, given, stage)
      set(byId("card-guess"), "hidden", !card.guess)
      byId("card-reply").classList.toggle("unguessed", Boolean(card.guess) && stage !== "asked" && given === null)
      set(field, "readOnly", stage !== "asked")
      if (card !== filled[0] || (given !== filled[1] && !isInUse(field)))
        field.value = given === null ? "" : typed(given)
      filled = [card, given]
      const isJudged = stage === "revealed" && given !== null && card.scored.includes(card.number)
      const kind = !card.guess ? "unseen" : isRight(card, given) ? "right" : "wrong"
      set(byId("card-verdict"), "className", kind)
      put("card-verdict", isJudged && verdictInWords(card, given))
    },
  }
}
