// The ways back to earlier points: Undo, the own points that another dataset hid, and those that were replaced.

import { withDataOf, withPoints } from "lab/core/changes.js"
import { byId, set } from "lab/dom.js"

/** @import {Lab} from "lab/core/lab.js" */
/** @import {OwnPoints, Work} from "lab/types.js" */

const MOST_STEPS = 100

/** @param {Work} work */
const isOwn = (work) => work.settings.dataset === "own"

export class PointHistory {
  /** @type {{before: Work, after: OwnPoints}[]} */
  #steps = []
  /** The work as it stood when its own points were last on screen. @type {Work | null} */
  #lastOwn = null

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab
  }

  /** @param {Work} before @param {OwnPoints} after @param {boolean} isNew */
  record(before, after, isNew) {
    this.#steps = [...this.#undoable().slice(-MOST_STEPS), { before, after }]
    const isSetAside = (isNew || !isOwn(before)) && this.#setAside(before)
    if (isSetAside && !isNew)
      this.lab.notices.say("aside", "This replaces your own points. “Earlier points” brings them back.")
  }

  show() {
    const { lab } = this
    if (isOwn(lab.work)) this.#lastOwn = lab.current
    set(byId("undo"), "disabled", !this.#undoable().length || !lab.connection.isOnline)
    set(byId("set-aside"), "hidden", !lab.setAside)
  }

  /** Only the points go back. What was set since stays. */
  undo() {
    return this.lab.change(`undo ${performance.now()}`, (work) => {
      const step = this.#undoable().pop()
      return step ? withDataOf(work, step.before) : null
    })
  }

  returnToOwn() {
    return this.lab.change("dataset", (work) => (work.points?.rows.length && !isOwn(work) ? this.#ownWork(work) : null))
  }

  swapWithSetAside() {
    return this.lab.change(`swap ${performance.now()}`, (work) => {
      this.lab.notices.clear("aside")
      const earlier = this.lab.setAside
      if (!this.#setAside(work)) this.lab.setAside = null
      return earlier && { ...earlier, view: work.view }
    })
  }

  /** Points that came some other way, as from a saved file, end the history. */
  #undoable() {
    return this.#steps.at(-1)?.after === this.lab.work.points ? this.#steps : []
  }

  /** @param {Work} work @returns {Work} */
  #ownWork(work) {
    if (isOwn(work)) return work
    const kept = this.#lastOwn
    return kept?.points === work.points ? { ...kept, view: work.view } : withPoints(work, work.points, true)
  }

  /** Whether there were points to keep. @param {Work} work */
  #setAside(work) {
    if (work.points?.rows.length) this.lab.setAside = this.#ownWork(work)
    return Boolean(work.points?.rows.length)
  }
}
