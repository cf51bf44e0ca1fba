// What the dialog of an open file shows: its first rows, and the choice of sheet, encoding, columns and classes.

import { without } from "lab/document/changes.js"
import { all, byId, html, put, table } from "lab/dom.js"
import { clipped, counted, grouped } from "lab/numbers.js"

/** @import {OwnPoints, Values} from "lab/types.js" */

/**
 * @typedef {object} Preview What the service made of a file, under some choices.
 * @property {Values} choices
 * @property {string[]} [columns]
 * @property {string[][]} [firstRows]
 * @property {string[]} [inputs] the columns that could be inputs
 * @property {string[]} [classes]
 * @property {string[]} [sheets]
 * @property {boolean} [offersEncoding]
 * @property {boolean} [offersEveryClass]
 * @property {boolean} [offersNumber]
 * @property {number} [count] of the points
 * @property {OwnPoints | null} [points] if they were asked for
 * @property {string[]} [notes]
 * @property {string[]} [doubts]
 * @property {string} [problem]
 */

const COLUMNS = ["x1", "x2", "label"]
const CLASSES = ["positive", "negative"]
const NO_COLUMN = "none"
const SOME_COLUMNS = "some"

/** The choices once one has changed, less those that it outdates. @param {Values} choices @param {string} name @param {any} value */
export function withChoice(choices, name, value) {
  if (name === "sheet" || name === "encoding") return value ? { [name]: value } : {}
  // A column or a class that is taken for this choice gives up its old one.
  const rivals = [COLUMNS, CLASSES].find((group) => group.includes(name)) ?? []
  const freed = [name, ...rivals.filter((rival) => choices[rival] === value)]
  if (freed.includes("label")) freed.push("predict")
  if (freed.includes("predict") || (name === "positive" && !value)) freed.push(...CLASSES)
  if (value === NO_COLUMN) freed.push("inputs")
  if (name === "inputs" && choices.x2 === NO_COLUMN) freed.push("x2")
  const changed = { ...without(choices, freed), ...(value && { [name]: value }) }
  if (changed.inputs === SOME_COLUMNS) changed.inputs = []
  if (!Array.isArray(changed.inputs)) return changed
  // The two columns that are drawn are always inputs, and the label never is.
  const inputs = new Set([...changed.inputs, changed.x1, changed.x2])
  return { ...changed, inputs: [...inputs].filter((column) => column && column !== changed.label) }
}

/** For each list, whether it is shown, and its options as words and values.
 * @param {Preview} preview @param {Values} choices @returns {Record<string, [unknown, string[][]?]>} */
function listsOf({ columns = [], inputs = [], classes = [], sheets = [], ...offers }, choices) {
  /** @param {string[]} names */
  const named = (names) => names.map((name) => [clipped(name), name])
  const anyColumn = [["Choose…", ""], ...named(columns)]
  const isNumber = choices.predict === "number"
  return {
    encoding: [offers.offersEncoding],
    sheet: [sheets.length > 1, named(sheets)],
    x1: [true, anyColumn],
    x2: [true, [...anyColumn, ["No second column", NO_COLUMN]]],
    inputs: [
      inputs.length > 2 || choices.inputs,
      [
        ["x₁ and x₂", ""],
        [`All ${grouped(inputs.length)}`, "all"],
        ["Choose…", SOME_COLUMNS],
      ],
    ],
    label: [true, anyColumn],
    predict: [
      offers.offersNumber || isNumber,
      [
        ["A class", "class"],
        ["A number", "number"],
      ],
    ],
    positive: [!isNumber, [[offers.offersEveryClass ? "Keep them all" : "Choose…", ""], ...named(classes)]],
    negative: [choices.positive, [["All the rest", ""], ...named(classes)]],
  }
}

/** @param {Preview} preview @param {Values} choices which may be ahead of the preview's @param {boolean} isBeingRead */
export function showChoices(preview, choices, isBeingRead) {
  const { columns = [], firstRows = [], inputs = [] } = preview
  const [header, ...rows] = [columns.slice(0, firstRows[0]?.length), ...firstRows].map((row) =>
    row.map((cell) => clipped(cell)),
  )
  put("preview", table(header, rows))
  for (const id of ["preview", "column-choices"]) byId(id).hidden = !columns.length

  const lists = listsOf(preview, choices)
  byId("file-choices").hidden = !lists.sheet[0] && !lists.encoding[0]
  const ticked = Array.isArray(choices.inputs) ? choices.inputs : null
  for (const select of all("[data-choice]")) {
    const { choice } = select.dataset
    const [isShown, options] = lists[choice]
    select.parentElement.hidden = !isShown
    if (options) select.replaceChildren(...options.map(([words, value]) => new Option(words, value)))
    select.value =
      choice === "inputs" && ticked ? SOME_COLUMNS : (choices[choice] ?? (choice === "predict" ? "class" : ""))
    const dependsOn = ["sheet", "encoding", ...([...CLASSES, "predict"].includes(choice) ? ["label"] : [])]
    const isOutdated = !dependsOn.includes(choice) && dependsOn.some((name) => choices[name] !== preview.choices[name])
    select.disabled = isBeingRead && isOutdated
  }

  byId("input-columns").hidden = !ticked
  const offered = ticked ? columns.filter((name) => inputs.includes(name) || ticked.includes(name)) : []
  put(
    "input-columns",
    offered.map((name) => html`<label class="check"><input type="checkbox" value="${name}"> ${clipped(name)}</label>`),
  )
  for (const box of all("#input-columns input")) {
    Object.assign(box, { checked: ticked?.includes(box.value), disabled: [choices.x1, choices.x2].includes(box.value) })
  }
  byId("use-points").disabled = isBeingRead || !preview.count
}

/** @param {Preview} preview */
export function outcomeOf({ count, notes = [], doubts = [], problem }) {
  const asked = doubts.map((doubt) => html`<p><b>${doubt}. Check the choice above.</b></p>`)
  if (!count) return html`${asked}<p class="oxblood"><b>${problem}</b></p>`
  return html`${asked}<p><b>${counted(count, "point")}.</b> ${notes.join(" ")}</p>`
}
