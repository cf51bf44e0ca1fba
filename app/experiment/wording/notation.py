"""How a model is written: its units' and weights' names, each textbook's notation, and the rule in words."""

from dataclasses import dataclass
from functools import cached_property

from ....datasets import Dataset
from ....models.features import ALL_FEATURES, FEATURES
from ....models.network import Network
from ....models.optimizers import OPTIMIZERS
from ....models.rules import Rule

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶"
OUTPUT = "output"


@dataclass(frozen=True)
class Notation:
    """How a textbook writes labels and updates. The page is sent this table, and has no other."""

    labels: tuple[int, int]  # of class 0 and of class 1
    error: str  # what η x is multiplied by
    scale: int  # that factor on a mistake, where labels of 0 and 1 give 1
    needs_mistake: bool = False  # the factor is not 0 for a right point, so the rule must skip those


NOTATIONS = {
    "binary": Notation((0, 1), "(y − ŷ)", 1),
    "signed": Notation((-1, 1), "y", 1, needs_mistake=True),
    "signed-error": Notation((-1, 1), "(y − ŷ)", 2),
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
    head = rule.head(classes)
    if not head.has_ties:
        return NOTATIONS["binary"]
    return NOTATIONS[rule.notation if head.is_plain else "signed"]


def label_of(y: float, rule: Rule) -> float:
    """A class or an output ŷ, as the notation writes it."""
    low, high = notation_of(rule).labels
    return low + (high - low) * y


def rule_in_words(rule: Rule, theta: bool = False, model: Network = NEURON, gap: str = " ") -> list[str]:
    """All that a student needs to follow the rule, in three parts: the output, the update and the rate."""
    numbers, pulls = [f"η = {rule.lr:.12g}"], ""
    for penalty, strength in rule.penalties.values():
        if penalty.has_corner:
            distance = f"η × {strength:.12g}{rule.descent.gain_formula}"
            pulls += f" Then each w moves toward 0 by {distance}, and stops if it gets there."
        else:
            numbers.append(f"{penalty.symbol} = {strength:.12g}")
    if rule.descent is OPTIMIZERS["momentum"]:
        numbers.append(f"β = {rule.momentum:.12g}")
    update = f"{_when_it_updates(rule, model)}, {_update_in_words(rule, theta, model, gap)}"
    return [
        _output_in_words(rule, model.classes),
        f"{update}.{_steps_in_words(rule)}{pulls}",
        f"{', '.join(numbers)}.",
    ]


def _steps_in_words(rule: Rule) -> str:
    if rule.descent.is_plain:
        return ""
    formulas, remembered = "; ".join(rule.descent.formulas), " and ".join(rule.descent.remembers)
    count = ", and t counts the updates" if "ᵗ" in formulas else ""
    return f" Then, for each weight and bias: {formulas}. The memory, {remembered}, starts at 0{count}."


def _when_it_updates(rule: Rule, model: Network) -> str:
    if rule.batch == 1:
        if not rule.waits_for_mistakes:
            return "At each visit"
        return "On a mistake" if rule.head(model.classes).is_plain else "Where y z < 1"
    if rule.batch == "all":
        return "After each epoch"
    return (
        f"Each epoch's points go in batches of {rule.batch}, and its last batch may be smaller. "
        "After each batch"
    )


def _output_in_words(rule: Rule, classes: int) -> str:
    head, (low, high) = rule.head(classes), notation_of(rule, classes).labels
    zero, one = (f"−{-low}", f"+{high}") if low else (low, high)
    tie = {"zero": zero, "one": one, "mistake": "the wrong class"}[rule.tie]
    return f"{head.title}: {head.words.format(zero=zero, one=one, tie=tie)}."


def _nudged(weight: str, nudge: str, rule: Rule, is_bias: bool = False, sign: str = "+") -> str:
    """One update's formula, such as "w ← w + η (y − ŷ) x"."""
    if is_bias and not rule.learn_bias:
        return f"{weight} stays as it is"
    term = nudge if rule.batch == 1 else f"mean of {nudge}"
    slopes = [one.slope_formula for one, _ in rule.penalties.values() if not (one.has_corner or is_bias)]
    if not rule.descent.is_plain:
        return " + ".join([f"{'b' if is_bias else weight}'s slope g = −{term}", *slopes])
    return f"{weight} ← {weight} {sign} η " + (f"({' − '.join([term, *slopes])})" if slopes else term)


def _update_in_words(rule: Rule, theta: bool, model: Network, gap: str) -> str:
    """`gap` stands between a neuron's two formulas."""
    head, notation = rule.head(model.classes), notation_of(rule, model.classes)
    error = notation.error if head.is_plain else head.error_formula
    visits_right_points = rule.batch != 1 or not rule.waits_for_mistakes
    skipped = "for a right point" if head.is_plain else "unless y z < 1"
    only = f", where y counts as 0 {skipped}" if notation.needs_mistake and visits_right_points else ""
    if model.hidden:
        return (
            f"every unit gets {_nudged('w', 'e x', rule)} and {_nudged('b', 'e', rule, is_bias=True)}, "
            f"with its own inputs as x. An output unit has e = {error}{only}. A hidden unit's e is its slope "
            "times the sum of w e over the units that it feeds, with each w from before the update. "
            f"That slope is {HIDDEN_SLOPES[model.hidden_activation]}"
        )
    bias, sign = ("θ", "−") if theta else ("b", "+")
    who = "each class gets " if model.label.outputs > 1 else ""
    weights = _nudged("w", f"{error} x", rule)
    return f"{who}{weights}{gap}and {_nudged(bias, error, rule, is_bias=True, sign=sign)}{only}"


def numbered(letter: str, count: int) -> list[str]:
    return [f"{letter}{number}".translate(SUBSCRIPTS) for number in range(1, count + 1)]


@dataclass(frozen=True, eq=False)
class Names:
    """What the inputs, units and weights of a network are called."""

    model: Network
    points: Dataset
    features: list[str]
    is_polynomial: bool = False  # its weights are numbered, so that wₖ goes with the kth power

    @cached_property
    def inputs(self) -> list[str]:
        return [ALL_FEATURES[name].symbol for name in self.features] or list(self.points.input_names)

    @cached_property
    def layers(self) -> list[dict[str, list[str]]]:
        """Each layer's "units", and the "symbols" of a unit's weights. h²₃ is layer 2's third unit."""
        inputs, *hidden, outputs = self.model.sizes
        letters = [f"h{SUPERSCRIPTS[depth] * (len(hidden) > 1)}" for depth in range(1, len(hidden) + 1)]
        units = [*map(numbered, letters, hidden), list(self.points.class_names) if outputs > 1 else [OUTPUT]]
        named = [] if self.is_polynomial else [FEATURES[name].weight_symbol for name in self.features]
        first = named or numbered("w", inputs)
        later = [numbered("v" if depth == len(hidden) else "w", size) for depth, size in enumerate(hidden, 1)]
        return [
            {"units": names, "symbols": [*symbols, "b"]}
            for names, symbols in zip(units, [first, *later], strict=True)
        ]

    @cached_property
    def weights(self) -> list[str]:
        return [
            symbol if layer["units"] == [OUTPUT] else f"{unit} {symbol}"
            for layer in self.layers
            for unit in layer["units"]
            for symbol in layer["symbols"]
        ]
