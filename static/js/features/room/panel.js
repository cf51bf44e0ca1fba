// The room on the projector: how to join, how many have answered, and the teacher's buttons.

import { isThisComputer } from "lab/document/stored-work.js"
import { button, byId, html, put, set } from "lab/dom.js"
import { REASONS } from "lab/features/room/socket.js"
import { grouped } from "lab/numbers.js"

/** @import {Teacher} from "lab/features/room/teacher.js" */

/**
 * @typedef {object} Showing
 * @property {number | null} answered null where nothing is asked
 * @property {string} question one that no card shows
 * @property {unknown} results markup, once the answers are shown
 * @property {string[][]} moves each button's command, words and value
 */

const START_FOR_A_CLASS = html`Phones cannot reach this lab. For a class, start it with <code>perceptron-lab</code> <code>--classroom</code>`
const AFTER_THE_END = [
  ["saveCounts", "Save the counts (CSV)"],
  ["reopenRoom", "Open it again"],
  ["discardRoom", "Discard it"],
  ["foldRoom", "Fold away"],
]
const BEFORE_DISCARDING = [
  ["saveCounts", "Save the counts (CSV)"],
  ["settleDiscard", "Discard them", "discard"],
  ["settleDiscard", "Cancel"],
]
const UNSTORED = "This browser's storage is full or turned off, so a reload could lose the room."

/** Where phones can open this lab, if anywhere. @param {Now} now @param {string | undefined} chosen in Share */
function baseOf({ address, resolved: { addresses } }, chosen) {
  if (!isThisComputer(location.href)) return address
  return addresses.find((one) => one === chosen) ?? addresses[0] ?? null
}

export class Panel {
  /** Whether the code fills the screen. */
  isEnlarged = false
  /** What the teacher is being asked to confirm. @type {(() => void) | null} */
  #pendingDiscard = null
  #teacher

  /** @param {Teacher} teacher */
  constructor(teacher) {
    this.#teacher = teacher
    byId("share").append(byId("room-offer"))
    byId("figures").append(byId("room"))
    byId("room-offer").hidden = false
  }

  /** Asks first if answers would be lost. @param {() => void} discard */
  confirmDiscard(discard) {
    const { record } = this.#teacher
    if (!record?.hasUnsaved) return discard()
    this.#pendingDiscard = discard
    record.isFolded = false
  }

  /** @param {boolean} isConfirmed */
  settleDiscard(isConfirmed) {
    if (isConfirmed) this.#pendingDiscard?.()
    this.#pendingDiscard = null
  }

  /** @param {Now} now @param {Showing} showing */
  show(now, { answered, question, results, moves }) {
    const { record, trouble, isStored } = this.#teacher
    const base = baseOf(now, record?.address)
    const isOpen = Boolean(record && !record.ended)
    put("open-room", isOpen ? "Show the room" : "Open a room")
    put("room-offer-note", base ? "Your class answers on their phones." : START_FOR_A_CLASS)
    set(byId("room"), "hidden", !record)
    document.documentElement.classList.toggle("has-room", isOpen)
    document.documentElement.classList.toggle("room-unfolded", Boolean(record && !record.isFolded))
    if (!record) return

    const { code, ended, isFolded } = record
    const members = grouped(this.#teacher.memberCount)
    const [count, verb] =
      answered === null
        ? [members, members === "1" ? "has joined" : "have joined"]
        : [`${grouped(answered)} of ${members}`, "have answered"]
    const look = isFolded ? "folded" : this.isEnlarged && isOpen ? "enlarged" : results ? "results" : ""
    set(byId("room"), "className", `card borderless ${look}`)
    set(byId("room-inside"), "hidden", isFolded)
    set(byId("room-folded"), "hidden", !isFolded)
    put("room-folded", isFolded && `Room ${code} · ${ended ? "ended" : `${count} ${verb}`}`)
    set(byId("room-joining"), "hidden", !isOpen || !code)
    set(byId("room-more"), "hidden", !isOpen)
    put("room-enlarge", this.isEnlarged ? "Shrink the code" : "Enlarge the code")
    // The gap between the halves is a margin, so that a copy of the code has no space in it.
    const halves = [code.slice(0, 4), code.slice(4)].map((half) => html`<span>${half}</span>`)
    put("room-code", code && html`<p role="group" aria-label="Room code">${halves}</p>`)
    const place = `${base ?? now.address}join`.replace(/^https?:\/\//, "").split(/(?<=[/.])(?=[a-z])/)
    put(
      "room-address",
      place.map((part) => html`${part}<wbr>`),
    )
    const image = base && code && now.replies.get("qr", { link: `${base}?room=${code}` }).value
    const qr = html`<button class="fills" data-action="enlargeCode" title="Larger or smaller"><img class="fills" src="${image}" alt="Scan to join"></button>`
    put("room-qr", base ? image && qr : html`<p>${START_FOR_A_CLASS}</p>`)
    const reason = ended ?? trouble
    const discarding = `The last room's counts are ${record.hasUnsaved ? "not saved" : "saved"}.`
    put("room-trouble", this.#pendingDiscard ? discarding : reason ? REASONS[reason].words : !isStored && UNSTORED)
    put("room-question", isOpen && question)
    put("room-results", !this.#pendingDiscard && results)
    put("room-count", !ended && (code ? html`<b>${count}</b> <span>${verb}</span>` : "Opening…"))
    const buttons = this.#pendingDiscard ? BEFORE_DISCARDING : ended ? AFTER_THE_END : moves
    put(
      "room-moves",
      buttons.map(([command, words, value]) => button(command, words, value)),
    )
  }
}
