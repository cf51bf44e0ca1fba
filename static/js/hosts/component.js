// The inside of a Lab in a notebook or a Panel app: it shows the documents that Python sends, and reports what the
// user does. app/hosts/component/pages.py is the other end.

import { isSameRun, without } from "lab/document/changes.js"
import { START } from "lab/playback/moments.js"

/**
 * @typedef {object} Sent
 * @property {LabDocument} doc
 * @property {number} revision counts the changes made in Python, and on other pages
 * @property {string | null} lessonText the file, in a lesson of the user's own
 * @property {boolean} pauses
 * @property {boolean} playsOn Python is playing the run, so the page must play too
 * @property {boolean} [plays] the page plays up to the document's moment, and does not jump there
 * @property {Resolved | null} [opened] the whole of a run that the user's own loop made
 * @property {string[]} [notes]
 */

const REPORT_INTERVAL = 250 // milliseconds
const PLAYING_SECONDS = 4

/** As plain JSON, since Panel's messages cannot hold `undefined`. @param {object} message */
const toPython = (message) => parent.postMessage(JSON.parse(JSON.stringify(message)), "*")

/** @param {string} css */
function addStyle(css) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }))
}

/** See `Progress` in app/hosts/component/state.py. @param {Now} now */
function progressOf({ weights, updates, moment, ending }) {
  return { weights: Array.from(weights), updates, visits: moment.visit, status: ending?.status ?? null }
}

/** @implements {Host} */
class ComponentHost {
  can = { engine: true, address: false, storage: false, gif: true }
  address = null
  #onSent = (/** @type {Sent} */ _sent) => {}

  /** @param {HostListener} listener */
  start(listener) {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent) return
      if (data.kind === "reply") return listener.receive(data.text)
      if (data.kind === "font") return addStyle(data.css)
      if (data.kind === "closed" || data.opened) Object.assign(this.can, { engine: false, gif: false })
      if (data.kind === "closed") return listener.lost("Python no longer answers this Lab. Run its cell again.")
      if (!data.opened && "opened" in data) listener.connected()
      this.#onSent(data)
    })
    toPython({ kind: "hello" })
  }

  /** @param {string} text */
  send(text) {
    toPython({ kind: "request", text })
  }

  /** @param {Lab} lab */
  parts(lab) {
    let [revision, reports, lastReport, isDue, hasAskedForFont] = [0, 0, "", false, false]
    /** The points that Python has. @type {OwnPoints | null} */
    let sentPoints = null
    /** The moment that Python trained to. The page reports nothing while it plays up to there. @type {object | null} */
    let goal = null

    function stateNow() {
      const doc = without(lab.doc, ["points"])
      const view = { ...doc.view, lesson: lab.lesson?.name, card: lab.lesson?.card.number }
      const { isPlaying, hold } = lab.player
      const motion = { isPlaying, isAtRest: !isPlaying && !hold }
      return { doc: { ...doc, view }, progress: progressOf(lab.now()), ...motion, lessonText: lab.lesson?.text }
    }

    function report() {
      if (lab.queue.isBusy || lab.player.sought || (goal && lab.player.isPlaying && lab.player.stopAt === goal)) return
      const [state, { points }] = [stateNow(), lab.doc]
      if (JSON.stringify(state) === lastReport && points === sentPoints) return
      const doc = { ...state.doc, ...(points !== sentPoints && { points }) }
      toPython({ kind: "report", number: ++reports, revision, ...state, doc })
      lastReport = JSON.stringify(state)
      sentPoints = points
    }

    /** @param {Sent} sent */
    async function follow({ doc: sentDoc, pauses, plays, playsOn, opened, notes, lessonText }) {
      if (opened) await lab.sync.showFirstScene(opened)
      const { lesson = null, card = 1, ...view } = sentDoc.view
      const isSame = JSON.stringify(sentDoc.points) === JSON.stringify(lab.doc.points)
      const doc = { ...sentDoc, view, points: isSame ? lab.doc.points : sentDoc.points }
      const isOnCard = lesson === lab.lesson?.name && card === lab.lesson?.card.number
      if (lesson && !isOnCard) await lab.lessons.open({ name: lesson, text: lessonText, card })
      if (pauses && lab.isLoaded) lab.pause()
      const from = lab.isLoaded && isSameRun({ ...doc, edits: [] }, { ...lab.doc, edits: [] }) ? lab.doc.moment : START
      goal = plays && from.visit < doc.moment.visit ? doc.moment : null
      await lab.open(goal ? { ...doc, moment: from } : doc, "edit", lesson ? lab.lesson : null)
      sentPoints = lab.doc.points
      if (goal) lab.play(doc.moment, PLAYING_SECONDS / Math.log(3 + doc.moment.frame - from.frame))
      if (playsOn && !lab.player.isPlaying) {
        // Playing would call off a seek that is under way.
        if (lab.player.sought) await lab.seek(doc.moment)
        lab.play()
      }
      if (notes?.length) lab.notices.tell([...notes, ...lab.resolved.notes].join(" "))
      lastReport = JSON.stringify(stateNow())
    }

    /** @type {Promise<void>} */
    const first = new Promise((resolve) => {
      this.#onSent = (sent) => {
        const job = () => {
          revision = sent.revision
          return follow(sent)
        }
        // A slider in Python sends many documents, and only the last matters.
        resolve(lab.queue.add(job, "opened" in sent ? undefined : "python"))
      }
    })
    function show() {
      if (!hasAskedForFont && document.querySelector("math")) {
        hasAskedForFont = true
        toPython({ kind: "font" })
      }
      if (!lab.player.isPlaying && !lab.player.hold) report()
      else if (!isDue) {
        isDue = true
        setTimeout(() => {
          isDue = false
          report()
        }, REPORT_INTERVAL)
      }
    }
    return [{ open: () => first, show }]
  }
}

export const host = new ComponentHost()
