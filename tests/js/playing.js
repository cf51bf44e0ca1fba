// Plays a run with the page's own player and twin, against a service in another process, and notes what was shown.

import { spawn } from "node:child_process"
import { createInterface } from "node:readline"
import { setTimeout as sleep } from "node:timers/promises"
import { END, START, stepAt } from "lab/playback/moments.js"
import { Player } from "lab/playback/player.js"
import { Run } from "lab/playback/run.js"
import { TwinFrames } from "lab/playback/twins.js"

const { command, weights, n, speed, last, twin: changes } = JSON.parse(process.argv[2])
const service = spawn(command[0], command.slice(1), { stdio: ["pipe", "pipe", "inherit"] })
const waiting = []
createInterface(service.stdout).on("line", (line) => waiting.shift()(JSON.parse(line)))
const ask = (given) =>
  new Promise((resolve) => {
    waiting.push(resolve)
    service.stdin.write(`${JSON.stringify(given)}\n`)
  })
const newRun = (twin) => new Run((given) => ask({ ...given, twin }), weights, n)

const player = new Player(await newRun().bufferAround(START), START)
const twin = new TwinFrames(newRun(changes), changes.batch ?? 1)
let reaching = null
const seen = []

function paint(name) {
  player.tick(performance.now(), speed)
  player.fetchAhead(speed)
  const { buffer, moment } = player
  const { before, after, points } = stepAt(buffer, moment, false, {})
  const other = twin.bufferAt(moment.visit)
  if (!twin.keepsUpWith(player, speed) && !twin.covers(moment.visit)) {
    reaching ??= twin.reach(moment.visit).then(() => {
      reaching = null
    })
  }
  const twinFrame = other?.frameAtVisit(moment.visit)
  seen.push({
    ...{ name, ...moment, before: before[0], after: after[0], points, behind: moment.frame - buffer.first },
    twin: other && [twinFrame, other.weights(twinFrame)[0]],
    bytes: buffer.frames.byteLength + buffer.run.sampled.size * buffer.run.frameBytes,
  })
}

async function rest(name) {
  do {
    paint("on the way")
    await sleep(5)
  } while (player.isMoving || waiting.length || reaching)
  paint(name)
}

player.play({ frame: Math.floor(last / 3), visit: 0 })
await rest("stopped")
player.play()
while (player.moment.frame < last / 2) {
  paint("on the way")
  await sleep(5)
}
player.pause()
paint("at once")
await rest("paused")
for (const move of ["back", "back", "back", "step", "step", "step", "step"]) {
  await player[move](false)
  await rest(move)
}
await ask({ restart: true })
player.play()
await rest("played out")
for (const [name, moment] of Object.entries({ sought: { frame: Math.floor(last / 4), visit: 0 }, end: END })) {
  await player.seek(moment)
  await rest(name)
}
service.stdin.end()
console.log(JSON.stringify(seen))
