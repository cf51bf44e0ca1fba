// What a phone remembers of a room, so that it counts once, in any tab and after any reload.

import { save, saved } from "lab/browser.js"

const KEY = "perceptron-lab rooms"
const [ROOMS_KEPT, ANSWERS_KEPT] = [5, 200]

/** @typedef {{counted: number[] | null, remark: string}} Receipt The answer that the teacher's page has counted. */
/** @typedef {{round: string, answer: number[], receipt?: Receipt}} Given */
/** @typedef {{code: string, member: number, seal: number | null, answers: Given[], hasEnded?: boolean}} Membership */

/** Storage may be turned off. The phone then counts once for as long as its page stays open. @returns {Membership[]} */
const stored = () => saved("localStorage", KEY) ?? []

export class Memory {
  /** @type {Membership} */
  #own
  #isStored = true

  /** @param {string} code */
  constructor(code) {
    const [high, low] = crypto.getRandomValues(new Uint32Array(2))
    this.#own = { code, member: (high >>> 11) * 2 ** 32 + low, seal: null, answers: [] }
  }

  /** Another tab may have changed it. */
  get membership() {
    if (this.#isStored) this.#own = stored().find(({ code }) => code === this.#own.code) ?? this.#own
    return this.#own
  }

  /** @param {string} round */
  given(round) {
    return this.membership.answers.find((given) => given.round === round)
  }

  /** @param {Given} given */
  give(given) {
    const others = this.membership.answers.filter(({ round }) => round !== given.round)
    this.keep({ answers: [...others, given].slice(-ANSWERS_KEPT) })
  }

  /** @param {Partial<Membership>} changes */
  keep(changes) {
    this.#own = { ...this.membership, ...changes }
    const others = stored().filter(({ code }) => code !== this.#own.code)
    if (!save("localStorage", KEY, [...others, this.#own].slice(-ROOMS_KEPT))) this.#isStored = false
  }
}
