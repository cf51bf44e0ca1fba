// What a practising student is asked at a visit, and whether an answer is right.

import { headOf } from "lab/model/heads.js"
import { departuresOf } from "lab/model/rule.js"
import { rounded, tidy } from "lab/numbers.js"

/** @typedef {ReturnType<typeof taskOf>} PracticeTask */
/** @typedef {{z: number, isRight: boolean, weights: number[]}} PracticeAnswer */

const DUST = 1e-9

/** @param {number} value */
const hasTwoDecimals = (value) => Number(value.toFixed(2)) === tidy(value) && rounded(value) === tidy(value)
/** How far the page's own printing moves a number. @param {number} value */
const lostInPrint = (value) => Math.abs(rounded(value) - value)

/** The right answers for one visit, and how far a rounded answer may be from them.
 * @param {Network} model @param {PointSet} points @param {Step} step */
export function taskOf(model, points, step) {
  const { rule } = step
  const [point] = step.points
  const [before, after] = [Array.from(step.before), Array.from(step.after)]
  const x = Array.from(points.inputs.subarray(point * model.width, (point + 1) * model.width))
  const { y, z, isRight, error } = model.judge(before, points, point, rule)
  const { outputsClass } = headOf(rule)
  const isExact = outputsClass && !departuresOf(rule).length && [...x, ...before, rule.lr].every(hasTwoDecimals)
  // A small rate needs more decimals, or its nudge would be rounded away.
  const decimals = isExact ? null : Math.max(2, 1 - Math.floor(Math.log10(rule.lr)))
  const half = decimals === null ? 0 : 0.5 / 10 ** decimals

  // The student starts from the printed numbers, and may round z, ŷ and the result.
  const inputs = [...x, 1]
  const inZ = inputs.reduce(
    (sum, input, k) => sum + Math.abs(input) * lostInPrint(before[k]) + Math.abs(before[k]) * lostInPrint(input),
    half,
  )
  const inError = outputsClass ? 0 : half + (headOf(rule).curvature ?? 1) * inZ
  const inWeights = inputs.map(
    (input, k) =>
      half + lostInPrint(before[k]) + rule.lr * (Math.abs(input) * inError + 2 * Math.abs(error) * lostInPrint(input)),
  )
  return { step, x, y, z, isRight, before, after, decimals, tolerance: { z: inZ, weights: inWeights } }
}

/** @param {number} given @param {number} right @param {number} tolerance */
const isNear = (given, right, tolerance) => Math.abs(given - right) <= tolerance + DUST * Math.max(1, Math.abs(right))

/** Which parts of an answer are wrong, and the first of them: null if it is all right. @param {PracticeTask} task @param {PracticeAnswer} answer */
export function faultsIn(task, answer) {
  const z = !isNear(answer.z, task.z, task.tolerance.z)
  const verdict = answer.isRight !== task.isRight
  const weights = task.after.map((right, k) => !isNear(answer.weights[k], right, task.tolerance.weights[k]))
  const first = z ? "z" : verdict ? "verdict" : weights.includes(true) ? "weights" : null
  return { z, verdict, weights, first }
}
