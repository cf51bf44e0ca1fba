// The network with one point's numbers on it, and one weight's path to the loss in the colours of its factors.

import { cached } from "lab/cache.js"
import { between, COLORS, joinedPaths, pathOf, Sketch, widthOf } from "lab/drawing/sketch.js"
import { FACTOR_COLORS, HIDDEN_STAGE, LOSS_STAGE, symbolOf } from "lab/features/backprop/stages.js"
import { Diagram } from "lab/figures/network/diagram.js"
import { shortNameOf } from "lab/model/unit-names.js"
import { short, stated } from "lab/numbers.js"

const EDGE = "#d6d1c6"

/** The diagram, and a backdrop with all its edges in grey, which is painted once.
 * @type {(scene: Scene, width: number, height: number, rem: number, bottom: number) => {diagram: Diagram, places: number[], under: Sketch}} */
export const pathLayoutOf = cached((scene, width, height, rem, bottom) => {
  const margin = Math.max(0.5 * rem, (width - 13 * rem * scene.model.sizes.length) / 2)
  const box = { left: margin, right: width - margin, top: 1.5 * rem, bottom: bottom - 0.6 * rem }
  const diagram = new Diagram(scene, box, rem, { largest: 4, crowding: 0.54, extraColumns: 1, isRound: true })
  const places = diagram.places.filter((place) => !scene.model.isBias(place))
  const [last, under] = [scene.layers.length - 1, new Sketch(width, height, rem)]
  const loss = diagram.centreOf({ depth: last + 1, unit: 0 })
  const ends = diagram.nodes.flatMap((node) => [
    ...(node.depth === last ? [[diagram.centreOf(node), loss]] : []),
    ...(node.depth === 0 && diagram.isFolded ? [diagram.endsOf(scene.model.placeOf(0, node.unit, 0))] : []),
  ])
  const edges = joinedPaths([...places.map((place) => diagram.endsOf(place)), ...ends].map(pathOf))
  const look = { color: EDGE, width: places.length > 60 ? 1 : rem / 8, alpha: places.length > 200 ? 0.5 : 1 }
  under.lines.push({ ...edges, ...look })
  return { diagram, places, under }
})

/** A label at the first free place. With none free it is left out, since the sums below repeat it in its colour.
 * @param {Sketch} sketch @param {Point[]} spots @param {string} text @param {string} color */
function annotate(sketch, spots, text, color) {
  const spot = spots.find((at) => sketch.fitsTag(at, text))
  if (spot) sketch.tag(spot, text, { color })
}

/** Its name and its value, or as much as fits. @param {Sketch} sketch @param {Diagram} diagram @param {Unit} unit
 * @param {string} name @param {number | null} value @param {string | undefined} color of its ring, if it is on the path */
function drawNode(sketch, diagram, unit, name, value, color) {
  const { rem } = sketch
  const { size } = diagram
  const [x, y] = diagram.centreOf(unit)
  const width = Math.min(size / 7, color && color !== COLORS.ink ? rem / 4 : rem / 10)
  sketch.dot([x, y], { size, fill: COLORS.white, stroke: color ?? COLORS.grey, width })
  const ink = color ? COLORS.ink : COLORS.muted
  const isInside = widthOf(name, rem, true) < 0.85 * size && size >= (name.length > 2 ? 2.4 : 1.7) * rem
  const hasValue = value !== null && size >= 3.2 * rem && widthOf(short(value), rem) < size
  const apart = isInside && hasValue ? 0.55 * rem : 0
  if (isInside) sketch.label([x, y - 1.2 * apart], name, { bold: true, color: ink })
  else if (unit.depth < 0 || unit.depth >= diagram.scene.layers.length - 1) diagram.labelOutside(sketch, unit, name)
  if (hasValue) sketch.label([x, y + apart], short(value), { color: ink })
}

/** Lights the path's edges, and gives the colours of its nodes and its labels.
 * @param {Sketch} sketch @param {Diagram} diagram @param {Pass} pass @param {number} place */
function lightPath(sketch, diagram, pass, place) {
  const { rem } = sketch
  const { model } = pass.scene
  const { factors, terms } = pass.chainOf(place)
  const thick = Math.min(0.38 * rem, diagram.size / 4)
  /** The colour of each ring on the path, by its unit. @type {Map<string, string>} */
  const rings = new Map()
  /** @type {[Point[], string, string][]} */
  const notes = []
  /** @param {Unit} unit @param {string} color */
  const ring = ({ depth, unit }, color) => rings.set([depth, depth < 0 && diagram.isFolded ? 0 : unit].join(), color)
  /** @param {Unit} unit @returns {Point[]} */
  const around = (unit) => {
    // In a crowded column the only room is at its ends.
    const ends = diagram.fitsAbove(unit.depth, 1.2 * rem)
      ? [unit.unit, unit.unit]
      : [0, model.sizes[unit.depth + 1] - 1]
    return ends.map((end, side) => {
      const [x, y] = diagram.centreOf({ ...unit, unit: end })
      return [x, y + (side ? 1 : -1) * (diagram.size / 2 + 0.85 * rem)]
    })
  }
  /** @param {Unit} from @param {Unit} to @param {string} color @param {string} words */
  function edge(from, to, color, words = "", width = thick) {
    const ends = /** @type {[Point, Point]} */ ([from, to].map((unit) => diagram.centreOf(unit)))
    const [x, y] = between(...ends, 0.5)
    sketch.lines.push({ ...pathOf(ends), color, width })
    const length = widthOf(words, rem, true)
    const rise = Math.min(rem, (Math.abs(ends[1][1] - ends[0][1]) * length) / 2 / diagram.gap)
    const clear =
      length < diagram.gap - diagram.size ? rise : diagram.size / 2 + Math.min(2.5 * rem, Math.abs(ends[1][1] - y))
    if (words)
      notes.push([[-1, 1, -2.5, 2.5].map((away) => [x, y + Math.sign(away) * clear + away * rem]), words, color])
  }

  const { depth, unit, input, isBias } = model.locate(place)
  const own = stated(symbolOf(pass, place), pass.weights[place])
  ring({ depth, unit }, COLORS.ink)
  if (isBias) notes.push([around({ depth, unit }).reverse(), own, COLORS.ink])
  else edge({ depth: depth - 1, unit: input }, { depth, unit }, COLORS.ink, own)
  for (const { kind, symbol, value, unit } of factors.toReversed()) {
    const [color, next] = [FACTOR_COLORS[kind], { depth: unit.depth + 1, unit: 0 }]
    if (kind === "input" || kind === "slope") ring(unit, color)
    if (kind === "slope") notes.push([around(unit), `slope ${short(value)}`, color])
    if (kind !== "weight" && kind !== "error") continue
    edge(unit, next, color, stated(kind === "error" ? "ŷ − y" : symbol, value))
    ring(next, COLORS.ink)
  }
  const largest = Math.max(...terms.map(({ delta, weight }) => Math.abs(delta * weight))) || 1
  for (const { unit, delta, weight } of terms) {
    const isFew = terms.length <= 3 && diagram.gap - diagram.size > 3 * rem
    const width = Math.max(1.5, (thick * Math.abs(delta * weight)) / largest)
    edge(factors[0].unit, unit, FACTOR_COLORS.weight, isFew ? short(weight) : "", width)
    ring(unit, FACTOR_COLORS.sum)
    if (diagram.fitsAbove(unit.depth, 1.2 * rem)) notes.push([around(unit), stated("δ", delta), FACTOR_COLORS.sum])
  }
  return { rings, notes }
}

/** @param {Sketch} sketch @param {Diagram} diagram @param {Pass} pass @param {number} place @param {number} stage */
export function drawPath(sketch, diagram, pass, place, stage) {
  const { scene, last } = pass
  const path = stage > LOSS_STAGE ? lightPath(sketch, diagram, pass, place) : null
  // The depth up to which this stage knows the values.
  const reached = stage >= LOSS_STAGE ? last + 1 : stage >= HIDDEN_STAGE ? last - 1 : -1
  /** @param {Unit} unit */
  const colorOf = ({ depth, unit }) =>
    path ? path.rings.get([depth, unit].join()) : depth <= reached ? COLORS.ink : undefined

  const followed = scene.model.locate(place)
  for (const node of diagram.nodes) {
    // Of many inputs, the one that is drawn is the followed weight's.
    const isOneOfMany = node.depth < 0 && diagram.isFolded
    const unit = isOneOfMany ? { depth: -1, unit: followed.input } : node
    const isGroup = isOneOfMany && (followed.depth > 0 || followed.isBias || !path)
    const value = isGroup || node.depth > reached ? null : pass.valueOf(unit)
    drawNode(sketch, diagram, node, isGroup ? "x" : shortNameOf(scene, unit), value, colorOf(node))
  }
  const loss = { depth: last + 1, unit: 0 }
  drawNode(sketch, diagram, loss, "L", reached > last ? pass.loss : null, colorOf(loss))
  if (path) for (const note of path.notes) annotate(sketch, ...note)
  else diagram.labelWeights(sketch, pass.weights)
}
