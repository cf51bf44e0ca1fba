// Practice: the page visits a point, and the student gives z, the verdict and the new weights.

import { config } from "lab/config.js"
import { reset, restart, withPoints } from "lab/document/changes.js"
import { isPractising, progressOf } from "lab/document/showing.js"
import { all, button, byId, html, put, set } from "lab/dom.js"
import { COLORS } from "lab/drawing/sketch.js"
import { faultsIn, taskOf } from "lab/features/practice/marking.js"
import { feedbackOn, formOf, ruleOf, workingOf } from "lab/features/practice/practice-card.js"
import { readField } from "lab/fields.js"
import { cutOf, headOf } from "lab/model/heads.js"
import { writtenWeights } from "lab/model/notation.js"
import { hasMemory } from "lab/model/rule.js"
import { counted, rounded } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"
import { nextMoment, stepAt } from "lab/playback/moments.js"
import { Mistyped } from "lab/typing.js"
import { visitsTable } from "lab/wording/visits-table.js"

const NEEDS = ["one-neuron", "two-classes", "plane"]
const MANY_POINTS = 12
const PAGE = 20
// A fresh exercise is for one plain neuron, whatever was on screen.
const OF_ANOTHER_MODEL = [
  "hidden",
  "features",
  "batch",
  ...Object.keys(config.penalties),
  "loss",
  "optimizer",
  "order",
  "epochs",
  "standardize",
  ...config.weightSettings,
]

/** @param {LabDocument} doc @returns {LabDocument} */
const inPractice = (doc) => ({ ...doc, view: { ...doc.view, practice: "on", tab: "step" } })

/** @param {Actions} actions @returns {Part} */
export function practice(actions) {
  const form = byId("practice-form")
  /** What the student last did, and at which visit of which run.
   * @type {{at: string, answer?: PracticeAnswer, mistyped?: string, showsWorking?: boolean, wasRight?: boolean}} */
  let last = { at: "" }
  let wantsFocus = false

  /** The run's id would not do: it changes when the engine connects. @param {Now} now */
  const placeOf = ({ scene, resolved, doc, moment }, visit = moment.visit) =>
    JSON.stringify([scene.id, resolved.settings, doc.edits, visit])
  /** @param {Now} now */
  const lastAt = (now) => (last.at === placeOf(now) ? last : null)
  /** @param {Now} now */
  const applies = ({ scene, settings, needsMet }) =>
    scene.train.n > 0 && settings.batch === 1 && !hasMemory(settings) && NEEDS.every((need) => needsMet.includes(need))
  /** @param {Now} now */
  const ruleInWords = ({ replies, settings, view }) => replies.get("rule", { settings, theta: view.theta === "on" })

  /** The visit to work out, and the moment after it. Null until its frames have come. @param {Now} now */
  function coming(now) {
    const { buffer, scene, settings } = now
    if (!isPractising(now) || !applies(now) || now.isPending) return null
    let next = nextMoment(buffer, now.moment, true)
    if (next?.visit === now.moment.visit) next = nextMoment(buffer, next, true) // past a hand edit
    return next && { next, task: taskOf(scene.model, scene.train, stepAt(buffer, next, true, settings)) }
  }

  /** @param {Now} now @returns {PracticeAnswer} */
  function readAnswer({ scene, view }) {
    const [z, ...weights] = all("#practice-form [data-number]").map(readField)
    const verdict = new FormData(form).get("verdict")
    if (!verdict) throw new Mistyped("Choose whether the neuron gets this point right or wrong.")
    const signs = writtenWeights(scene, view).map(({ sign }) => sign)
    return { z, isRight: verdict === "right", weights: weights.map((weight, k) => signs[k] * weight + 0) }
  }

  /** @param {Now} now @param {Omit<typeof last, "at">} what */
  function miss(now, what) {
    last = { at: placeOf(now), ...what }
    actions.setView({ answers: `${progressOf(now).done}m` })
  }

  /** @param {Now} now @param {Moment} next @param {boolean} wasRight */
  async function advance(now, next, wasRight) {
    const { done, hasMissed } = progressOf(now)
    const answers = done + (hasMissed ? "w" : "r")
    last = { at: placeOf(now, next.visit), wasRight }
    await actions.change("answer", (doc) => ({ ...doc, moment: next, view: { ...doc.view, answers } }))
    wantsFocus = true
  }

  async function check() {
    const pressedAt = actions.now().moment.visit
    // The engine may be just connecting. A second press on the same visit is dropped.
    await actions.settled()
    const now = actions.now()
    const visit = coming(now)
    if (!visit || now.isChanging || now.moment.visit !== pressedAt) return
    try {
      const answer = readAnswer(now)
      return faultsIn(visit.task, answer).first ? miss(now, { answer }) : advance(now, visit.next, true)
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error
      last = { at: placeOf(now), mistyped: error.message }
    }
  }
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault()
    actions.attempt(check())
  })

  /** @param {Now} now @param {PracticeTask} task @param {PracticeAnswer} answer */
  function slipBehind({ settings, view, replies }, task, answer) {
    const { x, y, before: weights, tolerance } = task
    const part = faultsIn(task, answer).first ?? "weights"
    // A weight that was left as printed has not moved.
    const moved = answer.weights.map((weight, k) => (weight === rounded(weights[k]) ? weights[k] : weight))
    const given = {
      z: { answer: answer.z, tolerance: tolerance.z },
      verdict: { answer: answer.isRight ? y : 1 - y, tolerance: 0 },
      weights: { answer: moved, tolerance: Math.max(...tolerance.weights) },
    }[part]
    return replies.get("slip", { settings, theta: view.theta === "on", weights, x, y, part, ...given }).value?.words
  }

  /** @param {Now} now @param {PracticeTask} task */
  function showFeedback(now, task) {
    const { answer, mistyped, showsWorking, wasRight } = lastAt(now) ?? {}
    const faults = answer && faultsIn(task, answer)
    const isWrong = [faults?.z, ...(faults?.weights ?? [])]
    for (const [at, field] of all("#practice-form [data-number]").entries())
      field.setAttribute("aria-invalid", String(Boolean(isWrong[at])))
    if (showsWorking) return workingOf(now, task)
    if (answer) return feedbackOn(task, answer, slipBehind(now, task, answer))
    if (mistyped) return html`<p class="oxblood">${mistyped}</p>`
    return wasRight && html`<p><b class="teal">Right.</b> On to the next point.</p>`
  }

  /** What is shown when there is no visit to work out. @param {Now} now */
  function interlude(now) {
    const { done } = progressOf(now)
    if (!now.scene.train.n) return html`<p>Practice needs some points. <b>Another one</b> deals a few.</p>`
    if (!applies(now))
      return html`<p>Practice is for one neuron that learns from one point at a time, with no momentum or Adam. <b>Another one</b> sets that up.</p>`
    if (isPractising(now)) return html`<p>${ruleInWords(now).placeholder}</p>`
    // Train may have made the rest of the visits.
    if (!done || (now.ending && done.length < now.moment.visit))
      return html`<p>This run is over. Start it again, and make each update yourself.</p>`
    return html`<p><b>Finished: ${done.replaceAll("w", "").length} of ${counted(done.length, "visit")} right at the first try.</b></p>`
  }

  /** The latest rows of the table of visits, up to the one still open. @param {Now} now */
  function tableSoFar({ scene, moment, settings, view, replies }) {
    const after = Math.floor(Math.max(0, moment.visit - 1) / PAGE) * PAGE
    const found =
      moment.visit > 0 && replies.aboutRun("visits", { after, count: PAGE, theta: view.theta === "on" }).value
    if (!found) return null
    // A smooth rule's long numbers leave no room for the point.
    const omitted = headOf(settings).outputsClass ? [] : [...scene.features.map(({ symbol }) => symbol), "y"]
    const rows = found.rows.slice(0, moment.visit - after)
    return visitsTable({ ...found, rows }, settings, { isCompact: true, omitted })
  }

  return {
    show(now) {
      const isOn = now.view.practice === "on"
      byId("step-tab").classList.toggle("practising", isOn)
      set(byId("practice"), "hidden", !isOn)
      if (!isOn) return put("practice-form", "")
      const { scene, settings, moment, lesson } = now
      const task = coming(now)?.task
      put("practice-form", task ? formOf(now, task) : interlude(now))
      const said = byId("practice-feedback").textContent
      put("practice-feedback", task && showFeedback(now, task))
      // On a phone the feedback falls below the screen.
      if (byId("practice-feedback").textContent !== said && lastAt(now) && lastAt(now)?.wasRight === undefined)
        byId("practice-feedback").scrollIntoView({ block: "nearest" })
      put("practice-rule", task && ruleOf(ruleInWords(now).value, settings))
      put(
        "practice-length",
        task &&
          !lesson &&
          scene.train.n > MANY_POINTS &&
          !moment.visit &&
          html`${scene.train.n} points make a long exercise. <b>Another one</b> deals a short one.`,
      )
      put("practice-actions", [
        now.canDo("undo") && button("undo", "Undo"),
        moment.visit > 0 && button("practise", "Start again"),
        !lesson && [button("anotherExercise", "Another one"), button("leavePractice", "Leave practice")],
      ])
      put("practice-visits", applies(now) && tableSoFar(now))
      if (wantsFocus && (task || !isPractising(now))) {
        all("#practice-form input, #practice-actions [data-action=practise]")[0]?.focus({ preventScroll: true })
        form.scrollIntoView({ block: "nearest" })
        wantsFocus = false
      }
    },
    draw(now, viewport, sketch) {
      const answer = now.view.practice === "on" && lastAt(now)?.answer
      const task = answer && coming(now)?.task
      if (!answer || !task || !faultsIn(task, answer).weights.includes(true)) return
      const style = { name: "your line", color: COLORS.purple, dash: [0.7, 0.35], labelAt: 0.15 }
      const [field, cut] = [new Field(viewport, now.scene.model, answer.weights), cutOf(now.settings)]
      field.drawLine(sketch, cut, style)
      const absence = field.isFlat ? "Your weights give no line" : !field.placeOn(cut, 0) && "Your line is out of view"
      if (absence) sketch.tag([sketch.width / 2, sketch.height - 3.7 * sketch.rem], absence, { color: style.color })
    },
    commands: {
      seeWorking: (_, now) => miss(now, { showsWorking: true }),
      skipVisit(_, now) {
        const visit = coming(now)
        return visit && advance(now, visit.next, false)
      },
      async practise() {
        last = { at: "" }
        await actions.change("practice", (doc) => inPractice(reset(doc)))
        wantsFocus = true
      },
      async anotherExercise() {
        await actions.change(undefined, async (doc, { settings, resolved }) => {
          // Unless a rate was chosen, whole numbers stay whole.
          const lr = "lr" in doc.settings ? settings.lr : 1
          const seed = Math.floor(Math.random() * 2 ** 32)
          const { rows, start } = await actions.ask("exercise", { settings: { ...settings, lr }, seed })
          const [w1, w2, b] = start
          return restart(withPoints(doc, { rows }, resolved.defaults), { lr, w1, w2, b }, OF_ANOTHER_MODEL)
        })
        wantsFocus = true
      },
      togglePractice(_, { view }) {
        wantsFocus = view.practice !== "on"
        actions.setView({ practice: wantsFocus ? "on" : "off" })
      },
      leavePractice: () => actions.setView({ practice: "off", answers: null }),
    },
  }
}
