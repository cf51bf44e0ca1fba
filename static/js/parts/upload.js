// Opening a data file or pasted cells: the preview, and the choice of columns and classes.

import { config } from "lab/config.js"
import { without } from "lab/core/changes.js"
import { Refusal } from "lab/core/connection.js"
import { base64Of } from "lab/core/packing.js"
import { all, byId, html, onFile, put, table } from "lab/dom.js"
import { counted } from "lab/numbers.js"
import { openSaved } from "lab/parts/sharing.js"
import { clipped } from "lab/picture/backdrop.js"

/** @import {Lab} from "lab/core/lab.js" */
/** @import {OwnPoints, Part, Values} from "lab/types.js" */

const COLUMNS = ["x1", "x2", "label"]
const PREVIEWED_COLUMNS = 40

/** @param {Blob} file */
function checkSize(file) {
  if (file.size <= config.maxBytes) return
  throw new Refusal(
    `That is larger than the limit of ${config.maxBytes / 2 ** 20} MB, so save only the rows and columns that you need.`,
  )
}

/** @param {Lab} lab @param {(points: OwnPoints, isNew: boolean) => Promise<void>} replacePoints @returns {Part} */
export function upload(lab, replacePoints) {
  const dialog = byId("columns")
  /** @type {{source: {content: string, is_pasted: boolean}, reading: any} | null} */
  let open = null
  let latest = 0
  dialog.addEventListener("close", () => {
    if (!dialog.open) open = null
  })

  /** @param {{content: string, is_pasted: boolean}} source @param {Values} choices */
  async function read(source, choices) {
    const ticket = ++latest
    byId("use-points").disabled = true
    put("reading", "Reading…")
    lab.notices.say("progress", "Reading…")
    const reading = await lab.connection
      .ask("upload", { ...source, choices, seed: 0 })
      .finally(() => lab.notices.clear("progress"))
    if (ticket !== latest) return
    open = { source, reading }
    /** @param {string[]} row */
    const previewed = (row) => row.slice(0, PREVIEWED_COLUMNS).map((cell) => clipped(cell))
    put("preview", table(previewed(reading.columns), reading.preview.map(previewed)))
    for (const select of all("[data-choice]")) {
      const { choice } = select.dataset
      /** @type {string[]} */
      const names = COLUMNS.includes(choice) ? reading.columns : reading.classes
      select.replaceChildren(
        new Option(choice === "negative" ? "All the rest" : "Choose…", ""),
        ...names.map((name) => new Option(clipped(name), name)),
      )
      select.value = reading.choices[choice] ?? ""
    }
    const { points, notes, problem } = reading
    put(
      "reading",
      points
        ? html`<p><b>${counted(points.rows.length, "point")}.</b> ${notes.join(" ")}</p>`
        : html`<p class="oxblood"><b>${problem}</b></p>`,
    )
    byId("use-points").disabled = !points
    if (!dialog.open) dialog.showModal()
  }

  /** @param {File} file */
  async function readFile(file) {
    if (file.name.toLowerCase().endsWith(".json")) return openSaved(lab, file)
    checkSize(file)
    await read({ content: await base64Of(file), is_pasted: false }, {})
  }

  dialog.addEventListener("change", (/** @type {any} */ { target }) => {
    if (!open) return
    const { choice } = target.dataset
    const { choices } = open.reading
    // A column or a class that is taken for this choice gives up its old one.
    const rivals = COLUMNS.includes(choice) ? COLUMNS : ["positive", "negative"]
    const freed = [choice, ...rivals.filter((name) => choices[name] === target.value)]
    const kept = without(choices, freed.includes("label") ? [...freed, "positive", "negative"] : freed)
    lab.attempt(read(open.source, target.value ? { ...kept, [choice]: target.value } : kept))
  })
  onFile("data-file", (file) => lab.attempt(readFile(file)))
  // Left to itself, the browser would leave the page to show a dropped file.
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault())
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0]
    if (!file) return
    event.preventDefault()
    lab.attempt(readFile(file))
  })

  return {
    actions: {
      pickData: () => byId("data-file").click(),
      paste: () => byId("paste").showModal(),
      async readPasted() {
        const content = byId("pasted").value
        byId("paste").close()
        checkSize(new Blob([content]))
        await read({ content, is_pasted: true }, {})
      },
      usePoints() {
        const points = open?.reading.points
        dialog.close()
        lab.setView({ tab: "step" })
        return points && replacePoints(points, true)
      },
    },
  }
}
