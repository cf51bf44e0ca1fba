// The page's state: the document, its history, its run and the player. Parts change it only through actions.js.

import { config } from "lab/config.js"
import * as changes from "lab/document/changes.js"
import { History } from "lab/document/history.js"
import { overlayOf } from "lab/document/lesson.js"
import { Lessons } from "lab/document/lesson-layer.js"
import { needsMet, offeredView } from "lab/document/options.js"
import { viewInForce } from "lab/document/showing.js"
import { isHandEdit } from "lab/playback/moments.js"
import { automaticSpeed } from "lab/playback/speed.js"
import { Twins } from "lab/playback/twins.js"
import { Offline, Refusal, Stale } from "lab/state/connection.js"
import { Notices } from "lab/state/notices.js"
import { nowOf } from "lab/state/now.js"
import { Queue } from "lab/state/queue.js"
import { Replies } from "lab/state/replies.js"
import { Synchronizer } from "lab/state/synchronizer.js"
import { offerUndo } from "lab/state/undo.js"
import { Waiting } from "lab/state/waiting.js"
import { Mistyped } from "lab/typing.js"

/** @import {Source} from "lab/state/run-cache.js" */

export class Lab {
  /** @type {Lesson | null} */
  lesson = null
  lessons = new Lessons(this)
  history = new History()
  replies = new Replies(this)
  twins = new Twins(this)
  onChange = () => {}
  notices = new Notices(() => this.onChange())
  queue = new Queue(
    (job, askedAt) => this.attempt(this.waiting.retry(() => this.sync.reconcile().then(job), askedAt)),
    () => this.onChange(),
  )
  /** Settings that were chosen, and that the service has yet to take. @type {Map<string, any>} */
  pendingSettings = new Map()
  /** How the run that is playing is paced. @type {{tempo: number | null, mayHurry: boolean}} */
  #pace = { tempo: null, mayHurry: false }
  /** The setting whose slider is still being dragged. @type {string | null} */
  #sliding = null

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection
    this.waiting = new Waiting(connection, this.notices)
    this.sync = new Synchronizer(connection, this.notices, (outcome) => this.attempt(outcome))
    connection.onChange = () => {
      this.sync.cache.forgetService()
      this.notices.say("offline", connection.trouble ?? "")
      if (!connection.host.can.engine) this.waiting.giveUp()
      if (!connection.isOnline) return
      this.notices.clear("offline")
      this.waiting.resume()
      this.queue.add(() => {})
    }
  }

  get isLoaded() {
    return this.sync.current !== null
  }

  /** The document, at the moment on screen. */
  get doc() {
    return this.sync.doc
  }

  /** @returns {LabState} */
  get state() {
    return { doc: this.snapshot(), lesson: this.lesson }
  }

  /** The document to keep or pass on, which holds the weights on screen. */
  snapshot() {
    return this.sync.snapshot()
  }

  get resolved() {
    return /** @type {Resolved} */ (this.sync.current?.resolved)
  }

  get scene() {
    return /** @type {Scene} */ (this.sync.current?.scene)
  }

  get player() {
    return this.sync.player
  }

  /** @returns {View} */
  get view() {
    const own = { ...config.viewDefaults, ...this.sync.view }
    const { hide = [], conceal = [] } = overlayOf(this.lesson)
    const view = viewInForce({ ...own, hide: [...own.hide, ...hide], conceal: [...own.conceal, ...conceal] })
    return this.isLoaded ? offeredView(view, this.needsMet, this.scene) : view
  }

  get needsMet() {
    return needsMet(this.scene, this.connection.host.can)
  }

  /** Every setting, once this many visits are made. @param {number} visit @returns {Settings} */
  settingsAt(visit) {
    const threshold = this.doc.settings.threshold ?? this.resolved.defaults.threshold
    return { ...this.resolved.settings, ...changes.editedSettings(this.resolved.changes, visit), threshold }
  }

  /** Whether Step stops at correct points too. */
  get stepsByVisit() {
    const { step_by, ask } = this.view
    // If only mistakes were asked about, the room would know every answer.
    const wanted = step_by === "auto" ? this.scene.isGate || ask === "on" : step_by === "visit"
    return wanted && this.settingsAt(this.player.moment.visit).batch === 1
  }

  /** Frames a second. */
  get speed() {
    const { moment, played } = this.player
    const [chosen, { tempo, mayHurry }] = [this.view.speed, this.#pace]
    const usual =
      overlayOf(this.lesson).speed ?? automaticSpeed(this.scene, this.settingsAt(moment.visit), played, tempo)
    return mayHurry ? Math.max(chosen ?? 0, usual) : (chosen ?? usual)
  }

  get isOnHandEdit() {
    const { doc, player } = this
    if (this.sync.hasPendingChanges) return doc.moment.visit > 0 && changes.handWeights(doc, this.scene) !== null
    return isHandEdit(player.buffer, player.moment)
  }

  /** How the page stands with the service. It is waiting while the first connection or a change is on its way.
   * @returns {"in step" | "waiting" | "offline"} */
  get syncState() {
    const { connection, queue, waiting } = this
    const isConnecting = connection.host.can.engine && !connection.isOnline && connection.trouble === null
    const isChanging = (queue.isBusy || waiting.isWaiting) && !waiting.isStalled
    if (isConnecting || isChanging) return "waiting"
    return connection.isOnline ? "in step" : "offline"
  }

  /** Whether something that was asked for is still on its way. Waiting out an outage does not count. */
  get isWorking() {
    const { syncState, player, replies, twins } = this
    return syncState === "waiting" || player.sought !== null || replies.isWaiting || twins.isWaiting
  }

  /** @returns {Now} */
  now() {
    return nowOf(this)
  }

  /** Shows a document, and leaves the history alone. Call it from the queue.
   * @param {LabDocument} doc @param {Source} source @param {Lesson | null} lesson */
  async show(doc, source, lesson) {
    await this.sync.show(doc, source, lesson?.work)
    this.lesson = lesson
    this.#sliding = null
  }

  /** Shows a document, as one step of Undo. Call it from the queue.
   * @param {LabDocument} doc @param {Source} source @param {Lesson | null} lesson @param {Partial<LabState>} details */
  async open(doc, source, lesson = this.lesson, details = {}) {
    const left = this.isLoaded ? this.state : null
    if (lesson !== this.lesson && left) this.pause()
    await this.show(doc, source, lesson)
    if (!left || (left.lesson === lesson && changes.isSameWork(left.doc, this.doc))) return
    const losesView = Object.keys(left.doc.view).some((name) => !(name in this.doc.view))
    this.history.record({ ...left, restoresView: losesView || doc.view !== left.doc.view, ...details })
    this.notices.clear("undo")
    if (!lesson && !left.lesson && changes.replacesWork(left.doc, this.doc)) offerUndo(this)
  }

  /** Takes over the steps of the page that this tab showed before. @param {History} history */
  continueHistory(history) {
    this.history = new History([...history.past, ...this.history.past], this.history.past.length ? [] : history.future)
  }

  /** Changes the document, after any changes before it. Of waiting changes with one key, only the last is made.
   * @param {string | undefined} key @param {(doc: LabDocument) => LabDocument | null | Promise<LabDocument>} transform */
  change(key, transform) {
    return this.queue.add(async () => {
      const doc = await transform(this.doc)
      if (doc) await this.#edit(doc)
    }, key)
  }

  /** Makes a change, and says what it did beyond what was asked. @param {LabDocument} doc */
  async #edit(doc) {
    const before = this.doc
    await this.open(doc, "edit")
    const words =
      !this.lesson && !this.sync.hasPendingChanges && changes.sideEffects(before, this.doc, this.resolved.settings)
    if (!words) return
    const replaced = this.notices.messages.get("undo")
    offerUndo(this, replaced ? `${replaced} ${words}` : words, replaced ? "Bring it back" : "Undo that")
  }

  /** A slider's values count as one step, up to the one that `isFinal`. @param {string} name @param {any} value */
  async setSetting(name, value, isFinal = true) {
    this.pendingSettings.set(name, value)
    await this.queue.add(async () => {
      const { isOnHandEdit, history, player } = this
      const hasDiverged = player.isAtEnd && player.buffer.run.ending?.status === "diverged"
      const context = { defaults: this.resolved.defaults, isOnHandEdit, hasDiverged }
      const isSameSlide = this.#sliding === name
      const stepsBefore = history.past
      await this.#edit(changes.withSetting(this.doc, name, value, context))
      const hasItsStep = isSameSlide || history.past !== stepsBefore
      if (isSameSlide) history.past = stepsBefore
      this.#sliding = hasItsStep && !isFinal ? name : null
    }, name)
    if (this.pendingSettings.get(name) === value) this.pendingSettings.delete(name)
  }

  /** The view is no part of the work, so this is no step of Undo. @param {Values} values */
  setView(values) {
    this.sync.setView({ ...this.doc.view, ...values })
    this.onChange()
  }

  /** @param {Moment | null} stopAt @param {number | null} tempo see `automaticSpeed`
   * @param {boolean} mayHurry whether it may go faster than the speed that the user chose */
  play(stopAt = null, tempo = null, mayHurry = false) {
    this.#pace = { tempo, mayHurry }
    this.player.play(stopAt)
    this.onChange()
  }

  pause() {
    this.player.pause()
    this.onChange()
  }

  /** @param {Moment} moment */
  seek(moment) {
    return this.attempt(this.player.seek(moment))
  }

  /** Changes made offline have no run until the service is back. A replay has no service, so it drops them. */
  requireRun() {
    if (!this.sync.hasPendingChanges) return
    if (this.connection.host.can.engine) throw new Offline()
    this.sync.discardPendingChanges()
  }

  /** Asks about the run on screen. @param {string} op @param {object} given @param {Watcher} [watcher] */
  ask(op, given, watcher) {
    return this.connection.ask(op, { ...given, run: this.resolved?.run }, watcher)
  }

  /** Waits for something, and tells the user if it fails. @param {unknown} outcome */
  async attempt(outcome) {
    try {
      this.onChange()
      await outcome
    } catch (error) {
      this.report(error)
    }
    this.onChange()
  }

  /** @param {unknown} error */
  report(error) {
    if (error instanceof Refusal || error instanceof Mistyped) this.notices.say("refusal", error.message)
    else if (error instanceof Offline) {
      if (this.connection.host.can.engine) this.notices.tell("The lab is not ready for that yet.")
    } else if (!(error instanceof Stale)) reportError(error)
  }
}
