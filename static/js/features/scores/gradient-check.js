// The gradient check of the Scores tab: the formula's slopes beside measured ones.

import { html, table } from "lab/dom.js"
import { measuredSlope } from "lab/model/metrics.js"
import { pullsOf } from "lab/model/rule.js"
import { subset } from "lab/model/scene.js"
import { clamp, clipped, evenly, fixed, grouped } from "lab/numbers.js"

// Points times weights. Every point is scored twice for each weight that is checked.
const WORK = 60_000
const MOST_CHECKED = 14

/** All the weights of a small model. Otherwise, the weight and the bias of each layer that have the steepest slopes.
 * @param {Network} model @param {number[]} slopes */
function placesToCheck(model, slopes) {
  if (model.size <= MOST_CHECKED) return [...slopes.keys()]
  /** @type {Map<string, number>} */
  const steepest = new Map()
  slopes.forEach((slope, place) => {
    const { depth, isBias } = model.locate(place)
    const best = steepest.get(`${depth} ${isBias}`)
    if (best === undefined || Math.abs(slope) > Math.abs(slopes[best])) steepest.set(`${depth} ${isBias}`, place)
  })
  return [...steepest.values()]
}

/** @param {Now} now */
export function gradientCheck({ scene, weights, settings, isPlaying, isHeld }) {
  const { model, train } = scene
  if (isPlaying || (isHeld && model.size > MOST_CHECKED)) return html`<p>Pause to check the gradient.</p>`
  const points = subset(train, evenly(train.n, Math.floor(WORK / model.size)))
  const slopes = model.gradient(weights, points, settings)
  const places = placesToCheck(model, slopes)
  // Differences of a large loss are good to fewer decimals.
  const decimals = clamp(8 - Math.ceil(Math.log10(model.objective(weights, points, settings) || 1)), 0, 6)
  const names = scene.weightSymbols
  const rows = places.map((place) => [
    clipped(names[place], 16),
    fixed(slopes[place], decimals),
    fixed(measuredSlope(model, weights, points, settings, place), decimals),
  ])
  const head = model.head(settings)
  const corners = [
    head.corner && `The loss has a corner at ${head.corner}`,
    scene.hidden && model.activation.corner,
    ...pullsOf(settings).map(({ title }) => `The ${title} has a corner at w = 0`),
  ]
  const notes = [
    places.length < model.size && `Of the ${grouped(model.size)} weights, each layer's steepest weight and bias.`,
    points.n < train.n && `On ${grouped(points.n)} of the training points.`,
    ...corners.map((corner) => corner && `${corner}, where the two can differ.`),
  ]
  return html`${table(["Slope along", "formula", "differences"], rows)}<p class="muted">${notes.filter(Boolean).join(" ")}</p>`
}
