// The row of large pictures: weights + digit = new weights, or between steps, the weights and the classes' averages.

import { shows } from "lab/document/showing.js"
import { predictionOf, wordingOf } from "lab/features/digits/mistakes.js"
import { picturesOf } from "lab/model/images.js"
import { classNames, listed } from "lab/model/notation.js"
import { hasMemory, hasPenalty } from "lab/model/rule.js"
import { counted, equals, grouped, largestSize, niceAbove, short, tidy } from "lab/numbers.js"
import { nextMoment, stepAt } from "lab/playback/moments.js"

/** @import {Tile} from "lab/drawing/tiles.js" */

/** @typedef {Tile & {words: string[][], isAsked?: boolean}} Captioned Each line of words has wordings, the longest first. */
/** @typedef {{tiles: Captioned[], signs: string[], factor?: string}} Row A sign stands between two tiles. */

// Two weights that differ by less than this share of the largest differ only by rounding.
const ROUNDING = 1e-12

/** A first-layer unit's weights, without its bias. @param {Scene} scene @param {Weights} weights @param {number} unit */
export const weightsOf = ({ model }, weights, unit) =>
  Float64Array.from(weights.slice(model.placeOf(0, unit, 0), model.placeOf(0, unit, model.width)))

/** @param {Scene} scene @param {Step} step @param {number} unit */
export function changeOf(scene, { before, after }, unit) {
  const old = weightsOf(scene, before, unit)
  return weightsOf(scene, after, unit).map((weight, at) => weight - old[at])
}

/** The factor by which the picture gives this change, or null if none does. It is measured, so it holds for any rule.
 * @param {Weights} change @param {Float64Array} picture @param {number} fullScale */
function factorOf(change, picture, fullScale) {
  const darkest = picture.indexOf(largestSize(picture))
  const factor = change[darkest] / picture[darkest] || 0
  return picture.every((ink, at) => Math.abs(change[at] - factor * ink) <= ROUNDING * fullScale) ? factor : null
}

/** @param {Now} now */
export const unitNames = (now) => (now.scene.hidden ? now.scene.layers[0].units : classNames(now))

/** The step to show, if any, and whether its update is still to come, as it is when the marked point is due next.
 * @param {Now} now @returns {{step: Step, isComing: boolean} | null} */
export function stepToShow(now) {
  const { buffer, moment, view, scene, step } = now
  // At speed, the digits would only flash.
  if (now.isFast && now.isPlaying) return null
  const next = view.mark && !now.phase && !now.isPlaying && nextMoment(buffer, moment, false)
  const coming = next && stepAt(buffer, next, false, now.settings)
  if (coming && coming.points.length === 1 && scene.train.rows[coming.points[0]] + 1 === view.mark)
    return { step: coming, isComing: true }
  return step.points.length ? { step, isComing: now.phase > 0 } : null
}

/** What the point is, and what the weights before the step made of it. @param {Now} now @param {Step} step */
function wordsOfPoint(now, { points: [point], before, rule }) {
  const { scene } = now
  if (!shows(now, "class")) return []
  const said = predictionOf(scene, before, scene.train, rule, point)
  const y = scene.columns.labels[scene.train.rows[point]]
  const [is, taken] = [y, said].map((value) => wordingOf(scene).nameOf(now, value))
  if (!shows(now, "rings")) return [[is]]
  return [[`${is},`], said === y ? ["read correctly", "correct"] : [`taken for ${taken}`, `as ${taken}`]]
}

/** One unit's step. @param {Now} now @param {{step: Step, isComing: boolean}} shownStep @param {number} unit @param {number} fullScale @returns {Row} */
export function stepRow(now, { step, isComing }, unit, fullScale) {
  const { scene } = now
  const { points, rule } = step
  const pictures = picturesOf(scene)
  const whose = scene.model.sizes[1] > 1 ? [[`for ${unitNames(now)[unit]}`]] : []
  /** @param {Weights | null} weights @param {string[]} name @returns {Captioned} */
  const tileOf = (weights, ...name) => {
    const values = weights && shows(now, "line") ? weightsOf(scene, weights, unit) : null
    return { values, fullScale, words: [name, ...whose], isAsked: !values }
  }
  const before = tileOf(step.before, "the weights", "weights")
  const after = tileOf(isComing ? null : step.after, "the new weights", "new weights", "new")
  const picture = points.length === 1 ? pictures.at(scene.train.rows[points[0]]) : null
  const digit = picture && { values: picture, words: wordsOfPoint(now, step) }
  if (isComing && digit) return { tiles: [before, digit, after], signs: ["?", "="] }

  const change = changeOf(scene, step, unit)
  const factor = picture && factorOf(change, picture, fullScale)
  if (digit && factor !== null) {
    const size = Math.abs(factor)
    return {
      tiles: [before, digit, after],
      signs: [factor < 0 ? "−" : "+", equals(factor)],
      factor: tidy(size) === 1 ? "" : short(size),
    }
  }
  // A batch, an optimizer, a penalty or scaled inputs make a change that is no one picture. It is often too faint to see.
  const gain = Math.max(1, niceAbove(fullScale / (largestSize(change) || fullScale) / 2.5))
  const cause = counted(points.length, pictures.noun)
  const causes = [cause, ...(hasMemory(rule) ? ["the earlier ones"] : []), ...(hasPenalty(rule) ? ["the penalty"] : [])]
  const name = [`the nudge of ${listed(causes)}`, "the nudge"]
  const shown = gain > 1 ? [[`drawn ${short(gain)} times deeper`, `drawn ×${short(gain)}`]] : []
  const nudge = { values: isComing ? null : change, fullScale: fullScale / gain, isAsked: isComing }
  return { tiles: [before, { ...nudge, words: isComing ? [name] : [name, ...shown] }, after], signs: ["+", "="] }
}

/** One neuron's weights, between its two classes' averages. @param {Now} now @param {number} fullScale @returns {Row} */
export function restingRow(now, fullScale) {
  const { scene, updates } = now
  const values = shows(now, "line") ? weightsOf(scene, now.shown, 0) : null
  const when = updates ? [`after ${counted(updates, "update")}`, `update ${grouped(updates)}`] : ["at the start"]
  const state = values && !largestSize(values) ? ["all 0"] : when
  const weights = { values, fullScale, words: [["the weights", "weights"], state], isAsked: !values }
  const averages = classNames(now).map((name, label) => ({
    values: picturesOf(scene).averageOf(label),
    words: [[`the average ${name}`, `average ${name}`, name]],
  }))
  return { tiles: [...averages.slice(0, 1), weights, ...averages.slice(1)], signs: [] }
}
