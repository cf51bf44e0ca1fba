// Where a lesson that is being written waits: in the tab for a reload, and in the browser until it is saved.

const KEY = `perceptron-lab draft ${globalThis.location?.pathname}`

/** This tab's own, or else one that another tab left unsaved. @returns {any} */
export function storedDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null")
  } catch {
    return null
  }
}

/** Says whether it could, since storage may be full or barred. @param {Values} state */
export function storeDraft(state) {
  try {
    if (state.isSaved) localStorage.removeItem(KEY)
    else localStorage.setItem(KEY, JSON.stringify({ ...state, mode: undefined }))
    sessionStorage.setItem(KEY, JSON.stringify(state))
    return true
  } catch {
    return false
  }
}

/** Whether the editor was open before this page was reloaded. */
export const wasWriting = Boolean(storedDraft()?.mode)
