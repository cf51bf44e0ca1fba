// Builds the page from its parts, and redraws it whenever the lab changes.

import { allowBokeh } from "lab/bokeh.js"
import { loadedOption, scriptsOf } from "lab/document/options.js"
import { reloading } from "lab/document/reloading.js"
import { byId, set } from "lab/dom.js"
import { drawnFigures } from "lab/figures/shown.js"
import { isLoading, load, loaded, whenLoaded } from "lab/loading.js"
import { ignoreSecondClicks } from "lab/page/double-clicks.js"
import { listenToKeys } from "lab/page/keys.js"
import { layout } from "lab/page/layout.js"
import { notices } from "lab/page/notice-bar.js"
import { ALWAYS_AT_WORK, FEATURES } from "lab/parts.js"
import { Stage } from "lab/picture/stage.js"
import { actionsOf } from "lab/state/actions.js"
import { Connection } from "lab/state/connection.js"
import { Lab } from "lab/state/lab.js"

// Milliseconds between two updates of the words while training. They also take at most a sixteenth of the time.
const WORDS_INTERVAL = 100
const WORDS_REST = 15

/** @param {Host} host */
export async function start(host) {
  const connection = new Connection(host)
  const lab = new Lab(connection)
  const actions = actionsOf(lab, act)
  const [messages, remembered] = [notices(lab.notices), reloading(lab)]
  const hostParts = host.parts?.(lab) ?? []
  const stage = new Stage(actions, partsOf)
  // The layout comes first, since the others draw to the sizes that it leaves.
  const firstParts = [layout, ...ALWAYS_AT_WORK].map((make) => make(actions))
  /** @type {Part[]} */
  const lastParts = [remembered, ...hostParts, { show: (now) => stage.show(now) }]
  const features = Object.entries(FEATURES).filter(([, { needs }]) => !needs || host.can[needs])

  /** The parts that take part in this frame. @param {Now} now @returns {Part[]} */
  function partsOf({ view }) {
    const inUse = [...features.map(([script]) => loaded.get(script)), loadedOption("tab", view.tab)]
    return [...firstParts, ...inUse.filter(Boolean), ...lastParts]
  }

  /** Begins to load what the scene needs, and says whether all of that is loaded. @param {Now} now */
  function loadForScene(now) {
    const needed = features.filter(([, { when }]) => when?.(now)).map(([script]) => script)
    return load([...needed, ...scriptsOf(now.view, drawnFigures(now))], actions, stage)
  }

  function loadForCommand(name = "") {
    const needed = features.filter(([, { commands }]) => commands?.includes(name)).map(([script]) => script)
    load(needed, actions, stage)
  }

  /** Runs a button's command, once the first scene and its feature have loaded. A notice's button need not wait.
   * @param {string} name @param {any} value */
  async function act(name, value = "") {
    if (name in messages.commands) return lab.attempt(messages.commands[name](value))
    if (!isOpen) await opened
    if (!lab.isLoaded) return
    loadForScene(lab.now())
    loadForCommand(name)
    if (isLoading()) await whenLoaded()
    const owner = [...firstParts, ...loaded.values(), ...lastParts].find((part) => part.commands?.[name])
    lab.attempt(lab.waiting.retry(() => owner.commands[name](value, lab.now())))
  }
  const buttonOf = (/** @type {Event} */ { target }) => (target instanceof Element ? target.closest("button") : null)
  ignoreSecondClicks()
  addEventListener("click", (event) => {
    const button = buttonOf(event)
    if (button?.dataset.action) act(button.dataset.action, button.value)
  })
  // A browser may open its file picker only during the click itself, so the loading begins just before.
  for (const type of ["pointerover", "focusin"])
    addEventListener(type, (event) => loadForCommand(buttonOf(event)?.dataset.action))
  addEventListener("dragenter", () => loadForCommand("pickData"))
  listenToKeys(() => (lab.isLoaded ? lab.now() : null), partsOf, act)

  let [isOpen, isScheduled, isStale, wordsDue] = [false, false, true, 0]

  function schedule() {
    if (!isScheduled) requestAnimationFrame(drawFrame)
    isScheduled = true
  }

  /** @param {number} time */
  async function drawFrame(time) {
    isScheduled = false
    messages.update(lab.isLoaded)
    // A served page reaches its service through BokehJS.
    if (lab.waiting.isWaiting) allowBokeh()
    if (!isOpen || !lab.isLoaded) return
    const { player, queue } = lab
    const before = player.moment
    player.tick(time, queue.isBusy ? 0 : lab.speed)
    isStale ||= player.moment !== before
    lab.lessons.noteArrival()
    if (lab.syncState === "in step") player.fetchAhead(lab.speed)?.then(lab.onChange, () => {})

    const now = lab.now()
    // The last picture stays until the features of this one have loaded.
    if (!loadForScene(now)) return
    const parts = partsOf(now)
    if (isStale && time >= wordsDue) {
      const began = performance.now()
      isStale = false
      for (const part of parts) part.show?.(now)
      wordsDue =
        time + Math.min(500, Math.max(now.isPlaying ? WORDS_INTERVAL : 0, WORDS_REST * (performance.now() - began)))
    }
    await stage.paint(now)
    if (stage.canvas) allowBokeh()
    for (const part of parts) part.paint?.(now)
    for (const store of [lab.replies, lab.twins]) store.fetchMissing(lab.syncState === "in step")
    // Out of frames and out of reach of more, a run stays playing, and goes on when they come.
    const isMoving = player.isMoving && (connection.isOnline || !player.isOutOfFrames)
    set(byId("app"), "ariaBusy", isStale || isMoving || lab.isWorking || isLoading() || !stage.isReady)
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
  const opened = (hostParts.find((part) => part.open)?.open ?? remembered.open)().then(() => {
    isOpen = true
    if (lab.isLoaded) loadForScene(lab.now())
    lab.onChange()
  })
  // A tab in the background draws no frames.
  if (document.hidden) allowBokeh()
  connection.start()
  await stage.start()
}
