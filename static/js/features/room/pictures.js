// The figure on the projector, as an image for the phones.

import { html } from "lab/dom.js"
import { Sketch } from "lab/drawing/sketch.js"
import { svgContent } from "lab/drawing/svg.js"
import { drawView } from "lab/figures/registry.js"

/** @typedef {{pixels: number[], data: number[]}} Axis Its two ends. */
/** @typedef {{place: string, image: string, size: number[], axes: Axis[]}} PhonePicture */
/** @typedef {{sketch: Sketch, axes: Axis[]}} Figure */

const [WIDTH, HEIGHT, REM] = [360, 300, 15]
// In characters. Every phone is sent the image.
const LONGEST_IMAGE = 60_000

/** A figure as it is on the projector, at a phone's size.
 * @param {string} name @param {Now} given @param {Stage} stage
 * @returns {Figure} */
export function figureOf(name, given, stage) {
  const now = { ...given, shown: given.weights }
  /** @param {number[]} from @param {number[]} to @param {(pixel: any) => number[]} toData */
  const axesOf = (from, to, toData) =>
    [0, 1].map((axis) => ({ pixels: [from[axis], to[axis]], data: [toData(from)[axis], toData(to)[axis]] }))
  if (name === "picture") {
    const composer = stage.composerFor(now, WIDTH, HEIGHT, REM)
    const axes = axesOf([0, HEIGHT], [WIDTH, 0], (pixel) => composer.viewport.toData(pixel))
    return { sketch: composer.compose(now).sketch, axes }
  }
  const sketch = new Sketch(WIDTH, HEIGHT, REM)
  const { chart } = drawView(name, sketch, now)
  if (!chart) return { sketch, axes: [] }
  const { left, right, bottom, top } = chart.box
  // The words above the axes are about the teacher's dot, and would be taken for the student's.
  sketch.labels = sketch.labels.filter(({ y }) => y > top)
  return { sketch, axes: axesOf([left, bottom], [right, top], (pixel) => chart.valuesAt(pixel)) }
}

/** A sketch as an SVG image, in a data: address. @param {Sketch} sketch */
export function imageOf(sketch) {
  const { text } =
    html`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="Arial, sans-serif">${svgContent(sketch)}</svg>`
  // A clipped name may end in half of an emoji, which an address cannot hold.
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd").replaceAll('"', "'")
  return `data:image/svg+xml;charset=utf-8,${whole.replace(/[%#\n]|[^\0-~]/gu, encodeURIComponent)}`
}

/** An image that is too long is sent as a small JPEG.
 * @param {string} place @param {string} source @param {Axis[]} axes @returns {Promise<PhonePicture>} */
export async function pictureOf(place, source, axes) {
  let image = source
  const drawn = new Image()
  if (image.length > LONGEST_IMAGE) await Object.assign(drawn, { src: source }).decode()
  for (let scale = 2; image.length > LONGEST_IMAGE; scale *= 0.75) {
    const [across, up] = [drawn.naturalWidth || WIDTH, drawn.naturalHeight || HEIGHT]
    const fit = scale * Math.min(WIDTH / across, HEIGHT / up)
    const [width, height] = [Math.ceil(fit * across), Math.ceil(fit * up)]
    const canvas = Object.assign(document.createElement("canvas"), { width, height })
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
    Object.assign(context, { fillStyle: "white" }).fillRect(0, 0, width, height)
    context.drawImage(drawn, 0, 0, width, height)
    image = canvas.toDataURL("image/jpeg", 0.7)
  }
  return { place, image, size: [WIDTH, HEIGHT], axes }
}
