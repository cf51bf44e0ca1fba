"""The sheets, the keys and the quiz, as text."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import jinja2

from ....datasets.wording import counted
from ....models.arithmetic import tidy
from ...experiment.settings.parameters import MAY_BE_THOUSANDS
from ...experiment.wording.notation import label_of, notation_of, rule_in_words
from ...exports.tables import BYTE_ORDER_MARK, csv_text
from ..dealing import LARGEST_COORDINATE, MOST_VISITS
from .variants import MOST_DECIMALS, WEIGHTS, Homework, Variant

FILES = ("sheets.html", "key.html", "key.csv", "moodle.xml")
# The blank table has one of these lengths, so that its size does not tell when training ends.
BLANK_ROWS = (24, MOST_VISITS + 4)
SPARE_ROWS = 4
# These become no-break spaces, so that a formula stays on one line.
_SPACE_IN_FORMULA = re.compile(r" (?=[←+−=<>(] |\(|[xy]\b)|(?<=[←+−=<>]) ")

MINUS_SIGNS = ("−", "-", "–")
PLUS_SIGNS = ("", "+")
LEAST_WIDTH = 10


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
    given = [homework.rule.lr, *(homework.settings[name] or 0 for name in WEIGHTS)]
    asked = (variant.weights_after(homework.settings["n"]) + variant.final_weights for variant in variants)
    shared = {
        "variants": variants,
        "settings": homework.settings,
        "updates": homework.updates,
        "rule": [_SPACE_IN_FORMULA.sub("\u00a0", sentence) for sentence in rule],
        "bias": "θ" if homework.shows_theta else "b",
        "category": category(homework),
        "boxes": Boxes(given, chain.from_iterable(asked)),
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


class Boxes:
    """The answer boxes of a Moodle question of the type Embedded answers (Cloze).

    Moodle's numerical box takes 1/2 for 1 with a unit, takes 0,5 for 5 on an English site, and cannot read −.
    So a box is of the kind that compares text, and it lists the ways to type its answer.
    """

    def __init__(self, given: Iterable[float], answers: Iterable[float]) -> None:
        """`given` are the rate and the starting weights, and `answers` are those of the whole quiz."""
        # Somebody who works in quarters may leave a half as 2/4.
        self._denominator = math.lcm(*(Fraction(_exact(value)).denominator for value in given))
        self._width = max(LEAST_WIDTH, *(len(text) for value in {*answers} for text in self._typed(value)))

    def _typed(self, value: float) -> tuple[str, ...]:
        return spellings(_exact(value), self._denominator)

    def asking(self, answer: float, marks: int) -> str:
        right = "~".join(f"={text}" for text in self._typed(answer))
        # A box is as wide as its longest answer, right or wrong, so a long wrong one hides the length.
        return f"{{{marks}:SHORTANSWER:{right}~%0%{'x' * self._width}}}"


def _exact(value: float) -> Decimal:
    return Decimal(f"{value:.{MOST_DECIMALS}f}").normalize()


@lru_cache(maxsize=4096)
def spellings(value: Decimal, denominator: int) -> tuple[str, ...]:
    """The first is as the question prints numbers, and Moodle shows it as the right answer."""
    signs = MINUS_SIGNS if value < 0 else PLUS_SIGNS if value else PLUS_SIGNS + MINUS_SIGNS
    size = abs(value)
    unsigned = dict.fromkeys([*_decimals(size), *_fractions(size, denominator), *_powers_of_ten(size)])
    return tuple(
        # Whoever types − before a number types it in the exponent too.
        sign + (text.replace("-", sign) if sign in MINUS_SIGNS else text)
        for text in unsigned
        for sign in signs
    )


def _places(size: Decimal) -> int:
    return len(f"{size:f}".partition(".")[2])


def _decimals(size: Decimal) -> Iterator[str]:
    for places in range(_places(size), MOST_DECIMALS + 1):
        with_point = f"{size:.{places}f}"
        for text in (with_point, with_point.replace(".", ",")):
            # 1,500 may mean fifteen hundred, but 1,125 is the only way to write 1.125 with a comma.
            if places == _places(size) or not MAY_BE_THOUSANDS.fullmatch(text):
                yield text
            if places and size < 1:
                yield text.removeprefix("0")
    if not _places(size):
        yield f"{size:f}."


def _fractions(size: Decimal, denominator: int) -> Iterator[str]:
    for below in sorted({Fraction(size).denominator, denominator, 10 ** _places(size)}):
        above = Fraction(size) * below
        if above.denominator == 1:
            yield from (f"{above}/{below}", f"{above} / {below}")


def _powers_of_ten(size: Decimal) -> Iterator[str]:
    text = f"{size:e}".replace("+", "")
    return iter((text, text.replace(".", ",")))
