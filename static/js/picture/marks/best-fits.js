// A number's best line under the squared loss and under the absolute loss. Both follow a point while it is dragged.

import { cached } from "lab/cache.js"
import { COLORS } from "lab/drawing/sketch.js"
import { Slice } from "lab/model/loss-slice.js"
import { kindOf } from "lab/picture/kinds/kinds.js"

const MOST_POINTS = 2000
const LINES = [
  { loss: "squared", name: "squared", color: COLORS.purple, dash: [0.7, 0.35], labelAt: 0 },
  { loss: "absolute", name: "absolute", color: COLORS.teal, dash: [], labelAt: 0 },
]

const fitsOf = cached((/** @type {Scene} */ scene) =>
  LINES.map(({ loss }) => new Slice(scene, [0, 0], { activation: "linear", loss }, MOST_POINTS).bestFit),
)

/** Under the absolute loss they are drawn unasked while points are moved, to show which follows. @returns {Part} */
export const bestFits = () => ({
  draw({ scene, view, settings }, viewport, sketch) {
    const isWanted = view.draw.includes("fits") || (view.tab === "own" && settings.loss === "absolute")
    const { isGraph, Field } = kindOf(scene)
    if (!isWanted || !isGraph || scene.model.size !== 2) return
    for (const [at, weights] of fitsOf(scene).entries())
      if (weights) new Field(viewport, scene.model, weights).drawLine(sketch, 0, LINES[at])
  },
})
