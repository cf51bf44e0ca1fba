// What the page's own style sheets hide, and where they break a line, in a large window. Rules under @media are left out.

import { Text } from "./nodes.js"

const INLINE = "a, abbr, b, code, em, i, small, span, strong, sub, sup, tspan, math, math *"
const UNRENDERED = "head, option, script, style, dialog:not([open]), details:not([open]) > :not(summary)"

/** Each is a list of selectors. */
export const styled = { none: "", invisible: "", block: "", container: "" }

export function readStyles(css) {
  const plain = css.replace(/\/\*.*?\*\//gs, "").replace(/@(?!layer)[^{]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}/g, "")
  const rules = [...plain.matchAll(/([^{}]+)\{([^{}]*)\}/g)].filter(([, selectors]) => !selectors.includes("::"))
  const having = (declaration) =>
    rules.flatMap(([, selectors, body]) => (declaration.test(body) ? selectors : [])).join()
  Object.assign(styled, {
    none: `${having(/display: none/)}, ${UNRENDERED}`,
    invisible: having(/visibility: hidden/),
    block: having(/display: (block|flex|grid)/),
    container: having(/display: (inline-)?(flex|grid)/),
  })
}

export const isRendered = (element) => element.isConnected && !element.closest(styled.none)

/** As `innerText`, with a tab after a cell and a new line around any other box. `skipped` selects more to leave out. */
export function wordsIn(node, skipped = styled.invisible) {
  const wordsOf = (child) => {
    if (child instanceof Text) return child.data.replace(/[ \n]+/g, " ")
    if (child.matches(styled.none) || child.matches(skipped)) return ""
    const words = wordsIn(child, skipped)
    if (child.matches("td, th")) return `${words}\t`
    const isInline = child.matches(INLINE) && !child.matches(styled.block) && !node.matches(styled.container)
    return isInline ? words : `\n${words}\n`
  }
  return node.childNodes.map(wordsOf).join("")
}
