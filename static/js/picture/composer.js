// Puts the main picture together, for one viewport.

import { drawsOtherLines } from "lab/document/options.js"
import { markedPoint, shows } from "lab/document/showing.js"
import { COLORS, casingOf } from "lab/drawing/sketch.js"
import { unitsOf } from "lab/model/unit-names.js"
import { Backdrop } from "lab/picture/backdrop.js"
import { FEW_FOR_A_CURVE } from "lab/picture/framing.js"
import { drawUnitLines, drawUnitMap, hasOwnMap } from "lab/picture/marks/chosen-unit.js"
import { trailOf } from "lab/picture/marks/trail.js"
import { drawVisited } from "lab/picture/marks/verdicts.js"
import { paceOf } from "lab/picture/sampling.js"

/**
 * @typedef {object} Picture
 * @property {Sketch} sketch
 * @property {Field} field
 * @property {Arrow | null} arrow one neuron's
 * @property {Handle[]} handles
 * @property {(pressed: Point) => Slider[]} slidersAt
 */

// A line one pixel wide is several times quicker to paint, which counts when many move fast.
const HAIRLINE = 1

/** A network's regions wind among the points, so its picture leaves out marks that would crowd them. Widths are in rem. */
const DETAIL = {
  neuron: { lineWidth: 0.3, trail: true, batchHalos: true, levelLines: true, namesInFastMotion: true },
  network: { lineWidth: 0.22, trail: false, batchHalos: false, levelLines: false, namesInFastMotion: false },
}
// Beside a unit's map, the network's own line is only for comparison.
const THIN_LINE = 0.12

/** @typedef {typeof DETAIL.neuron} Detail */

export class Composer {
  /** @param {Viewport} viewport @param {(now: Now) => Part[]} partsOf */
  constructor(viewport, partsOf) {
    this.viewport = viewport
    this.partsOf = partsOf
    this.backdrop = new Backdrop(viewport)
    this.kind = this.backdrop.kind
  }

  /** @param {Now} now @param {Hand} hand @returns {Picture} */
  compose(now, hand = { anchor: null, isInvited: false }) {
    const { viewport, backdrop, kind } = this
    const { scene, view } = now
    const field = new kind.Field(viewport, scene.model, now.shown, paceOf(now))
    const sketch = backdrop.blank()
    if (kind.placeholder) backdrop.note(sketch, kind.placeholder)
    if (!scene.train.n || kind.placeholder) return { sketch, field, arrow: null, handles: [], slidersAt: () => [] }

    const parts = this.partsOf(now)
    const isHidden = parts.some((part) => part.hidesRun?.(now))
    const draws = (/** @type {Now["view"]["conceal"][number]} */ mark) => !isHidden && shows(now, mark)
    const showsOtherLines = drawsOtherLines(view)
    const detail = DETAIL[scene.model.architecture.name]
    /** @type {Drawing} */
    const drawing = { detail, sketch, now, viewport, backdrop, field, hand, draws, showsOtherLines }
    const chosen = parts.map((part) => part.unitInView?.(now)).find((unit) => unit && hasOwnMap(scene, unit))
    const boundary = kind.hasNoLine ? null : field.contour(kind.cutOf(scene, now.settings), true)
    const isAbsent = field.isFlat || !boundary?.xs.some(Number.isFinite)

    // Words with a fixed place are drawn first, so that the others can avoid them.
    if (chosen) drawUnitMap(drawing, chosen)
    else if (draws("shading")) kind.shade?.(drawing)
    if (draws("line") && isAbsent && !chosen) kind.explainAbsence?.(drawing)
    const { sliceCaption } = scene.inputs
    if (draws("line") && sliceCaption) backdrop.caption(sketch, [sliceCaption, ...(kind.sliceNotes ?? [])])
    backdrop.pointToOutliers(sketch)
    const hasTrail = kind.hasTrail && detail.trail && !showsOtherLines && view.forces !== "on"
    if (draws("trail") && hasTrail) drawTrail(drawing)
    for (const part of parts) part.draw?.(now, viewport, sketch)
    const askedFor =
      draws("line") && view.draw.includes("units")
        ? unitsOf(scene).filter((unit) => unit.depth === 0 && hasOwnMap(scene, unit))
        : []
    const units = drawUnitLines(drawing, chosen ? [chosen] : askedFor)

    if (draws("line") && boundary && !field.isFlat) {
      const width = chosen && !kind.isGraph ? THIN_LINE : detail.lineWidth
      const line = { ...boundary, color: COLORS.oxblood, width: width * viewport.rem }
      if (viewport.isCrowded || (kind.isGraph && scene.train.n > FEW_FOR_A_CURVE))
        sketch.arrows.push(casingOf(line), line)
      else sketch.lines.push(line)
    }
    kind.judge?.(drawing)
    const marksVisit = !now.isFast && !showsOtherLines && !view.mark && shows(now, "mark")
    if (marksVisit && (detail.batchHalos || now.step.points.length <= 1)) {
      const marked = markedPoint(now)
      drawVisited(sketch, viewport, marked === null ? now.step.points : [marked])
    }
    const own = draws("arrow") && !showsOtherLines && view.tab !== "own" ? kind.drawHandles?.(drawing) : null
    const hasRegions = draws("line") && draws("shading") && !isAbsent && !chosen
    if (hasRegions && !showsOtherLines && (detail.namesInFastMotion || !field.isRough)) kind.name?.(drawing)
    sketch.separateLabels()
    return {
      sketch,
      field,
      arrow: own?.arrow ?? null,
      handles: [...(own?.handles ?? []), ...units.handles],
      slidersAt: (pressed) => [
        ...units.sliders,
        ...((!chosen && draws("line") && kind.sliders?.(drawing, pressed)) || []),
      ],
    }
  }
}

/** @param {Drawing} drawing */
function drawTrail({ sketch, now, viewport, field }) {
  const width = field.isRough ? HAIRLINE : sketch.rem / 9
  const first = { alpha: 0.45, dash: [sketch.rem / 4, sketch.rem / 4].map(Math.round) }
  const paths = trailOf(viewport, now.buffer.run, now.settings.threshold).paths(now)
  for (const [at, path] of paths.entries()) {
    const style = at ? { alpha: 0.07 + 0.42 * 0.86 ** (paths.length - 1 - at) } : first
    sketch.lines.push({ ...path, color: COLORS.oxblood, width, ...style })
  }
}
