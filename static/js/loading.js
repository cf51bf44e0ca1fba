// Loads a feature's script when it is first used. The import map holds every script, so this needs no server.

/** What each script has made, by its path under static/js. @type {Map<string, any>} */
export const loaded = new Map()
/** @type {Map<string, Promise<void>>} */
const pending = new Map()

/** `features/why/best-line.js` exports `bestLine`. @param {string} script */
const exportOf = (script) => script.replace(/.*\/|\.js$/g, "").replace(/-(.)/g, (_, letter) => letter.toUpperCase())

/** Begins to load those that are new, and says whether all are loaded already.
 * @param {string[]} scripts @param {Actions} actions
 * @param {Stage} stage */
export function load(scripts, actions, stage) {
  /** @param {string} script */
  async function make(script) {
    try {
      const module = await import(`lab/${script}`)
      loaded.set(script, await module[exportOf(script)](actions, stage))
    } catch (error) {
      // A script that fails must not hold up the rest of the page.
      loaded.set(script, {})
      reportError(error)
    }
    pending.delete(script)
    actions.redraw()
  }
  const missing = scripts.filter((script) => !loaded.has(script))
  for (const script of missing.filter((script) => !pending.has(script))) {
    pending.set(script, make(script))
    actions.redraw()
  }
  return missing.length === 0
}

export const isLoading = () => pending.size > 0
export const whenLoaded = () => Promise.all(pending.values())
