// Three classes or more: a region in each class's hue, and in a linear model an arrow for each.

import { shows } from "lab/document/showing.js"
import { html } from "lab/dom.js"
import { boxOf, clipPolygon, ringsAbove, sidesWhere, simplified } from "lab/drawing/contours.js"
import { classColor, tint } from "lab/drawing/palette.js"
import { distance, joinedPaths, pathOf } from "lab/drawing/sketch.js"
import { headOf, highest } from "lab/model/heads.js"
import { classNames } from "lab/model/notation.js"
import { Field, OVERHANG } from "lab/picture/field.js"
import { classLegend, OF_CLASSES, verdictWord } from "lab/picture/kinds/classes.js"
import { Arrow, drawHandle, drawShaft, factorFor, nameHandle } from "lab/picture/marks/arrow.js"
import { drawRaster } from "lab/picture/sampling.js"

const [REGION_ALPHA, CERTAIN_ALPHA] = [0.14, 0.2]

/** The class with the highest score, leaving one out. @param {Float64Array} scores @param {number} label */
const rivalOf = (scores, label) => highest(scores.with(label, -Infinity))

/** Its contour, at any level, is the borders between the classes. */
class Regions extends Field {
  /** @type {Path[][] | undefined} */
  #regions

  /** @param {ConstructorParameters<typeof Field>} given */
  constructor(...given) {
    super(...given)
    this.labels = [...Array(this.model.outputCount).keys()]
    this.isFlat = this.model.norm(this.weights) === 0
  }

  /** @param {Point} pixel */
  scoresAt(pixel) {
    return this.model.scoresOf(this.weights, this.viewport.inputsAt(pixel), 0)
  }

  /** By how much a class's score beats the best of the others there. @param {Point} pixel @param {number} label */
  lead(pixel, label) {
    const scores = this.scoresAt(pixel)
    return scores[label] - scores[rivalOf(scores, label)]
  }

  /** Each class's rings. */
  get regions() {
    this.#regions ??= this.isStraight
      ? this.labels.map((label) => [pathOf(this.#polygon(label, -1))])
      : this.#leads().map((leads) => ringsAbove(this.samples.grid, leads, 0).map(simplified))
    return this.#regions
  }

  /** Each border once, so that dashes stay dashes. */
  contour() {
    const borders = this.labels.flatMap((label) => {
      if (this.isStraight) {
        const later = this.labels.slice(label + 1)
        return later.map((other) =>
          pathOf(clipPolygon(this.#polygon(label, other), this.#beats(label, other)).crossings),
        )
      }
      const facesLater = (/** @type {Point} */ pixel) => rivalOf(this.scoresAt(pixel), label) > label
      /** @param {Point} from @param {Point} to */
      const isKept = (from, to) => this.isSeen(from, to) && (!label || facesLater(from) || facesLater(to))
      return label < this.labels.length - 1 ? [sidesWhere(this.regions[label], isKept)] : []
    })
    return joinedPaths(borders)
  }

  /** Of two classes with the same scores, the first wins. @param {number} label @param {number} other */
  #beats(label, other) {
    return (/** @type {Point} */ pixel) => {
      const scores = this.scoresAt(pixel)
      return scores[label] - scores[other] || (label < other ? Number.MIN_VALUE : 0)
    }
  }

  /** Where a class beats every other but the one that is `spared`. @param {number} label @param {number} spared */
  #polygon(label, spared) {
    return this.labels
      .filter((other) => other !== label && other !== spared)
      .reduce(
        (polygon, other) => clipPolygon(polygon, this.#beats(label, other)).inside,
        boxOf(this.viewport.width, this.viewport.height, OVERHANG),
      )
  }

  /** `lead`, for each class at each node. */
  #leads() {
    const { scores } = this.samples
    const leads = scores.map(({ length }) => new Float64Array(length))
    for (let node = 0; node < scores[0].length; node++) {
      let [winner, best, second] = [0, scores[0][node], -Infinity]
      for (let label = 1; label < scores.length; label++) {
        const score = scores[label][node]
        second = Math.max(second, Math.min(best, score))
        if (score > best) winner = label
        best = Math.max(best, score)
      }
      for (let label = 0; label < scores.length; label++) leads[label][node] = scores[label][node] - best
      leads[winner][node] = best - second || Number.MIN_VALUE
    }
    return leads
  }
}

/** @param {Drawing} drawing */
const regionsIn = ({ field }) => /** @type {Regions} */ (field)

/** Under softmax, the colour deepens with the winner's lead in probability. @param {Drawing} drawing */
function shade(drawing) {
  const { sketch, now } = drawing
  const field = regionsIn(drawing)
  if (!headOf(now.settings).outputsProbability) {
    field.regions.forEach((rings, label) => {
      sketch.areas.push({ rings, color: classColor(label), alpha: REGION_ALPHA })
    })
    return
  }
  const { grid, scores } = field.samples
  const tints = field.labels.map((label) => tint(classColor(label)))
  drawRaster(sketch, grid, (node) => {
    let [winner, sum, second] = [0, 1, 0]
    for (let label = 1; label < scores.length; label++) if (scores[label][node] > scores[winner][node]) winner = label
    for (let label = 0; label < scores.length; label++) {
      const odds = label === winner ? 0 : Math.exp(scores[label][node] - scores[winner][node])
      sum += odds
      second = Math.max(second, odds)
    }
    return tints[winner](CERTAIN_ALPHA * Math.sqrt((1 - second) / sum))
  })
}

/** The classes' arrows share one foot and one scale, so that they can be compared. @param {Drawing} drawing */
function drawArrows(drawing) {
  const { sketch, now, viewport, hand } = drawing
  const field = regionsIn(drawing)
  if (!field.isStraight) return null
  const origin = viewport.toPixels([0, 0])
  const foot = viewport.contains(origin, Math.min(viewport.width, viewport.height) / 4) ? origin : viewport.middle
  const goal = new Field(viewport, now.scene.model, now.weights)
  const slopes = field.labels.map((label) => goal.slopesOf(label))
  const factor = hand.anchor?.factor ?? factorFor(viewport, foot, slopes)
  const arrows = field.labels.map((label) => new Arrow(viewport, field.slopesOf(label), foot, factor))
  arrows.forEach((arrow, label) => {
    drawShaft(sketch, arrow, classColor(label), true)
    drawHandle(sketch, arrow.tip, classColor(label))
  })
  const [{ tip, name }] = arrows.toSorted((one, other) => distance(other.tip, foot) - distance(one.tip, foot))
  nameHandle(drawing, tip, [tip[0] - foot[0], tip[1] - foot[1]], name.startsWith("w ") ? `each ${name}` : name)
  return { handles: arrows.map((arrow, label) => arrow.handle(label)) }
}

/** One class's score less another's. */
class Border extends Field {
  /** @param {Drawing} drawing @param {number} label @param {number} other */
  constructor(drawing, label, other) {
    super(drawing.viewport, drawing.now.scene.model, drawing.now.shown)
    this.isStraight = false
    this.pair = [label, other]
  }

  /** @param {Point} pixel */
  at(pixel) {
    const scores = this.model.scoresOf(this.weights, this.viewport.inputsAt(pixel), 0)
    return scores[this.pair[0]] - scores[this.pair[1]]
  }
}

/** @type {PictureKind} */
export const manyClasses = {
  ...OF_CLASSES,
  about: "The points, and the region of each class",
  legend: (now) => classLegend(now, [...now.scene.classes.keys()]),
  tooltip(now, points, at) {
    const names = classNames(now)
    const said = highest(now.scene.model.scoresOf(now.weights, points.inputs, at))
    const verdict = html`The model says ${names[said]}: ${verdictWord(said === points.y[at])}`
    return [names[points.y[at]], shows(now, "rings") && verdict]
  },
  Field: Regions,
  cutOf: () => 0,
  shade,
  explainAbsence(drawing) {
    const { sketch, now, viewport, backdrop, draws } = drawing
    const field = regionsIn(drawing)
    const winner = classNames(now)[highest(field.scoresAt(viewport.middle))]
    const why = now.scene.model.norm(now.shown) ? "No boundary is in view" : "Every w is 0, so there is no boundary"
    backdrop.note(sketch, [why, ...(draws("shading") ? [`All of this is ${winner}`] : [])])
  },
  drawHandles: drawArrows,
  name(drawing) {
    const { sketch, now, backdrop } = drawing
    classNames(now).forEach((name, label, { length }) => {
      const texts = length > 3 ? [name] : [`predicts ${name}`, name]
      backdrop.nameRegion(sketch, texts, classColor(label), (at) => regionsIn(drawing).lead(at, label))
    })
  },
  sliders(drawing, pressed) {
    const { model } = drawing.now.scene
    const scores = regionsIn(drawing).scoresAt(pressed)
    const winner = highest(scores)
    const line = new Border(drawing, winner, rivalOf(scores, winner))
    return [{ line, level: 0, bias: model.biasOf(model.layers.length - 1, winner) }]
  },
}
