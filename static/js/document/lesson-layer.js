// A lesson is a layer over the work: its source, its card, whether that is revealed, and the student's answers.
// This moves through it. The card's scene is the document on screen, and the work waits underneath.

import { addedLessons, config } from "lab/config.js"
import { sheetKeyOf, takesAnswer, wasRevealed, withGiven, withReveal, withSeen } from "lab/document/answers.js"
import { without } from "lab/document/changes.js"
import { answersOf, bookmarkOf, canSlide, hasSummary, keyOf, sceneOf } from "lab/document/lesson.js"
import { START } from "lab/playback/moments.js"
import { Offline } from "lab/state/connection.js"

/** @typedef {Omit<Bookmark, "revealed"> & {revealed?: boolean | "if seen"}} Place */

/** The name of the lesson that is being written. */
export const DRAFT = "draft"
const REVEAL_SECONDS = 4
// A chosen speed paces a reveal only if that then takes no longer than this.
const SLOWEST_REVEAL_SECONDS = 10
// The seconds in which a slider's run speeds up e-fold, so that it ends soon however long it is.
const SLIDER_TEMPO = 0.2
const LAST_CARD = 1000 // the service gives the last card for any number beyond it

/** What the presenter chose, which stays from card to card. @param {LabDocument} doc */
const presentersView = ({ view: { present, embed, speed, hide } }) => ({ present, embed, speed, hide })

/** The scene at a stop of its slider. The lab's own values follow, as they do off a card.
 * @param {LabDocument} scene @param {string} setting @param {number} value @returns {LabDocument} */
function slidTo(scene, setting, value) {
  const recommended = scene.settings.recommended?.filter((/** @type {string} */ name) => name !== setting)
  const settings = { ...scene.settings, [setting]: value, ...(recommended && { recommended }) }
  return { ...scene, settings, ...(recommended && config.consequences[setting].recommends && { recommend: true }) }
}

/** @param {LabDocument} doc */
const runOf = ({ settings, edits, moment }) => JSON.stringify([settings, edits, moment])

export class Lessons {
  /** Choices and guesses are kept outside the steps of Undo, which must neither lose one nor take back a reveal.
   * @type {AnswerSheet} */
  sheet = {}
  /** The sheet key of the lesson that a gradebook records. Its first tries stand. @type {string | null} */
  graded = null
  /** The lesson that was last left, and the run that leaving gave back. @type {{bookmark: Bookmark, run: string} | null} */
  #left = null
  /** When the last move that had to wait for the service was made. */
  #waitedUntil = -Infinity
  #lab

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab
  }

  /** Whether the lesson has only just been left, so that a step back returns to it. */
  get canResume() {
    return this.#left?.run === runOf(this.#lab.doc)
  }

  /** The answers to the lesson on screen. @returns {Answers} */
  get answers() {
    const { lesson } = this.#lab
    return (lesson && this.sheet[lesson.sheetKey]) ?? {}
  }

  /** @param {number | null} given the number of a choice, or a guess */
  answer(given) {
    const { lesson } = this.#lab
    if (lesson?.stage === "asked" && takesAnswer(lesson.card)) this.#write(withGiven(this.answers, lesson.card, given))
  }

  /** Shows a card's own scene, or else the one that was saved with it. Call it from the queue.
   * @param {Place} place @param {LabDocument} [saved] */
  async open({ name, text, card: number, revealed: wanted = false, answers = {}, sheet = {}, points: given }, saved) {
    const lab = this.#lab
    const source = { name, text: text ?? addedLessons.get(name) ?? null }
    /** @type {Card} */
    const card = await lab.connection.ask("card", { ...source, number, points: given })
    // Runs are told apart by which object their points are.
    const points = card.before?.points ?? null
    if (card.after) card.after.points = points
    const sheetKey = sheetKeyOf(source)
    const revealed = wanted === "if seen" ? wasRevealed(this.sheet[sheetKey]?.[card.number]) : wanted
    const stage = card.reveals && !revealed ? "asked" : "revealed"
    const [work, isGraded] = [lab.lesson?.work ?? lab.snapshot(), sheetKey === this.graded]
    // Saved points stand for `--data` on later cards too, once a card has taken them for that.
    const labPoints = saved && !card.hasLabPoints ? undefined : given
    /** @type {Lesson} */
    const lesson = { ...source, sheetKey, isGraded, card, stage, answers, work, points: labPoints }
    if (source.text !== lab.lesson?.text) lab.notices.clear("lesson")

    const scene = (revealed ? card.after : card.before) ?? lab.doc
    const practice = revealed ? undefined : answers[keyOf(lesson)]?.practice
    if (saved) {
      const hasCardsPoints = points && `${saved.points?.rows}` === `${points.rows}`
      await lab.open(hasCardsPoints ? { ...saved, points } : saved, "file", lesson)
    } else if (practice) {
      await this.#show(
        { ...scene, moment: practice.moment, view: { ...scene.view, answers: practice.answers } },
        lesson,
      )
    } else await this.#show(scene, lesson)
    // A saved file may be a classmate's, so the gradebook takes nothing from it.
    this.sheet = { ...this.sheet, ...without(sheet, [`${this.graded}`]) }
    if (revealed) this.#write(withSeen(this.answers, card))
    // The card does the explaining, so the lab's own notes on its points stay away.
    lab.notices.clear("passing")
    if (card.before && card.faults.length) lab.notices.say("card", card.faults.join(" "))
    else lab.notices.clear("card")
  }

  /** Shows the editor's card. Its earlier versions leave no steps of Undo, and no answers. Call it from the queue.
   * @param {Omit<Place, "name">} place @param {Lesson["draftMode"]} draftMode */
  async showDraft(place, draftMode) {
    const lab = this.#lab
    await this.open({ ...place, name: DRAFT })
    lab.lesson &&= { ...lab.lesson, draftMode }
    lab.history.past = lab.history.past.filter(({ lesson }) => lesson?.name !== DRAFT)
    this.sheet = Object.fromEntries(Object.entries(this.sheet).filter(([key]) => !key.startsWith(`${DRAFT} `)))
    lab.notices.clear("card")
  }

  /** Reveals the answer, or goes on to the next card or lesson.
   * @param {boolean} isSure whether the student has agreed to lose the mark of a card with no answer */
  forward(isSure = false) {
    return this.#move((lesson) => {
      if (!lesson) return
      const { card, stage } = lesson
      if (stage === "asked" && !isSure && this.#wouldLoseMark(lesson)) {
        this.#lab.lesson = { ...lesson, warns: true }
        return
      }
      if (stage !== "revealed") return this.#reveal(lesson)
      if (card.number < card.count) return this.#turnTo(lesson, { card: card.number + 1, revealed: false })
      if (hasSummary(lesson, this.answers, this.#lab.view)) return this.#summarise(lesson)
      return card.next ? this.#turnTo(lesson, { name: card.next, card: 1, revealed: false }) : this.#leave(lesson)
    })
  }

  /** Takes back one move forward, so an earlier card comes with its answer, if that has been seen. */
  backward() {
    if (this.#lab.waiting.giveUp()) return
    return this.#move((lesson) => {
      if (!lesson) return this.#left && this.open(this.#left.bookmark)
      const { card, stage, review } = lesson
      if (review) return this.#turnTo(lesson, {})
      if (stage !== "asked" && card.reveals) return this.#turnTo(lesson, { revealed: false })
      if (card.number > 1) return this.#turnTo(lesson, { card: card.number - 1, revealed: "if seen" })
      return this.#turnTo(lesson, card.previous ? { name: card.previous, card: LAST_CARD, revealed: "if seen" } : {})
    })
  }

  /** @param {number} card */
  goTo(card) {
    return this.#move((lesson) => lesson && this.#turnTo(lesson, { card, revealed: "if seen" }))
  }

  /** Forgets the lesson's answers, and goes to its first card. */
  restart() {
    return this.#move(async (lesson) => {
      if (!lesson || lesson.isGraded) return
      await this.#turnTo(lesson, { card: 1, revealed: false, answers: {} })
      this.#write({})
    })
  }

  /** Shows the card's scene at one stop of its slider. A run that had begun plays again, to its end. @param {number} stop */
  slide(stop) {
    const lab = this.#lab
    return lab.queue.add(async () => {
      const { lesson } = lab
      const scene = lesson && sceneOf(lesson)
      if (!lesson?.card.slider || !scene || !canSlide(lesson)) return
      const { setting, stops } = lesson.card.slider
      const slid = slidTo(scene, setting, stops[stop])
      const startsAgain = setting !== "threshold" && scene.moment.visit > 0
      await this.#show(startsAgain ? { ...slid, moment: START } : slid, lesson)
      if (startsAgain) lab.play(null, SLIDER_TEMPO, true)
    }, "slide")
  }

  /** Shows the line and the path, though the card conceals them. */
  showRun() {
    this.#lab.lesson &&= { ...this.#lab.lesson, showsRun: true }
  }

  leave() {
    this.#lab.waiting.giveUp()
    return this.#move((lesson) => lesson && this.#leave(lesson))
  }

  /** An answer that the run has reached stays, wherever the run goes next. */
  noteArrival() {
    const { lesson, player } = this.#lab
    if (lesson?.stage !== "playing" || player.moment.visit < (lesson.card.after?.moment.visit ?? 0)) return
    this.#lab.lesson = { ...lesson, stage: "revealed" }
  }

  /** Queues a move. Presses that pile up during an outage are dropped, or they would skip cards that nobody saw.
   * @param {(lesson: Lesson | null) => unknown} move */
  #move(move) {
    const pressedAt = performance.now()
    let hasWaited = false
    return this.#lab.queue.add(async () => {
      if (pressedAt < this.#waitedUntil) return
      this.noteArrival()
      try {
        await move(this.#lab.lesson)
      } catch (error) {
        hasWaited ||= error instanceof Offline
        throw error
      }
      if (hasWaited) this.#waitedUntil = performance.now()
    })
  }

  /** @param {Lesson} lesson */
  #wouldLoseMark({ isGraded, card }) {
    const { given = null, counted } = this.answers[card.number] ?? {}
    return isGraded && card.scored.includes(card.number) && given === null && !counted
  }

  /** @param {Lesson} lesson @param {Partial<Place>} place */
  #turnTo(lesson, place) {
    return this.open({ ...bookmarkOf(lesson, this.#lab.doc), ...place })
  }

  /** @param {Answers} answers */
  #write(answers) {
    const { lesson } = this.#lab
    if (lesson) this.sheet = { ...this.sheet, [lesson.sheetKey]: answers }
    this.#lab.onChange()
  }

  /** @param {Lesson} lesson */
  async #summarise(lesson) {
    const [lab, { name, text, card }] = [this.#lab, lesson]
    const review = []
    for (const number of card.scored) {
      const { title, question, choices, right, guess } = await lab.connection.ask("card", { name, text, number })
      review.push({ number, title, question, choices, right, guess })
    }
    await lab.open(lab.doc, "edit", { ...lesson, review })
  }

  /** @param {LabDocument} scene @param {Lesson} lesson */
  #show(scene, lesson) {
    return this.#lab.open({ ...scene, view: { ...scene.view, ...presentersView(this.#lab.doc) } }, "edit", lesson)
  }

  /** A second press, while the run plays, skips to its end. @param {Lesson} lesson */
  async #reveal(lesson) {
    const lab = this.#lab
    const { after, before, plays, restarts } = lesson.card
    if (!before || !after) return
    const moment = restarts ? START : before.moment
    const isPlayed = plays && lesson.stage === "asked" && after.moment.visit > moment.visit
    const answers = answersOf(lesson, lab.doc)
    await this.#show(isPlayed ? { ...after, moment } : after, {
      ...lesson,
      answers,
      stage: isPlayed ? "playing" : "revealed",
    })
    this.#write(withSeen(withReveal(this.answers, lesson.card), lesson.card))
    lab.notices.clear("passing")
    const frames = after.moment.frame - moment.frame
    const isTooSlow = frames > SLOWEST_REVEAL_SECONDS * (lab.view.speed ?? 0)
    const play = () => {
      lab.requireRun()
      if (lab.lesson?.stage === "playing") lab.play(after.moment, REVEAL_SECONDS / Math.log(3 + frames), isTooSlow)
    }
    // A scene that was only previewed has no run to play until the service is there.
    if (lab.sync.hasPendingChanges && isPlayed) lab.queue.add(play)
    else if (isPlayed) play()
  }

  /** @param {Lesson} lesson */
  async #leave(lesson) {
    const lab = this.#lab
    const [{ work }, { present, speed }, bookmark] = [lesson, lab.doc.view, bookmarkOf(lesson, lab.doc)]
    await lab.open({ ...work, view: { ...work.view, present, speed } }, "edit", null)
    this.#left = { bookmark, run: runOf(lab.doc) }
    lab.notices.clear("card")
    lab.notices.clear("lesson")
  }
}
