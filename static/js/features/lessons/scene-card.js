// "Copy this scene as a card": what is on screen, in the TOML of a lesson file.

import { config } from "lab/config.js"
import { overlayOf } from "lab/document/lesson-layer.js"
import { byId, copyText, download } from "lab/dom.js"

export const NEW_LESSON = 'version = 2\ntitle = "My lesson"\n\n'
/** View parameters that belong to the visit, and not to a card. */
const LEFT_OUT = ["present", "embed", "lesson", "card", "answers"]

/** @param {any} value @returns {string} */
function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`
  // TOML reads JSON's numbers and strings, but for one control character.
  if (typeof value !== "object") return JSON.stringify(value).replaceAll("\x7f", "\\u007f")
  const pairs = Object.entries(value).filter(([, part]) => part !== null && part !== undefined)
  return `{ ${pairs.map(([name, part]) => `${name} = ${toml(part)}`).join(", ")} }`
}

/** @param {Now} now */
export function cardOf({ snapshot, scene, lesson, step }) {
  const { settings, points, edits, moment, view, pins, checkpoint } = snapshot()
  // Only through hidden layers does rounding make another computer's run differ.
  const held = scene.hidden && checkpoint && { ...checkpoint, made_for: { settings, edits, start_at: moment } }
  const isOnUpdate = ["start", "update"].includes(step.kind)
  const chosen = Object.entries({ ...view, ...overlayOf(lesson) }).filter(
    ([name, value]) => !LEFT_OUT.includes(name) && `${value}` !== `${config.viewDefaults[name]}`,
  )
  const keys = {
    title: "A title",
    text: "What the room sees.",
    settings: Object.keys(settings).length && settings,
    view: chosen.length && Object.fromEntries(chosen),
    points: settings.dataset === "own" && points,
    edits: edits.length && edits,
    pins: pins.length && pins,
    start_at: isOnUpdate && !edits.length && !held ? moment.frame : moment,
    checkpoint: held,
  }
  const lines = Object.entries(keys).map(([name, value]) => (value ? `${name} = ${toml(value)}\n` : ""))
  return `[[card]]\n${lines.join("")}`
}

/** @param {Actions} actions @returns {NonNullable<Part["commands"]>} */
export function sceneCardCommands(actions) {
  const field = byId("scene-card-text")
  const copyCard = () => copyText("scene-card-text", "copy-card")
  return {
    copyCard,
    async sceneAsCard() {
      actions.pause()
      await actions.settled()
      field.value = cardOf(actions.now())
      byId("scene-card").showModal()
      copyCard()
    },
    saveCard: () => download("my-lesson.toml", NEW_LESSON + field.value, "application/toml"),
  }
}
