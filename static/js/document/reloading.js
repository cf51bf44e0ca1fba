// What the page opens on, and how a reload loses nothing: the address bar follows the work, and the tab's storage
// holds the rest, with the latest steps of Undo.

import { orNull } from "lab/browser.js"
import { firstScene } from "lab/config.js"
import { emptyDocument, isSameWork, ownPointsOf, replacesWork, without } from "lab/document/changes.js"
import { restored, stored } from "lab/document/history.js"
import { LONGEST_LINK, linkIn, linkOf, settingsIn } from "lab/document/link.js"
import { deleteOldPoints, storePoints } from "lab/document/point-store.js"
import { goOnFromFirstScene, linksOf, openLink, refusalOf } from "lab/document/stored-work.js"
import { offerUndo } from "lab/state/undo.js"

const KEY = `perceptron-lab ${location.pathname}`
// Milliseconds. Safari refuses more than 100 changes of address in 30 seconds.
const INTERVAL = 500
const ADDRESSES_KEPT = 40
// Points with more numbers than this go to the point store.
const MANY_NUMBERS = 20_000
const UNSTORED =
  "This browser's storage is full or turned off, so a reload would lose this work. Keep it with Export, Save this work."

const thisPage = () => location.href.replace(/[?#].*/s, "")

/** For work that no link can hold: as much of it as fits, marked as a part. @param {LabDocument} doc */
function partialLink(doc) {
  const withoutCheckpoint = linkOf(thisPage(), { ...doc, checkpoint: undefined }, false, true)
  if (withoutCheckpoint.length <= LONGEST_LINK) return withoutCheckpoint
  const settings = without(doc.settings, ["weights"])
  return linkOf(thisPage(), { ...emptyDocument(), settings, points: doc.points }, false, true)
}

/** The state that this address showed before in this tab, if the user has come back to it. @param {LabState[]} states */
function stateAtThisAddress(states) {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))
  const isReturn = ["reload", "back_forward"].includes(navigation?.type)
  // A reload can set out just before the address bar moves on, so a return may come to an earlier address.
  if (isReturn) return states.findLast((state) => state.addresses?.includes(location.href))
  return states.slice(-1).find((state) => state.addresses?.at(-1) === location.href)
}

/** Whether the scene inside the page is the one that this address asks for. */
function isFirstSceneWanted() {
  const link = linkIn(location.href)
  const [asked, made] = [link, new URL(`?${firstScene?.query ?? ""}`, link)].map(settingsIn)
  return !link.hash && !asked.view.lesson && JSON.stringify(asked) === JSON.stringify(made)
}

/** The view that the page will open with, unchecked. @returns {Values} */
export const expectedView = () =>
  firstScene && isFirstSceneWanted() ? firstScene.document.view : settingsIn(linkIn(location.href)).view

/** @param {Lab} lab @returns {Part & {open: () => Promise<void>}} */
export function reloading(lab) {
  const { can } = lab.connection.host
  // The frames of one deck of slides share their storage, and must not take up each other's work.
  const hasStorage = can.storage && !(window.top !== window.self && expectedView().embed === "on")
  let [isDue, isAtFirstScene] = [false, false]
  let addresses = [location.href]
  /** The large parts of the work as they last were, so that storage is tried again only when one changes. @type {unknown[]} */
  let checked = []

  /** The document to store. A moment that is being sought counts as reached. @returns {LabDocument} */
  const docToStore = () => (lab.player.sought ? { ...lab.doc, moment: lab.player.sought } : lab.snapshot())

  function updateAddress() {
    isDue = false
    const [doc, { lesson }] = [docToStore(), lab]
    const { whole, short } = linksOf(thisPage(), { doc, lesson })
    const isInAddress = whole && (!lesson || linksOf(thisPage(), { doc: lesson.work, lesson: null }).whole)
    checkStorage(Boolean(isInAddress))
    const link = whole ?? short ?? partialLink(doc)
    // An address that the user has just typed is not written over.
    if (location.href !== addresses.at(-1) || link === location.href) return
    history.replaceState(null, "", link)
    addresses = [...addresses.slice(-ADDRESSES_KEPT), location.href]
  }

  /** Writes the work to the tab's storage, and gives false if that fails. */
  function store() {
    if (!lab.isLoaded || !hasStorage) return false
    const present = { doc: docToStore(), lesson: lab.lesson, addresses, sheet: lab.lessons.sheet }
    /** @param {number} [steps] */
    const write = (steps) => orNull(() => sessionStorage.setItem(KEY, stored(present, lab.history, steps)) ?? true)
    if (write() || write(0)) return true
    // What it holds is out of date.
    orNull(() => sessionStorage.removeItem(KEY))
    return false
  }

  /** Work that only the storage can hold is stored at once, so that a failure is known while it can still be saved.
   * @param {boolean} isInAddress */
  async function checkStorage(isInAddress) {
    const work = lab.lesson?.work ?? lab.doc
    const large = [ownPointsOf(work), work.edits.length, lab.lesson?.text, isInAddress]
    if (large.every((part, at) => part === checked[at])) return
    const points = large[0] === checked[0] ? null : ownPointsOf(work)
    checked = large
    const numbers = points ? points.rows.length * (3 + (points.inputs?.names.length ?? 0)) : 0
    // If that store is full or barred, the tab's own storage may still take them.
    if (points && numbers > MANY_NUMBERS && can.storage) await storePoints(points).catch(() => {})
    const comesWithTheLab = !lab.lesson && work.points === lab.sync.cache.labPoints && !work.edits.length
    if (isInAddress || comesWithTheLab || store()) lab.notices.clear("storage")
    else lab.notices.say("storage", UNSTORED)
  }

  async function open() {
    const text = hasStorage && orNull(() => sessionStorage.getItem(KEY))
    const kept = text ? await restored(text).catch(() => null) : null
    if (can.storage) deleteOldPoints().catch(() => {})
    lab.lessons.sheet = kept?.present.sheet ?? {}
    const isLesson = linkIn(location.href).searchParams.has("lesson")
    const returnedTo = kept && stateAtThisAddress([...kept.history.past, kept.present])
    const resumed = returnedTo ?? (isLesson ? kept?.present : null)
    if (resumed) await refusalOf(lab.open(resumed.doc, "edit", resumed.lesson))
    const isResumed = lab.isLoaded
    isAtFirstScene = Boolean(!isResumed && firstScene && (!can.engine || isFirstSceneWanted()))
    if (firstScene && isAtFirstScene) await lab.sync.showFirstScene(firstScene)
    else if (!(returnedTo && isResumed)) await openLink(lab, location.href)
    if (!kept) return
    // A link opened in this tab is one more step of Undo.
    if ((!isResumed || resumed !== kept.present) && !isSameWork(kept.present.doc, lab.doc)) {
      kept.history.record({ ...kept.present, restoresView: true })
      if (!returnedTo && !lab.lesson && replacesWork(kept.present.doc, lab.doc)) offerUndo(lab)
    } else if (!returnedTo && lab.history.past.length) lab.history.past[0].addresses = kept.present.addresses
    lab.continueHistory(kept.history)
  }

  addEventListener("pagehide", store)
  // A phone may drop a hidden tab without any further event.
  document.addEventListener("visibilitychange", store)
  addEventListener("hashchange", () => {
    addresses = [location.href]
    if (can.engine) lab.queue.add(() => openLink(lab, location.href))
  })
  return {
    async open() {
      await lab.queue.add(open)
      const goingOn = isAtFirstScene && lab.queue.add(() => goOnFromFirstScene(lab))
      // The start of a run can stand in for its later moment, but not for a lesson.
      if (firstScene?.lesson) await goingOn
      // The engine may have failed while a link was waiting for it.
      if (!lab.isLoaded && firstScene) await lab.sync.showFirstScene(firstScene)
    },
    show() {
      if (can.address && !isDue) setTimeout(updateAddress, INTERVAL)
      isDue = true
    },
  }
}
