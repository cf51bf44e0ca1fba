// The tabs as one part, in which only the open one is at work.

import { makeOptions } from "lab/document/options.js"

/** @import {Actions, Now, Part} from "lab/types.js" */

/** @param {Actions} actions @returns {Promise<Part & {open: (now: Now) => Part}>} */
export async function tabs(actions) {
  /** @type {Record<string, Part>} */
  const table = await makeOptions("tab", actions)
  const open = (/** @type {Now} */ now) => table[now.view.tab]
  return {
    open,
    show: (now) => open(now).show?.(now),
    paint: (now) => open(now).paint?.(now),
    draw: (now, viewport, sketch) => open(now).draw?.(now, viewport, sketch),
    hidesRun: (now) => open(now).hidesRun?.(now) ?? false,
    commands: Object.assign({}, ...Object.values(table).map((tab) => tab.commands)),
  }
}
