// Lines that the user pins, to hold a later run against them.

import { cached } from "lab/cache.js"
import { config } from "lab/config.js"
import { COLORS } from "lab/drawing/sketch.js"
import { headOf } from "lab/model/heads.js"
import { departuresOf } from "lab/model/rule.js"
import { grouped, short } from "lab/numbers.js"
import { kindOf } from "lab/picture/kinds/kinds.js"

const LABEL_PLACES = [0.1, 0.9, 0.33, 0.66]

/** The rule and the moment, with each setting that is not the usual one. @param {Now} now */
function nameOf({ scene, settings, updates, step }) {
  const { name, outputsClass, outputsProbability } = headOf(settings)
  return [
    name,
    `η ${short(settings.lr)}`,
    ...departuresOf(settings, scene.labelKind).map(({ setting }) => {
      const value = /** @type {Values} */ (settings)[setting]
      return setting in config.penalties ? `${config.penalties[setting].symbol} ${short(value)}` : value
    }),
    settings.batch !== 1 && `batch ${settings.batch}`,
    settings.order !== "fixed" && settings.order,
    outputsClass && settings.tie !== "zero" && `tie ${settings.tie}`,
    outputsClass && settings.notation !== "binary" && settings.notation,
    outputsProbability && settings.threshold !== 0.5 && `threshold ${settings.threshold}`,
    settings.learn_bias === "off" && "b fixed",
    settings.start !== "wrong" && `${settings.start} start`,
    step.kind === "edit" ? "set by hand" : `update ${grouped(updates)}`,
  ]
    .filter(Boolean)
    .join(", ")
}

/** A pinned curve is traced once. @type {(pin: Pin, viewport: Viewport) => Field} */
const fieldOf = cached(
  ({ weights }, viewport) => new (kindOf(viewport.scene).Field)(viewport, viewport.scene.model, weights, "still"),
)

/** @param {Actions} actions @returns {Part} */
export function pins(actions) {
  return {
    draw({ pins }, viewport, sketch) {
      pins.forEach((pin, at) => {
        const style = { name: `pin ${at + 1}`, color: COLORS.muted, dash: [1, 0.3], labelAt: LABEL_PLACES[at] }
        fieldOf(pin, viewport).drawLine(sketch, pin.cut, style)
      })
    },
    commands: {
      pin(_, now) {
        const cut = kindOf(now.scene).cutOf(now.scene, now.settings)
        const all = [...now.pins, { label: nameOf(now), weights: Array.from(now.weights), cut }]
        actions.setPins(all.slice(-config.maxPins))
        if (all.length > config.maxPins)
          actions.tell(
            `Only ${config.maxPins} lines can be pinned, so the first (${all[0].label}) made way. Undo brings it back.`,
          )
      },
      unpin: () => actions.setPins([]),
    },
  }
}
