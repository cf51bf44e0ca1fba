// What each change by the user does to the document. Every function returns a new one.

import { config } from "lab/config.js"
import { START } from "lab/core/moments.js"

/** @import {Scene} from "lab/core/scene.js" */
/** @import {Edit, OwnPoints, Values, Work} from "lab/types.js" */

const OF_THE_DATASET = ["n", "noise", "gap", "seed", "holdout", "train_size", "threshold"]
const OF_THE_START = [...config.weightSettings, "attempt"]
// A hidden layer has its own defaults for these.
const OF_THE_MODEL = ["activation", "start", "lr", "batch", "epochs"]

/** @returns {Work} */
export function emptyWork() {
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

/** Back to the start that the user last chose, under the rule now on screen. @param {Work} work @returns {Work} */
export function reset(work) {
  const settings = { ...work.settings, ...editedSettings(work.edits, work.moment.visit) }
  const start = work.edits.filter((edit) => edit.visit === 0 && edit.weights)
  return { ...work, settings, edits: start.map(({ visit, weights }) => ({ visit, weights })), moment: START }
}

/** A fresh run, with these settings. @param {Work} work @param {Values} changes @param {string[]} forgotten @returns {Work} */
export function restart(work, changes, forgotten = []) {
  const settings = { ...without(reset(work).settings, forgotten), ...changes }
  const isNewScene = [...Object.keys(changes), ...forgotten].some((name) => config.sceneSettings.includes(name))
  return { ...work, settings, edits: [], moment: START, pins: isNewScene ? [] : work.pins }
}

/**
 * @param {Work} work @param {string} name @param {any} value null takes the default
 * @param {{defaults: Values, isOnHandEdit: boolean, scene: Scene}} context
 * @returns {Work}
 */
export function withSetting(work, name, value, { defaults, isOnHandEdit, scene }) {
  const change = { [name]: value }
  if (name === "dataset") {
    const unchanged = Object.keys(work.settings).filter(
      (key) => key !== "hidden" && work.settings[key] === defaults[key],
    )
    return restart(work, change, [...OF_THE_DATASET, ...OF_THE_START, ...unchanged])
  }
  if (name === "hidden") {
    const isSameKind = Number(value) > 0 === scene.hidden > 0
    return restart(work, change, [...OF_THE_START, ...(isSameKind ? [] : OF_THE_MODEL)])
  }
  if (name === "features") {
    const dropped = scene.features.filter((feature) => !value.includes(feature.name))
    return restart(
      work,
      change,
      dropped.map((feature) => feature.setting),
    )
  }
  if (name === "start" || name === "attempt" || name === "standardize") return restart(work, change, OF_THE_START)
  if (config.sceneSettings.includes(name)) return restart(work, change)
  if (config.ruleSettings.includes(name) && work.moment.visit > 0) {
    return withEdit(work, { settings: { [name]: value ?? defaults[name] } }, isOnHandEdit)
  }
  const edits = config.ruleSettings.includes(name) ? reset(work).edits : work.edits
  return { ...work, edits, settings: { ...work.settings, ...change } }
}

/** Before the first visit, weights set by hand are the start. @param {Work} work @param {number[]} weights @param {Scene} scene @param {boolean} isOnHandEdit @returns {Work} */
export function withWeights(work, weights, scene, isOnHandEdit) {
  const { frame, visit } = work.moment
  if (visit > 0) {
    const moment = { frame: isOnHandEdit ? frame : frame + 1, visit }
    return { ...withEdit(work, { weights }, isOnHandEdit), moment }
  }
  if (scene.hidden) return { ...reset(work), edits: [{ visit: 0, weights }] }
  const names = [...scene.features.map((feature) => feature.setting), "b"]
  return restart(work, Object.fromEntries(names.map((name, place) => [name, weights[place]])))
}

/** An edit at this moment drops all that came later. @param {Work} work @param {Omit<Edit, "visit">} change @param {boolean} isOnHandEdit @returns {Work} */
export function withEdit(work, change, isOnHandEdit) {
  const { visit } = work.moment
  const here = work.edits.find((edit) => edit.visit === visit)
  const settings = { ...here?.settings, ...change.settings }
  const edit = { visit, ...(isOnHandEdit && { weights: here?.weights }), ...change, settings }
  return { ...work, edits: [...work.edits.filter((earlier) => earlier.visit < visit), edit] }
}

/** @param {Work} work @param {OwnPoints | null} points @param {boolean} isNewFile @returns {Work} */
export function withPoints(work, points, isNewFile) {
  const isOwn = work.settings.dataset === "own" && !isNewFile
  const leavesNoTraining = work.settings.holdout >= Math.max(1, points?.rows.length ?? 0)
  const forgotten = isOwn ? (leavesNoTraining ? ["holdout"] : []) : [...OF_THE_DATASET, ...OF_THE_START]
  return { ...restart(work, { dataset: "own" }, forgotten), points }
}

/** The work with another's points in place of its own. @param {Work} work @param {Work} other @returns {Work} */
export function withDataOf(work, other) {
  if (work.settings.dataset === other.settings.dataset) return withPoints(work, other.points, false)
  const names = ["dataset", ...OF_THE_DATASET]
  const data = Object.entries(other.settings).filter(([name]) => names.includes(name))
  return { ...restart(work, Object.fromEntries(data), names), points: other.points }
}

const OF_A_WAY = [...OF_THE_START, ...OF_THE_MODEL, "features", "hidden"]
const OBSTACLES = ["l2", "learn_bias", "order", "threshold"]
const XOR_LAYER = { hidden: 2, lr: 1, batch: "all", epochs: 1000, seed: 0, attempt: 1 }

/** The ways through the XOR wall, each with settings that work, and the way back.
 * @type {Record<string, (work: Work, scene: Scene) => Work>} */
export const WAYS_THROUGH = {
  product: (work) => restart(work, { features: ["x1", "x2", "x1x2"] }, [...OF_A_WAY, ...OBSTACLES]),
  squares: (work) => restart(work, { features: ["x1", "x2", "x1sq", "x2sq"] }, [...OF_A_WAY, ...OBSTACLES]),
  layer: (work, scene) => restart(work, scene.isGate ? XOR_LAYER : { hidden: 4 }, [...OF_A_WAY, ...OBSTACLES]),
  back: (work, scene) => restart(work, {}, scene.hidden ? OF_A_WAY : [...OF_THE_START, "features"]),
}
