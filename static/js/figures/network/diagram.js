// Where a network's units and edges stand in a figure.

import { between, widthOf } from "lab/drawing/sketch.js"
import { foldsInputs, shortNameOf } from "lab/model/unit-names.js"
import { clamp, short, stated } from "lab/numbers.js"

// In rem. With less between two nodes, a name there could belong to either.
const NAME_ROOM = 1.4
// A layer with at most this many edges has their numbers on them, if there is room.
const MOST_NUMBERED = 6

/** @param {Point} place @param {Point} from @param {Point} to */
function distanceToSegment([x, y], from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]]
  const share = clamp(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy), 0, 1)
  return Math.hypot(x - from[0] - share * dx, y - from[1] - share * dy)
}

export class Diagram {
  /** @param {Scene} scene @param {Box} box @param {number} rem
   * @param {{largest: number, crowding: number, extraColumns?: number, isRound?: boolean}} style a node's greatest size in rem, and
   *   its greatest share of the way to the next column */
  constructor(scene, box, rem, { largest, crowding, extraColumns = 0, isRound = false }) {
    const { sizes } = scene.model
    this.scene = scene
    this.box = box
    this.isRound = isRound
    this.isFolded = foldsInputs(scene)
    /** The nodes in each column. */
    this.counts = sizes.with(0, this.isFolded ? 1 : sizes[0])
    const [width, height] = [box.right - box.left, box.bottom - box.top]
    const columns = sizes.length + extraColumns
    /** From one node to the next in each column. */
    this.pitches = this.counts.map((count) => Math.min(height / count, 2.8 * largest * rem))
    const widest = (crowding * width) / (columns - 1 + crowding)
    /** A node's width and height. */
    this.size = Math.floor(Math.min(largest * rem, 0.86 * Math.min(...this.pitches), widest))

    /** The room that the names at one end take outside their nodes. @param {number} depth */
    const margin = (depth) => {
      if (depth < 0 && this.isFolded) return Math.max(0, 1.6 * rem - this.size / 2)
      const names = Array.from({ length: sizes[depth + 1] }, (_, unit) => shortNameOf(scene, { depth, unit }))
      const longest = Math.max(...names.map((name) => widthOf(name, rem, true)))
      return this.fitsAbove(depth, NAME_ROOM * rem) ? Math.max(0, (longest - this.size) / 2) : longest + 0.3 * rem
    }
    this.left = box.left + margin(-1) + this.size / 2
    const right = box.right - (extraColumns ? 0 : margin(sizes.length - 2)) - this.size / 2
    /** From one column to the next. */
    this.gap = (right - this.left) / (columns - 1)
    this.size = Math.floor(Math.min(this.size, crowding * this.gap))
  }

  /** Whether words of this height fit above each of a column's nodes. @param {number} depth @param {number} pixels */
  fitsAbove(depth, pixels) {
    const [pitch, count] = [this.pitches[depth + 1], this.counts[depth + 1] ?? 1]
    if (count === 1) return true
    const end = (this.box.bottom - this.box.top - (count - 1) * pitch - this.size) / 2
    return pitch - this.size >= 1.25 * pixels && (this.isRound || end >= 0.6 * pixels)
  }

  /** The nodes that are drawn, column by column. @returns {Unit[]} */
  get nodes() {
    return this.counts.flatMap((length, column) => Array.from({ length }, (_, unit) => ({ depth: column - 1, unit })))
  }

  /** @param {Unit} unit @returns {Point} */
  centreOf({ depth, unit }) {
    const column = depth + 1
    const count = this.counts[column] ?? 1
    const fromMiddle = count > 1 ? (unit - (count - 1) / 2) * this.pitches[column] : 0
    return [this.left + column * this.gap, (this.box.top + this.box.bottom) / 2 + fromMiddle]
  }

  /** On whole pixels, so that it is crisp. @param {Unit} unit @returns {Box} */
  boxOf(unit) {
    const [left, top] = this.centreOf(unit).map((middle) => Math.round(middle - this.size / 2))
    return { left, top, right: left + this.size, bottom: top + this.size }
  }

  /** The two ends of a weight's edge. A bias has a short one, below the others. @param {number} place @returns {[Point, Point]} */
  endsOf(place) {
    const { depth, unit, input, isBias } = this.scene.model.locate(place)
    const [x, y] = this.centreOf({ depth, unit })
    const half = this.isRound ? 0 : this.size / 2
    if (isBias) {
      /** @type {Point} */
      const corner = [x - half, y + 0.75 * half]
      return [[corner[0] - 0.3 * half, corner[1]], corner]
    }
    const [fromX, fromY] = this.centreOf({ depth: depth - 1, unit: input })
    return [
      [fromX + half, fromY],
      [x - half, y],
    ]
  }

  /** Every weight that has an edge of its own, with the biases. */
  get places() {
    const { model } = this.scene
    const isDrawn = (/** @type {number} */ place) => {
      const { depth, isBias } = model.locate(place)
      return isBias || depth > 0 || !this.isFolded
    }
    return Array.from({ length: model.size }, (_, place) => place).filter(isDrawn)
  }

  /** Above its node, or where nodes stand close, on the outer side. @param {Sketch} sketch @param {Unit} unit @param {string} name */
  labelOutside(sketch, unit, name) {
    const { rem } = sketch
    const [x, y] = this.centreOf(unit)
    const half = this.size / 2
    const style = { bold: true, backed: this.isRound }
    if (this.fitsAbove(unit.depth, NAME_ROOM * rem)) sketch.label([x, y - half - 0.7 * rem], name, style)
    else if (unit.depth < 0) sketch.label([x - half - 0.3 * rem, y], name, { ...style, align: "right" })
    else sketch.label([x + half + 0.3 * rem, y], name, { ...style, align: "left" })
  }

  /** The numbers of a small network, as a textbook prints them. @param {Sketch} sketch @param {Weights} weights */
  labelWeights(sketch, weights) {
    const [{ rem }, { model }] = [sketch, this.scene]
    if (this.gap - this.size < 6 * rem || model.layers.some(({ units, inputs }) => units * inputs > MOST_NUMBERED))
      return
    for (const place of this.places) {
      const { depth, unit, input, isBias } = model.locate(place)
      const { units, inputs } = model.layers[depth]
      const [x, y] = this.centreOf({ depth, unit })
      if (!isBias) {
        // Edges cross in the middle, so there a number would not say whose it is.
        const shares = units === 1 || inputs === 1 ? [0.48] : this.isRound ? [0.33, 0.67] : [0.27, 0.75, 0.42, 0.6]
        const spots = shares.map((share) => between(...this.endsOf(place), share))
        // The words on a network speak of its output's weights by name.
        const isNamed = depth > 0 && depth === model.layers.length - 1 && units === 1
        const text = isNamed ? stated(this.scene.layers[depth].symbols[input], weights[place]) : short(weights[place])
        sketch.tag(spots.find((at) => sketch.fitsTag(at, "0.00")) ?? spots[0], text, { bold: false })
      } else if (this.fitsAbove(depth, (this.isRound ? 1.2 : 2.2) * rem))
        sketch.tag([x, y + this.size / 2 + 0.8 * rem], stated("b", weights[place]), { bold: false })
    }
  }

  /** @param {Point} point @returns {Unit | undefined} */
  unitAt([x, y]) {
    return this.nodes.find((unit) => {
      const [across, up] = this.centreOf(unit)
      return Math.max(Math.abs(x - across), Math.abs(y - up)) <= this.size / 2
    })
  }

  /** The nearest of these weights, if it is within reach. @param {Point} point @param {number} reach @param {number[]} places */
  weightAt(point, reach, places = this.places) {
    const away = places.map((place) => distanceToSegment(point, ...this.endsOf(place)))
    const least = Math.min(...away)
    return least <= reach ? places[away.indexOf(least)] : null
  }
}
