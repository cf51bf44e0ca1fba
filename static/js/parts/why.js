// The Why? tab. Each question is a module, which works only while it is open.

import { byId, html, put, set } from "lab/dom.js"
import { drawIn } from "lab/picture/svg.js"
import { anyLine } from "lab/why/any-line.js"
import { bestLine } from "lab/why/best-line.js"
import { proof } from "lab/why/proof.js"
import { wall } from "lab/why/wall.js"
import { weightSpace } from "lab/why/weight-space.js"

/** @import {Lab} from "lab/core/lab.js" */
/** @import {Sketch} from "lab/picture/sketch.js" */
/** @import {Now, Part} from "lab/types.js" */

/** @typedef {{text: unknown, buttons?: unknown, drawing?: {about: string, draw: (sketch: Sketch) => void}}} Answer */
/** @typedef {Omit<Part, "show"> & {answer: (now: Now) => Answer}} Question */

/** @param {Lab} lab @returns {Part} */
export function why(lab) {
  /** @type {Record<string, Question>} */
  const questions = {
    line: anyLine(lab),
    best: bestLine(lab),
    proof: proof(lab),
    space: weightSpace(lab),
    wall: wall(lab),
  }
  return {
    show(now) {
      if (now.view.tab !== "why") return
      /** @type {Answer} */
      const { text, buttons, drawing } =
        now.scene.hasBothClasses || now.view.why === "wall"
          ? questions[now.view.why].answer(now)
          : { text: html`<p>This needs points of both classes.</p>` }
      put("why-text", text)
      put("why-actions", buttons)
      set(byId("why-drawing"), "hidden", !drawing)
      if (drawing) drawIn("why-drawing", drawing.about, drawing.draw)
    },
    draw(now, viewport, sketch) {
      if (now.view.tab === "why") questions[now.view.why].draw?.(now, viewport, sketch)
    },
    actions: Object.assign({}, ...Object.values(questions).map((question) => question.actions)),
  }
}
