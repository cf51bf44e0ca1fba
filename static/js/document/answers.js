// A student's choices and guesses, and the score that they make. These are pure functions of plain data.

import { hashOf } from "lab/model/packing.js"
import { tidy } from "lab/numbers.js"

/**
 * @typedef {object} Answer
 * @property {number | null} given the number of a choice, from 1, or a guess
 * @property {{given: number | null, isRight: boolean}} [counted] what stood when the student first revealed the card
 * @property {boolean} [isSeen] whether its answer has been on screen, which a link can bring about too
 */
/** @typedef {Record<number, Answer>} Answers One lesson's, by the card's number. */
/** @typedef {Record<string, Answers>} AnswerSheet By `sheetKeyOf`. */

/** A teacher's lessons may share a name, so their text counts too. @param {{name: string, text: string | null}} lesson */
export const sheetKeyOf = ({ name, text }) => (text === null ? name : `${name} ${hashOf(text)}`)

/** @param {Card} card */
export const takesAnswer = ({ choices, guess }) => Boolean(choices?.length || guess)

/** @param {Pick<Card, "right" | "guess">} card @param {number | null} given */
export function isRight({ right, guess }, given) {
  if (given === null) return false
  if (!guess) return given === right
  // The card prints its number to three digits, and what it prints must count.
  return tidy(Math.abs(given - guess.value)) <= tidy(guess.within) || given === Number(guess.value.toPrecision(3))
}

/** @param {Answers} answers @param {Card} card @param {number | null} given @returns {Answers} */
export const withGiven = (answers, { number }, given) => ({ ...answers, [number]: { ...answers[number], given } })

/** @param {Answers} answers @param {Card} card @returns {Answers} */
export const withSeen = (answers, { number }) => ({
  ...answers,
  [number]: { ...answers[number], given: answers[number]?.given ?? null, isSeen: true },
})

/** @param {Answer | undefined} answer */
export const wasRevealed = (answer) => Boolean(answer?.isSeen || answer?.counted)

/** Only the first reveal of a card counts. @param {Answers} answers @param {Card} card @returns {Answers} */
export function withReveal(answers, card) {
  const { given = null, counted } = answers[card.number] ?? {}
  if (counted || !takesAnswer(card)) return answers
  return { ...answers, [card.number]: { given, counted: { given, isRight: isRight(card, given) } } }
}

/** @param {number[]} scored the cards that have a right answer, as in `Card.scored` @param {Answers} answers */
export function scoreOf(scored, answers) {
  const counted = scored.flatMap((number) => answers[number]?.counted ?? [])
  return {
    right: counted.filter(({ isRight }) => isRight).length,
    answered: counted.filter(({ given }) => given !== null).length,
    revealed: counted.length,
    total: scored.length,
  }
}

/** A lesson's place and answers in at most 4,096 characters, such as "3;1r2;2w;3a0.5": the card on screen, and then each
 * card's number, whether it is right, wrong or still asked, and what was given. @param {number} card @param {Answers} answers */
export function packed(card, answers) {
  const parts = Object.entries(answers).map(([number, { given, counted }]) =>
    counted ? `${number}${counted.isRight ? "r" : "w"}${counted.given ?? ""}` : `${number}a${given ?? ""}`,
  )
  return [card, ...parts].join(";")
}

/** What is whole in the text of `packed`. @param {string} text @returns {{card: number, answers: Answers}} */
export function unpacked(text) {
  const [card, ...parts] = text.split(";")
  const entries = parts.flatMap((part) => {
    const [, number, state, value] = /^(\d+)([rwa])(.*)$/.exec(part) ?? []
    const given = value ? Number(value) : null
    if (!number || !isGiven(given)) return []
    return [[number, state === "a" ? { given } : { given, counted: { given, isRight: state === "r" } }]]
  })
  return { card: Number.parseInt(card, 10) || 1, answers: Object.fromEntries(entries) }
}

/** @param {unknown} given */
const isGiven = (given) => given === null || Number.isFinite(given)

/** @param {any} raw from a file @returns {raw is AnswerSheet} */
export function isAnswerSheet(raw) {
  /** @param {any} answer */
  const isAnswer = (answer) =>
    isGiven(answer?.given) &&
    (!answer.counted || (isGiven(answer.counted.given) && typeof answer.counted.isRight === "boolean"))
  /** @param {unknown} table @param {(value: any) => boolean} holds */
  const isTableOf = (table, holds) => table instanceof Object && Object.values(table).every(holds)
  return isTableOf(raw, (answers) => isTableOf(answers, isAnswer))
}
