// The table of visits: on screen, where it follows the run, and on paper, filled in or blank.

import { config } from "lab/config.js"
import { all, byId, enable, html, put } from "lab/dom.js"
import { inputsInWords } from "lab/model/notation.js"
import { counted, grouped, isShort } from "lab/numbers.js"
import { scoreFormula } from "lab/wording/arithmetic.js"
import { cell, isVerdict, visitsTable } from "lab/wording/visits-table.js"

/** @import {Sheet} from "lab/wording/visits-table.js" */

const PAGE = 20
const PRINTED = 200
// With more weights, as in a network, a folded row would be too tall, so the table scrolls sideways.
const MOST_FOLDED_WEIGHTS = 7
// On paper, in digits: the width of A4 between its margins, a cell's padding, and the room to write an answer in.
const [PAPER_WIDTH, PADDING, ANSWER_WIDTH] = [90, 1.2, 7]

/** @param {number | string} value */
const isRounded = (value) => typeof value === "number" && !Number.isInteger(value) && !isShort(value)

/** The columns, in groups that each fit the paper. Every group begins with the visit. @param {Sheet} sheet @param {boolean} isBlank */
function columnGroups({ columns, start, rows, changes }, isBlank) {
  const given = start.length ? [start, ...changes.map((change) => change.weights ?? [])] : []
  const widths = columns.map((name, at) => {
    const isLeftBlank = isBlank && at >= columns.findIndex(isVerdict)
    const values = [
      ...given.map((weights) => weights[at + start.length - columns.length] ?? ""),
      ...(isLeftBlank ? [] : rows.map((row) => row[at])),
    ]
    return PADDING + Math.max(isLeftBlank ? ANSWER_WIDTH : 0, name.length, ...values.map((value) => cell(value).length))
  })
  /** @type {string[][]} */
  const groups = []
  let used = Infinity
  for (let at = 1; at < columns.length; at++) {
    if (used + widths[at] > PAPER_WIDTH) {
      groups.push([columns[0]])
      used = widths[0]
    }
    groups[groups.length - 1].push(columns[at])
    used += widths[at]
  }
  return groups
}

/** With “Ask the room first”, the next answers stay blank until their turn. @param {Now} now @param {number} visit @param {string} column */
function isRevealed({ view, moment, phase, step }, visit, column) {
  const asked = moment.visit + step.passed + step.points.length
  return view.ask === "off" || visit <= moment.visit || (phase === 2 && visit <= asked && isVerdict(column))
}

/** @param {Scene} scene @param {Sheet} sheet */
const notesOn = (scene, { start }) => [
  scene.isTargetScaled && "y is standardized, as the network has it.",
  !start.length && `‖Δw‖ is the length of the update. The CSV export lists all ${grouped(scene.model.size)} weights.`,
]

/** @param {Now} now @param {Sheet} sheet @param {boolean} isBlank */
function printout({ scene, settings, view }, sheet, isBlank) {
  const ownName = scene.isSlice ? "your own" : scene.plotted.names.join(" and ")
  const data = settings.dataset === "own" ? ownName : config.optionWords.dataset[settings.dataset]
  const inputs = inputsInWords(scene)
  const printed = { ...sheet, rows: sheet.rows.slice(0, PRINTED) }
  const tables = columnGroups(printed, isBlank).map((group) =>
    visitsTable(printed, settings, {
      omitted: sheet.columns.filter((name) => !group.includes(name)),
      isAnswered: () => !isBlank,
    }),
  )
  const about = [
    `Data: ${data}, ${counted(scene.train.n, "training point")}.`,
    inputs && `The inputs are ${inputs}.`,
    `${scoreFormula(scene, view)}.`,
    sheet.rule,
    sheet.start.length > 0 && "Each row ends with the weights after its visit.",
    ...notesOn(scene, sheet),
    tables.length > 1 && `The columns are spread over ${tables.length} tables.`,
    sheet.rows.length > PRINTED && `These are the first ${grouped(PRINTED)} visits.`,
  ]
  return html`<h1>Table of visits: ${isBlank ? "worksheet" : "answer key"}</h1><p>${about.filter(Boolean).join(" ")}</p>${tables}`
}

/** One row more than is wanted, to tell whether any follow. @param {Now} now @param {number} after @param {number} count */
const request = ({ view }, after, count) => ({ after, count: count + 1, theta: view.theta === "on" })

/** @param {Actions} actions @returns {Part} */
export function visits(actions) {
  /** The page that the user turned to, which holds until the run moves. @type {{visit: number, first: number} | null} */
  let turned = null
  let followed = -1

  /** @param {Now} now */
  const firstOnPage = ({ moment: { visit } }) =>
    turned?.visit === visit ? turned.first : Math.floor(Math.max(0, visit - 1) / PAGE) * PAGE

  /** @param {Now} now @param {number} rows */
  function turn(now, rows) {
    turned = { visit: now.moment.visit, first: Math.max(0, firstOnPage(now) + rows) }
  }

  return {
    show(now) {
      const { moment, isFast } = now
      const reply = isFast
        ? { value: null, placeholder: "Pause to read the table." }
        : now.replies.aboutRun("visits", request(now, firstOnPage(now), PAGE))
      /** @type {Sheet | null} */
      const sheet = reply.value
      enable("earlierVisits", firstOnPage(now) > 0)
      enable("laterVisits", sheet !== null && sheet.rows.length > PAGE)
      if (!sheet) return put("visits", reply.placeholder)
      const rows = sheet.rows.slice(0, PAGE)
      const table = visitsTable({ ...sheet, rows }, now.settings, {
        isCompact: true,
        isAnswered: (visit, column) => isRevealed(now, visit, column),
        classOf: (visit) => (visit === moment.visit ? "current" : visit > moment.visit ? "muted" : ""),
      })
      const box = byId("visits")
      put("visits", table)
      box.classList.remove("folded")
      const canFold =
        now.needsMet.includes("one-output") && sheet.start.length > 0 && sheet.start.length <= MOST_FOLDED_WEIGHTS
      box.classList.toggle("folded", canFold && box.scrollWidth > box.clientWidth)
      const notes = [rows.flat().some(isRounded) && "Long numbers are rounded.", ...notesOn(now.scene, sheet)]
      put("visits-note", notes.filter(Boolean).join(" "))
      const [current] = all("#visits .current")
      if (current && followed !== moment.visit) box.scrollTop = current.offsetTop - box.clientHeight / 2
      followed = moment.visit
    },
    commands: {
      earlierVisits: (_, now) => turn(now, -PAGE),
      laterVisits: (_, now) => turn(now, PAGE),
      async printVisits(kind, now) {
        let sheet = null
        while (!sheet) sheet = await actions.ask("visits", request(now, 0, PRINTED))
        put("printout", printout(now, sheet, kind === "blank"))
        addEventListener("afterprint", () => put("printout", ""), { once: true })
        print()
      },
    },
  }
}
