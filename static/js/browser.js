// What a browser may refuse: its storage can be full, turned off, or barred inside a frame.

/** Where the tab keeps its room, so that a reload finds it again. */
export const roomKey = () => `perceptron-lab room ${location.pathname}`

/** What `use` gives, or null if it throws. @template T @param {() => T} use */
export function orNull(use) {
  try {
    return use()
  } catch {
    return null
  }
}

/** Keeps a value as JSON, and says whether it could. @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {unknown} value */
export const save = (storage, key, value) => orNull(() => window[storage].setItem(key, JSON.stringify(value))) !== null

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key */
export const saved = (storage, key) => orNull(() => JSON.parse(window[storage].getItem(key) ?? "null"))
