// What one update did to a network, for the card of This step.

import { html } from "lab/dom.js"
import { subset } from "lab/model/scene.js"
import { grouped, short } from "lab/numbers.js"

/** @import {Now} from "lab/types.js" */

/** @param {Now} now */
export function networkStory({ scene, step: { points, before, after, rule } }) {
  const { model, train } = scene
  const visited = subset(train, points)
  const [was, is] = [before, after].map((weights) => short(model.loss(weights, visited, rule)))
  const moved = Array.from(after).filter((weight, place) => weight !== before[place]).length
  const whose = points.length > 1 ? "These points' mean loss" : "This point's loss"
  const units = scene.predictsNumber && ", in standardized y,"
  return html`<p>Backpropagation finds every slope, and moves ${grouped(moved)} of the ${grouped(model.size)} weights and biases.</p>
    <p>${whose}${units} ${was === is ? html`stays near <b>${is}</b>` : html`goes from ${was} to <b>${is}</b>`}.</p>`
}
