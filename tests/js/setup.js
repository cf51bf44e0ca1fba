// The little of a page that the pure modules need. tests/support/node.py supplies the real config.

import { readFileSync } from "node:fs"
import "./import-map.js"

const texts = { config: readFileSync(process.env.LAB_CONFIG, "utf8"), opened: "null" }
globalThis.window = globalThis
globalThis.document = { getElementById: (id) => ({ textContent: texts[id] }), documentElement: { cloneNode() {} } }
globalThis.matchMedia = () => ({ matches: true })
globalThis.addEventListener = () => {}
globalThis.OffscreenCanvas = class {
  getContext() {}
}
