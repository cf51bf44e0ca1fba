// The parts at the end of a published file, which may still be arriving when the page starts.
// app/hosts/published/page.py writes each as gzip, in base64, across several elements.

import { byId } from "lab/dom.js"

const LOOK_AGAIN = 30 // milliseconds

/** How many pieces each part has, in their order, the ids of the texts that a copy takes from the page, how to start
 * the service, and what a SCORM package reports.
 * @type {{parts: Record<string, number>, texts: string[], start: string, preset: string,
 *   graded: import("lab/hosts/scorm-scores.js").Graded}} */
export const contents = JSON.parse(byId("engine").textContent)

const pieces = document.getElementsByClassName("engine-piece")
/** The part that each piece belongs to. */
const owners = Object.entries(contents.parts).flatMap(([name, count]) => Array(count).fill(name))

/** A part's pieces, once they are all there, or null if the file ends before them.
 * @param {string} name @param {(share: number) => void} [onWait] is told how much of the file has arrived */
export async function piecesOf(name, onWait) {
  const [first, last] = [owners.indexOf(name), owners.lastIndexOf(name)]
  // The browser may still be filling the last element that it has begun.
  while (!pieces[last]?.nextSibling) {
    if (document.readyState !== "loading") return null
    onWait?.(pieces.length / owners.length)
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN))
  }
  return [...pieces].slice(first, last + 1).map((piece) => piece.textContent)
}

/** A part's content, or null if the file ends before it. @param {string} name */
export async function unpacked(name) {
  const packed = await piecesOf(name)
  if (!packed) return null
  const { body } = await fetch(`data:application/gzip;base64,${packed.join("")}`)
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")))
}

/** An address for BokehJS. If the file ends before it, the page keeps its plain canvas. @returns {Promise<string>} */
export async function unpackedBokeh() {
  const source = await (await unpacked("bokeh"))?.blob()
  if (!source) return new Promise(() => {})
  return URL.createObjectURL(new Blob([source], { type: "text/javascript;charset=utf-8" }))
}
