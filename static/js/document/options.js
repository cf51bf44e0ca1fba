// The tabs, figures and questions that app/experiment/settings/view.py lists: which of them apply, and their scripts.

import { config } from "lab/config.js"
import { loaded } from "lab/loading.js"
import { picturesOf } from "lab/model/images.js"
import { labelsOf } from "lab/model/labels.js"

/** @typedef {{title: string, script: string | null, needs: string[], draws_other_lines: boolean}} Option */

const USUAL_FOLDS = 5

/** What an option may need, beside what the kinds of label, input and architecture say that they meet. `data-when` may
 * use all of these words too. @type {Record<string, (scene: Scene, can: Host["can"]) => boolean>} */
const NEEDS = {
  "one-neuron": (scene) => scene.model.isNeuron,
  // The exact solvers cover a model of this shape.
  solvable: (scene) => scene.model.isNeuron && !scene.imageSide,
  powers: (scene) => scene.maxDegree > 1,
  truth: (scene) => Boolean(scene.truth),
  x2: (scene) => !scene.hasOneColumn,
  // A drawn digit can be made to look like the scene's pictures.
  drawable: (scene) => scene.imageSide > 0 && picturesOf(scene).framing !== null,
  engine: (_, can) => can.engine,
}

/** @param {Scene} scene @param {Host["can"]} can */
export const needsMet = (scene, can) => [
  ...[labelsOf(scene), scene.inputs, scene.model.architecture].flatMap(({ meets }) => meets),
  ...Object.keys(NEEDS).filter((need) => NEEDS[need](scene, can)),
]

/** True for a value that no table lists. @param {string} parameter of the view @param {string} name @param {string[]} met */
export const isOffered = (parameter, name, met) =>
  config.options[parameter]?.[name]?.needs.every((need) => met.includes(need)) ?? true

/** The view, with what is not offered replaced. The document keeps the choice, so it returns once it applies.
 * @param {View} view @param {string[]} met @param {Scene} scene @returns {View} */
export function offeredView(view, met, scene) {
  /** @template {"tab" | "why"} P @param {P} parameter @returns {View[P]} */
  const one = (parameter) => (isOffered(parameter, view[parameter], met) ? view : config.viewDefaults)[parameter]
  const tab = one("tab")
  const points = met.includes("columns") ? "fit" : met.includes("picture") ? "picture" : "pixels"
  /** @type {View["figures"]} */
  const withPanel = points === "picture" ? [] : view.embed === "on" ? [points] : [points, "panel"]
  const needsPanel = tab !== "step" || view.practice === "on"
  /** @type {View["figures"]} */
  const usual = met.includes("network") && !needsPanel && view.embed !== "on" ? ["network", points] : withPanel
  const chosen = [...new Set(view.figures.map((name) => (name === "fit" ? points : name)))]
  const isWhole = chosen.length > 0 && chosen.every((name) => isOffered("figures", name, met))
  const sweep = view.sweep === "degree" && !met.includes("powers") ? "l2" : view.sweep
  // With no points held out, only folds can validate.
  const folds = view.folds > 1 || scene.test.n ? view.folds : Math.min(USUAL_FOLDS, scene.train.n)
  return { ...view, tab, sweep, folds, why: one("why"), figures: isWhole ? chosen : usual }
}

/** @param {View} view */
export const drawsOtherLines = ({ tab, why }) =>
  config.options.tab[tab].draws_other_lines || (tab === "why" && config.options.why[why].draws_other_lines)

/** The scripts of the tab, the question and the figures on screen. @param {View} view @param {string[]} figures */
export function scriptsOf({ tab, why }, figures) {
  const { options } = config
  const shown = [options.tab[tab], ...figures.map((name) => options.figures[name])]
  if (tab === "why") shown.push(options.why[why])
  return shown.flatMap(({ script }) => script ?? [])
}

/** What its script made, if that has loaded. @param {string} parameter of the view @param {string} name */
export const loadedOption = (parameter, name) => loaded.get(config.options[parameter][name].script ?? "")
