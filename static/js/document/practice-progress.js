// A student's progress in practice. The view parameter `answers` has a letter for each visit: r if it was right at
// the first try, and w if not. A last m is a miss at the visit still open.

import { headOf } from "lab/model/heads.js"

/** @param {Now} now */
export function progressOf({ view, moment }) {
  const letters = view.answers ?? ""
  const done = letters.replace(/[^rw]/g, "")
  // More answers than visits are those of an earlier run.
  return done.length > moment.visit ? { done: "", hasMissed: false } : { done, hasMissed: letters.endsWith("m") }
}

/** Whether a student has updates left to make: to the run's end, or for one epoch of a rule that never rests.
 * @param {Now} now */
export function isPractising(now) {
  if (now.view.practice !== "on" || now.ending) return false
  return Boolean(headOf(now.settings).outputsClass) || progressOf(now).done.length < now.scene.train.n
}
