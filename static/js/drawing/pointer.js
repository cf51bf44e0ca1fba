// Dragging in a drawing. A press that holds nothing is left to the browser, so that a swipe scrolls.

import { rem } from "lab/dom.js"

/** @typedef {{move?: (pointer: Point) => void, end?: () => void, letsScroll?: boolean}} Drag */
/** @typedef {(pressed: Point, reach: number) => Drag | null} Grab The drag that a press would begin. It is also
 * called on hover, so it must change nothing. */

/** @param {HTMLElement} element @param {Grab} grab */
export function listenToDrags(element, grab) {
  /** @type {(Drag & {pointer: number}) | null} */
  let held = null

  /** @param {PointerEvent} event @returns {Point} */
  function placeOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect()
    return [clientX - left, clientY - top]
  }
  /** @param {PointerEvent} event */
  const dragAt = (event) => grab(placeOf(event), rem() * (event.pointerType === "touch" ? 1.5 : 0.9))

  element.addEventListener("pointerdown", (event) => {
    const drag = !held && !event.button && !event.ctrlKey && dragAt(event)
    if (!drag) return
    held = { ...drag, pointer: event.pointerId }
    element.setPointerCapture(event.pointerId)
  })
  element.addEventListener("pointermove", (event) => {
    if (held?.pointer === event.pointerId) held.move?.(placeOf(event))
    else if (event.pointerType === "mouse") {
      const drag = dragAt(event)
      element.style.cursor = drag ? (drag.move ? "grab" : "pointer") : ""
    }
  })
  element.addEventListener("lostpointercapture", (event) => {
    if (held?.pointer !== event.pointerId) return
    held.end?.()
    held = null
  })
  element.addEventListener("touchstart", (event) => held && !held.letsScroll && event.preventDefault(), {
    passive: false,
  })
}
