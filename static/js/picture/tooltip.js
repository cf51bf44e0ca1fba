// The words on the point under the pointer.

import { shows } from "lab/document/showing.js"
import { html } from "lab/dom.js"
import { classNames, labelOf } from "lab/model/notation.js"
import { equals, short, stated } from "lab/numbers.js"

/** @import {PointSet} from "lab/model/evaluate.js" */
/** @import {Now} from "lab/types.js" */

/** A point's label, and what the model says of it. @param {Now} now @param {PointSet} points @param {number} at */
function labelAndVerdict(now, points, at) {
  const { scene, weights, settings } = now
  const { model } = scene
  const y = scene.columns.labels[points.rows[at]]
  if (scene.predictsNumber) {
    const [output] = scene.targetScaling.undo([model.score(weights, points.inputs, at)])
    return [stated("y", y), shows(now, "line") && `${stated("ŷ", output)}, ${stated("y − ŷ", y - output)}`]
  }
  const said = model.verdicts(weights, points, settings)[at]
  const verdict = html`<b>${said === y ? "right" : "wrong"}</b>`
  if (model.classes > 2) {
    const names = classNames(now)
    return [names[y], shows(now, "rings") && html`The model says ${names[said]}: ${verdict}`]
  }
  const { z, output } = model.judge(weights, points, at, settings)
  const working = html`${stated("z", z)}, ŷ ${equals(output)} ${labelOf(output, settings)}: ${verdict}`
  return [`class ${labelOf(y, settings)}`, shows(now, "rings") && working]
}

/** @param {Now} now @param {"train" | "test"} set @param {number} at */
export function wordsOnPoint(now, set, at) {
  const { scene, view } = now
  const row = scene[set].rows[at]
  const place = scene
    .coordinates(row)
    .slice(0, scene.plotsTarget ? 1 : 2)
    .map(short)
    .join(", ")
  const [label, verdict] = labelAndVerdict(now, scene[set], at)
  const isKnown = shows(now, "class") || row + 1 !== view.mark
  const more = isKnown && html`, ${label}${verdict && html`<br>${verdict}`}`
  return html`${set === "test" ? "Test point" : "Point"} ${row + 1}: (${place})${more}`
}
