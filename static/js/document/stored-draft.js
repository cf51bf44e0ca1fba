// Where a lesson that is being written waits: in the tab for a reload, and in the browser until it is saved.

import { orNull, save, saved } from "lab/browser.js"

const KEY = `perceptron-lab draft ${globalThis.location?.pathname}`

/** This tab's own, or else one that another tab left unsaved. @returns {any} */
export const storedDraft = () => saved("sessionStorage", KEY) ?? saved("localStorage", KEY)

/** Gives false where storage is full or barred. @param {Values} draft */
export function storeDraft(draft) {
  if (draft.isSaved) orNull(() => localStorage.removeItem(KEY))
  return (draft.isSaved || save("localStorage", KEY, { ...draft, mode: null })) && save("sessionStorage", KEY, draft)
}

/** Whether the editor was open before this page was reloaded. */
export const wasWriting = Boolean(storedDraft()?.mode)
