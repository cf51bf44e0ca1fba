import assert from "node:assert/strict"
import { test } from "node:test"
import { html } from "lab/dom.js"
import { wordsMarkup } from "lab/wording/card-words.js"

const drawn = (...words) => html`${wordsMarkup(words)}`.text

test("a card that comes back from storage can hold only the known tags and attributes", () => {
  assert.equal(drawn(["script", {}, "a<b"]), "a&lt;b")
  assert.equal(drawn(["p onclick=x", {}, "a"]), "a")
  assert.equal(drawn(["mi", { onclick: "x", href: "y", mathcolor: '"red' }, "a"]), '<mi mathcolor="&quot;red">a</mi>')
  assert.equal(drawn(["a", { href: "javascript:x" }, "a"]), "<a>a</a>")
  assert.equal(drawn({ text: "<b>" }).includes("<"), false)
})

test("a sum stays on one line, and code is left as it was typed", () => {
  assert.equal(drawn("w = (1, 2) ", ["code", {}, "w = 1"]), "w\u00a0=\u00a0(1,\u00a02) <code>w = 1</code>")
})
