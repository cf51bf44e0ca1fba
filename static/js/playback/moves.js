// The ways to move through a run: Train, Step, Epoch, Back, Reset and the timeline.

import { isSameWork, reset as resetDocument, withEdit, withoutHandEdit } from "lab/document/changes.js"
import { START } from "lab/playback/moments.js"
import { canUndo } from "lab/state/undo.js"

// After these endings, the run can be carried on.
const OPEN_ENDINGS = ["cycle", "limit"]

/** In practice, only the student's answers move the run on. @param {Lab} lab */
function canGoOn(lab) {
  const { player } = lab
  if (lab.view.practice === "on" || !(lab.sync.drawn?.scene ?? lab.scene).train.n) return false
  const isOpenEnded = lab.connection.host.can.engine && OPEN_ENDINGS.includes(player.buffer.run.ending?.status ?? "")
  return lab.sync.hasPendingChanges || !player.isAtEnd || isOpenEnded
}

/** @param {Lab} lab @param {() => unknown} move */
function forward(lab, move) {
  return lab.queue.add(async () => {
    lab.requireRun()
    if (!canGoOn(lab)) return
    if (lab.player.isAtEnd) await lab.open(withEdit(lab.doc, { carry_on: true }, lab.isOnHandEdit), "edit")
    lab.requireRun()
    await move()
  })
}

/** @param {Lab} lab */
export const train = (lab) => forward(lab, () => lab.play())

/** @param {Lab} lab */
export const step = (lab) => forward(lab, () => lab.player.step(lab.stepsByVisit, lab.view.ask === "on"))

/** @param {Lab} lab */
export const epoch = (lab) => forward(lab, () => lab.player.epoch())

/** The document that the weights on screen were dragged from, where this page saw that happen. @param {Lab} lab */
function beforeTheDrag(lab) {
  const [weights, { visit }] = [String(lab.player.weights), lab.doc.moment]
  return lab.history.past.findLast(({ doc, draggedTo }) => String(draggedTo) === weights && doc.moment.visit === visit)
    ?.doc
}

/** Back takes back weights that were just set. Once the run has gone on from them, it only retraces the run.
 * @param {Lab} lab */
function takesBackAnEdit(lab) {
  const { player, doc } = lab
  if (player.phase || !(lab.sync.hasPendingChanges || lab.connection.host.can.engine)) return false
  const latestVisit = Math.max(player.furthestVisit, doc.edits.at(-1)?.visit ?? 0)
  if (latestVisit > doc.moment.visit) return false
  return lab.isOnHandEdit || (lab.doc.moment.visit === 0 && beforeTheDrag(lab) !== undefined)
}

/** @param {Lab} lab */
function canGoBack(lab) {
  const { visit, phase } = lab.doc.moment
  return lab.view.practice !== "on" && (visit > 0 || Boolean(phase) || takesBackAnEdit(lab))
}

/** @param {Lab} lab */
export function back(lab) {
  if (lab.waiting.giveUp()) return
  return lab.queue.add(() => {
    if (!canGoBack(lab)) return
    lab.pause()
    if (takesBackAnEdit(lab)) return lab.open(withoutHandEdit(lab.doc, beforeTheDrag(lab)), "edit")
    lab.requireRun()
    return lab.player.back(lab.stepsByVisit)
  })
}

/** @param {Lab} lab */
const canReset = (lab) => lab.player.phase > 0 || !isSameWork(lab.doc, resetDocument(lab.doc))

/** @param {Lab} lab */
export function reset(lab) {
  lab.waiting.giveUp()
  // A replay holds one run, with its edits.
  if (!lab.connection.host.can.engine) return scrub(lab, START)
  return lab.change(undefined, (doc) => {
    lab.pause()
    return resetDocument(doc)
  })
}

/** @param {Lab} lab @param {Moment} moment */
export function scrub(lab, moment) {
  return lab.queue.add(() => {
    lab.requireRun()
    // Not awaited: a far seek must not hold up whatever the user does next.
    lab.seek(moment)
  }, "seek")
}

/** Whether a move would do anything. Those that go back also cancel what is waiting for the service.
 * @satisfies {Record<string, (lab: Lab) => boolean>} */
export const canDo = {
  train: (lab) => canGoOn(lab) || lab.player.isPlaying,
  step: canGoOn,
  epoch: canGoOn,
  back: (lab) => canGoBack(lab) || lab.waiting.isWaiting,
  reset: (lab) => canReset(lab) || lab.waiting.isWaiting,
  undo: (lab) => canUndo(lab) || lab.waiting.isWaiting,
  resumeLesson: (lab) => lab.lessons.canResume,
  redo: (lab) => lab.history.future.length > 0,
}
