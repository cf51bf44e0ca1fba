// The Publish dialog. The service decides what the file holds, and makes it: see app/hosts/published/package.py.

import { addedLessons } from "lab/config.js"
import { byId, download, put } from "lab/dom.js"
import { Refusal } from "lab/state/connection.js"

const NEXT_STEPS = { html: "Hand it out, or put it on a website.", zip: "Add it to your course as a SCORM package." }
const SLOW_START = " The first time, the engine is downloaded and built, which takes a minute."

/** @param {Actions} actions @returns {Part} */
export function publishing(actions) {
  const [dialog, keepsOthers, forms] = ["publish", "publish-all", "publish-forms"].map(byId)
  /** What was on screen when the dialog opened. @type {{document: object, lesson: object | null}} */
  let toPublish
  /** @type {[string, string][]} */
  let otherLessons = []
  /** @type {string | undefined} */
  let frameName
  let controller = new AbortController()

  /** Cancels any earlier request. A refusal is shown in the dialog, and gives undefined. @param {string} doing @param {object} [more] */
  async function ask(doing, more) {
    controller.abort()
    controller = new AbortController()
    const { signal } = controller
    const lessons = Object.fromEntries(keepsOthers.checked ? otherLessons : [])
    put("publish-news", doing)
    try {
      return await actions.whenReady(
        () => actions.ask("publish", { ...toPublish, lessons, ...more }, { signal }),
        signal,
      )
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      put("publish-news", error.message)
    }
  }

  async function describe() {
    forms.hidden = true
    put("publish-holds", "")
    const reply = await ask("Checking what the file will hold…")
    if (!reply) return
    put("publish-holds", reply.holds)
    put("publish-reports", reply.reports)
    put("publish-news", "")
    forms.hidden = false
  }

  keepsOthers.addEventListener("change", () => actions.attempt(describe()))
  dialog.addEventListener("close", () => controller.abort())
  return {
    commands: {
      /** @param {any} given a lesson's `name` and `text`, in place of what is on screen, or a `frame`'s file name */
      async publish(given) {
        actions.pause()
        await actions.settled()
        const now = actions.now()
        const [doc, chosen] = [now.snapshot(), given.text ? given : now.lesson]
        const lesson = chosen && { name: chosen.name, text: chosen.text, points: chosen.points }
        frameName = given.frame
        toPublish = { document: { ...doc, view: { ...doc.view, embed: frameName ? "on" : "off" } }, lesson }
        otherLessons = [...addedLessons].filter(([name]) => name !== lesson?.name)
        keepsOthers.checked = false
        byId("publish-others").hidden = !otherLessons.length
        forms.classList.toggle("for-frame", Boolean(frameName))
        put("publish-opening", `The file opens on ${lesson ? "this lesson's first card" : "the scene on screen"}.`)
        dialog.showModal()
        await describe()
      },
      /** @param {any} form */
      async publishAs(form) {
        const kit = await actions.kit()
        const reply = await ask(`Making the file…${kit ? "" : SLOW_START}`, { form, kit })
        if (!reply) return
        const file = await (await fetch(`data:application/octet-stream;base64,${reply.text}`)).blob()
        const name = frameName ?? `${reply.name}.${form}`
        download(name, file, form === "zip" ? "application/zip" : "text/html")
        const nextStep = frameName ? "Put it beside your slides." : NEXT_STEPS[/** @type {"html" | "zip"} */ (form)]
        put("publish-news", `Saved ${name} (${(file.size / 1e6).toFixed(1)} MB). ${nextStep}`)
      },
    },
  }
}
