// What each change by the user does to the document. Every function returns a new one.

import { config } from "lab/config.js"
import { START } from "lab/core/moments.js"

/** @import {Scene} from "lab/core/scene.js" */
/** @import {Edit, OwnPoints, Values, LabDocument} from "lab/types.js" */

const OF_THE_DATASET = ["n", "noise", "gap", "seed", "holdout", "train_size", "threshold"]
const OF_THE_START = [...config.weightSettings, "attempt"]
const FITTED_TO_MEASUREMENTS = ["order", "standardize", "lr", "batch", "epochs", "features", "suit"]
// A hidden layer has its own defaults for these.
const OF_THE_MODEL = ["activation", "start", "lr", "batch", "epochs"]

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

/** A practising student's answers belong to one run. @param {LabDocument} doc */
const unanswered = ({ view }) => (view.answers ? without(view, ["answers"]) : view)

/** Back to the start, under the rule as the edits up to `visit` left it: by default, as the user last chose it.
 * @param {LabDocument} doc @param {number} visit @returns {LabDocument} */
export function reset(doc, visit = Infinity) {
  const settings = { ...doc.settings, ...editedSettings(doc.edits, visit) }
  const start = doc.edits.filter((edit) => edit.visit === 0 && edit.weights)
  return {
    ...doc,
    settings,
    edits: start.map(({ visit, weights }) => ({ visit, weights })),
    moment: START,
    view: unanswered(doc),
  }
}

/** A fresh run, under the rule on screen with these changes.
 * @param {LabDocument} doc @param {Values} changes @param {string[]} forgotten @returns {LabDocument} */
export function restart(doc, changes, forgotten = []) {
  const settings = { ...without(reset(doc, doc.moment.visit).settings, forgotten), ...changes }
  const isNewScene = [...Object.keys(changes), ...forgotten].some((name) => config.sceneSettings.includes(name))
  return { ...doc, settings, edits: [], moment: START, view: unanswered(doc), pins: isNewScene ? [] : doc.pins }
}

/** What other data must not inherit: settings fitted to measured points, and those that only spell out a default, as
 * a shared link's do. @param {LabDocument} doc @param {Values} defaults */
function ofTheseData(doc, defaults) {
  const { settings } = doc
  const isMeasured = ownPointsOf(doc)?.from_file
  const spelled = Object.keys(settings).filter(
    (name) => name !== "hidden" && `${settings[name]}` === `${defaults[name]}`,
  )
  return [...OF_THE_DATASET, ...OF_THE_START, ...spelled, ...(isMeasured ? FITTED_TO_MEASUREMENTS : [])]
}

/**
 * @param {LabDocument} doc @param {string} name @param {any} value null takes the default
 * @param {{defaults: Values, isOnHandEdit: boolean, scene: Scene}} context
 * @returns {LabDocument}
 */
export function withSetting(doc, name, value, { defaults, isOnHandEdit, scene }) {
  const change = { [name]: value }
  if (name === "dataset") {
    return restart(doc, change, ofTheseData(doc, defaults))
  }
  if (name === "hidden") {
    const isSameKind = Number(value) > 0 === scene.hidden > 0
    return restart(doc, change, [...OF_THE_START, ...(isSameKind ? [] : OF_THE_MODEL)])
  }
  if (name === "features") {
    return restart(
      doc,
      change,
      scene.features.filter((feature) => !value.includes(feature.name)).map((feature) => feature.setting),
    )
  }
  if (name === "start" || name === "attempt" || name === "standardize") return restart(doc, change, OF_THE_START)
  if (config.sceneSettings.includes(name)) return restart(doc, change)
  if (name === "notation") {
    // A run is written in one notation, from its start to its end.
    const edits = doc.edits.map((edit) => ({ ...edit, settings: without(edit.settings ?? {}, [name]) }))
    return { ...doc, settings: { ...doc.settings, ...change }, edits: edits.filter(changesSomething) }
  }
  if (config.ruleSettings.includes(name) && doc.moment.visit > 0) {
    return withEdit(doc, { settings: { [name]: value ?? defaults[name] } }, isOnHandEdit)
  }
  const edits = config.ruleSettings.includes(name) ? reset(doc).edits : doc.edits
  return { ...doc, edits, settings: { ...doc.settings, ...change } }
}

/** Before the first visit, weights set by hand are the start. @param {LabDocument} doc @param {number[]} weights @param {Scene} scene @param {boolean} isOnHandEdit @returns {LabDocument} */
export function withWeights(doc, weights, scene, isOnHandEdit) {
  const { frame, visit } = doc.moment
  if (visit > 0) {
    const moment = { frame: isOnHandEdit ? frame : frame + 1, visit }
    return { ...withEdit(doc, { weights }, isOnHandEdit), moment }
  }
  if (scene.hidden) return { ...reset(doc, 0), edits: [{ visit: 0, weights }] }
  const names = [...scene.features.map((feature) => feature.setting), "b"]
  return restart(doc, Object.fromEntries(names.map((name, place) => [name, weights[place]])))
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
  const names = [...scene.features.map((feature) => feature.setting), "b"]
  const isStartGiven = moment.visit === 0 && !scene.hidden && names.every((name) => typeof settings[name] === "number")
  const edited = edits.find((edit) => edit.visit === moment.visit)?.weights
  return edited ?? (isStartGiven ? names.map((name) => settings[name]) : null)
}

/** Whether the picture of one document is enough to show another's moment, without the service.
 * @param {LabDocument} doc @param {LabDocument} shown @param {Scene} scene */
export function canBeSketched(doc, shown, scene) {
  if (ownPointsOf(doc) && ownPointsOf(doc) !== ownPointsOf(shown)) return agreeOn(doc, shown, ["features", "hidden"])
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

/** `defaults` are given for new points, which owe nothing to those before.
 * @param {LabDocument} doc @param {OwnPoints | null} points @param {Values | null} defaults @returns {LabDocument} */
export function withPoints(doc, points, defaults = null) {
  const leavesNoTraining = doc.settings.holdout >= Math.max(1, points?.rows.length ?? 0)
  const outgrown =
    doc.settings.dataset !== "own" ? [...OF_THE_DATASET, ...OF_THE_START] : leavesNoTraining ? ["holdout"] : []
  return { ...restart(doc, { dataset: "own" }, defaults ? ofTheseData(doc, defaults) : outgrown), points }
}

/** Whether a change took away points, edits or pins that the user had made. @param {LabDocument} before @param {LabDocument} after */
export function replacesWork(before, after) {
  const rows = new Set(after.points?.rows)
  const losesPoints = (before.points?.rows.length ?? 0) > 1 && !before.points?.rows.some((row) => rows.has(row))
  const isNewScene = !agreeOn(before, after, config.sceneSettings) || ownPointsOf(before) !== ownPointsOf(after)
  // Where only the units change, the service converts the pins.
  const butUnits = config.sceneSettings.filter((name) => name !== "suit")
  const isSameData = agreeOn(before, after, butUnits) && ownPointsOf(before) === ownPointsOf(after)
  const losesPins = before.pins.length > (isSameData ? after.pins.length : 0)
  return losesPoints || (isNewScene && (losesPins || before.edits.some((edit) => edit.weights)))
}

const OF_A_WAY = [...OF_THE_START, ...OF_THE_MODEL, "features", "hidden"]
const OBSTACLES = ["l2", "learn_bias", "order", "threshold"]
const XOR_LAYER = { hidden: 2, lr: 1, batch: "all", epochs: 1000, seed: 0, attempt: 1 }

/** The ways through the XOR wall, each with settings that work, and the way back.
 * @type {Record<string, (doc: LabDocument, scene: Scene) => LabDocument>} */
export const WAYS_THROUGH = {
  product: (doc) => restart(doc, { features: ["x1", "x2", "x1x2"] }, [...OF_A_WAY, ...OBSTACLES]),
  squares: (doc) => restart(doc, { features: ["x1", "x2", "x1sq", "x2sq"] }, [...OF_A_WAY, ...OBSTACLES]),
  layer: (doc, scene) => restart(doc, scene.isGate ? XOR_LAYER : { hidden: 4 }, [...OF_A_WAY, ...OBSTACLES]),
  back: (doc, scene) => restart(doc, {}, scene.hidden ? OF_A_WAY : [...OF_THE_START, "features"]),
}
