// The published file inside a course system. It opens where the student stopped, and reports how they did.

import { firstScene } from "lab/config.js"
import { button, byId, html, put, set } from "lab/dom.js"
import { PublishedHost } from "lab/hosts/published.js"
import { contents } from "lab/hosts/published-parts.js"
import { Course } from "lab/hosts/scorm-course.js"
import { WORK } from "lab/hosts/scorm-scores.js"
import { counted } from "lab/numbers.js"

/** @import {Work} from "lab/hosts/scorm-scores.js" */

const { graded } = contents
const NOT_FOUND = "No gradebook answers, so nothing is recorded. Open this again from your course."
const NOT_SAVED = "Your work has not been saved. Are you online, with your course still open?"

/** @param {ReturnType<Work["tally"]>} tally @param {boolean} isOnScreen @param {Course} course */
function standingInWords({ right, done, isComplete }, isOnScreen, course) {
  const { total, kind } = graded
  const percent = course.standing.score
  if (!course.isForCredit)
    return `${percent === null ? "" : `Your score is ${Math.round(percent)}%. `}Nothing that you do now is recorded.`
  const earlier = Number(percent) > percentOf(right) && ` Your earlier ${Math.round(Number(percent))}% stands.`
  if (isComplete) return total ? `Finished: ${right} of ${total}, saved in the gradebook.${earlier || ""}` : "Finished."
  if (!isOnScreen) return "This part does not count for your course."
  if (!total) return "Your place is saved as you go."
  // The length of a practice would tell which visits are mistakes.
  const progress = kind === "lesson" ? `${done} of ${counted(total, "question")}` : counted(done, "visit")
  return `${progress} done. First tries count.${earlier || ""}`
}

/** @param {number} right */
const percentOf = (right) => Number(((100 * right) / graded.total).toFixed(2))

/** A strip above the page, which makes room for it. */
function addStrip() {
  const strip = html`<div id="gradebook" class="strip tight" hidden><span id="standing" role="status"></span><span id="standing-offer"></span></div>`
  byId("app").insertAdjacentHTML("beforebegin", strip.text)
  new ResizeObserver(() => byId("app").style.setProperty("--strip", `${byId("gradebook").offsetHeight}px`)).observe(
    byId("gradebook"),
  )
}

/** @param {Lab} lab @returns {Part & {open: () => Promise<void>}} */
function gradebook(lab) {
  const course = Course.find()
  const stored = course?.standing.state ?? ""
  const prefix = `${graded.key}:`
  const work = WORK[graded.kind](graded, stored.startsWith(prefix) ? stored.slice(prefix.length) : "")
  /** What the course system was last told, or is about to be. */
  let told = ""
  let [hasBeenShown, isDue] = [false, false]

  function save() {
    const { state, right, done, isComplete } = work.tally()
    const score = graded.total && done ? percentOf(right) : null
    course?.save({ state: prefix + state, score, isComplete })
    isDue = false
    lab.onChange()
  }
  const saveWhatIsLeft = () => (isDue || course?.hasFailed) && save()

  addStrip()
  // A visit that ends before the engine has started must not count as a completed one.
  save()
  addEventListener("online", saveWhatIsLeft)
  addEventListener("pagehide", () => {
    // Unfinished work is not sent again, since the student may have gone further in another window.
    if (work.tally().isComplete) save()
    else saveWhatIsLeft()
    course?.finish()
  })
  // The browser has brought back a page whose visit is over.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload())

  const resume = () => lab.queue.add(() => work.open(lab))
  return {
    async open() {
      if (firstScene) await lab.sync.showFirstScene(firstScene)
      await resume()
    },
    /** @param {Now} now */
    show(now) {
      const isOnScreen = work.follow(now)
      const tally = work.tally()
      hasBeenShown ||= isOnScreen
      // A course system may hold up the page while it saves, so the picture is painted first.
      if (hasBeenShown && JSON.stringify(tally) !== told) {
        told = JSON.stringify(tally)
        isDue = true
        setTimeout(() => isDue && save())
      }
      const isFailing = !course || course.hasFailed
      set(byId("gradebook"), "hidden", graded.kind === "lab" && !isFailing)
      byId("gradebook").classList.toggle("failing", isFailing)
      if (!course) put("standing", NOT_FOUND)
      else if (course.hasFailed) put("standing", NOT_SAVED)
      else if (!isDue) put("standing", standingInWords(tally, isOnScreen, course))
      put("standing-offer", [
        course?.hasFailed && button("saveAgain", "Try again"),
        !isOnScreen && button("resumeWork", `Back to your ${graded.kind}`),
      ])
    },
    commands: { saveAgain: save, resumeWork: resume },
  }
}

class PackageHost extends PublishedHost {
  // The address and the tab's storage outlast a student, and the next one may use the same tab.
  can = { engine: true, address: false, storage: false, gif: false, publish: false }
  address = null

  /** @param {Lab} lab */
  parts(lab) {
    return [...super.parts(lab), gradebook(lab)]
  }
}

export const host = new PackageHost()
