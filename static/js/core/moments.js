// Moving along a tape one step at a time, and telling what happened at a moment.

import { SIZE, VISITS } from "lab/core/tape.js"

/** @import {Tape} from "lab/core/tape.js" */
/** @import {Moment, Step, Values} from "lab/types.js" */

export const START = Object.freeze({ frame: 0, visit: 0 })

/** @param {Tape} tape @param {number} frame @returns {Moment} */
export const momentOf = (tape, frame) => ({ frame, visit: tape.frame(frame)[VISITS] })

/** Null at the end of the tape. @param {Tape} tape @param {Moment} moment @param {boolean} byVisit @returns {Moment | null} */
export function nextMoment(tape, { frame, visit }, byVisit) {
  const next = frame < tape.last ? tape.frame(frame + 1) : null
  if (next && (!byVisit || next[VISITS] <= visit + Math.min(1, next[SIZE]))) return momentOf(tape, frame + 1)
  if (visit >= tape.endVisit) return null
  if (byVisit) return { frame, visit: visit + 1 }
  return tape.isComplete ? { frame, visit: tape.endVisit } : null
}

/** @param {Tape} tape @param {Moment} moment @param {boolean} byVisit @returns {Moment} */
export function previousMoment(tape, { frame, visit }, byVisit) {
  const row = tape.frame(frame)
  if (visit > row[VISITS]) return { frame, visit: byVisit ? visit - 1 : row[VISITS] }
  if (frame === 0) return START
  return byVisit ? { frame: frame - 1, visit: visit - row[SIZE] } : momentOf(tape, frame - 1)
}

/** @param {Tape} tape @param {Moment} moment @param {boolean} byVisit @param {Values} rule @returns {Step} */
export function stepAt(tape, { frame, visit }, byVisit, rule) {
  const row = tape.frame(frame)
  const after = tape.weights(frame)
  const unchanged = { before: after, after, rule, points: [], passed: 0 }
  if (visit > row[VISITS]) {
    if (byVisit) return { ...unchanged, kind: "visit", points: [tape.pointOf(visit - 1)] }
    return { ...unchanged, kind: "pass", passed: visit - row[VISITS] }
  }
  if (!row[SIZE]) return { ...unchanged, kind: frame ? "edit" : "start" }
  const began = visit - row[SIZE]
  return {
    kind: "update",
    points: Array.from({ length: row[SIZE] }, (_, at) => tape.pointOf(began + at)),
    passed: byVisit ? 0 : began - tape.frame(frame - 1)[VISITS],
    before: tape.weights(frame - 1),
    after,
    rule,
  }
}
