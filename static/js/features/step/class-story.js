// The story of a step with three classes or more: a score for each class, the chances, and the rows that move.

import { shows } from "lab/document/showing.js"
import { html } from "lab/dom.js"
import { classColor, classMark } from "lab/drawing/palette.js"
import { highest } from "lab/model/heads.js"
import { capitalized, classNames } from "lab/model/notation.js"
import { hasMemory } from "lab/model/rule.js"
import { clipped, fixed, isShort, short, tidy } from "lab/numbers.js"
import { formulaInWords, pointInWords, pullsInWords, rightOrWrong, scoreFormula } from "lab/wording/arithmetic.js"
import { optimizerInWords } from "lab/wording/optimizers.js"

// A table of the new weights is left out where it would have more rows, or more columns.
const [MOST_ROWS, MOST_COLUMNS] = [4, 3]

/** @param {Now} now @param {number} label */
function rowHeader(now, label) {
  const name = clipped(classNames(now)[label], 10)
  if (!now.scene.inputs.marksClasses) return html`<th scope="row">${name}</th>`
  return html`<th scope="row" style="color: ${classColor(label)}">${classMark(label)} ${name}</th>`
}

/** How to print the numbers of one table: exactly if all are short, or else all to the same decimals.
 * @param {number[]} values @param {number} decimals */
const formatFor = (values, decimals) =>
  values.every((value) => isShort(value) && Number(value.toFixed(decimals)) === tidy(value))
    ? short
    : (/** @type {number} */ value) => fixed(value, Math.abs(value) < 100 ? decimals : 0)

/** Softmax never gives quite 0 or 1. @param {number} chance */
const inPercent = (chance) => (chance < 0.005 ? "<1%" : chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`)

/** @param {Now} now @param {number} chance @param {number} label */
const bar = ({ scene }, chance, label) =>
  html`<span class="bar" style="--share: ${chance.toFixed(2)}; color: ${classColor(scene.inputs.marksClasses ? label : 0)}"></span>${inPercent(chance)}`

/** Each class's score, and its chance under softmax. With the true class `y`, also its error.
 * @param {Now} now @param {number[]} scores @param {Values} rule @param {number | null} y */
function scoreTable(now, scores, rule, y = null, showsChances = true) {
  const head = now.scene.model.head(rule)
  const outputs = head.outputs(scores)
  const errors = outputs.map((output, label) => +(label === y) - output)
  const { outputsProbability, outputsClass } = head
  /** @param {string} name @param {(label: number) => unknown} cell */
  const column = (name, cell, kind = "") => ({ name, cell, kind })
  const columns = [
    column("z", (label) => formatFor(scores, 2)(scores[label])),
    outputsProbability &&
      column("chance ŷ", (label) => (showsChances ? bar(now, outputs[label], label) : "?"), "chance"),
    outputsClass && column("ŷ", (label) => (showsChances ? outputs[label] : "?")),
    y !== null && column("y − ŷ", (label) => formatFor(errors, 2)(errors[label]), "blue"),
  ].flatMap((one) => one || [])
  const rows = scores.map(
    (_, label) =>
      html`<tr class="${showsChances && label === highest(scores) && "strong"}">${rowHeader(now, label)}${columns.map(({ cell, kind }) => html`<td class="${kind}">${cell(label)}</td>`)}</tr>`,
  )
  return html`<table class="by-class"><thead><tr><td></td>${columns.map(({ name, kind }) => html`<th scope="col" class="${kind}">${name}</th>`)}</tr></thead><tbody>${rows}</tbody></table>`
}

/** One training point's scores, and the verdict on it.
 * @param {Now} now @param {Weights} weights @param {number} at @param {Values} rule */
function classVerdict(now, weights, at, rule, showsErrors = true) {
  const { model, train } = now.scene
  const scores = Array.from(model.scoresOf(weights, train.inputs, at))
  const said = highest(scores)
  const isTie = highest(scores.toReversed()) !== scores.length - 1 - said
  return html`${scoreTable(now, scores, rule, showsErrors ? train.y[at] : null)}
    <p>${isTie ? "A tie goes to the first," : "The highest is"} ${classNames(now)[said]}: ${rightOrWrong(said === train.y[at])}</p>`
}

/** With several classes no figure holds a marked point's scores, so the card does. @param {Now} now @param {number} at */
function markedStory(now, at) {
  const { scene, weights, settings } = now
  const who = pointInWords(scene, at, settings, shows(now, "class"))
  if (shows(now, "class")) return html`${who}${classVerdict(now, weights, at, settings, shows(now, "residuals"))}`
  const scores = Array.from(scene.model.scoresOf(weights, scene.train.inputs, at))
  return html`${who}${scoreTable(now, scores, settings, null, shows(now, "chances"))}`
}

/** The new weights of the classes that moved, if they fit. @param {Now} now */
function newWeights(now) {
  const { scene, step } = now
  const { symbols } = scene.layers[0]
  /** @param {Weights} weights @param {number} label */
  const rowOf = (weights, label) => symbols.map((_, k) => weights[scene.model.placeOf(0, label, k)])
  if (symbols.length > MOST_COLUMNS) return null
  const moved = [...scene.classes.keys()].filter(
    (label) => `${rowOf(step.before, label)}` !== `${rowOf(step.after, label)}`,
  )
  if (moved.length > MOST_ROWS) return null
  const written = formatFor(
    moved.flatMap((label) => rowOf(step.after, label)),
    3,
  )
  const rows = moved.map(
    (label) =>
      html`<tr>${rowHeader(now, label)}${rowOf(step.after, label).map((weight) => html`<td>${written(weight)}</td>`)}</tr>`,
  )
  return html`<table class="by-class"><thead><tr><td class="muted">New weights</td>${symbols.map((symbol) => html`<th scope="col">${symbol}</th>`)}</tr></thead><tbody>${rows}</tbody></table>`
}

/** What the rule comes to for one point, where it can be said in a line. @param {Now} now */
function gainsAndLosses(now) {
  const { scene, step } = now
  const { rule, points, before } = step
  const { outputsClass, outputsProbability } = scene.model.head(rule)
  if (points.length > 1 || rule.l2) return null
  const names = classNames(now)
  const [y, said] = [scene.train.y[points[0]], highest(scene.model.scoresOf(before, scene.train.inputs, points[0]))]
  if (outputsProbability) return html`<p>The weights of ${names[y]} move toward x, and the others away.</p>`
  if (!outputsClass || y === said) return null
  return html`<p>The weights of ${names[y]} gain ${short(rule.lr)} x, and those of ${names[said]} lose it.</p>`
}

/** @type {Story} */
export const manyClassesStory = {
  goal: ({ scene }) => `The goal is to tell ${scene.classes.length} classes apart.`,
  goalInPlane: () => "The goal is a region for each class, with all its points inside.",
  handles: ({ scene }) => (scene.inputs.isStraight ? "an arrow's tip" : ""),
  formula({ scene, settings, view }) {
    const { name, outputsProbability } = scene.model.head(settings)
    const says = outputsProbability
      ? "turns the scores into chances, and the highest wins"
      : "says the class with the highest score"
    return html`<p>Each class has a score of its own:</p><p class="sum">${scoreFormula(scene, view)}</p>
      <p><b>${capitalized(name)}</b> ${says}.</p>`
  },
  marked: markedStory,
  verdict: (now) => classVerdict(now, now.step.before, now.step.points[0], now.step.rule, now.phase !== 2),
  update(now) {
    const { scene, step } = now
    const name = capitalized(scene.model.head(step.rule).name.replace(/^the /, ""))
    const working = hasMemory(step.rule)
      ? optimizerInWords(scene, step)
      : [pullsInWords(step.rule), newWeights(now) ?? gainsAndLosses(now)]
    return html`<p>${name}: ${formulaInWords(scene.model, step)}</p>${working}`
  },
}
