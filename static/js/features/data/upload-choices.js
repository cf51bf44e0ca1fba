// What the dialog of an open file shows: its first rows, each column's role, and the other choices.

import { without } from "lab/document/changes.js"
import { all, byId, html, put, set } from "lab/dom.js"
import { MOST_CLASSES } from "lab/drawing/palette.js"
import { clipped, counted, grouped } from "lab/numbers.js"

/** @typedef {{name: string, holds: string, isFit: boolean, cells: string[]}} Column `isFit` to be an input unasked */
/**
 * @typedef {object} Preview What the service made of a file, under some choices.
 * @property {Values} choices
 * @property {Column[]} [columns]
 * @property {[string, number | false][]} [labels] likely ones, each with its number of classes
 * @property {string[]} [classes]
 * @property {string[]} [sheets]
 * @property {boolean} [offersEncoding]
 * @property {boolean} [offersNumber]
 * @property {number} [count] of the points
 * @property {Record<string, number>} [gaps] missing values, by column
 * @property {OwnPoints | null} [points] if they were asked for
 * @property {string[]} [notes]
 * @property {string[]} [rowNotes]
 * @property {string[]} [doubts]
 * @property {string} [problem]
 */

const ROLES = { out: "left out", input: "input", x2: "input, up", x1: "input, across", label: "to predict" }
const NO_COLUMN = "none"
const MOST_SHOWN = 16

/** The choices once one has changed, less those that it outdates. @param {Values} choices @param {string} name @param {string} value */
export function withChoice(choices, name, value) {
  if (name === "sheet" || name === "encoding") return value ? { [name]: value } : {}
  const outdated = {
    label: ["x1", "x2", "predict", "positive", "negative"],
    predict: ["positive", "negative"],
    positive: !value || value === choices.negative ? ["negative"] : [],
    negative: value === choices.positive ? ["positive"] : [],
    inputs: choices.x2 === NO_COLUMN ? ["x2"] : [],
  }[name]
  const changed = { ...without(choices, [name, ...(outdated ?? [])]), ...(value && { [name]: value }) }
  // Inputs that were picked for another label might give this one away.
  return name === "label" && choices.inputs ? { ...changed, inputs: "all" } : changed
}

/** @param {Values} choices @param {Column} column */
function roleOf(choices, { name, isFit }) {
  const isInput = choices.inputs === "all" ? isFit : choices.inputs?.includes(name)
  return ["label", "x1", "x2"].find((role) => choices[role] === name) ?? (isInput ? "input" : "out")
}

/** The choices once a column has this role. @param {Values} choices @param {Column[]} columns @param {string} name @param {string} role */
export function withRole(choices, columns, name, role) {
  if (role === "label") return name === choices.label ? choices : withChoice(choices, "label", name)
  const isInput = (/** @type {Column} */ column) =>
    column.name === name ? role !== "out" : !["out", "label"].includes(roleOf(choices, column))
  const inputs = columns.filter(isInput).map((column) => column.name)
  const freed = ["x1", "x2"].filter((axis) => [name, NO_COLUMN].includes(choices[axis]))
  if (role === "input" || role === "out") return { ...without(choices, freed), inputs }
  // One axis that is moved to the other changes places with it.
  const other = role === "x1" ? "x2" : "x1"
  const moved = choices[other] === name && choices[role] !== NO_COLUMN && { [other]: choices[role] }
  const kept = choices[other] === name ? without(choices, [other]) : choices
  return { ...kept, ...moved, [role]: name, ...(Array.isArray(choices.inputs) && { inputs }) }
}

/** Of many columns: those that are searched for, or else the two ends, the label and the axes.
 * @param {Column[]} columns @param {Values} choices */
function shownOf(columns, { label, x1, x2 }) {
  const search = byId("find-column")
  search.hidden = columns.length <= MOST_SHOWN
  search.placeholder = `Find another of the ${grouped(columns.length)} columns`
  const wanted = search.value.trim().toLowerCase()
  if (search.hidden) return columns
  if (wanted) return columns.filter(({ name }) => name.toLowerCase().includes(wanted)).slice(0, MOST_SHOWN)
  return columns.filter(({ name }, at) => at < 4 || at >= columns.length - 2 || [label, x1, x2].includes(name))
}

/** The markup holds no choice, so that a change of one keeps the focus. @param {Preview} preview @param {Values} choices */
function showTable({ columns = [], gaps = {} }, choices) {
  const shown = shownOf(columns, choices)
  const options = Object.entries(ROLES).map(([role, words]) => html`<option value="${role}">${words}</option>`)
  /** @param {(column: Column) => unknown} cell */
  const row = (cell) => html`<tr>${shown.map((column) => html`<td>${cell(column)}</td>`)}</tr>`
  put(
    "preview",
    html`<table><tr>${shown.map(({ name }) => html`<th scope="col" data-column="${name}">${clipped(name)}</th>`)}</tr>
      ${row(({ name }) => html`<select data-column="${name}" aria-label="The role of ${name}">${options}</select>`)}
      ${row(() => "")}${shown[0]?.cells.map((_, at) => row(({ cells }) => clipped(cells[at], 24) || "–"))}</table>`,
  )
  const rows = all("#preview tr")
  for (const [at, column] of shown.entries()) {
    const [role, select] = [roleOf(choices, column), rows[1].cells[at].firstChild]
    for (const { cells } of rows) cells[at].dataset.role = role
    select.value = role
    // The label and the axes lose their roles only to other columns.
    for (const option of select.options)
      option.disabled = role === "label" ? !option.selected : option.value === "input" && role.startsWith("x")
    const missing = Object.hasOwn(gaps, column.name) && `${grouped(gaps[column.name])} missing`
    set(rows[2].cells[at], "textContent", missing || clipped(column.holds, 24))
  }
}

/** @param {Preview} preview @param {Values} choices which may be ahead of the preview's @param {boolean} isBeingRead */
export function showChoices(preview, choices, isBeingRead) {
  const { columns = [], labels = [], classes = [], sheets = [] } = preview
  showTable(preview, choices)
  const offers = labels.map(([name, count]) => {
    const words = `${clipped(name, 24)}, ${count ? `${count} classes` : "a number"}`
    return html`<button data-choice="label" value="${name}">${words}</button>`
  })
  put("label-offers", offers.length > 0 && html`${offers}<span class="muted">or click any column</span>`)
  const fitCount = columns.filter(({ name, isFit }) => isFit && name !== preview.choices.label).length
  set(all("#input-choice [value=all]")[0], "textContent", `all ${counted(fitCount, "column")}`)
  byId("input-choice").hidden = fitCount <= 2 && !(fitCount === 2 && columns.some(({ holds }) => /kinds$/.test(holds)))
  byId("predict-choice").hidden = !preview.offersNumber
  byId("decimal-choice").hidden = !("decimal" in choices)
  for (const button of all("#columns button[data-choice]"))
    set(button, "ariaPressed", String(button.value === (choices[button.dataset.choice] ?? "")))

  /** @param {string[]} names */
  const named = (names) => names.map((name) => [clipped(name), name])
  const keepsAll = classes.length > 2 && classes.length <= MOST_CLASSES
  /** Whether each list is shown, and its options. @type {Record<string, [unknown, string[][]?]>} */
  const lists = {
    encoding: [preview.offersEncoding],
    sheet: [sheets.length > 1, named(sheets)],
    positive: [
      classes.length && preview.choices.predict !== "number",
      [[keepsAll ? "Keep them all" : "Choose…", ""], ...named(classes)],
    ],
    negative: [choices.positive && classes.length > 2, [["All the rest", ""], ...named(classes)]],
  }
  for (const select of all("#columns select[data-choice]")) {
    const [isShown, options] = lists[select.dataset.choice]
    select.parentElement.hidden = !isShown
    if (options) select.replaceChildren(...options.map(([words, value]) => new Option(words, value)))
    select.value = choices[select.dataset.choice] ?? ""
    select.disabled = isBeingRead && choices.label !== preview.choices.label && Boolean(choices.label)
  }
  set(byId("use-points"), "ariaDisabled", isBeingRead || !preview.count)
}

/** @param {Preview} preview */
export function outcomeOf({ count, notes = [], rowNotes = [], doubts = [], problem }) {
  const asked = doubts.map((doubt) => html`<p><b>${doubt}. Check the choice above.</b></p>`)
  if (!count) return html`${asked}<p class="oxblood"><b>${problem}</b></p>`
  return html`${asked}<p><b>${counted(count, "point")}.</b> ${rowNotes.join(" ")}</p>
    <details><summary>How it was read</summary>${notes.filter((note) => !rowNotes.includes(note)).join(" ")}</details>`
}
