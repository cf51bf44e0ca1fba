// A small map of the plane for each unit. Pixels have no plane, and get pictures.

import { cached } from "lab/cache.js"
import { markedPoint, shows } from "lab/document/showing.js"
import { COLORS, classColor, signedPixel, tint } from "lab/drawing/palette.js"
import { drawTiles } from "lab/drawing/tiles.js"
import { nameOfPoint } from "lab/figures/shown.js"
import { GridPass } from "lab/model/grid-pass.js"
import { unscaledTarget } from "lab/model/notation.js"
import { largestSize } from "lab/numbers.js"
import { windowOf } from "lab/picture/framing.js"
import { scaleOf } from "lab/picture/kinds/number-plane.js"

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

/** An output's map has the picture's colours: its class's hue where that class wins, or a number's place on the scale.
 * @param {Now} now @param {ArrayLike<number>[]} outputs each over the whole map @param {number} unit
 * @returns {(score: number, at: number) => number} */
function outputColors({ scene, settings }, outputs, unit) {
  if (scene.predictsNumber) {
    const onScale = scaleOf(scene)
    return (score) => signedPixel(onScale(unscaledTarget(scene, score)))
  }
  const head = scene.model.head(settings)
  const others = outputs.filter((_, other) => other !== unit)
  const [cut, shade] = others.length
    ? [-Infinity, tint(classColor(unit))]
    : [head.cut(settings.threshold), tint(COLORS.oxblood)]
  return (score, at) => {
    const lead = score - others.reduce((most, scores) => Math.max(most, scores[at]), cut)
    return shade(lead > 0 ? 0.2 + 0.2 * Math.min(1, lead / head.sureScore) : 0)
  }
}

/** @param {Sketch} sketch @param {Diagram} diagram @param {Now} now @param {boolean} hasOutputs */
function drawMaps(sketch, diagram, now, hasOutputs) {
  const { scene, shown, isFast } = now
  const { model } = scene
  const affordable = Math.floor(Math.sqrt(MOST_PRODUCTS[isFast ? "rough" : "fine"] / model.size))
  const wanted = isFast ? Math.max(CELLS.rough, diagram.size / 2) : diagram.size
  const cells = Math.max(12, 4 * Math.floor(Math.min(wanted, affordable, CELLS.finest) / 4))
  const pass = passOver(scene, cells)
  const layers = pass.run(shown)
  const last = layers.length - 1
  const units = diagram.nodes.filter(({ depth }) => (depth < 0 ? !diagram.isFolded : depth < last || hasOutputs))
  const tiles = units.map((unit) => {
    const [values, box] = [(layers[unit.depth] ?? pass.inputs)[unit.unit], diagram.boxOf(unit)]
    if (unit.depth === last) return { box, values, pixelOf: outputColors(now, layers[last], unit.unit) }
    const isBounded = unit.depth >= 0 && model.activation.range
    return { box, values, fullScale: isBounded ? 1 : usualSize(values) }
  })
  drawTiles(sketch, cells, tiles, true)
}

/** With pixels for inputs, the point whose way through the network is shown. @param {Now} now */
const pictureShown = (now) => (now.isFast && !now.view.mark ? 0 : (markedPoint(now) ?? 0))

/** One picture, the first layer's weights, and what each later unit says of that picture.
 * @param {Sketch} sketch @param {Diagram} diagram @param {Now} now @param {boolean} hasOutputs */
function drawPictures(sketch, diagram, now, hasOutputs) {
  const { model, imageSide: side, train } = now.scene
  const { values, outputs } = model.trace(now.shown, train, pictureShown(now), now.settings)
  const units = diagram.nodes.filter(({ depth }) => depth >= 0 || diagram.isFolded)
  const tiles = units.map((unit) => {
    const [from, box] = [model.placeOf(0, unit.unit, 0), diagram.boxOf(unit)]
    const layer = values[unit.depth + 1] ?? (hasOutputs ? outputs : [])
    if (unit.depth > 0)
      return { box, values: Array(model.width).fill(layer[unit.unit]), fullScale: Math.max(1, largestSize(layer)) }
    const pixels = unit.depth < 0 ? layer : now.shown.slice(from, from + model.width)
    return { box, values: pixels, fullScale: largestSize(pixels) || 1 }
  })
  drawTiles(sketch, side, tiles)
}

/** Draws every unit, and says how they are to be read. @param {Sketch} sketch @param {Diagram} diagram @param {Now} now */
export function drawUnitMaps(sketch, diagram, now) {
  const hasMaps = now.needsMet.includes("picture")
  const draw = hasMaps ? drawMaps : drawPictures
  draw(sketch, diagram, now, shows(now, "shading"))
  if (hasMaps)
    return `${now.needsMet.includes("columns") ? "The maps are slices. " : ""}Orange is above 0, and blue below.`
  return `The first layer shows its weights, and any later one its outputs for ${nameOfPoint(now, pictureShown(now))}.`
}
