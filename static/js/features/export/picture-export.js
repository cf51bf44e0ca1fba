// The figures as files for slides and course pages: SVG, PNG and GIF.

import { download } from "lab/dom.js"
import { FIGURE, slideOf } from "lab/features/export/slide.js"
import { base64Of, bytesOf } from "lab/model/packing.js"
import { withProgress } from "lab/page/long-job.js"
import { UPDATES } from "lab/playback/frames.js"
import { stepAt } from "lab/playback/moments.js"

const [PNG_SCALE, GIF_SCALE] = [2, 0.6]
// As in app/exports/images.py.
const GIF_WIDEST = 1200
const GIF_PICTURES = 48
// Base64 characters that one message may hold. Bokeh closes the socket past 20 MB.
const GIF_ROOM = 15_000_000
// The share of a GIF's progress bar that goes to drawing. The rest is the service joining the pictures.
const DRAWING_SHARE = 0.7

/** @param {string} svg @param {number} largestScale @returns {Promise<Blob>} */
async function pngOf(svg, largestScale, widest = Infinity) {
  const image = new Image()
  // The u flag matches only half a character, which a cut name may end in and an address cannot hold.
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg.replace(/\p{Surrogate}/gu, "\ufffd"))}`
  await image.decode()
  const scale = Math.min(largestScale, widest / image.naturalWidth)
  const canvas = new OffscreenCanvas(image.naturalWidth * scale, image.naturalHeight * scale)
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

/** Every frame of a short run. In a long one the gaps widen, because most happens early. @param {number} last */
function framesToShow(last) {
  if (last < GIF_PICTURES) return Array.from({ length: last + 1 }, (_, frame) => frame)
  const spare = last - GIF_PICTURES + 1
  return Array.from({ length: GIF_PICTURES }, (_, at) => at + Math.round((spare + 1) ** (at / (GIF_PICTURES - 1)) - 1))
}

/** @param {Actions} actions @param {Stage} stage @returns {Part} */
export function pictureExport(actions, stage) {
  /** @param {Now} now */
  const composerFor = (now) => stage.composerFor(now, FIGURE.width, FIGURE.height, FIGURE.rem)

  /** @param {Now} now */
  const slide = (now) => slideOf(composerFor(now), { ...now, shown: now.weights })

  /** @param {Required<Watcher>} watcher */
  async function gif({ signal, onProgress }) {
    actions.pause()
    const now = actions.now()
    const composer = composerFor(now)
    const { run } = now.buffer
    const goal = { frame: now.moment.frame || run.lastFrame(now.settings.epochs), visit: 0 }
    let buffer = (await run.bufferAround(goal, () => !signal.aborted)) ?? now.buffer
    const frames = framesToShow(buffer.nearest(goal).frame)
    /** @type {Partial<Now>} */
    const unchanging = { view: { ...now.view, tab: "step" }, phase: 0, isFast: frames.length === GIF_PICTURES }
    let pictures = []
    for (const frame of frames) {
      if (signal.aborted) return
      onProgress((DRAWING_SHARE * pictures.length) / frames.length)
      if (!buffer.holds(frame)) buffer = (await run.bufferAround({ frame, visit: 0 })) ?? buffer
      const moment = buffer.nearest({ frame, visit: 0 })
      const [weights, settings] = [buffer.weights(moment.frame), now.settingsAt(moment.visit)]
      const step = stepAt(buffer, moment, false, settings)
      const updates = buffer.frame(moment.frame)[UPDATES]
      const then = { ...now, ...unchanging, buffer, moment, updates, weights, shown: weights, settings, step }
      const svg = await now.twins.completed(() => slideOf(composer, then))
      pictures.push(await base64Of(await pngOf(svg, GIF_SCALE, GIF_WIDEST)))
    }
    while (pictures.join("").length > GIF_ROOM)
      pictures = pictures.filter((_, at, { length }) => at % 2 === 0 || at === length - 1)
    const joining = {
      signal,
      onProgress: (/** @type {number} */ share) => onProgress(DRAWING_SHARE + (1 - DRAWING_SHARE) * share),
    }
    download("perceptron.gif", bytesOf(await actions.ask("gif", { pictures }, joining)), "image/gif")
  }

  return {
    commands: {
      exportSvg: (_, now) => download("perceptron.svg", slide(now), "image/svg+xml"),
      exportPng: async (_, now) => download("perceptron.png", await pngOf(slide(now), PNG_SCALE), "image/png"),
      // In turn, so that the run cannot change meanwhile.
      exportGif: () => actions.inTurn(() => withProgress("Making the animation…", gif)),
    },
  }
}
