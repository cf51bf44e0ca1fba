// Everybody's lines on the picture, or their dots on the hill, with the average.

import { cached } from "lab/cache.js"
import { COLORS, joinedPaths, pathOf } from "lab/drawing/sketch.js"
import { averageLine, lineOf, meanOf, trainingPlaces, wrongUnder } from "lab/features/room/averages.js"
import { clamp, counted, grouped } from "lab/numbers.js"

/** @import {PlaneLine} from "lab/features/room/averages.js" */

// Lines are painted in this many strokes. That is quick, and still darker where many cross.
const STROKES = 24
// More would halve the frame rate, and hide the line that moves.
const MOST_WHILE_MOVING = 40

/** @param {PlaneLine} line @param {Viewport} viewport @returns {Point[]} from one side of the picture to the other */
function endsOf({ normal: [x, y], through }, viewport) {
  const [fromX, fromY] = viewport.toPixels(through)
  const [toX, toY] = viewport.toPixels([through[0] - y, through[1] + x])
  const length = Math.hypot(toX - fromX, toY - fromY)
  const [dx, dy] = [(toX - fromX) / length, (toY - fromY) / length]
  const middle = (viewport.width / 2 - fromX) * dx + (viewport.height / 2 - fromY) * dy
  const reach = Math.hypot(viewport.width, viewport.height) / 2
  return [middle - reach, middle + reach].map((far) => [fromX + far * dx, fromY + far * dy])
}

/** @type {(lines: PlaneLine[], viewport: Viewport) => Path[]} */
const strokesOf = cached((lines, viewport) => {
  const paths = lines.map((line) => pathOf(endsOf(line, viewport)))
  return paths.slice(0, STROKES).map((_, stroke) => joinedPaths(paths.filter((_, at) => at % STROKES === stroke)))
})

/** The class's lines and their average, worked out once and drawn at every frame. */
export class RoomLines {
  /** @param {number[][]} answers at least one @param {Scene} scene */
  constructor(answers, scene) {
    const places = trainingPlaces(scene)
    this.lines = answers.map((answer) => lineOf(scene, answer))
    this.average = averageLine(this.lines, meanOf(places))
    this.title = `${counted(answers.length, "line")} from the room`
    const separating = this.lines.filter((line) => wrongUnder(line, places, scene.train.y) % places.length === 0).length
    const parts = `${separating ? grouped(separating) : "None"} ${separating > 1 ? "part" : "parts"} the classes. `
    this.note = `${scene.hasBothClasses ? parts : ""}The thick blue line is the average.`
  }

  /** @param {Viewport} viewport @param {Sketch} sketch @param {boolean} isMoving whether the run's own line is */
  draw(viewport, sketch, isMoving) {
    const { rem } = sketch
    const { length } = this.lines
    const strokes = strokesOf(this.lines, viewport)
    // A line one pixel wide is several times quicker to paint.
    const width = length > 100 || isMoving ? 1 : rem / 9
    const alpha = length > 20 ? 0.22 : 0.45
    const count = isMoving ? Math.ceil((STROKES * MOST_WHILE_MOVING) / length) : STROKES
    for (const path of strokes.slice(0, count)) sketch.lines.push({ ...path, color: COLORS.blue, width, alpha })
    const average = pathOf(endsOf(this.average, viewport))
    sketch.lines.push({ ...average, color: COLORS.white, width: 0.55 * rem })
    sketch.lines.push({ ...average, color: COLORS.blue, width: 0.32 * rem })
  }
}

export class RoomDots {
  /** @param {number[][]} answers at least one */
  constructor(answers) {
    this.dots = answers
    this.average = meanOf(answers)
    this.title = `${counted(answers.length, "dot")} from the room`
    this.note = "The large blue dot is the average."
  }

  /** A dot that is out of view is hollow, at the edge. @param {Chart} chart */
  draw(chart) {
    const { sketch, box } = chart
    /** @param {number[][]} pairs @param {number} size @param {number} alpha @returns {Marks[]} */
    const marksOf = (pairs, size, alpha) =>
      [true, false].map((isInView) => {
        const places = pairs.map((pair) => chart.at(pair)).filter((place) => chart.contains(place) === isInView)
        const kept = places.map(([x, y]) => [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)])
        const paint = isInView ? { fill: COLORS.blue, alpha } : { stroke: COLORS.blue, width: size / 8 }
        return { ...pathOf(kept), shape: "circle", size, ...paint }
      })
    sketch.marks.unshift(...marksOf(this.dots, sketch.rem * (this.dots.length > 100 ? 0.4 : 0.6), 0.4))
    sketch.marks.push(...marksOf([this.average], 1.2 * sketch.rem, 1))
  }
}
