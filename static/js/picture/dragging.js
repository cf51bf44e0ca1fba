// What a hand on the picture does to the weights.

import { shows } from "lab/document/showing.js"
import { distance } from "lab/drawing/sketch.js"
import { roundedLike } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"

/** @typedef {{foot: Point, factor?: number, unit?: number}} Anchor An arrow's foot and scale, which stay fixed during a drag. */
/** @typedef {{anchor: Anchor | null, isInvited: boolean}} Hand The state of the user's drag. `isInvited` shows "drag me". */
/** @typedef {{at: Point, anchor?: Anchor, weightsAt: (now: Now, moved: Point) => number[]}} Handle */
/** @typedef {{line: Field, level: number, bias: number}} Slider A line that moves with the weight at the place `bias`. */
/** @typedef {{anchor: Anchor | null, isHandle: boolean, weightsAt: (pointer: Point) => number[]}} Grip */

// Dragged weights keep this many digits, so that the next step can still be checked by hand.
const DIGITS = 3

/** All the weights, after one first-layer unit's line is rotated to the slopes `w`. Unless the bias is fixed, it changes
 * so that the line turns about the pivot.
 * @param {Viewport} viewport @param {Now} now @param {number} unit @param {number[]} w @param {Point} pivot */
export function turnedUnit(viewport, { scene, weights, settings }, unit, w, pivot) {
  const { neuron } = scene
  const from = scene.model.placeOf(0, unit, 0)
  const size = Math.hypot(...w)
  const old = Array.from(weights.slice(from, from + neuron.size))
  const slopes = w.map((slope) => roundedLike(slope, size, DIGITS))
  const turned = scene.withSlopes(old, slopes)
  if (settings.learn_bias === "on") {
    const [before, after] = [old, turned].map((one) => new Field(viewport, neuron, one))
    const bias = turned[neuron.width] + before.at(pivot) - after.at(pivot)
    turned[neuron.width] = roundedLike(bias, 300 * Math.hypot(...after.slope(pivot)), DIGITS)
  }
  return Array.from(weights).toSpliced(from, neuron.size, ...turned)
}

/** What a press here would take hold of. @param {Picture} picture @param {Now} now @param {Point} pressed
 * @param {number} reach in pixels @returns {Grip | null} */
export function gripAt({ handles, slidersAt, field }, now, pressed, reach) {
  const [handle] = handles.toSorted((one, other) => distance(one.at, pressed) - distance(other.at, pressed))
  if (handle && distance(handle.at, pressed) < reach + 0.5 * field.viewport.rem) {
    const [dx, dy] = [handle.at[0] - pressed[0], handle.at[1] - pressed[1]]
    // The handle keeps its place under the finger.
    return {
      anchor: handle.anchor ?? null,
      isHandle: true,
      weightsAt: ([x, y]) => handle.weightsAt(now, [x + dx, y + dy]),
    }
  }

  if (now.settings.learn_bias === "off" || !shows(now, "line")) return null
  const [held] = slidersAt(pressed)
    .map((slider) => ({ ...slider, away: distance(slider.line.nearest(pressed, slider.level), pressed) }))
    .filter(({ away }) => away < reach)
    .sort((one, other) => one.away - other.away)
  if (!held) return null
  // Sliding a line changes nothing but its bias.
  const weights = Array.from(now.weights)
  const perPixel = Math.hypot(...held.line.slope(pressed))
  return {
    anchor: null,
    isHandle: false,
    weightsAt(pointer) {
      const bias = weights[held.bias] + held.line.at(pressed) - held.line.at(pointer)
      return weights.with(held.bias, roundedLike(bias, perPixel, 1))
    },
  }
}
