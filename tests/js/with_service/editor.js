// The editor's fields, on every built-in card.

import assert from "node:assert/strict"
import { readdirSync } from "node:fs"
import { copyOf, firstDraft, withKeys, withNewCard } from "lab/features/editor/draft.js"
import { FIELDS } from "lab/features/editor/fields.js"
import { labAt, runCases } from "./labs.js"

const FILES = readdirSync(new URL("../../../app/lessons/built_in", import.meta.url))
const NAMES = FILES.filter((file) => file.endsWith(".toml")).map((file) => file.slice(0, -5))
const MENUS = {
  asking: ["none", "choose", "vote", "guess", "line", "dot"],
  reveal: ["still", "end", "update"],
  hidden: ["nothing", "line", "mistakes"],
}
const page = await labAt()
const draftOf = (name) => copyOf({ name, text: null, card: { number: 1 } }, page)
const textOf = (draft) => page.ask("write_lesson", { draft })

await runCases({
  async "words that are typed in again leave the file as it was"() {
    for (const name of NAMES) {
      let draft = await draftOf(name)
      const before = await textOf(draft)
      for (const [at, card] of draft.card.entries())
        for (const field of ["title", "question", "text", "answer", "alt", "choice1", "choice5", "right", "guess"]) {
          const { read, write, when = Boolean } = FIELDS[field]
          if (when(card)) draft = withKeys({ ...draft, at }, write(card, `${read(card) ?? ""}`))
        }
      assert.equal(await textOf(draft), before, name)
    }
  },

  async "a menu shows what was chosen in it, and leaves the other menus alone"() {
    const menusOf = (card) => Object.fromEntries(Object.keys(MENUS).map((menu) => [menu, FIELDS[menu].read(card)]))
    for (const name of NAMES)
      for (const card of (await draftOf(name)).card)
        for (const [menu, options] of Object.entries(MENUS))
          for (const option of options) {
            // A run that has ended has no update left to make.
            const shown = option === "update" && card.start_at === "end" ? "still" : option
            const changed = { ...card, ...FIELDS[menu].write(card, option) }
            assert.deepEqual(menusOf(changed), { ...menusOf(card), [menu]: shown }, `${name}: ${card.title}`)
          }
  },

  async "a new card shows the point that was marked, and what it hides comes with the answer"() {
    const draft = firstDraft((await labAt("?dataset=or&mark=2")).now())
    for (const hidden of MENUS.hidden) {
      const text = await textOf(withKeys(draft, FIELDS.hidden.write(draft.card[0], hidden)))
      const { before, overlay, faults } = await page.ask("card", { name: "own", text, number: 1 })
      assert.deepEqual(
        [before.view, overlay.after, faults],
        [{ mark: 2, figures: ["picture"] }, { hide: [], conceal: [] }, []],
      )
      assert.equal(overlay.before.conceal[0], { line: "line", mistakes: "headline" }[hidden])
    }
  },

  async "a card that is added has the scene before it, and none of its words or claims"() {
    const draft = withNewCard(await draftOf("which-penguin"))
    const text = await textOf(draft)
    const [old, added] = await Promise.all([1, 2].map((number) => page.ask("card", { name: "own", text, number })))
    assert.deepEqual(added.before, old.before)
    assert.deepEqual([added.question, added.choices, added.picture, added.faults], [[], [], null, []])
  },
})
