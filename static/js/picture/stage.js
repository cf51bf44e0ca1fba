// The main picture on the page: its size, its painting, and the pointer on it.

import { shows } from "lab/document/showing.js"
import { byId, html, put, rem } from "lab/dom.js"
import { Canvas } from "lab/drawing/canvas.js"
import { listenToDrags } from "lab/drawing/pointer.js"
import { distance } from "lab/drawing/sketch.js"
import { Surface } from "lab/drawing/surface.js"
import { clamp, short } from "lab/numbers.js"
import { Composer } from "lab/picture/composer.js"
import { gripAt } from "lab/picture/dragging.js"
import { sharesScale, windowFor } from "lab/picture/framing.js"
import { kindOf } from "lab/picture/kinds/kinds.js"
import { Viewport } from "lab/picture/viewport.js"

/** @import {Drag} from "lab/drawing/pointer.js" */
/** @import {Anchor} from "lab/picture/dragging.js" */

/** @typedef {(now: Now, pressed: Point, viewport: Viewport, reach: number) => Drag | null} PointTool */

export class Stage {
  /** @type {Composer | null} */
  composer = null
  /** @type {Picture | null} */
  picture = null
  /** @type {Anchor | null} */
  #anchor = null
  /** @type {Point | null} */
  #hover = null
  /** @type {Canvas | Surface | null} */
  canvas = null
  #hasFigure = false
  #hasDragged = false

  /** @param {Actions} actions @param {(now: Now) => Part[]} partsOf */
  constructor(actions, partsOf) {
    this.actions = actions
    this.partsOf = partsOf
    /** @type {HTMLElement} */
    this.element = byId("picture")
    listenToDrags(this.element, this.#press.bind(this), this.#cursorAt.bind(this), byId("canvas"))
    this.element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#point(null))
  }

  /** A plain surface stands in until Bokeh is ready, since that is most of a first visit's bytes and time. */
  async start() {
    const [element, { redraw }] = [byId("canvas"), this.actions]
    await document.fonts.load("16px Inter")
    const surface = new Surface(element, redraw)
    this.canvas = surface
    redraw()
    this.canvas = await Canvas.in(element, redraw)
    redraw()
    // The figure beneath the surface first needs a frame to paint in.
    await new Promise(requestAnimationFrame)
    await new Promise(requestAnimationFrame)
    surface.remove()
    this.#hasFigure = true
    redraw()
  }

  get isReady() {
    return this.#hasFigure && this.fillsItsBox
  }

  /** False between a change of layout and Bokeh's answer to it. */
  get fillsItsBox() {
    const { clientWidth, clientHeight } = byId("canvas")
    const { width = 0, height = 0 } = this.composer?.viewport ?? {}
    return Math.abs(width - clientWidth) < 2 && Math.abs(height - clientHeight) < 2
  }

  /** A composer of any size, for exports too. @param {Now} now @param {number} width @param {number} height @param {number} textSize */
  composerFor(now, width, height, textSize) {
    const { scene, ownPoints, isPending } = now
    const window = (isPending && ownPoints?.window) || windowFor(now)
    return new Composer(new Viewport(scene, window, width, height, textSize, sharesScale(now, window)), this.partsOf)
  }

  /** @param {Now} now */
  async paint(now) {
    if (!this.canvas) return
    const { width, height } = this.canvas.size
    if (!width || !height) return
    const old = this.composer?.viewport
    const isSame = old?.scene === now.scene && old.width === width && old.height === height
    if (!this.composer || !isSame || old.isEven !== sharesScale(now, old.window)) {
      this.composer = this.composerFor(now, width, height, rem())
    }
    // Other figures have taken its place.
    if (this.element.closest(".away")) return
    const { lesson, view, isPlaying } = now
    const isWanted = lesson ? Boolean(lesson.card.task) && lesson.stage === "asked" : view.practice !== "on"
    const isInvited = isWanted && !this.#hasDragged && !isPlaying
    this.picture = this.composer.compose(now, { anchor: this.#anchor, isInvited })
    await this.canvas.paint(this.picture.sketch)
  }

  /** The words on the point under the pointer. @param {Now} now */
  show(now) {
    const { scene } = now
    const tooltip = byId("tooltip")
    const viewport = this.composer?.viewport
    const hover = !kindOf(scene).placeholder && this.#hover
    const found = hover && viewport?.scene === scene && pointNear(viewport, hover, viewport.rem)
    tooltip.hidden = !found
    if (!found) return
    put("tooltip", tooltipOf(now, found.set, found.at))
    const [x, top] = viewport[found.set][found.at]
    const above = top - tooltip.offsetHeight - viewport.rem
    tooltip.style.left = `${clamp(x - tooltip.offsetWidth / 2, 0, viewport.width - tooltip.offsetWidth)}px`
    tooltip.style.top = `${above > 0 ? above : top + viewport.rem}px`
  }

  /** @param {Now} now */
  #toolOf(now) {
    return !kindOf(now.scene).placeholder && this.partsOf(now).find((part) => part.pointTool)?.pointTool
  }

  /** @param {Now} now @param {Point} place @param {number} reach */
  #grip(now, place, reach) {
    const isFree = now.scene.train.n > 0 && now.view.practice !== "on"
    return isFree && this.picture?.field.viewport.scene === now.scene ? gripAt(this.picture, now, place, reach) : null
  }

  /** @param {Point} pressed @param {number} reach @returns {Drag | null} */
  #press(pressed, reach) {
    if (!this.composer) return null
    const { actions } = this
    const now = actions.now()
    const tool = this.#toolOf(now)
    const drag = tool ? tool(now, pressed, this.composer.viewport, reach) : this.#dragWeights(now, pressed, reach)
    this.#point(drag ? null : pressed)
    if (drag) actions.pause()
    return drag
  }

  /** @param {Now} now @param {Point} pressed @param {number} reach @returns {Drag | null} */
  #dragWeights(now, pressed, reach) {
    const [{ actions }, grip] = [this, this.#grip(now, pressed, reach)]
    if (!grip) return null
    this.#anchor = grip.anchor
    return {
      move: (pointer) => {
        this.#hasDragged ||= grip.isHandle
        if (actions.now().scene === now.scene) actions.holdWeights(grip.weightsAt(pointer))
      },
      end: () => {
        this.#anchor = null
        actions.attempt(actions.commitWeights())
      },
    }
  }

  /** @param {Point} place @param {number} reach */
  #cursorAt(place, reach) {
    if (!this.picture) return ""
    const now = this.actions.now()
    this.#point(place)
    return this.#toolOf(now) ? "crosshair" : this.#grip(now, place, reach) ? "grab" : ""
  }

  /** @param {Point | null} place */
  #point(place) {
    this.#hover = place
    if (this.composer) this.show(this.actions.now())
  }
}

/** @param {Now} now @param {"train" | "test"} set @param {number} at */
function tooltipOf(now, set, at) {
  const { scene, view } = now
  const row = scene[set].rows[at]
  const [label, verdict] = kindOf(scene).tooltip(now, scene[set], at)
  const isKnown = shows(now, "class") || row + 1 !== view.mark
  const more = isKnown && html`, ${label}${verdict && html`<br>${verdict}`}`
  const place = scene.shownCoordinates(row).map(short).join(", ")
  return html`${set === "test" ? "Test point" : "Point"} ${row + 1}: (${place})${more}`
}

/** @param {Viewport} viewport @param {Point} place @param {number} reach */
export function pointNear(viewport, place, reach) {
  let found = null
  let least = Math.max(reach, viewport.pointSize * 0.7)
  for (const set of /** @type {const} */ (["train", "test"])) {
    for (const [at, point] of viewport[set].entries()) {
      const away = distance(point, place)
      if (away <= least) [found, least] = [{ set, at }, away]
    }
  }
  return found
}
