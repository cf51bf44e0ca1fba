// What phones are told: the question, with nothing of its answer before the reveal.

import { linksOf } from "lab/document/stored-work.js"
import { plainText } from "lab/features/room/rounds.js"
import { figuresOf } from "lab/figures/shown.js"
import { clipped } from "lab/numbers.js"
import { inWords } from "lab/wording/card-words.js"

/**
 * @typedef {object} PhoneQuestion
 * @property {string} round its id, or "" where nothing is asked
 * @property {string} [place] the card and the round, which its picture names too
 * @property {AnswerKind} [kind]
 * @property {boolean} [isOpen]
 * @property {any} [limits] the least and the most of each number in an answer
 * @property {import("lab/typing.js").GuessFormat} [format] how a guess is read
 * @property {boolean} [hasPicture]
 * @property {string | null} [scene] the end of a link to the card's scene, where its words ask for more than an answer
 * @property {Words[]} [title]
 * @property {Words[]} [asked]
 * @property {Words[][]} [choices]
 * @property {Words[]} [words] the card's text, and after the reveal its answer
 * @property {number | null} [right] after the reveal
 * @property {string | null} [truth] likewise, as the card prints it
 */

// In characters. Every phone is sent these words.
const LONGEST_WORDS = 5000

/** @param {Words[]} words */
const brief = (words) => (JSON.stringify(words).length > LONGEST_WORDS ? [clipped(plainText(words), 1000)] : words)

/** The card's own image, where it stands in place of the figures. @param {Now} now */
export const loneImage = ({ lesson }) => (lesson?.card.hasScene ? undefined : lesson?.card.picture?.src)

/** The figure that phones get. Where a card shows the sweep, it asks about that.
 * @param {Round | undefined} round @param {Now} now */
export function figureName(round, { lesson, view }) {
  if (round?.kind === "line" || round?.kind === "dot") return round.kind === "line" ? "picture" : "hill"
  const drawn = lesson?.card.before ? figuresOf(view).filter((name) => name !== "panel") : []
  return drawn.find((name) => name === "sweep") ?? drawn[0]
}

/** A link to the card's scene, if it asks for practice, or for a task that is not the round's line or dot.
 * @param {Round | undefined} round @param {Lesson} lesson */
function sceneToTry(round, { card, stage }) {
  const isHandsOn =
    (card.task && round?.kind !== "line" && round?.kind !== "dot") || card.before?.view.practice === "on"
  if (!isHandsOn || stage !== "asked" || !card.before) return null
  const doc = { ...card.before, view: { ...card.before.view, ...card.overlay?.before } }
  const { whole } = linksOf("", { doc, lesson: null })
  return whole && whole.length < LONGEST_WORDS ? whole : null
}

/** @param {string} place @param {Round | undefined} round @param {Now} now @returns {PhoneQuestion} */
export function questionOf(place, round, now) {
  const { lesson } = now
  const isRevealed = lesson?.stage === "revealed"
  const asking = {
    ...{
      round: round?.id ?? "",
      place: `${place} ${round?.id}`,
      hasPicture: Boolean(loneImage(now) ?? figureName(round, now)),
    },
    ...(round && { kind: round.kind, limits: round.limits, isOpen: !round.isClosed }),
  }
  if (round && !round.isCardQuestion) return { ...asking, title: [round.question] }
  if (!lesson) return asking
  const { title, question, text, answer } = lesson.card
  return {
    ...asking,
    scene: sceneToTry(round, lesson),
    format: lesson.card.guess?.format,
    title: brief(title),
    asked: brief(question),
    words: brief(isRevealed && answer.length ? answer : text),
    ...(round?.kind === "choice" && { choices: lesson.card.choices?.map(brief) }),
    ...(round && isRevealed && { right: round.right, truth: round.truth === null ? null : inWords(round.truth) }),
  }
}
