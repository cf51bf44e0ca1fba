// "As in the book": one choice that gives several settings, and shows while they all hold.

import { config } from "lab/config.js"
import { OF_THE_START, restart } from "lab/document/changes.js"
import { byId, set } from "lab/dom.js"

/** @param {Actions} actions @returns {Part} */
export function books(actions) {
  const choice = byId("book")
  choice.addEventListener("change", () => {
    const book = choice.value
    actions.attempt(actions.change("book", (doc) => restart({ ...doc, book }, config.books[book], OF_THE_START)))
  })
  return {
    show({ settings, doc, isChanging }) {
      /** @param {string} name */
      const holds = (name) =>
        Object.entries(config.books[name] ?? { none: 0 }).every(
          ([key, value]) => /** @type {Values} */ (settings)[key] === value,
        )
      const isSetByHand = config.weightSettings.some((name) => name in doc.settings)
      // Some books agree in everything, so the one that was picked comes first.
      const match = isSetByHand ? undefined : [doc.book ?? "", ...Object.keys(config.books)].find(holds)
      if (!isChanging) set(choice, "value", match ?? "")
    },
  }
}
