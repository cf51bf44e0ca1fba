// Every colour and shape that means something: the classes' marks, and the scale from blue to orange.

import { html } from "lab/dom.js"
import { shapeData } from "lab/drawing/shapes.js"

/** @typedef {Omit<Marks, "xs" | "ys">} Look */

export const COLORS = {
  ink: "#22272f",
  muted: "#565d6b",
  grey: "#9aa0a9",
  faint: "#e9e6e0",
  oxblood: "#7b1e2b",
  orange: "#d95f0e",
  blue: "#155fc0",
  teal: "#0a7062",
  purple: "#6a3d9a",
  ochre: "#8a6400",
  gold: "#ffcf24",
  white: "#ffffff",
}

/** Each class's hue, its shape, and the size that makes it look as large as a circle. @type {[string, Shape, number][]} */
const CLASSES = [
  [COLORS.ink, "square", 0.87],
  [COLORS.orange, "circle", 1],
  [COLORS.teal, "triangle", 1.2],
  [COLORS.purple, "diamond", 0.87],
  ["#0b7fb8", "plus", 1.1],
  [COLORS.ochre, "down", 1.2],
  ["#c2258a", "star", 1.4],
  ["#4d8a0e", "cross", 1.1],
  ["#d11f2e", "left", 1.2],
  ["#2f3fc4", "right", 1.2],
]

export const MOST_CLASSES = CLASSES.length

/** @param {number} label */
export const classColor = (label) => CLASSES[label][0]

/** A test point is hollow. @param {number} label @param {number} size @returns {Look} */
export function classStyle(label, size, isHollow = false) {
  const [color, shape, scale] = CLASSES[label]
  return { shape, ...pointStyle(color, size, isHollow), size: scale * (isHollow ? 0.9 : 1) * size }
}

/** @param {string} color @param {number} size */
export function pointStyle(color, size, isHollow = false) {
  if (isHollow) return { size: 0.9 * size, fill: COLORS.white, stroke: color, width: Math.max(1, size / 6) }
  return { size, fill: color, ...(size > 7 && { stroke: COLORS.white, width: size / 14 }) }
}

/** A mark at a size of 1, to stand among words. @param {Look} look */
export function markHtml({ shape, size, fill = "none", stroke = "none", width = 0 }) {
  return html`<svg class="class-mark" width="1em" height="1em" viewBox="-10 -10 20 20" overflow="visible" aria-hidden="true"><path d="M0 0${shapeData(shape, 16 * size)}" fill="${fill}" stroke="${stroke}" stroke-width="${16 * width}"/></svg>`
}

/** @param {number} label */
export const classMark = (label) => markHtml({ ...classStyle(label, 1), width: 0.17 })

/** Red, green and blue. @param {string} color as #rrggbb */
export const channelsOf = (color) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16))

const SHADES = 128

/** From blue through white to orange. */
const SIGNED = Array.from({ length: 2 * SHADES + 1 }, (_, at) => {
  const strength = Math.abs(at / SHADES - 1)
  return channelsOf(at < SHADES ? COLORS.blue : COLORS.orange).map((full) => Math.round(255 + strength * (full - 255)))
})
const SIGNED_PIXELS = new Uint32Array(Uint8Array.from(SIGNED.flatMap((channels) => [...channels, 255])).buffer)

/** @param {number} value */
const shadeOf = (value) => (value > 1 ? 2 * SHADES : value < -1 ? 0 : ((value || 0) * SHADES + SHADES + 0.5) | 0)

/** Blue at −1 and below, white at 0, and orange at 1 and above. @param {number} value */
export const signedColor = (value) =>
  `#${SIGNED[shadeOf(value)].map((channel) => channel.toString(16).padStart(2, "0")).join("")}`

/** `signedColor`, as a pixel of a Uint32Array over an ImageData. @param {number} value */
export const signedPixel = (value) => SIGNED_PIXELS[shadeOf(value)]

/** A colour as a pixel, at any opacity. @param {string} color @returns {(alpha: number) => number} */
export function tint(color) {
  const [red, green, blue] = channelsOf(color)
  const pixel = red | (green << 8) | (blue << 16)
  return (alpha) => pixel | ((alpha * 255 + 0.5) << 24)
}

const [blueTint, orangeTint] = [COLORS.blue, COLORS.orange].map(tint)

/** Over white it is `signedPixel`, and a grid shows through it. @param {number} value from −1 to 1 */
export const signedTint = (value) => (value < 0 ? blueTint(-value) : orangeTint(value))
