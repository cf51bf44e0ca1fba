// Which figures are on screen, and the point that they all mark.

import { markedPoint, shows } from "lab/document/showing.js"
import { COLORS } from "lab/drawing/sketch.js"
import { drawRings, HALO, ringSize } from "lab/picture/marks/verdicts.js"

export const USUAL_FIGURES = ["picture", "panel"]

/** One or two names, left to right. @param {Values} view @returns {string[]} */
export function figuresOf({ figures, embed, tab }) {
  // Drawing points takes the picture and the panel. Pixels have no plane to draw on.
  if (tab === "own") return figures.includes("pixels") ? ["pixels", "panel"] : USUAL_FIGURES
  if (figures.length) return figures.slice(0, 2)
  return embed === "on" ? ["picture"] : USUAL_FIGURES
}

/** The figures, and off a card also the small chart of the loss that goes with a network and its points.
 * @param {Pick<Now, "view" | "lesson">} now */
export function drawnFigures({ view, lesson }) {
  const shown = figuresOf(view)
  const hasChart = shown.includes("network") && shown.some((name) => ["picture", "fit", "pixels"].includes(name))
  return hasChart && !lesson && !view.conceal.length ? [...shown, "loss"] : shown
}

/** @param {Now} now */
function costliestPoint({ scene: { model, train }, weights, settings }) {
  const { loss } = model.head(settings)
  let [found, most] = [-1, 0]
  for (let at = 0; at < train.n; at++) {
    const cost = loss(model.scoresOf(weights, train.inputs, at), train.y[at])
    if (cost > most) [found, most] = [at, cost]
  }
  return found < 0 ? null : found
}

/** The marked point's place among the training points. Backpropagation and the curve always show one.
 * @param {Now} now */
export function followedPoint(now) {
  if (!now.scene.train.n || !shows(now, "mark")) return null
  const marked = markedPoint(now.isFast ? { ...now, step: { ...now.step, points: [] } } : now)
  const figures = figuresOf(now.view)
  if (marked !== null) return marked
  if (figures.includes("backprop")) return 0
  return figures.includes("curve") ? costliestPoint(now) : null
}

/** @param {Now} now @param {number} at */
export const nameOfPoint = ({ scene }, at) => `point ${scene.train.rows[at] + 1}`

/** The size of a point's mark, which shrinks in a crowd. @param {number} count @param {number} rem */
export const pointSize = (count, rem) => rem * (count <= 8 ? 1.3 : count <= 60 ? 0.85 : count <= 300 ? 0.65 : 0.45)

/** Points with rings on the wrong ones, as in the picture.
 * @param {Sketch} sketch @param {Now} now @param {number[]} points places among the training points
 * @param {(at: number) => Point} placeOf @param {number} size */
export function drawPoints(sketch, now, points, placeOf, size) {
  const { model, train } = now.scene
  const places = points.map(placeOf)
  const labels = points.map((at) => train.y[at])
  sketch.scatter(places, labels, size)
  if (!shows(now, "rings")) return
  const wrong = places.filter((_, k) => !model.judge(now.shown, train, points[k], now.settings).isRight)
  drawRings(sketch, wrong, size)
}

/** The marked point, on top of the others and in a halo. @param {Sketch} sketch @param {Now} now
 * @param {(at: number) => Point} placeOf @param {number} size */
export function drawFollowed(sketch, now, placeOf, size) {
  const at = followedPoint(now)
  if (at === null) return
  const { rem } = sketch
  const [x, y] = placeOf(at)
  const halo = ringSize({ pointSize: size, rem }) + rem
  drawPoints(sketch, now, [at], placeOf, size)
  sketch.dot([x, y], { ...HALO, size: halo })
  const offset = halo / 2 + 0.7 * rem
  const fitsAbove = y - offset >= (sketch.clip?.top ?? rem)
  sketch.tag([x, fitsAbove ? y - offset : y + offset], nameOfPoint(now, at), { color: COLORS.blue })
}
