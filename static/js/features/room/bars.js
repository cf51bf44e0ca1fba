// The bars of a vote, and the spread of guesses.

import { isRight } from "lab/document/answers.js"
import { html } from "lab/dom.js"
import { binsOf, median, valuesOf } from "lab/features/room/tallies.js"
import { grouped, short } from "lab/numbers.js"
import { inWords, wordsMarkup } from "lab/wording/card-words.js"

/** The right answer is marked only once the card gives it.
 * @param {Round} round @param {Round | undefined} earlier the round that it asked again @param {Lesson} lesson */
export function barsOf(round, earlier, { card, stage }) {
  const [values, before] = [valuesOf(round), earlier ? valuesOf(earlier) : []]
  const truth = stage === "revealed" ? (round.right ?? round.truth) : null
  const isVote = round.kind === "choice"
  /** @type {{words: unknown, holds: (value: number) => boolean}[]} */
  const bins = isVote
    ? round.choices.map((_, at) => ({
        words: html`<b>${"ABCDE"[at]}</b> ${wordsMarkup(card.choices?.[at] ?? [])}`,
        holds: (value) => value === at + 1,
      }))
    : binsOf([...values, ...before], truth)
  const longest = Math.max(1, ...bins.flatMap(({ holds }) => [values, before].map((all) => all.filter(holds).length)))
  const rows = bins.map(({ words, holds }) => {
    const [count, was] = [values.filter(holds).length, before.filter(holds).length]
    const isTrue = truth !== null && holds(truth)
    const bar = (/** @type {string} */ kind, /** @type {number} */ size) =>
      html`<span class="${kind}" style="width: ${(100 * size) / longest}%"></span>`
    return html`<li class="${isTrue ? "right" : ""}"><span class="words">${words}</span>
      <span class="track">${bar("bar", count)}${before.length > 0 && bar("bar before", was)}</span>
      <span class="tally"><b>${grouped(count)}${isTrue && isVote && ", right"}</b>${before.length > 0 && html` <span class="muted">(was ${grouped(was)})</span>`}</span></li>`
  })
  const middle = !isVote && values.length > 0 && `The middle guess is ${short(median(values))}.`
  const close = values.filter((value) => isRight(card, value)).length
  const answer =
    !isVote &&
    truth !== null &&
    html`<br><b class="teal">The answer is ${inWords(truth)}.</b><br>${grouped(close)} came close.`
  return html`<ul id="room-bars" class="${isVote ? "vote" : "guesses"}">${rows}</ul>${!isVote && html`<p>${middle}${answer}</p>`}`
}
