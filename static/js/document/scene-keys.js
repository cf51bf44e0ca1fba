// The scene on screen, in the keys of a lesson's card.

import { config } from "lab/config.js"
import { overlayOf } from "lab/document/lesson-layer.js"
import { forOthers } from "lab/document/link.js"

/** View parameters that belong to the visit, and not to a card. */
const LEFT_OUT = ["present", "embed", "lesson", "card", "answers"]

/** Every key that sets a scene. One that this scene does not need is undefined. @param {Now} now @returns {Values} */
export function sceneKeysOf({ snapshot, scene, lesson, step }) {
  const { settings, points, edits, moment, view, pins, checkpoint } = snapshot()
  // Only through hidden layers does rounding make another computer's run differ.
  const held = scene.hidden && checkpoint && { ...checkpoint, made_for: { settings, edits, start_at: moment } }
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
