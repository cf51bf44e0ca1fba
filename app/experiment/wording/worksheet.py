"""The table of visits, in the teacher's notation. The page, the command and the CSV export all show this."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

import numpy as np

from ....models.arithmetic import Floats
from ....models.engine.frames import SIZE, VISITS, WEIGHTS
from ....models.engine.run import Run
from ....models.rules import Rule
from ..scene import Scene
from .notation import label_of, numbered, rule_in_words

Row = list[float | int | str]
# With more, a brief table leaves out the inputs, or has the length of each update in place of the weights.
MOST_INPUTS, MOST_WEIGHTS = 8, 81


def column_names(scene: Scene, theta: bool = False, is_brief: bool = False) -> list[str]:
    """With `theta`, here and below, the last weight is the threshold θ = −b."""
    inputs = _input_names(scene) if _has_inputs(scene, is_brief) else []
    weights = [*scene.names.weights[:-1], "θ"] if theta else scene.names.weights
    answers = [*_answer_names(scene), "update", *(weights if _has_weights(scene, is_brief) else ["‖Δw‖"])]
    return ["visit", "epoch", "point", *inputs, "y", *answers]


def _has_inputs(scene: Scene, is_brief: bool) -> bool:
    return not is_brief or scene.problem.model.sizes[0] <= MOST_INPUTS


def _has_weights(scene: Scene, is_brief: bool) -> bool:
    return not is_brief or scene.problem.model.size <= MOST_WEIGHTS


def _input_names(scene: Scene) -> list[str]:
    """A file's columns are numbered, since one may be named b or z."""
    names = scene.names.inputs
    symbols = names if scene.features else numbered("x", len(names))
    return [x if x == name else f"{x} ({name})" for x, name in zip(symbols, names, strict=True)]


def _answer_names(scene: Scene) -> list[str]:
    classes = scene.dataset.class_names
    if len(classes) > 2:
        return [f"{letter} {name}" for letter in "zŷ" for name in classes]
    return ["z", "ŷ"] if classes else ["ŷ", "y − ŷ"]


def _label_and_answers(scene: Scene, point: int, weights: Floats, rule: Rule) -> Row:
    problem, model = scene.problem, scene.problem.model
    y, z = problem.y[point].item(), model.scores(weights, problem.X[[point]])
    y_hat = rule.outputs(z, problem.y[[point]], model.classes)
    if model.classes > 2:
        return [scene.dataset.class_names[y], *z[0].tolist(), *y_hat[0].tolist()]
    return [label_of(y, rule), z.item(), label_of(y_hat.item(), rule) if model.classes else y - z.item()]


def rows(
    scene: Scene, run: Run, after: int = 0, theta: bool = False, is_brief: bool = False
) -> Iterator[Row]:
    """One row for each visit that follows the first `after`. The weights are those after the visit."""
    has_inputs, has_weights = _has_inputs(scene, is_brief), _has_weights(scene, is_brief)
    for chunk in run.chunks(visit=after + 1):
        rule, frames = run.rule_at(chunk.first_visit), chunk.frames
        for made in range(max(chunk.first_visit, after), chunk.end.visits):
            point = int(chunk.visited[made - chunk.first_visit])
            before, now = frames[:, VISITS].searchsorted([made, made + 1], side="right") - 1
            old, new = frames[before, WEIGHTS], frames[now, WEIGHTS]
            yield [
                *(made + 1, made // len(scene.train) + 1, int(scene.train[point]) + 1),
                *(run.problem.X[point].tolist() if has_inputs else []),
                *_label_and_answers(scene, point, old, rule),
                "yes" if now > before and frames[now, SIZE] else "no",
                *(written_weights(new, theta) if has_weights else [float(np.linalg.norm(new - old))]),
            ]


def written_weights(weights: Iterable[float], theta: bool) -> list[float]:
    *others, bias = map(float, weights)
    return [*others, 0.0 - bias if theta else bias]


def writes_theta(run: Run, theta: bool) -> bool:
    """Where there are many biases, they are always written as b."""
    return theta and run.problem.model.is_one_unit


def changes(run: Run, visits: range, theta: bool = False) -> Iterator[dict[str, Any]]:
    """Each edit that follows one of these visits: what is new in the rule, and any weights set by hand."""
    for earlier, edit in pairwise(run.edits):
        if edit.visit not in visits:
            continue
        was, is_now = (
            [*rule_in_words(rule, theta, run.problem.model), f"The order of visits is {rule.order}."]
            for rule in (earlier.rule, edit.rule)
        )
        words = " ".join(new for old, new in zip(was, is_now, strict=True) if new != old)
        weights = edit.weights and written_weights(edit.weights, theta)
        if words or weights:
            yield {"visit": edit.visit, "words": words, "weights": weights}


def sheet(scene: Scene, run: Run, after: int, count: int, theta: bool = False) -> dict[str, Any]:
    """Some brief rows, with the start, the rule, and each change among them."""
    theta = writes_theta(run, theta)
    return {
        "columns": column_names(scene, theta, is_brief=True),
        "start": written_weights(run.start, theta) if _has_weights(scene, is_brief=True) else [],
        "rule": " ".join(rule_in_words(run.edits[0].rule, theta, run.problem.model)),
        "rows": list(islice(rows(scene, run, after, theta, is_brief=True), count)),
        "changes": list(changes(run, range(after, after + count), theta)),
    }


def aligned(rows: list[list[str]]) -> list[str]:
    """A table as lines of plain text."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]
