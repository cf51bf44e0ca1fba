// The second picture, whose axes are w₁ and w₂: there, a whole line is one point.

import { byId, html } from "lab/dom.js"
import { clipPolygon } from "lab/drawing/contours.js"
import { listenToDrags } from "lab/drawing/pointer.js"
import { COLORS, cornersOf, pathOf } from "lab/drawing/sketch.js"
import { hill } from "lab/features/descent/hill.js"
import { evenChart } from "lab/features/descent/hill-map.js"
import { WeightDot } from "lab/figures/weight-dot.js"
import { headOf, tiesOf } from "lab/model/heads.js"
import { biasNotation, statedBias } from "lab/model/notation.js"
import { evenly, niceAbove } from "lab/numbers.js"
import { WEIGHTS } from "lab/playback/frames.js"

const MOST_HALF_PLANES = 48
// In multiples of the run's largest weight: the overlap is looked for within FAR, and brought into view within NEAR.
const [FAR, NEAR] = [1e6, 10]
// Milliseconds for the loss surface, at each of about ten drawings a second.
const BUDGET = 8

/** @param {number} reach */
const squareOf = (reach) => [-reach, reach, -reach, reach]

/** A window with round edges, which seldom change as the path grows. @param {number[][]} pairs @param {number} least its size */
function windowRound(pairs, least) {
  const step = niceAbove(Math.max(least, ...pairs.flat().map(Math.abs)) / 4)
  return [0, 1].flatMap((axis) => {
    const steps = pairs.map((pair) => pair[axis] / step)
    return [step * Math.floor(Math.min(...steps) - 1), step * Math.ceil(Math.max(...steps) + 1)]
  })
}

/** A point's z, signed so that above 0 is right, as a function of w₁ and w₂. @param {Now} now @param {number} at */
function marginOf({ scene: { model, train }, weights }, at) {
  return (/** @type {Point} */ pair) => (2 * train.y[at] - 1) * model.score([...pair, weights[2]], train.inputs, at)
}

/** The weights in a window that get every point right. @param {Now} now @param {number[]} window */
function overlap(now, window) {
  const { train } = now.scene
  let polygon = cornersOf(window)
  for (let at = 0; at < train.n && polygon.length; at++) {
    // A point at the origin with b = 0 is a tie whatever w is, and the tie rule decides it.
    const isAlwaysTie = !now.weights[2] && !train.inputs[2 * at] && !train.inputs[2 * at + 1]
    if (!isAlwaysTie) polygon = clipPolygon(polygon, marginOf(now, at)).inside
    else if (tiesOf(now.settings)[train.y[at]] !== train.y[at]) return []
  }
  return polygon
}

/** What an empty overlap says of the points, since the drawing holds only one bias. @param {Now} now */
function atOtherBiases(now) {
  const { symbol } = biasNotation(now.scene, now.view)
  const found = now.replies.analysis("separability").value
  if (!found) return ""
  return found.gap
    ? `That is so at this ${symbol}, not at every ${symbol}: some line does separate the points.`
    : `It is empty at every ${symbol}, since no line separates the points.`
}

/** @param {Chart} chart @param {Now} now */
function drawHalfPlanes(chart, now) {
  const { sketch, window } = chart
  const { train } = now.scene
  const drawn = evenly(train.n, MOST_HALF_PLANES)
  const isFew = drawn.length <= 8
  for (const at of drawn) {
    const margin = marginOf(now, at)
    const { inside, crossings } = clipPolygon(cornersOf(window), (pair) => -margin(pair))
    if (isFew) chart.polygon(inside, COLORS.ink, 0.1)
    chart.curve(crossings, train.y[at] ? COLORS.orange : COLORS.ink, { width: 1, alpha: isFew ? 1 : 0.18 })
  }
  const allowed = overlap(now, window)
  if (!allowed.length) return
  chart.polygon(allowed, COLORS.teal, 0.4)
  // With a thin margin it is narrower than a pixel, and only its outline shows.
  chart.curve([...allowed, allowed[0]], COLORS.teal, { width: sketch.rem / 4 })
  const { xs, ys } = pathOf(allowed.map((pair) => chart.at(pair)))
  const [left, right, top, bottom] = [xs, ys].flatMap((values) => [Math.min(...values), Math.max(...values)])
  const isTiny = Math.hypot(right - left, bottom - top) < 1.5 * sketch.rem
  const ring = { size: 2.2 * sketch.rem, fill: COLORS.teal, alpha: 0.12, stroke: COLORS.teal, width: sketch.rem / 8 }
  if (isTiny) sketch.dot([(left + right) / 2, (top + bottom) / 2], ring)
  const above = top - (isTiny ? 1.7 : 0.9) * sketch.rem
  sketch.tag([xs[ys.indexOf(top)], above], isTiny ? "in here" : "overlap", { color: COLORS.teal })
}

/** @param {Actions} actions @returns {WhyQuestion} */
export function weightSpace(actions) {
  const [dot, drawHill] = [new WeightDot(actions), hill(actions)]
  /** @type {Grab | undefined} */
  let grab
  listenToDrags(
    byId("why-drawing"),
    (pressed, reach) => (actions.now().view.why === "space" && grab?.(pressed, reach)) || null,
  )

  /** @param {Now} now */
  function halfPlanes(now) {
    const { buffer, moment, weights } = now
    const path = [...buffer.samples(moment.frame, 200).map((frame) => frame.subarray(WEIGHTS)), weights].map(
      ([first, second]) => [first, second],
    )
    const largest = Math.max(Math.abs(weights[2]), ...path.flat().map(Math.abs)) || 1
    const sizeOf = (/** @type {number[]} */ pair) => Math.max(...pair.map(Math.abs))
    const [nearest] = overlap(now, squareOf(FAR * largest)).sort((one, other) => sizeOf(one) - sizeOf(other))
    const wanted = nearest && sizeOf(nearest) < NEAR * largest ? [nearest] : []
    const window = dot.heldWindow ?? windowRound([[0, 0], ...path, ...wanted], largest)
    const verdict = !nearest
      ? html`<b>their overlap is empty</b>`
      : overlap(now, window).length
        ? html`the <b class="teal">green overlap</b> gets them all right`
        : "they overlap only beyond this view"
    return {
      meaning: html`Each point allows one half-plane. At ${statedBias(now)}, ${verdict}. ${!nearest && atOtherBiases(now)}`,
      draw(/** @type {Sketch} */ sketch) {
        const chart = evenChart(sketch, window)
        chart.axes(now.scene.units[0].symbols)
        drawHalfPlanes(chart, now)
        chart.curve(path, COLORS.oxblood, { width: sketch.rem / 8 })
        grab = dot.draw(chart, { ...now, shown: weights }, [0, 1], window)
      },
    }
  }

  /** @param {Now} now */
  const losses = (now) => ({
    meaning: html`The loss at ${statedBias(now)}: greener is lower.`,
    draw(/** @type {Sketch} */ sketch) {
      const drawn = drawHill(sketch, { ...now, shown: now.weights }, BUDGET)
      grab = drawn.grab
      if (drawn.isUnfinished && !now.isPlaying) actions.redraw()
    },
  })

  return {
    answer(now) {
      if (!now.scene.isOneLine)
        return { text: html`<p>Weight space is drawn for one neuron with the features x₁ and x₂.</p>` }
      const { meaning, draw } = headOf(now.settings).outputsClass ? halfPlanes(now) : losses(now)
      return {
        text: html`<p>${meaning} ${!now.view.hide.includes("weights") && "Drag the dot to move the line."}</p>`,
        drawing: { about: "Weight space, with the path of the run", draw },
      }
    },
  }
}
