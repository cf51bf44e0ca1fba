// A change that does more than its control says is announced, and advice can be followed.

import assert from "node:assert/strict"
import { END } from "lab/playback/moments.js"
import { labAt, runCases } from "./labs.js"

await runCases({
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
