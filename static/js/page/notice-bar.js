// The notices, and their buttons.

import { button, html, put } from "lab/dom.js"

// These have no OK button: they go when their cause does.
const LASTING = ["offline", "progress"]
// These are only news, and may be cut short. Any other names a fault, and is shown whole.
const BRIEF = ["passing", "undo"]

/** This part takes no `now`, because notices also appear before there is anything else to show.
 * @param {Notices} notices @returns {{update: (hasScene: boolean) => void, commands: Record<string, (key: string) => unknown>}} */
export function notices(notices) {
  /** @param {string} key */
  function buttonOf(key) {
    const offer = notices.offers.get(key)
    return offer ? button("takeOffer", offer.words, key) : !LASTING.includes(key) && button("dismissNotice", "OK", key)
  }
  return {
    update(hasScene) {
      // Before the first scene the user has asked for nothing, so there is nothing to cancel.
      const shown = [...notices.messages].filter(([key, text]) => text && (hasScene || key !== "waiting"))
      put(
        "notices",
        shown.map(
          ([key, text]) =>
            html`<div class="notice spread grows ${!BRIEF.includes(key) && "whole"}"><span tabindex="-1">${text}</span>${buttonOf(key)}</div>`,
        ),
      )
    },
    commands: {
      dismissNotice: (key) => notices.clear(key),
      takeOffer(key) {
        const offer = notices.offers.get(key)
        notices.clear(key)
        return offer?.act()
      },
    },
  }
}
