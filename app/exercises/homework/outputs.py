"""The sheets, the keys and the quiz, as text."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

import jinja2

from ....datasets.wording import counted
from ....models.arithmetic import tidy
from ...experiment.wording.notation import label_of, notation_of, rule_in_words
from ...exports.tables import BYTE_ORDER_MARK, csv_text
from ..dealing import LARGEST_COORDINATE, MOST_VISITS
from .cloze import Boxes
from .variants import WEIGHTS, Homework, Variant

FILES = ("sheets.html", "key.html", "key.csv", "moodle.xml")
# The blank table has one of these lengths, so that its size does not tell when training ends.
BLANK_ROWS = (24, MOST_VISITS + 4)
SPARE_ROWS = 4
# These become no-break spaces, so that a formula stays on one line.
_SPACE_IN_FORMULA = re.compile(r" (?=[←+−=<>(] |\(|[xy]\b)|(?<=[←+−=<>]) ")


def _plain(value: object) -> str:
    return f"{tidy(value):.12g}" if isinstance(value, float) else str(value)


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__ or "", "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"plain": _plain, "printed": lambda value: _plain(value).replace("-", "−")}


def files(homework: Homework, variants: list[Variant]) -> dict[str, str]:
    visits = len(variants[0].sheet["rows"])
    rule = rule_in_words(homework.rule, homework.shows_theta)
    shared = {
        "variants": variants,
        "settings": homework.settings,
        "updates": homework.updates,
        "rule": [_SPACE_IN_FORMULA.sub("\u00a0", sentence) for sentence in rule],
        "bias": "θ" if homework.shows_theta else "b",
        "category": category(homework),
        "boxes": _boxes(homework, variants),
        "label": partial(label_of, rule=homework.rule),
        "is_signed": notation_of(homework.rule).labels[0] < 0,
        "reach": LARGEST_COORDINATE + 1,
        "blank_rows": next(rows for rows in BLANK_ROWS if rows >= visits + SPARE_ROWS),
    }
    sheets, key, moodle = (
        _templates.get_template(f"{name}.html").render(shared) for name in ("sheets", "key", "moodle.xml")
    )
    return dict(
        zip(FILES, (sheets, key, BYTE_ORDER_MARK + csv_text(_key_rows(variants)), moodle), strict=True)
    )


def category(homework: Homework) -> str:
    """Moodle merges categories of one name, so the name holds every option that changes a question."""
    options = {name: homework.settings[name] for name in ("n", "seed")} | homework.unusual_options
    named = (f"{name} {_plain(value)}" for name, value in options.items())
    return ", ".join(["Perceptron homework", counted(homework.updates, "update"), *named])


def _boxes(homework: Homework, variants: list[Variant]) -> Boxes:
    given = [homework.rule.lr, *(homework.settings[name] or 0 for name in WEIGHTS)]
    asked = (variant.weights_after(homework.settings["n"]) + variant.final_weights for variant in variants)
    return Boxes(given, chain.from_iterable(asked))


def _key_rows(variants: list[Variant]) -> Iterator[list[object]]:
    columns = variants[0].sheet["columns"]
    yield ["name", "ID", *columns]
    for variant in variants:
        start = variant.sheet["start"]
        for row in [[0, *[""] * (len(columns) - len(start) - 1), *start], *variant.sheet["rows"]]:
            yield [variant.student.name, variant.student.id, *map(_number, row)]


def _number(value: Any) -> Any:
    """A number without rounding error, and without ".0" if it is whole."""
    if not isinstance(value, float):
        return value
    return int(tidy(value)) if tidy(value).is_integer() else tidy(value)


def report(homework: Homework, variants: list[Variant]) -> list[dict[str, Any]]:
    """The variants as `homework --json` prints them."""
    return [
        {
            "name": variant.student.name,
            "id": variant.student.id or None,
            "points": variant.exercise.points,
            "start": [*map(_number, variant.exercise.start)],
            "lr": _number(homework.rule.lr),
            "updates": variant.exercise.updates,
            "epochs": variant.exercise.epochs,
            "weights": [*map(_number, variant.exercise.weights[:-1])],
            "bias": _number(variant.exercise.weights[-1]),
        }
        for variant in variants
    ]
