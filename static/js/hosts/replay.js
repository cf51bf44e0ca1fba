// A replay: the page holds one whole run, and has no Python behind it.

/** @type {Host} */
export const host = {
  can: { engine: false, address: false, storage: false, gif: false },
  address: null,
  start() {},
  send() {},
}
