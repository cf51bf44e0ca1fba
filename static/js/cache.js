// Remembering what is slow to work out, for as long as the object that it was worked out from lives.

/** A function that keeps its latest result for each first argument. Any other arguments are compared as text.
 * @template {[object, ...unknown[]]} A @template R @param {(...given: A) => R} compute @returns {(...given: A) => R} */
export function cached(compute) {
  const cache = new WeakMap()
  return (...given) => {
    const [owner, ...others] = given
    const key = others.join()
    if (cache.get(owner)?.key !== key) cache.set(owner, { key, result: compute(...given) })
    return cache.get(owner).result
  }
}
