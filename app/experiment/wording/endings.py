"""Why a run stopped, in words."""

from dataclasses import dataclass

from ....datasets.wording import counted, quoted_list
from ....models.engine.frames import UPDATES, WEIGHTS, Chunk
from ....models.engine.run import Run
from ..scene import Scene
from .stuck import Trouble, trouble_of

SEPARATED = "The weights separate the classes."


@dataclass(frozen=True)
class Ending:
    """It has two wordings, since moving the threshold after a run changes whether any point is wrong."""

    words: str  # with a point wrong
    solved: str  # with none
    summary: str  # with no reason or advice
    leftOut: str = ""  # the part of `words` on columns that the model does not read
    trouble: Trouble | None = None


def epochs_made(run: Run, chunk: Chunk) -> int:
    return -(-chunk.end.visits // max(1, len(run.problem.y)))


def ending_in_words(scene: Scene, run: Run, last: Chunk, threshold: float = 0.5) -> str:
    ending = ending_of(scene, run, last)
    return ending.solved if _count_wrong(scene, run, last, threshold) == 0 else ending.words


def ending_of(scene: Scene, run: Run, last: Chunk) -> Ending:
    headline, why = _reason(run, last)
    summary = f"{headline}."
    if last.status == "finished":
        return Ending(summary, f"{headline}: no point is wrong.", summary)
    reason = f"{headline}: {why}." if why else summary
    trouble = trouble_of(scene, run, last)
    cause = trouble.words if trouble else ""
    if last.status == "diverged" or not len(run.problem.y):
        words = f"{summary} {cause}" if cause else reason
        return Ending(words, words, summary, "", trouble)
    # Training ignores the threshold, so advice is given only if a point is wrong at the default one.
    is_short = bool(_count_wrong(scene, run, last))
    advice, left_out = (_advice(scene, run, last), _left_out(scene)) if is_short else ("", "")
    solved = reason if run.rule_at(last.end.visits).is_step else f"{SEPARATED} {reason}"
    return Ending(
        " ".join(filter(None, [reason, cause, advice, left_out])), solved, summary, left_out, trouble
    )


def _count_wrong(scene: Scene, run: Run, last: Chunk, threshold: float = 0.5) -> int | None:
    wrong = scene.wrong_points(last.frames[-1, WEIGHTS], run.rule_at(last.end.visits), threshold)
    return None if wrong is None else len(wrong)


def _reason(run: Run, last: Chunk) -> tuple[str, str]:
    """What happened, and why."""
    if not len(run.problem.y):
        return "There are no points to learn from", ""
    updates = counted(int(last.frames[-1, UPDATES]), "update")
    if last.status == "finished":
        return f"The history ends after {updates}", ""
    if last.status == "diverged":
        return f"Diverged after {updates}", "each step overshoots by more than the last. Lower η"
    rule = run.rule_at(last.end.visits)
    is_plain = rule.head(run.problem.model.classes).is_plain
    if last.status == "converged":
        at_rest = "no point is wrong" if is_plain else "every point is clear of the band"
        flat = "the loss is as low as matters" if rule.tolerance else "the loss can fall no further"
        return f"Converged after {updates}", at_rest if rule.is_step else flat
    if last.status == "settled":
        return (
            f"Settled after {updates}",
            "the loss is as low as matters, though the weights could grow for ever",
        )
    if last.status == "cycle":
        first = (run.stopping.cycle_start or 0) + 1
        return "In a cycle that will repeat for ever", f"the weights are back where epoch {first:,} began"
    stopped = f"stopped after {counted(epochs_made(run, last), 'epoch')} and {updates}"
    if not is_plain and rule.activation != "sigmoid":
        stopped += ". This loss has a corner, so the weights go on jittering, by less at a lower η"
    return "Out of epochs", stopped


def _left_out(scene: Scene) -> str:
    names = scene.dataset.unused_columns
    if len(names) > 2 or not all(names):
        return f"The model does not read {len(names):,} of the file's columns, which may help."
    columns = f"column{'s' * (len(names) > 1)} {quoted_list(names)}"
    return f"The model does not read the file's {columns}, which may help." if names else ""


def _advice(scene: Scene, run: Run, last: Chunk) -> str:
    if not (scene.is_gate and scene.is_plain):
        return ""
    from ....models.analysis import fewest_mistakes

    rule, n = run.rule_at(last.end.visits), len(scene.train)
    bias = None if rule.learn_bias else last.frames[-1, -1]
    mistakes = fewest_mistakes(*scene.solver_arguments(rule, bias)).mistakes
    opening = "The" if bias is None else "With the bias fixed, the"
    return f"{opening} best line gets {n - mistakes} of {n}." if mistakes else ""
