// How good the weights on screen are, where the run stands, what the marks mean, and the goal of the first screen.

import { heldOutName, shows } from "lab/document/showing.js"
import { all, button, byId, html, put, set } from "lab/dom.js"
import { markHtml } from "lab/drawing/palette.js"
import { labelsOf } from "lab/model/labels.js"
import { tallyNow } from "lab/model/metrics.js"
import { capitalized } from "lab/model/notation.js"
import { counted, grouped } from "lab/numbers.js"
import { kindOf } from "lab/picture/kinds/kinds.js"

/** Such as "8 of 44 wrong", or "RMSE 393.1 g". @param {Now} now */
const scoreOf = (now, points = now.scene.train) => labelsOf(now.scene).headline(now.scene, tallyNow(now, points))

/** @param {Now} now */
export function headlineOf(now) {
  const { n } = now.scene.train
  if (!n) return "No points yet"
  return shows(now, "headline") ? scoreOf(now) : counted(n, "point")
}

/** What to do where the training points are all of one class. @param {Now} now */
function loneClassAdvice(now) {
  const { classes, columns, train } = now.scene
  const [only] = train.y
  if (!classes.length || train.y.some((y) => y !== only)) return null
  const nameOf = (/** @type {number} */ y) => labelsOf(now.scene).labelInWords(now, y)
  return columns.labels.some((y) => y !== only)
    ? `Every training point is ${nameOf(only)}. Train on more points: open More, under Data.`
    : `Every point is ${nameOf(only)}. Add one of ${nameOf(only ? 0 : 1)} under Your own.`
}

/** @param {Now} now */
function sublineOf(now) {
  const { scene, updates, moment, view } = now
  const { train, test } = scene
  if (!train.n) return "Under Your own, click the picture to add points, or open a file."
  const advice = loneClassAdvice(now)
  if (advice) return advice
  const epoch = now.resolved.isHistory ? "" : `epoch ${grouped(Math.ceil(moment.visit / train.n))} · `
  const place = `${epoch}update ${grouped(updates)}`
  if (!shows(now, "headline")) return view.conceal.includes("headline") ? "" : place
  // The other tabs need the room.
  const tested =
    test.n > 0 && view.tab === "step" && html`<br>${capitalized(heldOutName(view))} points: ${scoreOf(now, test)}`
  const quality = labelsOf(scene).quality(tallyNow(now), updates >= 1000)
  return html`${quality && `${quality} · `}${place}${tested}`
}

/** Whether a newcomer may be here alone, with one neuron and its line. @param {Now} now */
function isFirstScreen({ scene, view, lesson }) {
  const isAlone = !lesson && view.present === "off" && !view.hide.includes("train")
  return isAlone && scene.isOneLine && scene.hasBothClasses && view.tab !== "own" && !view.figures.length
}

/** It starts the menu's first lesson, which is the teacher's own if there is one. @param {Now} now */
export function firstLessonButton(now) {
  const { can, view } = now
  const isOffered = isFirstScreen(now) && can.engine && view.embed === "off" && !view.hide.includes("menus")
  const [first] = isOffered ? all("#lessons-menu [data-action=startLesson]") : []
  return first && button("startLesson", "Start the first lesson", first.value)
}

/** @param {LegendEntry} entry */
const legendEntry = ({ marks, words }) => html`<span class="strip">${marks.map(markHtml)}${words}</span>`

/** @returns {Part} */
export function headline() {
  return {
    show(now) {
      const words = headlineOf(now)
      put("headline", words)
      byId("headline").classList.toggle("long", words.length > 16)
      byId("headline").style.setProperty("--digits", String(now.scene.train.n).length)
      put("legend", kindOf(now.scene).legend(now).map(legendEntry))
      put("subline", now.sought ? "Working out that moment…" : sublineOf(now))
      set(byId("picture"), "ariaLabel", `${kindOf(now.scene).about}: ${words}.`)
      // On a phone the goal stands above the buttons, so it stays once training has begun, or they would move.
      const hasGoal = isFirstScreen(now) && now.view.embed === "off"
      byId("side").classList.toggle("opening", hasGoal && now.step.kind === "start")
      put(
        "goal",
        hasGoal &&
          html`<b>Find a line that parts dots from squares.</b> Drag the arrow's tip, or press Train. ${firstLessonButton(now)}`,
      )
    },
  }
}
