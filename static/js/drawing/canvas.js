// Shows sketches on the Bokeh figure of app/page/config.py.
//
// What stands still is Bokeh's glyphs. What moves is one custom annotation on Bokeh's overlay canvas: glyphs
// rebuild their index and styles at each change of data, which takes most of a frame.

import { loadBokeh } from "lab/bokeh.js"
import { config } from "lab/config.js"
import { paintMovingLayers } from "lab/drawing/brush.js"
import { SHAPES } from "lab/drawing/shapes.js"

/** The annotation that paints a sketch's moving layers. @param {any} Bokeh @returns {any} */
function movingLayers(Bokeh) {
  const { Annotation, AnnotationView } = Bokeh.require("models/annotations/annotation")
  class MovingLayersView extends AnnotationView {
    /** @param {CanvasRenderingContext2D} context */
    _paint(context) {
      if (this.model.sketch) paintMovingLayers(context, this.model.sketch)
    }
  }
  class MovingLayers extends Annotation {}
  MovingLayers.prototype.default_view = MovingLayersView
  return Reflect.construct(MovingLayers, [{ level: "overlay" }])
}

/** @type {Record<string, (items: any[]) => object>} */
const COLUMNS = {
  grid: (/** @type {Line[]} */ lines) => ({
    xs: lines.map((line) => line.xs),
    ys: lines.map((line) => line.ys),
    line_color: lines.map((line) => line.color),
    line_width: lines.map((line) => line.width),
  }),
  ticks: (/** @type {Label[]} */ labels) => ({
    x: labels.map((label) => label.x),
    y: labels.map((label) => label.y),
    text: labels.map((label) => label.text),
    text_color: labels.map((label) => label.color),
    text_font_size: labels.map((label) => `${label.size}px`),
    text_align: labels.map((label) => label.align ?? "left"),
  }),
  points(/** @type {Marks[]} */ groups) {
    /** @param {(group: Marks) => unknown} pick */
    const each = (pick) => groups.flatMap((group) => Array(group.xs.length).fill(pick(group)))
    return {
      x: groups.flatMap((group) => group.xs),
      y: groups.flatMap((group) => group.ys),
      marker: each((group) => SHAPES[group.shape].marker),
      angle: each((group) => SHAPES[group.shape].angle),
      size: each((group) => group.size),
      fill_color: each((group) => group.fill ?? null),
      line_color: each((group) => group.stroke ?? null),
      line_width: each((group) => group.width ?? 0),
    }
  },
}

export class Canvas {
  /** @type {unknown} */
  #backdrop = null

  /** @param {HTMLElement} element @param {() => void} onResize */
  static async in(element, onResize) {
    const Bokeh = await loadBokeh()
    const [view] = await Bokeh.embed.embed_item(config.figure, element)
    const moving = movingLayers(Bokeh)
    view.model.add_layout(moving)
    await view.ready
    view.on_change([view.model.properties.inner_width, view.model.properties.inner_height], onResize)
    return new Canvas(view, moving)
  }

  /** @param {any} view @param {any} moving */
  constructor(view, moving) {
    this.view = view
    this.moving = moving
  }

  /** The size that Bokeh has laid it out at. */
  get size() {
    const { width, height } = this.view.frame.bbox
    return { width, height }
  }

  /** Bokeh's own throttle drops up to half of an animation's frames, so this paints each one itself.
   * @param {Sketch} sketch */
  async paint(sketch) {
    const { view } = this
    this.moving.sketch = sketch
    if (sketch.grid !== this.#backdrop) await this.#setBackdrop(sketch)
    view.invalidate_painters(this.moving)
    view.repaint()
  }

  /** @param {Sketch} sketch */
  async #setBackdrop(sketch) {
    const { view } = this
    this.#backdrop = sketch.grid
    view.pause()
    view.model.x_range.end = sketch.width
    view.model.y_range.start = sketch.height
    for (const { name, data_source } of view.model.renderers)
      data_source.data = COLUMNS[name](Reflect.get(sketch, name))
    await Promise.all(view.computed_renderer_views.map((/** @type {any} */ renderer) => renderer.ready))
    view.unpause(true)
  }
}
