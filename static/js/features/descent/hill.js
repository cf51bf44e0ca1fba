// The loss surface over two weights, with the way down and the steps that each run takes.

import { shows } from "lab/document/showing.js"
import { along, COLORS, widthOf } from "lab/drawing/sketch.js"
import { evenChart, HillMaps } from "lab/features/descent/hill-map.js"
import { StartDot } from "lab/features/descent/start-dot.js"
import { inRaceOrder, isRace, raceNote, tracksOf } from "lab/figures/runs.js"
import { followedPoint, nameOfPoint } from "lab/figures/shown.js"
import { WeightDot } from "lab/figures/weight-dot.js"
import { axesOf, heightOn, Slice, slopesOn } from "lab/model/loss-slice.js"
import { objectiveKey } from "lab/model/rule.js"
import { subset } from "lab/model/scene.js"
import { fixed } from "lab/numbers.js"
import { INDEX, WEIGHTS } from "lab/playback/frames.js"

const ARROW = 3.6 // rem
// In widths of the window. A run that goes further has diverged, and would squeeze the others.
const FURTHEST_EXTENSION = 2

/** A window round the start and the bottom. @param {Now} now */
function firstWindow({ scene, buffer, settings }) {
  const slice = new Slice(scene, buffer.run.start, settings, 100)
  const start = slice.places.map((place) => buffer.run.start[place])
  const bottom = slice.lowest(Math.max(7 * slice.unit, ...start.map(Math.abs)))
  const margin = Math.max(0.3 * Math.hypot(start[0] - bottom[0], start[1] - bottom[1]), slice.unit)
  return [0, 1].flatMap((axis) => [
    Math.min(start[axis], bottom[axis]) - margin,
    Math.max(start[axis], bottom[axis]) + margin,
  ])
}

/** The window, grown in a few large steps until it holds the path. @param {number[]} window @param {number[][]} path */
function grownFor(window, path) {
  const [x, y] = [(window[0] + window[1]) / 2, (window[2] + window[3]) / 2]
  const reach = Math.max(
    ...path.map(([u, v]) => Math.max(Math.abs(u - x) / (window[1] - x), Math.abs(v - y) / (window[3] - y))),
  )
  const growth = 1.5 ** Math.max(0, Math.ceil(Math.log(reach / 0.95) / Math.log(1.5)))
  return window.map((edge, at) => (at < 2 ? x + (edge - x) * growth : y + (edge - y) * growth))
}

/** The window, with each edge moved out by quarters of its width, to hold the other runs too.
 * @param {number[]} window @param {number[][]} places */
function extendedFor(window, places) {
  return window.map((edge, at) => {
    const outward = edge - window[at ^ 1]
    const beyond = places.reduce((most, place) => Math.max(most, (place[at >> 1] - edge) / outward), 0)
    return beyond <= FURTHEST_EXTENSION ? edge + (outward * Math.ceil(4 * beyond)) / 4 : edge
  })
}

/** @param {Chart} chart @param {Track} track @param {number[][]} path */
function drawPath(chart, { color, dash, frames }, path) {
  const { sketch } = chart
  const { rem } = sketch
  chart.curve(path, color, { width: rem / 8, dash: dash.map((length) => length * rem) })
  const hasEveryStep = frames[frames.length - 1][INDEX] === frames.length - 1
  const steps = (hasEveryStep ? path : path.slice(-1))
    .map((pair) => chart.at(pair))
    .filter((place) => chart.contains(place))
  sketch.dots(steps, { size: rem * (steps.length > 60 ? 0.25 : 0.42), fill: color }, sketch.points)
  for (const end of path.slice(-1)) if (chart.contains(chart.at(end))) chart.dot(end, color)
}

/** Above the chart, from right to left. @param {Chart} chart @param {{name: string, color: string}[]} entries */
function drawKey({ sketch, box }, entries) {
  let { right } = box
  for (const { name, color } of entries) {
    sketch.label([right, 0.9 * sketch.rem], name, { color, bold: true, align: "right" })
    right -= widthOf(name, sketch.rem, true) + 0.9 * sketch.rem
  }
}

/** An arrow from the dot, against the gradient of these points' loss.
 * @param {Chart} chart @param {Now} now @param {PointSet} points @param {string} name @param {string} color */
function drawDownhill(chart, { scene, shown, settings }, points, name, color) {
  const { sketch } = chart
  const { rem } = sketch
  const places = axesOf(scene)
  const slopes = slopesOn(scene, shown, points, settings)
  const from = chart.at(places.map((place) => shown[place]))
  /** @type {Point} */
  const way = [-slopes[0], slopes[1]]
  const steepness = Math.hypot(...way)
  // Its length grows with the slope, up to a limit, and it vanishes at the bottom.
  const { costsResidual, hasCorner } = scene.model.head(settings)
  const steep = costsResidual && !hasCorner ? (chart.window[1] - chart.window[0]) / 20 : 0.2
  const length = ARROW * rem * Math.min(1, Math.sqrt(steepness / steep))
  if (!(length > 0.9 * rem) || !chart.contains(from)) return
  const tip = along(from, way, length)
  sketch.arrow(from, tip, color, rem / 5)
  const half = widthOf(name, rem, true) / 2 + 0.5 * rem
  const isSteep = Math.abs(way[1]) > Math.abs(way[0])
  /** @type {Point} */
  const spot = isSteep
    ? [tip[0] + (way[0] < 0 ? -half : half), tip[1]]
    : [tip[0] + Math.sign(way[0]) * rem, tip[1] + (way[1] > 0 ? 1.2 : -1.2) * rem]
  if (sketch.fitsTag(spot, name)) sketch.tag(spot, name, { color })
}

/** @param {Actions} actions @returns {FigureView} */
export function hill(actions) {
  const [maps, dot, start] = [new HillMaps(), new WeightDot(actions), new StartDot(actions)]
  let first = { key: "", window: [0] }

  return (sketch, now, budget) => {
    const { scene, settings, buffer } = now
    const places = axesOf(scene)
    const key = [scene.id, buffer.run.start, objectiveKey(settings)].join()
    if (key !== first.key) first = { key, window: firstWindow(now) }
    const tracks = tracksOf(now)
    const paths = tracks.map(({ frames }) => frames.map((frame) => places.map((place) => frame[WEIGHTS + place])))
    const own = paths[paths.length - 1]
    const ownWindow = grownFor(first.window, [...own, places.map((place) => now.weights[place])])
    const window = dot.heldWindow ?? start.dot.heldWindow ?? extendedFor(ownWindow, paths.flat())
    own[own.length - 1] = places.map((place) => now.shown[place])

    const isMoving = budget < Infinity && (now.isPlaying || now.isHeld)
    const map = maps.get(sketch, now, window, isMoving, isMoving ? budget : 3 * budget)
    const chart = evenChart(sketch, window)
    sketch.under = map.sketch
    sketch.clip = chart.box
    if (shows(now, "path")) for (const [at, track] of tracks.entries()) drawPath(chart, track, paths[at])
    const height = heightOn(scene, settings)
    const isAlone = tracks.length === 1 && !isRace(now)
    if (isAlone) {
      const here = height.of(scene.model.objective(now.weights, scene.train, settings))
      drawKey(chart, [{ name: `${height.name} at the dot: ${fixed(here, here < 100 ? 3 : 1)}`, color: COLORS.oxblood }])
    } else drawKey(chart, isRace(now) ? inRaceOrder(tracks).reverse() : [...tracks.slice(1), tracks[0]])
    if (shows(now, "downhill") && isAlone) {
      drawDownhill(chart, now, scene.train, "downhill", COLORS.ink)
      const marked = now.view.mark ? followedPoint(now) : null
      if (marked !== null)
        drawDownhill(chart, now, subset(scene.train, [marked]), nameOfPoint(now, marked), COLORS.blue)
    }
    const isEveryLine = scene.isOneLine || (scene.model.size === 2 && scene.isLinear)
    // Where a third weight learns too, each run is on a slice of its own.
    const hasOtherSlices = tracks.length > 1 && scene.model.size > (settings.learn_bias === "off" ? 3 : 2)
    const colorKey = shows(now, "contours") ? "Greener is lower." : ""
    const grab = dot.draw(chart, now, places, window, tracks[tracks.length - 1].color)
    const grabStart = isRace(now) ? start.draw(chart, now, places, window) : null
    const slices = hasOtherSlices ? "The other runs have their own." : isRace(now) ? "" : colorKey
    return {
      title: `The ${height.name} surface${isEveryLine ? "" : ", over two weights"}`,
      note: [map.note, slices, raceNote(now, tracks)].filter(Boolean).join(" "),
      grab: (pressed, reach) => grabStart?.(pressed, reach) ?? grab(pressed, reach),
      isUnfinished: map.isUnfinished,
      chart,
    }
  }
}
