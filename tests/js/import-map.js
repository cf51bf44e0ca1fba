// Stands in for the page's import map.

import { registerHooks } from "node:module"

registerHooks({
  resolve(name, context, next) {
    if (!name.startsWith("lab/")) return next(name, context)
    const url = new URL(`../../static/js/${name.slice(4)}`, import.meta.url).href
    return { url, format: "module", shortCircuit: true }
  },
})
