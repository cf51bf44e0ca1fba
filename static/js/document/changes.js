// What each change by the user does to the document. Every function returns a new one.
// The table of consequences is in app/experiment/settings/consequences.py, and changes.py there has the same functions.

import { config } from "lab/config.js"
import { START } from "lab/playback/moments.js"

/** @import {Scene} from "lab/model/scene.js" */
/** @import {Edit, OwnPoints, Values, LabDocument} from "lab/types.js" */

/** @typedef {{reach: "scene" | "start" | "rule" | "run", forgets: string[], forgets_defaults: string[], recommends: boolean, special: [any, Consequence] | null}} Consequence */
/** @typedef {{defaults: Values, isOnHandEdit: boolean, hasDiverged?: boolean}} Context What only a reading of the document tells. */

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
  return { ...doc, settings, edits: [], moment: START, view, ...(isNewRule && RECOMMEND) }
}

/** These settings are no longer the lab's. @param {Values} settings @param {string[]} names */
function asGiven(settings, names) {
  const recommended = settings.recommended?.filter((/** @type {string} */ name) => !names.includes(name))
  return { ...settings, ...(recommended && { recommended }) }
}

/** A fresh run, under the rule on screen with these changes.
 * @param {LabDocument} doc @param {Values} changes @param {string[]} forgets @returns {LabDocument} */
export function restart(doc, changes, forgets = []) {
  const fresh = reset(doc, doc.moment.visit)
  const forgotten = [
    ...forgets,
    ...(forgets.includes(RECOMMENDED) ? [...(fresh.settings.recommended ?? []), "rescaling"] : []),
  ]
  const touched = [...forgotten, ...Object.keys(changes)]
  const features = "features" in changes ? (changes.features ?? ["x1", "x2"]) : Object.keys(config.featureWeights)
  const gone = Object.values(without(config.featureWeights, features))
  const settings = without({ ...asGiven(without(fresh.settings, forgotten), touched), ...changes }, gone)
  const isNewScene = touched.some((name) => config.sceneSettings.includes(name))
  // In another shape, the numbers of units and weights would name others.
  const isNewShape = !agreeOn(doc, { ...doc, settings }, ["dataset", "hidden", "features"])
  const view =
    isNewShape && (fresh.view.unit || fresh.view.weight) ? without(fresh.view, ["unit", "weight"]) : fresh.view
  return { ...fresh, settings, view, ...(isNewScene && { pins: [], ...RECOMMEND }) }
}

/** What other data must not inherit. A shared link spells out defaults, which nobody chose.
 * @param {LabDocument} doc @param {string} dataset @param {Values} defaults @param {OwnPoints | null} points the new ones */
function ofTheData(doc, dataset, defaults, points = doc.points) {
  const { settings } = doc
  const spelled = Object.keys(without(settings, ["hidden", "hidden_activation"])).filter(
    (name) => `${settings[name]}` === `${defaults[name]}`,
  )
  /** @param {string} name @param {OwnPoints | null} own */
  const isMeasured = (name, own) => (name === "own" ? own?.from_file : config.measuredDatasets.includes(name))
  const isFitted = isMeasured(settings.dataset, doc.points) || isMeasured(dataset, points)
  return [...spelled, ...(isFitted ? config.fittedSettings : [])]
}

/** @param {string} name @param {any} old @param {any} value */
function consequenceOf(name, old, value) {
  const usual = config.consequences[name]
  if (!usual.special) return usual
  const [special, instead] = usual.special
  const [was, is] = [old, value].map((one) => `${one || 0}` === `${special}`)
  return was === is ? usual : instead
}

/** @param {LabDocument} doc @param {Values} change @returns {LabDocument} */
function throughout(doc, change) {
  const names = Object.keys(change)
  const edits = doc.edits.map((edit) => ({ ...edit, settings: asGiven(without(edit.settings ?? {}, names), names) }))
  return { ...doc, settings: { ...asGiven(doc.settings, names), ...change }, edits: edits.filter(changesSomething) }
}

/** @param {LabDocument} doc @param {string} name @param {any} value null leaves it to the lab again
 * @param {Context} context @returns {LabDocument} */
export function withSetting(doc, name, value, { defaults, isOnHandEdit, hasDiverged }) {
  const [change, held] = [{ [name]: value }, settingsAt(doc, doc.moment.visit)]
  const { reach, forgets, forgets_defaults, recommends } = consequenceOf(name, held[name], value)
  const asks = (recommends || value === null) && RECOMMEND
  if (reach === "run") return { ...throughout(doc, change), ...asks }
  if (reach === "rule" && doc.moment.visit > 0 && !hasDiverged) {
    const others = asGiven(held, [name]).recommended ?? []
    const recommended = value === null ? [...others, name] : held.recommended?.includes(name) && others
    const settings = { [name]: value ?? defaults[name], ...(recommended && { recommended }) }
    return { ...withEdit(doc, { settings }, isOnHandEdit), ...asks }
  }
  const spelled = forgets_defaults.filter((other) => held[other] === defaults[other])
  return {
    ...restart(doc, change, [...forgets, ...spelled, ...(name === "dataset" ? ofTheData(doc, value, defaults) : [])]),
    ...asks,
  }
}

/** The run goes on with whole batches, at a rate that the lab recommends.
 * @param {LabDocument} doc @param {boolean} isOnHandEdit @returns {LabDocument} */
export function withWholeBatches(doc, isOnHandEdit) {
  const recommended = [...new Set([...(settingsAt(doc, doc.moment.visit).recommended ?? []), "lr", "batch"])]
  return { ...withEdit(doc, { settings: { batch: "all", recommended } }, isOnHandEdit), ...RECOMMEND }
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
  return restart(doc, weightSettings.length ? named : { weights }, config.weightSettings)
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

/** Whether the picture of one document is enough to show another's moment, without the service.
 * @param {LabDocument} doc @param {LabDocument} shown @param {Scene} scene */
export function canBeSketched(doc, shown, scene) {
  if (ownPointsOf(doc) && ownPointsOf(doc) !== ownPointsOf(shown))
    return agreeOn(doc, shown, ["features", "hidden", "hidden_activation"])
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
  const { forgets } = config.consequences.dataset
  const leavesNoTraining = doc.settings.holdout >= Math.max(1, points?.rows.length ?? 0)
  // Another class brings another row of weights.
  const classesOf = (/** @type {OwnPoints | null} */ own) =>
    own?.classes?.length === 0
      ? 0
      : own?.rows.reduce((most, row) => Math.max(most, row[2] + 1), own.classes?.length ?? 2)
  const outgrown = [
    ...(leavesNoTraining ? ["holdout"] : []),
    ...(classesOf(points) === classesOf(doc.points) ? [] : OF_THE_START),
  ]
  const forgotten = defaults
    ? [...forgets, ...ofTheData(doc, "own", defaults, points)]
    : doc.settings.dataset === "own"
      ? outgrown
      : forgets
  return { ...restart(doc, { dataset: "own" }, forgotten), points }
}

/** Whether a change took away points, edits or pins that the user had made. @param {LabDocument} before @param {LabDocument} after */
export function replacesWork(before, after) {
  const rows = new Set(after.points?.rows)
  const held = before.points?.rows ?? []
  // A file that is read again for its other columns has new rows, of the same points.
  const losesPoints = held.length > 1 && !held.some((row) => rows.has(row)) && `${held}` !== `${after.points?.rows}`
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
