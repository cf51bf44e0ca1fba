// Keeps the player in step with the document. Without the service, it shows what it can and catches up later.

import { canBeSketched, emptyDocument, handWeights, isSameRun, ownPointsOf } from "lab/document/changes.js"
import { Scene } from "lab/model/scene.js"
import { START } from "lab/playback/moments.js"
import { Player } from "lab/playback/player.js"
import { Offline, Refusal } from "lab/state/connection.js"
import { Readings } from "lab/state/readings.js"

/** @import {Connection} from "lab/state/connection.js" */
/** @import {Notices} from "lab/state/notices.js" */
/** @import {Reading, Source} from "lab/state/readings.js" */
/** @import {LabDocument, Moment, Opened, OwnPoints, Values} from "lab/types.js" */

/** Points that are drawn in place of measured ones have neither their scaling nor their names. @param {Scene} scene */
function unmeasured(scene) {
  if (!scene.isMeasured) return scene
  const none = (/** @type {number} */ width) => ({ mean: Array(width).fill(0), scale: Array(width).fill(1) })
  const units = { scaling: none(scene.features.length), pictureScaling: none(2), scaledAs: "", formulas: [] }
  return new Scene({ ...scene, ...units, axes: ["x₁", "x₂"], areClassesNamed: false, isMeasured: false }, scene.columns)
}

export class Screen {
  /** @type {Reading | null} */
  reading = null
  player = /** @type {Player} */ ({})
  /** Whether the document has moved on from the reading. */
  isAhead = false
  /** Weights that a hand is moving, or has just let go of. @type {number[] | null} */
  hand = null
  /** @type {{points: OwnPoints, scene: Scene} | null} */
  drawn = null
  #doc = emptyDocument()

  /** @param {Connection} connection @param {Notices} notices @param {(outcome: Promise<void>) => unknown} attempt */
  constructor(connection, notices, attempt) {
    this.connection = connection
    this.notices = notices
    this.attempt = attempt
    this.readings = new Readings(connection)
  }

  /** @returns {LabDocument} */
  get doc() {
    if (!this.reading || this.isAhead) return this.#doc
    const { moment, phase } = this.player
    return { ...this.#doc, moment: phase ? { ...moment, phase } : moment }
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
    this.hand = weights
    this.player.holdWeights(weights)
  }

  /** @param {OwnPoints} points */
  draw(points) {
    const scene = this.reading?.scene
    if (scene && this.drawn?.points !== points)
      this.drawn = { points, scene: (points.from_file ? scene : unmeasured(scene)).withPoints(points) }
  }

  /** The document now has these weights or points, or has refused them. @param {number[] | OwnPoints} held */
  letGo(held) {
    if (this.hand === held) this.hand = null
    if (this.isAhead) return
    if (this.player.hold === held) this.player.holdWeights(null)
    if (this.drawn?.points === held) this.drawn = null
  }

  /** @param {Opened} opened */
  async showOpening(opened) {
    const reading = await this.readings.from(opened, null, null)
    this.#showReading(reading, reading.doc)
    this.#announce(opened, null)
  }

  /** @param {LabDocument} doc @param {Source} source @param {LabDocument} [spared] see `Readings.keep` */
  async show(doc, source, spared) {
    const [shown, viewBefore] = [this.reading, this.#doc.view]
    if (shown && source === "edit" && isSameRun(doc, shown.doc)) return this.#showReading(shown, doc, spared)
    try {
      const reading = await this.readings.read(doc, source, shown)
      // The view may have changed while the service was reading.
      const view = source === "edit" && doc.view === viewBefore ? this.#doc.view : reading.doc.view
      const phase = [1, 2].find((told) => told === doc.moment?.phase)
      this.#showReading(reading, { ...reading.doc, view, moment: { ...reading.doc.moment, phase } }, spared)
      this.#announce(reading.opened, shown)
    } catch (error) {
      if (!(error instanceof Offline && shown && source === "edit")) throw error
      const known = this.readings.find(doc)
      if (known) this.#showReading(known, doc, spared)
      else if (canBeSketched(doc, shown.doc, shown.scene)) this.#sketch(doc, shown)
      else throw error
    }
  }

  /** Tells the service what it has missed. */
  async catchUp() {
    const { reading, readings } = this
    if (!reading || !this.connection.isOnline) return
    if (!this.isAhead) return readings.served === reading ? undefined : readings.serve(reading)
    try {
      await this.show(this.#doc, "edit")
    } catch (error) {
      if (error instanceof Refusal) this.returnToReading()
      throw error
    }
  }

  /** Gives up the changes that the service has not read. */
  returnToReading() {
    const { reading, player } = this
    if (reading) this.#showReading(reading, { ...reading.doc, view: this.#doc.view, moment: player.moment })
  }

  /** @param {Reading} reading @param {LabDocument} doc @param {LabDocument} [spared] */
  #showReading(reading, doc, spared) {
    const shown = this.reading
    const isSameScene = shown?.scene === reading.scene
    if (shown) shown.buffer = this.player.buffer
    const { buffer } = reading
    const isFar = !buffer.holds(Math.min(doc.moment.frame, buffer.isComplete ? buffer.last : Infinity))
    /** @type {Moment} */
    const moment = isFar && reading !== shown ? START : isFar ? this.player.moment : doc.moment
    if (!isSameScene) this.hand = null
    if (!shown) this.player = new Player(buffer, moment)
    else if (reading !== shown || this.isAhead || moment !== this.player.moment) {
      this.player.load(buffer, moment, isSameScene, this.hand)
    }
    if (this.isAhead || this.drawn?.points === doc.points) this.drawn = null
    const { recommend: _answered, ...read } = doc
    this.#doc = read
    this.reading = reading
    this.isAhead = false
    this.readings.keep(reading, spared)
    this.notices.clear("refusal")
    if (isFar) this.attempt(this.player.seek(doc.moment))
  }

  /** @param {LabDocument} doc @param {Reading} shown */
  #sketch(doc, { doc: read, scene }) {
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
    this.isAhead = true
  }

  /** @param {Opened} opened @param {Reading | null} before */
  #announce({ notes, fileNotes = [], problems }, before) {
    const isNewData = !before || ownPointsOf(before.doc)?.axes !== ownPointsOf(this.#doc)?.axes
    const news = [...fileNotes, ...notes.filter((note) => isNewData || !before.opened.notes.includes(note))]
    if (before?.scene !== this.reading?.scene || before?.opened.notes.some((note) => !notes.includes(note))) {
      this.notices.clear("passing")
    }
    if (problems.length) this.notices.say("link", `${problems.join(" ")} The rest of the link applies.`)
    if (news.length) this.notices.tell(news.join(" "))
  }
}
