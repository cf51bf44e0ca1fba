// A model's scores over a grid on the picture: coarse while it moves, and fine at rest.

import { cached } from "lab/cache.js"
import { gridOver, nodesOf } from "lab/drawing/contours.js"
import { GridPass } from "lab/model/grid-pass.js"
import { clamp } from "lab/numbers.js"

/** @import {Grid} from "lab/drawing/contours.js" */

/** A grid has as many cells as `work` multiplications pay for, but no fewer than `fewest` and no more than `most`. */
const PACES = {
  fast: { fewest: 800, most: 1500, work: 3e5 },
  moving: { fewest: 1200, most: 3000, work: 1e6 },
  still: { fewest: 6000, most: 14000, work: 8e6 },
}

/** @typedef {keyof typeof PACES} Pace */

/** @param {Now} now @returns {Pace} */
export function paceOf({ isFast, isPlaying, isHeld, isPending, shown, weights }) {
  if (isFast && isPlaying) return "fast"
  const isGliding = shown.some((weight, place) => weight !== weights[place])
  return isFast || isPlaying || isHeld || isPending || isGliding ? "moving" : "still"
}

/** @type {(viewport: Viewport) => WeakMap<Network, Partial<Record<Pace, {grid: Grid, pass: GridPass}>>>} */
const passesOver = cached((_) => new WeakMap())

/** The grid, and each output unit's scores at its nodes.
 * @param {Viewport} viewport @param {Network} model @param {Weights} weights @param {Pace} pace */
export function sampled(viewport, model, weights, pace) {
  const ofModel = passesOver(viewport).get(model) ?? {}
  passesOver(viewport).set(model, ofModel)
  if (!ofModel[pace]) {
    const { width, height } = viewport
    const { fewest, most, work } = PACES[pace]
    const grid = gridOver(width, height, Math.sqrt((width * height) / clamp(work / model.size, fewest, most)))
    const inputs = nodesOf(grid).flatMap((node) => viewport.inputsAt(node))
    ofModel[pace] = { grid, pass: new GridPass(model, inputs) }
  }
  const { grid, pass } = /** @type {{grid: Grid, pass: GridPass}} */ (ofModel[pace])
  return { grid, scores: pass.run(weights)[model.layers.length - 1].map((values) => values.slice()) }
}

/** Colours the picture smoothly, from a colour for each node. @param {Sketch} sketch @param {Grid} grid
 * @param {(node: number) => number} pixelOf as palette.js gives it */
export function drawRaster(sketch, { columns, rows, cell }, pixelOf) {
  const image = new ImageData(columns, rows)
  const pixels = new Uint32Array(image.data.buffer)
  for (let node = 0; node < pixels.length; node++) pixels[node] = pixelOf(node)
  const [left, top] = [-2.5 * cell, -2.5 * cell]
  sketch.image(image, { left, top, right: left + columns * cell, bottom: top + rows * cell })
}
