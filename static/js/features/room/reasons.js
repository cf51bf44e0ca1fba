// Why a connection to a room has ended: in words, and the seconds to wait before the next try.

/** All but "lost" come from app/hosts/served/. @type {Record<string, {words: string, wait: number}>} */
export const REASONS = {
  lost: { words: "No connection. Trying again…", wait: 0.7 },
  unknown: { words: "No room has this code just now. Check it against the projector.", wait: 1.5 },
  ended: { words: "The room has ended.", wait: 10 },
  idle: { words: "The room has ended, because it was not used.", wait: 10 },
  replaced: { words: "Another tab has taken over this room.", wait: 10 },
  full: { words: "This room is full.", wait: 20 },
  busy: { words: "The server is full. Trying again…", wait: 10 },
  tries: { words: "There were too many tries from this network. Trying again…", wait: 10 },
  fast: { words: "That was too much at once. Trying again…", wait: 3 },
  invalid: { words: "The server refused a message. Trying again…", wait: 5 },
}
