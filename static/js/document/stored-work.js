// The work out and back in, as a link or a file. Either takes a lesson whole, or has no trace of one.

import { config, firstScene } from "lab/config.js"
import { isAnswerSheet } from "lab/document/answers.js"
import { ownPointsOf, without } from "lab/document/changes.js"
import { sealed, unsealed } from "lab/document/checkpoint.js"
import { bookmarkOf } from "lab/document/lesson.js"
import {
  bookmarksIn,
  cardLinkOf,
  documentIn,
  fingerprintOf,
  forOthers,
  fragmentOf,
  LONGEST_LINK,
  linkIn,
  linkOf,
  settingsIn,
} from "lab/document/link.js"
import { grouped } from "lab/numbers.js"
import { START } from "lab/playback/moments.js"
import { Refusal } from "lab/state/connection.js"

const SHORT_CHECKPOINT = 200 // characters
const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"]
const CUT_LESSON =
  "The link is cut short: it does not hold all of its lesson. Ask for it again, or for the lesson's file."

/** @param {string | null} address */
export const isThisComputer = (address) => THIS_COMPUTER.includes(new URL(address ?? "about:blank").hostname)

/** The work with every setting spelled out, so that a later default cannot change it. A card's scene stays as its
 * lesson wrote it. @param {Now} now @returns {LabDocument} */
function spelledOut({ snapshot, resolved, lesson, isPending }) {
  const doc = snapshot()
  const read = isPending || lesson ? {} : without(resolved.settings, ["threshold", ...resolved.leftToTheLab])
  const settings = Object.entries({ ...read, ...doc.settings }).filter(([, value]) => value !== null)
  return { ...doc, settings: Object.fromEntries(settings), view: without(doc.view, ["present"]) }
}

/** Rounding grows only through hidden layers, so a link to another model spares itself a long checkpoint.
 * @param {LabDocument} doc @returns {LabDocument} */
function forALink(doc) {
  const { checkpoint, settings } = doc
  const isLong = checkpoint && checkpoint.weights.length + checkpoint.memory.length > SHORT_CHECKPOINT
  return isLong && !settings.hidden ? { ...doc, checkpoint: undefined } : doc
}

/** The link to what is on screen, and a shorter one that works only in a lab that has the same points or lesson.
 * Either is null if it would be too long. @param {string} base @param {Pick<Now, "doc" | "lesson">} now */
export function linksOf(base, { doc, lesson }) {
  const bookmark = lesson && bookmarkOf(lesson, doc)
  const own = ownPointsOf(doc)
  // Writing out a lesson's pictures or a file's pixels, only to find the link too long, would take a second.
  const numbers = own ? own.rows.length * (3 + (own.inputs?.names.length ?? 0)) : 0
  const mayFit = (bookmark ? (bookmark.text?.length ?? 0) : 2 * numbers) <= LONGEST_LINK
  const links = bookmark
    ? [mayFit && cardLinkOf(base, bookmark), cardLinkOf(base, { ...bookmark, text: null })]
    : [mayFit && linkOf(base, forALink(doc)), linkOf(base, forALink(doc), false)]
  const [whole, short] = links.map((link) => (link && link.length <= LONGEST_LINK ? link : null))
  return { whole, short }
}

/** @param {string} base @param {Now} now */
export const sharedLinksOf = (base, now) => linksOf(base, { ...now, doc: spelledOut(now) })

/** Another lab has other `--data`, so a card on those takes them along, unless they are the document's own points.
 * @param {Lesson} lesson @param {LabDocument} doc @param {Now} now */
function savedLesson(lesson, doc, { answerSheet, answers }) {
  const labPoints = lesson.card.hasLabPoints ? lesson.card.before?.points : null
  const points = labPoints && labPoints !== ownPointsOf(doc) ? forOthers(labPoints) : undefined
  return { ...bookmarkOf(lesson, doc), points, sheet: { ...answerSheet, [lesson.sheetKey]: answers } }
}

/** @param {Now} now */
export function savedText(now) {
  const doc = spelledOut(now)
  const points = forOthers(ownPointsOf(doc) ?? now.scene.asOwnPoints())
  const lesson = now.lesson ? savedLesson(now.lesson, doc, now) : undefined
  // Only the service can work a new setting into the run, so one that is waiting for it is saved apart.
  const pending = now.pendingSettings.size ? Object.fromEntries(now.pendingSettings) : undefined
  return JSON.stringify({ format: config.format, ...sealed(doc), points, lesson, pending })
}

/** Before format 3, work saved on a card held what the card hid, and not the card. Only a card set `embed` to "off".
 * @param {any} doc @returns {Values} */
function viewWithoutCard({ version, view }) {
  const isFromCard = version < 3 && view?.embed === "off" && Array.isArray(view.hide)
  return isFromCard ? without(view, ["hide", "conceal", "embed"]) : view
}

/** @param {any} raw @returns {Bookmark} */
function readBookmark(raw) {
  const { name, text = null, card = 1, revealed, answers = {}, sheet = {} } = Object(raw)
  /** @param {any} practice */
  const isPractice = ({ answers, moment }) =>
    typeof answers === "string" &&
    [moment?.frame, moment?.visit].every((count) => Number.isInteger(count) && count >= 0)
  const isWhole =
    typeof name === "string" &&
    (text === null || typeof text === "string") &&
    Number.isInteger(card) &&
    isAnswerSheet(sheet) &&
    answers instanceof Object &&
    Object.values(answers).every((given) => !given?.practice || isPractice(given.practice))
  if (!isWhole)
    throw new Refusal(
      "The lesson in that file is damaged: it needs a name, a card's number, and its answers as they were saved.",
    )
  return { name, text, card, revealed: revealed === true, answers, sheet }
}

/** @param {Lab} lab @param {Blob} file */
export async function openSaved(lab, file) {
  if (file.size > config.maxBytes) throw new Refusal("That file is too large to be saved work.")
  const raw = await new Response(file).json().catch(() => {
    throw new Refusal("That file is damaged, or not saved work: it is not valid JSON.")
  })
  const { lesson, pending, ...parts } = Object(raw)
  const doc = unsealed({ points: null, ...parts, view: viewWithoutCard(parts) })
  const bookmark = lesson && parts.version <= config.version ? readBookmark(lesson) : null
  const points = lesson?.points ?? (doc.settings?.dataset === "own" ? doc.points : undefined)
  const choosePending = () => {
    for (const [name, value] of Object.entries(Object(pending)))
      if (Object.hasOwn(config.consequences, name)) lab.setSetting(name, value)
  }
  await lab.queue.add(async () => {
    lab.pause()
    const refusal = bookmark && (await refusalOf(lab.lessons.open({ ...bookmark, points }, doc)))
    if (!bookmark || refusal) await lab.open(doc, "file", null)
    choosePending()
    if (refusal) lab.notices.say("link", `The work opened without its lesson. ${refusal.message}`)
  })
}

/** @param {Promise<unknown>} outcome @returns {Promise<Refusal | null>} */
export const refusalOf = (outcome) =>
  outcome.then(
    () => null,
    (error) => (error instanceof Refusal ? error : Promise.reject(error)),
  )

/** @param {Lab} lab @param {URL} link */
async function openDocumentIn(lab, link) {
  const { doc, problems } = documentIn(link)
  const view = without(doc.view, ["lesson", "card"])
  const refusal = await refusalOf(lab.open({ ...doc, view }, "link", null))
  if (refusal) {
    await lab.open({ ...settingsIn(link), view }, "link", null)
    problems.push(refusal.message, "Only the link's settings apply.")
  }
  const [omitted, points] = [fragmentOf(link).get("omitted"), ownPointsOf(lab.doc)]
  if (omitted && omitted !== fingerprintOf(points?.rows ?? [])) {
    await lab.open({ ...lab.doc, edits: [], moment: START, pins: [] }, "edit")
    problems.push(
      `The link was made on ${grouped(Number.parseInt(omitted, 10) || 0)} points, too many for it to hold.`,
      points ? "This lab's points differ, so the run starts afresh on them." : "This lab does not have them.",
      "Ask for the work as a saved file.",
    )
  }
  if (problems.length) lab.notices.say("link", problems.join(" "))
}

/** A lesson opens over the work on screen, so that leaving it returns there. Call it from the queue.
 * @param {Lab} lab @param {string} address */
export async function openLink(lab, address) {
  const [link, bookmarks] = [linkIn(address), bookmarksIn(address)]
  lab.notices.clear("link")
  if (!bookmarks || !lab.isLoaded) await openDocumentIn(lab, link)
  else if (settingsIn(link).view.present === "on") lab.setView({ present: "on" })
  if (!bookmarks) return
  let problem = CUT_LESSON
  for (const bookmark of bookmarks) {
    const refusal = await refusalOf(lab.lessons.open(bookmark))
    if (!refusal) return
    problem = bookmark.text ? `${refusal.message} The link may have been cut short.` : refusal.message
  }
  lab.notices.say("link", problem)
}

/** To the lesson or the moment that a file was published at. Call it from the queue. @param {Lab} lab */
export async function goOnFromFirstScene(lab) {
  if (firstScene?.lesson) await lab.lessons.open({ name: firstScene.lesson, text: null, card: 1 })
  else if (firstScene?.later) await lab.open({ ...lab.doc, ...firstScene.later }, "link")
}
