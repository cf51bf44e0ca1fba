// What a card adds to the figures: a picture, a few large numbers, and a slider.

import { isSameRun, RECOMMENDED, without } from "lab/document/changes.js"
import { canSlide, sceneOf } from "lab/document/lesson.js"
import { byId, html, put, set } from "lab/dom.js"
import { isInUse } from "lab/fields.js"
import { confusionOf, judgedSet, tallyNow } from "lab/model/metrics.js"
import { printed } from "lab/numbers.js"
import { inWords } from "lab/wording/card-words.js"

/** @param {Now} now */
const confusion = (now) =>
  now.needsMet.includes("two-classes") ? confusionOf(now, now.scene[judgedSet(now.scene)]) : []

/** The numbers of app/lessons/quantities.py that follow the weights on screen. @type {Record<string, (now: Now) => number>} */
export const LIVE = {
  updates: (now) => now.updates,
  wrong: (now) => tallyNow(now).wrong ?? Number.NaN,
  test_wrong: (now) => tallyNow(now, now.scene.test).wrong ?? Number.NaN,
  loss: (now) => tallyNow(now).loss,
  test_loss: (now) => tallyNow(now, now.scene.test).loss,
  rmse: (now) => tallyNow(now).rmse ?? Number.NaN,
  test_rmse: (now) => tallyNow(now, now.scene.test).rmse ?? Number.NaN,
  false_positives: (now) => confusion(now)[1] ?? Number.NaN,
  false_negatives: (now) => confusion(now)[2] ?? Number.NaN,
}

/** A card's number: null until it is revealed, and NaN once the run on screen is no longer the card's.
 * @param {CardNumber} number @param {Lesson} lesson @param {Now} now */
function numberNow({ name, before, after }, lesson, now) {
  const isLive = Object.hasOwn(LIVE, name)
  if (before === null && (lesson.stage === "asked" || (lesson.stage === "playing" && !isLive))) return null
  if (isLive) return LIVE[name](now)
  const scene = sceneOf(lesson)
  if (!name.startsWith("before_") && (now.isHeld || !scene || !isSameRun(now.doc, scene))) return Number.NaN
  return lesson.stage === "revealed" ? after : before
}

/** @param {CardNumber[]} numbers @param {(number | null)[]} values */
function numbersMarkup(numbers, values) {
  // One scale lasts through the reveal. It leaves room to spare, so that it hints at no answer.
  const sizes = numbers.flatMap(({ before, after }, at) => [1.5 * (before ?? 0), after, values[at] || 0])
  const [hasBars, full] = [numbers.length > 1 && Math.min(...sizes) >= 0, Math.max(...sizes)]
  return numbers.map(({ label }, at) => {
    const value = values[at]
    const words = value === null ? "?" : Number.isFinite(value) ? inWords(Number(value.toFixed(9))) : "–"
    const bar = hasBars && html`<span class="bar" style="--share: ${((value || 0) / (full || 1)).toFixed(3)}"></span>`
    return html`<div><dt>${label}</dt><dd>${words}${bar}</dd></div>`
  })
}

/** @param {Card | null} card */
function showPicture(card) {
  const [figure, { src = "", alt = "" } = {}] = [byId("card-picture"), card?.picture ?? undefined]
  // A card can also come back from the tab's storage.
  const isHeld = src.startsWith("data:image/")
  set(figure, "hidden", !isHeld)
  if (isHeld) set(figure.firstChild, "src", src)
  set(figure.firstChild, "alt", alt)
  byId("figures").classList.toggle("picture-alone", isHeld && !card?.hasScene)
}

/** Whether the slider's setting, and the lab's values that follow it, are all that has changed.
 * @param {LabDocument} doc @param {LabDocument} scene @param {string} setting */
function differsOnlyIn(doc, scene, setting) {
  const names = [
    setting,
    RECOMMENDED,
    "rescaling",
    ...[doc, scene].flatMap(({ settings }) => settings.recommended ?? []),
  ]
  const rest = (/** @type {LabDocument} */ one) => ({ ...one, settings: without(one.settings, names) })
  return isSameRun(rest(doc), rest(scene))
}

/** @param {Actions} actions */
export function cardFigures(actions) {
  const slider = byId("slider")
  /** Where the card has one number, its value at each stop that has been tried. @type {WeakMap<Card, Map<number, number>>} */
  const tried = new WeakMap()
  slider.addEventListener("input", () => actions.slide(slider.valueAsNumber))
  // The slider keeps the arrow keys after a click too, except in Present, where a clicker may be sending them.
  slider.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key.startsWith("Arrow") && actions.now().view.present !== "on") event.stopPropagation()
  })

  /** @param {Lesson} lesson @param {(number | null)[]} values @param {Now} now */
  function showSlider(lesson, values, now) {
    const { card } = lesson
    set(byId("card-slider"), "hidden", !card.slider)
    if (!card.slider) return
    const { setting, label, stops } = card.slider
    const value = Number(now.settings[setting])
    const results = tried.get(card) ?? new Map()
    tried.set(card, results)
    const isOnlySlid = card.after && differsOnlyIn(now.doc, card.after, setting)
    if (values.length === 1 && values[0] !== null && isOnlySlid && (now.isPlaying || now.ending))
      results.set(value, values[0])
    const most = Math.max(...results.values())
    const columns = stops.map((stop) => {
      const result = results.get(stop)
      const column =
        result !== undefined &&
        html`<b>${inWords(result)}</b><span class="bar" style="--share: ${(result / most || 0).toFixed(3)}"></span>`
      return html`<div class="${stop === value && "current"}">${column}<span>${printed(stop)}</span></div>`
    })
    put("slider-stops", columns)
    put("slider-label", label)
    byId("card-slider").style.setProperty("--stops", stops.length)
    set(slider, "max", String(stops.length - 1))
    set(slider, "disabled", !canSlide(lesson))
    set(slider, "ariaValueText", value)
    const distances = stops.map((stop) => Math.abs(stop - value))
    if (!now.isChanging && !isInUse(slider)) set(slider, "value", String(distances.indexOf(Math.min(...distances))))
  }

  /** @param {Now} now */
  return (now) => {
    const { lesson } = now
    const { numbers = [], slider: sliding, overlay } = lesson?.card ?? {}
    showPicture(lesson?.card ?? null)
    set(byId("card-readout"), "hidden", !numbers.length && !sliding)
    // Where the run stands is worth a line only if the run can be moved, and the card has no numbers of its own.
    const { hide = [], conceal = [] } = overlay?.after ?? {}
    const isQuiet = numbers.length > 0 || hide.includes("train") || conceal.includes("headline")
    byId("figures").classList.toggle("no-subline", isQuiet)
    byId("figures").classList.toggle("no-details", now.view.conceal.includes("details"))
    set(byId("card-readout"), "className", `figure holds-${numbers.length}${sliding ? " slides" : ""}`)
    if (!lesson) return
    const values = numbers.map((number) => numberNow(number, lesson, now))
    put("card-numbers", numbersMarkup(numbers, values))
    showSlider(lesson, values, now)
  }
}
