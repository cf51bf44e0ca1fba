// Tables, the script and the replay, which the service makes from the document on screen.

import { bokehAddress } from "lab/bokeh.js"
import { untouchedPage } from "lab/config.js"
import { without } from "lab/document/changes.js"
import { forOthers } from "lab/document/link.js"
import { download } from "lab/dom.js"
import { withProgress } from "lab/page/long-job.js"

/** @type {Record<string, string[]>} */
const FILES = {
  points: ["points.csv", "text/csv"],
  visits: ["visits.csv", "text/csv"],
  script: ["perceptron_run.py", "text/x-python"],
  replay: ["replay.html", "text/html"],
}

/** This page, with a whole run inside it in place of its host. @param {Resolved} resolved */
async function replayOf(resolved) {
  const page = /** @type {HTMLElement} */ (untouchedPage.cloneNode(true))
  /** @param {string} id @returns {any} */
  const element = (id) => page.querySelector(`#${id}`)
  for (const own of page.querySelectorAll("[data-host]")) own.remove()
  element("opened").textContent = JSON.stringify(resolved).replaceAll("<", "\\u003c")
  element("start").textContent = element("start").textContent.replace(/hosts\/\w+/, "hosts/replay")
  const src = await bokehAddress()
  if (src) {
    element("bokeh").textContent = await (await fetch(src)).text()
    element("bokeh").removeAttribute("data-src")
  }
  return `<!DOCTYPE html>\n${page.outerHTML}`
}

/** A replay always has Train.
 * @param {Resolved} resolved @param {LabDocument} doc @returns {Resolved} */
function forReplay(resolved, { settings, points }) {
  const { hide = [], ...view } = without(resolved.document.view, ["practice", "answers"])
  view.hide = hide.filter((/** @type {string} */ name) => name !== "train")
  // Drawn points know the part of the plane that they were drawn in.
  const drawn = settings.dataset === "own" && points?.window ? { points: forOthers(points) } : {}
  return { ...resolved, ...drawn, document: { ...resolved.document, view } }
}

/** @param {Actions} actions @returns {Part} */
export function fileExport(actions) {
  /** @param {string} kind @param {LabDocument} doc */
  function make(kind, doc) {
    const [name, type] = FILES[kind]
    return withProgress(`Making ${name}…`, async (watcher) => {
      const { text, note } = await actions.ask("export", { kind, document: { ...doc, points: null } }, watcher)
      download(name, kind === "replay" ? await replayOf(forReplay(JSON.parse(text), doc)) : text, type)
      if (note) actions.tell(note)
    })
  }

  /** An export waits for earlier changes, but later changes do not wait for it. @param {string} kind */
  function exportText(kind) {
    actions.pause()
    return new Promise((resolve) => actions.inTurn(({ snapshot }) => resolve(make(kind, snapshot()))))
  }
  return { commands: { exportText } }
}
