// Paints sketches on two plain canvases: what stands still behind, and what moves in front.

import { paintMovingLayers } from "lab/drawing/brush.js"
import { Sketch } from "lab/drawing/sketch.js"

/** @param {HTMLCanvasElement} canvas @param {Sketch | null} sketch */
function paintOn(canvas, sketch) {
  canvas.hidden = !sketch
  if (!sketch) return
  const { width, height, rem, clip } = sketch
  const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) }
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size)
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
  /** @param {Partial<Sketch>} layers */
  const paint = (layers) => paintMovingLayers(context, Object.assign(new Sketch(width, height, rem), layers))
  context.setTransform(size.width / width, 0, 0, size.height / height, 0, 0)
  context.clearRect(0, 0, width, height)
  paint({ lines: sketch.grid, labels: sketch.ticks })
  context.save()
  if (clip) {
    context.beginPath()
    context.rect(clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top)
    context.clip()
  }
  paint({ images: sketch.images, areas: sketch.areas, lines: sketch.lines, marks: [...sketch.points, ...sketch.rings] })
  paint({ arrows: sketch.arrows })
  context.restore()
  paint({ marks: sketch.marks, labels: sketch.labels })
}

export class Surface {
  /** The latest that was painted. @type {Sketch | null} */
  sketch = null
  #canvases = [document.createElement("canvas"), document.createElement("canvas")]
  #observer

  /** @param {HTMLElement} element @param {() => void} onResize */
  constructor(element, onResize) {
    this.element = element
    this.#canvases[0].hidden = true
    element.append(...this.#canvases)
    this.#observer = new ResizeObserver(onResize)
    this.#observer.observe(element)
  }

  get size() {
    return { width: this.element.clientWidth, height: this.element.clientHeight }
  }

  /** @param {Sketch} sketch */
  paint(sketch) {
    const [behind, inFront] = this.#canvases
    if (sketch.under !== this.sketch?.under) paintOn(behind, sketch.under)
    paintOn(inFront, sketch)
    this.sketch = sketch
  }

  remove() {
    this.#observer.disconnect()
    for (const canvas of this.#canvases) canvas.remove()
  }
}
