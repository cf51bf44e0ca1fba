// What a link shows while the engine starts: its scene, if the file holds that, or else at least its points.
// app/hosts/published/page.py chooses what is held.

import { addedLessons, config, firstScene } from "lab/config.js"
import { emptyDocument } from "lab/document/changes.js"
import { documentIn, linkIn } from "lab/document/link.js"
import { byId, html } from "lab/dom.js"
import { drawIn } from "lab/drawing/svg.js"
import { unpacked } from "lab/hosts/published-parts.js"
import { Scene } from "lab/model/scene.js"
import { Backdrop } from "lab/picture/backdrop.js"
import { sharesScale, windowOf } from "lab/picture/framing.js"
import { Viewport } from "lab/picture/viewport.js"

const OF_THE_MODEL = ["features", "rescaling", "hidden", "hidden_activation"]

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

/** A scene with the points that a link asks for, if they can be told without the engine. @param {LabDocument} doc */
async function sceneWithPointsOf({ settings, points }) {
  const plain = (await held()).filter(({ asked }) => asked.source === "link").map(({ reply }) => reply)
  /** @param {string} name */
  const ofDataset = (name) => plain.findLast((reply) => reply.settings.dataset === name)
  if (points?.rows.length && settings.dataset === "own") {
    const isSimple = !points.inputs && (points.classes?.length ?? 2) === 2 && settings.predict !== "number"
    /** @param {number[]} row */
    const isPoint = (row) => row.every(Number.isFinite) && [0, 1].includes(row[2])
    if (!isSimple || !points.rows.every(isPoint)) return null
    const about = { axes: points.axes?.map(String) ?? ["x₁", "x₂"], isMeasured: Boolean(points.from_file) }
    return Scene.fromServer({ ...ofDataset("xor").scene, ...about }).withPoints(points)
  }
  const resolved = (settings.dataset ?? "own") === "own" ? firstScene : ofDataset(settings.dataset)
  const names = config.sceneSettings.filter((name) => name in settings && !OF_THE_MODEL.includes(name))
  const isSame = resolved?.scene && names.every((name) => settings[name] === `${resolved.settings[name]}`)
  return isSame ? Scene.fromServer(resolved.scene) : null
}

/** Draws the address's points in the empty picture, and gives the function that takes them away. */
export function previewLink() {
  byId("picture").insertAdjacentHTML("beforeend", html`<div id="link-points"></div>`.text)
  const element = byId("link-points")
  element.style.cssText = "position: absolute; inset: -1px 0 0 -1px"
  const { doc } = documentIn(linkIn(location.href))
  /** @param {Scene | null} scene */
  function draw(scene) {
    if (!scene || scene.imageSide || !element.isConnected) return
    drawIn("link-points", "The link's points", (sketch) => {
      const window = windowOf(scene, doc.points?.window)
      const isEven = sharesScale({ scene, view: config.viewDefaults, lesson: null }, window)
      const backdrop = new Backdrop(new Viewport(scene, window, sketch.width, sketch.height, sketch.rem, isEven))
      Object.assign(sketch, backdrop.blank())
    })
  }
  // The engine will say what is wrong with a damaged link.
  const isPlainAddress = !location.search && !location.hash
  if (!doc.view.lesson && !isPlainAddress)
    sceneWithPointsOf(doc)
      .then(draw)
      .catch(() => {})
  return () => element.remove()
}
