// The globals of a browser's window, as far as the page uses them. Time passes only from frame to frame.

import { blankContext, createElement, HTMLButtonElement, HTMLInputElement, Option } from "./elements.js"
import { Element, Node, parse, Text } from "./nodes.js"
import { readStyles } from "./styles.js"

const nothing = () => {}
let time = 0
/** What waits for the next frame. */
export const frameRequests = []

export function letPass(milliseconds) {
  time += milliseconds
}

class Document extends Node {
  #byId = new Map()
  focused = null
  /** The file input that was last opened. */
  filePicker = null
  downloads = []
  fonts = { load: async () => [], addEventListener: nothing }
  createElement = createElement

  get activeElement() {
    return this.focused?.isConnected ? this.focused : this.body
  }
  getElementById(id) {
    if (!this.#byId.get(id)?.isConnected)
      this.#byId = new Map(this.querySelectorAll("[id]").map((one) => [one.id, one]))
    return this.#byId.get(id) ?? null
  }
}

class ImageData {
  constructor(width, height) {
    Object.assign(this, { width, height, data: new Uint8ClampedArray(4 * width * height) })
  }
}

class FileReader {
  async readAsDataURL(blob) {
    this.result = `data:;base64,${Buffer.from(await blob.arrayBuffer()).toString("base64")}`
    this.onload()
  }
}

function fail(error) {
  throw error
}

export function openWindow(markup, address) {
  const [top, document] = [new Node(), new Document()]
  top.append(document)
  Object.assign(globalThis, {
    ...{ Node, Text, Element, HTMLButtonElement, HTMLInputElement, Option, ImageData, FileReader },
    PointerEvent: class {},
    OffscreenCanvas: class {
      getContext = blankContext
    },
    ResizeObserver: class {
      observe() {}
    },
    DOMParser: class {
      parseFromString = (innerHTML) => Object.assign(createElement("body"), { innerHTML })
    },
    FormData: class {
      constructor(form) {
        this.get = (name) => form.querySelector(`[name=${name}]:checked`)?.value ?? null
      }
    },
    window: globalThis,
    document,
    location: new URL(address),
    innerWidth: 1280,
    innerHeight: 720,
    devicePixelRatio: 1,
    addEventListener: top.addEventListener.bind(top),
    matchMedia: (query) => ({ matches: query.includes("reduced-motion") }),
    getComputedStyle: () => ({ fontSize: "16px" }),
    requestAnimationFrame: (draw) => frameRequests.push(draw),
    // So a notice stays until it is replaced.
    setTimeout: nothing,
    scrollTo: nothing,
    print: nothing,
    reportError: fail,
  })
  console.error = fail
  for (const storage of ["localStorage", "sessionStorage"])
    Object.defineProperty(globalThis, storage, { value: { getItem: nothing, setItem: nothing, removeItem: nothing } })
  // No two readings are the same, as on a real clock.
  performance.now = () => {
    time += 1e-6
    return time
  }
  parse(markup, document)
  const [documentElement, head, body] = document.querySelectorAll("html, head, body")
  Object.assign(document, { documentElement: Object.assign(documentElement, { cloneNode: nothing }), head, body })
  readStyles(document.querySelector("style:not(#font)").textContent)
}
