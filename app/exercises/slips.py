"""The usual slips in making an update, and which of them explains a student's typed numbers.

One answer may fit several slips. Then only what is true of the numbers themselves is said, or nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...models.rules import ACTIVATIONS, TIES, Rule
from ..experiment.wording.notation import notation_of
from .one_update import ROUNDING_ALLOWED, Error, Question, is_signed, label

AT_A_TIE = {
    "zero": "ŷ is {0}",
    "one": "ŷ is {1}",
    "mistake": "the point counts as a mistake, whatever its class",
}


@dataclass(frozen=True)
class Slip:
    words: str
    way: dict[str, Any]  # fields of `Way`
    describes_numbers: bool = False  # then the words are true whatever the cause


def slip_in_update(
    weights: ArrayLike,
    x: ArrayLike,
    y: int,
    rule: Rule,
    answer: ArrayLike,
    tolerance: float = 0.0,
    theta: bool = False,
) -> str | None:
    """The slip behind the new weights `answer`, from a student whose z and verdict were right."""
    question = _question(weights, x, y, rule)
    if question.gives(answer, tolerance):
        return None
    if question.rule.l2 and replace(question, rule=replace(question.rule, l2=0)).gives(answer, tolerance):
        return "These are the weights without the penalty, which takes η λ w from w at every visit."
    if rule.is_step and not rule.head().is_plain:
        return "Under the hinge, the rule adds η y x wherever y z < 1, even if the point is right."
    if np.array_equal(answer, weights):
        return "The weights have not moved. Here ŷ differs from y, so there is an update."
    slips = slips_on_paper(question.rule, len(question.x), theta)
    fitting = [slip for slip in slips if question.gives(answer, tolerance, **slip.way)]
    fitting = [slip for slip in fitting if slip.describes_numbers] or fitting
    return _only([slip.words for slip in fitting if is_narrowest(slip.way, [other.way for other in fitting])])


def slip_in_score(
    weights: ArrayLike, x: ArrayLike, answer: float, tolerance: float = 0.0, theta: bool = False
) -> str | None:
    """The slip behind the score `answer`. With `theta`, the student writes w·x − θ, where θ = −b."""
    w, b, x = np.asarray(weights, float)[:-1], np.asarray(weights, float)[-1], np.asarray(x, float)
    name, formula = ("θ", "z = w·x − θ") if theta else ("The bias", "z = w·x + b")
    reversed_sign = f"z has the right size and the wrong sign: {formula}."
    scores = [
        (w @ x + b, None),
        (w @ x, f"{name} is missing: {formula}."),
        (w @ x - b, f"{name} has the wrong sign: {formula}."),
        (w @ x + len(x) * b, f"{name} is counted once for each feature. It belongs in z once: {formula}."),
        (w[::-1] @ x + b, "The weights are swapped: each one multiplies its own input."),
        (abs(w * x).sum() + b, "A minus sign is lost in one of the products."),
        (-(w @ x + b), reversed_sign),
    ]
    allowed = tolerance + ROUNDING_ALLOWED * (1 + abs(answer))
    fitting = [words for z, words in scores if abs(z - answer) <= allowed]
    return reversed_sign if reversed_sign in fitting and None not in fitting else _only(fitting)


def slip_in_verdict(
    weights: ArrayLike, x: ArrayLike, y: int, rule: Rule, said: int, threshold: float = 0.5
) -> str | None:
    """What was overlooked in saying that the neuron puts the point in class `said`, 0 or 1."""
    z, cut = _question(weights, x, y, rule).z, ACTIVATIONS[rule.activation].cut(threshold)
    if said == (rule.output_of_one(z, y) if rule.is_step else z > cut):
        return None
    if rule.is_step and z == 0:
        return tie_words(rule)
    if cut != 0 and said == (z > 0):
        return f"This neuron does not cut at z = 0: it says class 1 only where z is above {cut:.3g}."
    return "What the neuron says follows from z alone. It is right only where that is the point's label y."


def is_narrowest(way: dict[str, Any], fitting: list[dict[str, Any]]) -> bool:
    """Whether no other fitting slip is a part of this one, as a slip in b alone is of one in w and b."""
    return not any(other.items() < way.items() for other in fitting)


def tie_words(rule: Rule) -> str:
    here = AT_A_TIE[rule.tie].format(*notation_of(rule).labels).replace("-", "−")
    return f"That is another tie rule. Here, when z is exactly 0, {here}."


def slips_on_paper(rule: Rule, features: int, theta: bool = False) -> Iterator[Slip]:
    """Those that can follow a right z and a right verdict."""
    nudge = _nudge(rule)
    name, its = ("θ", "θ's") if theta else ("The bias", "the bias's")
    on_theta = f" to w, and takes η {nudge.removesuffix(' x')} from θ" if theta and rule.learn_bias else ""
    adds = f"the rule adds η {nudge}{on_theta}."
    for times, fault in {
        -1: "The sign is reversed",
        2: "The update is twice as large as it should be",
        0.5: "The update is half as large as it should be",
    }.items():
        yield Slip(f"{fault}: {adds}", {"w_times": times, "b_times": times * rule.learn_bias}, True)
    yield Slip("The learning rate η is left out.", {"w_has_rate": False, "b_has_rate": False})
    yield Slip(f"The input x is left out of w's update: {adds}", {"has_input": False})
    if rule.learn_bias:
        like = f"It moves like a weight whose input is {'−1' if theta else '1'}."
        yield Slip(f"{name} is not updated. {like}", {"b_times": 0}, True)
        yield Slip(f"w is not updated: {adds}", {"w_times": 0, "b_times": 1}, True)
        yield Slip(f"The sign of {its} update is reversed. {like}", {"b_times": -1}, True)
        yield Slip(f"The sign of w's update is reversed: {adds}", {"w_times": -1}, True)
        yield Slip(f"The learning rate η is left out of {its} update.", {"b_has_rate": False})
        yield Slip("The learning rate η is left out of w's update.", {"w_has_rate": False})
        yield Slip(
            f"{name} moves {features} times as far as it should, as if updated once for each feature.",
            {"b_times": features},
        )
    else:
        yield Slip(f"{name} is updated, but here it is fixed.", {"b_times": 1}, True)
    if rule.is_step:
        yield Slip(
            "There is an update on a point that is already right. Only a mistake moves the weights.",
            {"error": lambda y, y_hat, z: rule.error_scale * (2 * y - 1)},
            True,
        )
    yield from (Slip(words, {"error": error}) for words, error in _wrong_errors(rule))


def slips_in_code(rule: Rule, features: int) -> Iterator[Slip]:
    yield from slips_on_paper(rule, features)
    if rule.is_step:
        # Besides the three tie rules, code may count a tie as right, or give it ŷ = 0.5 as `np.sign` does.
        for outputs in (*TIES.values(), (0.0, 1.0), (0.5, 0.5)):
            if outputs != TIES[rule.tie]:
                yield Slip(tie_words(rule), {"at_tie": outputs})
        yield Slip("The step is at z = 0.5. It belongs at z = 0.", {"score": lambda wx, b: wx + b - 0.5})
        yield Slip(
            "The step is the wrong way round: it says class 1 where z is above 0.",
            {"score": lambda wx, b: -(wx + b)},
        )
    if rule.activation == "sigmoid":
        formula = "the rule adds η y x / (1 + e^(y z))" if is_signed(rule) else "it is 1 / (1 + e^−z)"
        fault = "exponent has the wrong sign" if is_signed(rule) else "exponent lacks its minus sign"
        yield Slip(f"The sigmoid's {fault}: {formula}.", {"score": lambda wx, b: -(wx + b)})

    yield Slip("The bias is missing from the score: z = w·x + b.", {"score": lambda wx, b: wx})
    yield Slip("The bias is taken from the score, not added: z = w·x + b.", {"score": lambda wx, b: wx - b})
    if rule.learn_bias:
        yield Slip(
            "Your b is a threshold θ, with z = w·x − θ. That is sound, but check works with b = −θ.",
            {"score": lambda wx, b: wx - b, "b_times": -1},
        )
        yield Slip("The bias is replaced by its update, as when b = stands for b +=.", {"replaces_b": True})
        by_label = "The bias moves by η y. It must move by the same error as w does."
        yield Slip(by_label, {"b_error": lambda y, y_hat, z: label(y, rule)})
        if rule.is_step and not is_signed(rule):
            yield Slip(by_label, {"b_error": lambda y, y_hat, z: y * (y != y_hat)})
    yield Slip("w is replaced by its update, as when w = stands for w +=.", {"replaces_w": True})
    yield Slip(
        "w loses its fractions, as in an array of integers. Make it an array of floats.",
        {"keeps_fractions": False},
    )

    w, b = list(range(features)), [features]
    each = [[place] for place in w]
    orders = {
        "w has moved": [[w, b]],
        "the bias has moved": [[b, w]],
        "each weight has moved": [[*each, b], [b, *each], [[0, *b], *each[1:]]] if features > 1 else [],
    }
    for what, groupings in orders.items():
        words = f"ŷ is computed again after {what}. Work out the error once, and use it for all of w and b."
        yield from (Slip(words, {"groups": groups}) for groups in groupings)


def _wrong_errors(rule: Rule) -> Iterator[tuple[str, Error]]:
    """What may stand in place of y − ŷ. Its y and ŷ run from 0 to 1."""
    labels = "y is −1 or +1" if is_signed(rule) else "y is 0 or 1"
    mixed = f"Labels of 0/1 and of ±1 are mixed up. Here {labels}, and the rule adds η {_nudge(rule)}."

    if rule.is_step:
        yield mixed, lambda y, y_hat, z: label(y, rule) * (label(y, rule) != y_hat)
    if rule.activation != "linear":
        yield mixed, lambda y, y_hat, z: (2 * y - 1) - y_hat
        yield mixed, lambda y, y_hat, z: y - (2 * y_hat - 1)
        yield "The score z is used in place of the output ŷ.", lambda y, y_hat, z: label(y, rule) - z
    if rule.activation == "sigmoid":
        yield "The output is rounded to 0 or 1. The rule takes ŷ as it is.", lambda y, y_hat, z: y - (z > 0)
        yield (
            "There is an extra factor ŷ (1 − ŷ). It belongs to the squared error, not to cross-entropy.",
            lambda y, y_hat, z: (y - y_hat) * y_hat * (1 - y_hat),
        )


def _nudge(rule: Rule) -> str:
    is_logistic = rule.activation == "sigmoid" and is_signed(rule)
    return f"{'y σ(−y z)' if is_logistic else notation_of(rule).error} x"


def _question(weights: ArrayLike, x: ArrayLike, y: int, rule: Rule) -> Question:
    """As the page asks it, where only the step has labels of ±1."""
    on_page = rule if rule.is_step else replace(rule, notation="binary")
    return Question(np.asarray(weights, float).tolist(), np.asarray(x, float).tolist(), int(y), on_page)


def _only(candidates: list[Any]) -> str | None:
    return candidates[0] if len(set(candidates)) == 1 else None
