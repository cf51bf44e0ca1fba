// The room, as a part of the teacher's page: it follows the lesson, tells the phones, and shows their answers.

import { all, byId, download, html, set } from "lab/dom.js"
import { canTakeLine, weightsAt, weightsFor } from "lab/features/room/averages.js"
import { barsOf } from "lab/features/room/bars.js"
import { RoomDots, RoomLines } from "lab/features/room/drawn-answers.js"
import { Panel } from "lab/features/room/panel.js"
import { figureName, figureOf, imageOf, loneImage, pictureOf, questionOf } from "lab/features/room/questions.js"
import { addRound, isAboutScene, isOpen, kindOf, placeOf, repeatRound, roundAt } from "lab/features/room/rounds.js"
import { countsCsv } from "lab/features/room/tallies.js"
import { Teacher } from "lab/features/room/teacher.js"
import { overlays, viewsOf } from "lab/figures/registry.js"
import { figuresOf } from "lab/figures/shown.js"

/** @import {Stage} from "lab/picture/stage.js" */
/** @import {Kind, Round} from "lab/features/room/rounds.js" */
/** @import {Actions, Now, Part} from "lab/types.js" */

/** Answers that are drawn on a figure. @type {Record<string, {figure: string, button: string, words: string}>} */
const DRAWN = {
  line: { figure: "picture", button: "Ask for lines", words: "Where would you put the line?" },
  dot: { figure: "hill", button: "Ask for dots", words: "Where on the hill would you put the dot?" },
}
// Milliseconds. The words go first, and a card that is passed over costs no picture.
const PICTURE_DELAY = 120

/** @param {string} kind @param {Now} now */
const canAsk = (kind, now) =>
  !DRAWN[kind] || (now.scene.train.n > 0 && !loneImage(now) && figuresOf(now.view).includes(DRAWN[kind].figure))

/** What has been opened beside the picture, where the room may be in its way. @param {Now} now */
const sheetOf = ({ view }) => (view.practice === "on" ? "practice" : view.tab === "step" ? "" : view.tab)

/** Beside a single figure, the bars can be wide. @param {Now} now */
function figureCount(now) {
  const card = now.lesson?.card
  const own = [card?.picture, card?.numbers?.length || card?.slider].filter(Boolean).length
  return own + (loneImage(now) ? 0 : figuresOf(now.view).length)
}

/** @param {Actions} actions @param {Stage} stage @returns {Promise<Part>} */
export async function room(actions, stage) {
  const views = await viewsOf(actions)
  const teacher = new Teacher(showNews)
  const panel = new Panel(teacher, actions)
  /** Where the page last came to rest, and what it showed there. @type {{place: string, now: Now} | null} */
  let settled = null
  let pictured = { key: "", timer: 0 }
  /** @type {{key: string, answers: RoomLines | RoomDots} | null} */
  let drawn = null

  const current = () => (teacher.record && settled ? roundAt(teacher.record, settled.place) : undefined)
  /** @param {Round} round */
  const isClosed = (round) => !isOpen(round, settled?.now.lesson ?? null)

  /** While answers only add to the count, the figures are left alone. */
  function showNews() {
    const round = current()
    if (settled && !teacher.record?.ended && !(round && isClosed(round))) showPanel(actions.now())
    else actions.redraw()
  }

  /** @param {Now} now @param {Kind} kind @param {string} [words] */
  function ask(now, kind, words) {
    if (!teacher.record || !canAsk(kind, now)) return
    const axes = DRAWN[kind] ? figureOf(DRAWN[kind].figure, now, stage, views).axes.map(({ data }) => data) : []
    addRound(teacher.record, now, kind, axes, words)
  }

  /** @param {Now} now */
  function follow(now) {
    const { lesson } = now
    const place = placeOf(now)
    if (place !== settled?.place || lesson?.stage !== settled.now.lesson?.stage) panel.isEnlarged = false
    if (teacher.record && settled) {
      if (lesson && !settled.now.lesson) teacher.record.isFolded = false
      if (!lesson && sheetOf(now) && sheetOf(now) !== sheetOf(settled.now)) teacher.record.isFolded = true
    }
    settled = { place, now }
    if (teacher.record?.ended) return
    const kind = lesson?.stage === "asked" && kindOf(lesson.card)
    if (kind && !current()) ask(now, kind)
    const round = current()
    const question = questionOf(place, round, now)
    teacher.post("question", question)

    const [name, key] = [figureName(round, now), [question.place, question.isOpen, lesson?.stage].join()]
    if (key === pictured.key) return
    clearTimeout(pictured.timer)
    pictured.key = ""
    if (!question.hasPicture || now.isPlaying || now.sought) return
    if (round && DRAWN[round.kind] && !isAboutScene(round, now)) return
    async function sendPicture() {
      const figure = loneImage(now) ? null : await now.twins.completed(() => figureOf(name ?? "", now, stage, views))
      const image = figure ? imageOf(figure.sketch) : (loneImage(now) ?? "")
      const picture = await pictureOf(question.place ?? "", image, figure?.axes ?? [])
      if (pictured.key === key) teacher.post("picture", picture)
    }
    pictured = { key, timer: setTimeout(() => actions.attempt(sendPicture()), PICTURE_DELAY) }
  }

  /** The lines or dots to show, if any. @param {Now} now */
  function drawnAnswers(now) {
    const round = current()
    if (!round || !DRAWN[round.kind] || !isClosed(round)) drawn = null
    else if (isAboutScene(round, now)) {
      const [answers, key] = [Object.values(round.answers), `${round.number} ${now.scene.id} ${teacher.news}`]
      if (!answers.length) return null
      if (key !== drawn?.key)
        drawn = { key, answers: round.kind === "line" ? new RoomLines(answers, now.scene) : new RoomDots(answers) }
      return drawn.answers
    }
    return null
  }

  /** The run's own line would be a hint, until the card's reveal or a change of the weights. @param {Now} now */
  function hidesRun(now) {
    const round = current()
    if (round?.kind !== "line" || teacher.record?.ended || !isAboutScene(round, now)) return false
    return round.weights === String(now.weights) && !(round.followsCard && now.lesson?.stage !== "asked")
  }

  /** @param {Round} round @param {Now} now */
  function resultsOf(round, now) {
    const { lesson } = settled?.now ?? now
    const earlier = teacher.record?.rounds[(round.earlier ?? 0) - 1]
    if (!DRAWN[round.kind]) return lesson && Object.keys(round.answers).length > 0 && barsOf(round, earlier, lesson)
    const answers = drawnAnswers(now)
    return answers && html`<h2>${answers.title}</h2><p>${answers.note}</p>`
  }

  /** @param {Round | undefined} round @param {Now} now */
  function movesOf(round, now) {
    const kinds = Object.keys(DRAWN).filter((kind) => canAsk(kind, now))
    const offers = now.lesson ? [] : kinds.map((kind) => ["askRoom", DRAWN[kind].button, kind])
    if (!round) return [...offers, ["foldRoom", "Fold away"]]
    const done = round.isCards ? [] : [["putAwayAnswers", isClosed(round) ? "Done" : "Cancel"]]
    if (!isClosed(round)) return [["showAnswers", now.lesson ? "Show the answers" : "Reveal"], ...done]
    const canTrain = drawnAnswers(now) && now.view.practice !== "on" && (round.kind === "dot" || canTakeLine(now))
    // A card may hide the lab's own Pause.
    const training = now.isPlaying ? ["pauseFromRoom", "Stop training"] : ["trainFromAverage", "Train from the average"]
    return [...(canTrain ? [training] : []), ["askAgain", "Ask again"], ...done]
  }

  /** @param {Now} now */
  function showPanel(now) {
    const round = current()
    panel.show(now, {
      answered: round ? Object.keys(round.answers).length : null,
      question: round && !round.isCards && !isClosed(round) ? round.question : "",
      results: round && isClosed(round) && resultsOf(round, now),
      moves: movesOf(round, now),
    })
    byId("room").dataset.kind = round?.kind ?? ""
    byId("room").dataset.figures = figureCount(now)
    document.documentElement.classList.toggle("room-hides-run", hidesRun(now))
    for (const item of all("#room-menu [data-action=askRoom]")) set(item, "hidden", !canAsk(item.value, now))
  }

  /** @param {Partial<Round>} changes */
  const changeRound = (changes) => void Object.assign(current() ?? {}, changes)

  overlays.push((name, now, { chart }) => {
    const answers = name === "hill" && drawnAnswers(now)
    if (answers instanceof RoomDots && chart) answers.draw(chart)
  })

  return {
    show(now) {
      if (!teacher.record) [settled, pictured.key, drawn] = [null, "", null]
      else if (!now.isChanging) follow(now)
      showPanel(now)
    },
    hidesRun,
    draw(now, viewport, sketch) {
      const answers = drawnAnswers(now)
      if (answers instanceof RoomLines) answers.draw(viewport, sketch, now.isPlaying || now.isHeld)
    },
    commandOfKey(key, { lesson, view }) {
      const round = current()
      const isForward = key === "PageDown" || (key === "ArrowRight" && view.present === "on")
      return isForward && !lesson && round && !isClosed(round) ? "showAnswers" : undefined
    },
    commands: {
      openRoom() {
        byId("share").close()
        if (teacher.record && !teacher.record.ended) {
          Object.assign(teacher.record, { isFolded: false, address: byId("share-address").value })
        } else teacher.open(byId("share-address").value)
      },
      reopenRoom: () => teacher.open(teacher.record?.address ?? ""),
      closeRoom: () => teacher.close(),
      forgetRoom: () => teacher.forget(),
      foldRoom() {
        if (teacher.record) teacher.record.isFolded = !teacher.record.isFolded
      },
      enlargeCode() {
        panel.isEnlarged = !panel.isEnlarged
      },
      askRoom(kind) {
        actions.pause()
        return actions.inTurn((now) => {
          if (!current()?.isCards) changeRound({ isPutAway: true })
          ask(now, /** @type {Kind} */ (kind), DRAWN[kind].words)
        })
      },
      showAnswers: () => changeRound({ isShown: true }),
      putAwayAnswers: () => changeRound({ isPutAway: true }),
      async askAgain(_, { lesson }) {
        const [{ record }, round] = [teacher, current()]
        if (!record || !round || !isClosed(round)) return
        actions.pause()
        repeatRound(record, round, actions.now())
        if (!round.followsCard || lesson?.stage === "asked") return
        await actions.previousCard()
        changeRound({ weights: String(actions.now().weights) })
      },
      async trainFromAverage(_, now) {
        const [answers, round] = [drawnAnswers(now), current()]
        if (!answers || !round) return
        actions.holdWeights(
          answers instanceof RoomLines
            ? weightsFor(answers.average, now)
            : weightsAt(answers.average, round.weights.split(",").map(Number), now.scene),
        )
        await actions.commitWeights()
        // With no lesson, the numbers of the run need the room's place.
        if (teacher.record && !now.lesson) teacher.record.isFolded = true
        await actions.train()
      },
      pauseFromRoom: actions.pause,
      saveCounts: () => download("room-counts.csv", countsCsv(teacher.record?.rounds ?? []), "text/csv"),
    },
  }
}
