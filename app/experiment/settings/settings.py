"""Every setting, declared once. Controls, link parameters, flags and the reference page derive from this."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Self

import param

from ....datasets import DATASETS, Dataset
from ....datasets.dataset import MAX_POINTS
from ....models.features import FEATURES, MAX_DEGREES
from ....models.losses import LOSSES
from ....models.network import HIDDEN_ACTIVATIONS
from ....models.optimizers import OPTIMIZERS
from ....models.recommend import MOST_EPOCHS
from ....models.rules import ACTIVATIONS, Rule
from .books import BOOKS
from .defaults import defaults_for, required
from .parameters import (
    MAX_WEIGHT,
    BadValue,
    CountOrAll,
    Digits,
    InputError,
    Layers,
    Numbers,
    declared,
    read_values,
)

OWN = "own"
RULE_SETTINGS = tuple(field.name for field in fields(Rule))
WEIGHT_SETTINGS = {name: {"x1": "w1", "x2": "w2"}.get(name, f"w_{name}") for name in FEATURES}
ALIASES = {"w_x1": "w1", "w_x2": "w2"}
START_SETTINGS = dict.fromkeys([*WEIGHT_SETTINGS.values(), "b", "weights"])


def choice(label: str, doc: str, options: Mapping[str, str]) -> Any:
    """`options` maps each value to its words on the page. The first is the default."""
    return param.Selector(objects={words: value for value, words in options.items()}, label=label, doc=doc)


def switch(label: str, doc: str, default: str) -> Any:
    return param.Selector(default=default, objects=["on", "off"], label=label, doc=doc)


def number(label: str, doc: str, default: float | None, bounds: tuple[float, float], **more: Any) -> Any:
    kind = param.Integer if isinstance(bounds[0], int) else param.Number
    return kind(default=default, bounds=bounds, label=label, doc=doc, **more)  # pyright: ignore


def _weight(symbol: str) -> Any:
    return number(symbol, "One weight to start from. It overrides `start`.", None, (-MAX_WEIGHT, MAX_WEIGHT))


class Settings(param.Parameterized):
    """What decides a run and its scores."""

    dataset = choice(
        "Data",
        f"The points. `{OWN}` means drawn, typed or opened ones.",
        {name: entry.title for name, entry in DATASETS.items()} | {OWN: "Your own"},
    )
    n = number("Points", "The number of points.", None, (2, MAX_POINTS))
    noise = number("Noise", "How far the points stray.", None, (0.0, 10.0), softbounds=(0, 2), step=0.05)
    gap = number("Gap", "The width of the empty strip in `thin-margin`.", None, (0.002, 2.0))
    digits = Digits(default=None, label="Digits", doc="Which of the handwritten `digits` to learn.")
    predict = choice(
        "Predict",
        "Whether the label is a class or a number. With `auto`, its values decide.",
        {"auto": "Automatic", "class": "A class", "number": "A number"},
    )
    seed = number("Seed", "The seed of everything random.", 0, (0, 2**32 - 1))
    holdout = number(
        "Test points",
        "Points kept for testing: a count, or a fraction below 1.",
        0,
        (0.0, MAX_POINTS),
    )
    train_size = number(
        "Training points",
        "Train on only this many of the training points. The test points stay the same.",
        None,
        (1, MAX_POINTS),
    )
    features = param.ListSelector(
        default=["x1", "x2"],
        instantiate=True,
        objects={feature.symbol: name for name, feature in FEATURES.items()},
        label="Features",
        doc="The inputs of the model.",
    )
    degree = number(
        "Degree",
        "Gives the model every product of its inputs up to this degree. For two inputs the highest is "
        f"{MAX_DEGREES[1]}.",
        1,
        (1, MAX_DEGREES[0]),
    )
    standardize = choice(
        "Standardize",
        "Give each feature mean 0 and spread 1. `auto` does so for a polynomial, and where a file's scale "
        "calls for it. "
        "Unless this is `off`, a network also standardizes the number it predicts. `label` does only that.",
        {"auto": "Where needed", "on": "On", "off": "Off", "label": "Only a network's number"},
    )
    rescaling = Numbers(
        default=None,
        doc="Older work may hold this scaling: the features' means and scales, and the rows of a mixing.",
    )
    hidden = Layers(default=0, label="Hidden layers", doc="The number of units in each hidden layer.")
    hidden_activation = choice(
        "Hidden activation",
        "What turns a hidden unit's sum into its output.",
        {name: activation.title for name, activation in HIDDEN_ACTIVATIONS.items()},
    )

    activation = choice(
        "Activation",
        "What turns z into the output ŷ. With three or more classes, `step` is the multiclass perceptron "
        "and `sigmoid` is softmax.",
        {name: activation.title for name, activation in ACTIVATIONS.items()},
    )
    loss = choice(
        "Loss",
        "What training descends. `squared` is for the sigmoid and `hinge` for the step, on two classes, and "
        "`absolute` is for a number. Elsewhere the activation's own loss holds.",
        {name: loss.title for name, loss in LOSSES.items()},
    )
    optimizer = choice(
        "Optimizer",
        "How a slope becomes a step. The step function always takes the plain rule, `sgd`.",
        {name: optimizer.title for name, optimizer in OPTIMIZERS.items()},
    )
    momentum = number(
        "Momentum β",
        "The share of its speed that momentum keeps.",
        0.9,
        (0.0, 1),
        inclusive_bounds=(True, False),
    )
    lr = number(
        "Learning rate", "The learning rate η.", 0.1, (0.0, 1_000_000), inclusive_bounds=(False, True)
    )
    order = choice(
        "Order of visits",
        "As listed, shuffled anew each epoch, or drawn with replacement.",
        {"fixed": "As listed", "shuffled": "Shuffled", "random": "Drawn at random"},
    )
    tie = choice(
        "When z is exactly 0",
        "What the step says at z = 0. `mistake` is wrong for either class.",
        {"zero": "Say class 0", "one": "Say class 1", "mistake": "Count a mistake"},
    )
    notation = choice(
        "Textbook notation",
        "For the step: labels 0 and 1; −1 and +1 with η y x; or −1 and +1 with η (y − ŷ) x.",
        {"binary": "0, 1: η (y − ŷ) x", "signed": "±1: η y x", "signed-error": "±1: η (y − ŷ) x"},
    )
    learn_bias = switch("Learn the bias", "With `off`, b stays as it starts.", "on")
    batch = CountOrAll(
        default=1, label="Points per update", doc="The number of points that an update averages."
    )
    l2 = number("L2 penalty λ", "The L2 penalty λ. It leaves the bias alone.", 0, (0.0, 1_000_000))
    l1 = number(
        "L1 penalty", "Adds this times ‖w‖₁ to the loss. It leaves the biases alone.", 0, (0.0, 1_000_000)
    )
    epochs = number("Epoch limit", "The most passes through the points.", 100, (1, MOST_EPOCHS))
    tolerance = number(
        "Tolerance",
        "With no hidden layer, a smooth run ends once its slope is below this. With 0, at the optimum.",
        0,
        (0.0, 1),
    )
    threshold = number(
        "Threshold",
        "For the sigmoid, the probability above which it says 1.",
        0.5,
        (0.0, 1),
        inclusive_bounds=(False, False),
        softbounds=(0.01, 0.99),
        step=0.01,
    )

    start = choice(
        "Start from",
        "The starting weights. `optimum` is the exact best, for a number or the sigmoid on two classes.",
        {"wrong": "A wrong line", "zero": "Zero", "random": "Random weights", "optimum": "The optimum"},
    )
    attempt = number("Attempt", "Another random start, on the same points.", 0, (0, 1_000_000))
    weights = Numbers(
        default=None,
        label="The starting weights",
        doc="The whole start: layer after layer, unit after unit, each unit's bias last.",
    )
    w1 = _weight("w₁")
    w2 = _weight("w₂")
    w_x1x2 = _weight("weight of x₁x₂")
    w_x1sq = _weight("weight of x₁²")
    w_x2sq = _weight("weight of x₂²")
    w_sinx1 = _weight("weight of sin x₁")
    w_sinx2 = _weight("weight of sin x₂")
    w_noise = _weight("weight of the noise feature")
    b = _weight("b")

    recommended = param.ListSelector(
        default=[],
        objects=["standardize", *RULE_SETTINGS, "epochs", *WEIGHT_SETTINGS.values()],
        doc="The settings whose values the lab chose. They change with the data and the rule.",
    )

    @classmethod
    def from_choices(cls, chosen: Mapping[str, Any], points: Dataset | None = None) -> Self:
        """The checked choices, and for every other setting its default for these points and this model."""
        return cls(**defaults_for(chosen, points) | dict(chosen) | required(points))

    def read_changes(self, raw: Mapping[str, object]) -> tuple[dict[str, Any], list[InputError]]:
        """`read_settings`, for changes to the rule. What this model cannot use is a problem too."""
        return read_settings({**raw, "hidden": self.hidden})

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in declared(Settings)}


class BookChoice(param.Parameterized):
    """It stands for several settings, and only those are stored."""

    book = param.Selector(
        objects=list(BOOKS),
        default=None,
        doc="Gives `tie`, `notation`, `learn_bias`, `start` and `lr` as in this textbook or course, "
        "with the points in their own units and order.",
    )


def rule_from(values: Mapping[str, Any]) -> Rule:
    given: dict[str, Any] = {name: values[name] for name in RULE_SETTINGS}
    given["learn_bias"] = given["learn_bias"] in ("on", True)
    return Rule(**given)


def read_settings(raw: Mapping[str, object]) -> tuple[dict[str, Any], list[InputError]]:
    """The choices that can be used together, and a problem for each one that cannot."""
    named = {ALIASES.get(name, name): value for name, value in raw.items()}
    book, problems = read_values(BookChoice, {"book": named.pop("book", None)})
    chosen, bad = read_values(Settings, named)
    chosen, problems = (BOOKS[book["book"]].settings if book else {}) | chosen, problems + bad
    for name, complaint in _conflicts(chosen).items():
        del chosen[name]
        problems.append(BadValue(Settings.param[name], complaint))
    return chosen, problems


def _conflicts(chosen: Mapping[str, Any]) -> dict[str, str]:
    """For each setting at fault, the rest of a sentence that begins with its name."""
    found = {}
    if chosen.get("holdout", 0) > 1 and chosen["holdout"] % 1:
        found["holdout"] = f"must be a whole count or a fraction below 1, not {chosen['holdout']:g}."
    for feature, name in WEIGHT_SETTINGS.items():
        if name in chosen and feature not in chosen.get("features", Settings.features):
            found[name] = f"is the weight of {feature}, which is not among the features."
    if chosen.get("hidden"):
        if chosen.get("activation") == "step":
            found["activation"] = (
                "cannot be step with a hidden layer: it is flat on both sides, "
                "so backpropagation has no slope to follow."
            )
        if chosen.get("start") in ("wrong", "optimum"):
            found["start"] = "must be random or zero with a hidden layer, which draws no single line."
        for name in chosen.keys() & START_SETTINGS.keys() - {"weights"}:
            found[name] = "sets a single neuron's start. Give a network's as weights."
    return found


class FileChoices(param.Parameterized):
    """Which file to read, and how. These are flags and Python parameters, never link parameters."""

    data = param.String(default=None, doc="The path of a CSV, TSV, text or xlsx file.")
    encoding = param.String(
        default=None, doc="The code page of a text file that is not Unicode, such as `cp1251` or `gbk`."
    )
    sheet = param.String(default=None, doc="The workbook's sheet, by its name or its number from 1.")
    decimal = param.String(
        default=None, doc="The decimal mark, `point` or `comma`, where a number such as 1,250 leaves it open."
    )
    x1 = param.String(default=None, doc="The file's column for x₁.")
    x2 = param.String(default=None, doc="The file's column for x₂, or `none` to train on x₁ alone.")
    inputs = param.String(
        default=None,
        doc="The columns that the model reads, as a comma list, or `all`. By default, x₁ and x₂.",
    )
    label = param.String(default=None, doc="The file's column of labels.")
    positive = param.String(default=None, doc="The label that is class 1.")
    negative = param.String(
        default=None, doc="The label that is class 0. Rows with other labels are left out."
    )
