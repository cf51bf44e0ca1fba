// The buttons and keys of lessons, and the opening of a teacher's own.

import { config } from "lab/config.js"
import { byId, download, onFile, set } from "lab/dom.js"
import { nextMoveOf, showCard, showCardButtons } from "lab/features/lessons/card.js"
import { cardChoices } from "lab/features/lessons/card-choices.js"
import { cardFigures } from "lab/features/lessons/card-figures.js"
import { showSummary } from "lab/features/lessons/card-summary.js"
import { withProgress } from "lab/page/long-job.js"
import { Refusal } from "lab/state/connection.js"

const FAULTS_TOLD = 4

/** @param {string[]} faults */
function inBrief(faults) {
  const others = new Set(faults.slice(FAULTS_TOLD).map((fault) => fault.split(/[ :]/)[1]))
  return `${faults.slice(0, FAULTS_TOLD).join(" ")}${others.size ? ` See also card ${[...others].join(", ")}.` : ""}`
}

/** @param {Actions} actions @returns {Part} */
export function lessons(actions) {
  const [choices, showFigures] = [cardChoices(actions), cardFigures(actions)]

  /** @param {string} text */
  async function check(text) {
    const faults = await withProgress("Checking every card…", (watcher) =>
      actions.ask("check_lesson", { text }, watcher),
    )
    if (!faults.length) return actions.tell("Every card of this lesson works.")
    actions.say("card")
    actions.say("lesson", inBrief(faults))
  }

  /** @param {File} file */
  async function startFile(file) {
    if (file.size > config.maxBytes) throw new Refusal("That file is too large to be a lesson.")
    const text = await file.text()
    if (text.includes("\ufffd")) throw new Refusal("That file is not in UTF-8. Save it as UTF-8 text.")
    await actions.startLesson("own", text, () => check(text))
  }
  onFile("lesson-file", (file) => actions.attempt(startFile(file)))

  return {
    commandOfKey(key, now) {
      const { view, lesson, canDo } = now
      // Some clickers send the arrows.
      const clicked = (view.present === "on" && { ArrowRight: "PageDown", ArrowLeft: "PageUp" }[key]) || key
      if (clicked === "PageUp" && (lesson || canDo("resumeLesson"))) return "previousCard"
      if (clicked !== "PageDown" || !lesson) return undefined
      // One press too many must not end a lecture, and then step through the work under it.
      return nextMoveOf(lesson, now) === "Finish" ? "stayOnCard" : "nextCard"
    },
    show(now) {
      const { lesson } = now
      byId("lesson").classList.toggle("at-summary", Boolean(lesson?.review))
      if (lesson?.review && byId("card-summary").hidden) byId("card").scrollTop = 0
      set(byId("card-summary"), "hidden", !lesson?.review)
      showFigures(now)
      if (!lesson) return
      showCardButtons(lesson, now)
      if (lesson.review) return showSummary(lesson, now)
      choices.show(lesson, now)
      showCard(lesson, now)
    },
    commands: {
      startLesson: (name) => actions.startLesson(name),
      pickLesson: () => byId("lesson-file").click(),
      saveLesson: (_, { lesson }) => download("lesson.toml", lesson?.text ?? "", "application/toml"),
      choose: choices.choose,
      nextCard() {
        choices.takeGuess()
        return actions.nextCard()
      },
      stayOnCard: () => actions.tell("That was the last card. Finish leaves the lesson."),
      revealAnyway: () => actions.nextCard(true),
      restartLesson: actions.restartLesson,
      openCard: (number) => actions.openCard(Number(number)),
      previousCard: actions.previousCard,
      leaveLesson: actions.leaveLesson,
    },
  }
}
