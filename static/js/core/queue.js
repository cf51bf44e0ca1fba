// Runs jobs one after another, so that each change or step starts from what the one before it left.

export class Queue {
  /** @type {{job: () => unknown, key?: string, done: Promise<void>, finish: () => void}[]} */
  #waiting = []
  isBusy = false

  /** @param {() => void} onProgress @param {(error: unknown) => void} onError */
  constructor(onProgress, onError) {
    this.onProgress = onProgress
    this.onError = onError
  }

  /** A job replaces the last one waiting if they share a key: a moving slider needs only its last value.
   * @param {() => unknown} job @param {string} [key] */
  add(job, key) {
    const last = this.#waiting.at(-1)
    if (key && last?.key === key) {
      last.job = job
      return last.done
    }
    let finish = () => {}
    /** @type {Promise<void>} */
    const done = new Promise((resolve) => {
      finish = resolve
    })
    this.#waiting.push({ job, key, done, finish })
    if (!this.isBusy) this.#work()
    return done
  }

  async #work() {
    this.isBusy = true
    this.onProgress()
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      try {
        await next.job()
      } catch (error) {
        this.onError(error)
      }
      next.finish()
      this.onProgress()
    }
    this.isBusy = false
  }
}
