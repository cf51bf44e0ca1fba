// A small map of the plane for each unit, all in one raster. Pixels have no plane, and get pictures.

import { cached } from "lab/cache.js"
import { markedPoint } from "lab/document/showing.js"
import { signedPixel } from "lab/drawing/palette.js"
import { GridPass } from "lab/model/grid-pass.js"
import { largestSize } from "lab/numbers.js"
import { windowOf } from "lab/picture/framing.js"

/** @import {Raster} from "lab/drawing/sketch.js" */
/** @import {Diagram} from "lab/figures/network/diagram.js" */
/** @import {Unit} from "lab/model/unit-names.js" */

// The cells across a map. In fast motion nobody sees the difference.
const CELLS = { rough: 20, finest: 64 }
// All the maps of a frame take at most about this many multiplications.
const MOST_PRODUCTS = { rough: 200_000, fine: 1_500_000 }

/** Over the window that holds the points, row by row from the top. */
const passOver = cached((/** @type {Scene} */ scene, /** @type {number} */ cells) => {
  const [left, right, bottom, top] = windowOf(scene)
  /** @param {number} from @param {number} to @param {number} cell */
  const along = (from, to, cell) => (from + to) / 2 + 1.1 * (to - from) * ((cell + 0.5) / cells - 0.5)
  const inputs = Array.from({ length: cells * cells }, (_, at) =>
    scene.inputsAt(scene.fromPlane([along(left, right, at % cells), along(top, bottom, Math.floor(at / cells))])),
  )
  return new GridPass(scene.model, inputs.flat())
})

/** A typical size, to scale the colours by. The largest lies in a corner, and would leave the rest pale.
 * @param {ArrayLike<number>} values */
function usualSize(values) {
  let [sum, count] = [0, 0]
  for (let at = 0; at < values.length; at++) {
    sum += Math.abs(values[at])
    if (values[at]) count++
  }
  return (1.7 * sum) / count || 1
}

/** @typedef {{unit: Unit, values: ArrayLike<number>, zero: number, full: number}} Tile White at `zero`, and in full colour at `full` from there. */

/** @param {Diagram} diagram @param {Tile[]} tiles @param {number} cells @param {boolean} isSmooth @returns {Raster} */
function rasterOf(diagram, tiles, cells, isSmooth) {
  const pixels = new ImageData(cells, cells * tiles.length)
  const colors = new Uint32Array(pixels.data.buffer)
  tiles.forEach(({ values, zero, full }, tile) => {
    const [first, scale] = [tile * cells * cells, 1 / full]
    for (let at = 0; at < values.length; at++) colors[first + at] = signedPixel((values[at] - zero) * scale)
  })
  // Smoothing must not reach into the next tile.
  const inset = isSmooth ? 0.5 : 0
  const from = (/** @type {number} */ tile) => ({
    left: inset,
    right: cells - inset,
    top: tile * cells + inset,
    bottom: (tile + 1) * cells - inset,
  })
  return { pixels, isSmooth, tiles: tiles.map(({ unit }, tile) => ({ from: from(tile), to: diagram.boxOf(unit) })) }
}

/** @param {Diagram} diagram @param {Now} now @param {boolean} hasOutputs */
function mapsOfThePlane(diagram, { scene, shown, settings, isFast }, hasOutputs) {
  const { model } = scene
  const affordable = Math.floor(Math.sqrt(MOST_PRODUCTS[isFast ? "rough" : "fine"] / model.size))
  const wanted = isFast ? Math.max(CELLS.rough, diagram.size / 2) : diagram.size
  const cells = Math.max(12, 4 * Math.floor(Math.min(wanted, affordable, CELLS.finest) / 4))
  const pass = passOver(scene, cells)
  const layers = pass.run(shown)
  const last = layers.length - 1

  /** @param {Unit} unit @returns {Tile} */
  function tileOf(unit) {
    const values = (layers[unit.depth] ?? pass.inputs)[unit.unit]
    if (unit.depth < last)
      return { unit, values, zero: 0, full: unit.depth >= 0 && model.activation.range ? 1 : usualSize(values) }
    if (scene.predictsNumber) return { unit, values, zero: 0, full: usualSize(values) }
    const head = model.head(settings)
    return { unit, values, zero: head.cut(settings.threshold), full: head.sureScore }
  }
  const units = diagram.nodes.filter(({ depth }) => (depth < 0 ? !diagram.isFolded : depth < last || hasOutputs))
  return rasterOf(diagram, units.map(tileOf), cells, true)
}

/** With pixels for inputs, the point whose way through the network is shown. @param {Now} now */
export const pictureShown = (now) => (now.isFast && !now.view.mark ? 0 : (markedPoint(now) ?? 0))

/** One picture, the first layer's weights, and what each later unit says of that picture.
 * @param {Diagram} diagram @param {Now} now @param {boolean} hasOutputs */
function pictures(diagram, now, hasOutputs) {
  const { model, imageSide, train } = now.scene
  const { values, outputs } = model.trace(now.shown, train, pictureShown(now), now.settings)
  /** @param {Unit} unit @returns {Tile} */
  function tileOf(unit) {
    const from = model.placeOf(0, unit.unit, 0)
    const layer = values[unit.depth + 1] ?? (hasOutputs ? outputs : [])
    if (unit.depth > 0) {
      const full = Math.max(1, largestSize(layer))
      return { unit, values: new Float64Array(model.width).fill(layer[unit.unit] ?? 0), zero: 0, full }
    }
    const pixels = unit.depth < 0 ? layer : now.shown.slice(from, from + model.width)
    return { unit, values: pixels, zero: 0, full: largestSize(pixels) || 1 }
  }
  const units = diagram.nodes.filter(({ depth }) => depth >= 0 || diagram.isFolded)
  return rasterOf(diagram, units.map(tileOf), imageSide, false)
}

/** @param {Diagram} diagram @param {Now} now @param {boolean} hasOutputs whether the output's map may be seen */
export const unitMaps = (diagram, now, hasOutputs) =>
  (now.scene.hasPlane ? mapsOfThePlane : pictures)(diagram, now, hasOutputs)
