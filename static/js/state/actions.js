// All that a part may do to the lab. What it may know is in now.js.

import { config } from "lab/config.js"
import { ownPointsOf, withPoints } from "lab/document/changes.js"
import { openSaved } from "lab/document/stored-work.js"
import { grouped } from "lab/numbers.js"
import * as moves from "lab/playback/moves.js"
import { Refusal } from "lab/state/connection.js"
import * as hand from "lab/state/hand-edits.js"
import { nowOf } from "lab/state/now.js"
import { travel } from "lab/state/undo.js"

/** @param {Lab} lab @param {(name: string, value?: unknown) => unknown} command as a button gives it, to any part */
export function actionsOf(lab, command) {
  return {
    command,
    /** For a listener, which is handed no `now`. There is none until the first scene is shown. */
    now: () => nowOf(lab),
    redraw: () => lab.onChange(),
    /** Waits for what a listener began, and tells the user if it fails. @param {unknown} outcome */
    attempt: (outcome) => lab.attempt(outcome),
    /** A notice that goes away by itself. @param {string} text */
    tell: (text) => lab.notices.tell(text),
    /** A notice that stays until it is dismissed. With no text, it is removed. @param {string} key @param {string} [text] */
    say: (key, text) => (text ? lab.notices.say(key, text) : lab.notices.clear(key)),

    /** @param {Values} values */
    setView: (values) => lab.setView(values),
    /** @param {string} name @param {any} value */
    setSetting: (name, value, isFinal = true) => lab.setSetting(name, value, isFinal),
    /** @param {Pin[]} pins */
    setPins: (pins) => lab.change(undefined, (doc) => ({ ...doc, pins })),
    /** One step of Undo. Of waiting changes with one key, only the last is made.
     * @param {string | undefined} key
     * @param {(doc: LabDocument, now: Now) => LabDocument | null | Promise<LabDocument>} transform */
    change: (key, transform) => lab.change(key, (doc) => transform(doc, nowOf(lab))),
    /** @param {number[]} weights */
    holdWeights: (weights) => hand.holdWeights(lab, weights),
    commitWeights: () => hand.commitWeights(lab),
    /** @param {OwnPoints} points */
    holdPoints: (points) => hand.holdPoints(lab, points),
    /** @param {OwnPoints} points @param {boolean} isNew a new set, and not an edit of those on screen */
    async setPoints(points, isNew = false) {
      if (points.rows.length <= config.maxPoints) await hand.setPoints(lab, points, isNew)
      else lab.report(new Refusal(`The limit is ${grouped(config.maxPoints)} points.`))
    },
    /** Own points come back as they were left, with their weights and edits. */
    returnToOwnPoints: () =>
      lab.change("dataset", (doc) => {
        if (ownPointsOf(doc) || !doc.points?.rows.length) return null
        const left = lab.history.past.findLast((state) => ownPointsOf(state.doc) === doc.points)
        return left ? { ...left.doc, view: doc.view } : withPoints(doc, doc.points, lab.resolved.defaults)
      }),
    /** @param {Blob} file */
    openSaved: (file) => openSaved(lab, file),
    /** Waits for the changes on their way, unless they are waiting for the service. */
    settled: async () => void (lab.waiting.isWaiting || (await lab.queue.add(() => {}))),
    undo: () => travel(lab, "past"),
    redo: () => travel(lab, "future"),

    /** @param {string} name @param {string | null} text of a teacher's own lesson
     * @param {() => unknown} [afterwards] runs once it has opened, before any later change */
    startLesson: (name, text = null, afterwards = undefined) =>
      lab.queue.add(() => lab.lessons.open({ name, text, card: 1 }).then(afterwards)),
    /** Call it in turn. @type {typeof lab.lessons.showDraft} */
    showDraft: (place, mode) => lab.lessons.showDraft(place, mode),
    nextCard: (isSure = false) => lab.lessons.forward(isSure),
    showRun: () => lab.lessons.showRun(),
    restartLesson: () => lab.lessons.restart(),
    previousCard: () => lab.lessons.backward(),
    /** @param {number} number */
    openCard: (number) => lab.lessons.goTo(number),
    /** @param {number | null} given the number of a choice, or a guess */
    answer: (given) => lab.lessons.answer(given),
    /** @param {number} stop of the card's slider, from 0 */
    slide: (stop) => lab.lessons.slide(stop),
    leaveLesson: () => lab.lessons.leave(),

    train: () => moves.train(lab),
    pause: () => lab.pause(),
    step: () => moves.step(lab),
    epoch: () => moves.epoch(lab),
    back: () => moves.back(lab),
    reset: () => moves.reset(lab),
    /** @param {Moment} moment */
    seek: (moment) => moves.scrub(lab, moment),
    cancelSeek() {
      lab.player.cancelSeek()
      lab.onChange()
    },

    /** A request that a press makes. Drawing looks its replies up in `now.replies`.
     * @param {string} op @param {object} given @param {Watcher} [watcher] */
    ask: (op, given, watcher) => lab.ask(op, given, watcher),
    /** What a published file is made from, if this is one. */
    kit: () => lab.connection.host.kit?.(),
    /** Tries a job again whenever the service is back, until it is done. It gives nothing if it is cancelled.
     * @template T @param {() => T} job @param {AbortSignal} [signal] */
    whenReady: (job, signal) => lab.waiting.retry(job, performance.now(), signal),
    /** Runs a job after the changes before it, and before those after it. @param {(now: Now) => unknown} job
     * @param {string} [key] as in `change` */
    inTurn: (job, key) => lab.queue.add(() => job(nowOf(lab)), key),
  }
}
