// Jump to the optimum, and what the picture shows of a model's complexity: the truth, other samples, and one fold.

import { cached } from "lab/cache.js"
import { COLORS, joinedPaths, pathOf } from "lab/drawing/sketch.js"
import { jump, ruleOf } from "lab/features/complexity/asking.js"
import { figuresOf } from "lab/figures/shown.js"
import { clamp, fixed } from "lab/numbers.js"
import { kindOf } from "lab/picture/kinds/kinds.js"

/** @typedef {(now: Now, viewport: Viewport, sketch: Sketch) => string[][]} Mark It draws, and gives its words and their colours. */
/** @typedef {{curves: number[][], mean: number[], bias2: number, variance: number}} Samples */

/** A curve's heights at even steps from −1 to 1. @param {Viewport} viewport @param {number[]} heights */
function curveOf(viewport, heights) {
  const places = heights.map((y, at) => viewport.ofData([(2 * at) / (heights.length - 1) - 1, y]))
  return pathOf(places.map(([x, y]) => [x, clamp(y, -viewport.height, 2 * viewport.height)]))
}

/** The canvas paints the points again only along with another grid. */
const gridAlone = cached((/** @type {Sketch["grid"]} */ grid) => [...grid])

/** @param {Now} now */
const showsSamples = ({ view, needsMet }) =>
  view.draw.includes("samples") && ["truth", "solvable", "engine"].every((need) => needsMet.includes(need))

/** The points that one fold leaves out, and the model that is fitted without them. @type {Mark} */
function drawFold(now, viewport, sketch) {
  const { scene, view, replies } = now
  const [{ fold, folds }, { rem }, kind, rule] = [view, sketch, kindOf(scene), ruleOf(now)]
  if (!fold || folds < 2 || fold > folds || !figuresOf(view).includes("sweep")) return []
  const leftOut = viewport.train.filter((_, at) => at % folds === fold - 1)
  sketch.dots(leftOut, { size: viewport.pointSize + 0.6 * rem, stroke: COLORS.blue, width: rem / 5 })
  const weights = replies.aboutRun("fold", { fold: fold - 1, folds, rule }).value?.weights
  if (weights && !kind.hasNoLine) {
    const line = new kind.Field(viewport, scene.model, weights).contour(kind.cutOf(scene, { ...now.settings, ...rule }))
    sketch.lines.push({ ...line, color: COLORS.blue, width: rem / 5, dash: [rem / 2, rem / 4] })
  }
  return [[`without fold ${fold} of ${folds}`, COLORS.blue]]
}

/** @param {Actions} actions @returns {Part} */
export function complexity(actions) {
  /** The latest stay until the next have come, so that a slider does not make them blink. @type {Samples | null} */
  let samples = null

  /** @type {Mark} */
  function drawSamples(now, viewport, sketch) {
    const reply = showsSamples(now) ? now.replies.aboutRun("samples", { rule: ruleOf(now) }) : null
    samples = reply && !reply.refusal ? (reply.value ?? samples) : null
    if (!samples) return reply?.refusal ? [["other samples need a plain loss, with no L1", COLORS.muted]] : []
    const { curves, mean, bias2, variance } = samples
    const [{ rem }, color] = [sketch, COLORS.oxblood]
    const fits = joinedPaths(curves.map((curve) => curveOf(viewport, curve)))
    // The points on screen are only one sample more.
    Object.assign(sketch, { points: [], grid: gridAlone(sketch.grid) })
    sketch.lines.push({ ...fits, color, width: rem / 12, alpha: 0.3 })
    sketch.arrows.push({ ...curveOf(viewport, mean), color, width: 0.3 * rem })
    const split = `bias² ${fixed(bias2, 3)} · variance ${fixed(variance, 3)}`
    return [
      [split, COLORS.ink],
      [`mean of ${curves.length} fits`, color],
    ]
  }

  /** @type {Mark} */
  function drawTruth({ scene: { truth }, view: { draw } }, viewport, sketch) {
    if (!truth || !(draw.includes("truth") || draw.includes("samples"))) return []
    const { rem } = sketch
    sketch.arrows.push({
      ...curveOf(viewport, truth),
      color: COLORS.teal,
      width: rem / 6,
      dash: [rem / 2.5, rem / 3.5],
    })
    return [["the truth", COLORS.teal]]
  }

  return {
    hidesRun: (now) => showsSamples(now) && samples !== null,
    draw(now, viewport, sketch) {
      const key = [drawSamples, drawTruth, drawFold].flatMap((draw) => draw(now, viewport, sketch))
      for (const [row, [words, color]] of key.entries())
        sketch.tag([4.5 * sketch.rem + sketch.halfWidth(words), (1.2 + 1.4 * row) * sketch.rem], words, { color })
    },
    commands: {
      jumpToOptimum: () => jump(actions),
      nextFold: (_, { view }) => actions.setView({ fold: ((view.fold ?? 0) + 1) % (view.folds + 1) || undefined }),
      cancelSweep: () => actions.setView({ figures: [] }),
    },
  }
}
