// Moving along a buffer one step at a time, and telling what happened at a moment.

import { SIZE, VISITS } from "lab/playback/frames.js"

export const START = Object.freeze({ frame: 0, visit: 0 })
/** Past any run's end, and still numbers that a link can hold. */
export const END = Object.freeze({ frame: 1e10, visit: 1e10 })

/** @param {FrameBuffer} buffer @param {number} frame @returns {Moment} */
export const momentOf = (buffer, frame) => ({ frame, visit: buffer.frame(frame)[VISITS] })

/** @param {FrameBuffer} buffer @param {Moment} moment */
export function isHandEdit(buffer, { frame, visit }) {
  const row = buffer.frame(frame)
  return frame > 0 && row[SIZE] === 0 && row[VISITS] === visit
}

/** The moment after one Step, or null at the end of the buffer. @param {FrameBuffer} buffer @param {Moment} moment @param {boolean} byVisit @returns {Moment | null} */
export function nextMoment(buffer, { frame, visit }, byVisit) {
  const next = frame < buffer.last ? buffer.frame(frame + 1) : null
  if (next && (!byVisit || next[VISITS] <= visit + Math.min(1, next[SIZE]))) return momentOf(buffer, frame + 1)
  if (visit >= buffer.endVisit) return null
  if (byVisit) return { frame, visit: visit + 1 }
  return buffer.isComplete ? { frame, visit: buffer.endVisit } : null
}

/** @param {FrameBuffer} buffer @param {Moment} moment @param {boolean} byVisit @returns {Moment} */
export function previousMoment(buffer, { frame, visit }, byVisit) {
  const row = buffer.frame(frame)
  if (visit > row[VISITS]) return { frame, visit: byVisit ? visit - 1 : row[VISITS] }
  if (frame === 0) return START
  return byVisit ? { frame: frame - 1, visit: visit - row[SIZE] } : momentOf(buffer, frame - 1)
}

/** @param {FrameBuffer} buffer @param {Moment} moment @param {boolean} byVisit @param {Settings} rule @returns {Step} */
export function stepAt(buffer, { frame, visit }, byVisit, rule) {
  const row = buffer.frame(frame)
  const after = buffer.weights(frame)
  const unchanged = { before: after, after, rule, memory: [], points: [], passed: 0 }
  if (visit > row[VISITS]) {
    if (byVisit) return { ...unchanged, kind: "visit", points: [buffer.pointOf(visit - 1)] }
    return { ...unchanged, kind: "pass", passed: visit - row[VISITS] }
  }
  if (!row[SIZE]) return { ...unchanged, kind: frame ? "edit" : "start" }
  const began = visit - row[SIZE]
  return {
    kind: "update",
    points: Array.from({ length: row[SIZE] }, (_, at) => buffer.pointOf(began + at)),
    passed: byVisit ? 0 : began - buffer.frame(frame - 1)[VISITS],
    before: buffer.weights(frame - 1),
    after,
    rule,
    // A memory begins with its count of updates, so at 1 it had just been cleared.
    memory: buffer.memory(frame)[0] > 1 ? buffer.memory(frame - 1) : [],
  }
}
