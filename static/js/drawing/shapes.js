// The shapes of marks. A point's is one of Bokeh's markers, perhaps turned, so that a canvas and an SVG match the figure.

/** The corners of a regular star or polygon, from the top. @param {number[]} radii of each corner in turn */
const regularCorners = (radii) =>
  radii.map((radius, at) => {
    const angle = (2 * Math.PI * at) / radii.length
    return [radius * Math.sin(angle), -radius * Math.cos(angle)]
  })

/** @param {number[][]} corners @param {number} angle anticlockwise on the screen */
const turned = (corners, angle) =>
  corners.map(([x, y]) => [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)])

const ARM = 3 / 16
const STAR_WAIST = (3 - Math.sqrt(5)) / 4
/** @param {number[][]} corners */
const fourTimes = (corners) => [0, 1, 2, 3].flatMap((quarter) => turned(corners, (quarter * Math.PI) / 2))

/** An outline that is the same above and below. @param {number[]} xs @param {number[]} ys */
const mirrored = (xs, ys) => [...xs.map((x, at) => [x, ys[at]]), ...xs.map((x, at) => [x, -ys[at]]).reverse()]

/** At a size of 1. A circle has no corners. */
const MARKERS = {
  circle: [],
  square: fourTimes([[0.5, 0.5]]),
  triangle: regularCorners(Array(3).fill(1 / Math.sqrt(3))),
  star: regularCorners(Array(5).fill([0.5, STAR_WAIST]).flat()),
  plus: fourTimes([
    [ARM, ARM],
    [0.5, ARM],
    [0.5, -ARM],
  ]),
  // For legends.
  bar: mirrored([-0.5, 0.5], [0.1, 0.1]),
  arrow: mirrored([-0.5, 0.05, 0.05, 0.5], [0.08, 0.08, 0.3, 0]),
}

/** @param {keyof typeof MARKERS} marker */
function shape(marker, degrees = 0) {
  const angle = (degrees * Math.PI) / 180
  return { marker, angle, corners: turned(MARKERS[marker], angle) }
}

export const SHAPES = {
  circle: shape("circle"),
  square: shape("square"),
  diamond: shape("square", 45),
  triangle: shape("triangle"),
  left: shape("triangle", 90),
  down: shape("triangle", 180),
  right: shape("triangle", 270),
  plus: shape("plus"),
  cross: shape("plus", 45),
  star: shape("star"),
  dash: shape("bar"),
  stroke: shape("bar", 90),
  arrow: shape("arrow"),
}

/** @typedef {keyof typeof SHAPES} Shape */

/** The outline in SVG's path data, centred on the pen's place. @param {Shape} name @param {number} size */
export function shapeData(name, size) {
  const brief = (/** @type {number} */ length) => Math.round(length * size * 100) / 100
  const { corners } = SHAPES[name]
  const r = brief(0.5)
  if (!corners.length) return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`
  const steps = corners.map(([x, y], at) => {
    const [fromX, fromY] = corners[at - 1] ?? [0, 0]
    return `${at ? "l" : "m"}${brief(x - fromX)} ${brief(y - fromY)}`
  })
  return `${steps.join("")}z`
}
