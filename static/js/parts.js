// The parts of the page. Tabs, figures and questions are listed in app/experiment/settings/view.py, and load when shown.

import { roomKey, saved } from "lab/browser.js"
import { wasWriting } from "lab/document/stored-draft.js"
import { figuresOf } from "lab/figures/shown.js"
import { books, controls } from "lab/page/controls/controls.js"
import { transport } from "lab/page/controls/transport.js"
import { weights } from "lab/page/controls/weights.js"
import { ending } from "lab/page/ending.js"
import { headline } from "lab/page/headline.js"

export const ALWAYS_AT_WORK = [books, controls, ending, headline, transport, weights]

/** @param {Now} now */
const hasCard = ({ lesson, view, canDo }) => lesson || view.conceal.length || canDo("resumeLesson")
const hadRoom = saved("sessionStorage", roomKey()) !== null

/** Each loads `when` the scene needs it, or for one of the `commands` that begin its use, and then stays at work.
 * It is left out where the host cannot do what it `needs`.
 * @type {Record<string, {when?: (now: Now) => unknown, commands?: string[], needs?: keyof Now["can"]}>} */
export const FEATURES = {
  "page/controls/pins.js": { when: ({ pins }) => pins.length, commands: ["pin"] },
  "page/seek-progress.js": { when: ({ sought }) => sought },
  "picture/marks/best-fits.js": { when: ({ view }) => view.draw.includes("fits") || view.tab === "own" },
  "picture/marks/margins.js": { when: ({ view }) => view.draw.length },
  "features/backprop/backprop-controls.js": { when: ({ view }) => figuresOf(view).includes("backprop") },
  "features/complexity/complexity.js": {
    when: ({ scene, view }) => scene.truth || view.figures.includes("sweep"),
    commands: ["jumpToOptimum"],
  },
  "features/data/upload.js": { commands: ["pickData", "paste", "useAllColumns"] },
  "features/digits/digits.js": { when: ({ needsMet }) => needsMet.includes("pictures") },
  "features/editor/editor.js": { when: ({ view }) => wasWriting && view.embed === "off", commands: ["writeLesson"] },
  "features/export/file-export.js": { commands: ["exportText"] },
  "features/export/picture-export.js": { commands: ["exportPng", "exportSvg", "exportGif"] },
  "features/export/publishing.js": { commands: ["publish"] },
  "features/export/sharing.js": { commands: ["share", "save", "pickSaved"] },
  "features/lessons/lessons.js": { when: hasCard, commands: ["startLesson", "pickLesson"] },
  "features/network/network-controls.js": { when: ({ view }) => view.unit || figuresOf(view).includes("network") },
  "features/practice/practice.js": {
    when: ({ view }) => view.practice === "on",
    commands: ["practise", "togglePractice"],
  },
  "features/room/room.js": { when: () => hadRoom, commands: ["share"], needs: "room" },
  "features/step/announcement.js": { when: () => true },
}
