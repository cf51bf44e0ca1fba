// Evaluates a model, and never trains one. A browser test holds all of this against the Python in models/.

/** @import {Values, Weights} from "lab/types.js" */

/** @typedef {{n: number, inputs: Float64Array, y: Uint16Array, rows: Uint16Array}} PointSet */

// A sum this small beside its terms is zero, as it is on paper.
const ROUNDING = 1e-11

/** @type {Record<string, (x1: number, x2: number, noise: number) => number>} */
export const FEATURES = {
  x1: (x1) => x1,
  x2: (_, x2) => x2,
  x1x2: (x1, x2) => x1 * x2,
  x1sq: (x1) => x1 * x1,
  x2sq: (_, x2) => x2 * x2,
  noise: (_x1, _x2, noise) => noise,
}

/** @param {number} z */
export const sigmoid = (z) => (z >= 0 ? 1 / (1 + Math.exp(-z)) : Math.exp(z) / (1 + Math.exp(z)))
/** Twice as fast as Math.tanh, and as good to 1e-15. @param {number} z */
const tanh = (z) => 1 - 2 / (Math.exp(2 * z) + 1)
/** @param {number} p */
export const logit = (p) => Math.log(p / (1 - p))
/** @param {number} z */
const softplus = (z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))

/**
 * @type {Record<string, {output: (z: number) => number, loss: (z: number, y: number) => number,
 *   cut: (threshold: number) => number}>}
 */
export const ACTIVATIONS = {
  step: { output: (z) => (z > 0 ? 1 : 0), loss: (z, y) => Math.max(0, (1 - 2 * y) * z), cut: () => 0 },
  sigmoid: { output: sigmoid, loss: (z, y) => softplus((1 - 2 * y) * z), cut: logit },
  linear: { output: (z) => z, loss: (z, y) => (y - z) ** 2 / 2, cut: () => 0.5 },
}

/** What the step says at z = 0, for a point of class 0 and of class 1. @type {Record<string, number[]>} */
const TIES = { zero: [0, 0], one: [1, 1], mistake: [1, 0] }

/** The z above which the model says 1. @param {Values} rule */
export const cutOf = (rule) => ACTIVATIONS[rule.activation].cut(rule.threshold)

/** ŷ. @param {number} z @param {number} y @param {Values} rule */
export function outputOf(z, y, rule) {
  return rule.activation === "step" && z === 0 ? TIES[rule.tie][y] : ACTIVATIONS[rule.activation].output(z)
}

/**
 * One unit's w·x + b − `minus`.
 * @param {Weights} weights @param {number} from where its weights begin
 * @param {Weights} inputs @param {number} at where its inputs begin
 * @param {number} width @param {number} minus
 */
export function weightedSum(weights, from, inputs, at, width, minus = 0) {
  const b = weights[from + width]
  let z = 0
  let size = Math.abs(b)
  for (let k = 0; k < width; k++) {
    const term = weights[from + k] * inputs[at + k]
    z += term
    size += Math.abs(term)
  }
  z += b - minus
  return Math.abs(z) <= ROUNDING * size ? 0 : z
}

/** One neuron, or a layer of tanh units that feeds one. */
export class Model {
  /** @param {number} width @param {number} hidden */
  constructor(width, hidden) {
    this.width = width
    this.hidden = hidden
    /** Where the output unit's weights begin. */
    this.output = hidden * (width + 1)
    this.size = this.output + (hidden || width) + 1
    this.h = new Float64Array(hidden)
  }

  /** @param {number} place */
  isBias(place) {
    return place === this.size - 1 || (place < this.output && place % (this.width + 1) === this.width)
  }

  /** The hidden units' outputs, in an array that the next call reuses. @param {Weights} weights @param {Weights} inputs @param {number} point */
  hiddenOutputs(weights, inputs, point) {
    const { width, h } = this
    for (let unit = 0; unit < h.length; unit++) {
      h[unit] = tanh(weightedSum(weights, unit * (width + 1), inputs, point * width, width))
    }
    return h
  }

  /** z − `minus`. @param {Weights} weights @param {Weights} inputs @param {number} point */
  score(weights, inputs, point, minus = 0) {
    if (!this.hidden) return weightedSum(weights, 0, inputs, point * this.width, this.width, minus)
    return weightedSum(weights, this.output, this.hiddenOutputs(weights, inputs, point), 0, this.hidden, minus)
  }

  /** @param {Weights} weights @param {Float64Array} inputs */
  scores(weights, inputs, minus = 0) {
    const z = new Float64Array(inputs.length / this.width)
    for (let point = 0; point < z.length; point++) z[point] = this.score(weights, inputs, point, minus)
    return z
  }

  /** The class that each point is counted as. @param {Weights} weights @param {PointSet} points @param {Values} rule */
  verdicts(weights, { n, inputs, y }, rule) {
    const cut = cutOf(rule)
    const atTie = rule.activation === "step" ? TIES[rule.tie] : TIES.zero
    const said = new Uint8Array(n)
    for (let point = 0; point < n; point++) {
      const z = this.score(weights, inputs, point, cut)
      said[point] = z === 0 ? atTie[y[point]] : +(z > 0)
    }
    return said
  }

  /** TN, FP, FN and TP. @param {Weights} weights @param {PointSet} points @param {Values} rule */
  confusion(weights, points, rule) {
    const said = this.verdicts(weights, points, rule)
    const counts = [0, 0, 0, 0]
    for (let point = 0; point < points.n; point++) counts[2 * points.y[point] + said[point]]++
    return counts
  }

  /** @param {Weights} weights @param {PointSet} points @param {Values} rule */
  mistakes(weights, points, rule) {
    const [, falsePositives, falseNegatives] = this.confusion(weights, points, rule)
    return falsePositives + falseNegatives
  }

  /** The mean loss, without the penalty. @param {Weights} weights @param {PointSet} points @param {string} activation */
  loss(weights, { n, inputs, y }, activation) {
    const { loss } = ACTIVATIONS[activation]
    let total = 0
    for (let point = 0; point < n; point++) total += loss(this.score(weights, inputs, point), y[point])
    return total / n
  }

  /** ‖w‖, which leaves out the biases. @param {Weights} weights */
  norm(weights) {
    return Math.hypot(...Array.from(weights).filter((_, place) => !this.isBias(place)))
  }

  /** The gradient of the mean loss and the penalty, by the formula. @param {Weights} weights @param {PointSet} points @param {Values} rule */
  gradient(weights, { n, inputs, y }, rule) {
    const { width, hidden, output, h } = this
    const slopes = Array.from(weights, (weight, place) => (this.isBias(place) ? 0 : rule.l2 * weight))
    /** @param {number} from @param {number} error @param {Weights} x @param {number} at @param {number} count */
    const add = (from, error, x, at, count) => {
      for (let k = 0; k < count; k++) slopes[from + k] -= (error * x[at + k]) / n
      slopes[from + count] -= error / n
    }
    for (let point = 0; point < n; point++) {
      const error = y[point] - outputOf(this.score(weights, inputs, point), y[point], rule)
      if (hidden) add(output, error, h, 0, hidden)
      else add(0, error, inputs, point * width, width)
      for (let unit = 0; unit < hidden; unit++) {
        add(unit * (width + 1), error * weights[output + unit] * (1 - h[unit] ** 2), inputs, point * width, width)
      }
    }
    return slopes
  }

  /** The same, by central differences. @param {Weights} weights @param {PointSet} points @param {Values} rule */
  measuredGradient(weights, points, rule) {
    /** @param {number} place @param {number} shift */
    const lossAt = (place, shift) => {
      const moved = Array.from(weights)
      moved[place] += shift
      return this.loss(moved, points, rule.activation) + (rule.l2 / 2) * this.norm(moved) ** 2
    }
    return Array.from(weights, (weight, place) => {
      const shift = 1e-6 * Math.max(1, Math.abs(weight))
      return (lossAt(place, shift) - lossAt(place, -shift)) / (2 * shift)
    })
  }

  /** One neuron's distance to its nearest point: negative if one is wrong. @param {Weights} weights @param {PointSet} points */
  margin(weights, { n, inputs, y }) {
    let least = Infinity
    for (let point = 0; point < n; point++) {
      least = Math.min(least, (2 * y[point] - 1) * this.score(weights, inputs, point))
    }
    return least / this.norm(weights)
  }
}

/** The loss on `points` of always guessing the share of class 1 in `train`. @param {PointSet} train @param {PointSet} points @param {string} activation */
export function baselineLoss(train, points, activation) {
  const share = train.y.reduce((sum, y) => sum + y, 0) / train.n
  const z = activation === "sigmoid" ? logit(share) : share
  return points.y.reduce((sum, y) => sum + ACTIVATIONS[activation].loss(z, y), 0) / points.n
}

/**
 * The ROC and precision-recall curves, with tied scores taken together. Null unless both classes are there.
 * @param {Float64Array} z @param {Uint16Array} y
 */
export function rankingCurves(z, y) {
  const [zeros, ones] = [0, 1].map((label) => z.filter((_, point) => y[point] === label).sort())
  if (!zeros.length || !ones.length) return null
  /** @type {[number, number][]} */
  const roc = [[0, 0]]
  /** @type {[number, number][]} */
  const precisionRecall = []
  let [fp, tp, auc, averagePrecision] = [0, 0, 0, 0]
  while (fp + tp < z.length) {
    const score = Math.max(zeros.at(-1 - fp) ?? -Infinity, ones.at(-1 - tp) ?? -Infinity)
    while (zeros.at(-1 - fp) === score) fp++
    while (ones.at(-1 - tp) === score) tp++
    const [lastAlarms, lastRecall] = roc[roc.length - 1]
    const [alarms, recall, precision] = [fp / zeros.length, tp / ones.length, tp / (tp + fp)]
    auc += ((alarms - lastAlarms) * (recall + lastRecall)) / 2
    averagePrecision += (recall - lastRecall) * precision
    roc.push([alarms, recall])
    precisionRecall.push([recall, precision])
  }
  return { roc, precisionRecall, auc, averagePrecision }
}
