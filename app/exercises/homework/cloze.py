"""The boxes of a Moodle question of the type Embedded answers (Cloze).

Moodle's numerical box takes 1/2 for 1 with a unit, takes 0,5 for 5 on an English site, and cannot read −. So
a box is of the kind that compares text, and it lists the ways to type its answer.
"""

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from ...experiment.settings.parameters import MAY_BE_THOUSANDS
from .variants import MOST_DECIMALS

MINUS_SIGNS = ("−", "-", "–")
PLUS_SIGNS = ("", "+")
LEAST_WIDTH = 10


class Boxes:
    """`given` are the rate and the starting weights, and `answers` are those of the whole quiz."""

    def __init__(self, given: Iterable[float], answers: Iterable[float]) -> None:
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
