"""A lab at one moment of its run: what the page would show, worked out with no page."""

from copy import copy
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ....models.arithmetic import Floats, tidy
from ....models.engine.frames import INDEX, SIZE, UPDATES, VISITS, WEIGHTS, Chunk
from ....models.engine.problem import Indices
from ....models.rules import Rule
from ...experiment.document import changes
from ...experiment.document.document import read_document
from ...experiment.document.own_points import OwnPoints
from ...experiment.settings.parameters import declared, without
from ...experiment.settings.settings import START_SETTINGS
from ...experiment.settings.view import View
from ...reports import scores_report
from .history import HistoryRun

VIEW_DEFAULTS = {name: parameter.default for name, parameter in declared(View).items()}


@dataclass(frozen=True, eq=False)
class Progress:
    """What is on screen. In a page's report, the weights may be those of an unfinished drag."""

    weights: Floats
    updates: int
    visits: int
    status: str | None


class State:
    """A document and its run, computed on demand. A document that cannot be used raises InputError."""

    def __init__(
        self, doc: changes.Doc, previous: "State | None" = None, history: Floats | None = None
    ) -> None:
        if previous and previous.doc["points"] is doc["points"]:
            self._points: OwnPoints | None = previous._points
        else:
            self._points = doc["points"] and OwnPoints.from_json(doc["points"])
        self.document = read_document(doc, self._points, previous and previous.experiment)
        if self.document.problems:
            raise self.document.problems[0]
        self.experiment, self.history = self.document.experiment, history
        self.doc: changes.Doc = self.document.to_json() | {"points": doc["points"]}
        self._cached_chunk: Chunk | None = None
        self._reported: Progress | None = None
        self._losses: dict[float, list[float]] = {}  # by the frame's index
        is_same_checkpoint = previous and previous.doc.get("checkpoint") == self.doc.get("checkpoint")
        if previous and is_same_checkpoint and self.has_run_of(previous):
            self.run, self._losses = previous.run, previous._losses
            self._cached_chunk = previous._cached_chunk
        elif history is not None:
            self.run = HistoryRun(self.experiment, history)
        else:
            self.run = self.document.new_run()
            if previous:
                self.run.resume_from(previous.run)

    def has_run_of(self, other: "State") -> bool:
        ours, theirs = (
            (one.experiment.scene, without(one.doc["settings"], ["threshold"]), one.doc["edits"])
            for one in (self, other)
        )
        return ours == theirs

    def changed(self, doc: changes.Doc) -> Self:
        return type(self)(doc, self, self.history)

    def as_reported(self, doc: changes.Doc, progress: Progress) -> Self:
        """At a moment that a page reports. The report gives the weights, so Python need not train."""
        state = self.changed(doc)
        state._reported = progress
        return state

    def at(self, frame: float, visit: float, phase: int = 0) -> Self:
        """Another moment of the same run."""
        state = copy(self)
        moment = {"frame": int(frame), "visit": int(visit)} | ({"phase": phase} if phase else {})
        for name in ("chunk", "progress", "wrong_points"):
            vars(state).pop(name, None)
        state.doc, state.document = self.doc | {"moment": moment}, replace(self.document, moment=moment)
        state._reported = None
        return state

    def clamped(self) -> Self:
        """At the nearest moment that the run has. A lower epoch limit may have cut it short."""
        moment, frame, next_frame = self.doc["moment"], self.frame, self.next_frame
        last = self.chunk.end.visits if next_frame is None else next_frame[VISITS] - min(1, next_frame[SIZE])
        visit = last if moment["frame"] > frame[INDEX] else min(max(moment["visit"], frame[VISITS]), last)
        return self.at(frame[INDEX], visit, self.phase)

    @cached_property
    def chunk(self) -> Chunk:
        """The part of the run that holds this moment's frame and the next, or else the run's end."""
        index = self.doc["moment"]["frame"]

        def holds_it(chunk: Chunk) -> bool:
            first, last = chunk.frames[[0, -1], INDEX]
            return first <= index and (index < last or chunk.status is not None)

        if not (self._cached_chunk and holds_it(self._cached_chunk)):
            self._cached_chunk = next(filter(holds_it, self.run.chunks(index + 1)))
        return self._cached_chunk

    @property
    def frame(self) -> Floats:
        return self.chunk.frames[min(self._row, len(self.chunk.frames) - 1)]

    @property
    def next_frame(self) -> Floats | None:
        return self.chunk.frames[self._row + 1] if self._row + 1 < len(self.chunk.frames) else None

    @property
    def _row(self) -> int:
        return self.doc["moment"]["frame"] - int(self.chunk.frames[0, INDEX])

    @property
    def visit(self) -> int:
        return self.doc["moment"]["visit"]

    @property
    def phase(self) -> int:
        return self.doc["moment"].get("phase", 0)

    @property
    def view(self) -> dict[str, Any]:
        return VIEW_DEFAULTS | self.doc["view"]

    @property
    def rule(self) -> Rule:
        return self.run.rule_at(self.visit)

    @property
    def threshold(self) -> float:
        return self.experiment.settings.threshold

    @property
    def is_on_hand_edit(self) -> bool:
        return bool(self.frame[INDEX] > 0 and self.frame[SIZE] == 0 and self.frame[VISITS] == self.visit)

    @property
    def ending(self) -> str | None:
        """Why the run ends, if it ends here."""
        is_at_end = self.next_frame is None and self.visit >= self.chunk.end.visits
        return self.chunk.status if is_at_end and len(self.run.problem.y) else None

    @cached_property
    def progress(self) -> Progress:
        if self._reported:
            return self._reported
        status = None if self.phase else self.ending
        return Progress(self.frame[WEIGHTS], int(self.frame[UPDATES]), self.visit, status)

    @cached_property
    def wrong_points(self) -> Indices | None:
        return self.experiment.scene.wrong_points(self.progress.weights, self.rule, self.threshold)

    @property
    def settings(self) -> dict[str, Any]:
        """Those in force at this moment, but for the weights."""
        rule = asdict(self.rule) | {"learn_bias": "on" if self.rule.learn_bias else "off"}
        return without(self.experiment.settings.as_dict(), START_SETTINGS) | rule

    @property
    def weights(self) -> dict[str, Any]:
        """The weights on screen: all of them, and each by its name."""
        weights = [tidy(weight) for weight in self.progress.weights.tolist()]
        named = {name: weights[place] for name, place in self.experiment.scene.weight_settings.items()}
        return START_SETTINGS | named | {"weights": weights}

    @property
    def results(self) -> dict[str, Any]:
        wrong = self.wrong_points
        fit = (wrong is None and self.scores["train"]) or {}
        scores = {
            "wrong": None if wrong is None else len(wrong),
            "rmse": fit.get("rmse"),
            "r2": fit.get("r2"),
        }
        return scores | without(vars(self.progress), ["weights"]) | {"phase": self.phase}

    @property
    def scores(self) -> dict[str, Any]:
        return scores_report(self.experiment.scene, self.progress.weights, self.rule, self.threshold)

    @property
    def recording(self) -> dict[str, Any] | None:
        """A history's whole run, since the page's service cannot compute it."""
        run = self.run
        return run.recording(self.document, self.doc["points"]) if isinstance(run, HistoryRun) else None

    def curves(self, most: int) -> dict[str, list[float]]:
        """The losses at up to `most` earlier frames, and then at the weights on screen."""
        rows = []
        for frame in self.earlier_frames(most):
            if frame[INDEX] not in self._losses:
                self._losses[frame[INDEX]] = self._losses_at(frame[WEIGHTS], self.rule_of(frame))
            rows.append([int(frame[UPDATES]), *self._losses[frame[INDEX]]])
        rows.append([self.progress.updates, *self._losses_at(self.progress.weights, self.rule)])
        return dict(zip(("update", "loss", "test_loss"), map(list, zip(*rows, strict=True)), strict=True))

    @np.errstate(over="ignore", invalid="ignore")
    def _losses_at(self, weights: Floats, rule: Rule) -> list[float]:
        scene = self.experiment.scene
        parts = (scene.train, scene.test)
        return [
            scene.scores(weights, rows, rule, self.threshold).loss if len(rows) else np.nan for rows in parts
        ]

    def rule_of(self, frame: Floats) -> Rule:
        """The rule under which this frame's update was made."""
        return self.run.rule_at(int(frame[VISITS] - min(1, frame[SIZE])))

    def earlier_frames(self, most: int) -> Floats:
        """Frames evenly spaced from the start. The spacing only doubles, so most stay the same."""
        index = int(self.frame[INDEX])
        spacing = 1 << (max(0, index - 1) // most).bit_length()
        known = np.concatenate([self.run.sampled.frames, self.chunk.frames])
        known = known[(known[:, INDEX] < index) & (known[:, INDEX] % spacing == 0)]
        return known[np.unique(known[:, INDEX], return_index=True)[1]]
