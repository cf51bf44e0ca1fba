// Two classes: a boundary, the shaded side that says 1, and for one neuron the arrow w.

import { shows } from "lab/document/showing.js"
import { html } from "lab/dom.js"
import { along, arrowPath, COLORS, distance, joinedPaths } from "lab/drawing/sketch.js"
import { cutOf, headOf } from "lab/model/heads.js"
import { classNames, labelOf, statedOutput } from "lab/model/notation.js"
import { grouped, stated } from "lab/numbers.js"
import { Field } from "lab/picture/field.js"
import { classLegend, OF_CLASSES, verdictWord } from "lab/picture/kinds/classes.js"
import { drawShading } from "lab/picture/kinds/shading.js"
import { Arrow, drawHandle, drawShaft, factorFor, footOn, nameHandle } from "lab/picture/marks/arrow.js"
import { drawRings } from "lab/picture/marks/verdicts.js"

/** @type {LegendEntry[]} */
const FORCES_LEGEND = [
  { marks: [{ shape: "arrow", size: 1.3, fill: COLORS.blue }], words: "pull" },
  { marks: [{ shape: "arrow", size: 1.3, fill: COLORS.teal }], words: "push" },
]
const FULL_FORCE = 4 // rem
// With more points than this, only the strongest forces are drawn, and none too near another.
const MOST_FORCES = 12
const [FORCES_APART, SHORTEST_FORCE] = [1.8, 0.3] // rem
const COMPASS = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"]

/** @param {Drawing} drawing */
function nameSides({ sketch, now, field, backdrop }) {
  const cut = cutOf(now.settings)
  const names = now.scene.areClassesNamed ? classNames(now) : [0, 1].map((y) => labelOf(y, now.settings))
  for (const y of [1, 0]) {
    // A bare number would not read as a label.
    const texts = [`predicts ${names[y]}`, ...(now.scene.areClassesNamed ? [names[y]] : [])]
    backdrop.nameRegion(sketch, texts, y ? COLORS.oxblood : COLORS.muted, (at) => (2 * y - 1) * (field.at(at) - cut))
  }
}

/** @param {Drawing} drawing */
function explainAbsence({ sketch, now, field, viewport, backdrop, draws }) {
  const { scene, shown, settings } = now
  const { middle } = viewport
  const [x, y] = field.nearest(middle, cutOf(settings))
  const way = COMPASS.at(Math.round((Math.atan2(y - middle[1], x - middle[0]) * 4) / Math.PI))
  const flat = scene.model.norm(shown) ? "This slice draws no line" : "w = 0, so there is no line"
  const [ofZero, ofOne] = [0, 1].map((label) => field.verdictAt(middle, label, settings))
  const verdict = `${field.isFlat ? "The whole plane" : "All of this"} is ${classNames(now)[ofOne]}`
  // A curved model may have no boundary anywhere.
  const outOfView = field.isStraight ? `The boundary is out of view ${way}` : "No boundary is in view"
  const lines = [field.isFlat ? flat : outOfView]
  if (draws("shading")) lines.push(ofZero === ofOne ? verdict : "z = 0 counts as wrong everywhere")
  backdrop.note(sketch, lines)
}

/** The arrow w, the old w in grey, and the update from one tip to the other. @param {Drawing} drawing */
function drawArrow(drawing) {
  const { sketch, now, field, viewport, hand } = drawing
  const { scene, settings, step } = now
  const cut = cutOf(settings)
  const turnsOnOrigin = settings.learn_bias === "off"
  const held = hand.anchor?.factor ? hand.anchor : null
  if (!field.isStraight || field.isFlat) return null
  const foot = held ? field.nearest(held.foot, cut) : footOn(field, cut, turnsOnOrigin)
  if (!foot) return null
  // The scale is that of the weights that a glide is going to, so that it does not change on the way.
  const goal = new Field(viewport, scene.model, now.weights)
  const factor = held?.factor ?? factorFor(viewport, footOn(goal, cut, turnsOnOrigin) ?? foot, [goal.w])
  const arrow = new Arrow(viewport, field.w, foot, factor)
  const { tip } = arrow
  const oldTip = step.kind === "update" && !now.phase && !now.isFast && arrow.tipOf(scene.slopesOf(step.before))
  if (oldTip) sketch.arrow(foot, oldTip, COLORS.grey, sketch.rem / 7)
  drawShaft(sketch, arrow, COLORS.ink, viewport.isCrowded)
  if (oldTip) sketch.arrow(oldTip, tip, COLORS.blue, sketch.rem / 5.5)
  drawHandle(sketch, tip)
  nameHandle(drawing, tip, [tip[0] - foot[0], tip[1] - foot[1]], arrow.name)
  return { arrow, handles: [arrow.handle(0)] }
}

/** Push and pull: which way each point moves the line. Each arrow is as long as its error. @param {Drawing} drawing */
function drawForces({ sketch, now, field, viewport, backdrop }) {
  const { train, model } = now.scene
  const { rem } = sketch
  const isCrowded = train.n > MOST_FORCES
  const forces = Array.from(viewport.train, (from, at) => {
    const { error, isRight } = model.judge(now.shown, train, at, now.settings)
    return { from, error, isRight, length: Math.min(2, Math.abs(error)) * FULL_FORCE * rem }
  }).filter(({ length }) => (isCrowded ? length > 0 : length >= 1))

  /** @type {{from: Point, isRight: boolean, path: Path}[]} */
  const drawn = []
  const edge = viewport.pointSize / 2
  if (isCrowded) forces.sort((one, other) => other.length - one.length)
  for (const { from, error, isRight, length } of forces) {
    if (drawn.length === MOST_FORCES || (isCrowded && length < SHORTEST_FORCE * rem)) break
    if (isCrowded && drawn.some((other) => distance(other.from, from) < FORCES_APART * rem)) continue
    const slope = field.slope(from)
    const [start, end] = [edge, edge + length].map((way) => along(from, slope, -Math.sign(error) * way))
    if (Math.hypot(...slope)) drawn.push({ from, isRight, path: arrowPath(start, end, 0.6 * rem) })
  }
  for (const pushes of [false, true]) {
    const paths = drawn.filter(({ isRight }) => isRight === pushes).map(({ path }) => path)
    const color = pushes ? COLORS.teal : COLORS.blue
    if (paths.length) sketch.arrows.push({ ...joinedPaths(paths), color, width: rem / 4.5 })
  }
  if (drawn.length && drawn.length < forces.length)
    backdrop.caption(sketch, [`${drawn.length} of the strongest forces, out of ${grouped(forces.length)}`], COLORS.blue)
}

/** The hinge's band, and a ring on each point that pulls. @param {Drawing} drawing @param {number} edge */
function drawHingeBand({ sketch, now, viewport, field, backdrop, draws }, edge) {
  const { model, train } = now.scene
  const color = COLORS.teal
  if (field.isFlat) return
  sketch.areas.push({ rings: field.bands([-edge, edge])[0], color, alpha: 0.16 })
  if (!draws("rings")) return
  const pulling = viewport.train.filter((_, at) => model.judge(now.shown, train, at, now.settings).error)
  // Wider, to go round a wrong point's own ring.
  drawRings(sketch, pulling, 1.25 * viewport.pointSize, color)
  backdrop.caption(sketch, [pulling.length ? "Only the points in green rings pull" : "No point pulls"], color)
}

/** @type {PictureKind} */
export const twoClasses = {
  ...OF_CLASSES,
  about: "The points and the decision boundary",
  Field,
  cutOf: (_, rule) => cutOf(rule),
  hasTrail: true,
  shade: drawShading,
  explainAbsence,
  judge(drawing) {
    const { now, draws, showsOtherLines } = drawing
    const { band } = headOf(now.settings)
    if (band && draws("line") && !showsOtherLines) drawHingeBand(drawing, band)
    if (now.view.forces === "on" && !now.phase && draws("residuals")) drawForces(drawing)
    OF_CLASSES.judge(drawing)
  },
  legend: (now) => [...classLegend(now, [1, 0]), ...(now.view.forces === "on" ? FORCES_LEGEND : [])],
  tooltip(now, points, at) {
    const { scene, weights, settings } = now
    const { y, z, output, isRight } = scene.model.judge(weights, points, at, settings)
    const working = html`${stated("z", z)}, ${statedOutput(output, settings)}: ${verdictWord(isRight)}`
    return [`class ${labelOf(y, settings)}`, shows(now, "rings") && working]
  },
  drawHandles: drawArrow,
  name: nameSides,
  sliders: ({ field, now }) => [{ line: field, level: cutOf(now.settings), bias: now.weights.length - 1 }],
}
