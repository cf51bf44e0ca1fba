// Paints sketches on the Bokeh figure of app/page/figure.py.

import { Bokeh, config } from "lab/config.js"

/** @import {Area, Label, Line, Marks, Sketch} from "lab/picture/sketch.js" */

// More points than this go on the canvas below, which is not repainted as the line moves.
const MOST_POINTS_ON_TOP = 150

/** @param {Area[]} areas */
const areaColumns = (areas) => ({
  xs: areas.map((area) => [area.rings.map((ring) => ring.xs)]),
  ys: areas.map((area) => [area.rings.map((ring) => ring.ys)]),
  fill_color: areas.map((area) => area.color),
  fill_alpha: areas.map((area) => area.alpha),
})

/** @param {Line[]} lines */
const lineColumns = (lines) => ({
  xs: lines.map((line) => line.xs),
  ys: lines.map((line) => line.ys),
  line_color: lines.map((line) => line.color),
  line_width: lines.map((line) => line.width),
  line_alpha: lines.map((line) => line.alpha ?? 1),
  line_dash: lines.map((line) => line.dash ?? []),
})

/** @param {Marks[]} groups */
function markColumns(groups) {
  /** @param {(group: Marks) => unknown} pick */
  const each = (pick) => groups.flatMap((group) => Array(group.xs.length).fill(pick(group)))
  return {
    x: groups.flatMap((group) => group.xs),
    y: groups.flatMap((group) => group.ys),
    marker: each((group) => group.shape),
    size: each((group) => group.size),
    fill_color: each((group) => group.fill ?? null),
    fill_alpha: each((group) => group.alpha ?? 1),
    line_color: each((group) => group.stroke ?? null),
    line_width: each((group) => group.width ?? 0),
  }
}

/** @param {Marks[]} groups */
const ringColumns = ([rings]) => ({ x: rings?.xs ?? [], y: rings?.ys ?? [] })

/** @param {Label[]} labels */
const labelColumns = (labels) => ({
  x: labels.map((label) => label.x),
  y: labels.map((label) => label.y),
  text: labels.map((label) => label.text),
  text_color: labels.map((label) => label.color),
  text_font_size: labels.map((label) => `${label.size}px`),
  text_font_style: labels.map((label) => (label.bold ? "bold" : "normal")),
  text_align: labels.map((label) => label.align ?? "left"),
  background_fill_alpha: labels.map((label) => (label.backed ? 0.8 : 0)),
})

/** @type {Record<string, (items: any[]) => object>} */
const LAYERS = {
  grid: lineColumns,
  ticks: labelColumns,
  areas: areaColumns,
  lines: lineColumns,
  points: markColumns,
  rings: ringColumns,
  arrows: lineColumns,
  marks: markColumns,
  labels: labelColumns,
}

export class Canvas {
  /** @type {Record<string, unknown[]>} */
  #painted = {}

  /** @param {HTMLElement} element */
  static async in(element) {
    const [views] = await Promise.all([Bokeh.embed.embed_item(config.figure, element), document.fonts.load("16px Inter")])
    return new Canvas([...views][0])
  }

  /** @param {any} view */
  constructor(view) {
    this.view = view
    /** @type {Record<string, any>} */
    this.renderers = Object.fromEntries(view.model.renderers.map((/** @type {any} */ layer) => [layer.name, layer]))
  }

  /** The size that Bokeh has laid it out at. */
  get size() {
    const { width, height } = this.view.frame.bbox
    return { width, height }
  }

  /** @param {() => void} listener */
  onResize(listener) {
    const { inner_width, inner_height } = this.view.model.properties
    this.view.on_change([inner_width, inner_height], listener)
  }

  /** Bokeh's own throttle drops up to half of an animation's frames, so this paints each one itself.
   * @param {Sketch} sketch */
  async paint(sketch) {
    const { view, renderers } = this
    view.pause()
    try {
      view.model.x_range.setv({ end: sketch.width })
      view.model.y_range.setv({ start: sketch.height })
      const count = sketch.points.reduce((sum, group) => sum + group.xs.length, 0)
      const level = count > MOST_POINTS_ON_TOP ? "glyph" : "overlay"
      if (renderers.points.level !== level) {
        renderers.points.level = level
        view.invalidate_painters()
      }
      const [rings] = sketch.rings
      if (rings) renderers.rings.glyph.setv({ size: rings.size, line_color: rings.stroke, line_width: rings.width })
      for (const [name, columnsOf] of Object.entries(LAYERS)) {
        const items = Reflect.get(sketch, name)
        if (items === this.#painted[name] || (!items.length && !this.#painted[name]?.length)) continue
        this.#painted[name] = items
        renderers[name].data_source.setv({ data: columnsOf(items) }, { check_eq: false })
      }
      await Promise.all(view.computed_renderer_views.map((/** @type {any} */ layer) => layer.ready))
    } finally {
      view.unpause(true)
    }
    view.repaint()
  }
}
