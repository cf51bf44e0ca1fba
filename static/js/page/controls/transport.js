// Train, Step, Back, Epoch, Reset, Undo, the timeline and the speed.

import { all, byId, enable, html, put, set } from "lab/dom.js"
import { isInUse } from "lab/fields.js"
import { grouped } from "lab/numbers.js"
import { INDEX, VISITS } from "lab/playback/frames.js"
import { END } from "lab/playback/moments.js"

const MOVES = /** @type {const} */ (["train", "step", "epoch", "back", "reset", "undo", "redo"])

/** Exact where the frames are at hand, and otherwise as near as the sampled ones tell. @param {FrameBuffer} buffer @param {number} visit */
function frameOf(buffer, visit) {
  if (visit >= buffer.frame(buffer.first)[VISITS] && visit <= buffer.endVisit) return buffer.frameAtVisit(visit)
  const before = [...buffer.run.sampled.values()].filter((frame) => frame[VISITS] <= visit)
  return Math.max(0, ...before.map((frame) => frame[INDEX]))
}

/** What an edit changed, in the words on the controls. @param {Edit} edit */
function inWords({ weights, settings = {} }) {
  const labels = Object.keys(settings).map((name) => all(`[data-setting=${name}][data-label]`)[0]?.dataset.label)
  return [...(weights ? ["Weights set by hand"] : []), ...labels.map((label) => `${label} changed`)].join(", ")
}

/** @param {Actions} actions @returns {Part} */
export function transport(actions) {
  const [timeline, speed] = [byId("timeline"), byId("speed")]
  timeline.addEventListener("input", () => {
    const frame = timeline.valueAsNumber
    actions.seek(frame && frame >= Number(timeline.max) ? END : { frame, visit: 0 })
  })
  speed.addEventListener("change", () => actions.setView({ speed: Number(speed.value) || null }))

  /** @param {Now} now */
  function showMarks({ buffer, doc }) {
    const edits = doc.edits.filter((edit) => edit.visit > 0 && inWords(edit))
    const places = edits.map((edit) =>
      Math.min(100, Math.round((200 * frameOf(buffer, edit.visit)) / timeline.max) / 2),
    )
    const marks = [...new Map(places.map((place, at) => [place, edits[at]]))]
    put(
      "timeline-marks",
      marks.map(([place, edit]) => html`<i style="left: ${place}%" title="${inWords(edit)}"></i>`),
    )
  }

  return {
    show(now) {
      const { scene, buffer, moment, sought, settings, view, canDo } = now
      if (!isInUse(timeline)) {
        set(timeline, "max", String(Math.max(1, moment.frame, buffer.run.lastFrame(settings.epochs))))
        set(timeline, "value", String((sought ?? moment).frame))
      }
      set(timeline, "ariaValueText", `update ${grouped(now.updates)}`)
      showMarks(now)
      const chosen = String(view.speed ?? "")
      if (![...speed.options].some((option) => option.value === chosen))
        speed.add(new Option(`${chosen} a second`, chosen))
      set(speed, "value", chosen)

      set(timeline, "disabled", !scene.train.n)
      for (const move of MOVES) enable(move, canDo(move))
    },
    commands: {
      ...Object.fromEntries(MOVES.map((move) => [move, () => actions[move]()])),
      train: (_, { isPlaying }) => (isPlaying ? actions.pause() : actions.train()),
    },
  }
}
