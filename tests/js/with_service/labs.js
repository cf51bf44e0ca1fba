// Labs with no page. test_with_service.py gives each a real session, and carries its messages as lines of text.

import { createInterface } from "node:readline"
import { openLink } from "lab/document/stored-work.js"
import { sceneKeysOf } from "lab/features/editor/draft.js"
import { actionsOf } from "lab/state/actions.js"
import { Connection } from "lab/state/connection.js"
import { Lab } from "lab/state/lab.js"

export const BASE = "http://localhost/"
const listeners = []
export const lines = createInterface({ input: process.stdin })
lines.on("line", (line) => {
  const { lab, text } = JSON.parse(line)
  if (text) listeners[lab].receive(text)
})
globalThis.reportError = (error) => {
  throw error
}

/** `data` names the points of `--data`, if the lab has any. */
export async function labAt(address = BASE, data = null) {
  const number = listeners.length
  const host = {
    can: { engine: true },
    address: BASE,
    start: (listener) => listeners.push(listener),
    send: (text) => console.log(JSON.stringify({ lab: number, data, text })),
  }
  const lab = new Lab(new Connection(host))
  lab.connection.start()
  listeners[number].connected()
  await lab.queue.add(() => openLink(lab, new URL(address, BASE).href))
  const said = () => [...lab.notices.messages.values()].join(" ")
  return { lab, ...actionsOf(lab), said, service: listeners[number] }
}

/** The file of a lesson whose one card has the scene on screen. */
export function lessonOf(page) {
  const card = { title: "A title", ...sceneKeysOf(page.now()) }
  return page.ask("write_lesson", { draft: { version: 2, title: "Mine", points: {}, card: [card] } })
}

/** Plays, as the page's loop does, and gives the seconds that it took. */
export async function playOut({ lab }) {
  const began = performance.now()
  let seconds = 0
  for (; lab.player.isPlaying; seconds += 0.1) {
    await lab.player.fetchAhead(lab.speed)
    lab.player.tick(began + 1000 * seconds, lab.speed)
    lab.lessons.noteArrival()
  }
  return seconds
}

/** Runs each of the named cases, and ends the program. */
export async function runCases(cases) {
  for (const [name, run] of Object.entries(cases)) {
    console.error(name)
    await run()
  }
  process.exit(0)
}
