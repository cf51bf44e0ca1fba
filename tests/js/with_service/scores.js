// Seeded random walks through a lesson, alone and in a gradebook, against a small model of what should count.

import assert from "node:assert/strict"
import { addedLessons } from "lab/config.js"
import { scoreOf } from "lab/document/answers.js"
import { savedText } from "lab/document/stored-work.js"
import { Course } from "lab/hosts/scorm-course.js"
import { WORK } from "lab/hosts/scorm-scores.js"
import { labAt, runCases } from "./labs.js"

const SCORED = [1, 3, 4]
const RIGHT = 2
const cardText = (number) =>
  `[[card]]\ntitle = "Card"\nsettings = { dataset = "and" }\n${SCORED.includes(number) ? `choices = ["A", "B"]\nright = ${RIGHT}` : 'answer = "So."'}\n`
addedLessons.set("quiz", `version = 2\ntitle = "Quiz"\n${[1, 2, 3, 4].map(cardText).join("")}`)
Object.defineProperty(globalThis, "navigator", { value: { onLine: true } })

/** Gives a function that draws a whole number below its argument. */
function seeded(seed) {
  let state = seed * 7919
  return (count) => {
    state = (state * 48271) % 2147483647
    return state % count
  }
}

/** What one student has chosen, seen and been marked for, by the card's number. */
const newModel = () => ({ given: {}, seen: new Set(), marks: {} })
const rightIn = ({ marks }) => Object.values(marks).filter(Boolean).length

/** Makes one move, on the page and in the model, and checks where it leads. */
async function move(page, model, draw) {
  const { card, stage, review, isGraded } = page.lab.lesson
  const { number } = card
  const arrivesAt = (place, isRevealed) =>
    assert.deepEqual([page.lab.lesson.card.number, page.lab.lesson.stage], [place, isRevealed ? "revealed" : "asked"])
  const kind = ["choose", "choose", "forward", "forward", "forward", "back", "go", "link"][draw(8)]
  const other = 1 + draw(4)
  if (kind === "choose") {
    const choice = 1 + draw(2)
    page.answer(choice)
    if (stage === "asked" && SCORED.includes(number)) model.given[number] = choice
  } else if (kind === "forward" && stage === "asked") {
    const isAtStake = SCORED.includes(number) && !(number in model.marks)
    await page.nextCard()
    if (isGraded && isAtStake && !model.given[number]) {
      arrivesAt(number, false)
      if (draw(2)) return
      await page.nextCard(true)
    }
    arrivesAt(number, true)
    model.seen.add(number)
    if (isAtStake) model.marks[number] = model.given[number] === RIGHT
  } else if (kind === "forward" && number < 4) {
    await page.nextCard()
    arrivesAt(number + 1, false)
  } else if (kind === "back" && !review && (stage !== "asked" || number > 1)) {
    await page.previousCard()
    if (stage === "asked") arrivesAt(number - 1, model.seen.has(number - 1))
    else arrivesAt(number, false)
  } else if (kind === "go") {
    await page.openCard(other)
    arrivesAt(other, model.seen.has(other))
  } else if (kind === "link") {
    // In a gradebook, a classmate's file with every answer right stands in for the link.
    const right = { given: RIGHT, counted: { given: RIGHT, isRight: true } }
    const sheet = isGraded ? { [page.lab.lesson.sheetKey]: { 1: right, 3: right, 4: right } } : {}
    await page.lab.lessons.open({ name: "quiz", text: null, card: other, revealed: true, sheet })
    model.seen.add(other)
  }
  const { right, revealed } = scoreOf(SCORED, page.now().answers)
  assert.deepEqual([right, revealed], [rightIn(model), Object.keys(model.marks).length])
}

/** As Moodle does, it sends only what has changed since its last try, and reports success even if that is lost. */
function moodle(server, isLost) {
  const [values, sent] = [{ ...server }, { ...server }]
  const commit = () => {
    const changed = Object.entries(values).filter(([name, value]) => sent[name] !== value)
    Object.assign(sent, values)
    if (!isLost()) Object.assign(server, Object.fromEntries(changed))
    return "true"
  }
  return {
    LMSInitialize: () => "true",
    LMSGetLastError: () => "0",
    LMSGetValue: (name) => values[name] ?? "",
    LMSSetValue(name, value) {
      if (name === "cmi.core.score.min") return "false"
      values[name] = name === "cmi.core.score.raw" ? String(Number(value)) : value
      return "true"
    },
    LMSCommit: commit,
    LMSFinish: commit,
  }
}

/** One visit to the package. */
async function launch(server, isLost = () => false) {
  const [page, course] = [await labAt("?dataset=and"), new Course({ API: moodle(server, isLost) })]
  const work = WORK.lesson({ lesson: "quiz", total: SCORED.length }, course.standing.state)
  await work.open(page.lab)
  function save() {
    work.follow(page.now())
    const { state, right, done, isComplete } = work.tally()
    course.save({ state, score: done ? Number(((100 * right) / 3).toFixed(2)) : null, isComplete })
    assert.equal(course.hasFailed, false)
  }
  return { page, save }
}

await runCases({
  async "alone, through saved files, a second tab and starting again"() {
    for (let seed = 1; seed <= 6; seed++) {
      const draw = seeded(seed)
      const tabs = [0, 1].map(() => ({ model: newModel() }))
      for (const tab of tabs) tab.page = await labAt("?lesson=quiz")
      for (let count = 0; count < 60; count++) {
        const [tab, event] = [tabs[draw(2)], draw(15)]
        if (event === 0) {
          const saved = savedText(tab.page.now())
          tab.page = await labAt("?dataset=and")
          await tab.page.openSaved(new Blob([saved]))
        } else if (event === 1) {
          await tab.page.restartLesson()
          tab.model = newModel()
        }
        await move(tab.page, tab.model, draw)
      }
    }
  },

  async "in a gradebook, through reloads and a lost request"() {
    for (let seed = 1; seed <= 12; seed++) {
      const [draw, server, model] = [seeded(seed), {}, newModel()]
      let losesNext = false
      const isLost = () => {
        const lost = losesNext
        losesNext = false
        return lost
      }
      let visit = await launch(server, isLost)
      while (Object.keys(model.marks).length < SCORED.length) {
        const marked = Object.keys(model.marks).length
        await move(visit.page, model, draw)
        const isNewMark = Object.keys(model.marks).length > marked
        losesNext = isNewMark && draw(2) === 0
        const isReloaded = !losesNext && isNewMark && marked < 2 && draw(2) === 0
        visit.save()
        if (!isReloaded) continue
        visit = await launch(server, isLost)
        // Of what was seen, a gradebook keeps the cards that were marked.
        model.seen = new Set(Object.keys(model.marks).map(Number))
        await visit.page.restartLesson()
      }
      const { "cmi.core.score.raw": raw, "cmi.core.lesson_status": status } = server
      assert.deepEqual([raw, status], [String(Number(((100 * rightIn(model)) / 3).toFixed(2))), "completed"])
    }
  },

  async "a gradebook is told the score's range"() {
    const server = {}
    const { page, save } = await launch(server)
    page.answer(RIGHT)
    await page.nextCard().then(save)
    assert.deepEqual([server["cmi.core.score.raw"], server["cmi.core.score.max"]], ["33.33", "100"])
  },

  async "Previous opens the lesson before on its question"() {
    const page = await labAt("?lesson=one-neuron")
    await page.previousCard()
    assert.deepEqual([page.lab.lesson.name, page.lab.lesson.stage, page.now().answers], ["which-penguin", "asked", {}])
  },

  async "Present has no score"() {
    const page = await labAt("?lesson=quiz&card=4&present=on")
    page.answer(1)
    await page.nextCard().then(page.nextCard)
    assert.equal(page.lab.lesson, null)
  },
})
