// What can be told of a lesson as it stands: its scene, what its card hides, and its bookmark.

import { scoreOf } from "lab/document/answers.js"
import { isSameRun } from "lab/document/changes.js"

/** @param {Pick<Lesson, "name" | "card">} lesson */
export const keyOf = ({ name, card }) => `${name} ${card.number}`

/** @param {Lesson | null} one @param {Lesson | null} other */
export const isSameCard = (one, other) =>
  Boolean(one && other && keyOf(one) === keyOf(other) && one.text === other.text)

/** The view parameters that the card lays over the user's own. @param {Lesson | null} lesson @returns {Values} */
export function overlayOf(lesson) {
  if (lesson?.draftMode === "scene") return {}
  const overlay = lesson?.card.overlay?.[lesson.stage === "asked" ? "before" : "after"] ?? {}
  const isKept = (/** @type {string} */ mark) => mark !== "line" && mark !== "path"
  return lesson?.showsRun ? { ...overlay, conceal: overlay.conceal?.filter(isKept) } : overlay
}

/** The card's own scene, at the stage that it has reached. @param {Lesson} lesson */
export const sceneOf = ({ card, stage }) => (stage === "asked" ? card.before : card.after)

/** A slider would answer the card's question, unless sliding it is the task. @param {Lesson} lesson */
export const canSlide = ({ card, stage }) => stage === "revealed" || (stage === "asked" && Boolean(card.task))

/** The student's practice on every card, with what is on screen. @param {Lesson} lesson @param {LabDocument} doc */
export function answersOf(lesson, doc) {
  const { answers, stage, card } = lesson
  if (stage !== "asked" && card.reveals) return answers
  const isPractised = doc.view.answers && card.before && isSameRun(doc, card.before)
  const practice = isPractised ? { answers: doc.view.answers, moment: doc.moment } : undefined
  const key = keyOf(lesson)
  return practice || answers[key] ? { ...answers, [key]: { ...answers[key], practice } } : answers
}

/** @param {Lesson} lesson @param {LabDocument} doc @returns {Bookmark} */
export function bookmarkOf(lesson, doc) {
  const { name, text, card, stage, points } = lesson
  const revealed = Boolean(card.reveals) && stage !== "asked"
  return { name, text, card: card.number, revealed, answers: answersOf(lesson, doc), ...(points && { points }) }
}

/** With a room open, the phones answer, and the page itself does not. */
export const isRoomOpen = () => Boolean(globalThis.document?.documentElement?.classList.contains("has-room"))

/** Whether the score is still to come. A lecture has none, and nor has a student who answered nothing.
 * @param {Lesson} lesson @param {Answers} answers @param {Values} view */
export const hasSummary = ({ card, review }, answers, { present }) =>
  !review && present !== "on" && !isRoomOpen() && scoreOf(card.scored, answers).answered > 0
