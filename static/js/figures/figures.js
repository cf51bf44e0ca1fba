// The views on the page: choosing them, painting them, and the pointer on them.

import { loadedOption } from "lab/document/options.js"
import { markedPoint, shows } from "lab/document/showing.js"
import { all, byId, html, put, rem, set } from "lab/dom.js"
import { listenToDrags } from "lab/drawing/pointer.js"
import { COLORS, classStyle, Sketch } from "lab/drawing/sketch.js"
import { Surface } from "lab/drawing/surface.js"
import { drawView } from "lab/figures/registry.js"
import { drawnFigures, figuresOf, followedPoint } from "lab/figures/shown.js"
import { drawVisited } from "lab/picture/marks/verdicts.js"

/** @import {Drawn} from "lab/figures/registry.js" */

// Milliseconds of a frame that a view may spend on work that can wait.
const BUDGET = 3
/** @type {Record<string, string>} */
const REMEDIES = { product: "Add x₁x₂", squares: "Add x₁² and x₂²", layer: "Add a hidden layer" }

/** @param {Actions} actions @param {string} name */
function viewFigure(actions, name) {
  const element = byId(`${name}-drawing`)
  const surface = new Surface(element, actions.redraw)
  /** @type {Drawn | null} */
  let drawn = null
  listenToDrags(element, (pressed, reach) => drawn?.grab?.(pressed, reach) ?? null)

  return {
    surface,
    /** @param {Now} now */
    paint(now) {
      const { clientWidth, clientHeight } = element
      if (Math.min(clientWidth, clientHeight) < 4 * rem()) return
      const sketch = new Sketch(clientWidth, clientHeight, rem())
      drawn = drawView(name, sketch, now, BUDGET)
      surface.paint(sketch)
      const { title, note, remedy, isUnfinished } = drawn
      put(`${name}-title`, title)
      put(`${name}-note`, note)
      const offer =
        remedy &&
        !now.view.hide.includes("settings") &&
        html`<button data-action="changeModel" value="${remedy}">${REMEDIES[remedy]}</button>`
      put(`${name}-remedy`, offer)
      set(element, "ariaLabel", `${title}. ${note} ${drawn.spoken ?? ""}`.trim())
      if (isUnfinished && !now.isPlaying) actions.redraw()
    },
  }
}

/** @param {Actions} actions @returns {Part} */
export function figures(actions) {
  /** The figures that have been shown, by name. @type {Record<string, ReturnType<typeof viewFigure>>} */
  const views = {}
  // For the browser's console, and the tests.
  Object.assign(window, { views })
  const choices = ["firstFigure", "secondFigure"].map((action) => all(`[data-action=${action}]`))

  /** @param {number} side @param {string} name @param {Now} now */
  function choose(side, name, { view }) {
    const chosen = [...figuresOf(view)]
    // Choosing the figure that is on the other side swaps the two.
    if (chosen[1 - side] === name) chosen[1 - side] = chosen[side]
    chosen[side] = name
    actions.setView({ figures: chosen.filter(Boolean), tab: view.tab === "own" ? "step" : view.tab })
  }

  return {
    show({ view }) {
      for (const [side, buttons] of choices.entries())
        for (const button of buttons) set(button, "ariaPressed", String(button.value === (figuresOf(view)[side] ?? "")))
    },
    paint(now) {
      for (const name of drawnFigures(now).filter((name) => loadedOption("figures", name))) {
        views[name] ??= viewFigure(actions, name)
        views[name].paint(now)
      }
    },
    draw(now, viewport, sketch) {
      const at = followedPoint(now)
      if (at === null) return
      const isVisited = !now.view.mark && !now.isFast && markedPoint(now) === at
      if (shows(now, "class")) {
        if (!isVisited) drawVisited(sketch, viewport, [at])
        return
      }
      const size = Math.max(1.7 * sketch.rem, 1.4 * viewport.pointSize)
      sketch.dot(viewport.train[at], { ...classStyle(1, size), fill: COLORS.blue })
      sketch.label(viewport.train[at], "?", { color: COLORS.white, bold: true, size: 1.2 * sketch.rem })
    },
    commands: {
      firstFigure: (name, now) => choose(0, name, now),
      secondFigure: (name, now) => choose(1, name, now),
      markNextPoint(_, now) {
        const { rows } = now.scene.train
        actions.setView({ mark: rows[((followedPoint(now) ?? -1) + 1) % rows.length] + 1 })
      },
    },
  }
}
