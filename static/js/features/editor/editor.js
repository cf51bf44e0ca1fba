// Write a lesson: a form beside the real card. Python writes the draft's TOML, and the page opens that as a lesson.

import { DRAFT } from "lab/document/lesson-layer.js"
import { storeDraft, storedDraft } from "lab/document/stored-draft.js"
import { all, byId, download, enable, onFile, openDialog, set } from "lab/dom.js"
import * as drafts from "lab/features/editor/draft.js"
import { FIELDS } from "lab/features/editor/fields.js"
import { fillForm, showFaults } from "lab/features/editor/form.js"
import { pictureOf } from "lab/features/editor/picture-file.js"
import { historyAction } from "lab/page/keys.js"

/** @import {Draft} from "lab/features/editor/draft.js" */

const KEPT = "The lesson is not saved as a file. This browser keeps it, under Lessons, Write a lesson."
const UNSTORED = "This browser's storage is full or turned off, so a reload would lose this lesson. Press Save."

/** @param {Actions} actions @returns {Part} */
export function editor(actions) {
  /** @type {{draft: Draft, isSaved: boolean, mode?: Lesson["draftMode"]}} */
  let { draft, isSaved, mode } = storedDraft() ?? { draft: drafts.NEW_DRAFT, isSaved: true }
  /** @type {Record<"past" | "future", Draft[]>} */
  let steps = { past: [], future: [] }
  let [isRevealed, typedIn] = [false, ""]
  /** What is wrong with each card, or "". @type {WeakMap<Values, string>} */
  const faults = new WeakMap()

  /** The draft's TOML. The service refuses a lesson that is too large. @param {Draft} draft @returns {Promise<string>} */
  const textOf = (draft) => actions.ask("write_lesson", { draft })

  /** @param {Draft} checked @param {string} text @param {number} at @returns {Promise<Card>} */
  async function check(checked, text, at) {
    const card = await actions.ask("card", { name: DRAFT, text, number: at + 1 })
    faults.set(checked.card[at], card.faults.join(" ").replace(/Card \d+: /g, "A fault: "))
    actions.redraw()
    return card
  }

  async function preview() {
    const [shown, text] = [draft, await textOf(draft)]
    const { before } = await check(shown, text, shown.at)
    const place = { text, card: mode === "try" ? 1 : shown.at + 1, revealed: mode === "write" && isRevealed }
    // A card that breaks while it is typed stays on screen as it last worked.
    if (mode && (before || !typedIn)) await actions.showDraft(place, mode)
    const checkTheRest = async () => {
      for (const [at, card] of shown.card.entries())
        if (shown === draft && !faults.has(card)) await check(shown, text, at)
    }
    actions.attempt(actions.whenReady(checkTheRest))
  }

  function showAndStore() {
    if (mode) document.body.dataset.editor = mode
    else delete document.body.dataset.editor
    byId("editor").hidden = !mode
    for (const part of all("#editor [data-mode]")) part.hidden = part.dataset.mode !== mode
    fillForm(draft)
    enable("undoDraft", steps.past.length > 0)
    enable("redoDraft", steps.future.length > 0)
    for (const button of all("[data-action=showStage]"))
      set(button, "ariaPressed", isRevealed === (button.value === "after"))
    actions.say("draft", storeDraft({ draft, isSaved, mode }) || isSaved ? "" : UNSTORED)
  }

  /** @param {Draft} next @param {string} field the one that is being typed in */
  function show(next = draft, field = "") {
    isSaved &&= next.card === draft.card && next.title === draft.title
    draft = next
    typedIn = field
    showAndStore()
    return actions.inTurn(preview, "draft")
  }

  /** One step of Undo, which lasts while one field is typed in. @param {Draft} next */
  function change(next, field = "") {
    if (next !== draft && (!field || field !== typedIn)) steps = { past: [...steps.past, draft], future: [] }
    return show(next, field)
  }

  /** @param {"past" | "future"} side */
  function travel(side) {
    if (steps[side].length) steps[side === "past" ? "future" : "past"].push(draft)
    return show(steps[side].pop())
  }

  /** @param {any} next */
  function setMode(next) {
    mode = next
    isRevealed = false
    actions.setView({ present: "off" })
    show()
    all(`#editor [data-mode=${mode}] :is(textarea, .primary.at-right)`)[0].focus()
  }

  /** @param {Draft} next */
  function changeAndWrite(next) {
    change(next)
    setMode("write")
  }

  /** Waits for the service and for earlier changes, and goes on only if the draft is not too large.
   * @param {(now: Now) => Draft | Promise<Draft>} make @param {(made: Draft) => unknown} use */
  function onceWritten(make, use) {
    actions.pause()
    return actions.inTurn(async (now) => {
      const made = await make(now)
      await textOf(made)
      use(made)
    })
  }

  /** @param {string} from "copy" for the lesson on screen. Otherwise the scene on screen is the first card. */
  const begin = (from) =>
    onceWritten(
      (now) => (from === "copy" && now.lesson ? drafts.copyOf(now.lesson, actions) : drafts.firstDraft(now)),
      (first) => {
        draft = first
        isSaved = true
        steps = { past: [], future: [] }
        setMode("write")
      },
    )

  byId("draft-name").addEventListener("input", () => change({ ...draft, title: byId("draft-name").value }, "name"))
  byId("draft-form").addEventListener("input", (/** @type {any} */ { target: { name, value, type } }) => {
    if (["answer", "question", "hidden"].includes(name)) isRevealed = name === "answer"
    change(drafts.withKeys(draft, FIELDS[name].write(draft.card[draft.at], value)), type.startsWith("text") ? name : "")
  })
  onFile("picture-file", (file) =>
    onceWritten(() => pictureOf(file).then((picture) => drafts.withKeys(draft, { picture })), change),
  )
  // The lab's own keys rest while the form is open.
  document.addEventListener("keyup", (event) => mode === "write" && event.stopPropagation())
  document.addEventListener("keydown", (event) => {
    if (mode !== "write" || all("dialog[open]").length) return
    event.stopPropagation()
    const action = (event.ctrlKey || event.metaKey) && !event.altKey && historyAction(event)
    if (action) event.preventDefault()
    if (action) actions.command(`${action}Draft`)
  })
  addEventListener("beforeunload", (event) => isSaved || event.preventDefault())
  // After a reload, the lab itself brings back a scene that was being set, or a lesson that was being tried.
  if (mode === "write") show()
  else if (mode) showAndStore()

  return {
    show({ lesson, isChanging }) {
      if (mode === "try" && !lesson && !isChanging) setMode("write")
      if (mode === "write") showFaults(draft, faults)
    },
    commands: {
      writeLesson(from) {
        byId("discard-draft").value = from
        return isSaved ? begin(from) : openDialog("unsaved-draft", "keep-draft")
      },
      discardDraft: begin,
      setMode(next) {
        const enter = () => setMode(next)
        return next === "write" ? enter() : onceWritten(() => draft, enter)
      },
      showStage(stage) {
        isRevealed = stage === "after"
        return show()
      },
      editCard: (at) => show({ ...draft, at: Number(at) }),
      addCard: () => changeAndWrite(drafts.withNewCard(draft)),
      moveEarlier: () => change(drafts.withCardsAt(draft, draft.at - 1, draft.card[draft.at])),
      moveLater: () => change(drafts.withCardsAt(draft, draft.at + 1, draft.card[draft.at])),
      deleteCard: () => change(drafts.withCardsAt(draft, Math.min(draft.at, draft.card.length - 2))),
      removeKey: (key) => change(drafts.withKeys(draft, { [key]: null })),
      pickPicture: () => byId("picture-file").click(),
      undoDraft: () => travel("past"),
      redoDraft: () => travel("future"),
      useScene: () => onceWritten((now) => drafts.withScene(draft, drafts.sceneKeysOf(now)), changeAndWrite),
      async saveDraft() {
        const [saved, words] = [draft, draft.title.toLowerCase().match(/[\p{L}\p{N}]+/gu)]
        download(`${words?.join("-") ?? "lesson"}.toml`, await textOf(saved), "application/toml")
        isSaved = saved === draft
        showAndStore()
      },
      publishDraft: async () => actions.command("publish", { name: DRAFT, text: await textOf(draft) }),
      async closeEditor() {
        mode = undefined
        showAndStore()
        await actions.leaveLesson()
        byId("lessons-button").focus()
        if (!isSaved) actions.tell(KEPT)
      },
    },
  }
}
