// Builds the page from its parts, and redraws it whenever the lab changes.

import { reloading } from "lab/document/reloading.js"
import { byId, set } from "lab/dom.js"
import { pictureExport } from "lab/features/export/picture-export.js"
import { room } from "lab/features/room/room.js"
import { ignoreSecondClicks } from "lab/page/double-clicks.js"
import { listenToKeys } from "lab/page/keys.js"
import { layout } from "lab/page/layout.js"
import { notices } from "lab/page/notice-bar.js"
import { tabs } from "lab/page/tabs.js"
import * as PARTS from "lab/parts.js"
import { Stage } from "lab/picture/stage.js"
import { actionsOf } from "lab/state/actions.js"
import { Connection } from "lab/state/connection.js"
import { Lab } from "lab/state/lab.js"

/** @import {Host} from "lab/types.js" */

// Milliseconds between two updates of the words while training. They also take at most a sixteenth of the time.
const WORDS_INTERVAL = 100
const WORDS_REST = 15

/** @param {Host} host */
export async function start(host) {
  const connection = new Connection(host)
  const lab = new Lab(connection)
  const actions = actionsOf(lab)
  const [messages, openTab, remembered] = [notices(lab.notices), await tabs(actions), reloading(lab)]
  const hostPart = host.part?.(lab, (name, text, card) => lab.lessons.open({ name, text, card })) ?? {}
  // The layout comes first, since the others draw to the sizes that it leaves.
  const parts = [await layout(actions), ...Object.values(PARTS).map((make) => make(actions))]
  parts.push(openTab, remembered, hostPart)
  const stage = new Stage(actions, parts, (now) => openTab.open(now).pointTool)
  parts.push(await pictureExport(actions, stage), { show: (now) => stage.show(now) })
  if (host.can.room) parts.push(await room(actions, stage))

  const commands = Object.assign({}, ...parts.map((part) => part.commands))
  /** What comes before the first scene waits for it, but for a notice's button. @param {string} name */
  function act(name, value = "") {
    const perform = () => lab.attempt(lab.waiting.retry(() => commands[name](value, lab.now())))
    if (name in messages.commands) lab.attempt(messages.commands[name](value))
    else if (isOpen && lab.isLoaded) perform()
    else opened.then(() => (lab.isLoaded ? perform() : undefined))
  }
  ignoreSecondClicks()
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null
    if (button?.dataset.action) act(button.dataset.action, button.value)
  })
  listenToKeys(() => (lab.isLoaded ? lab.now() : null), parts, act)

  let [isOpen, isScheduled, isStale, wordsDue] = [false, false, true, 0]

  function schedule() {
    if (!isScheduled) requestAnimationFrame(drawFrame)
    isScheduled = true
  }

  /** @param {number} time */
  async function drawFrame(time) {
    isScheduled = false
    messages.update(lab.isLoaded)
    if (!isOpen || !lab.isLoaded) return
    const { player, queue } = lab
    const before = player.moment
    player.tick(time, queue.isBusy ? 0 : lab.speed)
    isStale ||= player.moment !== before
    lab.lessons.noteArrival()
    if (lab.syncState === "in step") player.fetchAhead(lab.speed)?.then(lab.onChange, () => {})

    const now = lab.now()
    if (isStale && time >= wordsDue) {
      const began = performance.now()
      isStale = false
      for (const part of parts) part.show?.(now)
      wordsDue =
        time + Math.min(500, Math.max(now.isPlaying ? WORDS_INTERVAL : 0, WORDS_REST * (performance.now() - began)))
    }
    await stage.paint(now)
    for (const part of parts) part.paint?.(now)
    for (const store of [lab.replies, lab.twins]) store.fetchMissing(lab.syncState === "in step")
    // Out of frames and out of reach of more, a run stays playing, and goes on when they come.
    const isMoving = player.isMoving && (connection.isOnline || !player.isOutOfFrames)
    set(byId("app"), "ariaBusy", isStale || isMoving || lab.isWorking || !stage.isReady)
    if (isStale || player.isMoving) schedule()
  }

  lab.onChange = () => {
    isStale = true
    if (!lab.isLoaded || !lab.player.isPlaying) wordsDue = Math.min(wordsDue, performance.now() + 30)
    set(byId("app"), "ariaBusy", true)
    schedule()
  }
  addEventListener("resize", lab.onChange)
  // For the browser's console, and the tests.
  Object.assign(window, { lab, stage })

  // Nothing is drawn on the way to the first scene, so that a link never flashes another.
  const opened = (hostPart.open ?? remembered.open)().then(() => {
    isOpen = true
    lab.onChange()
  })
  connection.start()
  await stage.start()
}
