// Whatever the lab writes, it reads back: a seeded walk stores its work as a file, a link, a reload and a card.

import assert from "node:assert/strict"
import { addedLessons, config } from "lab/config.js"
import { restored, stored } from "lab/document/history.js"
import { savedText, sharedLinksOf } from "lab/document/stored-work.js"
import { nextMoment } from "lab/playback/moments.js"
import { BASE, labAt, lessonOf, runCases } from "./labs.js"

const SEEDS = Number(process.env.READ_BACK_SEEDS ?? 12)
const [MOVES, CHECKED_EVERY] = [24, 4]
const AWKWARD = ["a & b = c", "#1; 50%", "é😀+", 'say "so".', "(x)", "<b>"]
const SETTINGS = {
  dataset: ["or", "xor", "blobs", "penguins", "circle"],
  activation: ["step", "sigmoid", "linear"],
  lr: [0.01, 0.5],
  tie: ["one", "mistake"],
  notation: ["signed"],
  order: ["shuffle"],
  batch: [1, 3, "all"],
  learn_bias: ["off"],
  hidden: [0, 2, "3,2"],
  features: [["x1"], ["x1", "x2", "x1x2"]],
  standardize: ["on"],
  holdout: [1],
  threshold: [0.3],
  seed: [7],
}
const VIEWS = {
  tab: Object.keys(config.options.tab),
  why: Object.keys(config.options.why),
  figures: Object.keys(config.options.figures).map((name) => [name]),
  hide: [["data"], []],
  conceal: [["rings"], []],
  speed: [2, null],
  theta: ["on"],
  ask: ["on", "off"],
  practice: ["on", "off"],
  mark: [2],
}
const ownLesson = (end) => `version = 2
title = "Mine"
[[card]]
title = "One"
points = [[0, 1, 1], [0, -1, 0]]
view = { hide = "train", conceal = "line" }
run_to = "end"
[[card]]
title = "Two"
view = { practice = "on" }
settings = { dataset = "and", start = "zero" }
answer = '${end}' # ${end}`

/** The Park-Miller generator. */
function randomOf(seed) {
  let state = 1 + 7919 * seed
  const share = () => {
    state = (state * 48271) % 0x7fffffff
    return state / 0x7fffffff
  }
  return { share, pick: (items) => items[Math.floor(share() * items.length)] }
}

function movesOf(page, { share, pick }) {
  const chosen = (table) => [pick(Object.keys(table))].flatMap((name) => [name, pick(table[name])])
  const setting = () => page.setSetting(...chosen(SETTINGS))
  const view = () => page.setView(Object.fromEntries([chosen(VIEWS)]))
  function drag() {
    page.holdWeights(Array.from(page.now().weights, () => share() - 0.5))
    return page.commitWeights()
  }
  function points() {
    const rows = Array.from({ length: 6 }, (_, row) => [pick([1, 1e-7, -1e9]) * share(), share(), row % 2])
    const names = { axes: [pick(AWKWARD), pick(AWKWARD)], classes: ["no", pick(AWKWARD)] }
    return page.setPoints({ rows, ...names, from_file: share() < 0.5 }, true)
  }
  const pin = () => page.setPins([{ label: pick(AWKWARD), weights: Array.from(page.now().weights), cut: 0 }])
  const answer = () =>
    page.change(undefined, (doc, { buffer, view }) => {
      const moment = view.practice === "on" && nextMoment(buffer, doc.moment, true)
      return moment ? { ...doc, moment, view: { ...doc.view, answers: `${view.answers ?? ""}r` } } : null
    })
  const lesson = () =>
    page.startLesson(...pick([["one-neuron"], ["xor-wall"], ["week"], ["own", ownLesson(pick(AWKWARD))]]))
  const { step, epoch, back, undo, nextCard, previousCard, leaveLesson } = page
  return [
    ...[setting, setting, setting, view, view, view, drag, points, pin, answer, answer, step, step, epoch, back, undo],
    ...[lesson, nextCard, nextCard, nextCard, previousCard, leaveLesson],
  ]
}

const cardOf = ({ lesson }) => lesson && [lesson.name, lesson.text, lesson.card.number, lesson.stage === "asked"]

/** All that is on screen. */
async function screenOf(page) {
  await page.settled()
  const now = page.now()
  const { weights, moment, phase, settings, pins, scene, view, doc } = now
  const { rows, axes, classes } = scene.asOwnPoints()
  const seen = {
    weights: [...weights],
    moment,
    phase,
    settings,
    pins,
    view,
    rows,
    axes,
    classes,
    edits: doc.edits.length,
  }
  return JSON.parse(JSON.stringify({ ...seen, moment: [moment.frame, moment.visit], card: cardOf(now) }))
}

/** Each is read by a lab that was not published with the teacher's lesson. */
async function checkReadBack(page, about) {
  const [screen, now] = [await screenOf(page), page.now()]
  const [file, link] = [savedText(now), sharedLinksOf(BASE, now).whole]
  const storage = stored(page.lab.state, page.lab.history)
  addedLessons.clear()

  const other = await labAt("?dataset=nand&hide=lr")
  await other.openSaved(new Blob([file]))
  assert.deepEqual(await screenOf(other), screen, `${about}: ${file}`)

  const linked = await labAt(`${link}).`)
  assert.equal(linked.lab.notices.messages.get("link"), undefined, `${about}: ${link}`)
  if (now.lesson) assert.deepEqual(cardOf(linked.now()), screen.card, `${about}: ${link}`)
  else assert.deepEqual(await screenOf(linked), screen, `${about}: ${link}`)

  const { doc, lesson } = (await restored(storage)).present
  await other.lab.queue.add(() => other.lab.open(doc, "edit", lesson))
  assert.deepEqual(await screenOf(other), screen, `${about}: ${storage}`)

  const card = await lessonOf(page)
  await other.startLesson("own", card)
  const sceneOf = ({ weights, settings, rows, pins }) => ({ weights, settings, rows, pins })
  assert.deepEqual(sceneOf(await screenOf(other)), sceneOf(screen), `${about}: ${card}`)
}

async function walk(seed) {
  const [page, random] = [await labAt(BASE, seed % 3 ? null : "few"), randomOf(seed)]
  const moves = movesOf(page, random)
  for (let move = 1; move <= MOVES; move++) {
    addedLessons.set("week", ownLesson("Published."))
    await random.pick(moves)()
    if (move % CHECKED_EVERY === 0) await checkReadBack(page, `move ${move}`)
  }
}

await runCases(Object.fromEntries(Array.from({ length: SEEDS }, (_, seed) => [`seed ${seed}`, () => walk(seed)])))
