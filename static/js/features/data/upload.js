// Opening a data file or pasted cells. The service keeps the file while the dialog is open: see uploads.py.

import { config } from "lab/config.js"
import { all, byId, onFile, openDialog, put } from "lab/dom.js"
import { outcomeOf, showChoices, withChoice, withRole } from "lab/features/data/upload-choices.js"
import { base64Of } from "lab/model/packing.js"
import { Offline, Refusal } from "lab/state/connection.js"

/** @import {Preview} from "lab/features/data/upload-choices.js" */

/**
 * @typedef {object} Upload
 * @property {Blob} file
 * @property {Values} choices
 * @property {Preview} preview
 * @property {AbortController} ended
 * @property {boolean} [isSent]
 * @property {boolean} [isBeingRead]
 */

// Small enough for any host's messages, and for Escape to take effect soon on a slow network.
const PIECE_BYTES = 2 ** 19

/** Sends the file first, unless the service has it.
 * @param {Actions} actions @param {Upload} upload @param {object} question @returns {Promise<Preview>} */
async function askAbout(actions, upload, question) {
  const { file, ended } = upload
  /** @param {object} given @param {string} news */
  const ask = (given, news) => {
    if (!ended.signal.aborted) put("reading", news)
    return actions.ask("upload", given, { signal: ended.signal })
  }
  if (file.size > config.maxBytes) {
    const limit = `${config.maxBytes / 2 ** 20} MB`
    throw new Refusal(`That is larger than the limit of ${limit}, so save only the rows and columns that you need.`)
  }
  let reply = upload.isSent ? await ask(question, "Reading…") : null
  for (let at = 0; !reply?.choices; at = reply.needsFile ? 0 : at + PIECE_BYTES) {
    const content = await base64Of(file.slice(at, at + PIECE_BYTES)).catch(() => {
      throw new Refusal("The file cannot be read. If it was changed or moved, open it again.")
    })
    reply = await (at + PIECE_BYTES < file.size
      ? ask({ content, at }, `Opening… ${Math.round((100 * at) / file.size)}%`)
      : ask({ content, at, ...question }, "Reading…"))
  }
  upload.isSent = true
  return reply
}

/** @param {Actions} actions @returns {Part} */
export function upload(actions) {
  const dialog = byId("columns")
  /** @type {Upload | null} */
  let open = null
  /** The last file whose points were used. @type {Upload | null} */
  let used = null
  /** The choices for the file that is about to be picked. @type {Values} */
  let wanted = {}

  /** Waits out a lost connection. @param {Upload} upload @param {boolean} wantsPoints @returns {Promise<Preview>} */
  async function previewOf(upload, wantsPoints) {
    const { choices, preview, ended } = upload
    /** @param {string} problem */
    const failed = (problem) => ({ ...preview, choices, count: 0, problem })
    const ask = () =>
      askAbout(actions, upload, { choices, wants_points: wantsPoints }).catch((error) => {
        if (error instanceof Refusal) return failed(error.message)
        if (error instanceof Offline) put("reading", "Reading goes on as soon as the lab is ready.")
        throw error
      })
    return (await actions.whenReady(ask, ended.signal)) ?? failed("The lab could not be reached.")
  }

  /** One request is under way at a time. Choices made meanwhile go with the next. @param {Upload} upload */
  async function read(upload, wantsPoints = false) {
    const isUnderWay = upload.isBeingRead
    upload.isBeingRead = true
    showChoices(upload.preview, upload.choices, true)
    if (isUnderWay) return
    put("reading", "Reading…")
    for (let sent = null; sent !== upload.choices; ) {
      const isFirst = sent === null
      sent = upload.choices
      const preview = await previewOf(upload, wantsPoints && isFirst)
      if (upload.ended.signal.aborted) return
      if (sent === upload.choices) upload.preview = preview
    }
    Object.assign(upload, { choices: upload.preview.choices, isBeingRead: false })
    showChoices(upload.preview, upload.choices, false)
    put("reading", outcomeOf(upload.preview))
  }

  /** @param {Blob} file @param {Values} choices */
  async function begin(file, choices = {}) {
    if (file instanceof File && file.name.toLowerCase().endsWith(".json")) return actions.openSaved(file)
    open?.ended.abort()
    open = { file, choices, preview: { choices: {} }, ended: new AbortController() }
    byId("paste").close()
    if (!dialog.open) openDialog(dialog.id, "use-points")
    byId("find-column").value = ""
    await read(open)
    all("#preview [data-role=label]")[0]?.scrollIntoView({ block: "nearest", inline: "nearest" })
  }

  /** @param {Values} choices */
  function pick(choices) {
    wanted = choices
    byId("data-file").click()
  }

  /** @param {HTMLInputElement} control @param {string} value */
  function choose({ dataset: { choice, column } }, value) {
    if (!open || !(choice || column)) return
    const { choices, preview } = open
    open.choices = column
      ? withRole(choices, preview.columns ?? [], column, value)
      : withChoice(choices, choice ?? "", value)
    actions.attempt(read(open))
  }

  dialog.addEventListener("change", (/** @type {any} */ { target }) => choose(target, target.value))
  dialog.addEventListener("click", (/** @type {any} */ { target }) => {
    if (target.matches("button, th")) choose(target, target.value ?? "label")
  })
  byId("find-column").addEventListener(
    "input",
    () => open && showChoices(open.preview, open.choices, Boolean(open.isBeingRead)),
  )
  dialog.addEventListener("close", () => {
    if (dialog.open) return
    open?.ended.abort()
    open = null
    // If the connection is lost, the service has dropped the file already.
    actions.ask("close_upload", {}).catch(() => {})
  })
  onFile("data-file", (file) => actions.attempt(begin(file, wanted)))
  // Left to itself, the browser would leave the page to show a dropped file.
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault())
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0]
    if (!file) return
    event.preventDefault()
    actions.attempt(begin(file))
  })

  return {
    commands: {
      pickData: () => pick({}),
      /** Saved work does not hold the columns that were left out, so the file may have to be picked again. */
      useAllColumns(_, { ownPoints }) {
        /** @param {OwnPoints | null | undefined} points */
        const outline = (points) => JSON.stringify([points?.axes, points?.unused, points?.rows.length])
        if (!used || outline(used.preview.points) !== outline(ownPoints)) return pick({ inputs: "all" })
        return begin(used.file, withChoice(used.choices, "inputs", "all"))
      },
      paste() {
        openDialog("paste", "pasted")
        // Cells that were never used are kept, to be corrected. A new paste replaces them.
        byId("pasted").select()
      },
      // As a file, since JSON would double each quotation mark, and again on each layer beneath.
      readPasted: () => begin(new Blob([byId("pasted").value])),
      async usePoints() {
        const upload = open
        if (!upload?.preview.count || upload.isBeingRead) return
        // In turn, so that the page counts as busy until it has the points.
        await actions.inTurn(() => read(upload, true))
        const points = upload === open && upload.preview.points
        if (!points) return
        used = upload
        if (!(upload.file instanceof File)) byId("pasted").value = ""
        dialog.close()
        // Of many columns, the picture would show only a slice.
        const { figures } = actions.now().view
        if (points.inputs && actions.now().doc.view.figures && figures.includes("picture"))
          actions.setView({ figures: figures.map((name) => (name === "picture" ? "fit" : name)) })
        actions.setView({ tab: "step" })
        actions.say("link", "")
        return actions.setPoints(points, true)
      },
    },
  }
}
