// The network: each unit as its own map of the plane, and each weight as an edge. features/network/network-controls.js has the
// buttons on it.

import { cached } from "lab/cache.js"
import { shows } from "lab/document/showing.js"
import { signedColor } from "lab/drawing/palette.js"
import { between, COLORS, pathOf, Sketch } from "lab/drawing/sketch.js"
import { Diagram } from "lab/figures/network/diagram.js"
import { drawUnitMaps } from "lab/figures/network/unit-maps.js"
import { chosenUnit, chosenWeight, nameOfWeight, shortNameOf } from "lab/model/unit-names.js"
import { counted, printed, short } from "lab/numbers.js"

/** What the pointer or the keyboard is on. It is no part of the document. @type {{unit: Unit | null, weight: number | null}} */
export const pointed = { unit: null, weight: null }

/** How edges look, by the most that their layer has. */
const CROWDS = [
  { most: 16, power: 1, leastAlpha: 0.3, gain: 1.2 },
  { most: 64, power: 1, leastAlpha: 0.06, gain: 1.5 },
  { most: Infinity, power: 1.5, leastAlpha: 0.02, gain: 1.5 },
]
const FAINTEST = 0.05
// Edges change slowly to the eye and are slow to paint, so in fast motion each drawing of them lasts this many frames.
const FRAMES_OF_EDGES = 4

/** The unit that is pointed at, or else the chosen one. @param {Now} now */
export function unitInView(now) {
  const { unit } = pointed
  return unit && unit.unit < now.scene.model.sizes[unit.depth + 1] ? unit : chosenUnit(now)
}

/** Why the run on screen is stuck, where that may be shown. @param {Now} now */
const troubleOf = (now) => (shows(now, "ending") && now.ending?.trouble) || null

/** @typedef {{diagram: Diagram, edges: (ReturnType<Network["locate"]> & {place: number, ends: [Point, Point]})[]}} Layout */

/** @type {(scene: Scene, width: number, height: number, rem: number, below: number) => Layout} */
const layoutAbove = cached((scene, width, height, rem, below) => {
  const box = { left: 0.6 * rem, right: width - 0.6 * rem, top: 0.4 * rem, bottom: height - below * rem }
  const diagram = new Diagram(scene, box, rem, { largest: 4.5, crowding: 0.5 })
  const edges = diagram.places.map((place) => ({ place, ...scene.model.locate(place), ends: diagram.endsOf(place) }))
  return { diagram, edges }
})

/** The diagram and its edges, with room below for a stuck run's slopes. @param {Now} now @param {number} width @param {number} height @param {number} rem */
export const layoutOf = (now, width, height, rem) =>
  layoutAbove(now.scene, width, height, rem, troubleOf(now)?.slopes.length ? 3.6 : 0.4)

/** The edges that meet this unit, or with none, all. @param {Layout} layout @param {Unit | null} at */
export const edgesOf = ({ edges }, at) =>
  at
    ? edges.filter(({ depth, unit, input, isBias }) =>
        depth === at.depth ? unit === at.unit : depth === at.depth + 1 && input === at.unit && !isBias,
      )
    : edges

/** A crowd of edges is thin and pale, so that the strong ones stand out.
 * @param {Sketch} sketch @param {Layout} layout @param {Now} now @param {Unit | null} focus */
function drawEdges(sketch, layout, { scene, shown }, focus) {
  const { rem } = sketch
  const { diagram, edges } = layout
  const lit = new Set(focus && edgesOf(layout, focus))
  const largest = edges.reduce((most, { place, isBias }) => (isBias ? most : Math.max(most, Math.abs(shown[place]))), 2)
  for (const edge of edges) {
    const { place, depth, isBias, ends } = edge
    const share = shown[place] / largest
    if (isBias) {
      const size = Math.max(5, 0.2 * diagram.size)
      const style = { size, fill: signedColor(2 * share), stroke: COLORS.grey, width: 1 }
      sketch.dot([ends[1][0] - size / 2 - 1, ends[1][1]], { shape: "square", ...style })
      continue
    }
    const { units, inputs } = scene.model.layers[depth]
    const crowd = lit.has(edge) ? CROWDS[0] : (CROWDS.find(({ most }) => units * inputs <= most) ?? CROWDS[2])
    const strength = Math.abs(share) ** crowd.power
    const alpha = (crowd.leastAlpha + crowd.gain * strength) * (focus && !lit.has(edge) ? 0.2 : 1)
    if (alpha < FAINTEST) continue
    const color = share > 0 ? COLORS.orange : COLORS.blue
    const width = crowd === CROWDS[0] ? 1 + 0.3 * rem * strength : Math.max(1, 0.25 * rem * strength)
    sketch.lines.push({ ...pathOf(ends), color: share ? color : COLORS.grey, width, alpha: Math.min(1, alpha) })
  }
  for (let unit = 0; diagram.isFolded && unit < diagram.counts[1]; unit++) {
    const ends = diagram.endsOf(scene.model.placeOf(0, unit, 0))
    sketch.lines.push({ ...pathOf(ends), color: COLORS.grey, width: rem / 6, alpha: 0.5 })
  }
}

/** @param {Sketch} sketch @param {Diagram} diagram @param {Now} now @param {Unit | null} focus */
function drawUnits(sketch, diagram, now, focus) {
  const { scene } = now
  const { rem } = sketch
  const { size } = diagram
  const last = scene.layers.length - 1
  /** @param {Unit} unit @returns {Point} */
  const middleOf = (unit) => [diagram.boxOf(unit).left + size / 2, diagram.boxOf(unit).top + size / 2]
  const { nodes } = diagram
  sketch.dots(nodes.map(middleOf), { shape: "square", size: size + 1, stroke: COLORS.muted, width: 1 })
  if (focus) sketch.dot(middleOf(focus), { shape: "square", size: size + rem / 5, stroke: COLORS.ink, width: rem / 5 })

  for (const node of nodes) {
    const { depth } = node
    const isGroup = depth < 0 && diagram.isFolded
    const name = isGroup ? `${scene.inputs.nounInSums}s` : shortNameOf(scene, node)
    if (isGroup && !scene.imageSide) sketch.label(middleOf(node), String(scene.model.width))
    if (depth < 0 || depth === last || diagram.fitsAbove(depth, 2.2 * rem)) diagram.labelOutside(sketch, node, name)
  }
}

/** @param {Sketch} sketch @param {Diagram} diagram @param {number[][]} dead */
function crossOut(sketch, diagram, dead) {
  const { rem } = sketch
  for (const [depth, unit] of dead) {
    const [x, y] = diagram.centreOf({ depth, unit })
    const arm = 0.3 * diagram.size
    const cross = { xs: [x - arm, x + arm, Number.NaN, x - arm, x + arm], ys: [y - arm, y + arm, 0, y + arm, y - arm] }
    sketch.arrows.push({ ...cross, color: COLORS.ink, width: rem / 8 })
  }
}

/** @type {{sketch: Sketch, layout: Layout, focus: string, frames: number} | null} */
let wiring = null

/** The edges, and the units' frames and names. @param {Sketch} over @param {Layout} layout @param {Now} now @param {Unit | null} unit */
function wiringOf(over, layout, now, unit) {
  const focus = JSON.stringify(unit)
  const isFresh = wiring?.layout === layout && wiring.focus === focus && ++wiring.frames < FRAMES_OF_EDGES
  if (wiring && isFresh && now.isPlaying && now.isFast) return wiring.sketch
  wiring = { sketch: new Sketch(over.width, over.height, over.rem), layout, focus, frames: 0 }
  drawEdges(wiring.sketch, layout, now, unit)
  drawUnits(wiring.sketch, layout.diagram, now, unit)
  return wiring.sketch
}

/** @param {Sketch} sketch @param {Diagram} diagram @param {number} place @param {number} weight */
function markWeight(sketch, diagram, place, weight) {
  const ends = diagram.endsOf(place)
  if (diagram.scene.model.isBias(place))
    sketch.dot(between(...ends, 0.3), { size: sketch.rem, stroke: COLORS.ink, width: sketch.rem / 7 })
  else {
    const line = { ...pathOf(ends), color: weight < 0 ? COLORS.blue : COLORS.orange, width: sketch.rem / 6 }
    sketch.lines.push({ ...line, color: COLORS.ink, width: sketch.rem / 2.6 }, line)
  }
}

/** Under each layer's edges, how steep the loss is along them. @param {Sketch} sketch @param {Diagram} diagram @param {number[]} slopes */
function drawSlopes(sketch, diagram, slopes) {
  const { rem, width, height } = sketch
  const isTight = diagram.gap < 4.4 * rem
  slopes.forEach((slope, depth) => {
    const x = diagram.left + (depth + 0.5) * diagram.gap
    const y = height - (isTight ? 3 - 1.1 * (depth % 2) : 2.3) * rem
    sketch.label([x, y], printed(slope), { bold: true, color: COLORS.oxblood })
  })
  sketch.label([width / 2, height - 0.8 * rem], "The size of each layer's slopes", { color: COLORS.oxblood })
}

/** @param {Sketch} sketch @param {Now} now */
export function drawNetwork(sketch, now) {
  const { scene, weights } = now
  const layout = layoutOf(now, sketch.width, sketch.height, sketch.rem)
  const { diagram } = layout
  const note = drawUnitMaps(sketch, diagram, now)
  sketch.under = wiringOf(sketch, layout, now, unitInView(now))
  diagram.labelWeights(sketch, weights)
  const [chosen, underPointer] = [chosenWeight(now), pointed.weight]
  if (chosen !== null) markWeight(sketch, diagram, chosen, weights[chosen])
  if (underPointer !== null && underPointer < weights.length) {
    const [x, y] = between(...diagram.endsOf(underPointer), 0.5)
    markWeight(sketch, diagram, underPointer, weights[underPointer])
    sketch.tag([x, y - 1.3 * sketch.rem], `${nameOfWeight(scene, underPointer)}: ${short(weights[underPointer])}`)
  }
  const { dead = [], slopes = [] } = troubleOf(now) ?? {}
  crossOut(sketch, diagram, dead)
  if (slopes.length) drawSlopes(sketch, diagram, slopes)
  const depth = scene.model.hiddenSizes.length
  return { title: depth ? counted(depth, "hidden layer") : "No hidden layer", note }
}

export const networkFigure = () => drawNetwork
