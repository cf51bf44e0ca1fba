// The room, as a part of the teacher's page: it follows the lesson, tells the phones, and shows their answers.

import { cached } from "lab/cache.js"
import { all, byId, download, html, set } from "lab/dom.js"
import { canTakeLine, lineOf, weightsAt, weightsFor } from "lab/features/room/averages.js"
import { barsOf } from "lab/features/room/bars.js"
import { RoomDots, RoomLines } from "lab/features/room/drawn-answers.js"
import { Panel } from "lab/features/room/panel.js"
import { figureOf, imageOf, pictureOf } from "lab/features/room/pictures.js"
import { figureName, loneImage, questionOf } from "lab/features/room/questions.js"
import { isAboutScene, placeOf } from "lab/features/room/rounds.js"
import { countsCsv } from "lab/features/room/tallies.js"
import { Teacher } from "lab/features/room/teacher.js"
import { overlays } from "lab/figures/registry.js"
import { figuresOf } from "lab/figures/shown.js"
import { tallyNow } from "lab/model/metrics.js"
import { counted } from "lab/numbers.js"
import { inWords } from "lab/wording/card-words.js"

/** Answers that are drawn on a figure. @type {Record<string, {figure: string, button: string, words: string}>} */
const DRAWN = {
  line: { figure: "picture", button: "Ask for lines", words: "Where would you put the line?" },
  dot: { figure: "hill", button: "Ask for dots", words: "Where on the loss surface would you put the dot?" },
}
// Milliseconds. The words go first, and a card that is passed over costs no picture.
const PICTURE_DELAY = 120

/** @param {string} kind @param {Now} now */
const canAsk = (kind, now) =>
  !DRAWN[kind] || (now.scene.train.n > 0 && !loneImage(now) && figuresOf(now.view).includes(DRAWN[kind].figure))

/** The tab or the practice form that has been opened where the room's column stands. @param {Now} now */
const sidePanelOf = ({ view }) => (view.practice === "on" ? "practice" : view.tab === "step" ? "" : view.tab)

/** Beside a single figure, the bars can be wide. @param {Now} now */
function figureCount(now) {
  const card = now.lesson?.card
  const own = [card?.picture, card?.numbers?.length || card?.slider].filter(Boolean).length
  return own + (loneImage(now) ? 0 : figuresOf(now.view).length)
}

/** How a line or a dot does at the card's task, as the page would tell a student who dragged it there.
 * @param {Round} round @param {number[]} answer @param {Now} now */
function remarkOn(round, answer, now) {
  const task = now.lesson?.card.task
  if (!task || !round.isCardQuestion || !DRAWN[round.kind] || !isAboutScene(round, now)) return ""
  if (round.kind === "line" && !canTakeLine(now)) return ""
  const weights =
    round.kind === "line" ? weightsFor(lineOf(now.scene, answer), now) : weightsAt(answer, round.weights, now.scene)
  const { wrong, loss, rmse } = tallyNow({ ...now, weights })
  if ("loss" in task) return `Your loss is ${inWords(loss)}.`
  return rmse === null ? `You have ${counted(wrong ?? 0, "point")} wrong.` : `Your RMSE is ${inWords(rmse)}.`
}

/** @type {(closedRound: Round, scene: Scene) => RoomLines | RoomDots | null} */
const drawingOf = cached(({ kind, answers }, scene) => {
  const given = Object.values(answers)
  if (!given.length) return null
  return kind === "line" ? new RoomLines(given, scene) : new RoomDots(given)
})

/** @param {Actions} actions @param {Stage} stage @returns {Part} */
export function room(actions, stage) {
  /** @type {Teacher} */
  const teacher = new Teacher({
    onChange: showNews,
    axesOf(kind, now) {
      if (!canAsk(kind, now)) return null
      return DRAWN[kind] ? figureOf(DRAWN[kind].figure, now, stage).axes.map(({ data }) => data) : []
    },
    remarkOn: (round, answer) => (lastAtRest && round === teacher.round ? remarkOn(round, answer, lastAtRest.now) : ""),
  })
  const panel = new Panel(teacher)
  /** Where the page last came to rest, and what it showed there. @type {{place: string, now: Now} | null} */
  let lastAtRest = null
  let pictureJob = { key: "", timer: 0 }

  /** An answer changes only the count, so the figures are not drawn again. */
  function showNews() {
    if (lastAtRest && teacher.memberCount && !teacher.record?.ended) showPanel(actions.now())
    else actions.redraw()
  }

  /** Folds, unfolds or shrinks the column, to suit what has just been opened. @param {Now} now */
  function settle(now) {
    const { lesson } = now
    const place = placeOf(now)
    if (place !== lastAtRest?.place || lesson?.stage !== lastAtRest.now.lesson?.stage) panel.isEnlarged = false
    if (teacher.record && lastAtRest) {
      if (lesson && !lastAtRest.now.lesson && !teacher.record.ended) teacher.record.isFolded = false
      if (!lesson && sidePanelOf(now) && sidePanelOf(now) !== sidePanelOf(lastAtRest.now))
        teacher.record.isFolded = true
    }
    lastAtRest = { place, now }
    if (!teacher.record?.ended) schedulePicture(place, now)
  }

  /** @param {string} place @param {Now} now */
  function schedulePicture(place, now) {
    const { round } = teacher
    const question = questionOf(place, round, now)
    const name = figureName(round, now)
    const key = [teacher.record?.key, question.place, question.isOpen, now.lesson?.stage].join()
    if (key === pictureJob.key) return
    clearTimeout(pictureJob.timer)
    pictureJob.key = ""
    if (!question.hasPicture || now.isPlaying || now.sought) return
    if (round && DRAWN[round.kind] && !isAboutScene(round, now)) return
    async function sendPicture() {
      // A mark such as the margin's band is still being worked out. Its arrival draws the page, and comes back here.
      if (now.replies.isWaiting) return void Object.assign(pictureJob, { key: "" })
      const figure = loneImage(now) ? null : await now.twins.completed(() => figureOf(name ?? "", now, stage))
      const image = figure ? imageOf(figure.sketch) : (loneImage(now) ?? "")
      const picture = await pictureOf(question.place ?? "", image, figure?.axes ?? [])
      if (pictureJob.key === key) teacher.post("picture", picture)
    }
    pictureJob = { key, timer: setTimeout(() => actions.attempt(sendPicture()), PICTURE_DELAY) }
  }

  /** The lines or dots to show, if any. @param {Now} now */
  function drawnAnswers(now) {
    const { round } = teacher
    return round?.isClosed && DRAWN[round.kind] && isAboutScene(round, now) ? drawingOf(round, now.scene) : null
  }

  /** The run's own line would be a hint. It stays hidden until the card is revealed or the weights change. @param {Now} now */
  function hidesRun(now) {
    const { round } = teacher
    if (round?.kind !== "line" || teacher.record?.ended || !isAboutScene(round, now)) return false
    return String(round.weights) === String(now.weights) && !(round.closesOnReveal && now.lesson?.stage !== "asked")
  }

  /** @param {Round} round @param {Now} now */
  function resultsOf(round, now) {
    const { lesson } = lastAtRest?.now ?? now
    const earlier = teacher.record?.rounds.find(({ id }) => id === round.earlier)
    if (!DRAWN[round.kind]) return lesson && Object.keys(round.answers).length > 0 && barsOf(round, earlier, lesson)
    const answers = drawnAnswers(now)
    return answers && html`<h2>${answers.title}</h2><p>${answers.note}</p>`
  }

  /** @param {Round | undefined} round @param {Now} now */
  function movesOf(round, now) {
    const kinds = Object.keys(DRAWN).filter((kind) => canAsk(kind, now))
    const offers = now.lesson ? [] : kinds.map((kind) => ["askRoom", DRAWN[kind].button, kind])
    if (!round) return [...offers, ["foldRoom", "Fold away"]]
    const done = round.isCardQuestion ? [] : [["putAwayAnswers", round.isClosed ? "Done" : "Cancel"]]
    if (!round.isClosed) return [["showAnswers", now.lesson ? "Show the answers" : "Reveal"], ...done]
    const canTrain = drawnAnswers(now) && now.view.practice !== "on" && (round.kind === "dot" || canTakeLine(now))
    // A card may hide the lab's own Pause.
    const training = now.isPlaying ? ["pauseFromRoom", "Stop training"] : ["trainFromAverage", "Train from the average"]
    return [...(canTrain ? [training] : []), ["askAgain", "Ask again"], ...done]
  }

  /** @param {Now} now */
  function showPanel(now) {
    const { round } = teacher
    panel.show(now, {
      answered: round ? Object.keys(round.answers).length : null,
      question: round && !round.isCardQuestion && !round.isClosed ? round.question : "",
      results: round?.isClosed && resultsOf(round, now),
      moves: movesOf(round, now),
    })
    byId("room").dataset.kind = round?.kind ?? ""
    byId("room").dataset.figures = figureCount(now)
    document.documentElement.classList.toggle("room-hides-run", hidesRun(now))
    for (const item of all("#room-menu [data-action=askRoom]")) set(item, "hidden", !canAsk(item.value, now))
  }

  overlays.push((name, now, { chart }) => {
    const answers = name === "hill" && drawnAnswers(now)
    if (answers instanceof RoomDots && chart) answers.draw(chart)
  })

  return {
    show(now) {
      teacher.follow(now)
      if (!teacher.record) lastAtRest = null
      else if (!now.isChanging) settle(now)
      showPanel(now)
    },
    hidesRun,
    draw(now, viewport, sketch) {
      const answers = drawnAnswers(now)
      if (answers instanceof RoomLines) answers.draw(viewport, sketch, now.isPlaying || now.isHeld)
    },
    commandOfKey(key, { lesson, view }) {
      const { round } = teacher
      const isForward = key === "PageDown" || (key === "ArrowRight" && view.present === "on")
      return isForward && !lesson && round && !round.isClosed ? "showAnswers" : undefined
    },
    commands: {
      openRoom() {
        byId("share").close()
        const address = byId("share-address").value
        if (teacher.record && !teacher.record.ended) Object.assign(teacher.record, { isFolded: false, address })
        else panel.confirmDiscard(() => teacher.open(address))
      },
      reopenRoom: () => teacher.reopen(),
      closeRoom: () => teacher.close(),
      discardRoom: () => panel.confirmDiscard(() => teacher.discard()),
      settleDiscard: (choice) => panel.settleDiscard(choice === "discard"),
      foldRoom() {
        if (teacher.record) teacher.record.isFolded = !teacher.record.isFolded
      },
      enlargeCode() {
        panel.isEnlarged = !panel.isEnlarged
      },
      askRoom(kind) {
        actions.pause()
        return actions.inTurn((now) => {
          teacher.putAway()
          teacher.ask(now, /** @type {AnswerKind} */ (kind), DRAWN[kind].words)
        })
      },
      showAnswers: () => teacher.closeRound(),
      putAwayAnswers: () => teacher.putAway(),
      async askAgain(_, { lesson, isChanging }) {
        const { round } = teacher
        if (!round?.isClosed || isChanging) return
        actions.pause()
        if (round.closesOnReveal && lesson?.stage !== "asked") await actions.previousCard()
        if (teacher.round === round) teacher.askAgain(actions.now())
      },
      async trainFromAverage(_, now) {
        const [answers, round] = [drawnAnswers(now), teacher.round]
        if (!answers || !round) return
        actions.holdWeights(
          answers instanceof RoomLines
            ? weightsFor(answers.average, now)
            : weightsAt(answers.average, round.weights, now.scene),
        )
        await actions.commitWeights()
        actions.showRun()
        // With no lesson, the column covers the numbers of the run.
        if (teacher.record && !now.lesson) teacher.record.isFolded = true
        await actions.train()
      },
      pauseFromRoom: actions.pause,
      saveCounts() {
        if (!teacher.record) return
        download("room-counts.csv", countsCsv(teacher.record.rounds), "text/csv")
        teacher.record.hasUnsaved = false
      },
    },
  }
}
