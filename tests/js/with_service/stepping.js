// Makes each case's actions as the page does, and writes down where each one led. See tests/app/hosts/component/test_moves.py.

import { readFileSync, writeFileSync } from "node:fs"
import { config } from "lab/config.js"
import { tidy } from "lab/numbers.js"
import { UPDATES } from "lab/playback/frames.js"
import { automaticSpeed } from "lab/playback/speed.js"
import { labAt, playOut } from "./labs.js"

const BUTTONS = {
  Step: (page) => page.step(),
  Train: (page) => page.train().then(() => playOut(page)),
  Reset: (page) => page.reset(),
}

function act(page, action) {
  if (action in BUTTONS) return BUTTONS[action](page)
  const [[name, value]] = Object.entries(action)
  if (name in config.viewDefaults) return page.setView(action)
  if (name !== "weights") return page.setSetting(name, value)
  page.holdWeights(value)
  return page.commitWeights()
}

const trails = []
for (const { given, actions } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  const page = await labAt(`?${new URLSearchParams(given)}`)
  const trail = []
  for (const action of actions) {
    await act(page, action)
    const { buffer, moment, phase, weights, ending, scene, settings } = page.now()
    trail.push({
      updates: buffer.frame(moment.frame)[UPDATES],
      visits: moment.visit,
      phase,
      status: ending?.status ?? null,
      weights: Array.from(weights, tidy),
      speeds: [0, 100, 1e6].map((played) => automaticSpeed(scene, settings, played, null)),
    })
  }
  trails.push(trail)
}
writeFileSync(process.argv[2], JSON.stringify(trails))
process.exit(0)
