// Runs jobs one after another, so that each change or step starts from what the one before it left.

export class Queue {
  /** @type {{job: () => unknown, askedAt: number, key?: string, done: Promise<void>, finish: () => void}[]} */
  #waiting = []
  isBusy = false

  /** @param {(job: () => unknown, askedAt: number) => Promise<void>} run deals with a job's errors @param {() => void} onProgress */
  constructor(run, onProgress) {
    this.run = run
    this.onProgress = onProgress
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
    this.#waiting.push({ job, askedAt: performance.now(), key, done, finish })
    if (!this.isBusy) this.#work()
    return done
  }

  async #work() {
    this.isBusy = true
    this.onProgress()
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      await this.run(next.job, next.askedAt)
      next.finish()
      this.onProgress()
    }
    this.isBusy = false
  }
}
