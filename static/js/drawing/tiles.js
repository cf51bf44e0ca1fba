// Squares of pixels in a sketch: pictures, a unit's weights, or its map of the plane.

import { COLORS, channelsOf, signedPixel } from "lab/drawing/palette.js"

/**
 * @typedef {object} Tile
 * @property {ArrayLike<number> | null} values row after row. Without any, it is blank
 * @property {number} [fullScale] the value of the deepest orange. Without it, the values are ink from 0 to 1
 * @property {(value: number, at: number) => number} [pixelOf] a scale of colours of its own
 */

const INKS = 255
const GREYS = new Uint32Array(
  Uint8Array.from({ length: 4 * (INKS + 1) }, (_, at) => {
    const darkest = [...channelsOf(COLORS.ink), 255][at % 4]
    return Math.round(255 + (Math.floor(at / 4) / INKS) * (darkest - 255))
  }).buffer,
)

/** All of them from one sheet, which is quicker to paint and shorter to write.
 * @param {Sketch} sketch @param {number} side @param {(Tile & {box: Box})[]} tiles */
export function drawTiles(sketch, side, tiles, isSmooth = false) {
  if (!tiles.length) return
  const pixels = new ImageData(side, side * tiles.length)
  const colors = new Uint32Array(pixels.data.buffer)
  // Smoothing must not reach into the next tile.
  const [near, far] = isSmooth ? [0.5, side - 0.5] : [0, side]
  const placed = tiles.map(({ values, fullScale, pixelOf, box }, tile) => {
    for (let at = 0, size = side * side; at < size; at++) {
      const value = values?.[at] ?? 0
      colors[tile * size + at] =
        pixelOf?.(value, at) ?? (fullScale ? signedPixel(value / fullScale) : GREYS[Math.round(value * INKS)])
    }
    return { from: { left: near, right: far, top: tile * side + near, bottom: tile * side + far }, to: box }
  })
  sketch.images.push({ pixels, tiles: placed, isSmooth })
}
