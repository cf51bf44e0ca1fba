// The form's fields. Each reads and writes a card's own keys (docs/lessons.md), and leaves the others as they are.

import { without } from "lab/document/changes.js"
import { Mistyped, readNumber } from "lab/typing.js"

/**
 * @typedef {object} Field
 * @property {(card: Values) => unknown} read
 * @property {(card: Values, value: string) => Values} write gives the keys that change
 * @property {(card: Values) => unknown} [when] whether the form shows it
 */

const ASKING_KEYS = ["choices", "right", "guess", "within", "room"]
const SCENE_KEYS = ["settings", "view", "points", "edits", "pins", "checkpoint", "start_at", "run_to", "then_view"]
const IN_THE_FORM = ["title", "question", "text", "answer", "alt", ...ASKING_KEYS, ...SCENE_KEYS]
/** With any of these, a card shows a scene beside its picture. See `SCENE_KEYS` in app/lessons/staging.py. */
const BESIDE_A_PICTURE = [...SCENE_KEYS, "then", "task", "room", "slider"]
const MISTAKES = ["headline", "rings", "residuals", "ending", "panel"]
/** The marks that each choice conceals. The first of them tells which choice was made. @type {Record<string, string[]>} */
const HIDDEN = { line: ["line", "shading", "arrow", "trail", ...MISTAKES], mistakes: MISTAKES, nothing: [] }
/** As on most built-in cards: the question stands alone, and Train comes with the answer. */
export const USUAL_CARD = { run_to: "end", view: { hide: "train", conceal: "mark" }, then_view: { hide: [] } }

/** @param {string[]} keys */
const cleared = (keys) => Object.fromEntries(keys.map((key) => [key, undefined]))
/** A view's list may be written "a,b". @param {unknown} list */
const namesIn = (list) => `${list ?? ""}`.match(/[\w-]+/g) ?? /** @type {string[]} */ ([])
/** @param {Values} card @returns {string[]} */
export const choicesOf = ({ choices }) => (Array.isArray(choices) ? choices : [])
/** @param {Values} card */
const nextUpdate = ({ start_at = 0 }) => (start_at.frame ?? start_at) + 1
/** @param {Values} card */
const stillConcealed = ({ view, then_view }) => namesIn(then_view?.conceal ?? view?.conceal)

/** @param {string} key @param {Field["when"]} [when] @returns {Field} */
const plain = (key, when) => ({ read: (card) => card[key], write: (_, value) => ({ [key]: value }), when })

/** @param {number} at @returns {Field} */
const choice = (at) => ({
  read: (card) => choicesOf(card)[at],
  write: (card, value) => ({ choices: choicesOf(card).map((old, place) => (place === at ? value : old)) }),
  when: (card) => at < choicesOf(card).length,
})

/** What is not a number is passed on as it is, for Python to name. @param {string} text */
function numberIfAny(text) {
  try {
    return readNumber(text, "")
  } catch (error) {
    if (error instanceof Mistyped) return text
    throw error
  }
}

/** By the names of their controls. @type {Record<string, Field>} */
export const FIELDS = {
  ...Object.fromEntries(["title", "question", "text", "answer"].map((key) => [key, plain(key)])),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`choice${number}`, choice(number - 1)])),
  asking: {
    read: (card) =>
      choicesOf(card).length ? (card.right ? "choose" : "vote") : card.guess ? "guess" : card.room || "none",
    write(card, way) {
      const choices = choicesOf(card).length ? card.choices : ["Yes", "No"]
      const keys = { none: {}, choose: { choices, right: 1 }, vote: { choices }, guess: { guess: "updates" } }[way]
      const hill = way === "dot" && { view: { ...card.view, figures: "hill,picture" } }
      return { ...cleared(ASKING_KEYS), ...(keys ?? { room: way }), ...hill }
    },
  },
  right: { ...plain("right", (card) => card.right), write: (_, number) => ({ right: Number(number) }) },
  guess: plain("guess", (card) => card.guess),
  within: { ...plain("within", (card) => card.guess), write: (_, text) => ({ within: numberIfAny(text) }) },
  reveal: {
    read: (card) => (card.run_to === nextUpdate(card) ? "update" : (card.run_to ?? "still")),
    write(card, way) {
      const next = card.start_at === "end" ? "end" : nextUpdate(card)
      const others = without(card.then_view ?? {}, ["hide"])
      if (way === "still") return { run_to: undefined, then_view: others }
      return { run_to: way === "end" ? way : next, then_view: { ...others, hide: [] } }
    },
  },
  hidden: {
    read(card) {
      const lifted = namesIn(card.view?.conceal).filter((mark) => !stillConcealed(card).includes(mark))
      return lifted.length ? Object.keys(HIDDEN).find((name) => lifted.includes(HIDDEN[name][0])) : "nothing"
    },
    write(card, name) {
      const always = stillConcealed(card).filter((mark) => !HIDDEN[name].includes(mark))
      const then_view = { ...card.then_view, conceal: name === "nothing" ? undefined : always.join() }
      return { view: { ...card.view, conceal: [...always, ...HIDDEN[name]].join() }, then_view }
    },
  },
  alt: plain("alt", (card) => card.picture),
  alone: {
    read: (card) => (BESIDE_A_PICTURE.some((key) => card[key]) ? "beside" : "alone"),
    write: (_, place) => (place === "alone" ? cleared(BESIDE_A_PICTURE) : USUAL_CARD),
    when: (card) => card.picture,
  },
}

/** The keys that have no field, and can only be kept or removed. @param {Values} card */
export const otherKeysOf = (card) => Object.keys(card).filter((key) => card[key] && !IN_THE_FORM.includes(key))

/** A card with no words, on the scene of another. @param {Values} card @returns {Values} */
export function cardAfter({ settings, view, points, edits, pins, checkpoint, start_at }) {
  const scene = { settings, points, edits, pins, checkpoint, start_at }
  return { ...USUAL_CARD, ...scene, view: { ...view, ...USUAL_CARD.view } }
}

/** What the card hides, and its pace, are no part of its scene.
 * @param {Values} card @param {Values} scene from `sceneKeysOf` @returns {Values} */
export function withScene(card, scene) {
  const { hide, conceal, speed } = card.view ?? USUAL_CARD.view
  const tab = scene.view?.tab === "own" ? undefined : scene.view?.tab
  const changed = { ...card, ...scene, view: { ...scene.view, tab, hide, conceal, speed } }
  return FIELDS.reveal.read(card) === "update" ? { ...changed, run_to: nextUpdate(changed) } : changed
}
