// With more than two inputs no plane holds the points, so they are placed by what the model says of them.

import { cached } from "lab/cache.js"
import { shows } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, classColor, classStyle, pointStyle } from "lab/drawing/palette.js"
import { cornersOf } from "lab/drawing/sketch.js"
import { followedPoint, pointSize } from "lab/figures/shown.js"
import { cutOf } from "lab/model/heads.js"
import { classNames, unscaledTarget } from "lab/model/notation.js"
import { subset } from "lab/model/scene.js"
import { clamp, clipped, evenly, grouped, printed } from "lab/numbers.js"
import { drawRings, HALO } from "lab/picture/marks/verdicts.js"

/** @typedef {{scores: number[], said: number, y: number, scatter: number}} Judged `scatter` is from 0 to 1, and only parts the points. */
/** @typedef {(sketch: Sketch, now: Now, points: Judged[]) => {note: string, placeOf: (point: Judged) => Point}} Plot */

const MOST_POINTS = 600
const GOLDEN = (Math.sqrt(5) - 1) / 2

const drawnOf = cached((/** @type {Scene} */ { train, test }) =>
  [train, test].map((set) => (set.n > MOST_POINTS ? subset(set, evenly(set.n, MOST_POINTS)) : set)),
)

/** An axis's end. It only doubles or halves, so that points are seen to move against it. @param {number[]} values */
const reachOf = (values) => 2 ** Math.ceil(Math.log2(Math.max(1, ...values.map((value) => 1.05 * Math.abs(value)))))

/** @param {Chart} chart @param {Now} now @param {number[]} window @param {number} label */
function drawRegion(chart, now, window, label) {
  if (shows(now, "shading")) chart.polygon(cornersOf(window), classColor(label), 0.1)
  const [[x, y], { rem }] = [chart.at([window[1], window[3]]), chart.sketch]
  const style = { color: classColor(label), bold: true, backed: true, align: /** @type {const} */ ("right") }
  chart.sketch.label([x - 0.4 * rem, y + 0.7 * rem], `predicts ${classNames(now)[label]}`, style)
}

/** @type {Plot} */
function twoSides(sketch, now, points) {
  const cut = cutOf(now.settings)
  const reach = reachOf(points.map(({ scores }) => scores[0] - cut))
  const chart = new Chart(sketch, [cut - reach, cut + reach, 0, 1], [0.5, 0.9, 3, 0.9])
  chart.axes(["z, from every input", ""], { levels: [] })
  for (const y of [0, 1]) drawRegion(chart, now, [cut + (y - 1) * reach, cut + y * reach, 0, 1], y)
  if (shows(now, "line"))
    chart.curve(
      [0, 1].map((up) => [cut, up]),
      COLORS.oxblood,
      { width: sketch.rem / 4 },
    )
  return {
    note: "Each point stands at its z, at any height.",
    placeOf: ({ scores, scatter }) => chart.at([scores[0], 0.04 + 0.84 * scatter]),
  }
}

/** @type {Plot} */
function bands(sketch, now, points) {
  const count = now.scene.classes.length
  /** @param {Judged} point */
  const leadOf = ({ scores, said }) => scores[said] - Math.max(...scores.toSpliced(said, 1))
  const reach = reachOf(points.map(leadOf))
  const chart = new Chart(sketch, [-0.03 * reach, reach, -count, 0], [0.5, 0.9, 3, 0.9])
  const levels = now.scene.classes.map((_, y) => /** @type {[number, string]} */ ([-y, ""]))
  chart.axes(["its lead over the next class", ""], { levels })
  for (let y = 0; y < count; y++) drawRegion(chart, now, [chart.window[0], reach, -y - 1, -y], y)
  return {
    note: "Each point lies in the band of its verdict.",
    placeOf: (point) => chart.at([leadOf(point), -point.said - 0.9 + 0.65 * point.scatter]),
  }
}

/** @type {Plot} */
function againstTruth(sketch, now) {
  const { scene } = now
  const [least, most] = [Math.min, Math.max].map((pick) => pick(...scene.columns.labels))
  const margin = 0.15 * (most - least || Math.abs(most) || 1)
  const ends = [least - margin, most + margin]
  const left = 1 + 0.6 * Math.max(...ends.map((end) => printed(Number(end.toPrecision(2))).length), 3)
  const chart = new Chart(sketch, [...ends, ...ends], [2, 0.9, 3, left])
  chart.axes(["true", "predicted"].map((which) => `${which} ${clipped(scene.target, 24)}`))
  chart.curve(
    ends.map((end) => [end, end]),
    COLORS.oxblood,
    { width: sketch.rem / 6 },
  )
  return {
    note: `A perfect prediction lies on the line.${scene.test.n ? " Test points are hollow." : ""}`,
    placeOf: ({ scores, y }) =>
      chart.at([unscaledTarget(scene, y), clamp(unscaledTarget(scene, scores[0]), ends[0], ends[1])]),
  }
}

const PLOTS = { "two-classes": twoSides, "many-classes": bands, number: againstTruth }

/** @type {FigureView} */
export function drawFit(sketch, now) {
  const { scene, shown, settings } = now
  const followed = followedPoint(now)
  const sets = [...drawnOf(scene), ...(followed === null ? [] : [subset(scene.train, [followed])])]
  const [train, test, [marked] = []] = sets.map((set) => {
    const said = scene.model.verdicts(shown, set, settings)
    return Array.from(set.y, (y, at) => {
      const scores = [...scene.model.scoresOf(shown, set.inputs, at)]
      return { scores, said: said[at], y, scatter: (set.rows[at] * GOLDEN) % 1 }
    })
  })
  const points = [...train, ...test]
  const { note, placeOf } = PLOTS[scene.labelKind](sketch, now, points)
  const size = pointSize(points.length, sketch.rem)
  for (const set of [train, test]) {
    if (scene.predictsNumber) sketch.dots(set.map(placeOf), pointStyle(COLORS.ink, size, set === test), sketch.points)
    for (const y of scene.classes.keys())
      sketch.dots(set.filter((point) => point.y === y).map(placeOf), classStyle(y, size, set === test), sketch.points)
  }
  const wrong = shows(now, "rings") && !scene.predictsNumber ? points.filter(({ said, y }) => said !== y) : []
  drawRings(sketch, wrong.map(placeOf), size)
  if (followed !== null) sketch.dot(placeOf(marked), { ...HALO, size: 2 * size + sketch.rem })
  const isSample = points.length < scene.train.n + scene.test.n
  return { title: "The fit", note: isSample ? `${note} ${grouped(points.length)} are drawn.` : note }
}

export const fit = () => drawFit
