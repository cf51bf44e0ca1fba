"""A standalone NumPy script that repeats the run up to the moment on screen, or at the start, all of it."""

from dataclasses import dataclass

import numpy as np

from ...models.arithmetic import ROUNDING
from ...models.engine.frames import INDEX, VISITS, WEIGHTS, Chunk
from ...models.engine.run import MOST_CHUNKS_IN_A_JOB, Edit, Run
from ..experiment.document.document import Document
from .script_text import Stage, script_text


@dataclass(frozen=True)
class Extent:
    frame: int
    visits: int
    note: str | None = None


def script(document: Document) -> dict[str, str | None]:
    run = document.new_run()
    end = Extent(document.moment["frame"], document.moment["visit"])
    meets_tie = False
    for count, chunk in enumerate(run.chunks(), 1):
        meets_tie = meets_tie or _meets_tie(run, chunk)
        if chunk.status or count == MOST_CHUNKS_IN_A_JOB or 0 < end.visits <= chunk.end.visits:
            if not end.visits:
                note = None if chunk.status else f"The script repeats the first {chunk.end.visits:,} visits."
                end = Extent(int(chunk.frames[-1, INDEX]), chunk.end.visits, note)
            last_weights = chunk.frames[chunk.frames[:, INDEX] == end.frame, WEIGHTS]
            # Plain floats would print a weight of 0 as 1e-17. Visits beyond this chunk may hold a tie.
            meets_tie = meets_tie or not last_weights.all() or end.visits > chunk.end.visits
            meets_tie = meets_tie and run.problem.model.is_one_unit
            break
    on_screen = None
    if document.checkpoint and run.problem.model.hidden:
        chunk = next(one for one in run.chunks(end.frame) if one.status or one.end.reaches(end.frame, 0))
        on_screen = chunk.frames[chunk.frames[:, INDEX] <= end.frame][-1, WEIGHTS]
    text = script_text(document.experiment, _stages(run, end), meets_tie, on_screen)
    return {"text": text, "note": end.note}


def _meets_tie(run: Run, chunk: Chunk) -> bool:
    """Whether the step meets a z of 0 in this chunk, which plain floats might round to either side."""
    if not (run.rule_at(chunk.first_visit).is_step and run.problem.model.is_neuron):
        return False
    visits = np.arange(chunk.first_visit, chunk.end.visits)
    weights = chunk.frames[chunk.frames[:, VISITS].searchsorted(visits, side="right") - 1, WEIGHTS]
    terms = weights * np.column_stack([run.problem.X[chunk.visited], np.ones(len(visits))])
    return bool((abs(terms.sum(axis=1)) <= 2 * ROUNDING * abs(terms).sum(axis=1)).any())


def _stages(run: Run, end: Extent) -> list[Stage]:
    edits = [edit for edit in run.edits if edit.visit < end.visits or _shows_hand_edit(run, edit, end)]
    lasts = [*(edit.visit for edit in edits[1:]), end.visits]
    return [Stage(edit, last) for edit, last in zip(edits, lasts, strict=False)]


def _shows_hand_edit(run: Run, edit: Edit, end: Extent) -> bool:
    """Whether the screen is already past this hand edit, which has the same visit as the frame before it."""
    if edit.visit != end.visits or edit.weights is None:
        return False
    before = next(chunk for chunk in run.chunks(visit=end.visits) if chunk.end.visits >= end.visits)
    return end.frame > before.frames[-1, INDEX]
