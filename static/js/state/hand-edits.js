// Weights and points under a hand. They show at once, and join the document when they are let go.

import { classCountOf, OF_THE_START, ownPointsOf, withPoints, withWeights } from "lab/document/changes.js"

/** @param {Lab} lab @param {number[]} weights */
export function holdWeights(lab, weights) {
  if (lab.view.practice === "on" || !weights.every((weight) => Math.abs(weight) < 1e100)) return
  lab.sync.hold(weights)
  lab.onChange()
}

/** Makes the held weights part of the run. @param {Lab} lab */
export async function commitWeights(lab) {
  const weights = lab.sync.heldWeights
  const { sizes } = lab.scene.model
  if (!weights) return
  await lab.queue.add(async () => {
    const { scene } = lab
    const isSameShape = `${scene.model.sizes}` === `${sizes}`
    if (!isSameShape) return
    await lab.open(withWeights(lab.doc, weights, scene, lab.isOnHandEdit), "edit", lab.lesson, { draggedTo: weights })
  }, "weights")
  lab.sync.letGo(weights)
  lab.onChange()
}

/** @param {Lab} lab @param {OwnPoints} points */
export function holdPoints(lab, points) {
  lab.sync.draw(points)
  lab.onChange()
  const isOnOptimum = lab.resolved.startsAtOptimum && !lab.player.moment.visit
  if (isOnOptimum && lab.syncState !== "offline" && !points.inputs) lab.queue.add(() => refit(lab, points), "refit")
}

/** The optimum follows the points under a hand. @param {Lab} lab @param {OwnPoints} points */
async function refit(lab, points) {
  const [{ scene }, { drawn }] = [lab, lab.sync]
  if (drawn?.points !== points || drawn.scene.scaledAs !== scene.scaledAs || drawn.scene === scene) return
  const isSameSplit = points.rows.length === scene.count
  const rows = isSameSplit ? Array.from(scene.train.rows, (row) => points.rows[row]) : points.rows
  const { weights } = await lab.ask("refit", { rows, rule: {} })
  if (weights && lab.sync.drawn) lab.player.holdWeights(weights)
}

/** @param {Lab} lab @param {OwnPoints} points @param {boolean} isNew a new set, and not an edit of those on screen */
export async function setPoints(lab, points, isNew) {
  // The next click must find the points cleared, however long the service takes.
  if (!isNew || !points.rows.length) holdPoints(lab, points)
  await lab.change(undefined, (doc) =>
    isNew ? withPoints(doc, points, lab.resolved.defaults) : withEarlierStart(lab, doc, withPoints(doc, points)),
  )
  lab.sync.letGo(points)
  // Points that were refused must not leave their fit behind.
  if (lab.player.hold && !lab.sync.drawn && !lab.sync.heldWeights) lab.player.holdWeights(null)
  lab.onChange()
}

/** Another number of classes drops the starting weights. If that was a slip, mending it brings them back.
 * @param {Lab} lab @param {LabDocument} before @param {LabDocument} after @returns {LabDocument} */
function withEarlierStart(lab, before, after) {
  /** @param {LabDocument} doc */
  const shapeOf = (doc) => {
    const { features, degree, hidden, standardize } = doc.settings
    return JSON.stringify([classCountOf(ownPointsOf(doc)), features, degree, hidden, standardize])
  }
  const [oldShape, newShape] = [shapeOf(before), shapeOf(after)]
  const earlier = lab.history.past.findLast(({ doc }) => shapeOf(doc) !== oldShape)?.doc
  if (!earlier || shapeOf(earlier) !== newShape) return after
  const isTyped = (/** @type {string} */ name) =>
    OF_THE_START.includes(name) && !earlier.settings.recommended?.includes(name)
  const start = Object.entries(earlier.settings).filter(([name]) => isTyped(name))
  return { ...after, settings: { ...after.settings, ...Object.fromEntries(start) } }
}
