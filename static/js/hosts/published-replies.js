// The replies that a published file holds, so that the usual links open while the engine starts.
// app/hosts/published/page.py chooses them.

import { addedLessons } from "lab/config.js"
import { emptyDocument } from "lab/document/changes.js"
import { unpacked } from "lab/hosts/published-parts.js"

/** @type {Promise<string> | undefined} */
let text
/** Parsed afresh each time, because the page changes a reply. @returns {Promise<{asked: any, reply: any}[]>} */
async function held() {
  text ??= unpacked("replies").then((response) => response?.text() ?? "[]")
  // The engine tells of a damaged file.
  return JSON.parse(await text.catch(() => "[]"))
}

/** @param {string} op @param {any} given */
function keyOf(op, { name, number, source, document }) {
  if (op === "card") return JSON.stringify([name, number])
  const { version, settings, points, edits, moment, view, pins, requested } = { ...emptyDocument(), ...document }
  // A card's scene is the same in a frame or in Present.
  const linksView = source === "link" && view
  return JSON.stringify([source, version, settings, points?.rows, edits, moment, linksView, pins, requested])
}

/** The reply that the file holds for a request, if any. @param {string} op @param {any} given */
export async function heldReply(op, given) {
  const isKnown = op === "open" || (op === "card" && given.text === (addedLessons.get(given.name) ?? null))
  const key = isKnown && keyOf(op, given)
  const reply = (await held()).find(({ asked }) => keyOf(op, asked) === key)?.reply
  if (reply && given.source === "edit") reply.document.view = given.document.view
  return reply
}
