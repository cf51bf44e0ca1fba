// Says why the run is not where it was asked to be: a far moment is being worked out, or the server is busy.

import { withProgress } from "lab/page/long-job.js"

// In milliseconds: how long a seek, and a busy server, must last to be mentioned, and how often they are checked.
const [SEEK_PATIENCE, CROWD_PATIENCE, INTERVAL] = [500, 2000, 100]
const CROWDED = "The server is busy with other pages, so training is slower. The results are the same."

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds))

/** @param {Actions} actions @returns {Part} */
export function playbackStatus(actions) {
  /** Acts once a condition has held for a while, and does not begin again until that is done.
   * @param {(now: Now) => unknown} holds @param {number} patience @param {() => Promise<void>} act */
  function whenLasting(holds, patience, act) {
    let isWatching = false
    return async (/** @type {Now} */ now) => {
      if (isWatching || !holds(now)) return
      isWatching = true
      for (let waited = 0; waited < patience && holds(actions.now()); waited += INTERVAL) await sleep(INTERVAL)
      if (holds(actions.now())) await act()
      isWatching = false
    }
  }

  const showSeek = () =>
    withProgress("Training up to that moment…", async ({ signal, onProgress }) => {
      signal.addEventListener("abort", actions.cancelSeek)
      for (; actions.now().sought; await sleep(INTERVAL)) onProgress(actions.now().seekProgress)
    })

  /** Once for each spell of training: it may be dismissed, and one quick reply among slow ones does not end it. */
  async function showCrowd() {
    actions.say("crowded", CROWDED)
    for (let free = 0; free < CROWD_PATIENCE && actions.now().isPlaying; await sleep(INTERVAL))
      free = actions.now().isHeldBack ? 0 : free + INTERVAL
    actions.say("crowded")
  }

  const watches = [
    whenLasting((now) => now.sought, SEEK_PATIENCE, showSeek),
    whenLasting((now) => now.isHeldBack, CROWD_PATIENCE, showCrowd),
  ]
  return { show: (now) => void watches.map((watch) => watch(now)) }
}
