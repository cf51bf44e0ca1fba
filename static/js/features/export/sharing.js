// The Share dialog, with its link and QR code, and the buttons that save and open work.

import { addedLessons } from "lab/config.js"
import { isThisComputer, savedText, sharedLinksOf } from "lab/document/stored-work.js"
import { byId, copyText, download, html, onFile, put } from "lab/dom.js"

const FRAME_FILE = "lab-frame.html"
const FILE_NOTE = `This code shows the file ${FRAME_FILE}, which must lie beside your slides or your page.`

/** The link, if there can be one, the link for the QR code, and what to say of them.
 * @param {string | null} base @param {Now} now @returns {{link?: string | null, coded?: string | null, note: string}} */
function linkAndNote(base, now) {
  if (!base) return { note: "This lab has no web address. Save your work as a file, and share that." }
  const [{ lesson }, { whole, short }] = [now, sharedLinksOf(base, now)]
  if (!lesson) {
    if (whole) return { link: whole, note: "The link opens this very moment of the run." }
    return now.hasLabPoints && short
      ? {
          link: short,
          note: "The points are too many for a link, so it works only in this lab. A file works anywhere.",
        }
      : { note: "This is too much data for a link. Save it as a file, and share that." }
  }
  const isPublished = addedLessons.get(lesson.name) === lesson.text
  if (!whole && !isPublished) return { note: "This lesson is too long for a link. Save its file, and share that." }
  const answer = lesson.card.reveals && lesson.stage !== "asked" ? ", with its answer" : ""
  const reach = !whole || lesson.card.hasLabPoints ? " It works only in this lab." : ""
  return {
    link: whole ?? short,
    coded: isPublished ? short : whole,
    note: `The link opens this card${answer}.${reach}`,
  }
}

/** @param {Actions} actions @returns {Part} */
export function sharing(actions) {
  const [field, address] = [byId("share-link"), byId("share-address")]

  async function showLink() {
    const now = actions.now()
    const isLocal = isThisComputer(now.address)
    const base = isLocal && address.value ? address.value : now.address
    const { link, coded = link, note } = linkAndNote(base, now)
    const reach = !isLocal
      ? ""
      : address.value
        ? ` A class can open the lab at ${base}`
        : ` Only this computer can open this address${now.can.classroom ? ": for a class, start with --classroom" : ""}.`
    field.value = link ?? ""
    field.hidden = byId("copy-link").hidden = !link
    put("share-note", link ? note + reach : note)
    put("share-code", "")
    put("copy-link", "Copy")
    put("copy-embed-code", "Copy embed code")
    byId("embedding").hidden = true
    if (!link || !now.isOnline) return
    const code = await actions.ask("qr", { link: coded })
    if (field.value === link)
      put(
        "share-code",
        code ? html`<img src="${code}" alt="The link as a QR code">` : "The link is too long for a QR code.",
      )
  }

  /** @param {string} source of the frame @param {string} note */
  function copyFrame(source, note) {
    const code = html`<iframe src="${source}" title="Perceptron Lab" width="750" height="500" style="max-width: 100%; border: 0"></iframe>`
    byId("embed-code").value = code.text
    byId("embedding").hidden = false
    put("embed-note", note)
    copyText("embed-code", "copy-embed-code")
  }

  /** @param {string} _ @param {Now} now */
  function copyEmbedCode(_, now) {
    const isLocal = !now.address || isThisComputer(field.value || now.address)
    byId("embed-file").hidden = !now.can.publish || Boolean(field.value && !isThisComputer(now.address))
    const reach = isLocal ? "Only this computer can reach this lab." : "This is too much for a link."
    if (!field.value) return copyFrame(FRAME_FILE, `${reach} ${FILE_NOTE}`)
    const link = new URL(field.value)
    link.searchParams.set("embed", "on")
    copyFrame(link.href, isLocal ? `${reach} A file works anywhere.` : "Paste it into your slides or your course page.")
  }

  address.addEventListener("change", () => actions.attempt(showLink()))
  onFile("saved-file", (file) => actions.attempt(actions.openSaved(file)))
  return {
    commands: {
      async share() {
        actions.pause()
        await actions.settled()
        const now = actions.now()
        const { addresses } = now.resolved
        put(
          "share-address",
          addresses.map((option) => html`<option>${option}</option>`),
        )
        address.hidden = addresses.length < 2 || !isThisComputer(now.address)
        byId("share-file").dataset.action = now.lesson?.text ? "saveLesson" : "save"
        put("share-file", now.lesson?.text ? "Save the lesson's file" : "Save as a file")
        byId("share").showModal()
        await showLink()
      },
      copyLink: () => copyText("share-link", "copy-link"),
      copyEmbedCode,
      publishFrame() {
        copyFrame(FRAME_FILE, FILE_NOTE)
        return actions.command("publish", { frame: FRAME_FILE })
      },
      async save() {
        await actions.settled()
        download("perceptron-lab.json", savedText(actions.now()), "application/json")
      },
      pickSaved: () => byId("saved-file").click(),
    },
  }
}
