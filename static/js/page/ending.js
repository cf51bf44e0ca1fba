// How the run ended, how good its last line is, and what to try next.

import { restart, withWholeBatches } from "lab/document/changes.js"
import { shows } from "lab/document/showing.js"
import { button, byId, html, put, set } from "lab/dom.js"
import { COLORS } from "lab/drawing/sketch.js"
import { cutOf, headOf } from "lab/model/heads.js"
import { tallyNow } from "lab/model/metrics.js"
import { fixedBias, pullsOf } from "lab/model/rule.js"
import { fixed, grouped } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"

// A loss this near its lowest is a good fit.
const NEAR = 0.01
// The run's best line is looked for only up to this many frames, and this many frames times points.
const [MOST_FRAMES, MOST_SCORES] = [20_000, 10_000_000]

// What a student alone may try, once one of these datasets is solved.
const FIRST_DATASETS = ["diagonal", "or"]
const NEXT = html`<p><b>Next, choose XOR</b> under Data. Can a line get all four points right?</p>`

/** The best weights of the run up to this moment. @param {Now} now */
export const pocketOf = ({ replies, moment, settings }) =>
  replies.aboutRun("pocket", { frame: moment.frame, threshold: settings.threshold })

/** What to try when a run ends with points still wrong. @param {Now} now */
function offers({ scene, settings }) {
  const layer = button("changeModel", "Add a hidden layer", "layer")
  if (!scene.isOneLine) return []
  if (settings.dataset.startsWith("xor")) return [button("changeModel", "Add x₁x₂", "product"), layer]
  if (settings.dataset === "circle") return [button("changeModel", "Add x₁² and x₂²", "squares")]
  if (["moons", "spiral"].includes(settings.dataset)) return [layer]
  return headOf(settings).outputsClass ? [button("showBest", "See the best line")] : []
}

/** What would mend the run, where the controls that could do the same are not hidden. @param {Now} now */
function remedies({ ending, view, lesson, can }) {
  if (lesson || !can.engine || view.tab !== "step" || view.hide.includes("train")) return []
  return (ending?.trouble?.remedies ?? []).map(({ words, settings, forgets }, at) => {
    const touched = [...Object.keys(settings), ...forgets]
    const needs = touched.map((name) => (name === "lr" ? "lr" : "settings"))
    return !needs.some((part) => view.hide.includes(part)) && button("remedy", words, at)
  })
}

/** Whether the box may add advice to why the run stopped. A lesson, practice and the other tabs leave it out.
 * @param {Now} now */
const mayAdvise = ({ ending, view, lesson, can }) =>
  ending !== null &&
  ending.status !== "diverged" &&
  view.tab === "step" &&
  view.practice === "off" &&
  !lesson &&
  can.engine

/** @param {Now} now */
function optimumOf(now) {
  const { activation, l2 } = now.settings
  return now.replies.analysis("optimum", { activation, l2, bias: fixedBias(now) }).value
}

/** How far a smooth loss ended above its lowest. Null where it has none, or that is not known. @param {Now} now */
function lossGapOf(now) {
  const { scene, weights, settings, ending } = now
  const { hasCorner, slope } = scene.model.head(settings)
  // The service knows the optimum of one neuron's usual losses, under a smooth penalty.
  const isKnown = scene.model.isNeuron && !hasCorner && !slope && !pullsOf(settings).length
  if (ending?.status !== "limit" || !isKnown) return null
  const lowest = optimumOf(now)?.weights
  const lossOf = (/** @type {typeof weights} */ some) => scene.model.objective(some, scene.train, settings)
  return lowest ? lossOf(weights) - lossOf(lowest) : null
}

/** The step's best line on the way, if it beats the last. @param {Now} now */
function betterVisited(now) {
  const { scene, settings, moment } = now
  if (!["two-classes", "plane"].every((need) => now.needsMet.includes(need))) return null
  const isQuick = moment.frame <= Math.min(MOST_FRAMES, MOST_SCORES / scene.train.n)
  const wrong = isQuick && headOf(settings).outputsClass && tallyNow(now).wrong
  const best = wrong && !scene.isGate && pocketOf(now).value
  return best && best.mistakes < wrong ? best : null
}

/** @param {Now} now @param {number | null} gap */
function adviceOf(now, gap) {
  const { scene, settings, view } = now
  const best = betterVisited(now)
  const { wrong } = tallyNow(now)
  const isFar = gap !== null && gap > NEAR
  const isAlone = view.present === "off" && !view.hide.includes("data") && !view.hide.includes("train")
  const buttons = [
    isFar && settings.batch !== "all" && button("wholeBatches", "Go on with whole batches"),
    isFar && button("jumpToOptimum", "Jump to the optimum"),
    Boolean(wrong) &&
      now.ending?.leftOut &&
      !view.hide.includes("data") &&
      button("useAllColumns", "Use all the columns"),
    Boolean(wrong) && offers(now),
  ]
  return html`${best && html` On the way, its best line got <b>${grouped(best.mistakes)} wrong</b>.`}
      ${gap !== null && (isFar ? `The loss is still ${fixed(gap, 3)} above its lowest.` : `The loss is within ${NEAR} of its lowest.`)}
      ${wrong === 0 && isAlone && scene.isOneLine && FIRST_DATASETS.includes(settings.dataset) && NEXT}
      <div class="row tight">${!view.hide.includes("settings") && !view.hide.includes("train") && buttons}</div>`
}

/** A number is never exactly right, so it is never solved. @param {Now} now */
const isSolved = (now) => tallyNow(now).wrong === 0

/** Why the run stopped, or "" while there is nothing to say. The other tabs have room only for a summary. @param {Now} now */
export function endingWords(now) {
  const { ending, view, lesson } = now
  if (!ending || !shows(now, "ending") || (lesson && view.tab !== "step")) return ""
  if (view.tab === "step") return isSolved(now) ? ending.solved : ending.words
  const { summary, leftOut } = ending
  return !isSolved(now) && leftOut ? `${summary} ${leftOut}` : summary
}

/** @param {Actions} actions @returns {Part} */
export function ending(actions) {
  return {
    show(now) {
      const { ending } = now
      const box = byId("ending")
      const words = endingWords(now)
      set(box, "hidden", !words)
      if (!ending || !words) return put("ending", "")
      const gap = lossGapOf(now)
      const isGoodFit = ["converged", "settled"].includes(ending.status) || (gap !== null && gap <= NEAR)
      set(box, "className", isSolved(now) && ending.status !== "diverged" ? "solved" : isGoodFit ? "fitted" : "")
      const offer = ending.trouble && html`<div class="row tight">${remedies(now)}</div>`
      put("ending", html`${words}${mayAdvise(now) && adviceOf(now, gap)}${offer}`)
    },
    draw(now, viewport, sketch) {
      const weights = mayAdvise(now) && shows(now, "ending") && betterVisited(now)?.weights
      if (!weights) return
      const style = { name: "best visited", color: COLORS.teal, dash: [0.7, 0.3], labelAt: 0.1 }
      new Field(viewport, now.scene.model, weights).drawLine(sketch, cutOf(now.settings), style)
    },
    commands: {
      showBest: () => actions.setView({ tab: "why", why: "best", figures: [] }),
      async remedy(at, { ending, resolved }) {
        const remedy = ending?.trouble?.remedies[Number(at)]
        if (!remedy) return
        const attempt = remedy.is_new_attempt && { attempt: resolved.settings.attempt + 1 }
        await actions.change("remedy", (doc) => restart(doc, { ...remedy.settings, ...attempt }, remedy.forgets))
        await actions.train()
      },
      async wholeBatches() {
        await actions.change("batches", (doc, now) => withWholeBatches(doc, now.isOnHandEdit))
        await actions.train()
      },
    },
  }
}
