// Changes to the lesson that is being written. Each gives a new draft, so the old one can serve Undo.

import { config } from "lab/config.js"
import { overlayOf } from "lab/document/lesson.js"
import { forOthers } from "lab/document/link.js"
import { FIELDS, nextUpdate } from "lab/features/editor/fields.js"
import { figuresOf } from "lab/figures/shown.js"
import { hashOf } from "lab/model/packing.js"

/** As in app/lessons/drafts.py, with the place of the card that is in the form, from 0.
 * @typedef {{version: number, title: string, points: Values, card: Values[], at: number}} Draft */

export const SCENE_KEYS = ["settings", "view", "points", "edits", "pins", "checkpoint", "start_at"]
/** View parameters that belong to the visit, and not to a card. */
const LEFT_OUT = ["present", "embed", "lesson", "card", "answers"]
/** As on most built-in cards, the question stands alone, and Train comes with the answer. */
const USUAL_CARD = { run_to: "end", view: { hide: "train", conceal: null }, then_view: { hide: [] } }
/** @type {Draft} */
export const NEW_DRAFT = { version: 2, title: "My lesson", points: {}, card: [USUAL_CARD], at: 0 }

/** Takes out the card that is in the form, and puts these at a place, which must then have a card.
 * @param {Draft} draft @param {number} at @param {Values[]} cards @returns {Draft} */
export function withCardsAt(draft, at, ...cards) {
  const card = draft.card.filter((_, place) => place !== draft.at)
  card.splice(at, 0, ...cards)
  return card[at] ? { ...draft, card, at } : draft
}

/** @param {Draft} draft @param {Values} keys */
export const withKeys = (draft, keys) => withCardsAt(draft, draft.at, { ...draft.card[draft.at], ...keys })

/** Adds a card with no words, and the scene of the card before it. @param {Draft} draft @returns {Draft} */
export function withNewCard(draft) {
  const card = draft.card[draft.at]
  const scene = Object.fromEntries(SCENE_KEYS.map((key) => [key, card[key]]))
  const added = { ...USUAL_CARD, ...scene, view: { ...card.view, ...USUAL_CARD.view } }
  return { ...withCardsAt(draft, draft.at, card, added), at: draft.at + 1 }
}

/** The scene on screen, in the keys of a card. One that it does not need is undefined. @param {Now} now @returns {Values} */
export function sceneKeysOf({ snapshot, scene, lesson, step }) {
  const { settings, points, edits, moment, view, pins, checkpoint } = snapshot()
  const needsWeights = !scene.model.architecture.isReproducible
  const held = needsWeights && checkpoint && { ...checkpoint, made_for: { settings, edits, start_at: moment } }
  const isOnUpdate = ["start", "update"].includes(step.kind)
  const chosen = Object.entries({ ...view, ...overlayOf(lesson) }).filter(
    ([name, value]) => !LEFT_OUT.includes(name) && `${value}` !== `${config.viewDefaults[name]}`,
  )
  const keys = {
    start_at: isOnUpdate && !edits.length && !held ? moment.frame : moment,
    settings: Object.keys(settings).length && settings,
    view: chosen.length && Object.fromEntries(chosen),
    points: settings.dataset === "own" && points && forOthers(points),
    edits: edits.length && edits,
    pins: pins.length && pins,
    checkpoint: held,
  }
  return Object.fromEntries(Object.entries(keys).map(([name, value]) => [name, value || undefined]))
}

/** What the card hides, and its pace, are no part of its scene. Points that no card uses any more are let go.
 * @param {Draft} draft @param {Values} scene from `sceneKeysOf` @returns {Draft} */
export function withScene(draft, scene) {
  const card = draft.card[draft.at]
  const { hide, conceal, speed } = card.view ?? USUAL_CARD.view
  const view = { ...scene.view, tab: scene.view?.tab === "own" ? null : scene.view?.tab, hide, conceal, speed }
  const run_to = FIELDS.reveal.read(card) === "update" ? nextUpdate(scene) : card.run_to
  const points = scene.points && hashOf(JSON.stringify(scene.points))
  const changed = withKeys(draft, { ...scene, view, run_to, points })
  /** @type {Values} */
  const sets = { ...draft.points, [points]: scene.points }
  return { ...changed, points: Object.fromEntries(changed.card.map(({ points }) => [points, sets[points]])) }
}

/** The panel stays only if the writer chose it. @param {Now} now */
export function firstDraft(now) {
  const scene = sceneKeysOf(now)
  const isChosen = now.doc.view.figures?.length || !["step", "own"].includes(now.view.tab)
  const figures = figuresOf(now.view).filter((name) => isChosen || name !== "panel")
  return withScene(NEW_DRAFT, { ...scene, view: { ...scene.view, figures: figures.join() } })
}

/** @param {Lesson} lesson @param {Actions} actions @returns {Promise<Draft>} */
export const copyOf = async ({ name, text, card }, { ask }) => ({
  ...(await ask("draft", { name, text })),
  at: card.number - 1,
})
