// A model's z over the picture: a tilted plane where its boundary is straight, and otherwise a grid of values.

import { classOf, cutOf, tiesOf } from "lab/core/evaluate.js"
import { boxOf, clipPolygon, gridOver, nodesOf, ringsAbove } from "lab/picture/contours.js"
import { simplified } from "lab/picture/simplify.js"
import { pathOf } from "lab/picture/sketch.js"

/** @import {Model} from "lab/core/evaluate.js" */
/** @import {Grid} from "lab/picture/contours.js" */
/** @import {Label, Path, Sketch} from "lab/picture/sketch.js" */
/** @import {Viewport} from "lab/picture/viewport.js" */
/** @import {Point, Values, Weights} from "lab/types.js" */

const CELLS_ACROSS = { fine: 56, rough: 38 }
const LABEL_SPACING = 4 // pixels between the places that a label may take
const OVERHANG = 12 // pixels, so that a line's ends are out of view

/** @type {WeakMap<Viewport, Map<number, {grid: Grid, inputs: Float64Array}>>} */
const grids = new WeakMap()

/** @param {Viewport} viewport @param {number} cells */
function gridOf(viewport, cells) {
  const known = grids.get(viewport) ?? new Map()
  grids.set(viewport, known)
  if (!known.has(cells)) {
    const grid = gridOver(viewport.width, viewport.height, Math.max(viewport.width, viewport.height) / cells)
    known.set(cells, { grid, inputs: Float64Array.from(nodesOf(grid).flatMap((node) => viewport.inputsAt(node))) })
  }
  return known.get(cells)
}

export class Field {
  /** @type {Float64Array | undefined} */
  #values
  /** @type {Map<number, Path[]>} */
  #rings = new Map()

  /** @param {Viewport} viewport @param {Model} model @param {Weights} weights */
  constructor(viewport, model, weights, isFast = false) {
    this.viewport = viewport
    this.model = model
    this.weights = weights
    this.isStraight = viewport.scene.isStraight && !model.hidden
    /** A curve in fast motion, which is drawn with less detail so that a slow machine keeps up. */
    this.isRough = isFast && !this.isStraight
    this.cells = this.isRough ? CELLS_ACROSS.rough : CELLS_ACROSS.fine
    /** The weights of the picture's two axes, for a straight boundary. */
    this.w = viewport.scene.slopesOf(weights)
    this.isFlat = this.isStraight ? !this.w[0] && !this.w[1] : model.norm(weights) === 0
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
    if (this.isStraight) return [this.w[0] / this.viewport.unit, -this.w[1] / this.viewport.unit]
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
      const { grid, inputs } = gridOf(this.viewport, this.cells)
      this.#values ??= this.model.scores(this.weights, inputs)
      const rings = this.#rings.get(level) ?? ringsAbove(grid, this.#values, level).map(simplified)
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

  /** Where z has the level. @param {number} level @returns {Path} */
  contour(level) {
    if (this.isStraight) return pathOf(this.#clip(level).crossings)
    // The rings close out of view. Those sides are left out, since even unseen dashes take time.
    const { width, height } = this.viewport
    const margin = gridOf(this.viewport, this.cells).grid.cell / 2
    /** @param {number} one @param {number} other @param {number} size */
    const areOutside = (one, other, size) => Math.max(one, other) < -margin || Math.min(one, other) > size + margin
    /** @type {Path} */
    const seen = { xs: [], ys: [] }
    for (const { xs, ys } of this.region(level)) {
      let isDown = false
      for (let at = 1; at < xs.length; at++) {
        const isSeen = !areOutside(xs[at - 1], xs[at], width) && !areOutside(ys[at - 1], ys[at], height)
        if (isSeen && !isDown) {
          seen.xs.push(Number.NaN, xs[at - 1])
          seen.ys.push(Number.NaN, ys[at - 1])
        }
        if (isSeen) {
          seen.xs.push(xs[at])
          seen.ys.push(ys[at])
        }
        isDown = isSeen
      }
    }
    return seen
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
    const place = [...places.slice(first), ...places.slice(0, first).reverse()].find((at) => sketch.hasRoom(at, text))
    if (place) sketch.tag(place, text, style)
  }

  /** Evenly spaced along a contour. @param {number} level */
  #placesInView(level) {
    const { viewport } = this
    const { xs, ys } = this.contour(level)
    // Always with w on the left, so that a label does not change ends as the line turns.
    if (this.isStraight && (xs[1] - xs[0]) * this.w[1] + (ys[1] - ys[0]) * this.w[0] <= 0) {
      xs.reverse()
      ys.reverse()
    }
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
    return places
  }

  /** @param {number} level */
  #clip(level) {
    return clipPolygon(boxOf(this.viewport.width, this.viewport.height, OVERHANG), (corner) => this.at(corner) - level)
  }
}

/** One hidden unit's own field. @param {Viewport} viewport @param {Weights} weights @param {number} unit */
export function unitField(viewport, weights, unit) {
  const { neuron } = viewport.scene
  return new Field(viewport, neuron, weights.slice(unit * neuron.size, (unit + 1) * neuron.size))
}
