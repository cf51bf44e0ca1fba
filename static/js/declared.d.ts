// Written by app/reference.py, from the parameters.

export type Settings = {
  dataset: "diagonal" | "or" | "and" | "nand" | "wide-gap" | "thin-margin" | "penguins" | "xor" | "xor-blobs" | "circle" | "moons" | "spiral" | "blobs" | "noisy-labels" | "species" | "three-spirals" | "digits" | "flippers" | "wave" | "own"
  n: number | null
  noise: number | null
  gap: number | null
  digits: number[] | "all" | null
  predict: "auto" | "class" | "number"
  seed: number
  holdout: number
  train_size: number | null
  features: ("x1" | "x2" | "x1x2" | "x1sq" | "x2sq" | "sinx1" | "sinx2" | "noise")[]
  degree: number
  standardize: "auto" | "on" | "off" | "label"
  rescaling: number[] | null
  hidden: number | number[]
  hidden_activation: "tanh" | "relu" | "sigmoid" | "linear"
  activation: "step" | "sigmoid" | "linear"
  loss: "cross-entropy" | "squared" | "hinge" | "absolute"
  optimizer: "sgd" | "momentum" | "adam"
  momentum: number
  lr: number
  order: "fixed" | "shuffled" | "random"
  tie: "zero" | "one" | "mistake"
  notation: "binary" | "signed" | "signed-error"
  learn_bias: "on" | "off"
  batch: number | "all"
  l2: number
  l1: number
  epochs: number
  tolerance: number
  threshold: number
  start: "wrong" | "zero" | "random" | "optimum"
  attempt: number
  weights: number[] | null
  w1: number | null
  w2: number | null
  w_x1x2: number | null
  w_x1sq: number | null
  w_x2sq: number | null
  w_sinx1: number | null
  w_sinx2: number | null
  w_noise: number | null
  b: number | null
  recommended: ("standardize" | "activation" | "lr" | "tie" | "notation" | "learn_bias" | "order" | "batch" | "l2" | "l1" | "loss" | "optimizer" | "momentum" | "tolerance" | "epochs" | "w1" | "w2" | "w_x1x2" | "w_x1sq" | "w_x2sq" | "w_sinx1" | "w_sinx2" | "w_noise")[]
}

export type View = {
  speed: number | null
  step_by: "auto" | "update" | "visit"
  ask: "on" | "off"
  theta: "on" | "off"
  forces: "on" | "off"
  tab: "step" | "scores" | "compare" | "why" | "neuron" | "visits" | "own"
  why: "line" | "best" | "proof" | "space" | "wall"
  hide_lines: ("step" | "sigmoid" | "optimum" | "widest")[]
  present: "on" | "off"
  hide: ("data" | "activation" | "lr" | "weights" | "settings" | "train" | "tabs" | "menus")[]
  embed: "on" | "off"
  figures: ("picture" | "fit" | "panel" | "network" | "curve" | "point-loss" | "hill" | "loss" | "sweep" | "sizes" | "lift" | "hidden" | "backprop" | "pixels" | "draw")[]
  controls: ("data" | "activation" | "lr" | "weights" | "tabs")[]
  conceal: ("line" | "shading" | "arrow" | "trail" | "rings" | "headline" | "ending" | "panel" | "details" | "mark" | "class" | "residuals" | "chances" | "contours" | "downhill" | "path" | "height" | "plane" | "validation")[]
  draw: ("margin" | "gamma" | "radius" | "test-mistakes" | "units" | "fits" | "truth" | "samples")[]
  mark: number | null
  both_curves: "on" | "off"
  runs: "one" | "rates" | "batches" | "optimizers"
  lr_low: number | null
  lr_high: number | null
  sweep: "degree" | "l2" | "train_size"
  folds: number
  fold: number | null
  show_test: "on" | "off"
  lift: "auto" | "product" | "squares"
  unit: number | null
  weight: number | null
  stage: number
  drawing: string | null
  practice: "on" | "off"
  answers: string | null
  lesson: string | null
  card: number
}
