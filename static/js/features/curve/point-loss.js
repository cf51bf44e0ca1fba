// What one point costs against its y z, under the perceptron's loss, the logistic loss and the hinge.

import { shows } from "lab/document/showing.js"
import { Chart } from "lab/drawing/chart.js"
import { COLORS } from "lab/drawing/sketch.js"
import { drawFollowed, pointSize } from "lab/figures/shown.js"
import { HINGE, headOf, SIGMOID, STEP } from "lab/model/heads.js"
import { clamp, evenly } from "lab/numbers.js"

const [LEFT, RIGHT, TOP] = [-2, 4, 3]
const MOST_POINTS = 200
// In tenths, which fall on the corners.
const MARGINS = Array.from({ length: 10 * (RIGHT - LEFT) + 1 }, (_, at) => LEFT + at / 10)
const LOSSES = [
  { head: STEP, name: "perceptron", color: COLORS.muted, nameAt: [-1.25, 0.2] },
  { head: SIGMOID, name: "logistic", color: COLORS.blue, nameAt: [1.9, 0.45] },
  { head: HINGE, name: "hinge", color: COLORS.teal, nameAt: [-0.55, 2.25] },
]

/** @param {Head} head @param {number} margin y z, with z measured from where the verdict changes */
const lossAt = (head, margin) => head.loss([head.cut(0.5) + margin], 1)

/** @returns {FigureView} */
export const pointLoss = () => (sketch, now) => {
  const { model, train } = now.scene
  const { rem } = sketch
  const own = headOf(now.settings)
  const chart = new Chart(sketch, [LEFT - 0.2, RIGHT + 0.2, -0.2, TOP], [2, 0.9, 3, 2.8])
  chart.axes(["y z", "loss"])
  const others = LOSSES.filter(({ head }) => head !== own)
  const inForce = LOSSES.find(({ head }) => head === own) ?? { head: own, name: "squared", nameAt: [2.5, 1] }
  for (const { head, name, color, nameAt } of [...others, { ...inForce, color: COLORS.oxblood }]) {
    const curve = MARGINS.map((margin) => [margin, lossAt(head, margin)])
    chart.curve(curve, color, { width: rem / (head === own ? 4 : 8) })
    sketch.tag(chart.at(nameAt), name, { color })
  }
  const z = model.scores(now.shown, train.inputs, own.cut(0.5))
  /** A point beyond the axis stands at its end. @param {number} at */
  const placeOf = (at) => {
    const margin = clamp((2 * train.y[at] - 1) * z[at], LEFT, RIGHT)
    return chart.at([margin, Math.min(TOP, lossAt(own, margin))])
  }
  if (shows(now, "line") && shows(now, "residuals")) {
    const [drawn, size] = [evenly(train.n, MOST_POINTS), pointSize(train.n, rem)]
    sketch.scatter(
      drawn.map(placeOf),
      drawn.map((at) => train.y[at]),
      size,
    )
    drawFollowed(sketch, now, placeOf, size)
  }
  return { title: "One point's loss", note: "With y = ±1, y z is above 0 where a point is right." }
}
