// Push and pull: which way each point moves the line, and how hard.

import { along, arrowPath, COLORS, distance, joinedPaths } from "lab/drawing/sketch.js"
import { grouped } from "lab/numbers.js"

/** @import {Drawing} from "lab/picture/kinds/kinds.js" */
/** @import {Point} from "lab/types.js" */

const FULL_FORCE = 4 // rem
// With more points than this, only the strongest forces are drawn, and none too near another.
const MOST_FORCES = 12
const [APART, SHORTEST] = [1.8, 0.3] // rem

/** Each arrow is as long as y − ŷ. @param {Drawing} drawing */
export function drawForces({ sketch, now, field, viewport, backdrop }) {
  const { train, model } = now.scene
  const { rem } = sketch
  const isCrowded = train.n > MOST_FORCES
  const forces = Array.from(viewport.train, (from, at) => {
    const { error, isRight } = model.judge(now.shown, train, at, now.settings)
    return { from, error, isRight, length: Math.min(2, Math.abs(error)) * FULL_FORCE * rem }
  }).filter(({ length }) => length >= (isCrowded ? Number.MIN_VALUE : 1))

  /** @type {(typeof forces[0] & {slope: Point})[]} */
  const drawn = []
  for (const force of isCrowded ? forces.toSorted((one, other) => other.length - one.length) : forces) {
    if (drawn.length === MOST_FORCES || (isCrowded && force.length < SHORTEST * rem)) break
    if (isCrowded && drawn.some(({ from }) => distance(from, force.from) < APART * rem)) continue
    const slope = field.slope(force.from)
    if (Math.hypot(...slope)) drawn.push({ ...force, slope })
  }
  const edge = viewport.pointSize / 2
  for (const wanted of [false, true]) {
    const color = wanted ? COLORS.teal : COLORS.blue
    const paths = drawn
      .filter(({ isRight }) => isRight === wanted)
      .map(({ from, slope, error, length }) => {
        const [start, end] = [edge, edge + length].map((way) => along(from, slope, -Math.sign(error) * way))
        return arrowPath(start, end, 0.6 * rem)
      })
    if (paths.length) sketch.arrows.push({ ...joinedPaths(paths), color, width: rem / 4.5 })
  }
  if (drawn.length && drawn.length < forces.length)
    backdrop.caption(sketch, [`${drawn.length} of the strongest forces, out of ${grouped(forces.length)}`], COLORS.blue)
}
