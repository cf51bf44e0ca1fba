// The arrow w: where it stands, its scale, and its handle.

import { along, COLORS, casingOf, distance } from "lab/drawing/sketch.js"
import { clamp, niceAbove, printed, tidy } from "lab/numbers.js"
import { turnedUnit } from "lab/picture/dragging.js"

// In rem. An arrow under SHORTEST is magnified, up to MAGNIFIED. Its tip stays CLEARANCE from the figure's edge.
const [SHORTEST, MAGNIFIED, CLEARANCE] = [1.7, 7, 1.1]

export class Arrow {
  /** @param {Viewport} viewport @param {Point} w @param {Point} foot @param {number} factor 1 is true to the grid */
  constructor(viewport, w, foot, factor) {
    const { units } = viewport
    this.viewport = viewport
    this.foot = foot
    this.factor = factor
    /** Pixels to one unit of weight. On uneven axes, these keep the arrow at right angles to its line. */
    this.scales = units.map((unit) => (factor * Math.min(...units) ** 2) / unit)
    this.tip = this.tipOf(w)
  }

  /** Where other weights would reach, at this arrow's scale. @param {Point} w @returns {Point} */
  tipOf([w1, w2]) {
    return [this.foot[0] + this.scales[0] * w1, this.foot[1] - this.scales[1] * w2]
  }

  /** The weights whose tip is here, or as near as the figure allows. @param {Point} tip @returns {Point} */
  weightsFor(tip) {
    const { foot, scales, viewport } = this
    const share = Math.min(1, stretchToEdge(viewport, foot, tip))
    return [(share * (tip[0] - foot[0])) / scales[0], (share * (foot[1] - tip[1])) / scales[1]]
  }

  /** Such as "w", or "w ÷ 2". */
  get name() {
    const { factor, viewport } = this
    // On uneven or mixed axes, the arrow shows only the direction in which z rises.
    if (!viewport.isEven || viewport.scene.scaling.mixing) return "z rises"
    if (factor === 1) return "w"
    return factor < 1 ? `w ÷ ${printed(tidy(1 / factor))}` : `w × ${printed(factor)}`
  }

  /** @param {number} unit of the first layer @returns {Handle} */
  handle(unit) {
    const { viewport, foot, factor, tip } = this
    return {
      at: tip,
      anchor: { foot, factor },
      weightsAt: (now, moved) => turnedUnit(viewport, now, unit, this.weightsFor(moved), foot),
    }
  }
}

/** How many times as long an arrow could be, and still show its handle. @param {Viewport} viewport @param {Point} foot @param {Point} tip */
function stretchToEdge({ width, height, rem }, foot, tip) {
  const stretches = [width, height].map((size, axis) => {
    const room = (tip[axis] > foot[axis] ? size - foot[axis] : foot[axis]) - CLEARANCE * rem
    return Math.max(room, rem / 2) / Math.abs(tip[axis] - foot[axis])
  })
  return Math.min(...stretches)
}

/** The round number to scale these arrows by, so that they fit and can be seen. It is 1 where they already do.
 * @param {Viewport} viewport @param {Point} foot @param {Point[]} slopes */
export function factorFor(viewport, foot, slopes) {
  const tips = slopes.map((w) => new Arrow(viewport, w, foot, 1).tip)
  const [length, unit] = [Math.max(...slopes.map((w) => Math.hypot(...w))), Math.min(...viewport.units)]
  const longest = viewport.isEven ? length * unit : Math.max(...tips.map((tip) => distance(foot, tip)))
  const most = Math.min(...tips.map((tip) => stretchToEdge(viewport, foot, tip)))
  if (most < 1) return 1 / niceAbove(1 / most)
  if (!longest || longest >= SHORTEST * viewport.rem) return 1
  const wanted = clamp((MAGNIFIED * viewport.rem) / longest, 1, Math.min(most, 1e100))
  return tidy(1 / niceAbove(1 / wanted))
}

/** Where one neuron's arrow stands on its line, if that is in view. @param {Field} field @param {number} cut @param {boolean} turnsOnOrigin */
export function footOn(field, cut, turnsOnOrigin) {
  if (!field.isStraight || field.isFlat) return null
  const { viewport } = field
  const origin = viewport.toPixels([0, 0])
  const foot = field.nearest(turnsOnOrigin && viewport.contains(origin, viewport.rem) ? origin : viewport.middle, cut)
  if (viewport.contains(foot, 2 * viewport.rem)) return foot
  // A line that only cuts a corner still has room for an arrow that points inward.
  const pointsInward = field.at(viewport.middle) > cut
  const { xs, ys } = field.contour(cut)
  /** @type {Point} */
  const halfway = [(xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2]
  return field.placeOn(cut, 0.5) ?? (viewport.contains(halfway, pointsInward ? 0 : 2 * viewport.rem) ? halfway : null)
}

/** @param {Sketch} sketch @param {Arrow} arrow @param {string} color */
export function drawShaft(sketch, { foot, tip }, color, isCased = false) {
  sketch.arrow(foot, tip, color, sketch.rem / 3.6)
  if (isCased) sketch.arrows.splice(-1, 0, ...sketch.arrows.slice(-1).map(casingOf))
}

/** @param {Sketch} sketch @param {Point} at */
export function drawHandle(sketch, at, color = "") {
  const { rem } = sketch
  const edge = color ? { stroke: color, width: rem / 8 } : { stroke: COLORS.muted, width: rem / 14 }
  sketch.dot(at, { size: 2.3 * rem, fill: color || COLORS.ink, alpha: 0.08, ...edge })
}

/** Words beside a handle, off the points if they can be. The first time, they invite a drag.
 * @param {Drawing} drawing @param {Point} at @param {Point} outward @param {string} name */
export function nameHandle({ sketch, viewport, hand }, at, [dx, dy], name) {
  const { rem } = sketch
  /** @param {string} text @param {number} size @param {string} color */
  function write(text, size, color) {
    const half = [sketch.halfWidth(text, size), 0.6 * size]
    const spots = [0, 45, -45, 90, -90, 135, -135].map((degrees) => {
      const angle = Math.atan2(dy, dx) + (degrees * Math.PI) / 180
      /** @type {Point} */
      const way = [Math.cos(angle), Math.sin(angle)]
      return along(at, way, 1.4 * rem + Math.abs(way[0]) * half[0] + Math.abs(way[1]) * half[1])
    })
    const inView = spots.filter(([x, y]) => x > half[0] && x < sketch.width - half[0] && viewport.contains([x, y], rem))
    const isClear = (/** @type {Point} */ spot) =>
      viewport.train.every((point) =>
        [0, 1].some((axis) => Math.abs(point[axis] - spot[axis]) > half[axis] + 0.6 * rem),
      )
    const clear = viewport.isCrowded ? [] : inView.filter(isClear)
    sketch.tagAtFree([...clear, ...inView, ...spots], text, { size, color, backed: !clear.length || text.length > 1 })
  }
  if (name) write(name, (name.length > 1 ? 1.15 : 1.4) * rem, COLORS.ink)
  if (hand.isInvited) write("drag me", rem, COLORS.blue)
}
