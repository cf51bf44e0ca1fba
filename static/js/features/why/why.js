// The Why? tab. Each question is a module, which works only while it is open.

import { loadedOption } from "lab/document/options.js"
import { byId, html, put, set } from "lab/dom.js"
import { drawIn } from "lab/drawing/svg.js"

/** @typedef {{text: unknown, buttons?: unknown, drawing?: {about: string, draw: (sketch: Sketch) => void}}} Answer */
/** @typedef {Omit<Part, "show"> & {answer: (now: Now) => Answer}} WhyQuestion */

/** @param {Now} now @returns {WhyQuestion} */
const questionOf = ({ view }) => loadedOption("why", view.why)

/** @returns {Part} */
export function why() {
  return {
    show(now) {
      /** @type {Answer} */
      const { text, buttons, drawing } =
        now.scene.hasBothClasses || now.view.why === "wall"
          ? questionOf(now).answer(now)
          : { text: html`<p>This needs points of both classes.</p>` }
      put("why-text", text)
      put("why-actions", buttons)
      set(byId("why-drawing"), "hidden", !drawing)
      if (drawing) drawIn("why-drawing", drawing.about, drawing.draw)
    },
    draw: (now, viewport, sketch) => questionOf(now).draw?.(now, viewport, sketch),
  }
}
