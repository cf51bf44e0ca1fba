import assert from "node:assert/strict"
import { test } from "node:test"
import { emptyDocument } from "lab/document/changes.js"
import { documentIn, linkIn, linkOf } from "lab/document/link.js"

const BASE = "http://localhost/"
const doc = {
  ...emptyDocument(),
  settings: { dataset: "own", lr: "0.5" },
  points: {
    axes: ["a & b", "<c>)."],
    rows: [
      [1.5, -2, 1],
      [3, 4e-7, 0],
      [5, 6, 1],
    ],
  },
  edits: [{ visit: 2, weights: [1, 0, -2] }],
  moment: { frame: 2, visit: 2, phase: 1 },
  pins: [{ label: "#1", weights: [1, 2, 3], cut: 0 }],
}
const link = linkOf(BASE, doc)

test("a link holds the whole document, whatever punctuation follows it", () => {
  for (const after of ["", ")", ").", ",", "%22."])
    assert.deepEqual(documentIn(linkIn(link + after)), { doc, problems: [] })
})

test("a link that is cut anywhere after its count says so, and its whole points open", () => {
  for (let end = link.indexOf("&at="); end < link.length; end++) {
    const { doc: read, problems } = documentIn(linkIn(link.slice(0, end)))
    const rows = read.points?.rows ?? []
    assert.match(problems[0], /cut short/, link.slice(0, end))
    assert.deepEqual([rows, read.edits], [doc.points.rows.slice(0, rows.length), []])
  }
})

test("a shared link in format 1 that lost its end says so, and a typed one does not", () => {
  const problems = (query) => documentIn(linkIn(`${BASE}?${query}#v=1&points=1,2,0;3,4,1`)).problems
  assert.match(problems("dataset=own&attempt=0")[0], /cut short/)
  assert.deepEqual(problems("lr=1"), [])
})
