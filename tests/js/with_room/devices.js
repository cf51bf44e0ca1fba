// Teachers' tabs and phones with no browser. test_with_room.py carries their sockets to the real room.

import { createInterface } from "node:readline"

const replies = createInterface({ input: process.stdin })[Symbol.asyncIterator]()
const sockets = []
let outbox = []
/** The device whose code is running, and whose storage and events the globals stand for. */
let running = null

const storage = {
  getItem: (key) => running.stored[key] ?? null,
  setItem: (key, text) => Object.assign(running.stored, { [key]: text }),
  removeItem: (key) => delete running.stored[key],
}

class Socket {
  static OPEN = 1
  readyState = 1

  constructor(address) {
    Object.assign(this, { id: sockets.push(this) - 1, device: running, isDead: !running.isOnline })
    this.#post({ address })
  }

  send(text) {
    this.#post({ text })
  }

  close() {
    this.#post({ closed: true })
    this.isDead = true
  }

  #post(event) {
    if (!this.isDead) outbox.push({ id: this.id, ...event })
  }
}

// No timer fires: `settle` wakes the devices, as a returning network does.
const globals = {
  WebSocket: Socket,
  sessionStorage: storage,
  localStorage: storage,
  location: new URL("http://localhost/"),
  addEventListener: (...given) => running?.events.addEventListener(...given),
  OffscreenCanvas: class {
    getContext() {}
  },
  setTimeout: () => 0,
  setInterval: () => 0,
}
for (const [name, value] of Object.entries(globals)) Object.defineProperty(globalThis, name, { value })
document.addEventListener = () => {}

export class Device {
  isOnline = true

  constructor(makePage, stored = {}) {
    Object.assign(this, { makePage, stored: { ...stored } })
    this.reload()
  }

  use(action) {
    running = this
    return action(this.page)
  }

  /** With no warning to the page, as in a crash. */
  reload() {
    for (const socket of this.#sockets) socket.close()
    this.events = new EventTarget()
    this.page = this.use(this.makePage)
  }

  /** The page is not told, and the server only if `isNoticed`. */
  cut(isNoticed) {
    for (const socket of this.#sockets)
      if (isNoticed) socket.close()
      else socket.isDead = true
    this.isOnline = false
  }

  reconnect() {
    this.isOnline = true
    for (const socket of this.#sockets) if (socket.isDead && socket.onclose) this.use(socket.onclose)
  }

  get #sockets() {
    return sockets.filter(({ device }) => device === this)
  }
}

export const restartServer = () => outbox.push({ restart: true })

/** Carries messages until there are no more. Each device has the chance to connect, also after the teacher has. */
export async function settle(devices) {
  for (let tries = 0; tries < 3; tries++) {
    while (outbox.length) {
      console.log(JSON.stringify(outbox))
      outbox = []
      for (const { id, opened, text } of JSON.parse((await replies.next()).value)) {
        const socket = sockets[id]
        const handler = socket.isDead ? null : opened ? socket.onopen : text ? socket.onmessage : socket.onclose
        socket.device.use(() => handler?.({ data: text }))
      }
    }
    if (tries === 2) return
    for (const device of devices)
      if (device.isOnline) device.use(() => device.events.dispatchEvent(new Event("online")))
  }
}
