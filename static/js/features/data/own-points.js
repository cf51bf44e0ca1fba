// Drawing points on the picture.

import { config } from "lab/config.js"
import { all, byId, enable, html, put, set } from "lab/dom.js"
import { classMark, MOST_CLASSES } from "lab/drawing/palette.js"
import { distance } from "lab/drawing/sketch.js"
import { predictsNumber, withRows } from "lab/features/data/cells.js"
import { pointTable } from "lab/features/data/point-table.js"
import { classNames } from "lab/model/notation.js"
import { clamp, roundedLike } from "lab/numbers.js"
import { kindOf } from "lab/picture/kinds/kinds.js"
import { pointNear } from "lab/picture/stage.js"
import { pointsOnScreen } from "lab/state/now.js"

const NO_SECOND_COLUMN = "(no second column)" // as in datasets/dataset.py
const STILL = 4 // pixels that a click may wander
/** @type {Record<string, string>} */
const HINTS = { flip: "Click a point to flip its class.", delete: "Click a point to delete it." }

/** Short decimals, a few pixels apart. @param {Viewport} viewport @param {Point} pixel */
function coordinatesAt(viewport, [x, y]) {
  const place = viewport.toData([clamp(x, 0, viewport.width), clamp(y, 0, viewport.height)])
  return place.map((value, axis) => roundedLike(value, 12 * viewport.pixelInData(axis), 1))
}

/** The scene on screen may not know yet that the points were cleared. @param {Now} now */
const drawsNumbers = ({ scene, ownPoints }) => predictsNumber(ownPoints && !scene.id ? ownPoints : scene)

/** Each tool's name and words. One more class than there are can be added. @param {Now} now @returns {[string, unknown][]} */
function toolsOf(now) {
  const { scene } = now
  const { takesNewPoints } = scene.inputs
  /** @type {[string, unknown]} */
  const remove = ["delete", "Delete"]
  if (drawsNumbers(now)) return [["1", takesNewPoints ? "Add a point" : "Move a point"], remove]
  const names = predictsNumber(scene) ? ["class 0", "class 1"] : classNames(now)
  const labels = names.length === 2 ? [1, 0] : [...names.keys()]
  /** @param {number} label @param {string} name @returns {[string, unknown]} */
  const adding = (label, name) => [String(label), html`${classMark(label)} Add ${name}`]
  const further = names.length < MOST_CLASSES && takesNewPoints ? [adding(names.length, "a new class")] : []
  return [...labels.map((label) => adding(label, names[label])), ...further, ["flip", "Flip"], remove]
}

/** @param {Actions} actions @returns {Part} */
export function ownPoints(actions) {
  let chosen = "1"
  const table = pointTable(actions)
  /** @param {boolean} isNumber */
  const clear = (isNumber) =>
    actions.setPoints({ rows: [], ...(isNumber && { classes: [], axes: ["x₁", NO_SECOND_COLUMN] }) }, true)
  /** @param {Now} now */
  const toolIn = (now) => (toolsOf(now).some(([name]) => name === chosen) ? chosen : "1")

  return {
    pointTool(now, pressed, viewport, reach) {
      const { scene } = now
      const [tool, before, isNumber] = [toolIn(now), pointsOnScreen(now), drawsNumbers(now)]
      const found = pointNear(viewport, pressed, reach)
      const row = found ? viewport.scene[found.set].rows[found.at] : -1
      /** The view holds still while points are drawn. @param {(rows: number[][]) => number[][]} change */
      const edited = (change) => ({
        ...withRows(before, change),
        ...(isNumber && { classes: [] }),
        window: viewport.window,
      })
      /** A standardized view follows its points, so it is not kept. @param {OwnPoints} points */
      const commit = (points) =>
        actions.setPoints(viewport.scene.isStandardized ? { ...points, window: undefined } : points)
      if (tool in HINTS) {
        if (!found) return null
        /** @param {number[][]} rows */
        const flipped = (rows) => rows.with(row, rows[row].with(2, (rows[row][2] + 1) % (scene.classes.length || 2)))
        return { move() {}, end: () => commit(edited(tool === "flip" ? flipped : (rows) => rows.toSpliced(row, 1))) }
      }
      const place = found ? row : before.rows.length
      const hasOneFeature = before.from_file && scene.plane[1] < 0 && before.rows.every(([, x2]) => x2 === 0)
      /** On a coloured plane, a new point's number is the prediction there. @param {number[]} x */
      function newLabel([x1, x2]) {
        if (!isNumber) return Number(tool)
        const [y] = scene.targetScaling.undo([scene.model.score(now.weights, scene.inputsOf([x1, x2]), 0)])
        return roundedLike(y, Math.abs(y), 3)
      }
      /** @param {Point} pointer */
      function placedAt(pointer) {
        const [across, up] = coordinatesAt(viewport, pointer)
        /** @param {number[]} old */
        const moved = ([, x2 = 0, y = newLabel([across, up]), ...inputs] = []) =>
          isNumber && kindOf(scene).isGraph
            ? [across, x2, up, ...inputs]
            : [across, hasOneFeature ? 0 : up, y, ...inputs]
        return edited((rows) => rows.toSpliced(place, 1, moved(rows[place])))
      }
      // Such a point is refused, with the reason, so it is not shown meanwhile.
      if (!found && (before.inputs || place >= config.maxPoints)) {
        return { move() {}, end: () => actions.attempt(Promise.resolve(pressed).then(placedAt).then(commit)) }
      }
      let changed = found ? null : placedAt(pressed)
      if (changed) actions.holdPoints(changed)
      return {
        move(pointer) {
          if (!changed && distance(pointer, pressed) < STILL) return
          changed = placedAt(pointer)
          actions.holdPoints(changed)
        },
        end: () => changed && commit(changed),
      }
    },
    show(now) {
      const { scene } = now
      const tool = toolIn(now)
      enable("clearPoints", scene.count > 0)
      set(byId("other-label"), "hidden", scene.count > 0)
      put("other-label", drawsNumbers(now) ? "Draw classes instead" : "Predict a number instead")
      const adding = scene.inputs.takesNewPoints
        ? "Click the picture to add a point. Drag one to move it."
        : "Drag a point to move it."
      put("tool-hint", HINTS[tool] ?? adding)
      put(
        "tools",
        toolsOf(now).map(([name, words]) => html`<button data-action="tool" value="${name}">${words}</button>`),
      )
      for (const button of all("#tools button")) set(button, "ariaPressed", String(button.value === tool))
      table.show(now)
    },
    commands: {
      ...table.commands,
      tool(name) {
        chosen = name
      },
      clearPoints: (_, now) => clear(drawsNumbers(now)),
      otherLabel: (_, now) => clear(!drawsNumbers(now)),
    },
  }
}
