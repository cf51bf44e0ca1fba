// The views: figures that can stand beside the picture, or in its place. app/experiment/settings/view.py lists them.

import { loadedOption } from "lab/document/options.js"

/**
 * @typedef {object} Drawn What a view says of its drawing.
 * @property {string} title
 * @property {string} note one line under the title
 * @property {string} [spoken] what is written in the drawing, for a screen reader
 * @property {Grab} [grab] what a press on it does
 * @property {boolean} [isUnfinished] it needs another frame
 * @property {Chart} [chart] its axes, where others may draw on them
 * @property {string} [remedy] the change of model that would give it more to show
 */

/** @typedef {(sketch: Sketch, now: Now, budget: number) => Drawn} View It works for about `budget` milliseconds. */

/** Each may add to a view, once that has drawn. @type {((name: string, now: Now, drawn: Drawn) => void)[]} */
export const overlays = []

/** The page and its exports draw with the same view, so that an export has the camera that is on screen.
 * @param {string} name of a figure that is shown, and so loaded @param {Sketch} sketch @param {Now} now @returns {Drawn} */
export function drawView(name, sketch, now, budget = Infinity) {
  if (!now.scene.train.n) return { title: "No points yet", note: "Choose some data, or draw your own." }
  const drawn = loadedOption("figures", name)(sketch, now, budget)
  for (const overlay of overlays) overlay(name, now, drawn)
  return drawn
}
