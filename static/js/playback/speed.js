// How fast a run plays, in frames a second.

import { headOf } from "lab/model/heads.js"
import { clamp } from "lab/numbers.js"

const FASTEST_AUTOMATIC = 5000
// With more points than this it speeds up sooner, so that a result still shows in about ten seconds.
const [MANY_POINTS, SHORTEST_TEMPO] = [150, 1.2]
/** Above this, the eye cannot follow single points. */
export const FOLLOWABLE_SPEED = 12

/** A speed that starts slowly enough to follow, and then grows.
 * @param {Scene} scene @param {Values} rule @param {number} played frames since Train was pressed
 * @param {number | null} tempo the seconds in which the speed grows e-fold, where a lesson sets them */
export function automaticSpeed(scene, rule, played, tempo) {
  const paces = { neuron: headOf(rule).outputsClass ? [2, 4] : [6, 2], network: [30, 1.5] }
  const [slowest, usualTempo] = paces[scene.model.architecture.name]
  tempo ??= clamp(usualTempo * Math.sqrt(MANY_POINTS / scene.train.n), SHORTEST_TEMPO, usualTempo)
  return clamp(played / tempo, slowest, FASTEST_AUTOMATIC)
}
