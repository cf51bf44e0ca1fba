// A page with words and no pixels, for tests/support/page/reader.py. The page's own parts write on stand-ins for elements.

import { setImmediate as yieldToReplies } from "node:timers/promises"
import { config } from "lab/config.js"
import { loadedOption, scriptsOf } from "lab/document/options.js"
import { load, loaded, whenLoaded } from "lab/loading.js"
import { controls } from "lab/page/controls/controls.js"
import { ending } from "lab/page/ending.js"
import { headline } from "lab/page/headline.js"
import { labAt, lines, playOut } from "./labs.js"

const MOVES = ["Train", "Step", "Epoch", "Back", "Reset", "Undo", "Redo"]
const BUTTON = /<button data-action="(\w+)"(?: value="([^"]*)")?[^>]*>(.*?)<\/button>/g
const nothing = () => {}
/** Those that the last showing wrote on. */
const elements = new Map()

function elementOf(id) {
  const methods = { addEventListener: nothing, getAttribute: nothing, setAttribute: nothing }
  const looks = { classList: { toggle: nothing }, style: { setProperty: nothing } }
  if (!elements.has(id)) elements.set(id, { ...methods, ...looks, innerHTML: "" })
  return elements.get(id)
}
Object.assign(document, { getElementById: elementOf, querySelectorAll: () => [], querySelector: nothing })
globalThis.getComputedStyle = () => ({ fontSize: "16px" })

let page, parts

/** Shows the page until no reply is missing. */
async function rest() {
  const { lab } = page
  await page.settled()
  await playOut(page)
  load(scriptsOf(lab.view, []), page)
  await whenLoaded()
  for (;;) {
    elements.clear()
    for (const part of [...parts.shown, loadedOption("tab", lab.view.tab)]) part.show(page.now())
    for (const store of [lab.replies, lab.twins]) store.fetchMissing(true)
    if (!lab.isWorking) return
    while (lab.isWorking) await yieldToReplies()
  }
}

const shown = () => [...elements].filter(([, { hidden }]) => !hidden).map(([id, { innerHTML }]) => [id, innerHTML])

function click(words) {
  if (MOVES.includes(words)) return page[words.toLowerCase()]()
  for (const parameter of ["tab", "why"]) {
    const [name] = Object.entries(config.options[parameter]).find(([, { title }]) => title === words) ?? []
    if (name) return page.setView({ [parameter]: name })
  }
  const buttons = shown().flatMap(([, markup]) => [...markup.matchAll(BUTTON)])
  const [, name, value] = buttons.find((button) => button[3] === words) ?? []
  if (!name) throw new Error(`No button says “${words}”.`)
  const owner = [...parts.shown, parts.controls, ...loaded.values()].find((part) => part.commands?.[name])
  return owner.commands[name](value, page.now())
}

const CALLS = {
  async open(link) {
    loaded.clear()
    page = await labAt(link)
    parts = { shown: [headline(page), ending(page)], controls: controls(page) }
  },
  click,
  set: (name, value) => page.setSetting(name, value),
  show(settings, view, points) {
    const start = { edits: [], pins: [], moment: { frame: 0, visit: 0 } }
    return page.change("test", (doc) => ({ ...doc, ...start, settings, view, points }))
  },
}

lines.on("line", async (line) => {
  const { call, given } = JSON.parse(line)
  if (!call) return
  await CALLS[call](...given)
  await rest()
  const markup = Object.fromEntries(shown())
  console.log(JSON.stringify({ seen: { markup, notices: page.said(), weights: [...page.now().weights] } }))
})
