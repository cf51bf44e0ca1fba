"""A run told visit by visit, as a worksheet lists it."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..arithmetic import Floats
from ..heads import highest
from .frames import SIZE, VISITS, WEIGHTS, Chunk
from .run import Run


@dataclass(frozen=True, eq=False)
class Visit:
    number: int  # from 1
    epoch: int  # from 1
    point: int  # the row of X
    z: float  # with several classes, the highest score
    y_hat: float  # and the class that has it
    updated: bool
    weights: Floats  # after the visit


def visits_in(run: Run, chunk: Chunk, skip_to: int = 0) -> Iterator[Visit]:
    """The chunk's visits that come after the first `skip_to` of the run."""
    problem, frames, rule = run.problem, chunk.frames, run.rule_at(chunk.first_visit)
    for made in range(max(chunk.first_visit, skip_to), chunk.end.visits):
        point = int(chunk.visited[made - chunk.first_visit])
        before, after = frames[:, VISITS].searchsorted([made, made + 1], side="right") - 1
        z = problem.model.scores(frames[before, WEIGHTS], problem.X[point : point + 1])
        classes = problem.model.classes
        y_hat = highest(z) if classes > 2 else rule.outputs(z, problem.y[point : point + 1], classes)
        updated = bool(after > before and frames[after, SIZE])
        epoch = made // len(problem.y) + 1
        yield Visit(made + 1, epoch, point, float(z.max()), float(y_hat[0]), updated, frames[after, WEIGHTS])
