// What does not move with the weights: the grid, its ticks, the points, and the places that are free for words.

import { along, COLORS, pathOf, Sketch } from "lab/drawing/sketch.js"
import { clipped, niceAbove, printed, short, tidy } from "lab/numbers.js"
import { kindOf } from "lab/picture/kinds/kinds.js"
import { EDGE } from "lab/picture/viewport.js"

const TICK_SPACING = 4.2 // rem, at least
const LONGEST_NAME = 40
const SPOTS_EACH_WAY = 7
// Beyond this many, far points have only their arrows.
const MOST_FAR_NAMED = 3

export class Backdrop {
  /** By the words that they are for. @type {Map<string, Point[]>} */
  #spots = new Map()
  /** @type {number | undefined} */
  #noteTop

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport
    this.sketch = new Sketch(viewport.width, viewport.height, viewport.rem)
    this.places = [...viewport.train, ...viewport.test]
    this.kind = kindOf(viewport.scene)
    if (this.kind.placeholder) return
    drawAxes(this.sketch, viewport)
    drawPoints(this.sketch, viewport, this.kind)
  }

  /** A new sketch with the backdrop's layers, to draw the rest on. */
  blank() {
    const { width, height, rem, grid, ticks, points } = this.sketch
    const sketch = Object.assign(new Sketch(width, height, rem), { grid, points })
    // A coloured plane would dim the axes' words, so there they go in front.
    if (this.kind.colorsPlane) sketch.labels = ticks.map((tick) => ({ ...tick, color: COLORS.ink }))
    else sketch.ticks = ticks
    return sketch
  }

  /** Names a region at the free spot that lies deepest in it. Where a text fits nowhere, the next, shorter one is tried.
   * @param {Sketch} sketch @param {string[]} texts @param {string} color @param {(at: Point) => number} depthAt above 0 inside */
  nameRegion(sketch, [text, ...shorter], color, depthAt) {
    const [reach, rise] = [sketch.halfWidth(text) + 0.4 * sketch.rem, 0.7 * sketch.rem]
    const isInside = (/** @type {Point} */ [x, y]) =>
      [-reach, 0, reach].every((shift) => depthAt([x + shift, y - rise]) > 0 && depthAt([x + shift, y + rise]) > 0)
    const best = this.#spotsFor(text)
      .map((at) => ({ at, depth: depthAt(at) }))
      .filter(({ depth }) => depth > 0)
      .sort((one, other) => other.depth - one.depth)
      .find(({ at }) => isInside(at) && sketch.fitsTag(at, text))
    if (best) sketch.label(best.at, text, { bold: true, color })
    else if (shorter.length) this.nameRegion(sketch, shorter, color, depthAt)
  }

  /** A line or two in the middle, at the height where they cover the fewest points. @param {Sketch} sketch @param {string[]} lines */
  note(sketch, lines) {
    const { width, rem } = sketch
    this.#noteTop ??= this.#emptiestHeight()
    for (const [at, line] of lines.entries())
      sketch.tag([width / 2, this.#noteTop + 1.5 * rem * at], line, { color: COLORS.oxblood })
  }

  /** Lines about the whole picture, as near its top right corner as there is room. @param {Sketch} sketch @param {string[]} lines */
  caption(sketch, lines, color = COLORS.ink) {
    const { width, rem } = sketch
    /** @param {number} row @param {string} text @returns {Point} */
    const placeOf = (row, text) => [width - sketch.halfWidth(text) - 0.5 * rem, (1 + 1.4 * row) * rem]
    const top = [0, 1, 2, 3, 4].find((row) => lines.every((text, at) => sketch.fitsTag(placeOf(row + at, text), text)))
    for (const [at, text] of lines.entries()) sketch.tag(placeOf((top ?? 0) + at, text), text, { color, bold: false })
  }

  /** An outlier is drawn at the edge, with an arrow toward its true place. @param {Sketch} sketch */
  pointToOutliers(sketch) {
    const { far, scene, pointSize, rem } = this.viewport
    for (const { row, at, truePlace } of far) {
      /** @type {Point} */
      const way = [truePlace[0] - at[0], truePlace[1] - at[1]]
      sketch.arrow(along(at, way, 0.7 * pointSize), along(at, way, (EDGE - 0.2) * rem), COLORS.muted, rem / 7)
      if (far.length > MOST_FAR_NAMED) continue
      const text = `far off: (${scene.placeOf(row).map(short).join(", ")})`
      const beside = sketch.halfWidth(text) + 1.3 * rem
      const spots = [
        [at[0] + (at[0] < sketch.width / 2 ? beside : -beside), at[1]],
        [at[0], at[1] + (at[1] < sketch.height / 2 ? 1.7 : -1.7) * rem],
      ]
      sketch.tagAtFree(/** @type {Point[]} */ (spots), text, { color: COLORS.muted, bold: false })
    }
  }

  /** Places where these words cover no point. @param {string} text */
  #spotsFor(text) {
    const known = this.#spots.get(text)
    if (known) return known
    const { width, height, rem } = this.sketch
    const reach = this.sketch.halfWidth(text) + 0.8 * rem
    /** @param {number} from @param {number} to */
    const spread = (from, to) =>
      Array.from({ length: SPOTS_EACH_WAY }, (_, at) => from + ((to - from) * at) / (SPOTS_EACH_WAY - 1))
    const spots = spread(2.7 * rem + reach, width - reach)
      .flatMap((x) => spread(2.7 * rem, height - 3.7 * rem).map((y) => /** @type {Point} */ ([x, y])))
      .filter((at) => !this.places.some(([x, y]) => Math.abs(x - at[0]) < reach && Math.abs(y - at[1]) < 1.4 * rem))
    this.#spots.set(text, spots)
    return spots
  }

  #emptiestHeight() {
    const { width, height, rem } = this.sketch
    const heights = this.places.filter(([x]) => Math.abs(x - width / 2) < 9 * rem).map(([, y]) => y)
    let [best, fewest] = [2.7 * rem, Infinity]
    for (let top = best; top < height - 5 * rem && fewest > 0; top += rem) {
      const covered = heights.filter((y) => y > top - 1.5 * rem && y < top + 3 * rem).length
      if (covered < fewest) [best, fewest] = [top, covered]
    }
    return best
  }
}

/** @param {Sketch} sketch @param {Viewport} viewport */
function drawAxes(sketch, viewport) {
  const { scene, width, height, rem } = viewport
  const text = { color: COLORS.muted, size: rem }
  const [low, high] = [viewport.toData([0, height]), viewport.toData([width, 0])]

  for (const axis of [0, 1]) {
    const step = niceAbove((axis && !viewport.isEven ? 0.7 : 1) * TICK_SPACING * rem * viewport.pixelInData(axis))
    const first = Math.ceil(low[axis] / step)
    for (let k = 0; k < 60 && (first + k) * step <= high[axis]; k++) {
      const value = tidy((first + k) * step)
      const at = viewport.ofData([value, value])[axis]
      const ends = axis ? { xs: [0, width], ys: [at, at] } : { xs: [at, at], ys: [0, height] }
      sketch.grid.push({ ...ends, color: value ? COLORS.faint : COLORS.grey, width: rem / 16 })
      const words = printed(value)
      const isClear = at > 2.4 * rem && at < (axis ? height - 2.2 * rem : width - 1.5 * rem)
      const isSkipped = !axis && words.length >= 7 && (first + k) % 2 !== 0 // every other long number
      if (!isClear || isSkipped) continue
      if (axis) sketch.ticks.push({ x: 0.3 * rem, y: at, text: words, ...text })
      else sketch.ticks.push({ x: at, y: height - 0.8 * rem, text: words, align: "center", ...text })
    }
  }
  const name = { color: COLORS.ink, size: 1.1 * rem }
  const most = Math.min(LONGEST_NAME, Math.floor(width / rem))
  const [across, up] = scene.plotted.names
  sketch.ticks.push(
    { x: 0.3 * rem, y: rem, text: `↑ ${clipped(up, most)}`, ...name },
    { x: width - 0.4 * rem, y: height - 2.1 * rem, text: `${clipped(across, most)} →`, align: "right", ...name },
  )
}

/** Points that look alike are painted as one group. @param {Sketch} sketch @param {Viewport} viewport @param {PictureKind} kind */
function drawPoints(sketch, viewport, kind) {
  const { scene } = viewport
  for (const set of /** @type {const} */ (["test", "train"])) {
    /** @type {Map<string, Marks>} */
    const groups = new Map()
    viewport[set].forEach(([x, y], at) => {
      const style = kind.pointStyle(viewport, scene.columns.labels[scene[set].rows[at]], set === "test")
      const key = `${style.shape} ${style.fill}`
      const group = groups.get(key) ?? { ...pathOf([]), ...style }
      group.xs.push(x)
      group.ys.push(y)
      groups.set(key, group)
    })
    const ordered = [...groups].sort(([one], [other]) => (one < other ? 1 : -1))
    sketch.points.push(...ordered.map(([, group]) => group))
  }
}
