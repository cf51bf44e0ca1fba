// Where the tab keeps its room, so that a reload finds it again.

export const ROOM_KEY = `perceptron-lab room ${location.pathname}`

export function hasStoredRoom() {
  try {
    return ROOM_KEY in sessionStorage
  } catch {
    return false // The browser may forbid storage.
  }
}
