// The lift's three dimensions, drawn on two.

import { pathOf } from "lab/drawing/sketch.js"

/** @typedef {{turn: number, tilt: number}} Camera In radians: round the upright axis, and above the floor. */

export const FIRST_CAMERA = { turn: 0.6, tilt: 0.26 }
// A plane that is seen exactly edge-on looks like a line, so it is left facing the eye by this much.
const GLANCE = 0.12
// The box is drawn this much lower than it is wide.
const TALLNESS = 0.8

/** A box round the lifted points, seen from a direction. Inside, places run from −1 to 1 on each axis. */
export class ProjectedBox {
  /** @param {Sketch} sketch @param {number[][]} points @param {Camera} camera */
  constructor(sketch, points, { turn, tilt }) {
    this.ranges = [0, 1, 2].map((axis) => {
      const values = points.map((point) => point[axis]).concat(axis === 2 ? [0] : [])
      const [low, high] = [Math.min(...values), Math.max(...values)]
      return { middle: (low + high) / 2, half: 0.58 * (high - low || Math.abs(low) || 1) }
    })
    this.across = [Math.cos(turn), Math.sin(turn), 0]
    this.up = [-Math.sin(turn) * Math.sin(tilt), Math.cos(turn) * Math.sin(tilt), TALLNESS * Math.cos(tilt)]
    this.camera = { turn, tilt }
    const { width, height, rem } = sketch
    const tall = Math.SQRT2 * Math.sin(tilt) + this.up[2]
    this.unit = Math.min((width / 2 - 2.6 * rem) / Math.SQRT2, (height / 2 - 1.9 * rem) / tall)
    this.centre = [width / 2 + 0.6 * rem, height / 2 - 0.3 * rem]
  }

  /** @param {number[]} point x₁, x₂ and the height */
  placeOf(point) {
    return this.ranges.map(({ middle, half }, axis) => (point[axis] - middle) / half)
  }

  /** @param {number[]} place */
  pointAt(place) {
    return this.ranges.map(({ middle, half }, axis) => middle + half * place[axis])
  }

  /** @param {number[]} place @returns {Point} */
  pixelOf(place) {
    const [x, y] = [this.across, this.up].map((way) => way[0] * place[0] + way[1] * place[1] + way[2] * place[2])
    return [this.centre[0] + this.unit * x, this.centre[1] - this.unit * y]
  }

  /** How squarely a linear function grows toward the eye, from −1 to 1. @param {number[]} slopes */
  facing(slopes, { turn, tilt } = this.camera) {
    const [a, b, c] = this.ranges.map(({ half }, axis) => (slopes[axis] * half) / (axis === 2 ? TALLNESS : 1))
    return ((a * Math.sin(turn) - b * Math.cos(turn)) * Math.cos(tilt) + c * Math.sin(tilt)) / Math.hypot(a, b, c)
  }

  /** The turn from which a plane is seen almost edge-on, with the two sides apart. @param {number[]} slopes */
  turnAlong(slopes) {
    const cost = (/** @type {number} */ turn) =>
      Math.abs(Math.abs(this.facing(slopes, { ...this.camera, turn })) - GLANCE) +
      0.05 * Math.abs(turn - FIRST_CAMERA.turn)
    // Near a quarter turn one axis would point at the eye.
    const turns = Array.from({ length: 126 }, (_, at) => at / 20 - 2.5).filter(
      (turn) => Math.abs(Math.sin(2 * turn)) > 0.55,
    )
    return turns.reduce((best, turn) => (cost(turn) < cost(best) ? turn : best))
  }

  /** @param {number[][]} places */
  path(places) {
    return pathOf(places.map((place) => this.pixelOf(place)))
  }
}
