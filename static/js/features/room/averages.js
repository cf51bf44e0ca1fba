// The average of a room's lines or dots, and the weights to train from it.

import { cutOf } from "lab/model/heads.js"
import { axesOf } from "lab/model/loss-slice.js"
import { rounded, roundedLike } from "lab/numbers.js"

/** @typedef {{normal: Point, through: Point}} PlaneLine In the picture's plane. The normal's length is 1. */

// The weights are rounded as after a drag, so that the next step can be checked by hand.
const DIGITS = 4

/** @param {number[]} one @param {number[]} other */
const dot = (one, other) => one[0] * other[0] + one[1] * other[1]

/** @param {number[][]} points @returns {Point} */
export const meanOf = (points) =>
  /** @type {Point} */ ([0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length))

/** @param {PlaneLine} line @param {number[]} place */
const heightOver = ({ normal, through }, [x, y]) => normal[0] * (x - through[0]) + normal[1] * (y - through[1])

/** @param {Scene} scene @param {number[]} answer two points, in the data's own units @returns {PlaneLine} */
export function lineOf(scene, answer) {
  const [from, to] = [scene.toPlane(answer.slice(0, 2)), scene.toPlane(answer.slice(2))]
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0])
  return { normal: [-Math.sin(angle), Math.cos(angle)], through: from }
}

/** The mean of the lines' signed distances is 0 on this line. A line has no front, so each is first turned to face
 * the way that most do. @param {PlaneLine[]} lines @param {Point} centre near the points @returns {PlaneLine} */
export function averageLine(lines, centre) {
  const [cosine, sine] = meanOf(lines.map(({ normal: [x, y] }) => [x * x - y * y, 2 * x * y]))
  const usual = Math.atan2(sine, cosine) / 2
  const signs = lines.map(({ normal }) => (dot(normal, [Math.cos(usual), Math.sin(usual)]) < 0 ? -1 : 1))
  const slope = meanOf(lines.map(({ normal }, at) => normal.map((part) => signs[at] * part)))
  const height = lines.reduce((sum, line, at) => sum + signs[at] * heightOver(line, centre), 0) / lines.length
  const length = Math.hypot(...slope)
  /** @type {Point} */
  const normal = [slope[0] / length, slope[1] / length]
  return { normal, through: [centre[0] - (height / length) * normal[0], centre[1] - (height / length) * normal[1]] }
}

/** @param {Scene} scene */
export const trainingPlaces = (scene) => Array.from(scene.train.rows, (row) => scene.toPlane(scene.placeOf(row)))

/** How many are wrong if class 1 is on the normal's side. @param {PlaneLine} line @param {Point[]} places @param {ArrayLike<number>} labels */
export const wrongUnder = (line, places, labels) =>
  places.reduce((count, place, at) => count + +(heightOver(line, place) > 0 !== (labels[at] === 1)), 0)

/** Whether the model is one neuron that can draw any line in the picture. @param {Now} now */
export const canTakeLine = ({ scene }) => scene.model.isNeuron && LINE_MODELS[scene.picture]?.drawsAnyLine(scene)

/** The neuron whose prediction of a number is this line. @param {PlaneLine} line @param {Now} now */
function predicting({ normal, through }, { scene }) {
  const [[u1, y1], [u2, y2]] = [0, 1].map((far) => {
    const [x, y] = scene.fromPlane([through[0] - far * normal[1], through[1] + far * normal[0]])
    return [scene.inputsOf([x, 0])[0], scene.targetScaling.apply([y])[0]]
  })
  const slope = (y2 - y1) / (u2 - u1)
  return [slope, y1 - slope * u1].map((weight) => roundedLike(weight, Math.abs(weight), DIGITS))
}

/** The neuron whose boundary this is, facing the way that gets fewer wrong. Its other features count for nothing.
 * @param {PlaneLine} line @param {Now} now */
function separating(line, { scene, settings }) {
  const sign = 2 * wrongUnder(line, trainingPlaces(scene), scene.train.y) > scene.train.n ? -1 : 1
  const slopes = line.normal.map((part) => roundedLike(sign * part, 0.5, DIGITS))
  const weights = scene.withSlopes(Array(scene.model.size).fill(0), slopes)
  const z = scene.model.score(weights, scene.inputsOf(scene.fromPlane(line.through)), 0)
  const spread = Math.max(...trainingPlaces(scene).map((place) => Math.abs(heightOver(line, place))))
  return [...weights.slice(0, -1), roundedLike(cutOf(settings) - z, spread, DIGITS + 1)]
}

/** By the kind of picture. @type {Record<string, {drawsAnyLine: (scene: Scene) => boolean, weightsFor: typeof separating}>} */
const LINE_MODELS = {
  "two-classes": { drawsAnyLine: ({ plane }) => !plane.includes(-1), weightsFor: separating },
  "number-line": { drawsAnyLine: ({ inputs, model }) => inputs.isStraight && model.size === 2, weightsFor: predicting },
}

/** @param {PlaneLine} line @param {Now} now */
export const weightsFor = (line, now) => LINE_MODELS[now.scene.picture].weightsFor(line, now)

/** The weights at a place on the hill. @param {number[]} place @param {number[]} held the weights when the hill was drawn
 * @param {Scene} scene */
export function weightsAt(place, held, scene) {
  const axes = axesOf(scene)
  return held.map((weight, at) => (axes.includes(at) ? rounded(place[axes.indexOf(at)]) : weight))
}
