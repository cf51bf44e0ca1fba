// The Share dialog, with its link and QR code, and the buttons that save and open work.

import { addedLessons } from "lab/config.js"
import { savedText, sharedLinksOf } from "lab/document/stored-work.js"
import { byId, copyText, download, html, onFile, put } from "lab/dom.js"

const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"]

/** @param {Now} now */
const isThisComputer = ({ address }) => THIS_COMPUTER.includes(new URL(address ?? "about:blank").hostname)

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
    const isLocal = isThisComputer(now)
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
    if (!link || !now.isOnline) return
    const code = await actions.ask("qr", { link: coded })
    if (field.value === link)
      put(
        "share-code",
        code ? html`<img src="${code}" alt="The link as a QR code">` : "The link is too long for a QR code.",
      )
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
        address.hidden = addresses.length < 2 || !isThisComputer(now)
        byId("share-file").dataset.action = now.lesson?.text ? "saveLesson" : "save"
        put("share-file", now.lesson?.text ? "Save the lesson's file" : "Save as a file")
        byId("share").showModal()
        await showLink()
      },
      copyLink: () => copyText("share-link", "copy-link"),
      async save() {
        await actions.settled()
        download("perceptron-lab.json", savedText(actions.now()), "application/json")
      },
      pickSaved: () => byId("saved-file").click(),
    },
  }
}
