// A change that does more than its control says is announced, and advice can be followed.

import assert from "node:assert/strict"
import { restart, withModel } from "lab/document/changes.js"
import { linksOf, savedText } from "lab/document/stored-work.js"
import { END } from "lab/playback/moments.js"
import { BASE, labAt, runCases } from "./labs.js"

const typed = (page, weights) => {
  page.holdWeights(weights)
  return page.commitWeights()
}

await runCases({
  async "another shape forgets the marked weight, and Undo brings it back"() {
    const page = await labAt("?dataset=spiral&hidden=8,8&weight=60")
    await page.setSetting("hidden", 4)
    assert.equal(page.now().doc.view.weight, undefined)
    await page.undo()
    assert.equal(page.now().view.weight, 60)
    await page.change(undefined, (doc, { scene }) => withModel(doc, "back", scene))
    assert.deepEqual([page.now().scene.hidden, page.now().settings.activation], [0, "step"])
  },

  async "Back takes back weights that were just typed, and later only retraces the run"() {
    const page = await labAt("?activation=sigmoid")
    await page.step()
    await typed(page, [9, 9, 9])
    await page.back()
    assert.deepEqual(page.now().doc.edits, [])
    await typed(page, [1, 2, 3])
    await page.step()
    const reached = [...page.now().weights]
    for (const move of ["back", "back", "back", "step", "step", "step"]) await page[move]()
    assert.deepEqual([...page.now().weights], reached)
  },

  async "typed starting weights outlive a slip in a class"() {
    const page = await labAt("?dataset=own#v=4&points=0,1,0;2,0,1;3,3,0")
    await typed(page, [1, 2, 3])
    const { points } = page.now().doc
    for (const label of [2, 0]) await page.setPoints({ ...points, rows: points.rows.with(2, [3, 3, label]) })
    assert.deepEqual([...page.now().weights], [1, 2, 3])
  },

  async "a rate that is typed in an outage is in the saved file"() {
    const page = await labAt()
    await page.step()
    page.service.lost("Gone")
    page.setSetting("lr", 0.5)
    const other = await labAt()
    await other.openSaved(new Blob([savedText(page.now())]))
    await other.settled()
    assert.deepEqual([other.now().settings.lr, other.now().moment], [0.5, page.now().moment])
  },

  async "the book that was chosen is in the link"() {
    const page = await labAt("?book=daume")
    assert.equal(page.now().doc.book, "daume")
    await page.change("book", (doc) => restart({ ...doc, book: "scikit-learn" }, {}))
    assert.equal((await labAt(linksOf(BASE, page.now()).whole)).now().doc.book, "scikit-learn")
  },

  async "test points after training start the run again, and that can be undone"() {
    const page = await labAt()
    await page.step()
    await page.setSetting("holdout", 10)
    assert.match(page.said(), /The run starts again/)
    await page.lab.notices.offers.get("undo").act()
    assert.deepEqual([page.now().moment.frame, page.now().scene.test.n], [1, 0])
  },

  async "a lower rate, once the run has diverged, starts from the first weights"() {
    const page = await labAt("?activation=linear&lr=5")
    const start = [...page.now().weights]
    await page.lab.seek(END)
    assert.equal(page.now().ending.status, "diverged")
    await page.setSetting("lr", 0.01)
    assert.deepEqual([...page.now().weights], start)
  },
})
