// The height that the lift gives each point, and whether the model is a flat plane among the lifted points.

import { printed, tidy } from "lab/numbers.js"

/**
 * @typedef {object} Height
 * @property {string} name
 * @property {(x1: number, x2: number) => number} of
 * @property {number[] | null} plane z = a·x₁ + b·x₂ + c·height + d, as a, b, c and d; null if no plane gives z
 */

/** @param {Scene} scene @param {Weights} weights @param {string} kind "product" or "squares" @returns {Height} */
export function heightOf(scene, weights, kind) {
  const own = scene.hidden ? [] : scene.scaling.inOwnUnits(weights)
  const names = scene.features.map(({ name }) => name)
  const weightOf = (/** @type {string} */ name) => own[names.indexOf(name)] ?? 0
  /** @param {string[]} lifted the features that the height is made of @param {number} slope */
  const planeOf = (lifted, slope) =>
    !own.length || names.some((name) => weightOf(name) && !["x1", "x2", ...lifted].includes(name))
      ? null
      : [weightOf("x1"), weightOf("x2"), slope, own[names.length]]
  if (kind === "product") return { name: "x₁x₂", of: (x1, x2) => x1 * x2, plane: planeOf(["x1x2"], weightOf("x1x2")) }

  // The two squares have a weight each. The model is flat only over a bowl that has them in the same ratio.
  const [first, second] = [weightOf("x1sq"), weightOf("x2sq")]
  const ratio = first === second ? 1 : tidy(second / first)
  const plane = ratio >= 0.1 && ratio <= 10 ? planeOf(["x1sq", "x2sq"], first) : null
  const share = plane ? ratio : 1
  const name = `x₁² + ${share === 1 ? "" : `${printed(Number(share.toFixed(2)))} `}x₂²`
  return { name, of: (x1, x2) => x1 * x1 + share * x2 * x2, plane }
}

/** Where a linear function is 0 inside the cube from −1 to 1, as a polygon. @param {(place: number[]) => number} value */
export function cutThroughCube(value) {
  const cube = Array.from({ length: 8 }, (_, bits) => [1, 2, 4].map((bit) => (bits & bit ? 1 : -1)))
  const corners = cube.flatMap((from) =>
    [0, 1, 2].flatMap((axis) => {
      const [start, end] = [value(from), value(from.map((side, k) => (k === axis ? 1 : side)))]
      return start > 0 === end > 0 ? [] : [from.map((side, k) => (k === axis ? (start + end) / (start - end) : side))]
    }),
  )
  // Seen along the axis that the plane faces most, its corners go round their middle.
  const slopes = [1, 2, 4].map((corner) => Math.abs(value(cube[corner]) - value(cube[0])))
  const [u, v] = [0, 1, 2].filter((axis) => axis !== slopes.indexOf(Math.max(...slopes)))
  const [mu, mv] = [u, v].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length)
  const angle = (/** @type {number[]} */ corner) => Math.atan2(corner[v] - mv, corner[u] - mu)
  return corners.sort((one, other) => angle(one) - angle(other))
}
