// The start of a race. Dragging it runs the race again from there, as far as it had gone.

import { reset, withWeights } from "lab/document/changes.js"
import { COLORS } from "lab/drawing/sketch.js"
import { WeightDot } from "lab/figures/weight-dot.js"
import { UPDATES } from "lab/playback/frames.js"

export class StartDot {
  /** @type {number[] | null} */
  #held = null

  /** @param {Actions} actions */
  constructor(actions) {
    const holdWeights = (/** @type {number[] | null} */ weights) => {
      this.#held = weights
      actions.redraw()
    }
    const commitWeights = async () => {
      const weights = this.#held ?? []
      const change = actions.change("start", (doc, { scene, buffer, moment }) => ({
        ...withWeights(reset(doc, moment.visit), weights, scene, false),
        // Without its hand edits, the run has one frame for each update.
        moment: { frame: buffer.frame(moment.frame)[UPDATES], visit: moment.visit },
      }))
      await actions.attempt(change)
      holdWeights(null)
    }
    this.dot = new WeightDot({ now: actions.now, holdWeights, commitWeights })
  }

  /** @param {Chart} chart @param {Now} now @param {number[]} places of the two weights @param {number[]} window */
  draw(chart, now, places, window) {
    const { sketch } = chart
    const weights = this.#held ?? now.buffer.run.start
    const [x, y] = chart.at(places.map((place) => weights[place]))
    const spots = [-1.3, 1.3].map((lines) => /** @type {Point} */ ([x, y + lines * sketch.rem]))
    if (!now.view.hide.includes("weights")) sketch.tagAtFree(spots, "drag the start", {})
    return this.dot.draw(chart, { ...now, weights, shown: weights }, places, window, COLORS.ink)
  }
}
