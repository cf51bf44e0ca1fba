// The work that a SCORM package opens on: the first tries at it, as a score and as text to resume from.

import { addedLessons } from "lab/config.js"
import { packed, scoreOf, sheetKeyOf, unpacked } from "lab/document/answers.js"
import { isSameRun } from "lab/document/changes.js"
import { progressOf } from "lab/document/showing.js"
import { goOnFromFirstScene } from "lab/document/stored-work.js"
import { Offline } from "lab/state/connection.js"

/** @typedef {{kind: keyof typeof WORK, total: number, key: string, lesson: string}} Graded As in app/hosts/published/publication.py. */

/**
 * @typedef {object} Work
 * @property {(lab: Lab) => Promise<void>} open shows the place that the student has reached. Call it from the queue.
 * @property {(now: Now) => boolean} follow takes in what is on screen, and says whether that is this work
 * @property {() => {state: string, right: number, done: number, isComplete: boolean}} tally
 */

/** @param {Graded} graded @param {string} state @returns {Work} */
function lesson({ lesson: name, total }, state) {
  const source = { name, text: addedLessons.get(name) ?? null }
  const key = sheetKeyOf(source)
  let { card, answers } = unpacked(state)
  let isAtLastCard = false
  /** @type {number[]} */
  let scored = []
  return {
    open(lab) {
      const { lessons } = lab
      lessons.graded = key
      lessons.sheet = { [key]: answers, ...lessons.sheet }
      return lessons.open({ ...source, card, revealed: "if seen" })
    },
    follow({ lesson: shown, answerSheet }) {
      answers = answerSheet[key] ?? answers
      if (shown?.sheetKey !== key) return false
      card = shown.card.number
      scored = shown.card.scored
      isAtLastCard ||= card === shown.card.count
      return true
    },
    tally() {
      const { right, revealed: done } = scoreOf(scored, answers)
      return { state: packed(card, answers), right, done, isComplete: total ? done === total : isAtLastCard }
    },
  }
}

/** Its state is the frame that was reached, and a letter for each visit, as in document/showing.js.
 * @param {Graded} graded @param {string} state @returns {Work} */
function practice({ total }, state) {
  const [, reached = "0", letters = "", missed = ""] = /^(\d+);([rw]*)(m?)/.exec(state) ?? []
  let [frame, done, miss] = [Number(reached), letters, missed]
  /** @type {LabDocument} */
  let exercise
  return {
    async open(lab) {
      exercise ??= lab.doc
      // The page holds only the start of the run.
      if (!lab.connection.isOnline && !lab.player.buffer.holds(frame)) throw new Offline()
      const moment = { frame, visit: done.length }
      await lab.open({ ...exercise, moment, view: { ...exercise.view, answers: done + miss } }, "edit", null)
    },
    follow(now) {
      const shown = progressOf(now)
      const ahead = shown.done.length - done.length
      const isExercise = !now.lesson && now.view.practice === "on" && isSameRun(now.doc, exercise)
      // Visits are made one at a time. Any leap came from training, or from a saved file.
      if (!isExercise || shown.done.length !== now.moment.visit || ahead > 1) return false
      if (ahead === 1) [frame, done, miss] = [now.moment.frame, done + (miss ? "w" : shown.done.at(-1)), ""]
      if (ahead >= 0 && shown.hasMissed) miss = "m"
      return true
    },
    tally: () => ({
      state: `${frame};${done}${miss}`,
      right: done.replaceAll("w", "").length,
      done: done.length,
      isComplete: done.length >= total,
    }),
  }
}

/** With no task, to open the lab is to complete it. @returns {Work} */
const lab = () => ({
  open: goOnFromFirstScene,
  follow: () => true,
  tally: () => ({ state: "", right: 0, done: 0, isComplete: true }),
})

export const WORK = { lesson, practice, lab }
