"""A card's run, stopped at one moment."""

from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ...models.arithmetic import Floats
from ...models.engine.frames import INDEX, VISITS, WEIGHTS, Chunk
from ...models.engine.run import MOST_CHUNKS_IN_A_JOB, Run
from ...models.scores import Fit, fit, losses, verdicts
from ...models.training import updated
from ..experiment.document.document import Document
from ..experiment.settings.parameters import InputError


def _chunk_with(run: Run, frame: Any, visit: int) -> Chunk:
    """The chunk that reaches this frame and this visit, or else the run's last."""
    for chunk in islice(run.chunks(frame, visit), MOST_CHUNKS_IN_A_JOB):
        if chunk.status or chunk.end.reaches(frame, visit):
            return chunk
    raise InputError("its run is too long for a lesson, so lower its epochs.")


class Snapshot:
    """A document's run at a `place`: a number of updates, "end", or a frame and a visit."""

    def __init__(self, document: Document, place: Any, run: Run | None = None) -> None:
        self.document, self.experiment = document, document.experiment
        self.scene, self.problem = self.experiment.scene, self.experiment.scene.problem
        wanted = (
            place if isinstance(place, dict) else {"frame": np.inf if place == "end" else place, "visit": 0}
        )
        self.run = run or document.new_run()
        chunk = _chunk_with(self.run, wanted["frame"], 0)
        is_end = chunk.frames[-1, INDEX] < wanted["frame"]
        row = int(min(wanted["frame"], chunk.frames[-1, INDEX]) - chunk.frames[0, INDEX])
        self.frame, self.previous = chunk.frames[row], chunk.frames[max(0, row - 1)]
        self.weights, self.memory = self.frame[WEIGHTS], chunk.memory[row]
        self.status = chunk.status if is_end else "running"
        self.moment = {
            "frame": int(self.frame[INDEX]),
            "visit": chunk.end.visits if is_end else max(int(self.frame[VISITS]), wanted["visit"]),
        }

    def view(self, name: str) -> Any:
        return self.document.view.get(name)

    def twin_loss(self, changes: dict[str, Any]) -> float:
        """The training loss of the same run with these changes to its rule, after as many visits."""
        visit = self.moment["visit"]
        frames = _chunk_with(self.experiment.new_run(changes), 0, visit).frames
        weights = frames[frames[:, VISITS] <= visit][-1, WEIGHTS]
        return float(self.losses(weights).mean())

    def losses(self, weights: Floats) -> Floats:
        """Each training point's loss."""
        return losses(self.problem.model, weights, self.problem.X, self.problem.y, self.experiment.rule)

    def _labels(self, rows: np.ndarray) -> np.ndarray:
        if not len(rows):
            raise InputError("it quotes a score of points that it does not have.")
        return self.scene.dataset.y[rows]

    def scores(self, rows: np.ndarray) -> Any:
        self._labels(rows)
        return self.scene.scores(self.weights, rows, self.experiment.rule, self.threshold)

    def fit_of_the_mean(self, rows: np.ndarray) -> Fit:
        """Of always guessing the training points' mean."""
        return fit(np.full(len(rows), self._labels(self.scene.train).mean()), self._labels(rows))

    @property
    def judged_rows(self) -> np.ndarray:
        return self.scene.test if len(self.scene.test) else self.scene.train

    @property
    def marked_row(self) -> int:
        row = (self.view("mark") or 0) - 1
        if row not in self.scene.train:
            raise InputError("it quotes the marked point, so its view must mark a training point.")
        return row

    @property
    def threshold(self) -> float:
        return self.experiment.settings.threshold

    @cached_property
    def train(self) -> Any:
        return self.scores(self.scene.train)

    @cached_property
    def test(self) -> Any:
        return self.scores(self.scene.test)

    @property
    def judged(self) -> Any:
        """The scores that the confusion matrix shows."""
        return self.scores(self.judged_rows)

    def verdicts(self, weights: Floats) -> np.ndarray:
        problem = self.problem
        return verdicts(problem.model, weights, problem.X, problem.y, self.experiment.rule, self.threshold)

    def changed(self, to_right: bool) -> int:
        """How many points the last update made right, or else made wrong."""
        before, after = (
            self.verdicts(frame[WEIGHTS]) == self.problem.y for frame in (self.previous, self.frame)
        )
        return int(np.count_nonzero((before != after) & (after == to_right)))

    def weight_of(self, setting: str, in_own_units: bool = False) -> float | None:
        if (place := self.scene.weight_settings.get(setting)) is None:
            return None
        return float((self.scene.scaling.in_own_units(self.weights) if in_own_units else self.weights)[place])

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.weights[~self.problem.model.is_bias]))

    @property
    def margin(self) -> float | None:
        if not (self.problem.model.is_neuron and self.norm):
            return None
        z = self.problem.model.scores(self.weights, self.problem.X)
        return float((z * (2 * self.problem.y - 1)).min() / self.norm)


class MarkedPoint:
    """The numbers of the one point that a card marks, in a model with one output."""

    def __init__(self, at: Snapshot) -> None:
        self._at, self._model, self._rule = at, at.problem.model, at.experiment.rule
        self._place = list(at.scene.train).index(at.marked_row)
        X, y = at.problem.X[[self._place]], at.problem.targets[[self._place]]
        self._trace = self._model.trace(at.weights, X)
        self._errors = self._rule.errors(self._trace.scores, y, self._model.classes)

        self.z = float(self._trace.scores[0])
        # A network learns a standardized number, but ŷ and y − ŷ are quoted in the data's own units.
        scale, mean = at.scene.target_scaling.scale[0], at.scene.target_scaling.mean[0]
        self.output = float(self._rule.outputs(self._trace.scores, y, self._model.classes)[0] * scale + mean)
        residual = y[0] - self.z
        self.error = float(self._errors[0] if self._model.classes else residual * scale)
        self.loss = float(at.losses(at.weights)[self._place])

    @property
    def next_loss(self) -> float:
        """Its loss after an update on it alone."""
        downhill = self._model.downhill(self._trace, self._errors)
        memory = self._at.memory[: len(self._rule.descent.empty_memory(self._model.size))].copy()
        weights = updated(self._model, self._at.weights, downhill, self._rule, memory)
        return float(self._at.losses(weights)[self._place])

    @property
    def slope(self) -> float:
        """The slope of its loss along the view's `weight`, or else along the first that has one."""
        slopes = -self._model.downhill(self._trace, self._errors)
        place = (self._at.view("weight") or np.argmax(slopes != 0) + 1) - 1
        if place >= self._model.size:
            raise InputError("it quotes the slope of a weight that it does not have.")
        return float(slopes[place])

    def hidden_output(self, unit: int) -> float:
        self._require_unit(unit)
        return float(self._trace.values[1][0, unit - 1])

    @property
    def most_blamed(self) -> int:
        """The unit of the first hidden layer with the largest error."""
        self._require_unit(1)
        return int(np.argmax(abs(self._model.unit_errors(self._trace, self._errors)[0]))) + 1

    def _require_unit(self, unit: int) -> None:
        if unit > next(iter(self._model.hidden), 0):
            raise InputError("it quotes a hidden unit that it does not have.")
