// Runs the whole page, from its own HTML and main.js, for tests/support/page/reader.py.
// The two take turns, one line of JSON each, so nothing here depends on how fast the machine is.

import { once } from "node:events"
import { readSync, writeFileSync } from "node:fs"
import "../import-map.js"
import { USER } from "./user.js"
import { frameRequests, letPass, openWindow } from "./window.js"

const [FRAME, BETWEEN_ACTIONS] = [250, 1000] // milliseconds
const MOST_FRAMES = 5000
const piece = Buffer.alloc(2 ** 16)

/** Sends a line, and waits for the line that answers it. Python reads NaN and Infinity as they are. */
function exchange(message) {
  const written = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? `\0${value}` : value)
  writeFileSync(1, `${JSON.stringify(message, written).replace(/"\\u0000(.*?)"/g, "$1")}\n`)
  let line = ""
  while (!line.endsWith("\n")) line += piece.toString("ascii", 0, readSync(0, piece) || process.exit())
  return JSON.parse(line)
}

const { markup, address } = exchange({})
openWindow(markup, address)
const requests = []
let listener

/** Serves the page and draws its frames, until it wants no more of either. */
async function rest() {
  for (let frames = 0; frames < MOST_FRAMES; ) {
    // Node says this when it has nothing left to do.
    setImmediate(() => {})
    await once(process, "beforeExit")
    if (requests.length) for (const reply of exchange({ request: requests.shift() })) listener.receive(reply)
    else if (!frameRequests.length) return
    else {
      frames++
      letPass(FRAME)
      for (const draw of frameRequests.splice(0)) draw(performance.now())
    }
  }
  throw new Error("The page does not come to rest.")
}

const { start } = await import("lab/main.js")
// BokehJS never arrives, so the picture stays on the plain surface that stands in for it.
start({
  can: { engine: true },
  address: location.origin + location.pathname,
  send: (text) => requests.push(text),
  start(given) {
    listener = given
    listener.connected()
  },
})

for (let result = null; ; ) {
  await rest()
  const [action, ...given] = exchange({ result: (await result) ?? null })
  letPass(BETWEEN_ACTIONS)
  result = USER[action](...given)
}
