// Work holds its weights. These runs are moved a little off their own way, as another computer's rounding would.

import assert from "node:assert/strict"
import { restored, stored } from "lab/document/history.js"
import { savedText, sharedLinksOf } from "lab/document/stored-work.js"
import { floatsOf, packed } from "lab/model/packing.js"
import { BASE, labAt, lessonOf, runCases } from "./labs.js"

const NETWORK = "?dataset=circle&n=40&hidden=3&batch=10&lr=0.05&epochs=500"
const AT = "#v=4&at=600,6000"
const screenOf = (page) => ({ weights: [...page.now().weights], moment: page.now().moment })
const linkOf = (page) => sharedLinksOf(BASE, page.now()).whole

async function labWith(text) {
  const page = await labAt()
  await page.openSaved(new Blob([text]))
  assert.equal(page.said(), "")
  return page
}

async function fromElsewhere(query = NETWORK) {
  const own = await labAt(query + AT)
  const work = JSON.parse(savedText(own.now()))
  const weights = packed(floatsOf(work.checkpoint.weights).map((weight) => weight + 0.25))
  const page = await labWith(JSON.stringify({ ...work, checkpoint: { ...work.checkpoint, weights, seal: undefined } }))
  assert.ok(Math.abs(page.now().weights[0] - own.now().weights[0]) > 0.1)
  return { page, own }
}

async function cardFrom(text) {
  const page = await labAt()
  await page.startLesson("own", text)
  assert.equal(page.said(), "")
  return page
}

await runCases({
  async "a link, a file, a reload and a card open on the weights, and training goes on alike"() {
    for (const optimizer of ["sgd", "momentum", "adam"]) {
      const { page } = await fromElsewhere(`${NETWORK}&optimizer=${optimizer}`)
      await page.setSetting("lr", 0.02)
      for (let steps = 0; steps < 4; steps++) await page.step()
      const [reloaded, { present }] = [await labAt(), await restored(stored(page.lab.state, page.lab.history))]
      await reloaded.lab.open(present.doc, "edit")
      const copies = [
        await labAt(linkOf(page)),
        await labWith(savedText(page.now())),
        await cardFrom(await lessonOf(page)),
      ]
      for (const move of ["settled", "epoch"]) {
        await page[move]()
        for (const copy of [reloaded, ...copies]) {
          await copy[move]()
          assert.deepEqual(screenOf(copy), screenOf(page), optimizer)
        }
      }
    }
  },

  async "going back works out the way, and the stored moment stands"() {
    const { page, own } = await fromElsewhere()
    const held = screenOf(page)
    assert.ok(!page.now().buffer.run.sampled.has(64), "The way is not worked out unasked.")
    for (const one of [page, own]) await one.lab.seek({ frame: 590, visit: 5900 })
    assert.deepEqual(screenOf(page), screenOf(own))
    await page.lab.seek(held.moment)
    assert.deepEqual(screenOf(page), held)
  },

  async "the charts get the way to a checkpoint while the page rests"() {
    const { page, own } = await fromElsewhere()
    const samples = (one) => one.now().buffer.samples(590, 50).map(String)
    while (page.now().buffer.run.knownFrom) await page.lab.player.fetchAhead(0)
    assert.ok(samples(own).length > 25)
    assert.deepEqual(samples(page), samples(own))
  },

  async "Undo, a hand edit and a reconnection keep the weights, and Reset leaves them"() {
    const { page, own } = await fromElsewhere()
    const held = screenOf(page)
    await page.setSetting("dataset", "moons")
    await page.undo()
    assert.deepEqual(screenOf(page), held)
    page.holdWeights(held.weights.map(() => 0.5))
    await page.commitWeights()
    const copy = await labAt(linkOf(page))
    await copy.back()
    assert.deepEqual(screenOf(copy), held)
    await page.back()
    page.service.lost("Gone")
    page.service.connected()
    for (const one of [page, copy]) await one.epoch()
    assert.deepEqual(screenOf(page), screenOf(copy))
    await page.reset()
    await page.lab.seek(held.moment)
    assert.deepEqual(screenOf(page), screenOf(own))
  },

  async "weights do not outlive a setting that is changed by hand"() {
    const { page } = await fromElsewhere()
    const expected = screenOf(await labAt(NETWORK.replace("0.05", "0.04") + AT))
    const link = await labAt(linkOf(page).replace("lr=0.05", "lr=0.04"))
    assert.match(link.said(), /trained again/)
    const file = await labWith(savedText(page.now()).replace('"lr":0.05', '"lr":0.04'))
    const card = await cardFrom((await lessonOf(page)).replace("lr = 0.05", "lr = 0.04"))
    for (const copy of [link, file, card]) assert.deepEqual(screenOf(copy), expected)
  },

  async "a lower epoch limit still cuts the run short"() {
    const { page } = await fromElsewhere()
    await page.setSetting("epochs", 10)
    assert.deepEqual([page.now().moment.visit, page.now().ending.status], [400, "limit"])
  },

  async "the step needs no checkpoint, and a large network's does not fit a link"() {
    assert.equal((await labAt("?dataset=blobs#v=4&at=9,0")).now().snapshot().checkpoint, undefined)
    assert.equal(linkOf(await labAt("?dataset=spiral&hidden=16,16,16,16#v=4&at=5,50")), null)
  },

  async "a card on the lab's data opens on the same points in another lab"() {
    const page = await labAt(BASE, "few")
    const card = '[[card]]\ntitle = "{n} points"\nsettings = { dataset = "own" }\n'
    await page.startLesson("own", `version = 2\ntitle = "Mine"\n${card}${card}`)
    const files = [savedText(page.now())]
    await page.setSetting("dataset", "xor")
    for (const file of [...files, savedText(page.now())]) {
      for (const other of [await labAt(), await labAt(BASE, "many")]) {
        await other.openSaved(new Blob([file]))
        assert.deepEqual(other.now().lesson.card.title, page.now().lesson.card.title)
        await other.nextCard()
        assert.equal(other.now().scene.train.n, 20)
      }
    }
  },
})
