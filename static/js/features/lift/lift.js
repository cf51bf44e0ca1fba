// The points raised by a third number, where a flat plane can part what no line could.

import { shows } from "lab/document/showing.js"
import { ticksBetween } from "lab/drawing/chart.js"
import { gridOver, nodesOf, ringsAbove } from "lab/drawing/contours.js"
import { along, COLORS, cornersOf, joinedPaths, Sketch, widthOf } from "lab/drawing/sketch.js"
import { cutThroughCube, heightOf } from "lab/features/lift/height.js"
import { FIRST_CAMERA, ProjectedBox } from "lab/features/lift/projected-box.js"
import { drawFollowed, drawPoints, pointSize } from "lab/figures/shown.js"
import { cutOf } from "lab/model/heads.js"
import { tallyNow } from "lab/model/metrics.js"
import { clamp, evenly, printed } from "lab/numbers.js"

/** @import {Height} from "lab/features/lift/height.js" */

const MOST_POINTS = 400
const MOST_STEMS = 24
const RISE_TIME = 1400 // milliseconds
const CUT_CELLS = 28

/** The floor at height 0, with the three axes on its nearest sides. @param {Sketch} sketch @param {ProjectedBox} box @param {string[]} names */
function drawAxes(sketch, box, names) {
  const { rem } = sketch
  const [, , floor] = box.placeOf([0, 0, 0])
  const near = [0, 1].map((axis) => (box.up[axis] > 0 ? -1 : 1))
  const leftmost = [0, 1].map((axis) => (box.across[axis] > 0 ? -1 : 1))
  const corners = cornersOf([-1, 1, -1, 1]).map((corner) => [...corner, floor])
  const outline = box.path([...corners, corners[0]])
  const upright = box.path([-1, 1].map((height) => [...leftmost, height]))
  sketch.areas.push({ rings: [outline], color: COLORS.grey, alpha: 0.1 })
  sketch.grid.push({ ...joinedPaths([outline, upright]), color: COLORS.grey, width: rem / 14 })

  box.ranges.forEach(({ middle, half }, axis) => {
    /** @param {number} distance along the axis @param {number} side */
    function edge(distance, side = near[1 - axis]) {
      if (axis === 2) return [...leftmost, distance]
      return axis ? [side, distance, floor] : [distance, side, floor]
    }
    const [from, to] = [box.pixelOf(edge(-1)), box.pixelOf(edge(1))]
    /** @type {Point} */
    const outward = axis === 2 ? [-1, 0] : [(from[1] - to[1]) * Math.sign(to[0] - from[0]), Math.abs(to[0] - from[0])]
    const length = Math.hypot(to[0] - from[0], to[1] - from[1])
    if (length < 4 * rem) return
    if (axis === 2) sketch.tag([to[0], to[1] - rem], names[axis], { bold: false })
    else sketch.tag(along(box.pixelOf(edge(0)), outward, 2.3 * rem), names[axis], { bold: false })
    for (const value of ticksBetween(middle - half, middle + half, Math.min(half < 1 ? 2 : 4, length / (3 * rem)))) {
      const distance = (value - middle) / half
      const words = printed(value)
      const offset = axis === 2 ? 0.4 * rem + widthOf(words, rem) / 2 : 1.1 * rem
      const at = along(box.pixelOf(edge(distance)), outward, offset)
      if (sketch.fitsTag(at, "")) sketch.label(at, words, { color: COLORS.muted })
      const gridLine = box.path([edge(distance, -1), edge(distance, 1)])
      if (axis < 2) sketch.grid.push({ ...gridLine, color: COLORS.faint, width: rem / 14 })
    }
  })
}

/** The plane, and the curve where it meets the surface that the points lie on: from above, that is the boundary.
 * @param {Sketch} sketch @param {ProjectedBox} box @param {Height} height @param {number[]} plane @param {number} cut */
function drawPlane(sketch, box, height, [a, b, c, d], cut) {
  const { rem } = sketch
  const beyond = (/** @type {number[]} */ [x1, x2, up]) => a * x1 + b * x2 + c * up + d - cut
  const corners = cutThroughCube((place) => beyond(box.pointAt(place)))
  if (!corners.length) return false
  const outline = box.path([...corners, corners[0]])
  sketch.areas.push({ rings: [outline], color: COLORS.oxblood, alpha: 0.24 })
  sketch.lines.push({ ...outline, color: COLORS.oxblood, width: rem / 14, alpha: 0.6 })

  /** @param {number[]} node */
  const lifted = (node) => {
    const [x1, x2] = box.pointAt([...node.map((cells) => (2 * cells) / CUT_CELLS - 1), 0])
    return [x1, x2, height.of(x1, x2)]
  }
  const grid = gridOver(CUT_CELLS, CUT_CELLS, 1)
  const values = Float64Array.from(nodesOf(grid), (node) => beyond(lifted(node)))
  const { xs, ys } = joinedPaths(ringsAbove(grid, values, 0))
  const places = xs.map((x, at) => box.placeOf(lifted([x, ys[at]])))
  const inside = places.map((place) => (place.every((side) => Math.abs(side) <= 1 + 1e-9) ? place : [Number.NaN]))
  sketch.lines.push({ ...box.path(inside), color: COLORS.oxblood, width: rem / 6 })
  return true
}

/** @param {Now} now */
function kindOf({ scene, view, settings }) {
  if (view.lift !== "auto") return view.lift
  const names = scene.features.map(({ name }) => name)
  const isRound = names.includes("x1sq") || names.includes("x2sq") || settings.dataset === "circle"
  return isRound && !names.includes("x1x2") ? "squares" : "product"
}

/** @param {Now} now @param {Height} height @param {boolean} isInView */
function noteOnPlane({ scene }, { plane }, isInView) {
  if (scene.hidden) return "No plane is drawn for a network."
  if (!plane) return "No plane: these weights are not flat over this height."
  if (!isInView)
    return plane.slice(0, 3).some(Boolean) ? "The model's plane is out of view." : "w = 0, so there is no plane."
  return plane[2]
    ? "The model's plane. From above, its cut is the boundary."
    : "The model gives the height no weight: its plane is upright."
}

/** @param {Actions} actions @returns {FigureView} */
export function lift(actions) {
  let camera = FIRST_CAMERA
  /** The scene in which a hand last turned it. @type {unknown} */
  let turnedIn = null
  /** When the points last lay flat. */
  let layFlat = -Infinity
  let wasFlat = false
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)")

  return (sketch, now, budget) => {
    const { scene, shown, settings } = now
    const { train } = scene
    const isFlat = !shows(now, "height")
    if (wasFlat) layFlat = performance.now()
    wasFlat = isFlat
    const progress =
      reducedMotion.matches || budget === Infinity ? 1 : Math.min(1, (performance.now() - layFlat) / RISE_TIME)
    const rise = isFlat ? 0 : (1 - Math.cos(Math.PI * progress)) / 2

    const kind = kindOf(now)
    const height = heightOf(scene, shown, kind)
    const pointOf = (/** @type {number} */ at, share = 1) => {
      const [x1, x2] = scene.coordinates(train.rows[at])
      return [x1, x2, share * height.of(x1, x2)]
    }
    const points = evenly(train.n, MOST_POINTS)
    const lifted = points.map((at) => pointOf(at))
    const box = new ProjectedBox(sketch, lifted, camera)
    const placeOf = (/** @type {number} */ at, share = rise) => box.placeOf(pointOf(at, share))
    if (train.n <= MOST_STEMS) {
      const stems = joinedPaths(points.map((at) => box.path([placeOf(at, 0), placeOf(at)])))
      sketch.lines.push({ ...stems, color: COLORS.muted, width: sketch.rem / 10, alpha: 0.7, dash: [3, 3] })
    }
    const showsPlane = rise === 1 && shows(now, "plane") && shows(now, "line")
    const isInView =
      showsPlane && height.plane !== null && drawPlane(sketch, box, height, height.plane, cutOf(settings))
    const facing = isInView && height.plane ? box.facing(height.plane) : 0
    const isBehind = (/** @type {number} */ at) =>
      facing * scene.model.score(shown, train.inputs, at, cutOf(settings)) < 0
    const [pixelOf, size] = [(/** @type {number} */ at) => box.pixelOf(placeOf(at)), pointSize(train.n, sketch.rem)]
    // The plane tints the points on its far side. That takes a second canvas, which training has no time for.
    if (!now.isPlaying) sketch.under = new Sketch(sketch.width, sketch.height, sketch.rem)
    drawAxes(sketch.under ?? sketch, box, ["x₁", "x₂", height.name])
    drawPoints(sketch.under ?? sketch, now, points.filter(isBehind), pixelOf, size)
    const inFront = points.filter((at) => !isBehind(at))
    drawPoints(sketch, now, inFront, pixelOf, size)
    drawFollowed(sketch, now, pixelOf, size)
    // Once the plane parts the points, the box turns by itself to show the gap.
    const isSeparated = isInView && !now.isPlaying && !now.isHeld && !tallyNow(now).wrong
    const toTurn = isSeparated && height.plane && turnedIn !== scene ? box.turnAlong(height.plane) - camera.turn : 0
    const isTurning = Math.abs(toTurn) > 0.005 && budget < Infinity
    if (isTurning) camera = { ...camera, turn: camera.turn + toTurn * (reducedMotion.matches ? 1 : 0.08) }
    const hint = `${points.length < train.n ? `${points.length} of the points · ` : ""}drag to turn`
    const style = /** @type {const} */ ({ color: COLORS.muted, align: "right" })
    sketch.label([sketch.width - 0.6 * sketch.rem, sketch.height - 0.9 * sketch.rem], hint, style)

    return {
      title: isFlat ? "The points, on the floor" : "One dimension up",
      note: showsPlane
        ? noteOnPlane(now, height, isInView)
        : `Each point ${isFlat ? "will rise" : "rises"} by its ${height.name}.`,
      remedy: scene.isLinear ? kind : undefined,
      isUnfinished: isTurning || (!isFlat && progress < 1),
      grab([x, y]) {
        const { turn, tilt } = camera
        const perPixel = 0.15 / sketch.rem
        return {
          letsScroll: true,
          move(pointer) {
            turnedIn = scene
            camera = {
              turn: turn - (pointer[0] - x) * perPixel,
              tilt: clamp(tilt + (pointer[1] - y) * perPixel, 0.01, Math.PI / 2),
            }
            actions.redraw()
          },
        }
      },
    }
  }
}
