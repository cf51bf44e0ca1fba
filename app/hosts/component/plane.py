"""What `Lab.figure` draws, as columns in the data's own units. The engine gives every score and verdict."""

from typing import Any

import numpy as np
from bokeh.plotting.contour import contour_data

from ....models.arithmetic import Floats
from ....models.engine.threads import one_thread
from ....models.features import build_features
from ....models.heads import highest
from ....models.rules import Rule
from ....models.scores import verdicts
from ...experiment.scene import Scene
from ...service.resolved import picture_kind

Columns = dict[str, Any]
STRAIGHT_FEATURES = {"x1", "x2", "noise"}
# The grid along an axis on which the points lie from −1 to 1. It is coarser beyond, for zooming out.
BEYOND = 1 + np.cumsum(1.65 ** np.arange(1, 11)) / 30
FINE = np.concatenate([-BEYOND[::-1], np.linspace(-1, 1, 61), BEYOND])
# A linear score is drawn exactly from the grid's corners alone.
COARSE = FINE[[0, -1]]
BANDS = 9
# The arrow is drawn to scale while its length is within these shares of the picture's half width.
SHORTEST_ARROW, USUAL_ARROW, LONGEST_ARROW = 0.1, 0.4, 0.6


class Plane:
    def __init__(self, scene: Scene) -> None:
        dataset, model = scene.dataset, scene.problem.model
        self.scene, self.model = scene, model
        #: Whether the second axis is the number to predict.
        self.is_graph = picture_kind(scene) == "number-line"
        self.is_straight = model.is_one_unit and set(scene.features) <= STRAIGHT_FEATURES
        self.places = np.column_stack([dataset.X[:, 0], dataset.y]) if self.is_graph else dataset.X
        self.axis_names = (
            (dataset.axis_names[0], dataset.target_name) if self.is_graph else dataset.axis_names
        )

        seen = self.places if len(self.places) else np.array([[-2.0, -2.0], [2.0, 2.0]])
        self.centre, half = (seen.min(axis=0) + seen.max(axis=0)) / 2, np.ptp(seen, axis=0) / 2
        #: The data's units for one unit of length on screen. In those, w is at right angles to the line.
        self.units = np.where(half > 0, half, 1.0) if self.is_graph else scene.picture_scaling.scale
        span = (half / self.units).max() or 1.0
        half = half + span * self.units * (0.8 if len(seen) <= 12 else 0.1)
        self.corners = np.array([self.centre - half, self.centre + half])
        self.reach = (half / self.units).max()

        steps = COARSE if self.is_straight else FINE
        self.xs, self.ys = self.centre[:, None] + np.outer(self.reach * self.units, steps)
        nodes = np.meshgrid(self.xs, [0.0] if self.is_graph else self.ys)
        self._grid = self._inputs_at(np.stack(nodes, axis=-1).reshape(-1, 2))
        self._probes = self._inputs_at(self.centre + self.reach * self.units * [[0, 0], [1, 0], [0, 1]])
        #: Each point's class, which is 0 for a number, and for a number the edges of its bands of colour.
        self.classes, self.levels = dataset.y, None
        if dataset.predicts_number:
            low, high = (dataset.y.min(), dataset.y.max()) if len(dataset.y) else (0, 0)
            self.classes = np.zeros(len(dataset.y), int)
            self.levels = np.linspace(low, max(high, low + max(1e-9 * abs(low), 1e-300)), BANDS + 1)

    @property
    def is_slice(self) -> bool:
        """Whether the model reads more than is drawn."""
        dataset = self.scene.dataset
        return "noise" in self.scene.features or not {*dataset.input_names} <= {*dataset.axis_names}

    @one_thread()
    def regions(self, weights: Floats, rule: Rule, threshold: float) -> tuple[Columns, Columns]:
        """The boundary's lines, and the shaded areas. An area's `shade` is its class, or its band."""
        if self.levels is not None:
            return self._predictions(weights, self.levels)
        lines, areas = {"xs": [], "ys": []}, {"xs": [], "ys": [], "shade": []}
        for shade, margin in self._margins(weights, rule, threshold).items():
            fill, line = self._contours(margin, [0, np.inf])
            for axis in ("xs", "ys"):
                areas[axis].append(getattr(fill, axis)[0])
                lines[axis] += [part for part in getattr(line, axis)[:1] if len(part)]
            areas["shade"].append(shade)
        return lines, areas

    def arrow(self, weights: Floats, rule: Rule, threshold: float) -> Columns:
        """w, from the place on the line that is nearest the middle. Its label gives any change of scale."""
        if not (self.is_straight and self.model.is_neuron):
            return {}
        z = self.model.scores(weights, self._probes, rule.head().cut(threshold))
        w = (z[1:] - z[0]) / self.reach
        if not (norm := np.hypot(*w)):
            return {}
        foot = self.centre - z[0] / norm * w / norm * self.units
        label, length = "w", norm / self.reach
        if length > LONGEST_ARROW:
            factor = float(f"{length / USUAL_ARROW:.1g}")
            label, w = f"w ÷ {factor:g}", w / factor
        elif length < SHORTEST_ARROW:
            factor = float(f"{USUAL_ARROW / length:.1g}")
            label, w = f"w × {factor:g}", w * factor
        (x0, y0), (x1, y1) = foot, foot + w * self.units
        ends = {"x0": [x0], "y0": [y0], "x1": [x1], "y1": [y1], "angle": [np.arctan2(-w[0], w[1])]}
        return ends | {"label": [label], "below": [22 * np.sign(-w[1] or -1)]}

    def residuals(self, weights: Floats) -> Columns:
        if not self.is_graph:
            return {}
        x, y = self.places[self.scene.train].T.copy()
        return {"x": x, "y": y, "predicted": self.scene.predicted(weights, self.scene.problem.X)}

    def _margins(self, weights: Floats, rule: Rule, threshold: float) -> dict[int, Any]:
        """For each shaded class, by how much it wins at each node of the grid."""
        model, grid = self.model, self._grid
        if model.classes == 2:
            z = model.scores(weights, grid, rule.head().cut(threshold))
            # Where it is a tie everywhere, the rule decides.
            return {
                1: z if z.any() else verdicts(model, weights, grid, np.ones(len(z), int), rule, threshold)
            }
        z = model.scores(weights, grid)
        said = np.unique(highest(z)).tolist()
        rivals = {one: z[:, [other for other in said if other != one]] for one in said}
        return {one: z[:, one] - rivals[one].max(axis=1) if said[1:] else np.ones(len(z)) for one in said}

    def _predictions(self, weights: Floats, levels: Floats) -> tuple[Columns, Columns]:
        predicted = self.scene.predicted(weights, self._grid)
        if self.is_graph:
            return {"xs": [self.xs], "ys": [predicted]}, {}
        fill, _ = self._contours(predicted, [-np.inf, *levels[1:-1], np.inf])
        return {}, {"xs": fill.xs, "ys": fill.ys, "shade": list(range(BANDS))}

    def _contours(self, values: Any, levels: list[float]) -> tuple[Any, Any]:
        found = contour_data(self.xs, self.ys, values.reshape(len(self.ys), -1), levels)
        return found.fill_data, found.line_data

    def _inputs_at(self, places: Floats) -> Floats:
        """Inputs that are not drawn are held at their means, and the noise feature at 0."""
        scene, dataset = self.scene, self.scene.dataset
        if dataset.inputs is None:
            return scene.scaling.apply(build_features(places, np.zeros(len(places)), scene.features))
        built = np.tile(dataset.inputs[scene.train].mean(axis=0), (len(places), 1))
        for name, column in zip(dataset.axis_names, places.T, strict=True):
            if name in dataset.input_names:
                built[:, dataset.input_names.index(name)] = column
        return scene.scaling.apply(built)
