// The form's fields. Each reads and writes a card's own keys (docs/lessons.md), and leaves the others as they are.

import { without } from "lab/document/changes.js"

/**
 * @typedef {object} Field
 * @property {(card: Values) => unknown} read
 * @property {(card: Values, value: string) => Values} write gives the keys that change
 * @property {(card: Values) => unknown} [when] whether the form shows it
 */

const NOT_ASKING = { choices: null, right: null, guess: null, within: null, room: null }
const MISTAKES = ["headline", "rings", "residuals", "ending", "panel"]
/** The marks that each choice conceals. The first of them tells which choice was made. @type {Record<string, string[]>} */
const HIDDEN = { line: ["line", "shading", "arrow", "trail", ...MISTAKES], mistakes: MISTAKES, nothing: [] }

/** A view's list may be written "a,b". @param {unknown} list @returns {string[]} */
const namesIn = (list) => `${list ?? ""}`.match(/[\w-]+/g) ?? []
/** @param {Values} card */
const stillConcealed = ({ view, then_view }) => namesIn(then_view?.conceal ?? view?.conceal)
/** @param {Values} card */
export const nextUpdate = ({ start_at = 0 }) => (start_at === "end" ? null : (start_at.frame ?? start_at) + 1)

/** @param {string} key @param {Field["when"]} [when] @returns {Field} */
const plain = (key, when) => ({ read: (card) => card[key], write: (_, value) => ({ [key]: value }), when })

/** There is always one more than the card has, to type the next into. @param {number} at @returns {Field} */
const choice = (at) => ({
  read: ({ choices }) => choices?.[at],
  write: ({ choices }, value) => ({ choices: Object.assign([...choices], { [at]: value }) }),
  when: ({ choices }) => choices && at <= choices.length,
})

/** By the names of their controls in editor.html. @type {Record<string, Field>} */
export const FIELDS = {
  ...Object.fromEntries(["title", "question", "text", "answer"].map((key) => [key, plain(key)])),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`choice${number}`, choice(number - 1)])),
  alt: plain("alt", (card) => card.picture),
  guess: plain("guess", (card) => card.guess),
  right: { ...plain("right", (card) => card.right), write: (_, number) => ({ right: Number(number) }) },
  asking: {
    read: ({ choices, right, guess, room }) =>
      choices ? (right ? "choose" : "vote") : guess ? "guess" : room || "none",
    write(card, way) {
      const choices = card.choices ?? ["Yes", "No"]
      const keys = { none: {}, choose: { choices, right: 1 }, vote: { choices }, guess: { guess: "updates" } }[way]
      const hill = way === "dot" && { view: { ...card.view, figures: "hill,picture" } }
      return { ...NOT_ASKING, ...(keys ?? { room: way }), ...hill }
    },
  },
  reveal: {
    read: (card) => (card.run_to && card.run_to === nextUpdate(card) ? "update" : (card.run_to ?? "still")),
    write: (card, way) =>
      way === "still"
        ? { run_to: null, then_view: without(card.then_view ?? {}, ["hide"]) }
        : { run_to: way === "end" ? way : nextUpdate(card), then_view: { ...card.then_view, hide: [] } },
  },
  hidden: {
    read(card) {
      const lifted = namesIn(card.view?.conceal).filter((mark) => !stillConcealed(card).includes(mark))
      return lifted.length ? Object.keys(HIDDEN).find((name) => lifted.includes(HIDDEN[name][0])) : "nothing"
    },
    write(card, name) {
      const always = stillConcealed(card).filter((mark) => mark !== HIDDEN[name][0])
      const then_view = { ...card.then_view, conceal: name === "nothing" ? null : always }
      return { view: { ...card.view, conceal: [...new Set([...always, ...HIDDEN[name]])] }, then_view }
    },
  },
}
