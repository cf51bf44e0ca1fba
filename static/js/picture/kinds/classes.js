// What the pictures of two classes and of more have in common: their points, their legend, and the rings on wrong points.

import { heldOutName, isPractising } from "lab/document/showing.js"
import { html } from "lab/dom.js"
import { classStyle } from "lab/drawing/palette.js"
import { COLORS } from "lab/drawing/sketch.js"
import { classNames } from "lab/model/notation.js"
import { grouped } from "lab/numbers.js"
import { drawRings, ringSize } from "lab/picture/marks/verdicts.js"

/** @type {Look} */
const RING = { shape: "circle", size: 1.2, stroke: COLORS.oxblood, width: 0.15 }

/** @param {Now} now @param {number[]} labels in the order in which they are listed @returns {LegendEntry[]} */
export function classLegend(now, labels) {
  const names = classNames(now)
  const entries = labels.map((label) => ({ marks: [classStyle(label, 1)], words: names[label] }))
  const hollow = labels.slice(0, 2).map((label) => ({ ...classStyle(label, 1, true), width: 0.17 }))
  if (now.scene.test.n) entries.push({ marks: hollow, words: heldOutName(now.view) })
  if (!now.view.conceal.includes("rings") && !isPractising(now)) entries.push({ marks: [RING], words: "misclassified" })
  return entries
}

/** @param {boolean} isRight */
export const verdictWord = (isRight) => html`<b>${isRight ? "right" : "wrong"}</b>`

/** @param {Drawing} drawing @param {"train" | "test"} set */
function wrongPlaces({ now: { scene, shown, settings }, viewport }, set) {
  const said = scene.model.verdicts(shown, scene[set], settings)
  return viewport[set].filter((_, at) => said[at] !== scene[set].y[at])
}

/** @param {Drawing} drawing */
function drawTestMistakes(drawing) {
  const { sketch, viewport, backdrop } = drawing
  const wrong = wrongPlaces(drawing, "test")
  const size = 0.85 * ringSize(viewport)
  sketch.dots(wrong, { size, stroke: COLORS.oxblood, width: 0.26 * sketch.rem })
  sketch.dots(wrong, { size, stroke: COLORS.gold, width: 0.18 * sketch.rem })
  const count = `${grouped(wrong.length)} of ${grouped(viewport.test.length)}`
  backdrop.caption(sketch, [`In gold: ${count} test points wrong`], COLORS.oxblood)
}

/** @param {Drawing} drawing */
function drawMistakes(drawing) {
  const { sketch, viewport, now, draws } = drawing
  if (draws("rings"))
    drawRings(sketch, wrongPlaces(drawing, "train").concat(wrongPlaces(drawing, "test")), viewport.pointSize)
  if (now.view.draw.includes("test-mistakes") && viewport.test.length && draws("line")) drawTestMistakes(drawing)
}

/** @satisfies {Partial<PictureKind>} */
export const OF_CLASSES = {
  pointStyle: ({ pointSize }, y, isTest) => classStyle(y, pointSize, isTest),
  hasArrows: true,
  sliceNotes: ["Rings judge by every input"],
  judge: drawMistakes,
}
