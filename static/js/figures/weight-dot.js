// The dot that stands for the weights, where two of them are the axes. Dragging it is a hand edit.

import { COLORS } from "lab/drawing/sketch.js"
import { roundedLike } from "lab/numbers.js"

export class WeightDot {
  /** The axes' window while the dot is held: they must not move under the hand. @type {number[] | null} */
  heldWindow = null

  /** @param {Pick<Actions, "now" | "holdWeights" | "commitWeights">} actions */
  constructor(actions) {
    this.actions = actions
  }

  /** @param {Chart} chart @param {Now} now @param {number[]} places of the two weights @param {number[]} window
   * @returns {Grab} */
  draw(chart, { scene, shown, weights, settings, view }, places, window, color = COLORS.oxblood) {
    const { actions } = this
    const { rem } = chart.sketch
    const dot = chart.at(places.map((place) => shown[place]))
    if (!chart.contains(dot)) return () => null
    chart.sketch.dot(dot, { size: 1.1 * rem, fill: color, stroke: COLORS.white, width: rem / 10 })

    return ([x, y], reach) => {
      if (Math.hypot(x - dot[0], y - dot[1]) > reach || view.hide.includes("weights")) return null
      return {
        move: (pointer) => {
          const isStill = !this.heldWindow && pointer[0] === x && pointer[1] === y
          if (actions.now().scene !== scene || isStill) return
          this.heldWindow = window
          const values = chart.valuesAt([pointer[0] + dot[0] - x, pointer[1] + dot[1] - y])
          const held = Array.from(weights)
          places.forEach((place, axis) => {
            if (settings.learn_bias === "off" && scene.model.isBias(place)) return
            held[place] = roundedLike(values[axis], window[1] - window[0], 4)
          })
          actions.holdWeights(held)
        },
        end: () => {
          if (this.heldWindow) actions.commitWeights()
          this.heldWindow = null
        },
      }
    }
  }
}
