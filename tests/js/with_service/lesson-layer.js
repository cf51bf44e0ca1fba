// A lesson and the work under it do not leak into each other.

import assert from "node:assert/strict"
import { addedLessons } from "lab/config.js"
import { savedText, sharedLinksOf } from "lab/document/stored-work.js"
import { nextMoment } from "lab/playback/moments.js"
import { BASE, labAt, playOut, runCases } from "./labs.js"

const LESSON = 'version = 2\ntitle = "Mine"\n[[card]]\ntitle = "One"\n[[card]]\ntitle = "Two é."'
const place = ({ lab: { lesson } }) => lesson && [lesson.card.number, lesson.stage]
const linksOf = (page) => sharedLinksOf(BASE, page.now())
const open = (page, saved) => page.openSaved(new Blob([JSON.stringify(saved)]))
const answer = (page) =>
  page.change(undefined, (doc, { buffer, view }) => {
    const answers = `${view.answers ?? ""}r`
    return { ...doc, moment: nextMoment(buffer, doc.moment, true), view: { ...doc.view, answers } }
  })
const progress = (page) => [page.now().view.answers, page.now().moment.visit]

await runCases({
  async "what a card hides ends with the card, and what a link hides does not"() {
    const page = await labAt("?hide=lr")
    await page.startLesson("one-neuron")
    assert.deepEqual(page.now().view.hide, ["lr", "train"])
    const other = await labAt()
    await other.openSaved(new Blob([savedText(page.now())]))
    assert.deepEqual([place(other), other.now().view.conceal], [[1, "asked"], page.now().view.conceal])
    for (const one of [page, other]) await one.leaveLesson()
    assert.deepEqual([page.now().view.hide, other.now().view.hide, other.now().view.conceal], [["lr"], [], []])
  },

  async "work that format 2 saved on a card opens as a working lab, and an exercise still hides its controls"() {
    const page = await labAt()
    const saved = { format: "perceptron-lab", version: 2, settings: { dataset: "own" }, points: { rows: [[1, 2, 1]] } }
    await open(page, { ...saved, view: { tab: "neuron", hide: ["train"], conceal: ["line"], embed: "off" } })
    const { tab, hide, conceal } = page.now().view
    assert.deepEqual([tab, hide, conceal], ["neuron", [], []])
    await open(page, { ...saved, view: { hide: ["train"] } })
    assert.deepEqual(page.now().view.hide, ["train"])
  },

  async "a file whose lesson is unknown keeps its work, and one whose lesson is damaged is refused"() {
    const page = await labAt("?dataset=or")
    const saved = JSON.parse(savedText(page.now()))
    await page.setSetting("dataset", "blobs")
    await assert.rejects(open(page, { ...saved, lesson: { name: "xor-wall", card: "two" } }), /damaged/)
    await open(page, { ...saved, lesson: { name: "gone" } })
    assert.deepEqual([page.now().settings.dataset, place(page)], ["or", null])
    assert.match(page.said(), /without its lesson/)
  },

  async "a lesson's link that is cut anywhere says so"() {
    const page = await labAt()
    await page.startLesson("own", LESSON)
    const { whole } = linksOf(page)
    for (let end = whole.indexOf("#"); end < whole.length; end += end > whole.length - 18 ? 1 : 7) {
      const cut = await labAt(whole.slice(0, end))
      assert.deepEqual([place(cut), /cut short/.test(cut.said())], [null, true], whole.slice(0, end))
    }
  },

  async "a link of format 2 whose lesson ends in punctuation opens"() {
    const page = await labAt(`?lesson=own&card=2#v=2&${new URLSearchParams({ lesson: LESSON })}`)
    assert.deepEqual(page.lab.lesson.card.title, ["Two é."])
  },

  async "a published lab's own copy of a lesson wins over a link's"() {
    addedLessons.set("week", LESSON)
    const { whole } = linksOf(await labAt("?lesson=week"))
    addedLessons.set("week", LESSON.replace("One", "Corrected"))
    assert.deepEqual((await labAt(whole)).lab.lesson.card.title, ["Corrected"])
    addedLessons.clear()
    assert.deepEqual((await labAt(whole)).lab.lesson.card.title, ["One"])
  },

  async "a link that leaves out the lab's points says where they differ"() {
    const page = await labAt(BASE, "many")
    await page.step()
    const { whole, short } = linksOf(page)
    const [same, other, bare] = [await labAt(short, "many"), await labAt(short, "few"), await labAt(short)]
    assert.deepEqual(
      [whole, same.now().moment, same.lab.notices.messages.has("link")],
      [null, page.now().moment, false],
    )
    assert.match(other.said(), /1,500 points.*differ/)
    assert.equal(other.now().moment.visit, 0)
    assert.match(bare.said(), /does not have them/)
  },

  async "a card whose dataset is own has the lab's points"() {
    const text = 'title = "T"\n[[card]]\ntitle = "{n} points"\nsettings = { dataset = "own" }'
    for (const [data, count] of [
      ["few", 20],
      [null, 0],
    ]) {
      const page = await labAt("?dataset=or", data)
      await page.startLesson("own", text)
      assert.deepEqual([page.now().scene.count, page.lab.lesson.card.title], [count, [`${count} points`]])
    }
  },

  async "the rate follows a card's slider, as it does off a card"() {
    const settings = 'settings = { dataset = "own", activation = "sigmoid" }'
    const page = await labAt(BASE, "few")
    await page.startLesson(
      "own",
      `version = 2\ntitle = "T"\n[[card]]\ntitle = "A"\n${settings}\nslider = { l2 = [0, 1] }`,
    )
    const atRest = page.now().settings.lr
    await page.slide(1)
    const offCard = await labAt("?activation=sigmoid&l2=1", "few")
    assert.ok(page.now().settings.lr < atRest)
    assert.equal(page.now().settings.lr, offCard.now().settings.lr)
  },

  async "a revealed answer stays"() {
    const page = await labAt("?lesson=one-mistake")
    await page.nextCard()
    assert.deepEqual(place(page), [1, "playing"])
    await playOut(page)
    await page.back()
    assert.deepEqual([place(page), page.now().moment.visit], [[1, "revealed"], 0])
  },

  async "a reveal takes seconds, and the chosen speed is kept"() {
    const page = await labAt("?speed=1")
    await page.startLesson("the-wall-falls")
    for (let press = 0; press < 8; press++) {
      await page.nextCard()
      assert.ok((await playOut(page)) < 30)
    }
    await page.startLesson("one-mistake")
    for (let press = 0; press < 6; press++) await page.nextCard().then(() => playOut(page))
    assert.deepEqual([place(page), page.lab.speed], [[4, "asked"], 1])
    await page.leaveLesson()
    assert.equal(page.now().view.speed, 1)
  },

  async "a card keeps a student's answers, and Undo stops at the first"() {
    const page = await labAt("?lesson=one-mistake&card=4")
    for (let press = 0; press < 3; press++) await page.nextCard()
    await page.undo()
    assert.deepEqual([place(page), page.now().canDo("undo")], [[5, "asked"], false])
    await answer(page).then(() => answer(page))
    for (const moves of [
      [page.previousCard, page.nextCard],
      [page.nextCard, page.previousCard],
      [page.leaveLesson, page.previousCard],
    ]) {
      for (const move of moves) await move()
      assert.deepEqual(
        [place(page), progress(page)],
        [
          [5, "asked"],
          ["rr", 2],
        ],
      )
    }
    await page.leaveLesson()
    while (page.now().canDo("undo")) await page.undo()
    assert.equal(place(page), null)
  },

  async "presses that pile up while the service is away count as one"() {
    const page = await labAt("?lesson=xor-wall#revealed=on")
    page.service.lost("Offline.")
    const presses = [page.nextCard(), page.nextCard(), page.nextCard()]
    while (!page.lab.waiting.isWaiting) await new Promise(setImmediate)
    page.service.connected()
    await Promise.all(presses)
    assert.deepEqual(place(page), [2, "asked"])
  },

  async "another rule starts practice afresh"() {
    const page = await labAt("?dataset=and&start=zero&practice=on")
    for (let visit = 0; visit < 5; visit++) await answer(page)
    await page.setSetting("activation", "sigmoid")
    assert.deepEqual([progress(page), page.now().doc.edits], [[null, 0], []])
  },
})
