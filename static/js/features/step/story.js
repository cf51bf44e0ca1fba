// What happened at the moment on screen, in words and sums. Each kind of label has its `Story`.

import { markedPoint, shows } from "lab/document/showing.js"
import { html } from "lab/dom.js"
import { manyClassesStory } from "lab/features/step/class-story.js"
import { numberStory, twoClassesStory } from "lab/features/step/neuron-story.js"
import { labelsOf } from "lab/model/labels.js"
import { isCostly, tallyNow, tallyOf } from "lab/model/metrics.js"
import { abbreviatesInputs, featuresOf, inputSymbols, listed } from "lab/model/notation.js"
import { hasMemory } from "lab/model/rule.js"
import { subset } from "lab/model/scene.js"
import { counted, grouped, short } from "lab/numbers.js"
import { firstLessonButton } from "lab/page/headline.js"
import { pointInWords, whyWeightsStay } from "lab/wording/arithmetic.js"
import { optimizerInWords } from "lab/wording/optimizers.js"

/**
 * @typedef {object} Story
 * @property {(now: Now) => string} goal
 * @property {(now: Now) => string} [goalInPlane] where the picture shows all that there is to the points
 * @property {(now: Now) => string} handles what a hand can drag
 * @property {string} [learner] what the model is called
 * @property {(now: Now) => Markup} formula the model
 * @property {(now: Now) => Markup} verdict on the step's one point
 * @property {(now: Now) => unknown} [force] how that point moves the line
 * @property {(now: Now, at: number) => Markup} [marked] on a marked point, where no figure holds its numbers
 * @property {(now: Now) => Markup} update
 * @property {string[]} [questions] to the room, of one point and of a batch
 * @property {(now: Now) => Markup} [batch] the verdict on a batch
 * @property {string} [lossUnits] said of a network's loss
 * @property {(now: Now) => string} [effect] of the update, on all the training points
 */

/** @satisfies {Partial<Story>} */
const FOR_CLASSES = {
  lossUnits: "",
  questions: ["Does it get this point right?", "How many does it get wrong?"],
  batch({ scene, step: { before, points, rule } }) {
    const { said } = tallyOf(scene, before, scene.train, rule)
    return html`<p>Wrong before this update: ${points.filter((at) => said[at] !== scene.train.y[at]).length}</p>`
  },
  effect({ scene, step }) {
    const { n, y } = scene.train
    const [was, is] = [step.before, step.after].map((weights) => tallyOf(scene, weights, scene.train, step.rule).said)
    const counts = { fixed: 0, broken: 0 }
    for (let at = 0; at < n; at++) {
      if (was[at] !== y[at] && is[at] === y[at]) counts.fixed++
      if (was[at] === y[at] && is[at] !== y[at]) counts.broken++
    }
    return `Points fixed: ${counts.fixed} · broken: ${counts.broken}`
  },
}

const STORIES = { "two-classes": twoClassesStory, "many-classes": manyClassesStory, number: numberStory }

/** Where the picture has no line of one neuron, there is nothing to drag or to push. */
const NO_LINE = { handles: () => "", force: undefined }
const BY_ARCHITECTURE = { neuron: {}, network: { ...NO_LINE, learner: "the network", update: networkUpdate } }

/** The story of the scene's kind of label, as its inputs and its architecture change it. @param {Now} now */
function storyFor({ scene }) {
  const story = { ...FOR_CLASSES, learner: labelsOf(scene).learner, ...STORIES[scene.labelKind] }
  const byInputs = scene.isSlice ? NO_LINE : { goal: story.goalInPlane ?? story.goal }
  return { ...story, ...byInputs, ...BY_ARCHITECTURE[scene.model.architecture.name] }
}

/** What one update did to a network. @param {Now} now @returns {Markup} */
function networkUpdate(now) {
  const { model, train } = now.scene
  const { points, before, after, rule } = now.step
  const [was, is] = [before, after].map((weights) => short(model.loss(weights, subset(train, points), rule)))
  const moved = Array.from(after).filter((weight, place) => weight !== before[place]).length
  const whose = points.length > 1 ? "These points' mean loss" : "This point's loss"
  return html`<p>Backpropagation finds every slope, and moves ${grouped(moved)} of the ${grouped(model.size)} weights and biases.</p>
    ${hasMemory(rule) && optimizerInWords(now.scene, now.step)}
    <p>${whose}${storyFor(now).lossUnits} ${was === is ? html`stays near <b>${is}</b>` : html`goes from ${was} to <b>${is}</b>`}.</p>`
}

/** How to move the model, by hand or by training. @param {Now} now */
function invitation(now) {
  const { step, view } = now
  const [handles, { learner }] = [storyFor(now).handles(now), storyFor(now)]
  if (view.hide.includes("train")) return handles && html`Drag ${handles}.`
  if (shows(now, "headline") && tallyNow(now).wrong === 0)
    return html`No point is wrong. ${handles && html`Drag ${handles} until some are, and press <b>Train</b> to watch ${learner} mend it.`}`
  return html`${handles ? `Drag ${handles}, or press` : "Press"} <b>Train</b> to let ${learner} learn${step.kind === "edit" && " from here"}.`
}

/** The model, and which columns its inputs are. @param {Now} now */
function formulaOf(now) {
  const { scene } = now
  const symbols = abbreviatesInputs(scene) ? "The inputs" : listed(inputSymbols(scene))
  const inputs =
    scene.isSlice && html`<p>${symbols} ${scene.features.length > 1 ? "are" : "is"} ${featuresOf(scene)}.</p>`
  return html`${storyFor(now).formula(now)}${inputs}`
}

/** Whether a change made since the last step gives some point another verdict, so that the step's story would
 * contradict the picture. @param {Now} now */
function hasNewVerdicts(now) {
  const { scene, step, weights, settings, phase } = now
  if (phase || (step.rule.activation === settings.activation && step.rule.tie === settings.tie)) return false
  const was = tallyOf(scene, weights, scene.train, step.rule).said
  return tallyNow(now).said.some((said, at) => said !== was[at])
}

/** @param {Now} now */
function opening(now) {
  if (now.isHeld && !now.can.engine) {
    return html`<p><b>Changed by hand</b></p><p>It cannot learn from here without a server. Step and Train go back to the run as it was.</p>`
  }
  const goal = now.step.kind === "edit" ? "Weights set by hand." : storyFor(now).goal(now)
  return html`<div class="goal"><p><b>${goal}</b> ${invitation(now)}</p>${firstLessonButton(now)}<hr></div>${formulaOf(now)}`
}

/** @param {Now} now */
function trainingStory(now) {
  const { scene, step, phase, view, ending } = now
  const story = storyFor(now)
  const marked = view.mark && !phase && shows(now, "mark") ? markedPoint(now) : null
  if (story.marked && marked !== null && `${step.points}` !== `${marked}`) return story.marked(now, marked)
  // Only a thinned replay has fewer frames than updates.
  if (now.updates > now.moment.frame)
    return html`<p>From here on, this replay holds only some of the run's updates.</p>`
  if (step.kind === "start" || step.kind === "edit") return opening(now)
  if (now.isFast && isCostly(scene)) return html`<p>It is learning. <b>Pause</b> to read a step.</p>`
  if (hasNewVerdicts(now))
    return html`<p><b>The rule changes here.</b> The weights are the same, but it judges some points differently.</p><hr>${formulaOf(now)}`
  if (step.kind === "pass") return html`<p>Passed ${counted(step.passed, "correct point")}, with nothing to change.</p>`
  const isBatch = step.points.length > 1
  const passed =
    step.passed > 0 && !ending && html`<p class="muted">Passed ${counted(step.passed, "correct point")}.</p>`
  const who = isBatch
    ? html`<p><b class="blue">A batch of ${counted(step.points.length, "point")}</b></p>`
    : pointInWords(scene, step.points[0], step.rule)
  if (phase === 1) return html`${who}<hr><p><b>${story.questions[+isBatch]}</b></p>`

  const verdict = isBatch ? story.batch(now) : [story.verdict(now), !ending && !phase && story.force?.(now)]
  if (phase === 2) return html`${passed}${who}${verdict}<hr><p><b>What happens to the weights?</b></p>`
  if (step.kind === "visit") return html`${who}${verdict}<hr>${whyWeightsStay(scene.model, step.rule)}`
  return html`${passed}${who}${verdict}<hr>${story.update(now)}<hr><p>${story.effect(now)}</p>`
}

/** Of a training loop written elsewhere, only the weights are known. @param {Now} now */
function historyStory(now) {
  const { moment, isHeld } = now
  const place = moment.frame ? `Update ${grouped(moment.frame)} of the history` : "The starting weights"
  return html`<p><b>${isHeld ? "Changed by hand" : place}</b></p>${formulaOf(now)}`
}

/** @param {Now} now */
export function storyOf(now) {
  if (!now.scene.train.n) return html``
  return now.resolved.isHistory ? historyStory(now) : trainingStory(now)
}
