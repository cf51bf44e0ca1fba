// "Copy this scene as a card": what is on screen, in the TOML of a lesson file.

import { sceneKeysOf } from "lab/document/scene-keys.js"
import { byId, copyText, download } from "lab/dom.js"

export const NEW_LESSON = 'version = 2\ntitle = "My lesson"\n\n'
const WORDS = { title: "A title", text: "What the room sees.", question: "", answer: "" }

/** @param {Actions} actions @returns {Promise<string>} */
export const cardOf = (actions) => actions.ask("write_card", { card: { ...WORDS, ...sceneKeysOf(actions.now()) } })

/** @param {Actions} actions @returns {NonNullable<Part["commands"]>} */
export function sceneCardCommands(actions) {
  const field = byId("scene-card-text")
  const copyCard = () => copyText("scene-card-text", "copy-card")
  return {
    copyCard,
    async sceneAsCard() {
      actions.pause()
      await actions.settled()
      field.value = await cardOf(actions)
      byId("scene-card").showModal()
      copyCard()
    },
    saveCard: () => download("my-lesson.toml", NEW_LESSON + field.value, "application/toml"),
  }
}
