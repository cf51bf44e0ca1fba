// Undo and Redo, over the states in document/history.js.

import { isSameCard } from "lab/document/lesson.js"

/** On a card of practice, Undo takes back answers and stops at the first, unless it came from beyond that card.
 * @param {Lab} lab */
export function canUndo({ lesson, history, view }) {
  const goal = history.past.at(-1)
  // While a card's scene is being set, Undo stops at the scene that the card had.
  if (!goal || (lesson?.draftMode === "scene" && goal.lesson?.draftMode !== "scene")) return false
  const isPractised = lesson !== null && view.practice === "on"
  const isAtFirstAnswer = isPractised && !isSameCard(goal.lesson, lesson)
  return !(isAtFirstAnswer && history.future.every((state) => isSameCard(state.lesson, lesson)))
}

/** Undo goes to the past, and Redo to the future. @param {Lab} lab @param {"past" | "future"} side */
export function travel(lab, side) {
  if (lab.waiting.giveUp()) return
  return lab.queue.add(async () => {
    const goal = lab.history[side].at(-1)
    if (!goal || (side === "past" && !canUndo(lab))) return
    const left = lab.state
    // A practising student's answers are work, though the view holds them.
    const { present, speed } = left.doc.view
    const kept = { present, speed, answers: goal.doc.view.answers }
    const view = { ...(goal.restoresView ? goal : left).doc.view, ...kept }
    lab.player.pause()
    await lab.show({ ...goal.doc, view }, "edit", goal.lesson)
    lab.history.move(side, left)
    lab.notices.clear("undo")
  })
}

/** @param {Lab} lab */
export function offerUndo(lab, text = "That replaced your earlier work.", words = "Bring it back") {
  lab.notices.tell(text, "undo", { words, act: () => travel(lab, "past") })
}
