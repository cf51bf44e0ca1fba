// Keeps the player in step with the document. Without the service, it shows what it can and catches up later.

import {
  canBePreviewed,
  editedSettings,
  emptyDocument,
  handWeights,
  isSameRun,
  ownPointsOf,
  without,
} from "lab/document/changes.js"
import { checkpointAt, checkpointBefore } from "lab/document/checkpoint.js"
import { Scene } from "lab/model/scene.js"
import { START } from "lab/playback/moments.js"
import { Player } from "lab/playback/player.js"
import { Offline, Refusal } from "lab/state/connection.js"
import { RunCache } from "lab/state/run-cache.js"

/** @import {LoadedRun, Source} from "lab/state/run-cache.js" */

/** Points that are drawn in place of measured ones have neither their scaling nor their names. @param {Scene} scene */
function unmeasured(scene) {
  if (!scene.isMeasured) return scene
  const none = (/** @type {number} */ width) => ({ mean: Array(width).fill(0), scale: Array(width).fill(1) })
  const units = { scaling: none(scene.features.length), pictureScaling: none(2), scaledAs: "", formulas: [] }
  return new Scene({ ...scene, ...units, axes: ["x₁", "x₂"], areClassesNamed: false, isMeasured: false }, scene.columns)
}

export class Synchronizer {
  /** @type {LoadedRun | null} */
  current = null
  player = /** @type {Player} */ ({})
  /** Whether the document has changes that were made offline, which `current` lacks. */
  hasPendingChanges = false
  /** Weights that a hand is moving, or has just let go of. @type {number[] | null} */
  heldWeights = null
  /** Points being drawn, which the service has yet to read. @type {{points: OwnPoints, scene: Scene} | null} */
  drawn = null
  #doc = emptyDocument()

  /** @param {Connection} connection @param {Notices} notices @param {(outcome: Promise<void>) => unknown} attempt */
  constructor(connection, notices, attempt) {
    this.connection = connection
    this.notices = notices
    this.attempt = attempt
    this.cache = new RunCache(connection)
  }

  /** @returns {LabDocument} */
  get doc() {
    if (!this.current || this.hasPendingChanges) return this.#doc
    const { moment, phase } = this.player
    const { checkpoint } = this.current.doc
    return { ...this.#doc, moment: phase ? { ...moment, phase } : moment, ...(checkpoint && { checkpoint }) }
  }

  /** The document with a checkpoint at the moment on screen. `doc` keeps the one that its run was loaded with, since
   * the service knows the way from there. The step is exact, and needs none. @returns {LabDocument} */
  snapshot() {
    const { current, player } = this
    if (!current || this.hasPendingChanges) return this.doc
    const doc = { ...this.#doc, moment: this.doc.moment }
    const { settings, changes } = current.resolved
    const checkpoint = checkpointBefore(player.buffer, player.moment.frame)
    if (!checkpoint) return (current.doc.checkpoint?.frame ?? Infinity) < doc.moment.frame ? this.doc : doc
    const rule = { ...settings, ...editedSettings(changes, checkpoint.visit - 1) }
    return current.scene.model.head(rule).outputsClass ? doc : { ...doc, checkpoint }
  }

  /** Whether the run on screen is this document's, down to the weights that it holds. @param {LabDocument} doc */
  #isOnScreen(doc) {
    if (!this.current || !isSameRun(doc, this.current.doc)) return false
    const { checkpoint } = doc
    if (checkpoint?.weights === this.current.doc.checkpoint?.weights) return true
    return (
      checkpoint !== undefined && checkpoint.weights === checkpointAt(this.player.buffer, checkpoint.frame)?.weights
    )
  }

  /** The view parameters that were chosen. */
  get view() {
    return Object.fromEntries(Object.entries(this.#doc.view).filter(([, value]) => value !== undefined))
  }

  /** @param {Values} view */
  setView(view) {
    this.#doc = { ...this.#doc, view }
  }

  /** @param {number[]} weights */
  hold(weights) {
    this.heldWeights = weights
    this.player.holdWeights(weights)
  }

  /** @param {OwnPoints} points */
  draw(points) {
    const scene = this.current?.scene
    if (scene && this.drawn?.points !== points)
      this.drawn = { points, scene: (points.from_file ? scene : unmeasured(scene)).withPoints(points) }
  }

  /** The document now has these weights or points, or has refused them. @param {number[] | OwnPoints} held */
  letGo(held) {
    if (this.heldWeights === held) this.heldWeights = null
    if (this.hasPendingChanges) return
    if (this.player.hold === held) this.player.holdWeights(null)
    if (this.drawn?.points === held) this.drawn = null
  }

  /** @param {Resolved} resolved */
  async showFirstScene(resolved) {
    const loaded = await this.cache.from(resolved, null, null)
    this.#showRun(loaded, loaded.doc)
    this.#announce(resolved, null)
  }

  /** @param {LabDocument} doc @param {Source} source @param {LabDocument} [spared] see `RunCache.keep` */
  async show(doc, source, spared) {
    const [shown, viewBefore] = [this.current, this.#doc.view]
    if (shown && source === "edit" && this.#isOnScreen(doc)) return this.#showRun(shown, doc, spared)
    try {
      const loaded = await this.cache.read(doc, source, shown)
      const view = source === "edit" && doc.view === viewBefore ? this.#viewAfter(doc, loaded.doc) : loaded.doc.view
      this.#showRun(loaded, { ...loaded.doc, view }, spared)
      this.#announce(loaded.resolved, shown)
    } catch (error) {
      if (!(error instanceof Offline && shown && source === "edit")) throw error
      const known = this.cache.find(doc)
      if (known) this.#showRun(known, doc, spared)
      else if (canBePreviewed(doc, shown.doc, shown.scene)) this.#preview(doc, shown)
      else throw error
    }
  }

  /** The view may have changed while the service was reading, so only what the service took out is taken out.
   * @param {LabDocument} sent @param {LabDocument} received */
  #viewAfter(sent, received) {
    const dropped = Object.keys(sent.view).filter((name) => sent.view[name] && !(name in received.view))
    return dropped.length ? without(this.#doc.view, dropped) : this.#doc.view
  }

  /** Sends the service the run on screen, or the changes that were made offline. */
  async reconcile() {
    const { current: loaded, cache } = this
    if (!loaded || !this.connection.isOnline) return
    if (!this.hasPendingChanges) return cache.served === loaded ? undefined : cache.serve(loaded, this.snapshot())
    try {
      await this.show(this.#doc, "edit")
    } catch (error) {
      if (error instanceof Refusal) this.discardPendingChanges()
      throw error
    }
  }

  /** Gives up the changes that the service has not read. */
  discardPendingChanges() {
    const { current: loaded, player } = this
    if (loaded) this.#showRun(loaded, { ...loaded.doc, view: this.#doc.view, moment: player.moment })
  }

  /** @param {LoadedRun} loaded @param {LabDocument} doc @param {LabDocument} [spared] */
  #showRun(loaded, doc, spared) {
    const shown = this.current
    const isSameScene = shown?.scene === loaded.scene
    if (shown) shown.buffer = this.player.buffer
    const { buffer } = loaded
    const isFar = !buffer.holds(Math.min(doc.moment.frame, buffer.isComplete ? buffer.last : Infinity))
    // While a far moment is fetched, another run shows its start, and the same run stays where it is.
    /** @type {Moment} */
    const meanwhile = loaded === shown ? this.player.moment : START
    const moment = isFar ? meanwhile : doc.moment
    if (!isSameScene) this.heldWeights = null
    if (!shown) this.player = new Player(buffer, moment)
    else if (loaded !== shown || this.hasPendingChanges || moment !== this.player.moment) {
      this.player.load(buffer, moment, isSameScene, this.heldWeights)
    }
    if (this.hasPendingChanges || this.drawn?.points === doc.points) this.drawn = null
    const { recommend: _answered, checkpoint: _inTheRun, ...read } = doc
    this.#doc = read
    this.current = loaded
    this.hasPendingChanges = false
    this.cache.keep(loaded, spared)
    this.notices.clear("refusal")
    if (isFar) this.attempt(this.player.seek(doc.moment))
  }

  /** @param {LabDocument} doc @param {LoadedRun} shown */
  #preview(doc, { doc: read, scene }) {
    const { player } = this
    const { buffer } = player
    const { visit } = doc.moment
    const points = ownPointsOf(doc)
    if (points && points !== ownPointsOf(read)) this.draw(points)
    else this.drawn = null
    const weights = handWeights(doc, scene) ?? (buffer.first > 0 ? Array.from(buffer.run.start) : null)
    player.load(buffer, { frame: visit && buffer.frameAtVisit(visit), visit }, true, weights)
    player.pause()
    this.#doc = doc
    this.hasPendingChanges = true
  }

  /** @param {Resolved} resolved @param {LoadedRun | null} before */
  #announce({ notes, fileNotes = [], problems }, before) {
    const isNewData = !before || ownPointsOf(before.doc)?.axes !== ownPointsOf(this.#doc)?.axes
    const news = [...fileNotes, ...notes.filter((note) => isNewData || !before.resolved.notes.includes(note))]
    if (before?.scene !== this.current?.scene || before?.resolved.notes.some((note) => !notes.includes(note))) {
      this.notices.clear("passing")
    }
    if (problems.length) this.notices.say("link", `${problems.join(" ")} The rest of the link applies.`)
    if (news.length) this.notices.tell(news.join(" "))
  }
}
