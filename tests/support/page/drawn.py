"""The picture as plain data, in the units of its points."""

from itertools import pairwise

import numpy as np

BLUE, OXBLOOD, PURPLE, TEAL = "#155fc0", "#7b1e2b", "#6a3d9a", "#0a7062"
# Each line of one colour, as its corners in the data's own units.
LINES = """(color) => {
  const { lines, arrows } = stage.picture.sketch
  return [...lines, ...arrows].filter((line) => line.color === color).map(({ xs, ys }) => xs
    .map((x, at) => [x, ys[at]])
    .filter((pixel) => Number.isFinite(pixel[0]))
    .map((pixel) => stage.composer.viewport.toData(pixel)))
}"""
CORNERS = """({ viewport }) => [[0, 0], [viewport.width, viewport.height]].map((at) => viewport.toData(at))"""


def sketch(person, layer):
    return person.evaluate(f"stage.picture.sketch.{layer}")


def lines(person, color):
    return [np.array(line) for line in person.evaluate(LINES, color)]


def scores(weights, sizes, X):
    weights = np.array(weights)
    for depth, (inputs, units) in enumerate(pairwise(sizes)):
        layer, weights = np.split(weights, [units * (inputs + 1)])
        layer = layer.reshape(units, -1)
        X = (np.tanh(X) if depth else X) @ layer[:, :-1].T + layer[:, -1]
    return X


def in_view(person, places):
    ends = np.array(person.evaluate(f"({CORNERS})(stage.composer)"))
    return places[((places > ends.min(axis=0)) & (places < ends.max(axis=0))).all(axis=1)]
