// Menus: `<button data-menu="x">` opens `<div id="x" class="menu" hidden>`.

import { all, byId } from "lab/dom.js"
import { clamp } from "lab/numbers.js"

const GAP = 4 // pixels

export function attachMenus() {
  // It covers the page while a menu is open, so that the click which closes the menu reaches nothing else.
  const cover = byId("menu-cover")
  /** @type {{menu: HTMLElement, opener: HTMLElement} | null} */
  let open = null

  function place() {
    if (!open) return
    const { menu, opener } = open
    const { left, bottom } = opener.getBoundingClientRect()
    menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - menu.offsetWidth - GAP))}px`
    menu.style.top = `${clamp(bottom + GAP, GAP, innerHeight - menu.offsetHeight - GAP)}px`
  }

  function close() {
    if (!open) return
    const { menu, opener } = open
    open = null
    if (menu.contains(document.activeElement)) opener.focus({ preventScroll: true })
    menu.hidden = cover.hidden = true
    opener.setAttribute("aria-expanded", "false")
  }

  for (const opener of all("[data-menu]")) {
    const menu = byId(opener.dataset.menu)
    menu.tabIndex = -1
    opener.setAttribute("aria-controls", menu.id)
    opener.setAttribute("aria-expanded", "false")
    opener.addEventListener("click", () => {
      if (open) return close()
      open = { menu, opener }
      menu.hidden = cover.hidden = false
      opener.setAttribute("aria-expanded", "true")
      place()
      menu.focus({ preventScroll: true })
    })
    menu.addEventListener("click", (/** @type {any} */ { target }) => {
      if (target.closest("button:not([data-keeps-menu])")) close()
    })
    new ResizeObserver(place).observe(menu)
  }

  cover.addEventListener("click", close)
  addEventListener("resize", place)
  addEventListener("focusin", (/** @type {any} */ { target }) => {
    if (target instanceof Node && target !== open?.opener && !open?.menu.contains(target)) close()
  })
  addEventListener(
    "keydown",
    (event) => {
      if (!open || event.key !== "Escape") return
      event.preventDefault()
      event.stopImmediatePropagation()
      close()
    },
    true,
  )
}
