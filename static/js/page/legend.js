// What the picture's marks mean, for the page and for exports.

import { isPractising } from "lab/document/practice-progress.js"
import { html } from "lab/dom.js"
import { COLORS, classStyle, markHtml, pointStyle } from "lab/drawing/palette.js"
import { widthOf } from "lab/drawing/sketch.js"
import { classNames } from "lab/model/notation.js"

/** @import {Look} from "lab/drawing/palette.js" */
/** @import {Sketch} from "lab/drawing/sketch.js" */
/** @import {Now} from "lab/types.js" */

/** @typedef {{marks: Look[], words: string}} Entry Its marks are at a size of 1. */

/** @type {Look} */
const RING = { shape: "circle", size: 1.2, stroke: COLORS.oxblood, width: 0.15 }

/** @param {Now} now @returns {Entry[]} */
function ofClasses(now) {
  const { scene, view } = now
  const names = classNames(now)
  const isBinary = names.length === 2
  const labels = isBinary ? [1, 0] : [...names.keys()]
  const hollow = labels.slice(0, 2).map((label) => ({ ...classStyle(label, 1, true), width: 0.17 }))
  /** @param {string} words @param {string} fill @returns {Entry} */
  const force = (words, fill) => ({ marks: [{ shape: "arrow", size: 1.3, fill }], words })
  return [
    ...labels.map((label) => ({ marks: [classStyle(label, 1)], words: names[label] })),
    ...(scene.test.n ? [{ marks: hollow, words: "test" }] : []),
    ...(view.conceal.includes("rings") || isPractising(now) ? [] : [{ marks: [RING], words: "misclassified" }]),
    ...(view.forces === "on" && isBinary ? [force("pull", COLORS.blue), force("push", COLORS.teal)] : []),
  ]
}

/** @param {Now} now @returns {Entry[]} */
function ofNumbers({ scene, view }) {
  /** @type {Look} */
  const outlined = { shape: "circle", size: 1, fill: COLORS.white, stroke: COLORS.ink, width: 0.17 }
  /** @type {Entry[]} */
  const test = [
    { marks: [{ ...outlined, shape: scene.plotsTarget ? "circle" : "diamond", size: 0.87 }], words: "test" },
  ]
  if (!scene.plotsTarget) {
    const marks = [COLORS.blue, COLORS.orange].map((fill) => ({ ...outlined, fill, width: 0.08 }))
    return [{ marks, words: "true y, over the predicted ŷ" }, ...(scene.test.n ? test : [])]
  }
  /** @type {Entry[]} */
  const line = [
    { marks: [{ shape: "dash", size: 1.3, fill: COLORS.oxblood }], words: "prediction" },
    { marks: [{ shape: "stroke", size: 1.3, fill: COLORS.blue }], words: "residual" },
  ]
  return [
    { marks: [{ shape: "circle", ...pointStyle(COLORS.ink, 1) }], words: "point" },
    ...(scene.test.n ? test : []),
    ...(view.conceal.includes("line") ? [] : line.slice(0, view.conceal.includes("residuals") ? 1 : 2)),
  ]
}

/** @param {Now} now */
function legendOf(now) {
  if (!now.scene.hasPlane && now.scene.classes.length !== 2) return []
  return now.scene.predictsNumber ? ofNumbers(now) : ofClasses(now)
}

/** @param {Now} now */
export const legendHtml = (now) =>
  legendOf(now).map(({ marks, words }) => html`<span>${marks.map(markHtml)}${words}</span>`)

/** In one row across a sketch. @param {Sketch} sketch @param {Now} now @param {number} y */
export function drawLegend(sketch, now, y) {
  const entries = legendOf(now)
  const lengths = entries.map(({ marks, words }) => 1.3 * marks.length + widthOf(words, 100) / 100 + 1)
  // Long class names shrink the legend until it fits.
  const size = Math.min(sketch.rem, (sketch.width - sketch.rem) / lengths.reduce((sum, length) => sum + length, 0))
  let left = sketch.rem / 2
  entries.forEach(({ marks, words }, at) => {
    marks.forEach((mark, k) => {
      const scaled = { size: 0.9 * size * mark.size, width: 0.9 * size * (mark.width ?? 0) }
      sketch.dot([left + (1.3 * k + 0.55) * size, y], { ...mark, ...scaled })
    })
    sketch.label([left + 1.35 * marks.length * size, y], words, { align: "left", size })
    left += lengths[at] * size
  })
}
