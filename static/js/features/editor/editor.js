// Write a lesson: a form beside the real card. Python writes the draft's TOML, and the page opens that as a lesson.

import { DRAFT } from "lab/document/lesson-layer.js"
import { sceneKeysOf } from "lab/document/scene-keys.js"
import { storedDraft } from "lab/document/stored-draft.js"
import { all, byId, download, onFile, put, set } from "lab/dom.js"
import { Draft } from "lab/features/editor/draft.js"
import { cardAfter, choicesOf, FIELDS, USUAL_CARD, withScene } from "lab/features/editor/fields.js"
import { fillForm, showCards } from "lab/features/editor/form.js"
import { pictureOf } from "lab/features/editor/picture-file.js"
import { figuresOf } from "lab/figures/shown.js"
import { historyAction } from "lab/page/keys.js"
import { Refusal } from "lab/state/connection.js"

/** @import {LessonKeys} from "lab/features/editor/draft.js" */

const EMPTY = { version: 2, title: "My lesson", points: {}, card: [USUAL_CARD] }
const KEPT = "The lesson is not saved as a file. This browser keeps it, under Lessons, Write a lesson."
const UNSTORED = "This browser's storage is full or turned off, so a reload would lose this lesson. Press Save."

/** @param {Actions} actions @returns {Part} */
export function editor(actions) {
  const kept = storedDraft()
  let draft = new Draft(kept ?? { lesson: EMPTY, at: 0 })
  let isRevealed = false
  /** The card on screen, as Python staged it. @type {Card | undefined} */
  let staged
  /** What is wrong with each card, or "". @type {WeakMap<Values, string>} */
  const faults = new WeakMap()
  /** Why the lesson as a whole cannot be written. @type {string | undefined} */
  let refusal

  /** @param {LessonKeys} lesson @returns {Promise<string>} */
  const textOf = (lesson) => actions.ask("write_lesson", { draft: lesson })

  /** @param {LessonKeys} lesson @param {string} text @param {number} at @returns {Promise<Card>} */
  async function check(lesson, text, at) {
    const card = await actions.ask("card", { name: DRAFT, text, number: at + 1 })
    const sentences = card.faults.map((/** @type {string} */ fault) => fault.replace(/^Card \d+/, "A fault"))
    faults.set(lesson.card[at], sentences.join(" "))
    actions.redraw()
    return card
  }

  /** @param {LessonKeys} lesson @param {string} text */
  async function checkOthers(lesson, text) {
    for (const [at, card] of lesson.card.entries())
      if (lesson === draft.lesson && !faults.has(card)) await check(lesson, text, at)
  }

  /** A card that breaks under the writer's hands stays on screen as it last worked. @param {boolean} isTyping */
  async function preview(isTyping) {
    const { lesson, at, mode } = draft
    if (!mode) return
    const text = await textOf(lesson).catch((error) => (error instanceof Refusal ? error : Promise.reject(error)))
    refusal = text instanceof Refusal ? text.message : undefined
    if (text instanceof Refusal) return
    staged = await check(lesson, text, at)
    const place = { text, card: mode === "try" ? 1 : at + 1, revealed: mode === "write" && isRevealed }
    if (staged.before || !isTyping) await actions.showDraft(place, mode)
    actions.attempt(actions.whenReady(() => checkOthers(lesson, text)))
  }

  function showMode() {
    const { mode } = draft
    if (mode) document.body.dataset.editor = mode
    else delete document.body.dataset.editor
    byId("editor").hidden = !mode
    for (const part of all("#editor [data-mode]")) part.hidden = part.dataset.mode !== mode
    actions.say("draft", draft.store() || draft.isSaved ? "" : UNSTORED)
  }

  function update(isTyping = false) {
    showMode()
    if (!isTyping) fillForm(draft)
    return actions.inTurn(() => preview(isTyping), isTyping ? "typing" : undefined)
  }

  /** A command that changes the draft. @param {(value: string) => unknown} change */
  const editing = (change) => (/** @type {string} */ value) => {
    change(value)
    return update()
  }

  /** @param {any} mode */
  function setMode(mode) {
    draft.mode = mode
    actions.setView({ present: "off" })
    const shown = update()
    all("#draft-question, .editor-banner .primary")
      .find((control) => control.offsetParent)
      ?.focus()
    return shown
  }

  /** @param {string} from "copy" for the lesson on screen, and otherwise its scene is the first card */
  async function begin(from) {
    actions.pause()
    await actions.settled()
    const now = actions.now()
    if (from === "copy" && now.lesson) {
      const { name, text, card } = now.lesson
      draft = new Draft({ lesson: await actions.ask("draft", { name, text }), at: card.number - 1 })
    } else {
      const first = new Draft({ lesson: EMPTY, at: 0 })
      const scene = sceneKeysOf(now)
      const isUsual = !now.doc.view.figures?.length && ["step", "own"].includes(now.view.tab)
      if (isUsual) scene.view = { ...scene.view, figures: figuresOf(now.view)[0] }
      first.changeScene(withScene(USUAL_CARD, scene))
      draft = new Draft(first)
    }
    isRevealed = false
    await setMode("write")
  }

  /** @param {"past" | "future"} side */
  const travel = (side) => editing(() => draft.travel(side))("")

  byId("editor").addEventListener("input", (/** @type {any} */ { target: { id, name, value, type } }) => {
    const isTyping = type.startsWith("text")
    if (id === "draft-name") draft.change({ title: value }, draft.at, id)
    else if (name) draft.changeCard(FIELDS[name].write(draft.card, value), isTyping ? name : undefined)
    else return
    if (["answer", "question", "text", "hidden"].includes(name)) isRevealed = name === "answer"
    update(isTyping)
  })
  onFile("picture-file", (file) =>
    actions.attempt(pictureOf(file).then(editing((picture) => draft.changeCard({ picture })))),
  )
  // The lab's own keys rest while the form is open.
  for (const type of /** @type {const} */ (["keydown", "keyup"]))
    document.addEventListener(type, (event) => {
      if (draft.mode !== "write" || all("dialog[open]").length) return
      event.stopPropagation()
      const action = type === "keydown" && (event.ctrlKey || event.metaKey) && !event.altKey && historyAction(event)
      if (!action) return
      event.preventDefault()
      travel(action === "undo" ? "past" : "future")
    })
  addEventListener("beforeunload", (event) => draft.isSaved || event.preventDefault())
  // After a reload, the lab itself brings back a scene that was being set, or a lesson that was being tried.
  draft.mode = kept?.mode ?? null
  if (draft.mode === "write") update()
  else if (draft.mode) showMode()

  return {
    show({ lesson, isChanging }) {
      if (draft.mode === "try" && !lesson && !isChanging) setMode("write")
      if (draft.mode !== "write") return
      showCards(draft, (card) => (card === draft.card && refusal) || faults.get(card))
      for (const button of all("[data-action=showStage]"))
        set(button, "ariaPressed", isRevealed === (button.value === "after"))
    },
    commands: {
      writeLesson(from) {
        if (draft.isSaved) return begin(from)
        put("unsaved-name", `It is called “${draft.lesson.title}”.`)
        byId("discard-draft").value = from
        byId("unsaved-draft").showModal()
      },
      discardDraft: begin,
      setMode,
      showStage: editing((stage) => {
        isRevealed = stage === "after"
      }),
      editCard: editing((at) => {
        draft.at = Number(at)
      }),
      addCard() {
        draft.place(draft.at + 1, cardAfter(draft.card), true)
        isRevealed = false
        return setMode("write")
      },
      moveEarlier: editing(() => draft.place(draft.at - 1, draft.card)),
      moveLater: editing(() => draft.place(draft.at + 1, draft.card)),
      deleteCard: editing(() => draft.place(Math.min(draft.at, draft.lesson.card.length - 2))),
      addChoice() {
        draft.changeCard({ choices: [...choicesOf(draft.card), ""] })
        update()
        all(`[name=choice${draft.card.choices.length}]`)[0].focus()
      },
      removeKey: editing((key) => draft.changeCard({ [key]: undefined })),
      pickPicture: () => byId("picture-file").click(),
      undoDraft: () => travel("past"),
      redoDraft: () => travel("future"),
      async useScene() {
        actions.pause()
        await actions.settled()
        const scene = sceneKeysOf(actions.now())
        const hasSamePoints = scene.points && JSON.stringify(scene.points) === JSON.stringify(staged?.before?.points)
        draft.changeScene(withScene(draft.card, hasSamePoints ? { ...scene, points: draft.card.points } : scene))
        await setMode("write")
      },
      async saveDraft() {
        const { lesson } = draft
        const name = lesson.title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "lesson"
        download(`${name.toLowerCase()}.toml`, await textOf(lesson), "application/toml")
        draft.saved = lesson
        showMode()
      },
      publishDraft: async () => actions.command("publish", { name: "own", text: await textOf(draft.lesson) }),
      async closeEditor() {
        draft.mode = null
        showMode()
        byId("lessons-button").focus()
        if (!draft.isSaved) actions.say("draft", KEPT)
        await actions.leaveLesson()
      },
    },
  }
}
