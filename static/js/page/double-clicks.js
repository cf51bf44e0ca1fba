// A double click or tap on a button is one press. Its second half would land on whatever the first put there, such as
// Next in place of Reveal, or on what lay behind a menu. Only a button marked `data-repeats` takes both.

const MAX_DELAY = 350 // milliseconds
const MAX_DISTANCE = 24 // pixels

export function ignoreSecondClicks() {
  /** @type {{button: Element, event: MouseEvent} | null} */
  let first = null
  let isTouch = false

  /** @param {MouseEvent} event */
  function isSecond({ type, detail, timeStamp, clientX, clientY, target }) {
    if (!first || (first.button.hasAttribute("data-repeats") && first.button.contains(/** @type {Node} */ (target))))
      return false
    const { event } = first
    const isSoonAndNear =
      timeStamp - event.timeStamp < MAX_DELAY &&
      Math.hypot(clientX - event.clientX, clientY - event.clientY) < MAX_DISTANCE
    // A mouse counts its clicks, at the pace that its user has set. A pointer event and an iPhone's tap have no count.
    return type === "pointerdown" ? isSoonAndNear : detail > 1 || (isTouch && detail > 0 && isSoonAndNear)
  }

  /** @param {MouseEvent} event */
  function filter(event) {
    if (event instanceof PointerEvent && event.type === "pointerdown") isTouch = event.pointerType === "touch"
    const isIgnored = isSecond(event)
    if (isIgnored) event.stopImmediatePropagation()
    if (isIgnored && event.type !== "pointerdown") event.preventDefault()
    // A key's click has no count, nor has one that a script makes on the way.
    if (event.type !== "click" || !event.detail) return
    const button = event.target instanceof Element && event.target.closest("button")
    first = button && !isIgnored ? { button, event } : null
  }
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) addEventListener(type, filter, true)
}
