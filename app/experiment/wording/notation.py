"""How each textbook writes labels and nudges. The page is sent this table, and has no other."""

from dataclasses import dataclass

from ....models.network import Network
from ....models.rules import Rule


@dataclass(frozen=True)
class Notation:
    labels: tuple[int, int]  # of class 0 and of class 1
    error: str  # what η x is multiplied by
    scale: int  # that factor on a mistake, where labels of 0 and 1 give 1
    needs_mistake: bool = False  # the factor is not 0 for a right point, so the rule must skip those

    @property
    def nudge(self) -> str:
        return f"{self.error} x"


NOTATIONS = {
    "binary": Notation((0, 1), "(y − ŷ)", 1),
    "signed": Notation((-1, 1), "y", 1, needs_mistake=True),
    "signed-error": Notation((-1, 1), "(y − ŷ)", 2),
}
SMOOTH_OUTPUTS = {"sigmoid": "1 / (1 + e^−z)", "linear": "z"}
OUTPUTS_FOR_MANY_CLASSES = {
    "step": "ŷ is 1 for the class with the highest z, or the first of those in a tie, and 0 for the others",
    "sigmoid": "each class's ŷ is its e^z, divided by the sum of all the classes' e^z",
    "linear": "each class's ŷ is its z",
}
HIDDEN_SLOPES = {
    "tanh": "1 − h²",
    "relu": "1 where h > 0, and 0 elsewhere",
    "sigmoid": "h (1 − h)",
    "linear": "1",
}
NEURON = Network.of(2)


def notation_of(rule: Rule, classes: int = 2) -> Notation:
    """Only the step on two classes has a choice: the other heads are defined on labels of 0 and 1."""
    return NOTATIONS[rule.notation if rule.is_step and classes == 2 else "binary"]


def label_of(y: float, rule: Rule) -> float:
    """A class or an output ŷ, as the notation writes it."""
    low, high = notation_of(rule).labels
    return low + (high - low) * y


def rule_in_words(rule: Rule, theta: bool = False, model: Network = NEURON, gap: str = " ") -> list[str]:
    """All that a student needs to follow the rule, in three parts: the output, the update and the rate."""
    penalty = f", λ = {rule.l2:.12g}" if rule.l2 else ""
    pull = (
        f" Then each w moves toward 0 by η × {rule.l1:.12g}, and stops if it gets there." if rule.l1 else ""
    )
    return [
        _output_in_words(rule, model.classes),
        f"{_when_it_updates(rule)}, {_update_in_words(rule, theta, model, gap)}.{pull}",
        f"η = {rule.lr:.12g}{penalty}.",
    ]


def _when_it_updates(rule: Rule) -> str:
    if rule.batch == 1:
        return "On a mistake" if rule.waits_for_mistakes else "At each visit"
    if rule.batch == "all":
        return "After each epoch"
    return (
        f"Each epoch's points go in batches of {rule.batch}, and its last batch may be smaller. "
        "After each batch"
    )


def _output_in_words(rule: Rule, classes: int) -> str:
    title = rule.head(classes).title
    if not classes:
        return "Least squares: ŷ is the weighted sum itself."
    if classes > 2:
        targets = "y is 1 for the point's own class, and 0 for the others"
        return f"{title}: {OUTPUTS_FOR_MANY_CLASSES[rule.activation]}. {targets}."
    if not rule.is_step:
        return f"{title}: ŷ = {SMOOTH_OUTPUTS[rule.activation]}."
    low, high = notation_of(rule).labels
    zero, one = (f"−{-low}", f"+{high}") if low else (low, high)
    at_tie = {"zero": f"it is {zero}", "one": f"it is {one}", "mistake": "it is the wrong class"}[rule.tie]
    return f"{title}: ŷ is {one} where z > 0 and {zero} where z < 0, and at z = 0 {at_tie}."


def _nudged(weight: str, nudge: str, rule: Rule, is_bias: bool = False, sign: str = "+") -> str:
    """One update's formula, such as "w ← w + η (y − ŷ) x"."""
    if is_bias and not rule.learn_bias:
        return f"{weight} stays as it is"
    term = nudge if rule.batch == 1 else f"mean of {nudge}"
    penalised = f"({term} − λ {weight})" if rule.l2 and not is_bias else term
    return f"{weight} ← {weight} {sign} η {penalised}"


def _update_in_words(rule: Rule, theta: bool, model: Network, gap: str) -> str:
    """`gap` stands between a neuron's two formulas."""
    notation = notation_of(rule, model.classes)
    error = notation.error + (" ŷ (1 − ŷ)" if rule.head(model.classes).slope else "")
    visits_right_points = rule.batch != 1 or not rule.waits_for_mistakes
    only = ", where y counts as 0 for a right point" if notation.needs_mistake and visits_right_points else ""
    if model.hidden:
        return (
            f"every unit gets {_nudged('w', 'e x', rule)} and {_nudged('b', 'e', rule, is_bias=True)}, "
            f"with its own inputs as x. An output unit has e = {error}{only}. A hidden unit's e is its slope "
            "times the sum of w e over the units that it feeds, with each w from before the update. "
            f"That slope is {HIDDEN_SLOPES[model.hidden_activation]}"
        )
    bias, sign = ("θ", "−") if theta else ("b", "+")
    who = "each class gets " if model.classes > 2 else ""
    weights = _nudged("w", f"{error} x", rule)
    return f"{who}{weights}{gap}and {_nudged(bias, error, rule, is_bias=True, sign=sign)}{only}"
