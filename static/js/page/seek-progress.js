// A progress bar while a far moment of the run is being worked out.

import { withProgress } from "lab/page/long-job.js"

// In milliseconds: how long a seek must last to be mentioned, and how often it is checked.
const [PATIENCE, INTERVAL] = [500, 100]

const nextCheck = () => new Promise((resolve) => setTimeout(resolve, INTERVAL))

/** @param {Actions} actions @returns {Part} */
export function seekProgress(actions) {
  let isWatching = false

  /** @param {Required<Watcher>} watcher */
  async function follow({ signal, onProgress }) {
    signal.addEventListener("abort", actions.cancelSeek)
    for (; actions.now().sought; await nextCheck()) onProgress(actions.now().seekProgress)
  }

  return {
    async show({ sought }) {
      if (isWatching || !sought) return
      isWatching = true
      for (let waited = 0; waited < PATIENCE && actions.now().sought; waited += INTERVAL) await nextCheck()
      if (actions.now().sought) await withProgress("Training up to that moment…", follow)
      isWatching = false
    },
  }
}
