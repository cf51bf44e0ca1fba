// Has the service resolve documents. The latest runs are kept, so that they can be shown again without it.

import { isSameRun } from "lab/document/changes.js"
import { Scene } from "lab/model/scene.js"
import { FrameBuffer } from "lab/playback/frames.js"
import { START } from "lab/playback/moments.js"
import { Run } from "lab/playback/run.js"

/** @typedef {{doc: LabDocument, resolved: Resolved, scene: Scene, buffer: FrameBuffer}} LoadedRun */
/** @typedef {"edit" | "link" | "file"} Source Only a link may hold bad values. */

// Milliseconds to wait for a far moment's frames, before showing the start meanwhile.
const PATIENCE = 1500
const MOST_KEPT = 8

export class RunCache {
  /** @type {LoadedRun[]} */
  #kept = []
  /** The points that the service has. @type {OwnPoints | null | undefined} */
  #sentPoints
  /** The run that the service is playing, if any. @type {LoadedRun | null} */
  served = null
  /** The points that came with the lab itself, by `--data`, once they have been on screen. @type {OwnPoints | null} */
  labPoints = null

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection
  }

  /** A new connection knows nothing of this page. */
  forgetService() {
    this.#sentPoints = undefined
    this.served = null
  }

  /** @param {LabDocument} doc */
  find(doc) {
    return this.#kept.find((loaded) => isSameRun(loaded.doc, doc))
  }

  /** @param {LoadedRun} loaded @param {LabDocument | undefined} spared is kept however old it is */
  keep(loaded, spared) {
    const others = this.#kept.filter((old) => old !== loaded)
    this.#kept = [loaded, ...others].filter((old, age) => age < MOST_KEPT || (spared && isSameRun(old.doc, spared)))
  }

  /** @param {LabDocument} doc @param {Source} source @param {LoadedRun | null} shown */
  async read(doc, source, shown) {
    const resolved = await this.#send(doc, source, shown)
    const isBuiltIn = source === "file" && resolved.settings.dataset !== "own"
    this.served = await this.from(resolved, isBuiltIn ? (shown?.doc.points ?? null) : doc.points, shown)
    return this.served
  }

  /** Has the service play a run that the page already holds. It goes on from the checkpoint of what is on screen.
   * @param {LoadedRun} loaded @param {LabDocument} onScreen */
  async serve(loaded, { checkpoint, moment }) {
    const doc = checkpoint ? { ...loaded.doc, checkpoint, moment } : { ...loaded.doc, moment: START }
    const { run, addresses, document } = await this.#send(doc, "edit", loaded)
    loaded.doc = { ...loaded.doc, checkpoint: document.checkpoint }
    loaded.buffer.run.goOnFrom(document.checkpoint)
    Object.assign(loaded.resolved, { run, addresses })
    this.served = loaded
  }

  /** @param {Resolved} resolved @param {OwnPoints | null} points @param {LoadedRun | null} shown @returns {Promise<LoadedRun>} */
  async from(resolved, points, shown) {
    const scene = resolved.scene || !shown ? Scene.fromServer(resolved.scene) : shown.scene
    const run = this.newRun(resolved, scene)
    if (!resolved.chunk) run.goOnFrom(resolved.document.checkpoint)
    const deadline = performance.now() + PATIENCE
    const buffer = resolved.chunk
      ? new FrameBuffer(run, resolved.chunk)
      : ((await run.bufferAround(resolved.document.moment, () => performance.now() < deadline)) ??
        /** @type {FrameBuffer} */ (await run.bufferAround(START)))
    this.labPoints = resolved.points ?? this.labPoints
    const doc = { ...resolved.document, points: resolved.points ?? points }
    return { doc, resolved: Object.assign(resolved, { scene: null, chunk: null }), scene, buffer }
  }

  /** @param {Resolved} resolved @param {Scene} scene @param {Values} [twin] changes to the rule */
  newRun(resolved, scene, twin) {
    const ask = (/** @type {object} */ given) => this.connection.ask("frames", { ...given, twin, run: resolved.run })
    return new Run(ask, scene.model.size, scene.train.n)
  }

  /** @param {LabDocument} doc @param {Source} source @param {LoadedRun | null} shown @returns {Promise<Resolved>} */
  async #send(doc, source, shown) {
    const { points, ...rest } = doc
    const document = points === this.#sentPoints ? rest : doc
    this.#sentPoints = undefined
    // Offline, a reply comes from the host's own store, and the service has seen no points.
    const { isOnline } = this.connection
    const resolved = await this.connection.ask("open", { document, source, scene: shown?.scene.id })
    if (isOnline) this.#sentPoints = resolved.points ?? points
    return resolved
  }
}
