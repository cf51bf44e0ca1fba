// What a screen reader says whenever the run comes to rest, whichever tab is open.

import { put } from "lab/dom.js"
import { storyOf } from "lab/features/step/story.js"
import { endingWords } from "lab/page/ending.js"
import { headlineOf } from "lab/page/headline.js"

/** @param {Now} now */
function storyAsText(now) {
  if (!now.moment.frame && !now.moment.visit && !now.phase) return ""
  const paragraphs = new DOMParser().parseFromString(storyOf(now).text, "text/html").querySelectorAll("p")
  return Array.from(paragraphs, (paragraph) => paragraph.textContent).join(" ")
}

/** @returns {Part} */
export const announcement = () => ({
  show(now) {
    if (now.isPlaying || now.isHeld || now.view.practice === "on") return
    put("announcement", `${headlineOf(now)}. ${endingWords(now) || storyAsText(now)}`)
  },
})
