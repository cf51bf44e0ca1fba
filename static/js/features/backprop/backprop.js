// Backpropagation on one point, a stage at a time: the network, over that stage's arithmetic.

import { ruleOfFrame } from "lab/document/showing.js"
import { COLORS, widthOf } from "lab/drawing/sketch.js"
import { Pass } from "lab/features/backprop/chain-rule.js"
import { drawPath, pathLayoutOf } from "lab/features/backprop/path-diagram.js"
import { followedWeight, STAGES } from "lab/features/backprop/stages.js"
import { followedPoint, nameOfPoint } from "lab/figures/shown.js"
import { optimizerOf } from "lab/model/rule.js"
import { chosenWeight } from "lab/model/unit-names.js"
import { clamp } from "lab/numbers.js"

/** @import {Cell} from "lab/features/backprop/stages.js" */

// In rem. The diagram keeps its size from stage to stage, unless a stage needs more than USUAL_HEIGHT.
const [LINE, USUAL_HEIGHT] = [1.4, 6.4]
const LARGEST_PRODUCT = 1.35

/** What the next update would start from. A hand edit or another optimizer clears it. @param {Now} now */
function memoryNow(now) {
  const { buffer, moment, settings, isHeld } = now
  const isKept = !isHeld && optimizerOf(ruleOfFrame(now, buffer.frame(moment.frame))) === optimizerOf(settings)
  return isKept ? buffer.memory(moment.frame) : []
}

/** The followed point's pass. If it has just made an update, the pass uses the weights from before that update.
 * @param {Now} now */
export function passOf(now) {
  const { scene, step, view } = now
  const at = followedPoint(now) ?? 0
  const isLastUpdate = !view.mark && !now.isFast && step.kind === "update" && step.points.join() === String(at)
  const pass = isLastUpdate
    ? new Pass(scene, step.before, at, step.rule, step.memory)
    : new Pass(scene, now.weights, at, now.settings, memoryNow(now))
  return { pass, isLastUpdate, place: followedWeight(pass, chosenWeight(now), view.stage) }
}

/** Cells in rows that fit. A product has its symbols above its numbers, and grows where it has room.
 * @param {Cell[]} cells @param {number} rem @param {number} room */
function rowsOf(cells, rem, room) {
  const isProduct = cells[0].above !== undefined
  const space = isProduct ? 0.45 : 0.28
  const lengths = cells.map(({ text, above = "", color }) => {
    return space + Math.max(...[text, above].map((words) => widthOf(words, rem, Boolean(color)))) / rem
  })
  const size = isProduct ? clamp(room / lengths.reduce((sum, length) => sum + length), rem, LARGEST_PRODUCT * rem) : rem
  /** @type {{size: number, width: number, height: number, cells: (Cell & {x: number})[]}[]} */
  const rows = []
  cells.forEach((cell, at) => {
    const width = lengths[at] * size
    // A sign goes to the next row with its factor.
    const needed = width + (isProduct && !cell.color ? lengths[at + 1] * size : 0)
    if (!at || rows[rows.length - 1].width + needed > room + 0.01)
      rows.push({ size, width: 0, height: (isProduct ? 2 * LINE + 0.3 : LINE) * size, cells: [] })
    const row = rows[rows.length - 1]
    row.cells.push({ ...cell, x: row.width + width / 2 })
    row.width += width
  })
  return rows
}

/** @param {Sketch} sketch @param {ReturnType<typeof rowsOf>} rows @param {number} top */
function write(sketch, rows, top) {
  let y = top
  for (const { size, width, height, cells } of rows) {
    for (const { x, text, above, color } of cells) {
      const style = { size, color: color ?? COLORS.ink, bold: Boolean(color) }
      for (const [line, words] of (above ? [above, text] : [text]).entries())
        sketch.label([(sketch.width - width) / 2 + x, y + (line + 0.5) * LINE * size], words, style)
    }
    y += height
  }
}

/** @param {Actions} actions @returns {FigureView} */
export const backprop = (actions) => (sketch, now) => {
  const { scene, view } = now
  const { width, height } = sketch
  if (!scene.hidden) return { title: "Backpropagation", note: "This needs a hidden layer.", remedy: "layer" }
  // The numbers are the figure, so they grow to fill it.
  sketch.rem *= clamp(Math.min(width / (10 * scene.model.sizes.length + 6), height / 21) / sketch.rem, 1, 1.5)
  const { rem } = sketch
  const { pass, place, isLastUpdate } = passOf(now)
  const { title, lines } = STAGES[view.stage - 1]
  const rows = lines(pass, place).flatMap((cells) => rowsOf(cells, rem, width - rem))
  // In whole lines, so that the diagram holds still while the numbers change their lengths.
  const needed = LINE * Math.ceil(rows.reduce((sum, row) => sum + row.height, 0) / (LINE * rem))
  const top = Math.max(5 * rem, height - (Math.max(needed, USUAL_HEIGHT) + 0.2) * rem)
  const { diagram, places, under } = pathLayoutOf(scene, width, height, rem, top)
  sketch.under = under
  // First, so that the path's labels keep clear of the sums.
  write(sketch, rows, top)
  drawPath(sketch, diagram, pass, place, view.stage)

  const point = nameOfPoint(now, pass.point)
  const whose = isLastUpdate ? `the last update, by ${point}` : `${point} alone, on these weights`
  return {
    title,
    note: `Stage ${view.stage} of ${STAGES.length}: ${whose}.`,
    spoken: rows
      .map(({ cells }) =>
        cells.map(({ above, text, color }) => (above && color ? `${above}: ${text}` : text)).join(" "),
      )
      .join(". "),
    grab(pressed, reach) {
      const unit = diagram.unitAt(pressed)
      const bias = unit && unit.depth >= 0 && scene.model.biasOf(unit.depth, unit.unit)
      const weight = unit ? bias : diagram.weightAt(pressed, 0.6 * reach, places)
      return typeof weight === "number"
        ? { end: () => actions.setView({ weight: weight + 1 }), letsScroll: true }
        : null
    },
  }
}
