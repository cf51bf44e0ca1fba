// The frame that stored work holds, so that it opens at once and on the same weights on any computer.
// See app/experiment/document/checkpoints.py.

import { hashOf, packed } from "lab/model/packing.js"
import { SIZE, WEIGHTS } from "lab/playback/frames.js"

/** The checkpoint of a frame, if the buffer has that frame and an update made it.
 * @param {FrameBuffer} buffer @param {number} index @returns {Checkpoint | undefined} */
export function checkpointAt(buffer, index) {
  if (index < buffer.first || index > buffer.last || !buffer.frame(index)[SIZE]) return undefined
  const [frame, visit, updates, size] = buffer.frame(index).subarray(0, WEIGHTS)
  return { frame, visit, updates, size, weights: packed(buffer.weights(index)), memory: packed(buffer.memory(index)) }
}

/** The update before the latest one up to this frame. Hand edits are made again from the document.
 * @param {FrameBuffer} buffer @param {number} frame */
export function checkpointBefore(buffer, frame) {
  const latestUpdate = buffer.frame(frame)[SIZE] ? frame : frame - 1
  return checkpointAt(buffer, latestUpdate - 1) ?? checkpointAt(buffer, latestUpdate - 2)
}

/** A hash of a checkpoint and of what led to it, in the words of a link. @param {LabDocument} doc */
function sealOf({ settings, edits, checkpoint }) {
  const chosen = Object.entries(Object(settings))
    .filter(([name, value]) => name !== "threshold" && `${value ?? ""}` !== "")
    .map(([name, value]) => `${name}=${value}`)
  return hashOf(JSON.stringify([chosen.sort(), edits, checkpoint?.weights, checkpoint?.memory]))
}

/** The document with its checkpoint's hash, which shows if somebody edits a link or a file by hand. @param {LabDocument} doc @returns {LabDocument} */
export const sealed = (doc) => (doc.checkpoint ? { ...doc, checkpoint: { ...doc.checkpoint, seal: sealOf(doc) } } : doc)

/** The document, less a checkpoint whose hash no longer matches. @param {LabDocument} doc @returns {LabDocument} */
export function unsealed(doc) {
  const { checkpoint, ...rest } = doc
  return checkpoint?.seal === undefined || checkpoint.seal === sealOf(doc) ? doc : rest
}
