// Painting a curve costs by its corners, and most corners of a traced contour make no visible difference.

const TOLERANCE = 0.35 // pixels

/** The same unbroken path, to within the tolerance, with fewer corners (Douglas and Peucker's method).
 * @param {Path} path @returns {Path} */
export function simplified({ xs, ys }) {
  /** @type {Path} */
  const kept = { xs: xs.slice(0, 1), ys: ys.slice(0, 1) }
  const ends = xs.length > 1 ? [xs.length - 1] : []
  for (let from = 0; ends.length; ) {
    const to = ends[ends.length - 1]
    const dx = xs[to] - xs[from]
    const dy = ys[to] - ys[from]
    const squaredLength = dx * dx + dy * dy || 1
    let furthest = -1
    let most = TOLERANCE ** 2
    for (let at = from + 1; at < to; at++) {
      const x = xs[at] - xs[from]
      const y = ys[at] - ys[from]
      const share = Math.min(1, Math.max(0, (x * dx + y * dy) / squaredLength))
      const away = (x - share * dx) ** 2 + (y - share * dy) ** 2
      if (away <= most) continue
      furthest = at
      most = away
    }
    if (furthest >= 0) ends.push(furthest)
    else {
      kept.xs.push(xs[to])
      kept.ys.push(ys[to])
      from = to
      ends.pop()
    }
  }
  return kept
}
