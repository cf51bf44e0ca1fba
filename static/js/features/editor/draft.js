// The lesson that is being written, with its own Undo. app/lessons/drafts.py reads it from TOML, and writes it back.

import { hashOf } from "lab/document/hash.js"
import { storeDraft } from "lab/document/stored-draft.js"

/** @typedef {{version: number, title: string, points: Values, card: Values[]}} LessonKeys */
/** @typedef {{lesson: LessonKeys, at: number}} Step `at` is the place of the card in the form, from 0. */

export class Draft {
  /** @type {Record<"past" | "future", Step[]>} */
  steps = { past: [], future: [] }
  /** @type {"write" | "scene" | "try" | null} */
  mode = null
  /** The field that is being typed in, whose changes are one step. @type {string | undefined} */
  #field

  /** @param {Step & {isSaved?: boolean}} start */
  constructor({ lesson, at, isSaved = true }) {
    this.lesson = lesson
    this.at = at
    /** What can be left with nothing lost. @type {LessonKeys | null} */
    this.saved = isSaved ? lesson : null
  }

  get card() {
    return this.lesson.card[this.at]
  }

  get isSaved() {
    return this.lesson === this.saved
  }

  /** @param {Partial<LessonKeys>} keys @param {number} at @param {string} [field] */
  change(keys, at = this.at, field = undefined) {
    const typedIn = field && `${at} ${field}`
    if (!typedIn || typedIn !== this.#field) this.steps.past.push({ lesson: this.lesson, at: this.at })
    this.steps.future = []
    this.#field = typedIn
    this.lesson = { ...this.lesson, ...keys }
    this.at = at
  }

  /** @param {Values} keys @param {string} [field] */
  changeCard(keys, field) {
    const card = this.lesson.card.map((old, at) => (at === this.at ? { ...old, ...keys } : old))
    this.change({ card }, this.at, field)
  }

  /** Puts a card at a place, which is then the one in the form. With no card, it only takes that one out.
   * @param {number} place @param {Values} [card] @param {boolean} keepsOld */
  place(place, card, keepsOld = false) {
    const cards = this.lesson.card.filter((_, at) => keepsOld || at !== this.at)
    if (card) cards.splice(place, 0, card)
    if (cards[place]) this.change({ card: cards }, place)
  }

  /** Changes the card and its points, and lets go of the points that no card uses. @param {Values} keys */
  changeScene(keys) {
    const name = keys.points?.rows ? hashOf(JSON.stringify(keys.points)) : keys.points
    this.changeCard({ ...keys, points: name })
    const sets = Object.entries({ [name]: keys.points, ...this.lesson.points })
    const used = sets.filter(([set]) => this.lesson.card.some((card) => card.points === set))
    this.lesson.points = Object.fromEntries(used)
  }

  /** @param {"past" | "future"} side */
  travel(side) {
    const goal = this.steps[side].pop()
    if (!goal) return
    this.steps[side === "past" ? "future" : "past"].push({ lesson: this.lesson, at: this.at })
    this.#field = undefined
    Object.assign(this, goal)
  }

  /** Says whether it could. */
  store() {
    const { lesson, at, mode, isSaved } = this
    return storeDraft({ lesson, at, mode, isSaved })
  }
}
