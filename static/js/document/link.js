// A document as a link, and back. docs/links-and-files.md describes the form.

import { cached } from "lab/cache.js"
import { addedLessons, config } from "lab/config.js"
import { emptyDocument, ownPointsOf } from "lab/document/changes.js"
import { sealed, unsealed } from "lab/document/checkpoint.js"
import { hashOf } from "lab/model/packing.js"

/** Mail programs and course pages mangle longer ones. */
export const LONGEST_LINK = 8000
const PARTIAL = "This address does not hold all of the work, which is too large for a link. Ask for it as a saved file."
const OTHER_WEIGHTS = "The link was changed or cut short, so the run is trained again, without the weights in the link."
// What a sentence may leave stuck to a link's end.
const PUNCTUATION = /([).,;:!?'’”]|%22|%E2%80%9[9D])+$/
// Added by mail programs and by Moodle.
const FOREIGN = /^(utm_.*|fbclid|gclid|forcedownload)$/

/** @param {Values} pairs */
function joined(pairs) {
  const escaped = (/** @type {unknown} */ value) =>
    new URLSearchParams({ "": String(value) })
      .toString()
      .slice(1)
      .replace(/%(2C|3B|3A)/g, decodeURIComponent)
  return Object.entries(pairs)
    .filter(([, value]) => value !== null && value !== undefined && String(value) !== "")
    .map(([name, value]) => `${name}=${escaped(value)}`)
    .join("&")
}

/** @param {string} base @param {Values} query @param {Values} fragment */
function linkTo(base, query, fragment = {}) {
  const [asked, held] = [joined(query), joined(fragment)]
  return `${base}${asked && `?${asked}`}${held && `#v=${config.version}&${held}`}`
}

/** Tells one set of points from another: their count, and the hash of their text. */
export const fingerprintOf = cached((/** @type {number[][]} */ rows) => `${rows.length}-${hashOf(rows.join(";"))}`)

/** The name of a column that was left out may be private, so only their count is passed on.
 * @param {OwnPoints} points @returns {OwnPoints} */
export const forOthers = (points) => (points.unused ? { ...points, unused: points.unused.map(() => "") } : points)

/** Its arrays are in the base64 that needs no escapes in a link. @param {Checkpoint} checkpoint */
function checkpointText({ frame, visit, updates, size, seal, weights, memory }) {
  const text = [frame, visit, updates, size, seal, weights, memory].join()
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "").replace(/,$/, "")
}

/** @param {string} text @returns {Checkpoint} */
function checkpointIn(text) {
  const [frame, visit, updates, size] = numbersIn(text)
  const [seal = "", ...arrays] = text.replaceAll("-", "+").replaceAll("_", "/").split(",").slice(4)
  const [weights = "", memory = ""] = arrays.map((array) => array.padEnd(4 * Math.ceil(array.length / 4), "="))
  return { frame, visit, updates, size, seal, weights, memory }
}

/** The points come last, after their count, so that a link that was cut short shows it. A link that leaves them out
 * has their fingerprint. @param {string} base @param {LabDocument} doc
 * @param {boolean} isPartial whether the document lacks some of the work on screen */
export function linkOf(base, doc, hasPoints = true, isPartial = false) {
  const { settings, edits, moment, view, pins, checkpoint } = sealed(doc)
  const own = ownPointsOf(doc)
  const { rows, ...about } = (hasPoints && own && forOthers(own)) || { rows: null }
  const chosenView = Object.entries(view).filter(([name, value]) => `${value}` !== `${config.viewDefaults[name]}`)
  return linkTo(
    base,
    { ...settings, ...Object.fromEntries(chosenView) },
    {
      partial: isPartial ? "on" : null,
      omitted: own && !hasPoints ? fingerprintOf(own.rows) : null,
      count: settings.dataset === "own" ? (rows?.length ?? 0) : null,
      at: moment.visit || moment.phase ? [moment.frame, moment.visit, ...(moment.phase ? [moment.phase] : [])] : null,
      book: doc.book,
      about: rows && JSON.stringify(about),
      pins: pins.length ? JSON.stringify(pins) : null,
      edits: edits.length ? JSON.stringify(edits) : null,
      checkpoint: checkpoint && checkpointText(checkpoint),
      points: rows?.join(";"),
    },
  )
}

/** A lesson's text comes after its length and before a line break, so that neither a cut nor punctuation can change it.
 * @param {string} base @param {Bookmark} bookmark */
export function cardLinkOf(base, { name, text, card, revealed }) {
  const held = text === null ? {} : { length: text.length, lesson: `${text}\n` }
  return linkTo(base, { lesson: name, card }, { revealed: revealed ? "on" : null, ...held })
}

/** The card that an address names, if any. With no length, it cannot be told whether punctuation at its end belongs to
 * the text, so there may be two readings. There are none if it is cut short. @param {string} address @returns {Bookmark[] | null} */
export function bookmarksIn(address) {
  const link = linkIn(address)
  const { lesson: name, card } = settingsIn(link).view
  if (!name) return null
  const fragment = fragmentOf(link)
  const place = { name, card: Math.trunc(Number(card)) || 1, revealed: fragment.get("revealed") === "on" }
  const [text, length] = [fragment.get("lesson"), Number(fragment.get("length"))]
  // The page's own copy is the one that a teacher corrects by publishing again.
  if (addedLessons.has(name)) return [{ ...place, text: null }]
  if (length) return text?.slice(length) === "\n" ? [{ ...place, text: text.slice(0, length) }] : []
  if (text === null) return name === "own" ? [] : [{ ...place, text }]
  return [...new Set([text, fragmentOf(new URL(address)).get("lesson")])].map((text) => ({ ...place, text }))
}

/** @param {string} address */
export const linkIn = (address) => new URL(address.replace(PUNCTUATION, ""))

/** The link's settings alone, as text for the service to check. @param {URL} link @returns {LabDocument} */
export function settingsIn(link) {
  const doc = emptyDocument()
  for (const [name, value] of link.searchParams) {
    const part = Object.hasOwn(config.viewDefaults, name) ? doc.view : doc.settings
    if (!FOREIGN.test(name) && `${name}=${value}` !== "embed=1") part[name] = value
  }
  return doc
}

/** @param {URL} link */
export const fragmentOf = (link) => new URLSearchParams(link.hash.slice(1))

/** @param {string} text */
const numbersIn = (text) => text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN))

/** The whole points of a link, and a sentence if some are missing. @param {URL} link */
function rowsIn(link) {
  const fragment = fragmentOf(link)
  const rows = (fragment.get("points") ?? "").split(";").filter(Boolean).map(numbersIn)
  const last = rows.at(-1)
  const endsHalfway = last !== undefined && (last.length < 3 || last.some(Number.isNaN))
  if (endsHalfway) rows.pop()
  const count = Number(fragment.get("count"))
  // Share in format 1 gave no count, but spelled out every setting, and always wrote `about` after the points.
  const lostItsEnd = rows.length > 0 && !fragment.has("about") && link.searchParams.has("attempt")
  if (!(endsHalfway || lostItsEnd || rows.length < count)) return { rows }
  const held = count ? `${rows.length} of its ${count}` : `its first ${rows.length}`
  return { rows, problem: `The link is cut short: it holds only ${held} points.` }
}

/** All that is whole in a link, and a sentence for each part that is not.
 * @param {URL} link @returns {{doc: LabDocument, problems: string[]}} */
export function documentIn(link) {
  const fragment = fragmentOf(link)
  const { rows, problem } = rowsIn(link)
  const problems = problem ? [problem] : []
  /** @param {string} name @param {unknown} otherwise */
  const parsed = (name, otherwise) => {
    try {
      return fragment.has(name) ? JSON.parse(fragment.get(name) ?? "") : otherwise
    } catch {
      problems.push(`The link's “${name}” part is damaged: it may have been cut short.`)
      return otherwise
    }
  }
  /** @type {OwnPoints | null} */
  const points = rows.length || fragment.has("about") ? { ...parsed("about", {}), rows } : null
  const [frame, visit, phase] = numbersIn(fragment.get("at") ?? "0,0")
  const checkpoint = fragment.get("checkpoint")
  const run = {
    edits: parsed("edits", []),
    moment: { frame, visit, ...(phase && { phase }) },
    ...(checkpoint && { checkpoint: checkpointIn(checkpoint) }),
  }
  const doc = settingsIn(link)
  const settings = { ...(points && { dataset: "own" }), ...doc.settings }
  // With a part missing, the edits and the moment would be those of another run.
  const whole = {
    ...(problems.length ? {} : run),
    version: parsed("v", link.hash || settings.dataset === "own" ? 1 : config.version),
    pins: parsed("pins", []),
    ...(fragment.has("book") && { book: String(fragment.get("book")) }),
  }
  const read = unsealed({ ...doc, settings, points, ...whole })
  if (checkpoint && !read.checkpoint && !problems.length) problems.push(OTHER_WEIGHTS)
  if (fragment.has("partial")) problems.push(PARTIAL)
  return { doc: read, problems }
}
