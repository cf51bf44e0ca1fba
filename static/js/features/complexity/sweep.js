// The training and validation error against one setting, with the best marked. A click goes to a value.

import { shows } from "lab/document/showing.js"
import { byId, set } from "lab/dom.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS, cornersOf } from "lab/drawing/sketch.js"
import { jump, sweepOf } from "lab/features/complexity/asking.js"
import { labelsOf, SQUARED } from "lab/model/labels.js"
import { capitalized } from "lab/model/notation.js"
import { clamp, percent, printed, superscript } from "lab/numbers.js"

/** @typedef {{values: number[], train: (number | null)[], validation: (number | null)[], best: number | null}} Sweep */

/** By the setting: its name, what the chart's two ends mean, and how a value is placed and written. */
const AXES = {
  degree: { name: "degree", ends: ["too simple", "overfits"], place: Number, words: printed },
  l2: { name: "λ", ends: ["overfits", "too simple"], place: Math.log10, words: powerOfTen },
  train_size: { name: "training points", ends: [], place: Number, words: printed },
}
// An error leaves the chart at this many times the larger of the highest in training and the best in validation.
const HEADROOM = 1.8

/** @param {number} value */
function powerOfTen(value) {
  return value < 0.01 ? `10${superscript(Math.round(Math.log10(value)))}` : printed(value)
}

/** Gaps are left where there is no optimum. @param {Chart} chart @param {number[]} xs @param {(number | null)[]} errors
 * @param {string} name @param {string} color @param {number} side 1 for its name below it, and −1 for above */
function drawErrors(chart, xs, errors, name, color, side) {
  const { sketch } = chart
  const { rem } = sketch
  const points = xs.map((x, at) => [x, errors[at] ?? Number.NaN])
  const places = points.map((point) => chart.at(point)).filter((place) => chart.contains(place, -1))
  chart.curve(points, color)
  sketch.dots(places, { size: 0.55 * rem, fill: side > 0 ? color : COLORS.white, stroke: color, width: rem / 9 })
  const gap = 0.45 * rem
  for (const [x, y] of places) sketch.reserved.push({ left: x - gap, right: x + gap, top: y - gap, bottom: y + gap })
  const [x, y] = places[Math.floor(0.6 * places.length)] ?? []
  const nearby = places.filter(([other]) => Math.abs(other - x) < 3.5 * rem).map(([, other]) => side * other)
  const clear = clamp(side * Math.max(side * y, ...nearby) + side * 1.2 * rem, 2 * rem, chart.box.bottom - 0.7 * rem)
  if (places.length) sketch.tag([x, clear], name, { color })
}

/** @param {Chart} chart @param {number[]} point @param {string} words */
function markBest(chart, point, words) {
  const { sketch, box } = chart
  const [[x, y], half, { rem }] = [chart.at(point), sketch.halfWidth(words), sketch]
  const style = { color: COLORS.teal, bold: true, backed: true }
  sketch.dot([x, y], { size: 1.4 * rem, stroke: COLORS.teal, width: rem / 6 })
  sketch.label([clamp(x, box.left + half, box.right - half), y - 1.5 * rem], words, style)
}

/** @param {Actions} actions @returns {FigureView} */
export function sweep(actions) {
  return (sketch, now) => {
    const { scene, view, settings } = now
    const { rem } = sketch
    const { name, ends, place, words } = AXES[view.sweep]
    const measure = labelsOf(scene).measure(scene, SQUARED).name
    const title = `${capitalized(measure)} by ${name}`
    const { value, placeholder, refusal, progress } = sweepOf(now)
    set(byId("cancel-sweep"), "hidden", progress === undefined)
    if (!value) return { title, note: refusal ?? `${placeholder} ${progress ? percent(progress, 1) : ""}` }

    const { values, train, validation } = /** @type {Sweep} */ (value)
    const hasGaps = validation.includes(null)
    // A degree that has no optimum was not tried, and may be far better than those that were.
    const best = hasGaps && view.sweep === "degree" ? null : /** @type {Sweep} */ (value).best
    const xs = values.map(place)
    const known = (/** @type {(number | null)[]} */ errors) => errors.filter((error) => error !== null)
    const lowest = best === null ? 0 : Math.min(...known(validation))
    const top = HEADROOM * Math.max(lowest, ...known(train)) || 1
    const margin = (xs[xs.length - 1] - xs[0]) / 25 || 0.5
    const chart = new Chart(
      sketch,
      [xs[0] - margin, xs[xs.length - 1] + margin, 0, top],
      [1, 1, 3, top < 1e4 ? 3.2 : 4.4],
    )
    const { box } = chart
    chart.axes([name, ""], { leastStep: 1, words: view.sweep === "l2" ? (x) => words(10 ** x) : printed })
    const [here] = chart.at([place(view.sweep === "train_size" ? scene.train.n : settings[view.sweep]), 0])
    if (chart.contains([here, box.top]))
      sketch.polygon(cornersOf([here - rem / 3, here + rem / 3, box.top, box.bottom]), COLORS.oxblood, 0.15)
    drawErrors(chart, xs, train, "training", COLORS.ink, 1)
    if (!shows(now, "validation")) return { title, note: "" }

    drawErrors(chart, xs, validation, "validation", COLORS.blue, -1)
    if (best !== null) {
      markBest(chart, [place(best), lowest], `best: ${words(best)}`)
      // An end is named only where the best is not there.
      for (const [side, end] of ends.entries()) {
        const x = [box.left + 3 * rem, box.right - 4.5 * rem][side]
        if (best !== values.at(-side)) sketch.tag([x, box.top + rem], end, { color: COLORS.muted })
      }
    }
    sketch.separateLabels()
    const source = view.folds > 1 ? `${view.folds} folds` : `${scene.test.n} held-out points`
    return {
      title,
      note: hasGaps
        ? "Where the curves break off, there is no optimum. Raise λ to fill them in."
        : `Validated on ${source}. Click to go there.`,
      spoken: best === null ? "" : `The best is ${words(best)}.`,
      grab(pressed) {
        const distances = xs.map((x) => Math.abs(x - chart.valuesAt(pressed)[0]))
        const nearest = values[distances.indexOf(Math.min(...distances))]
        return chart.contains(pressed)
          ? { end: () => jump(actions, { [view.sweep]: nearest }), letsScroll: true }
          : null
      },
    }
  }
}
