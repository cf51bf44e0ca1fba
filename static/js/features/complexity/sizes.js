// A bar for the size of each weight. The scale is in powers of ten, since an overfitted model's weights explode.

import { Chart } from "lab/drawing/chart.js"
import { COLORS, cornersOf } from "lab/drawing/sketch.js"
import { largestSize, short, superscript } from "lab/numbers.js"

// Powers of ten. The scale holds still within these, so that a slider is seen to move the bars.
const [FLOOR, USUAL_CEILING] = [-2, 5]

/** @returns {FigureView} */
export function sizes() {
  return (sketch, { scene, shown }) => {
    const weights = Array.from(shown.slice(0, scene.features.length))
    const largest = largestSize(weights)
    const ceiling = Math.max(USUAL_CEILING, Math.min(300, Math.ceil(Math.log10(largest) || 0)))
    const chart = new Chart(sketch, [0.4, weights.length + 0.6, FLOOR, ceiling], [1, 1, 3, 3.2])
    const step = Math.ceil((1.6 * sketch.rem * (ceiling - FLOOR)) / (chart.box.bottom - chart.box.top))
    const powers = Array.from({ length: (ceiling - FLOOR) / step + 1 }, (_, at) => FLOOR + at * step)
    /** @type {[number, string][]} */
    const levels = powers.map((power) => [power, power < 4 ? short(10 ** power) : `10${superscript(power)}`])
    chart.axes(["weight", ""], { leastStep: 1, levels })
    weights.forEach((weight, at) => {
      const corners = cornersOf([at + 0.62, at + 1.38, FLOOR, Math.max(FLOOR, Math.log10(Math.abs(weight)))])
      chart.polygon(corners, weight > 0 ? COLORS.orange : COLORS.blue, 1)
    })
    const note = `The weights${scene.scaledAs ? ` of ${scene.scaledAs} inputs` : ""}. Blue is below 0.`
    return { title: `Sizes, up to ${short(Number(largest.toPrecision(3)))}`, note }
  }
}
