// The weights as pictures, the step that changed them, and the pictures that they still get wrong.

import { shows } from "lab/document/showing.js"
import { COLORS } from "lab/drawing/palette.js"
import { drawTiles } from "lab/drawing/tiles.js"
import { drawMistakes, mistakesOf, STRIP, wordingOf } from "lab/features/digits/mistakes.js"
import { changeOf, restingRow, stepRow, stepToShow, unitNames, weightsOf } from "lab/features/digits/step-row.js"
import { drawFrame, drawWords, holds, middleOf, squareAt } from "lab/features/digits/tiles.js"
import { picturesOf } from "lab/model/images.js"
import { classNames } from "lab/model/notation.js"
import { counted, grouped, largestSize } from "lab/numbers.js"

/** @import {Row} from "lab/features/digits/step-row.js" */

// The licence requires this credit wherever the digits are shown, so it is in the drawing, and so in its exports.
const CREDIT = "Digits: Alpaydin and Kaynak, CC BY 4.0"
// In rem: the margin, a line of words, the room between two pictures for a sign or a factor, and that between two units.
const [MARGIN, LINE, SIGN, FACTOR, GAP] = [0.7, 1.25, 2.2, 5, 0.5]
const CAPTION = 2 * LINE + 0.5
const SMALLEST_TILE = 1.6
// A unit is marked as changed if its change is at least this share of the largest.
const NOTABLE = 0.1

/** @param {Sketch} sketch @param {number} side @param {Row} row @param {Box} box */
function drawRow(sketch, side, { tiles, signs, factor = "" }, box) {
  const { rem } = sketch
  const [width, height] = [box.right - box.left, box.bottom - box.top]
  // Any factor gets the same room, so that the pictures hold still from step to step.
  const wanted = (factor ? FACTOR : SIGN) * rem
  const size = Math.min((width - wanted - SIGN * rem) / 3, height - CAPTION * rem)
  const spare = Math.min((width - 3 * size - wanted - SIGN * rem) / 2, 2 * rem)
  const gaps = [wanted + spare, SIGN * rem + spare].slice(0, tiles.length - 1)
  let left = box.left + (width - gaps.reduce((sum, gap) => sum + gap + size, size)) / 2
  const top = box.top + (height - size - CAPTION * rem) / 2
  const placed = tiles.map((tile, at) => {
    const square = squareAt(left, top, size)
    const [x, y] = middleOf(square)
    drawFrame(sketch, square)
    if (tile.isAsked) sketch.label([x, y], "?", { size: size / 3, color: COLORS.muted })
    const room = Math.min(size + SIGN * rem, 2 * Math.min(x, sketch.width - x)) - 0.2 * rem
    tile.words.forEach((wordings, line) => {
      drawWords(sketch, [x, square.bottom + (0.9 + line * LINE) * rem], wordings, room, { bold: true })
    })
    const [between, hasFactor] = [square.right + gaps[at] / 2, at === 0 && factor]
    if (signs[at]) sketch.label([between, y - (hasFactor ? 0.7 * rem : 0)], signs[at], { size: 2 * rem, bold: true })
    if (hasFactor) drawWords(sketch, [between, y + 0.9 * rem], [`${factor} ×`, factor], gaps[0], { bold: true })
    left += size + gaps[at]
    return { ...tile, box: square }
  })
  drawTiles(sketch, side, placed)
}

/** The grid that makes the units' pictures largest, and leaves a step's row about as large.
 * @param {number} count @param {Box} box @param {number} rem @param {boolean} hasRow */
function gridOf(count, box, rem, hasRow) {
  const [width, height] = [box.right - box.left, box.bottom - box.top]
  const words = (LINE + GAP) * rem
  const grids = [1, 2, 3, 4].map((rows) => {
    const columns = Math.ceil(count / rows)
    const left = height - rows * words - (hasRow ? CAPTION * rem : 0)
    const size = Math.min((width + GAP * rem) / columns - GAP * rem, left / (rows + (hasRow ? 1.2 : 0)))
    return { columns, size, pitch: [size + GAP * rem, size + words], height: rows * (size + words) }
  })
  return grids.reduce((best, grid) => (grid.size > 1.05 * best.size ? grid : best))
}

/** @param {Now} now */
function colorKeyOf(now) {
  if (!shows(now, "line")) return ""
  return (!now.scene.hidden && wordingOf(now.scene).colorKey?.(classNames(now))) || "Orange is above 0, blue below."
}

/** @param {Now} now */
function titleOf(now) {
  const { scene, updates } = now
  const place = `update ${grouped(updates)}`
  const score =
    shows(now, "headline") && wordingOf(scene).score?.(`${mistakesOf(now).train.length}`, `${scene.train.n}`)
  return `${score || counted(scene.train.n, picturesOf(scene).noun)} · ${place}`
}

/** Draws the credit and the mistakes from the bottom up, and gives the box that is left. @param {Sketch} sketch @param {Now} now @returns {Box} */
function drawFoot(sketch, now) {
  const { width, height, rem } = sketch
  const box = { left: MARGIN * rem, top: 0.4 * rem, right: width - MARGIN * rem, bottom: height }
  if (now.settings.dataset === "digits") {
    box.bottom -= 1.4 * rem
    const style = /** @type {const} */ ({ align: "right", color: COLORS.muted })
    drawWords(sketch, [box.right, height - 0.7 * rem], [CREDIT, CREDIT.replace("Digits: ", "")], width - rem, style)
  }
  /** @param {number} rows */
  const topOf = (rows) => box.bottom - (STRIP.heading + rows * STRIP.row) * rem
  // One unit's pictures leave room for a second row, and in a low frame they need all the room.
  const hasSpareRoom = now.scene.model.sizes[1] === 1 && topOf(2) > width / 3 + 2 * rem
  const rows = hasSpareRoom ? 2 : +(topOf(1) > 7.5 * rem)
  if (!rows || now.view.conceal.includes("rings")) return box
  if (shows(now, "rings")) drawMistakes(sketch, now, { ...box, top: topOf(rows) }, rows)
  return { ...box, bottom: topOf(rows) }
}

/** @param {Actions} actions @returns {FigureView} */
export function pixels(actions) {
  /** The unit that was pressed, to follow its steps. @type {{scene: unknown, unit: number} | null} */
  let pressed = null

  return (sketch, now) => {
    const { scene } = now
    const { rem } = sketch
    const { side } = picturesOf(scene)
    const units = [...Array(scene.model.sizes[1]).keys()]
    const [box, shownStep] = [drawFoot(sketch, now), stepToShow(now)]
    const inView = shownStep
      ? [shownStep.step.before, shownStep.isComing ? shownStep.step.before : shownStep.step.after]
      : [now.shown]
    const fullScale =
      Math.max(...inView.flatMap((all) => units.map((unit) => largestSize(weightsOf(scene, all, unit))))) || 1
    const words = { title: titleOf(now), note: colorKeyOf(now) }
    if (units.length === 1 && (shownStep || !scene.hidden)) {
      drawRow(sketch, side, shownStep ? stepRow(now, shownStep, 0, fullScale) : restingRow(now, fullScale), box)
      return words
    }

    const hasRow = shownStep !== null && gridOf(units.length, box, rem, true).size >= SMALLEST_TILE * rem
    const { columns, size, pitch, height } = gridOf(units.length, box, rem, hasRow)
    const changes = units.map((unit) =>
      shownStep && !shownStep.isComing ? changeOf(scene, shownStep.step, unit) : new Float64Array(0),
    )
    const amounts = changes.map(largestSize)
    const [point, ...others] = shownStep?.step.points ?? []
    const isOfAClass = !scene.hidden && !others.length && shows(now, "class")
    const usual = isOfAClass ? scene.train.y[point] : amounts.indexOf(Math.max(...amounts))
    const followed = pressed?.scene === scene ? pressed.unit : usual
    const left = (box.left + box.right + GAP * rem - columns * pitch[0]) / 2
    const top = hasRow ? box.top : (box.top + box.bottom - height) / 2
    const names = unitNames(now)
    const tiles = units.map((unit) => {
      const square = squareAt(left + (unit % columns) * pitch[0], top + Math.floor(unit / columns) * pitch[1], size)
      const isChanged = !others.length && amounts[unit] > NOTABLE * Math.max(...amounts)
      const isAdded = changes[unit].reduce((sum, change) => sum + change, 0) > 0
      const [sign, color] = !isChanged ? ["", COLORS.ink] : isAdded ? [" +", COLORS.orange] : [" −", COLORS.blue]
      if (hasRow && unit === followed) drawFrame(sketch, square, COLORS.ink, rem / 5)
      else drawFrame(sketch, square, isChanged ? color : COLORS.grey, isChanged ? rem / 8 : 1)
      const at = /** @type {[number, number]} */ ([middleOf(square)[0], square.bottom + 0.85 * rem])
      drawWords(sketch, at, [names[unit] + sign, names[unit]], pitch[0], { bold: true, color })
      const weights = shownStep ? inView[1] : now.shown
      return { values: shows(now, "line") ? weightsOf(scene, weights, unit) : null, fullScale, box: square }
    })
    drawTiles(sketch, side, tiles)
    if (!(shownStep && hasRow)) return words
    drawRow(sketch, side, stepRow(now, shownStep, followed, fullScale), { ...box, top: top + height })
    return {
      ...words,
      grab(place) {
        const unit = tiles.findIndex((tile) => holds(tile.box, place))
        const end = () => {
          pressed = pressed?.scene === scene && pressed.unit === unit ? null : { scene, unit }
          actions.redraw()
        }
        return unit < 0 ? null : { end, letsScroll: true }
      },
    }
  }
}
