// Which marks may be shown now, so that no question is answered before its time, and which point is marked.

import { headOf } from "lab/model/heads.js"
import { SIZE, VISITS } from "lab/playback/frames.js"

// The marks that tell whether a point is right, and those that make no sense without the line.
const VERDICTS = ["rings", "shading", "headline", "residuals"]
const OF_THE_LINE = ["arrow", "trail"]

/** @param {Now} now @param {View["conceal"][number]} mark */
export function shows(now, mark) {
  const { conceal } = now.view
  if (conceal.includes(mark) || (OF_THE_LINE.includes(mark) && conceal.includes("line"))) return false
  return !(VERDICTS.includes(mark) && (now.phase === 1 || isPractising(now)))
}

/** The place among the training points of the one that every figure marks: the chosen one, or else the one
 * being visited. @param {Now} now @returns {number | null} */
export function markedPoint(now) {
  const { scene, view, step, buffer, moment } = now
  if (isPractising(now)) return moment.visit < buffer.endVisit ? buffer.pointOf(moment.visit) : null
  const chosen = view.mark ? scene.train.rows.indexOf(view.mark - 1) : -1
  if (chosen >= 0) return chosen
  return step.points.length === 1 ? step.points[0] : null
}

/** Held-out points that choose a setting no longer test it. @param {View} view */
export const heldOutName = ({ figures, folds }) => (figures.includes("sweep") && folds < 2 ? "validation" : "test")

/** The rule that made an earlier frame, by which its marks stay drawn. @param {Pick<Now, "settingsAt">} now @param {Float64Array} frame */
export const ruleOfFrame = (now, frame) => now.settingsAt(frame[VISITS] - Math.min(1, frame[SIZE]))

/** The view, without the controls and tabs that would do a practising student's work. @param {View} view @returns {View} */
export function viewInForce(view) {
  if (view.practice !== "on") return view
  const hide = view.hide.concat("train", "weights", "tabs")
  const tab = view.tab === "own" ? "own" : "step"
  return { ...view, hide, tab, figures: [], mark: null, step_by: "visit", ask: "off", forces: "off" }
}

/** A student's progress in practice. The view parameter `answers` has a letter for each visit: r if it was right at
 * the first try, and w if not. A last m is a miss at the visit still open. @param {Now} now */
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
