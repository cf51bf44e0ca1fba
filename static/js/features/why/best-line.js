// The best that any line can do, the best that this run has done, and the lines that a cycle goes round.

import { button, html } from "lab/dom.js"
import { COLORS } from "lab/drawing/sketch.js"
import { modelInWords } from "lab/model/notation.js"
import { constraintsOf } from "lab/model/rule.js"
import { counted, grouped, percent } from "lab/numbers.js"
import { pocketOf } from "lab/page/ending.js"
import { Field } from "lab/picture/field.js"

const MOST_DRAWN = 30
const MOST_NUMBERED = 8

/** @param {Now} now */
const bestOf = (now) => now.replies.analysis("best", constraintsOf(now))

/** How many updates the cycle has, and the weights of its last ones. @param {Now} now */
function cycleOf({ buffer, scene, ending }) {
  if (ending?.status !== "cycle" || ending.cycleStart === null) return null
  const began = buffer.frameAtVisit(ending.cycleStart * scene.train.n)
  const first = Math.max(began + 1, ending.frame - MOST_DRAWN + 1)
  const weights = Array.from({ length: ending.frame - first + 1 }, (_, at) => buffer.weights(first + at))
  return { weights, isWhole: first === began + 1 && (began > buffer.first || buffer.first === 0) }
}

/** @param {Actions} actions @returns {WhyQuestion} */
export function bestLine(actions) {
  return {
    answer(now) {
      const { scene, moment, isPlaying } = now
      const { n } = scene.train
      const { value: found, placeholder } = bestOf(now)
      const pocket = isPlaying ? { value: null, placeholder: "pause to see it." } : pocketOf(now)
      const kept = pocket.value
      const cycle = cycleOf(now)
      const model = modelInWords(now)
      const kind = scene.isLinear && !scene.inputs.hasNoise ? "line" : "single neuron"
      const [none, theBestOf] = scene.hidden
        ? ["No single neuron", "The network on screen is not one neuron. The best of its"]
        : ["None", "The best of this"]
      const subject = `${model ? `With ${model}, the` : "The"} best ${kind}`
      const flat = cycle?.weights.filter((weights) => scene.model.norm(weights) === 0).length
      const text = [
        found
          ? html`<p>${subject} ${!found.exact && "found "}gets <b>${grouped(found.mistakes)} of ${grouped(n)} wrong</b> (${percent(n - found.mistakes, n)} right).
            ${found.exact ? `${none} can do better.` : "This is an estimate: a better one may exist."}</p>`
          : html`<p>${placeholder}</p>`,
        html`<p>${theBestOf} run so far, its pocket: ${kept ? html`<b>${grouped(kept.mistakes)} wrong</b>.` : pocket.placeholder}</p>`,
        cycle &&
          html`<p>${cycle.isWhole ? `The cycle goes round ${counted(cycle.weights.length, "set")} of weights, drawn in blue.` : "The cycle's last lines are drawn in blue."}
            ${Boolean(flat) && `Where w = 0 there is no line to draw.`}</p>`,
      ]
      return {
        text,
        buttons: kept && kept.frame !== moment.frame && button("goToFrame", "Go to the best so far", kept.frame),
      }
    },
    draw(now, viewport, sketch) {
      const { scene } = now
      const cycle = cycleOf(now)?.weights ?? []
      cycle.forEach((weights, at) => {
        const field = new Field(viewport, scene.model, weights)
        if (field.isFlat) return
        sketch.lines.push({ ...field.contour(0), color: COLORS.blue, width: sketch.rem / 8, alpha: 0.7 })
        if (cycle.length <= MOST_NUMBERED) field.label(sketch, 0, 0.45, String(at + 1), { color: COLORS.blue })
      })
      const found = bestOf(now).value
      const style = { name: found?.exact ? "best" : "best found", color: COLORS.teal, dash: [0.7, 0.3], labelAt: 0.1 }
      if (found) new Field(viewport, scene.neuron, found.weights).drawLine(sketch, 0, style)
    },
    commands: { goToFrame: (frame) => actions.seek({ frame: Number(frame), visit: 0 }) },
  }
}
