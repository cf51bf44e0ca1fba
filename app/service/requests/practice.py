"""What practice asks for: the rule in words, the slip behind a wrong answer, and a fresh exercise.

The page marks each answer itself, against the frames of the run.
"""

from dataclasses import replace
from typing import Any

from ...exercises import slips
from ...exercises.dealing import deal
from ...experiment.settings.settings import rule_from
from ...experiment.wording.notation import rule_in_words
from . import Request


def rule_words(settings: dict[str, Any], theta: bool) -> list[str]:
    return rule_in_words(rule_from(settings), theta, gap="\n")


def slip(
    settings: dict[str, Any],
    theta: bool,
    weights: list[float],
    x: list[float],
    y: int,
    part: str,
    answer: Any,
    tolerance: float,
) -> dict[str, str | None]:
    """`part` is the first that is wrong: z, the verdict (as the class said) or the weights."""
    rule = rule_from(settings)
    if part == "z":
        return {"words": slips.slip_in_score(weights, x, answer, tolerance, theta)}
    if part == "verdict":
        return {"words": slips.slip_in_verdict(weights, x, y, rule, answer, settings["threshold"])}
    return {"words": slips.slip_in_update(weights, x, y, rule, answer, tolerance, theta)}


def exercise(settings: dict[str, Any], seed: int) -> dict[str, Any]:
    """Points that the step solves in a few updates. They are as good for any other activation."""
    dealt = deal(seed, replace(rule_from(settings), activation="step", batch=1, order="fixed").plain)
    return {"rows": dealt.points, "start": dealt.start}


REQUESTS = {"rule": Request(rule_words), "slip": Request(slip), "exercise": Request(exercise)}
