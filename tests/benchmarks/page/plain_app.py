"""The example app as written by hand, with the same widgets and marks. `?lab` uses a Lab instead."""

from itertools import pairwise

import numpy as np
import panel as pn
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure
from bokeh.plotting.contour import contour_data

from perceptron_lab.app import Lab
from perceptron_lab.datasets import make_dataset

N, SPEED = int(pn.state.session_args["n"][0]), 30
HIDDEN = [8, 8] if "deep" in pn.state.session_args else []
DATASET = "moons" if HIDDEN else "blobs"
sliders = {
    name: pn.widgets.FloatSlider(label=name, start=-5, end=5) for name in ("w1", "w2", "b") if not HIDDEN
}
train, headline = pn.widgets.Toggle(label="Train"), pn.pane.Markdown()
SIZE = {"width": 700, "height": 440}


def with_a_lab():
    lab = Lab(dataset=DATASET, n=N, hidden=HIDDEN, order="shuffled", speed=SPEED, playing=train, **sliders)
    headline.object = pn.bind("{} wrong after {} updates".format, lab.param.wrong, lab.param.updates)
    return lab.figure(**SIZE)


def by_hand():
    points, rng = make_dataset(DATASET, n=N), np.random.default_rng(0)
    X, y, sizes = points.X, points.y, [2, *HIDDEN, 1]
    layers = [rng.normal(size=(a + 1, b)) / a**0.5 for a, b in pairwise(sizes)]
    axis, trail, made = np.linspace(-5, 5, 100), [], []
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)

    def forward(inputs):
        values = [inputs]
        for layer in layers[:-1]:
            values.append(np.tanh(values[-1] @ layer[:-1] + layer[-1]))
        return values, (values[-1] @ layers[-1][:-1] + layers[-1][-1])[:, 0]

    plot = figure(x_range=(-5, 5), y_range=(-3, 3), **SIZE)
    shading, rings = ColumnDataSource({"image": []}), ColumnDataSource({"x": [], "y": []})
    ghosts, line, arrow = (ColumnDataSource({"xs": [], "ys": []}) for _ in range(3))
    plot.image("image", x=-5, y=-5, dw=10, dh=10, source=shading, palette=["white", "mistyrose"])
    plot.multi_line(source=ghosts, color="maroon", alpha=0.2)
    plot.scatter(*X.T, color=np.where(y, "orange", "black").tolist(), size=8)
    plot.scatter(source=rings, size=16, fill_color=None, line_color="maroon")
    plot.multi_line(source=line, color="maroon", width=4)
    plot.multi_line(source=arrow, color="black", width=4)

    def update():
        wrong = np.flatnonzero((forward(X)[1] > 0) != y)
        rows = rng.integers(N, size=10) if HIDDEN else rng.choice(wrong, 1)
        values, z = forward(X[rows])
        errors = (y[rows] - (1 / (1 + np.exp(-z)) if HIDDEN else z > 0))[:, None] / len(rows)
        for layer, h in zip(layers[::-1], values[::-1], strict=True):
            nudge, errors = np.vstack([h.T @ errors, errors.sum(axis=0)]), errors @ layer[:-1].T * (1 - h * h)
            layer += 0.1 * nudge
        made.append(1)

    def tick():
        update()
        z, wrong = forward(grid)[1].reshape(100, 100), (forward(X)[1] > 0) != y
        shading.data, rings.data = {"image": [1.0 * (z > 0)]}, {"x": X[wrong, 0], "y": X[wrong, 1]}
        if HIDDEN:
            contour = contour_data(axis, axis, z, [0]).line_data
            line.data = {"xs": contour.xs, "ys": contour.ys}
        else:
            w1, w2, b = weights = layers[0][:, 0].tolist()
            line.data = {"xs": [[-5, 5]], "ys": [[(5 * w1 - b) / w2, (-5 * w1 - b) / w2]]}
            arrow.data = {"xs": [[0, w1]], "ys": [[0, w2]]}
            for slider, weight in zip(sliders.values(), weights, strict=True):
                slider.value = weight
        trail[:] = [*trail, dict(line.data)][-4 if HIDDEN else -16 :]
        ghosts.data = {name: [ghost[name][0] for ghost in trail] for name in ("xs", "ys")}
        headline.object = f"{wrong.sum()} wrong after {len(made)} updates"

    timer = pn.state.add_periodic_callback(tick, 1000 // SPEED, start=False)
    train.link(timer, value="running")
    return plot


plot = with_a_lab() if "lab" in pn.state.session_args else by_hand()
pn.Row(pn.Column(headline, plot), pn.Column(train, *sliders.values())).servable()
