// What a network's units and weights are called, and which of them the view has chosen.

import { clipped } from "lab/numbers.js"

/** @typedef {{depth: number, unit: number}} Unit The inputs have depth −1, and the outputs the greatest. */

const MOST_DRAWN_INPUTS = 16
const LONGEST_NAME = 10

/** Whether the inputs are so many that a diagram draws them as one node. @param {Scene} scene */
export const foldsInputs = (scene) => scene.model.width > MOST_DRAWN_INPUTS

/** @param {Scene} scene @param {Unit} unit */
export function nameOfUnit({ features, layers }, { depth, unit }) {
  if (depth < 0) return features[unit].symbol
  const isLoneOutput = depth === layers.length - 1 && layers[depth].units.length === 1
  return isLoneOutput ? "ŷ" : layers[depth].units[unit]
}

/** @param {Scene} scene @param {Unit} unit */
export const shortNameOf = (scene, unit) => clipped(nameOfUnit(scene, unit), LONGEST_NAME)

/** Such as "x₁ → h₂". @param {Scene} scene @param {number} place */
export function nameOfWeight(scene, place) {
  const { depth, unit, input, isBias } = scene.model.locate(place)
  const to = shortNameOf(scene, { depth, unit })
  return isBias ? `bias of ${to}` : `${shortNameOf(scene, { depth: depth - 1, unit: input })} → ${to}`
}

/** The inputs and then every unit, in the order in which the view parameter `unit` counts them. @param {Scene} scene @returns {Unit[]} */
export const unitsOf = ({ model }) =>
  model.sizes.flatMap((count, column) => Array.from({ length: count }, (_, unit) => ({ depth: column - 1, unit })))

/** @param {Pick<Now, "scene" | "view">} now @returns {Unit | null} */
export const chosenUnit = ({ scene, view }) => (view.unit && unitsOf(scene)[view.unit - 1]) || null

/** Its place among the weights. @param {Pick<Now, "scene" | "view">} now @returns {number | null} */
export const chosenWeight = ({ scene, view }) =>
  view.weight && view.weight <= scene.model.size ? view.weight - 1 : null
