// A picture for a card. The browser compresses it, since a published lab's Python has no library for images.

import { base64Of } from "lab/model/packing.js"
import { Refusal } from "lab/state/connection.js"

// As in app/lessons/pictures.py.
const LONGEST_SIDE = 1200
const KEPT_AS_THEY_ARE = ["image/svg+xml", "image/gif"]

/** As a data: URL. Drawing it afresh also drops a camera's notes of where and when. @param {File} file */
export async function pictureOf(file) {
  if (KEPT_AS_THEY_ARE.includes(file.type)) return `data:${file.type};base64,${await base64Of(file)}`
  const image = await createImageBitmap(file).catch(() => {
    throw new Refusal(`${file.name} is damaged, or is not a PNG, JPEG, GIF, WebP or SVG image.`)
  })
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height))
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale))
  const canvas = Object.assign(document.createElement("canvas"), { width, height })
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
  context.imageSmoothingQuality = "high"
  context.drawImage(image, 0, 0, width, height)
  // Safari cannot write WebP, and its PNG of a photograph would be too large.
  return canvas.toDataURL(file.type === "image/jpeg" ? file.type : "image/webp", 0.8)
}
