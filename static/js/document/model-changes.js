// The changes of model that a button offers where no line will do, each with settings that work, and the change back.

import { OF_THE_START, RECOMMENDED, restart } from "lab/document/changes.js"

/** @import {Scene} from "lab/model/scene.js" */
/** @import {LabDocument} from "lab/types.js" */

const OF_A_MODEL = [
  ...OF_THE_START,
  "activation",
  "start",
  "lr",
  "batch",
  "epochs",
  RECOMMENDED,
  "features",
  "hidden",
  "hidden_activation",
]
const BUT_THE_FEATURES = OF_A_MODEL.filter((name) => name !== "features")
const OBSTACLES = ["l2", "l1", "loss", "learn_bias", "order", "threshold"]
const XOR_LAYER = {
  hidden: 2,
  lr: 1,
  batch: "all",
  epochs: 1000,
  seed: 0,
  attempt: 1,
  recommended: ["lr", "batch", "epochs"],
}

// The layers that a network begins with, where one of four units would not do.
/** @type {Record<string, number | number[]>} */
const FIRST_LAYERS = { spiral: [8, 8, 8], "three-spirals": [8, 8], digits: 16 }

/** @param {LabDocument} doc @param {Scene} scene */
const firstNetwork = (doc, scene) => (scene.isGate ? XOR_LAYER : { hidden: FIRST_LAYERS[doc.settings.dataset] ?? 4 })

/** @type {Record<string, (doc: LabDocument, scene: Scene) => LabDocument>} */
export const MODEL_CHANGES = {
  product: (doc) => restart(doc, { features: ["x1", "x2", "x1x2"] }, [...OF_A_MODEL, ...OBSTACLES]),
  squares: (doc) => restart(doc, { features: ["x1", "x2", "x1sq", "x2sq"] }, [...OF_A_MODEL, ...OBSTACLES]),
  layer: (doc, scene) => restart(doc, firstNetwork(doc, scene), [...OF_A_MODEL, ...OBSTACLES]),
  network: (doc, scene) => restart(doc, firstNetwork(doc, scene), BUT_THE_FEATURES),
  neuron: (doc) => restart(doc, {}, BUT_THE_FEATURES),
  back: (doc, scene) => restart(doc, {}, scene.hidden ? OF_A_MODEL : [...OF_THE_START, "features", "rescaling"]),
}
