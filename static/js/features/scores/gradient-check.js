// The gradient check of the Scores tab: the formula's slopes beside measured ones.

import { html, table } from "lab/dom.js"
import { measuredSlope } from "lab/model/metrics.js"
import { subset } from "lab/model/scene.js"
import { clamp, clipped, evenly, fixed, grouped } from "lab/numbers.js"

// Points times weights. Every point is scored twice for each weight that is checked.
const WORK = 60_000
const MOST_CHECKED = 14

/** @param {Now} now */
export function gradientCheck({ scene, weights, settings, isPlaying, isHeld }) {
  const { model, train } = scene
  if (isPlaying || (isHeld && model.size > MOST_CHECKED)) return html`<p>Pause to check the gradient.</p>`
  const points = subset(train, evenly(train.n, Math.floor(WORK / model.size)))
  const slopes = model.gradient(weights, points, settings)
  // The gradients of a picture's blank corners are 0, which would prove nothing.
  const moving = [...slopes.keys()].filter((place) => slopes[place] || model.size <= MOST_CHECKED)
  const places = evenly(moving.length, MOST_CHECKED).map((at) => moving[at])
  // Differences of a large loss are good to fewer decimals.
  const decimals = clamp(8 - Math.ceil(Math.log10(model.objective(weights, points, settings) || 1)), 0, 6)
  const names = scene.weightSymbols
  const rows = places.map((place) => [
    clipped(names[place], 16),
    fixed(slopes[place], decimals),
    fixed(measuredSlope(model, weights, points, settings, place), decimals),
  ])
  const notes = [
    places.length < model.size && `A sample of the ${grouped(model.size)} weights.`,
    points.n < train.n && `On ${grouped(points.n)} of the training points.`,
    "The two can differ only where the loss has a corner.",
  ]
  return html`${table(["Slope along", "formula", "differences"], rows)}<p class="muted">${notes.filter(Boolean).join(" ")}</p>`
}
