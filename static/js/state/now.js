// All that the parts may know, gathered at one instant, so that they cannot disagree.

import { cached } from "lab/cache.js"
import { Scene } from "lab/model/scene.js"
import { UPDATES } from "lab/playback/frames.js"
import { nextMoment, stepAt } from "lab/playback/moments.js"
import { canDo } from "lab/playback/moves.js"
import { FOLLOWABLE_SPEED } from "lab/playback/speed.js"

const withoutTest = cached((/** @type {Scene} */ scene) => new Scene({ ...scene, hidesTest: true }, scene.columns))

/** @param {Lab} lab @returns {Now} */
export function nowOf(lab) {
  const { doc, resolved, lesson, view, needsMet, replies, twins, isOnHandEdit } = lab
  const { drawn, hasPendingChanges } = lab.sync
  const { buffer, moment, weights, shown, phase, hold, sought, progress, isPlaying, isAtEnd } = lab.player
  const byVisit = lab.stepsByVisit
  // While a step is told in phases, it is the coming one.
  const toldMoment = (phase && nextMoment(buffer, moment, byVisit)) || moment
  const step = stepAt(buffer, toldMoment, byVisit, lab.settingsAt(Math.max(0, toldMoment.visit - 1)))
  const isUnderHand = hold !== null || drawn !== null
  // While folds choose the model, the test points stay unseen.
  const hidesTest = view.folds > 1 && view.show_test === "off" && view.figures.includes("sweep")
  return {
    ...{ doc, resolved, view, needsMet, replies, twins, isOnHandEdit },
    ...{ buffer, moment, weights, shown, phase, sought, seekProgress: progress, isPlaying },
    lesson: lesson?.draftMode === "scene" ? null : lesson,
    scene: drawn?.scene ?? (hidesTest ? withoutTest(lab.scene) : lab.scene),
    ownPoints: drawn?.points ?? (resolved.settings.dataset === "own" ? (doc.points ?? { rows: [] }) : null),
    hasLabPoints: doc.points !== null && doc.points === lab.sync.cache.labPoints,
    settings: lab.settingsAt(moment.visit),
    settingsAt: (visit) => lab.settingsAt(visit),
    pendingSettings: lab.pendingSettings,
    snapshot: () => lab.snapshot(),
    pins: doc.pins,
    playCount: lab.player.playCount,
    updates: buffer.frame(moment.frame)[UPDATES],
    answers: lab.lessons.answers,
    answerSheet: lab.lessons.sheet,
    step: isUnderHand ? { ...step, kind: moment.visit && hold ? "edit" : "start", points: [] } : step,
    ending: isAtEnd && !isUnderHand && !phase && lab.scene.train.n ? buffer.run.ending : null,
    can: lab.connection.host.can,
    address: lab.connection.host.address,
    canDo: (move) => canDo[move](lab),
    isOnline: lab.connection.isOnline,
    isFast: isPlaying && lab.speed > FOLLOWABLE_SPEED,
    isHeld: hold !== null,
    isChanging: lab.queue.isBusy,
    isPending: hasPendingChanges || drawn !== null,
  }
}

/** The points on screen, whoever made them. Beside a known truth most are held out, and would swamp the few that
 * train, so they are left behind. @param {Now} now @returns {OwnPoints} */
export function pointsOnScreen({ ownPoints, scene }) {
  const points = ownPoints ?? scene.asOwnPoints()
  return scene.truth ? { ...points, rows: points.rows.slice(0, scene.train.n) } : points
}
