// What should count in a room. It shares no code with the product.

export class Model {
  /** Each has its rounds, the card on screen, and whether it is revealed. */
  tabs = [{ rounds: [], card: 0, isRevealed: false, isOnline: true, hasEnded: false }]
  /** What the server relays, and the answers to it that wait there. Null while it has no such room. */
  room = null
  isEndKnown = false
  #serials = 0

  constructor(phones) {
    this.phones = Array.from({ length: phones }, () => ({ isOnline: true, sees: null, said: {}, hasEnded: false }))
  }

  roundOf = (tab) => tab.rounds.findLast(({ card }) => card === tab.card)

  show(tab, card, isRevealed) {
    Object.assign(tab, { card, isRevealed })
    if (isRevealed) this.close(tab.rounds.filter((round) => round.card === card))
    else if (!this.roundOf(tab) && !tab.hasEnded) this.ask(tab)
  }

  ask(tab) {
    tab.rounds.push({ serial: this.#serials++, card: tab.card, isClosed: false, votes: {} })
  }

  close(rounds) {
    for (const round of rounds) round.isClosed = true
  }

  /** One tab steers at a time, and the other's rounds are over. */
  handOverTo(tab) {
    for (const other of this.tabs.filter((one) => one !== tab && !one.hasEnded)) {
      this.close(other.rounds)
      other.hasEnded = true
    }
    tab.hasEnded = false
    this.show(tab, tab.card, tab.isRevealed)
  }

  vote(phone, answer) {
    if (phone.sees?.isClosed === false && !phone.hasEnded) phone.said[phone.sees.serial] = answer
  }

  settle() {
    const tab = this.tabs.find(({ hasEnded, isOnline }) => isOnline && !hasEnded)
    if (tab) {
      this.#count(tab)
      const { serial, isClosed } = this.roundOf(tab) ?? {}
      this.room = { serial, isClosed, waiting: this.room?.serial === serial ? (this.room?.waiting ?? {}) : {} }
    }
    for (const [at, phone] of this.phones.entries()) {
      if (!phone.isOnline) continue
      phone.hasEnded = !this.room && (phone.hasEnded || this.isEndKnown)
      if (!this.room) continue
      phone.sees = { serial: this.room.serial, isClosed: this.room.isClosed }
      if (this.room.serial in phone.said) this.room.waiting[at] = phone.said[this.room.serial]
    }
    if (tab) this.#count(tab)
  }

  #count(tab) {
    const round = tab.rounds.find(({ serial }) => serial === this.room?.serial)
    if (round && !round.isClosed) Object.assign(round.votes, this.room.waiting)
  }
}
