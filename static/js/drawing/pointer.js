// Dragging in a drawing. A press that holds nothing is left to the browser, so that a swipe scrolls.

import { rem } from "lab/dom.js"

/** @typedef {{move?: (pointer: Point) => void, end?: () => void, letsScroll?: boolean}} Drag */
/** @typedef {(pressed: Point, reach: number) => Drag | null} Grab The drag that a press would begin. It is also
 * called on hover, so it must change nothing. */

/** @param {Drag | null} drag */
const cursorOf = (drag) => (drag ? (drag.move ? "grab" : "pointer") : "")

/** @param {HTMLElement} element @param {Grab} grab
 * @param {(place: Point, reach: number) => string} hover gives the cursor. With it, `grab` is called only on a press
 * @param {HTMLElement} origin places are measured from its corner */
export function listenToDrags(element, grab, hover = (...near) => cursorOf(grab(...near)), origin = element) {
  /** @type {(Drag & {pointer: number}) | null} */
  let held = null

  /** @param {PointerEvent} event @returns {Point} */
  function placeOf({ clientX, clientY }) {
    const { left, top } = origin.getBoundingClientRect()
    return [clientX - left, clientY - top]
  }
  /** How near a press must be to what it takes hold of, in pixels. @param {PointerEvent} event */
  const reachOf = (event) => rem() * (event.pointerType === "touch" ? 1.5 : 0.8)

  element.addEventListener("pointerdown", (event) => {
    const drag = !held && !event.button && !event.ctrlKey && grab(placeOf(event), reachOf(event))
    if (!drag) return
    held = { ...drag, pointer: event.pointerId }
    element.setPointerCapture(event.pointerId)
  })
  element.addEventListener("pointermove", (event) => {
    if (held?.pointer === event.pointerId) held.move?.(placeOf(event))
    else if (event.pointerType === "mouse") element.style.cursor = hover(placeOf(event), reachOf(event))
  })
  // The press was the start of a swipe, and no click.
  element.addEventListener("pointercancel", () => {
    if (held?.letsScroll && !held.move) held = null
  })
  element.addEventListener("lostpointercapture", (event) => {
    if (held?.pointer !== event.pointerId) return
    const { end } = held
    held = null
    end?.()
  })
  element.addEventListener("touchstart", (event) => held && !held.letsScroll && event.preventDefault(), {
    passive: false,
  })
}
