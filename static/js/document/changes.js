// Changes to the document. Every function returns a new one. Most only ask, and app/experiment/document/changes.py
// decides what they reset. The page makes by itself only what a drag or an outage needs.

import { config } from "lab/config.js"
import { START } from "lab/playback/moments.js"

/** @typedef {{forgets: string[], recommends: boolean}} Consequence See app/experiment/settings/consequences.py. */
/** @typedef {{defaults: Values, isOnHandEdit: boolean, hasDiverged?: boolean}} Context What the service needs to know beside the document. */

// Among the settings to forget, this stands for all the values that the lab chose.
export const RECOMMENDED = "recommended"
const RECOMMEND = { recommend: true }
export const OF_THE_START = config.consequences.start.forgets

/** @returns {LabDocument} */
export function emptyDocument() {
  return { version: config.version, settings: {}, points: null, edits: [], moment: START, view: {}, pins: [] }
}

/** @param {Values} values @param {string[]} names */
export function without(values, names) {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)))
}

/** The settings that the edits up to this visit have changed. @param {Edit[]} edits @param {number} visit @returns {Values} */
export function editedSettings(edits, visit) {
  return Object.assign({}, ...edits.filter((edit) => edit.visit <= visit).map((edit) => edit.settings))
}

/** The own points, if they are the ones on screen. @param {LabDocument} doc */
export const ownPointsOf = (doc) => (doc.settings.dataset === "own" ? doc.points : null)

/** @param {LabDocument} one @param {LabDocument} other @param {string[]} names */
export function agreeOn(one, other, names) {
  return names.every((name) => `${one.settings[name] ?? ""}` === `${other.settings[name] ?? ""}`)
}

/** Whether two documents differ only in what leaves the weights alone. @param {LabDocument} one @param {LabDocument} other */
export function isSameRun(one, other) {
  const names = Object.keys(without({ ...one.settings, ...other.settings }, ["threshold"]))
  const editsOf = (/** @type {LabDocument} */ { edits }) =>
    JSON.stringify(edits.map(({ visit, weights, settings, carry_on }) => [visit, weights, settings ?? {}, carry_on]))
  return (
    !(one.requested || other.requested) &&
    one.version === other.version &&
    ownPointsOf(one) === ownPointsOf(other) &&
    agreeOn(one, other, names) &&
    editsOf(one) === editsOf(other)
  )
}

/** Whether two documents hold the same work, at the same moment. @param {LabDocument} one @param {LabDocument} other */
export function isSameWork(one, other) {
  /** @param {LabDocument} doc */
  const rest = ({ pins, moment, settings }) => JSON.stringify([pins, moment.frame, moment.visit, settings.threshold])
  return isSameRun(one, other) && one.points === other.points && rest(one) === rest(other)
}

/** @param {LabDocument} doc @param {number} visit @returns {Values} */
const settingsAt = (doc, visit) => ({ ...doc.settings, ...editedSettings(doc.edits, visit) })

/** Back to the start, under the rule as the edits up to `visit` left it: by default, as the user last chose it.
 * @param {LabDocument} doc @param {number} visit @returns {LabDocument} */
export function reset(doc, visit = Infinity) {
  const settings = settingsAt(doc, visit)
  // A practising student's answers belong to one run.
  const view = doc.view.answers ? without(doc.view, ["answers"]) : doc.view
  const isNewRule = JSON.stringify(settings) !== JSON.stringify(doc.settings)
  const { checkpoint: _leftBehind, ...rest } = doc
  return { ...rest, settings, edits: [], moment: START, view, ...(isNewRule && RECOMMEND) }
}

/** The service makes this change when it reads the document. See `CHANGES` in app/service/first_scene.py.
 * @param {LabDocument} doc @param {string} kind @param {Values} given @returns {LabDocument} */
const requesting = (doc, kind, given) => ({ ...doc, requested: [...(doc.requested ?? []), [kind, given]] })

/** @param {LabDocument} doc @param {string} name @param {any} value null leaves it to the lab again
 * @param {Context} context @returns {LabDocument} */
export function withSetting(doc, name, value, { defaults, isOnHandEdit, hasDiverged = false }) {
  // The threshold is dragged and leaves the run alone, so it need not wait for the service.
  if (name === "threshold") return { ...doc, settings: { ...doc.settings, threshold: value } }
  return requesting(doc, "setting", { name, value, defaults, is_on_hand_edit: isOnHandEdit, has_diverged: hasDiverged })
}

/** A fresh run, under the rule on screen with these changes.
 * @param {LabDocument} doc @param {Values} changes @param {string[]} forgotten */
export const restart = (doc, changes, forgotten = []) => requesting(doc, "restart", { changes, forgotten })

/** @param {LabDocument} doc @param {string} name in app/experiment/document/changes.py @param {Scene} scene */
export const withModel = (doc, name, scene) => requesting(doc, "model", { name, is_gate: scene.isGate })

/** @param {LabDocument} doc @param {boolean} isOnHandEdit */
export const withWholeBatches = (doc, isOnHandEdit) =>
  requesting(doc, "whole batches", { is_on_hand_edit: isOnHandEdit })

/** What `restart` gives for dragged weights or drawn points, without the service.
 * @param {LabDocument} doc @param {Values} changes @param {string[]} forgets @returns {LabDocument} */
function restartHere(doc, changes, forgets) {
  const fresh = reset(doc, doc.moment.visit)
  const labsValues = fresh.settings.recommended ?? []
  const forgotten = forgets.includes(RECOMMENDED) ? [...forgets, ...labsValues, "rescaling"] : forgets
  const touched = [...forgotten, ...Object.keys(changes)]
  const settings = { ...without(fresh.settings, forgotten), ...changes }
  settings.recommended &&= labsValues.filter((/** @type {string} */ name) => !touched.includes(name))
  const isNewScene = touched.some((name) => config.sceneSettings.includes(name))
  // In a model of another shape, the chosen unit's or weight's number would point to a different one.
  const isNewShape = !agreeOn(doc, { ...doc, settings }, ["dataset", "features", "degree"])
  const marksAPart = fresh.view.unit || fresh.view.weight
  const view = isNewShape && marksAPart ? without(fresh.view, ["unit", "weight"]) : fresh.view
  return { ...fresh, settings, view, ...(isNewScene && { pins: [], ...RECOMMEND }) }
}

/** The settings that new points must not inherit. They include the defaults that a shared link spells out.
 * @param {LabDocument} doc @param {Values} defaults @param {OwnPoints | null} points the new ones */
function settingsOfOldData(doc, defaults, points) {
  const { settings } = doc
  const spelled = Object.keys(without(settings, ["hidden", "hidden_activation"])).filter(
    (name) => `${settings[name]}` === `${defaults[name]}`,
  )
  const wasMeasured = ownPointsOf(doc)?.from_file || config.measuredDatasets.includes(settings.dataset)
  if (settings.start === "optimum") spelled.push("start")
  return [...spelled, ...(wasMeasured || points?.from_file ? config.fittedSettings : [])]
}

/** Before the first visit, weights set by hand are the start. @param {LabDocument} doc @param {number[]} weights
 * @param {{weightSettings: string[]}} scene @param {boolean} isOnHandEdit @returns {LabDocument} */
export function withWeights(doc, weights, { weightSettings }, isOnHandEdit) {
  const { frame, visit } = doc.moment
  if (visit > 0) {
    const moment = { frame: isOnHandEdit ? frame : frame + 1, visit }
    return { ...withEdit(doc, { weights }, isOnHandEdit), moment }
  }
  const named = Object.fromEntries(weightSettings.map((name, place) => [name, weights[place]]))
  return restartHere(doc, weightSettings.length ? named : { weights }, config.weightSettings)
}

/** @param {Edit} edit */
const changesSomething = ({ weights, settings, carry_on }) => weights || carry_on || Object.keys(settings ?? {}).length

/** Takes back the hand edit on screen. `earlier` is the document that it was made on, which may hold one before it.
 * @param {LabDocument} doc @param {LabDocument | undefined} earlier @returns {LabDocument} */
export function withoutHandEdit(doc, earlier) {
  const { frame, visit } = doc.moment
  const here = (/** @type {LabDocument | undefined} */ { edits } = doc) => edits.find((edit) => edit.visit === visit)
  const weights = earlier && (!visit || earlier.moment.frame === frame) ? here(earlier)?.weights : undefined
  const edits = [...doc.edits.filter((edit) => edit.visit < visit), { ...here(), visit, weights }].filter(
    changesSomething,
  )
  if (visit > 0) return { ...doc, edits, moment: { frame: weights ? frame : frame - 1, visit } }
  const start = Object.entries(earlier?.settings ?? {}).filter(([name]) => config.weightSettings.includes(name))
  const settings = { ...without(doc.settings, config.weightSettings), ...Object.fromEntries(start) }
  return { ...doc, settings, edits, moment: START }
}

/** The weights that a hand set at the document's moment, if any. @param {LabDocument} doc @param {Scene} scene */
export function handWeights({ edits, moment, settings }, scene) {
  const edited = edits.find((edit) => edit.visit === moment.visit)?.weights
  if (edited || moment.visit > 0) return edited ?? null
  const named = scene.weightSettings.map((name) => settings[name])
  if (named.length && named.every((weight) => typeof weight === "number")) return named
  return Array.isArray(settings.weights) && named.every((weight) => weight === undefined) ? settings.weights : null
}

/** Whether a changed document can be previewed on the scene on screen, without the service.
 * @param {LabDocument} doc @param {LabDocument} shown @param {Scene} scene */
export function canBePreviewed(doc, shown, scene) {
  if (doc.requested) return false
  if (ownPointsOf(doc) && ownPointsOf(doc) !== ownPointsOf(shown))
    return agreeOn(doc, shown, ["features", "degree", "hidden", "hidden_activation"])
  const isSameStart = doc.moment.visit === 0 && agreeOn(doc, shown, [...OF_THE_START, "start"])
  return agreeOn(doc, shown, config.sceneSettings) && (isSameStart || handWeights(doc, scene) !== null)
}

/** An edit at this moment drops all that came later. @param {LabDocument} doc @param {Omit<Edit, "visit">} change @param {boolean} isOnHandEdit @returns {LabDocument} */
export function withEdit(doc, change, isOnHandEdit) {
  const { visit } = doc.moment
  const here = doc.edits.find((edit) => edit.visit === visit)
  const settings = { ...here?.settings, ...change.settings }
  const edit = { visit, ...(isOnHandEdit && { weights: here?.weights }), ...change, settings }
  return { ...doc, edits: [...doc.edits.filter((earlier) => earlier.visit < visit), edit] }
}

/** The number of classes, or 0 for a number to predict. @param {OwnPoints | null} points */
export function classCountOf(points) {
  if (points?.classes?.length === 0) return 0
  return points?.rows.reduce((most, row) => Math.max(most, row[2] + 1), points.classes?.length ?? 2)
}

/** `defaults` are given for a new set of points, and not for an edit of those on screen.
 * @param {LabDocument} doc @param {OwnPoints | null} points @param {Values | null} defaults @returns {LabDocument} */
export function withPoints(doc, points, defaults = null) {
  const forgotten = []
  if (defaults) forgotten.push(...settingsOfOldData(doc, defaults, points))
  if (defaults || doc.settings.dataset !== "own") forgotten.push(...config.consequences.dataset.forgets)
  if (doc.settings.holdout >= Math.max(1, points?.rows.length ?? 0)) forgotten.push("holdout")
  // Another class brings another row of weights.
  if (classCountOf(points) !== classCountOf(doc.points)) forgotten.push(...OF_THE_START)
  return { ...restartHere(doc, { dataset: "own" }, forgotten), points }
}

/** Whether a change took away points, edits or pins that the user had made. @param {LabDocument} before @param {LabDocument} after */
export function replacesWork(before, after) {
  const rows = new Set(after.points?.rows)
  const held = before.points?.rows ?? []
  // A file that is read again, or classes that are numbered anew, give new rows for the same points.
  const places = (/** @type {number[][]} */ some = []) => some.map((row) => row.slice(0, 2)).join()
  const losesPoints =
    held.length > 1 && !held.some((row) => rows.has(row)) && places(held) !== places(after.points?.rows)
  const isNewScene = !agreeOn(before, after, config.sceneSettings) || ownPointsOf(before) !== ownPointsOf(after)
  const losesWeights = before.edits.some((edit) => edit.weights) || (before.settings.weights && !after.settings.weights)
  return losesPoints || (isNewScene && (before.pins.length > after.pins.length || Boolean(losesWeights)))
}

/** What to tell the user of a change that did more than its control says. It is empty where nothing needs saying.
 * @param {LabDocument} before @param {LabDocument} after as the service read it @param {Values} inForce every setting, after */
export function sideEffects(before, after, inForce) {
  if (!agreeOn(before, after, ["dataset"]) || ownPointsOf(before) !== ownPointsOf(after)) return ""
  const held = settingsAt(before, before.moment.visit)
  const names = [
    "notation",
    ...config.sceneSettings.filter((name) => !["seed", "standardize", "rescaling"].includes(name)),
  ]
  const startsAgain = before.moment.visit > 0 && !after.moment.visit && !agreeOn(before, after, names)
  const given = config.ruleSettings.filter((name) => (held[name] ?? null) !== null && !held.recommended?.includes(name))
  const dropped = given.filter(
    (name) => !(name in after.settings) && !after.edits.length && `${held[name]}` !== `${inForce[name]}`,
  )
  const changed = dropped.map(
    (name) => `${config.labels[name]} is now ${config.optionWords[name]?.[inForce[name]] ?? inForce[name]}.`,
  )
  return [...(startsAgain ? ["The run starts again."] : []), ...changed].join(" ")
}
