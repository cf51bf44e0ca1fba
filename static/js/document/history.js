// Undo and Redo: the states that the lab has left, as plain data.

import { pointKeys, storedPoints } from "lab/document/point-store.js"

/**
 * @typedef {object} LabState
 * @property {LabDocument} doc
 * @property {Lesson | null} lesson
 * @property {boolean} [restoresView] the change that ended it replaced the view too, as a link or a lesson does
 * @property {number[]} [draggedTo] the weights of the hand edit that ended it
 * @property {string[]} [addresses] what the address bar held when the page was left
 * @property {AnswerSheet} [sheet] the student's answers at that time
 */

const MOST_STEPS = 1000
const STORED_STEPS = 40
// Characters. A tab's storage takes about five million, and a room's answers must always fit beside these.
const STORED_SIZE = 1_000_000
// Characters. A lesson's file or a card's picture may have a million.
const LONG_TEXT = 2000

export class History {
  /** Each list has its nearest state last. @param {LabState[]} past @param {LabState[]} future */
  constructor(past = [], future = []) {
    this.past = past
    this.future = future
  }

  /** @param {LabState} left the state before a change */
  record(left) {
    this.past = [...this.past.slice(1 - MOST_STEPS), left]
    this.future = []
  }

  /** Notes that the lab went from `left` to the nearest state of one side. @param {"past" | "future"} side @param {LabState} left */
  move(side, left) {
    const { restoresView, draggedTo } = this[side].pop() ?? {}
    this[side === "past" ? "future" : "past"].push({ ...left, restoresView, draggedTo })
  }
}

/** The present and its latest steps, as text. Points and long texts that several states share are written once, and
 * of points that are in the point store, only the key.
 * @param {LabState} present @param {History} history @param {number} steps @returns {string} */
export function stored(present, history, steps = STORED_STEPS) {
  /** @type {any[]} */
  const parts = []
  /** @param {string} _key @param {any} value */
  const shared = (_key, value) => {
    if (!Array.isArray(value?.rows) && !(typeof value === "string" && value.length > LONG_TEXT)) return value
    if (!parts.includes(value)) parts.push(value)
    return { pointSet: parts.indexOf(value) }
  }
  const [past, future] = [history.past, history.future].map((states) => (steps ? states.slice(-steps) : []))
  const states = JSON.stringify({ present, past, future }, shared)
  const pointSets = parts.map((part) => (pointKeys.has(part) ? { key: pointKeys.get(part) } : part))
  const text = JSON.stringify({ states, pointSets })
  return text.length > STORED_SIZE && steps ? stored(present, history, steps >> 1) : text
}

/** @param {string} text from `stored` @returns {Promise<{present: LabState, history: History}>} */
export async function restored(text) {
  const { states, pointSets } = JSON.parse(text)
  const parts = await Promise.all(
    pointSets.map((/** @type {any} */ part) => (part.key ? storedPoints(part.key) : part)),
  )
  const { present, past, future } = JSON.parse(states, (_key, value) => parts[value?.pointSet] ?? value)
  return { present, history: new History(past, future) }
}
