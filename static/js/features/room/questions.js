// What phones are told: the question, with nothing of its answer before the reveal, and a picture.

import { linksOf } from "lab/document/stored-work.js"
import { html } from "lab/dom.js"
import { Sketch } from "lab/drawing/sketch.js"
import { svgContent } from "lab/drawing/svg.js"
import { plainText } from "lab/features/room/rounds.js"
import { drawView } from "lab/figures/registry.js"
import { figuresOf } from "lab/figures/shown.js"
import { clipped } from "lab/numbers.js"
import { inWords } from "lab/wording/card-words.js"

/** @import {Words} from "lab/wording/card-words.js" */
/** @import {Stage} from "lab/picture/stage.js" */
/** @import {Kind, Round} from "lab/features/room/rounds.js" */
/** @import {Lesson, Now} from "lab/types.js" */

/**
 * @typedef {object} Question
 * @property {string} round its id, or "" where nothing is asked
 * @property {string} [place] names the card or the round, for the picture to name too
 * @property {Kind} [kind]
 * @property {boolean} [isOpen]
 * @property {any} [limits] the least and the most of each number in an answer
 * @property {import("lab/typing.js").GuessFormat} [format] how a guess is read
 * @property {boolean} [hasPicture]
 * @property {string | null} [scene] the end of a link to the card's scene, where its words ask for more than an answer
 * @property {Words[]} [title]
 * @property {Words[]} [asked]
 * @property {Words[][]} [choices]
 * @property {Words[]} [words] the card's text, and after the reveal its answer
 * @property {number | null} [right] after the reveal
 * @property {string | null} [truth] likewise, as the card prints it
 */
/** @typedef {{pixels: number[], data: number[]}} Axis Its two ends. */
/** @typedef {{place: string, image: string, size: number[], axes: Axis[]}} Picture */
/** @typedef {{sketch: Sketch, axes: Axis[]}} Figure */

const [WIDTH, HEIGHT, REM] = [360, 300, 15]
// Characters. Every phone is sent all of these, and the server takes 400,000 bytes in a message.
const [LONGEST_WORDS, LONGEST_IMAGE] = [5000, 60_000]

/** @param {Words[]} words */
const brief = (words) => (JSON.stringify(words).length > LONGEST_WORDS ? [clipped(plainText(words), 1000)] : words)

/** The card's own image, where it stands in place of the figures. @param {Now} now */
export const loneImage = ({ lesson }) => (lesson?.card.hasScene ? undefined : lesson?.card.picture?.src)

/** The figure that phones get. @param {Round | undefined} round @param {Now} now */
export function figureName(round, { lesson, view }) {
  if (round?.kind === "line" || round?.kind === "dot") return round.kind === "line" ? "picture" : "hill"
  return lesson?.card.before ? figuresOf(view).find((name) => name !== "panel") : undefined
}

/** A task or a practice that no line or dot can do takes the whole lab. @param {Round | undefined} round @param {Lesson} lesson */
function sceneToTry(round, { card, stage }) {
  const isHandsOn =
    (card.task && round?.kind !== "line" && round?.kind !== "dot") || card.before?.view.practice === "on"
  if (!isHandsOn || stage !== "asked" || !card.before) return null
  const doc = { ...card.before, view: { ...card.before.view, ...card.overlay?.before } }
  const { whole } = linksOf("", { doc, lesson: null })
  return whole && whole.length < LONGEST_WORDS ? whole : null
}

/** @param {string} place @param {Round | undefined} round @param {Now} now @returns {Question} */
export function questionOf(place, round, now) {
  const { lesson } = now
  const isRevealed = lesson?.stage === "revealed"
  const asking = {
    ...{
      round: round?.id ?? "",
      place: `${place} ${round?.id}`,
      hasPicture: Boolean(loneImage(now) ?? figureName(round, now)),
    },
    ...(round && { kind: round.kind, limits: round.limits, isOpen: !round.isClosed }),
  }
  if (round && !round.isCardQuestion) return { ...asking, title: [round.question] }
  if (!lesson) return asking
  const { title, question, text, answer } = lesson.card
  return {
    ...asking,
    scene: sceneToTry(round, lesson),
    format: lesson.card.guess?.format,
    title: brief(title),
    asked: brief(question),
    words: brief(isRevealed && answer.length ? answer : text),
    ...(round?.kind === "choice" && { choices: lesson.card.choices?.map(brief) }),
    ...(round && isRevealed && { right: round.right, truth: round.truth === null ? null : inWords(round.truth) }),
  }
}

/** A figure as it is on the projector, at a phone's size.
 * @param {string} name @param {Now} given @param {Stage} stage
 * @returns {Figure} */
export function figureOf(name, given, stage) {
  const now = { ...given, shown: given.weights }
  /** @param {number[]} from @param {number[]} to @param {(pixel: any) => number[]} toData */
  const axesOf = (from, to, toData) =>
    [0, 1].map((axis) => ({ pixels: [from[axis], to[axis]], data: [toData(from)[axis], toData(to)[axis]] }))
  if (name === "picture") {
    const composer = stage.composerFor(now, WIDTH, HEIGHT, REM)
    const axes = axesOf([0, HEIGHT], [WIDTH, 0], (pixel) => composer.viewport.toData(pixel))
    return { sketch: composer.compose(now).sketch, axes }
  }
  const sketch = new Sketch(WIDTH, HEIGHT, REM)
  const { chart } = drawView(name, sketch, now)
  if (!chart) return { sketch, axes: [] }
  const { left, right, bottom, top } = chart.box
  // The words above the axes are about the teacher's dot, and would be taken for the student's.
  sketch.labels = sketch.labels.filter(({ y }) => y > top)
  return { sketch, axes: axesOf([left, bottom], [right, top], (pixel) => chart.valuesAt(pixel)) }
}

/** As a data: address. @param {Sketch} sketch */
export function imageOf(sketch) {
  const { text } =
    html`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="Arial, sans-serif">${svgContent(sketch)}</svg>`
  // Half a character, which a cut name may end in, cannot be in an address.
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd").replaceAll('"', "'")
  return `data:image/svg+xml;charset=utf-8,${whole.replace(/[%#\n]|[^\0-~]/gu, encodeURIComponent)}`
}

/** An image that is too long goes as a small photograph.
 * @param {string} place @param {string} source @param {Axis[]} axes @returns {Promise<Picture>} */
export async function pictureOf(place, source, axes) {
  let image = source
  const drawn = new Image()
  if (image.length > LONGEST_IMAGE) await Object.assign(drawn, { src: source }).decode()
  for (let scale = 2; image.length > LONGEST_IMAGE; scale *= 0.75) {
    const [across, up] = [drawn.naturalWidth || WIDTH, drawn.naturalHeight || HEIGHT]
    const fit = scale * Math.min(WIDTH / across, HEIGHT / up)
    const [width, height] = [Math.ceil(fit * across), Math.ceil(fit * up)]
    const canvas = Object.assign(document.createElement("canvas"), { width, height })
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
    Object.assign(context, { fillStyle: "white" }).fillRect(0, 0, width, height)
    context.drawImage(drawn, 0, 0, width, height)
    image = canvas.toDataURL("image/jpeg", 0.7)
  }
  return { place, image, size: [WIDTH, HEIGHT], axes }
}
