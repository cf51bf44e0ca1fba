// A notice for each long job, with its progress and a Cancel button.

import { byId, html } from "lab/dom.js"

/**
 * Shows the bar for as long as `work` takes. The work passes the watcher to `connection.ask`, or minds it itself.
 * @template T @param {string} words @param {(watcher: Required<Watcher>) => Promise<T>} work @returns {Promise<T>}
 */
export async function withProgress(words, work) {
  const row = Object.assign(document.createElement("div"), { className: "notice spread grows long-job" })
  row.innerHTML = html`<span>${words}</span><progress aria-label="${words}"></progress><button>Cancel</button>`.text
  const [, bar, cancel] = /** @type {any} */ (row.children)
  const controller = new AbortController()
  cancel.addEventListener("click", () => controller.abort())
  byId("long-jobs").append(row)
  try {
    return await work({ signal: controller.signal, onProgress: (share) => bar.setAttribute("value", share) })
  } finally {
    row.remove()
  }
}
