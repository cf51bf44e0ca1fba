import assert from "node:assert/strict"
import { test } from "node:test"
import { GridPass } from "lab/model/grid-pass.js"
import { HIDDEN_ACTIVATIONS, Network } from "lab/model/network.js"

const spread = (length, seed, size) => Float64Array.from({ length }, (_, at) => size * Math.sin(seed + at * at))

test("every unit agrees with the exact forward pass, as the weights change", () => {
  for (const activation of Object.keys(HIDDEN_ACTIVATIONS)) {
    for (const sizes of ["2,1", "1,3,1", "5,8,7,3", "2,16,4,9,2,10"]) {
      const model = new Network(sizes.split(",").map(Number), activation)
      const inputs = spread(40 * model.width, 1, 30).map((x, at) => (at % 3 ? x / 20 : x))
      const pass = new GridPass(model, inputs)
      for (const weights of [spread(model.size, 2, 1), spread(model.size, 3, 0.1)]) {
        const layers = pass.run(weights)
        for (let at = 0; at < 40; at++) {
          model.forward(weights, inputs, at).forEach((outputs, depth) => {
            outputs.forEach((exact, unit) => {
              assert.ok(Math.abs(layers[depth][unit][at] - exact) < 1e-4, `${activation} ${sizes}`)
            })
          })
        }
      }
    }
  }
})
