// Large sets of points wait for a reload in IndexedDB, since a tab's own storage holds only about 5 MB.

import { hashOf } from "lab/model/packing.js"

// IndexedDB outlives the tab, so points that no tab has opened for this many milliseconds are deleted.
const LIFETIME = 7 * 24 * 3600 * 1000

/** The key of each set that is safely stored. @type {WeakMap<object, string>} */
export const pointKeys = new WeakMap()

/** One transaction. @template T @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} */
function inStore(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("perceptron-lab")
    opening.onupgradeneeded = () => opening.result.createObjectStore("points").createIndex("time", "time")
    opening.onerror = () => reject(opening.error)
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("points", "readwrite")
      const request = use(transaction.objectStore("points"))
      transaction.oncomplete = () => resolve(request.result)
      transaction.onabort = () => reject(transaction.error)
      opening.result.close()
    }
  })
}

/** @param {OwnPoints} points */
export async function storePoints(points) {
  const text = JSON.stringify(points)
  const key = `${text.length}-${hashOf(text)}`
  await inStore((store) => store.put({ text, time: Date.now() }, key))
  pointKeys.set(points, key)
}

/** @param {string} key @returns {Promise<OwnPoints>} */
export async function storedPoints(key) {
  const points = JSON.parse((await inStore((store) => store.get(key))).text)
  pointKeys.set(points, key)
  return points
}

export const deleteOldPoints = () =>
  inStore((store) => {
    const old = store.index("time").getAllKeys(IDBKeyRange.upperBound(Date.now() - LIFETIME))
    old.onsuccess = () => {
      for (const key of old.result) store.delete(key)
    }
    return old
  })
