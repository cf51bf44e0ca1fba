"""The weights from somebody's own training loop, as a run that the page can play."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ....models.arithmetic import Floats
from ....models.engine.frames import Chunk
from ....models.engine.run import Run
from ....models.rules import Rule
from ...experiment.document.document import Document
from ...experiment.experiment import Experiment
from ...experiment.settings.parameters import InputError
from ...experiment.settings.settings import MAX_WEIGHT
from ...reports import experiment_from
from ...service.resolved import resolved_json
from ...service.wire import FrameRange, range_json

MAX_ROWS = 200_000
WIDEST_RATIO = 8
ESTIMATOR_SETTINGS = ("activation", "tie", "notation", "threshold", "hidden", "hidden_activation")
ONE_ARRAY = (
    "{} of history holds one and the same array, so only its last values are known. "
    "`w += …` changes an array in place: append `w.copy()`, or write `w = w + …`."
)


def settings_of(history: Any, given: dict[str, Any]) -> dict[str, Any]:
    """The settings under which a history is shown. An estimator says how it gives its verdicts."""
    if hasattr(history, "history_"):
        own = {name: getattr(history, name) for name in ESTIMATOR_SETTINGS if hasattr(history, name)}
        given = own | {"predict": "class" if hasattr(history, "classes_") else "number"} | given
        if history.n_features_in_ > 2:
            given = {"inputs": "all"} | given
    # Giving a batch turns off the lab's recommendations, which would be untrue of this history.
    given = {"batch": Rule.batch} | given
    spreads = experiment_from(given)[0].scene.dataset.X.std(axis=0)
    # Both axes have one scale, so a column that is far narrower than the other would be a thin strip.
    fits_one_picture = spreads.max() <= WIDEST_RATIO * spreads[spreads > 0].min(initial=np.inf)
    return ({"standardize": "off"} if fits_one_picture else {}) | given


def read_history(history: Any, experiment: Experiment) -> Floats:
    """Rows of (w₁, w₂, b) or of (w, b), from the data's own units into the picture's."""
    scene, size = experiment.scene, len(experiment.start)
    model = scene.problem.model
    # Only an estimator is known to list several units' weights in the lab's order.
    if not model.is_one_unit and not hasattr(history, "history_"):
        raise InputError(
            "history holds the weights of one neuron, so hidden must be 0, with two classes at most. "
            "For more, give one of this project's fitted estimators as history."
        )
    history = getattr(history, "history_", history)
    try:
        rows = history.to_numpy() if hasattr(history, "to_numpy") else list(history)
    except TypeError:
        raise InputError("history must be a list of weights, such as [(w1, w2, b), ...].") from None
    if not 0 < len(rows) <= MAX_ROWS:
        raise InputError(f"history must have from 1 to {MAX_ROWS:,} rows, not {len(rows):,}.")
    table = np.empty((len(rows), size))
    for number, row in enumerate(rows, 1):
        try:
            weights = np.concatenate([np.ravel(part) for part in row]).astype(float)
        except (TypeError, ValueError):
            weights = None
        if weights is None or weights.shape != (size,):
            raise InputError(f"Row {number} of history must be {size} numbers: the weights, then the bias.")
        table[number - 1] = weights
    if not (is_usable := (abs(table) < MAX_WEIGHT).all(axis=1)).all():
        raise InputError(
            f"Row {np.argmin(is_usable) + 1} of history holds NaN or a number that has overflowed."
        )
    _require_separate_rows(rows, table)
    return model.with_first_layer(table, scene.scaling.in_scaled_units) if scene.is_standardized else table


def _require_separate_rows(rows: Any, table: Floats) -> None:
    """Catches `history.append(w)` after `w += …`. Rows may share w between updates, but then b stays too."""
    last = _address(rows[-1])
    if len(rows) < 2 or last is None or any(_address(row) != last for row in rows[1:]):
        return
    if _address(rows[0]) == last:
        raise InputError(ONE_ARRAY.format("Every row"))
    if (table[1:] != table[-1]).any():
        raise InputError(ONE_ARRAY.format("Every row but the first"))
    if len(rows) > 2:
        # A run that made all its updates before its second row looks the same, and is right.
        warnings.warn(ONE_ARRAY.format("Every row but the first"), stacklevel=5)


def _address(row: Any) -> int | None:
    """Where a row keeps w, if that can change in place. Two slices of one array have the same address."""
    if isinstance(row, list | tuple):
        row = next((part for part in row if isinstance(part, list | np.ndarray)), row)
    if isinstance(row, np.ndarray):
        return row.ctypes.data
    return id(row) if isinstance(row, list) else None


class HistoryRun(Run):
    """Each row counts as one update. Nothing is known of the points that were visited."""

    def __init__(self, experiment: Experiment, history: Floats) -> None:
        super().__init__(experiment.scene.problem, history[0], experiment.rule, epochs=1)
        count = np.arange(len(history))
        frames = np.column_stack([count, count, count, 0 * count, history]).astype(float)
        self._whole = Chunk(frames, 0, count[1:], "finished", memory=frames[:, :0])
        self.sampled.extend(frames)

    def chunks(self, frame: int = 0, visit: int = 0, known: object = ()) -> Iterator[Chunk]:
        yield self._whole

    def recording(self, document: Document, points: Any) -> dict[str, Any]:
        """The whole run, as a replay holds one."""
        whole = replace(FrameRange.of(self, [self._whole]), visited=None)
        chunk = range_json(document.experiment.scene, self, whole)
        replay = {"run": "", "addresses": [], "chunk": chunk, "points": points, "isHistory": True}
        return resolved_json(document) | replay
