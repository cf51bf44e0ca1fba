// The buttons under the backpropagation figure.

import { enable } from "lab/dom.js"
import { passOf } from "lab/features/backprop/backprop.js"
import { STAGES } from "lab/features/backprop/stages.js"
import { weightPicker } from "lab/figures/network/weight-picker.js"
import { figuresOf } from "lab/figures/shown.js"
import { chosenWeight } from "lab/model/unit-names.js"

/** @param {Actions} actions @returns {Part} */
export function backpropControls(actions) {
  const showPicker = weightPicker(actions, "backprop")
  return {
    show(now) {
      const { scene, view } = now
      if (!figuresOf(view).includes("backprop") || !scene.hidden || !scene.train.n) return
      enable("earlierStage", view.stage > 1)
      enable("laterStage", view.stage < STAGES.length)
      showPicker(scene, chosenWeight(now) ?? passOf(now).place)
    },
    commands: {
      earlierStage: (_, { view }) => actions.setView({ stage: Math.max(1, view.stage - 1) }),
      laterStage: (_, { view }) => actions.setView({ stage: Math.min(STAGES.length, view.stage + 1) }),
    },
  }
}
