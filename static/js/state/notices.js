// Messages to the user. Each has a key, and a new one replaces the old one of its key.

/** @typedef {{words: string, act: () => unknown}} Offer A button on a notice, such as Undo or Cancel. */

const READING_TIME = { atLeast: 4000, aCharacter: 55 } // milliseconds

export class Notices {
  /** @type {Map<string, string>} */
  messages = new Map()
  /** @type {Map<string, Offer | undefined>} */
  offers = new Map()
  /** @type {Map<string, number>} */
  #timers = new Map()

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange
  }

  /** Stays until it is cleared. @param {string} key @param {string} text @param {Offer} [offer] */
  say(key, text, offer) {
    this.offers.set(key, offer)
    if (this.messages.get(key) === text) return
    this.messages.set(key, text)
    this.onChange()
  }

  /** Goes away by itself. @param {string} text @param {string} key @param {Offer} [offer] */
  tell(text, key = "passing", offer = undefined) {
    this.say(key, text, offer)
    clearTimeout(this.#timers.get(key))
    const time = READING_TIME.atLeast + READING_TIME.aCharacter * text.length
    this.#timers.set(
      key,
      setTimeout(() => this.clear(key), time),
    )
  }

  /** @param {string} key */
  clear(key) {
    this.offers.delete(key)
    if (this.messages.delete(key)) this.onChange()
  }
}
