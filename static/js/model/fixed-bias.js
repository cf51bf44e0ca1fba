// A bias that may not move, in the form that app/service/requests/questions.py takes.

import { cutOf, tieOf } from "lab/model/evaluate.js"
import { tidy } from "lab/numbers.js"

/** @import {Now} from "lab/types.js" */

/** One neuron's bias if it may not move, and otherwise null. @param {Now} now */
export function fixedBias({ scene, weights, settings }) {
  return settings.learn_bias === "off" && !scene.hidden ? weights[weights.length - 1] : null
}

/** What decides which points one neuron could get right: a fixed bias, measured from the cut, and then the ties.
 * @param {Now} now */
export function limitsOf(now) {
  const bias = fixedBias(now)
  return bias === null ? {} : { bias: tidy(bias - cutOf(now.settings)), tie: tieOf(now.settings) }
}
