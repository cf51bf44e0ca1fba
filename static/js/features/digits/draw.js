// A pad to draw a digit on, the pixels that the model gets of it, and its answer.

import { shows } from "lab/document/showing.js"
import { simplified } from "lab/drawing/contours.js"
import { COLORS } from "lab/drawing/palette.js"
import { pathOf, wrapped } from "lab/drawing/sketch.js"
import { drawTiles } from "lab/drawing/tiles.js"
import { MOST_POINTS, pixelsOf, strokesIn, textOf } from "lab/features/digits/handwriting.js"
import { mistakesOf } from "lab/features/digits/mistakes.js"
import { drawFrame, drawWords, holds, middleOf, squareAt } from "lab/features/digits/tiles.js"
import { headOf } from "lab/model/heads.js"
import { picturesOf } from "lab/model/images.js"
import { listed } from "lab/model/notation.js"
import { clamp, grouped, percent } from "lab/numbers.js"

/** @import {Stroke} from "lab/features/digits/handwriting.js" */

// The pen's width on screen, as a share of the pad's.
const PEN = 0.06
// A stroke is simplified as if the pad were this many pixels wide.
const DETAIL = 120
// In rem.
const [MARGIN, LINE] = [0.7, 1.25]

/** @param {Stroke} stroke @returns {Stroke} */
function shortened(stroke) {
  const { xs, ys } = simplified(pathOf(stroke.map(([x, y]) => [x * DETAIL, y * DETAIL])))
  return xs.map((x, at) => [x / DETAIL, ys[at] / DETAIL])
}

/** A scribble too long for a link loses its oldest strokes. @param {Stroke[]} strokes */
function withinLimit(strokes) {
  const kept = strokes.map((stroke) => stroke.slice(-MOST_POINTS))
  while (kept.flat().length > MOST_POINTS) kept.shift()
  return kept
}

/** The class that the model says, and its chance where the model gives one. @param {Now} now @param {Float64Array} picture */
function answerTo({ scene, weights, settings }, picture) {
  // A drawing has no true class, so no tie can count as a mistake.
  const rule = { ...settings, tie: settings.tie === "mistake" ? "zero" : settings.tie }
  const point = { n: 1, inputs: picturesOf(scene).inputsOf(picture), y: new Float64Array(1), rows: new Uint16Array(1) }
  const [said] = scene.model.verdicts(weights, point, rule)
  if (!headOf(rule).outputsProbability) return { said, chance: null }
  const { outputs } = scene.model.trace(weights, point, 0, rule)
  return { said, chance: (outputs.length > 1 ? outputs : [1 - outputs[0], outputs[0]])[said] }
}

/** Only digits that it never trained on can say how well it reads. @param {number} right @param {number} heldOut */
function scoreInWords(right, heldOut) {
  if (!heldOut) return "No digits are held out, so nobody knows yet how well it reads."
  return `It reads ${grouped(right)} of ${grouped(heldOut)} test digits (${percent(right, heldOut)}). Yours may be harder.`
}

/** Writes it at the bottom, and gives the height that is left. @param {Sketch} sketch @param {Now} now */
function drawScore(sketch, now) {
  const { width, height, rem } = sketch
  const { n } = now.scene.test
  if (height < 14 * rem) return height
  /** @param {number} right */
  const linesOf = (right) => wrapped(scoreInWords(right, n), rem, width - 2 * MARGIN * rem)
  // Room is kept for the longest score, so that the pad never moves under the pen.
  const free = height - linesOf(n).length * LINE * rem
  for (const [line, words] of shows(now, "headline") ? linesOf(n - mistakesOf(now).test.length).entries() : [])
    sketch.label([MARGIN * rem, free + (line + 0.5) * LINE * rem], words, { align: "left", color: COLORS.muted })
  return free
}

/** @param {Now} now */
function noteOf({ scene: { classes }, moment }) {
  if (!moment.visit) return "It has not been trained yet."
  return classes.length === 10 ? "It knows all ten digits." : `It knows only ${listed(classes)}.`
}

/** The pad above the answer, or in a wide figure beside it. @param {Sketch} sketch @param {number} height that is free */
function placesIn({ width, rem }, height) {
  const [room, margin, words] = [width - 2 * MARGIN * rem, MARGIN * rem, (LINE + 0.4) * rem]
  const above = Math.min(room, (height - 2 * margin - words) / 1.42)
  const beside = Math.min((room - margin) / 1.5, height - margin)
  if (above >= beside) {
    const pad = squareAt((width - above) / 2, margin / 2, above)
    const spread = Math.min(room, Math.max(above, 13 * rem))
    const seen = squareAt((width - spread) / 2, pad.bottom + margin, 0.42 * above)
    return { pad, seen, answer: squareAt((width + spread) / 2 - 0.5 * spread + 0.04 * above, seen.top, 0.42 * above) }
  }
  const pad = squareAt((width - 1.5 * beside - margin) / 2, margin / 2, beside)
  const size = (beside - 2 * words) / 2
  const left = pad.right + margin + (beside / 2 - size) / 2
  return { pad, seen: squareAt(left, pad.top, size), answer: squareAt(left, pad.top + size + words, size) }
}

/** @param {Sketch} sketch @param {Box} pad @param {Stroke[]} strokes */
function drawPad(sketch, pad, strokes) {
  const size = pad.right - pad.left
  drawFrame(sketch, pad, COLORS.muted)
  if (!strokes.length) sketch.label(middleOf(pad), "Draw here", { color: COLORS.muted })
  for (const stroke of strokes) {
    const places = stroke.map(([x, y]) => /** @type {Point} */ ([pad.left + x * size, pad.top + y * size]))
    sketch.lines.push({ ...pathOf(places), color: COLORS.ink, width: PEN * size })
    for (const end of [places[0], places[places.length - 1]]) sketch.dot(end, { size: PEN * size, fill: COLORS.ink })
  }
}

/** @param {Actions} actions @returns {FigureView} */
export function draw(actions) {
  /** The stroke under the pen. It joins the view's `drawing` when the pen lifts. @type {Stroke} */
  let unfinished = []
  /** @param {Now} now */
  const strokesOf = ({ view }) => [...strokesIn(view.drawing), ...(unfinished.length ? [shortened(unfinished)] : [])]

  return (sketch, now) => {
    const { rem } = sketch
    const { side, framing } = picturesOf(now.scene)
    const { pad, seen, answer } = placesIn(sketch, drawScore(sketch, now))
    const strokes = strokesIn(textOf(withinLimit(strokesOf(now))))
    const picture = framing && strokes.length ? pixelsOf(strokes, framing) : null
    drawPad(sketch, pad, strokes)
    drawFrame(sketch, seen)
    drawTiles(sketch, side, [{ values: picture, box: seen }])

    const found = picture && shows(now, "class") ? answerTo(now, picture) : null
    const name = found ? now.scene.classes[found.said] : "?"
    const chance = found?.chance ? `, ${percent(clamp(found.chance, 0.01, 0.99), 1)}` : ""
    const size = seen.right - seen.left
    sketch.label(middleOf(answer), name, { size: 0.85 * size, bold: true, color: found ? COLORS.ink : COLORS.grey })
    /** @param {Box} box @param {string[]} wordings */
    const caption = (box, ...wordings) =>
      drawWords(sketch, [middleOf(box)[0], box.bottom + 0.9 * rem], wordings, size + 3 * rem, { color: COLORS.muted })
    caption(seen, "as it sees it", "it sees")
    caption(answer, `its answer${chance}`, "it says")

    /** @param {Point} place @returns {Point} */
    const onPad = ([x, y]) => {
      const [across, down] = [x - pad.left, y - pad.top].map((at) =>
        clamp(at / (pad.right - pad.left), PEN / 2, 1 - PEN / 2),
      )
      return [across, down]
    }
    return {
      title: "Draw your own",
      note: noteOf(now),
      grab(pressed) {
        if (!holds(pad, pressed)) return null
        /** @param {Point} place */
        const move = (place) => {
          unfinished = [...(unfinished.length ? unfinished : [onPad(pressed)]), onPad(place)]
          actions.redraw()
        }
        const end = () => {
          if (!unfinished.length) move(pressed)
          const drawing = textOf(withinLimit(strokesOf(actions.now())))
          unfinished = []
          actions.setView({ drawing })
        }
        return { move, end }
      },
    }
  }
}
