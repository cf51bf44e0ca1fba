"""The frame that a document holds, so that its run goes on from the same weights on any computer.

It is the frame before the update on screen, so that the page can show that update's arithmetic.
"""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....models.arithmetic import Floats
from ....models.engine.frames import WEIGHTS, Checkpoint
from ....models.engine.run import Run
from ..settings.parameters import InputError
from .edits import MAX_VISITS

COUNTS = ("frame", "visit", "updates", "size")


def checkpoint_json(checkpoint: Checkpoint) -> dict[str, Any]:
    counts = dict(zip(COUNTS, map(int, checkpoint.frame), strict=False))
    arrays = {"weights": checkpoint.frame[WEIGHTS], "memory": checkpoint.memory}
    return counts | {name: packed(array) for name, array in arrays.items()}


def read_checkpoint(raw: Any, run: Run, moment: dict[str, int]) -> Checkpoint | None:
    """None if it lies after the document's moment, or if the run is exact (the step's) and needs none."""
    if not (isinstance(raw, dict) and all(type(raw.get(name)) is int for name in COUNTS)):
        raise InputError("The checkpoint is damaged: it needs its frame, visit, updates and size.")
    frame, visit, updates, size = (raw[name] for name in COUNTS)
    if frame >= moment["frame"] or visit > moment["visit"] or visit > run.last_visit:
        return None
    if not (0 < updates <= frame <= visit + len(run.edits) and 0 < size <= visit <= MAX_VISITS):
        raise InputError("The checkpoint is damaged: no run has a frame with its counts.")
    if run.rule_at(visit - 1).is_step:
        return None
    weights, memory = (_floats(raw.get(name, "")) for name in ("weights", "memory"))
    if len(weights) != len(run.start):
        raise InputError(f"The checkpoint is damaged: this model has {len(run.start):,} weights.")
    return Checkpoint(np.array([frame, visit, updates, size, *weights]), visit, memory)


def packed(values: ArrayLike, kind: str = "<f8") -> str:
    return base64.b64encode(np.ascontiguousarray(values, dtype=kind).tobytes()).decode()


def _floats(text: Any) -> Floats:
    try:
        numbers = np.frombuffer(base64.b64decode(text, validate=True), "<f8")
    except (TypeError, ValueError):
        numbers = None
    if numbers is None or not np.isfinite(numbers).all():
        raise InputError("The checkpoint is damaged: its weights and memory must be numbers, in base64.")
    return numbers
