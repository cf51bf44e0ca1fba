// What the teacher's page keeps of a room: its key, its members, and every round of answers. It is plain data.

/** @import {Words} from "lab/features/lessons/card-words.js" */
/** @import {Card, Lesson, Now} from "lab/types.js" */

/** @typedef {"choice" | "number" | "line" | "dot"} Kind */

/**
 * @typedef {object} Round One asking of one question.
 * @property {number} number from 1
 * @property {string} place the card, or with no lesson the points, that it was asked on
 * @property {Kind} kind
 * @property {number[][]} limits the least and the most of each number in an answer
 * @property {boolean} isCards whether it is the card's own question
 * @property {boolean} followsCard whether the card's reveal closes it
 * @property {string} lesson its title, or ""
 * @property {number | null} card
 * @property {string} question
 * @property {string[]} choices
 * @property {number | null} right the right choice, from 1
 * @property {number | null} truth the number that was to be guessed
 * @property {string} about the points that lines were drawn among, or the scene whose hill the dots are on
 * @property {string} weights those on screen when it was asked
 * @property {Record<string, number[]>} answers by member
 * @property {number} [earlier] the round that it asks again
 * @property {boolean} [isShown] the teacher has closed it, without revealing the card
 * @property {boolean} [isPutAway]
 */

/**
 * @typedef {object} RoomRecord
 * @property {string} key the secret that lets this page steer
 * @property {string} code "" until the server has worked it out
 * @property {string} address the one that was chosen in Share
 * @property {Record<string, 1>} members
 * @property {Round[]} rounds
 * @property {number} usedAt
 * @property {string | null} ended the reason
 * @property {boolean} isFolded
 */

const LARGEST_GUESS = 1e12

/** @param {Words[] | Words} words @returns {string} */
export const plainText = (words) => [words].flat().map(textOf).join("").trim()

/** @param {Words} node @returns {string} */
const textOf = (node) =>
  Array.isArray(node) ? node.slice(2).map(textOf).join("") + (node[0] === "p" ? " " : "") : node

/** @param {Iterable<number>} values */
function hashOf(values) {
  let hash = 0
  for (const value of values) hash = (Math.imul(hash, 31) + value) | 0
  return hash.toString(36)
}

/** @type {WeakMap<object, string>} */
const pointKeys = new WeakMap()

/** The same for scenes that differ only in their model. @param {Now["scene"]} scene */
export function pointsKey({ columns }) {
  const bytes = () => [columns.points, columns.labels].map((values) => new Uint8Array(values.slice().buffer))
  if (!pointKeys.has(columns)) pointKeys.set(columns, bytes().map(hashOf).join())
  return /** @type {string} */ (pointKeys.get(columns))
}

/** @param {Kind} kind @param {Now} now */
const subjectOf = (kind, { scene }) => (kind === "dot" ? scene.id : pointsKey(scene))

/** Whether its lines or dots belong on the scene on screen. @param {Round} round @param {Now} now */
export const isAboutScene = (round, now) => round.about === subjectOf(round.kind, now)

/** A teacher's own lessons all have one name, so the card's words count too. @param {Now} now */
export function placeOf({ lesson, scene }) {
  if (!lesson) return pointsKey(scene)
  const { lesson: title, number, question, choices } = lesson.card
  return `${lesson.name} ${number} ${hashOf(new TextEncoder().encode(JSON.stringify([title, question, choices])))}`
}

/** What the card asks phones for, if anything. @param {Card} card @returns {Kind | null} */
export const kindOf = (card) => (card.choices?.length ? "choice" : card.guess ? "number" : (card.room ?? null))

/** @param {Round} round @param {Lesson | null} lesson */
export const isOpen = (round, lesson) => !round.isShown && !(round.followsCard && lesson?.stage !== "asked")

/** @param {RoomRecord} record @param {string} place */
export const roundAt = ({ rounds }, place) => rounds.findLast((round) => round.place === place && !round.isPutAway)

/** @param {string} address @returns {RoomRecord} */
export function newRecord(address) {
  const bytes = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"))
  const key = bytes.join("")
  return { key, code: "", address, members: {}, rounds: [], usedAt: Date.now(), ended: null, isFolded: false }
}

/** Adds the card's own question, or with `words` another.
 * @param {RoomRecord} record @param {Now} now @param {Kind} kind @param {number[][]} axes the ranges of a drawn answer
 * @param {string} [words] */
export function addRound({ rounds }, now, kind, axes, words) {
  const { lesson } = now
  const card = lesson?.card
  const own = words ? null : card
  const choices = own?.choices?.map(plainText) ?? []
  // With room to spare, since a figure that is drawn again may be framed a little differently.
  const ranges = axes.map(([low, high]) => [low - (high - low) / 2, high + (high - low) / 2])
  const limits = {
    choice: [[1, choices.length]],
    number: [[-LARGEST_GUESS, LARGEST_GUESS]],
    dot: ranges,
    line: [...ranges, ...ranges],
  }[kind]
  rounds.push({
    ...{ number: rounds.length + 1, place: placeOf(now), kind, limits, choices, answers: {} },
    isCards: !words,
    followsCard: lesson?.stage === "asked",
    lesson: card?.lesson ?? "",
    card: card?.number ?? null,
    question: words ?? (plainText(own?.question ?? []) || plainText(own?.title ?? [])),
    right: own?.right ?? null,
    truth: own?.guess?.value ?? null,
    about: subjectOf(kind, now),
    weights: String(now.weights),
  })
}

/** @param {RoomRecord} record @param {Round} round @param {Now} now */
export function repeatRound({ rounds }, round, now) {
  round.isPutAway = true
  const fresh = { number: rounds.length + 1, earlier: round.number, answers: {}, isShown: false, isPutAway: false }
  rounds.push({ ...round, ...fresh, weights: String(now.weights) })
}

/** The server knows only the answers that it has seen since it started, so null takes none away.
 * @param {RoomRecord} record @param {{round: number, answers: Record<string, number[] | null>}} news */
export function addAnswers({ members, rounds }, { round, answers }) {
  for (const [member, answer] of Object.entries(answers)) {
    members[member] = 1
    if (answer && rounds[round - 1]) rounds[round - 1].answers[member] = answer
  }
}
