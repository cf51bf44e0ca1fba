// What the teacher's page keeps of a room: its key, its members, and every round of answers. It is plain data.
// A round is open, and then closed for good. Only an open one takes answers.

import { cached } from "lab/cache.js"
import { hashOf } from "lab/model/packing.js"

/** @typedef {"choice" | "number" | "line" | "dot"} AnswerKind */

/**
 * @typedef {object} Round One asking of one question.
 * @property {string} id random, so that a copy of this tab cannot make the same one
 * @property {string} place the card, or with no lesson the points, that it was asked on
 * @property {AnswerKind} kind
 * @property {number[][]} limits the least and the most of each number in an answer
 * @property {boolean} isCardQuestion false where the teacher asked for lines or dots
 * @property {boolean} closesOnReveal it was asked on a card that was not yet revealed
 * @property {string} lesson its title, or ""
 * @property {number | null} card
 * @property {string} question
 * @property {string[]} choices
 * @property {number | null} right the right choice, from 1
 * @property {number | null} truth the number that was to be guessed
 * @property {string} about the points that lines were drawn among, or the scene whose hill the dots are on
 * @property {number[]} weights those on screen when it was asked
 * @property {Record<string, number[]>} answers by member
 * @property {string} [earlier] the id of the round that it asks again
 * @property {boolean} [isClosed]
 * @property {boolean} [isPutAway] it is no longer shown at its place
 */

/**
 * @typedef {object} RoomRecord
 * @property {string} key the secret that lets this page steer
 * @property {string} code "" until the server has worked it out
 * @property {string} address the one that was chosen in Share
 * @property {Record<string, 1>} members those who have answered in any round
 * @property {Round[]} rounds
 * @property {number} usedAt
 * @property {string | null} ended the reason
 * @property {boolean} isFolded
 * @property {boolean} [hasUnsaved] answers have come since the counts were last saved
 */

/** @param {Words[] | Words} words @returns {string} */
export const plainText = (words) => [words].flat().map(textOf).join("").trim()

/** @param {Words} node @returns {string} */
const textOf = (node) =>
  Array.isArray(node) ? node.slice(2).map(textOf).join("") + (node[0] === "p" ? " " : "") : node

/** Identifies the points alone, whatever the model. */
const pointsKey = cached((/** @type {Scene} */ { columns }) => hashOf(`${columns.points} ${columns.labels}`))

/** @param {AnswerKind} kind @param {Now} now */
const subjectOf = (kind, { scene }) => (kind === "dot" ? scene.id : pointsKey(scene))

/** Whether its lines or dots belong on the scene on screen. @param {Round} round @param {Now} now */
export const isAboutScene = (round, now) => round.about === subjectOf(round.kind, now)

/** A teacher's own lessons all have one name, so the card's words count too. @param {Now} now */
export function placeOf({ lesson, scene }) {
  if (!lesson) return pointsKey(scene)
  const { lesson: title, number, question, choices } = lesson.card
  return `${lesson.name} ${number} ${hashOf(JSON.stringify([title, question, choices]))}`
}

/** What the card asks phones for, if anything. @param {Card} card @returns {AnswerKind | null} */
export const kindOf = (card) => (card.choices?.length ? "choice" : card.guess ? "number" : (card.room ?? null))

/** @param {RoomRecord} record @param {string} place */
export const roundAt = ({ rounds }, place) => rounds.findLast((round) => round.place === place && !round.isPutAway)

/** In hexadecimal. @param {number} bytes */
const randomId = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("")

/** @param {string} address @returns {RoomRecord} */
export function newRecord(address) {
  const key = randomId(16)
  return { key, code: "", address, members: {}, rounds: [], usedAt: Date.now(), ended: null, isFolded: false }
}

/** Adds the card's own question, or with `words` another.
 * @param {RoomRecord} record @param {Now} now @param {AnswerKind} kind @param {number[][]} axes the ranges of a drawn answer
 * @param {string} [words] */
export function addRound({ rounds }, now, kind, axes, words) {
  const { lesson } = now
  const card = lesson?.card
  const own = words ? null : card
  const choices = own?.choices?.map(plainText) ?? []
  // Wider than the axes, since a figure that is drawn again may be framed a little differently.
  const ranges = axes.map(([low, high]) => [low - (high - low) / 2, high + (high - low) / 2])
  const limits = {
    choice: [[1, choices.length]],
    number: [own?.guess?.format.limits ?? []],
    dot: ranges,
    line: [...ranges, ...ranges],
  }[kind]
  rounds.push({
    ...{ id: randomId(8), place: placeOf(now), kind, limits, choices, answers: {} },
    isCardQuestion: !words,
    closesOnReveal: lesson?.stage === "asked",
    lesson: card?.lesson ?? "",
    card: card?.number ?? null,
    question: words ?? (plainText(own?.question ?? []) || plainText(own?.title ?? [])),
    right: own?.right ?? null,
    truth: own?.guess?.value ?? null,
    about: subjectOf(kind, now),
    weights: [...now.weights],
  })
}

/** @param {RoomRecord} record @param {Round} round @param {Now} now */
export function repeatRound({ rounds }, round, now) {
  const fresh = { id: randomId(8), earlier: round.id, answers: {}, isClosed: false, isPutAway: false }
  round.isPutAway = true
  rounds.push({ ...round, ...fresh, weights: [...now.weights] })
}

/** Counts answers in an open round, and says whether any was new. @param {RoomRecord} record @param {Round} round @param {Record<string, number[]>} answers by member */
export function addAnswers(record, round, answers) {
  const changed = Object.keys(answers).filter((member) => `${answers[member]}` !== `${round.answers[member]}`)
  if (round.isClosed || !changed.length) return false
  for (const member of changed) {
    round.answers[member] = answers[member]
    record.members[member] = 1
  }
  record.hasUnsaved = true
  return true
}
