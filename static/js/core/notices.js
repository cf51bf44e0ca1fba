// Messages over the picture. Each has a key, and a new one replaces the old one of its key.

const READING_TIME = { atLeast: 4000, aCharacter: 55 } // milliseconds

export class Notices {
  /** @type {Map<string, string>} */
  messages = new Map()
  #timer = 0

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange
  }

  /** Stays until it is cleared. @param {string} key @param {string} text */
  say(key, text) {
    if (this.messages.get(key) === text) return
    this.messages.set(key, text)
    this.onChange()
  }

  /** Goes away by itself. @param {string} text */
  tell(text) {
    this.say("passing", text)
    clearTimeout(this.#timer)
    const time = READING_TIME.atLeast + READING_TIME.aCharacter * text.length
    this.#timer = setTimeout(() => this.clear("passing"), time)
  }

  /** @param {string} key */
  clear(key) {
    if (this.messages.delete(key)) this.onChange()
  }
}
