// A model of many inputs, cut down to the picture's two axes.
//
// Over a slice, every input is a straight function of the place. So is each first-layer unit's sum, which then takes
// two weights in place of up to a thousand.

import { Network } from "lab/model/network.js"

/** @import {Scene} from "lab/model/scene.js" */
/** @import {Weights} from "lab/types.js" */

/** @type {WeakMap<Scene, {basis: number[][], models: WeakMap<Network, Network>}>} */
const known = new WeakMap()

/** The inputs at the plane's origin, after how they change along each axis. @param {Scene} scene */
function basisOf(scene) {
  const origin = scene.inputsOf(scene.fromPlane([0, 0]))
  const ends = [scene.inputsOf(scene.fromPlane([1, 0])), scene.inputsOf(scene.fromPlane([0, 1]))]
  return [...ends.map((end) => end.map((input, k) => input - origin[k])), origin]
}

/** A model that reads a place in the plane, and says what this one says there.
 * @param {Scene} scene @param {Network} model @param {Weights} weights @returns {{model: Network, weights: Weights}} */
export function sliced(scene, model, weights) {
  if (!scene.isSlice) return { model, weights }
  const { basis, models } = known.get(scene) ?? { basis: basisOf(scene), models: new WeakMap() }
  const flat = models.get(model) ?? new Network([2, ...model.sizes.slice(1)], scene.hiddenActivation, !model.classes)
  known.set(scene, { basis, models: models.set(model, flat) })
  const [first, second] = model.layers
  const units = Array.from({ length: first.units }, (_, unit) => {
    const from = model.placeOf(0, unit, 0)
    const [w1, w2, z] = basis.map((inputs) => inputs.reduce((sum, input, k) => sum + input * weights[from + k], 0))
    return [w1, w2, z + weights[model.placeOf(0, unit, model.width)]]
  })
  return { model: flat, weights: [...units.flat(), ...weights.slice(second?.from ?? model.size)] }
}
