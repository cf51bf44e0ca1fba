// Has the service read documents. The latest readings are kept, so that they can be shown again without it.

import { isSameRun } from "lab/document/changes.js"
import { Scene } from "lab/model/scene.js"
import { FrameBuffer } from "lab/playback/frames.js"
import { START } from "lab/playback/moments.js"
import { Run } from "lab/playback/run.js"

/** @import {Connection} from "lab/state/connection.js" */
/** @import {LabDocument, Opened, OwnPoints, Values} from "lab/types.js" */

/** @typedef {{doc: LabDocument, opened: Opened, scene: Scene, buffer: FrameBuffer}} Reading */
/** @typedef {"edit" | "link" | "file"} Source Only a link may hold bad values. */

// Milliseconds to wait for a far moment's frames, before showing the start meanwhile.
const PATIENCE = 1500
const MOST_KEPT = 8

export class Readings {
  /** @type {Reading[]} */
  #kept = []
  /** The points that the service has. @type {OwnPoints | null | undefined} */
  #sentPoints
  /** The reading whose run the service is playing, if any. @type {Reading | null} */
  served = null
  /** @type {OwnPoints | null} */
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
    return this.#kept.find((reading) => isSameRun(reading.doc, doc))
  }

  /** @param {Reading} reading @param {LabDocument | undefined} spared is kept however old it is */
  keep(reading, spared) {
    const others = this.#kept.filter((old) => old !== reading)
    this.#kept = [reading, ...others].filter((old, age) => age < MOST_KEPT || (spared && isSameRun(old.doc, spared)))
  }

  /** @param {LabDocument} doc @param {Source} source @param {Reading | null} shown */
  async read(doc, source, shown) {
    const opened = await this.#send(doc, source, shown)
    const isBuiltIn = source === "file" && opened.settings.dataset !== "own"
    this.served = await this.from(opened, isBuiltIn ? (shown?.doc.points ?? null) : doc.points, shown)
    return this.served
  }

  /** Has the service play a run that the page already holds. @param {Reading} reading */
  async serve(reading) {
    const { run, addresses } = await this.#send({ ...reading.doc, moment: START }, "edit", reading)
    Object.assign(reading.opened, { run, addresses })
    this.served = reading
  }

  /** @param {Opened} opened @param {OwnPoints | null} points @param {Reading | null} shown @returns {Promise<Reading>} */
  async from(opened, points, shown) {
    const scene = opened.scene || !shown ? Scene.fromServer(opened.scene) : shown.scene
    const run = this.newRun(opened, scene)
    const deadline = performance.now() + PATIENCE
    const buffer = opened.chunk
      ? new FrameBuffer(run, opened.chunk)
      : ((await run.bufferAround(opened.document.moment, () => performance.now() < deadline)) ??
        /** @type {FrameBuffer} */ (await run.bufferAround(START)))
    this.labPoints = opened.points ?? this.labPoints
    const doc = { ...opened.document, points: opened.points ?? points }
    return { doc, opened: Object.assign(opened, { scene: null, chunk: null }), scene, buffer }
  }

  /** @param {Opened} opened @param {Scene} scene @param {Values} [twin] changes to the rule */
  newRun(opened, scene, twin) {
    const ask = (/** @type {object} */ given) => this.connection.ask("frames", { ...given, twin, run: opened.run })
    return new Run(ask, scene.model.size, scene.train.n)
  }

  /** @param {LabDocument} doc @param {Source} source @param {Reading | null} shown @returns {Promise<Opened>} */
  async #send(doc, source, shown) {
    const { points, ...rest } = doc
    const document = points === this.#sentPoints ? rest : doc
    this.#sentPoints = undefined
    const opened = await this.connection.ask("open", { document, source, scene: shown?.scene.id })
    this.#sentPoints = opened.points ?? points
    return opened
  }
}
