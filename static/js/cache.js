// Remembering what is slow to work out, for as long as the object that it was worked out from lives.

/** A function that keeps its latest result for each first argument. Any other arguments must be the very same too.
 * @template {[object, ...unknown[]]} A @template R @param {(...given: A) => R} compute @returns {(...given: A) => R} */
export function cached(compute) {
  const cache = new WeakMap()
  return (...given) => {
    const [owner] = given
    const known = cache.get(owner)
    if (!known || given.some((argument, at) => argument !== known.given[at]))
      cache.set(owner, { given, result: compute(...given) })
    return cache.get(owner).result
  }
}
