// A finger's line or dot, over the picture that the teacher's page has sent.

import { all, byId } from "lab/dom.js"
import { clamp } from "lab/numbers.js"

// In the picture's pixels. A press this near a handle takes it.
const REACH = 28
const SHORTEST_LINE = 30
const KEY_STEP = 6
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }

/** @param {number[]} one @param {number[]} other */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1])

/** @param {number[]} place @param {number[][]} ends */
const distanceToLine = ([x, y], [[x1, y1], [x2, y2]]) =>
  Math.abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / Math.hypot(x2 - x1, y2 - y1)

/** @param {number} value @param {number[]} from its two ends @param {number[]} to theirs */
const mapped = (value, [a, b], [c, d]) => c + ((value - a) / (b - a)) * (d - c)

export class Drawing {
  /** @type {{question: PhoneQuestion, picture: PhonePicture} | null} */
  #shown = null
  /** In pixels: one for a dot, and two for a line. @type {number[][]} */
  #handles = []
  /** @type {{pointer: number, move: (place: number[]) => number[][], hasMoved: boolean} | null} */
  #drag = null
  #circles = all("#drawing circle")
  #onAnswer

  /** @param {(answer: number[]) => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer
    const element = byId("picture")
    element.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
      if (!this.#shown?.question.isOpen || this.#drag || event.button) return
      this.#drag = { pointer: event.pointerId, move: this.#moveFrom(this.#placeOf(event)), hasMoved: false }
      element.setPointerCapture(event.pointerId)
      if (this.#shown.question.kind === "dot") this.#follow(event)
    })
    element.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => this.#follow(event))
    element.addEventListener("lostpointercapture", (/** @type {PointerEvent} */ event) => {
      if (this.#drag?.pointer !== event.pointerId) return
      const { hasMoved } = this.#drag
      this.#drag = null
      if (hasMoved) this.#answer()
    })
    for (const [at, circle] of this.#circles.entries()) {
      circle.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
        if (!ARROWS[event.key] || !this.#shown?.question.isOpen) return
        event.preventDefault()
        const place = this.#handles[at].map((value, axis) => value + KEY_STEP * ARROWS[event.key][axis])
        this.#moveTo(this.#handles.map((handle, k) => (k === at ? place : handle)))
      })
      circle.addEventListener("keyup", (/** @type {KeyboardEvent} */ { key }) => ARROWS[key] && this.#answer())
    }
  }

  /** @param {PhoneQuestion} question @param {PhonePicture | null} picture @param {number[] | undefined} answer */
  show(question, picture, answer) {
    const { kind, isOpen, round } = question
    const isDrawn = picture?.axes && (kind === "line" || kind === "dot") && (isOpen || answer)
    if (!isDrawn || !isOpen || round !== this.#shown?.question.round) this.#drag = null
    this.#shown = isDrawn ? { question, picture } : null
    byId("picture").classList.toggle("open", Boolean(isDrawn && isOpen))
    byId("drawing").toggleAttribute("hidden", !isDrawn)
    if (!isDrawn || this.#drag) return
    const [width, height] = picture.size
    byId("drawing").setAttribute("viewBox", `0 0 ${width} ${height}`)
    byId("drawing").setAttribute("class", answer ? kind : `${kind} unsent`)
    const first = (kind === "line" ? [0.2, 0.8] : [0.5]).map((share) => [share * width, height / 2])
    const pixels = answer?.map((value, at) => mapped(value, picture.axes[at % 2].data, picture.axes[at % 2].pixels))
    this.#handles = pixels ? first.map((_, at) => pixels.slice(2 * at, 2 * at + 2)) : first
    this.#paint()
  }

  /** A press takes a handle, or slides the line, or else begins a new one. @param {number[]} pressed
   * @returns {(place: number[]) => number[][]} */
  #moveFrom(pressed) {
    const handles = this.#handles
    if (handles.length === 1) return (place) => [place]
    const nearest = +(distance(handles[1], pressed) < distance(handles[0], pressed))
    const isOnHandle = distance(handles[nearest], pressed) < REACH
    if (!isOnHandle && distanceToLine(pressed, handles) > REACH / 2) return (place) => [pressed, place]
    return (place) =>
      handles.map((handle, at) =>
        isOnHandle && at !== nearest ? handle : handle.map((value, axis) => value + place[axis] - pressed[axis]),
      )
  }

  /** @param {PointerEvent} event */
  #placeOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("drawing").getScreenCTM().inverse())
    return [x, y]
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const drag = this.#drag
    if (drag?.pointer === event.pointerId && this.#moveTo(drag.move(this.#placeOf(event)))) drag.hasMoved = true
  }

  /** Moves the handles, and gives false if the line would be too short. @param {number[][]} wanted */
  #moveTo(wanted) {
    const ranges = this.#shown?.picture.axes.map(({ pixels }) => [Math.min(...pixels), Math.max(...pixels)]) ?? []
    const handles = wanted.map((handle) => handle.map((value, axis) => clamp(value, ranges[axis][0], ranges[axis][1])))
    if (handles.length === 2 && distance(handles[0], handles[1]) < SHORTEST_LINE) return false
    this.#handles = handles
    this.#paint()
    return true
  }

  #answer() {
    if (!this.#shown?.question.isOpen) return
    const { question, picture } = this.#shown
    const answer = this.#handles.flat().map((pixel, at) => {
      const [{ pixels, data }, [low, high]] = [picture.axes[at % 2], question.limits[at]]
      return clamp(mapped(pixel, pixels, data), low, high)
    })
    this.#onAnswer(answer)
  }

  #paint() {
    const [one, other] = this.#handles
    for (const [at, circle] of this.#circles.entries()) {
      circle.toggleAttribute("hidden", !this.#handles[at])
      circle.setAttribute("cx", this.#handles[at]?.[0] ?? 0)
      circle.setAttribute("cy", this.#handles[at]?.[1] ?? 0)
    }
    byId("line").toggleAttribute("hidden", !other)
    if (!other) return
    const stretch = 1000 / distance(one, other)
    for (const [axis, name] of ["x", "y"].entries()) {
      byId("line").setAttribute(`${name}1`, one[axis] - stretch * (other[axis] - one[axis]))
      byId("line").setAttribute(`${name}2`, one[axis] + stretch * (other[axis] - one[axis]))
    }
  }
}
