// A websocket to a room, which is opened anew whenever it is lost. app/hosts/served/room_routes.py is the other end.

/** Why a connection has ended, and the seconds before the next try. All but "lost" come from app/hosts/served/.
 * @type {Record<string, {words: string, wait: number}>} */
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
// Milliseconds. Sleep or lost Wi-Fi closes no socket: the page only stops hearing from it.
const HEARTBEAT = 10_000
const PATIENCE = 6000
// A wait doubles after this many failures, and stops growing at four times its length.
const FAILURES_TO_DOUBLE = 20
const MOST_GROWTH = 4

/**
 * @typedef {object} SocketListener
 * @property {() => string} code the room's, or "" for a teacher who has yet to learn it
 * @property {() => object} hello the first message of each connection
 * @property {(message: any) => void} receive
 * @property {(reason: string) => void} lost
 */

export class RoomSocket {
  /** @type {WebSocket | null} */
  #socket = null
  #timers = { heartbeat: 0, silence: 0, retry: 0 }
  #failures = 0
  #stopping = new AbortController()
  #role
  #listener

  /** @param {"phone" | "teacher"} role @param {SocketListener} listener */
  constructor(role, listener) {
    this.#role = role
    this.#listener = listener
    const { signal } = this.#stopping
    const wake = () => document.hidden || (this.#socket ? this.ask({}) : this.reconnect())
    addEventListener("online", wake, { signal })
    document.addEventListener("visibilitychange", wake, { signal })
    this.#timers.heartbeat = setInterval(() => this.ask({}), HEARTBEAT)
    this.reconnect()
  }

  /** A message is dropped while there is no connection. Its owner sends it again after the next hello.
   * @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message))
  }

  /** Sends a message that the server replies to, and takes silence for a lost connection. @param {object} message */
  ask(message) {
    this.send(message)
    if (this.#socket) this.#timers.silence ||= setTimeout(() => this.#lose("lost"), PATIENCE)
  }

  reconnect() {
    this.#drop()
    const address = new URL(`room/${this.#role}?room=${this.#listener.code()}`, location.href)
    const socket = new WebSocket(address.href.replace(/^http/, "ws"))
    this.#socket = socket
    this.#timers.silence = setTimeout(() => this.#lose("lost"), 2 * PATIENCE)
    socket.onopen = () => this.send(this.#listener.hello())
    socket.onclose = () => this.#lose("lost")
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data)
      if (message.closed) return this.#lose(message.closed)
      clearTimeout(this.#timers.silence)
      this.#timers.silence = this.#failures = 0
      this.#listener.receive(message)
    }
  }

  stop() {
    this.#drop()
    this.#stopping.abort()
    clearInterval(this.#timers.heartbeat)
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close()
    clearTimeout(this.#timers.silence)
    clearTimeout(this.#timers.retry)
    this.#socket = null
    this.#timers.silence = 0
  }

  /** The waits differ, so that a class does not come back all at once. @param {string} reason */
  #lose(reason) {
    this.#drop()
    const growth = Math.min(MOST_GROWTH, 1 + this.#failures++ / FAILURES_TO_DOUBLE)
    this.#timers.retry = setTimeout(() => this.reconnect(), 1000 * REASONS[reason].wait * growth * (1 + Math.random()))
    this.#listener.lost(reason)
  }
}
