// A model's z over the picture: a tilted plane where its boundary is straight, and otherwise a grid of values.

import { cached } from "lab/cache.js"
import { boxOf, clipPolygon, ringsAbove, sidesWhere, simplified } from "lab/drawing/contours.js"
import { pathOf } from "lab/drawing/sketch.js"
import { classOf, cutOf, tiesOf } from "lab/model/heads.js"
import { Network } from "lab/model/network.js"
import { sampled } from "lab/picture/sampling.js"

/** @import {Pace} from "lab/picture/sampling.js" */

const LABEL_SPACING = 4 // pixels between the places that a label may take
const MOST_WEIGHTS_TO_REFINE = 100
export const OVERHANG = 12 // pixels, so that a line's ends are out of view

/** @typedef {{name: string, color: string, dash: number[], labelAt: number}} LineStyle Dashes are in rem. */

/** How the inputs change along each of the plane's axes, and then their values at its origin. */
const basisOf = cached((/** @type {Scene} */ scene) => {
  const origin = scene.inputsOf(scene.fromPlane([0, 0]))
  const ends = [scene.inputsOf(scene.fromPlane([1, 0])), scene.inputsOf(scene.fromPlane([0, 1]))]
  return [...ends.map((end) => end.map((input, k) => input - origin[k])), origin]
})

const withTwoInputs = cached(
  (/** @type {Network} */ model, /** @type {string} */ activation) =>
    new Network([2, ...model.sizes.slice(1)], activation, model.labelKind),
)

/** A model that reads a place in the plane, and says what this one says there. Over a slice, each input is linear in the
 * place, so a first-layer unit needs two weights in place of up to a thousand.
 * @param {Scene} scene @param {Network} model @param {Weights} weights @returns {{model: Network, weights: Weights}} */
function sliced(scene, model, weights) {
  const [first, second] = model.layers
  const units = Array.from({ length: first.units }, (_, unit) => {
    const from = model.placeOf(0, unit, 0)
    const [w1, w2, z] = basisOf(scene).map((inputs) =>
      inputs.reduce((sum, input, k) => sum + input * weights[from + k], 0),
    )
    return [w1, w2, z + weights[model.biasOf(0, unit)]]
  })
  const later = weights.slice(second?.from ?? model.size)
  return { model: withTwoInputs(model, scene.hiddenActivation), weights: [...units.flat(), ...later] }
}

export class Field {
  /** @type {ReturnType<typeof sampled> | undefined} */
  #samples
  /** @type {Map<number, Path[]>} */
  #rings = new Map()

  /** @param {Viewport} viewport @param {Network} model @param {Weights} weights @param {Pace} pace */
  constructor(viewport, model, weights, pace = "moving") {
    const { scene } = viewport
    const seen = scene.isSlice ? sliced(scene, model, weights) : { model, weights }
    this.viewport = viewport
    this.model = seen.model
    this.weights = seen.weights
    this.pace = pace
    this.isStraight = scene.inputs.isStraight && !model.hiddenSizes.length
    /** A curve in fast motion, which is drawn with less detail so that a slow machine keeps up. */
    this.isRough = pace === "fast" && !this.isStraight
    this.w = this.slopesOf(0)
    this.isFlat = this.isStraight ? !this.w[0] && !this.w[1] : model.norm(weights) === 0
  }

  /** A first-layer unit's weights along the picture's two axes, where its line is straight. @param {number} unit @returns {Point} */
  slopesOf(unit) {
    const { model, viewport } = this
    const own = this.weights.slice(model.placeOf(0, unit, 0), model.placeOf(0, unit + 1, 0))
    return viewport.scene.isSlice ? [own[0], own[1]] : viewport.scene.slopesOf(own)
  }

  /** The grid, and the scores at its nodes. */
  get samples() {
    this.#samples ??= sampled(this.viewport, this.model, this.weights, this.pace)
    return this.#samples
  }

  /** @param {Point} pixel */
  at(pixel) {
    return this.model.score(this.weights, this.viewport.inputsAt(pixel), 0)
  }

  /** The class that a point of class `y` would be counted as there. @param {Point} pixel @param {number} y @param {Values} rule */
  verdictAt(pixel, y, rule) {
    return classOf(this.model.score(this.weights, this.viewport.inputsAt(pixel), 0, cutOf(rule)), y, tiesOf(rule))
  }

  /** How z rises with each pixel. @param {Point} pixel @returns {Point} */
  slope([x, y]) {
    const { units, scene } = this.viewport
    if (this.isStraight && scene.plotted.coordinates === 2) return [this.w[0] / units[0], -this.w[1] / units[1]]
    const z = this.at([x, y])
    return [this.at([x + 1, y]) - z, this.at([x, y + 1]) - z]
  }

  /** The nearest place where z has this level: exact if straight. @param {Point} pixel @param {number} level @returns {Point} */
  nearest(pixel, level) {
    const [dx, dy] = this.slope(pixel)
    const steepness = Math.hypot(dx, dy)
    const distance = (level - this.at(pixel)) / steepness
    return [pixel[0] + (distance * dx) / steepness, pixel[1] + (distance * dy) / steepness]
  }

  /** Where z is above the level. @param {number} level @returns {Path[]} */
  region(level) {
    if (!this.isStraight) {
      const { grid, scores } = this.samples
      const rings = this.#rings.get(level) ?? ringsAbove(grid, scores[0], level).map(simplified)
      this.#rings.set(level, rings)
      return rings
    }
    const { inside } = this.#clip(level)
    return inside.length ? [pathOf(inside)] : []
  }

  /** Where z lies between each level and the next, or above the last. @param {number[]} levels @returns {Path[][]} */
  bands(levels) {
    if (!this.isStraight) {
      const regions = levels.map((level) => this.region(level))
      return regions.map((region, at) => [...region, ...(regions[at + 1] ?? [])])
    }
    // One convex polygon fills much faster than two rings.
    return levels.map((level, at) => {
      const above = this.#clip(level).inside
      const band =
        at + 1 < levels.length ? clipPolygon(above, (corner) => levels[at + 1] - this.at(corner)).inside : above
      return band.length ? [pathOf(band)] : []
    })
  }

  /** Where z has the level. @param {number} level
   * @param {boolean} isExact whether to look inside the grid's cells, where a ReLU's fold would make it wavy @returns {Path} */
  contour(level, isExact = false) {
    if (this.isStraight) return pathOf(this.#clip(level).crossings)
    const { grid, scores } = this.samples
    const looksInside = isExact && this.pace === "still" && this.model.size <= MOST_WEIGHTS_TO_REFINE
    const rings = looksInside
      ? ringsAbove(grid, scores[0], level, (at) => this.at(at)).map(simplified)
      : this.region(level)
    return sidesWhere(rings, (from, to) => this.isSeen(from, to))
  }

  /** Whether a side of a ring may be in view. The others are left out, since even unseen dashes take time to paint.
   * @param {Point} from @param {Point} to */
  isSeen(from, to) {
    const { width, height } = this.viewport
    /** @param {number} axis @param {number} size */
    const isOutside = (axis, size) => Math.max(from[axis], to[axis]) < -3 || Math.min(from[axis], to[axis]) > size + 3
    return !isOutside(0, width) && !isOutside(1, height)
  }

  /** A place in view, this share of the way along a contour, if there is one. @param {number} level @param {number} share @returns {Point | null} */
  placeOn(level, share) {
    const places = this.#placesInView(level)
    return places[Math.round(share * (places.length - 1))] ?? null
  }

  /** Names a contour, at the first free place from this share of the way along it.
   * @param {Sketch} sketch @param {number} level @param {number} share @param {string} text @param {Partial<Label>} style */
  label(sketch, level, share, text, style) {
    const places = this.#placesInView(level)
    const first = Math.round(share * (places.length - 1))
    const place = [...places.slice(first), ...places.slice(0, first).reverse()].find((at) => sketch.fitsTag(at, text))
    if (place) sketch.tag(place, text, style)
  }

  /** Draws a contour as a named line beside the run's own, or only its name if the picture has the line already.
   * @param {Sketch} sketch @param {number} level @param {LineStyle} style */
  drawLine(sketch, level, { name, color, dash, labelAt }, isOnScreen = false) {
    if (this.isFlat) return
    const dashes = dash.map((length) => Math.round(length * sketch.rem))
    if (!isOnScreen) sketch.arrows.push({ ...this.contour(level), color, width: sketch.rem / 5.5, dash: dashes })
    this.label(sketch, level, labelAt, name, { color })
  }

  /** Evenly spaced along a contour. @param {number} level */
  #placesInView(level) {
    const { viewport } = this
    const { xs, ys } = this.contour(level)
    const [right, down] = this.slope(viewport.middle)
    // Always with w on the left, so that a label does not change ends as the line turns.
    const isBackward = this.isStraight && (ys[1] - ys[0]) * right - (xs[1] - xs[0]) * down <= 0
    /** @type {Point[]} */
    const places = []
    for (let at = 1; at < xs.length; at++) {
      const [dx, dy] = [xs[at] - xs[at - 1], ys[at] - ys[at - 1]]
      const count = Math.ceil(Math.hypot(dx, dy) / LABEL_SPACING)
      for (let step = 0; step < count; step++) {
        /** @type {Point} */
        const place = [xs[at - 1] + (dx * step) / count, ys[at - 1] + (dy * step) / count]
        if (viewport.contains(place, 2.6 * viewport.rem)) places.push(place)
      }
    }
    return isBackward ? places.reverse() : places
  }

  /** @param {number} level */
  #clip(level) {
    return clipPolygon(boxOf(this.viewport.width, this.viewport.height, OVERHANG), (corner) => this.at(corner) - level)
  }
}
