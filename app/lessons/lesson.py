"""A lesson file, read. Each card is checked apart, so that a broken one leaves the others working."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, get_origin, get_type_hints

from ...datasets.wording import quoted
from ..experiment.document.own_points import is_numbers
from ..experiment.settings.parameters import InputError

FORMAT = 3
MAX_CHARACTERS = 200_000
# The limit with pictures. A browser tab's storage must hold the lesson, and a second copy of one picture.
MAX_IN_ALL = 1_500_000
MAX_CARDS = 100
BASE64 = re.compile(r"""picture["']?\s*=\s*["']+\s*data:[\w/+;=-]{,60};base64,[\w+/=\s]+""")
TASKS = ("wrong", "false_positives", "loss", "rmse")
KINDS = {str: "text in quotes", dict: "a table, in braces", list: "a list"}
BACKSLASH_HINT = "Text with a backslash goes between single quotes, as in '$\\sigma$'."


@dataclass(frozen=True)
class Card:
    title: str
    text: str = ""
    question: str = ""
    answer: str = ""
    choices: list[Any] = field(default_factory=list)
    right: Any = None  # the number of a choice, from 1
    guess: str = ""  # the name of a quantity
    within: Any = None  # how far off a guess may be
    room: str = ""  # what phones draw
    picture: str = ""
    alt: str = ""  # the picture, in words
    numbers: dict[str, Any] = field(default_factory=dict)  # the names of quantities, by their labels
    slider: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    view: dict[str, Any] = field(default_factory=dict)
    points: Any = None  # a list of rows, or a table as in saved work
    edits: list[Any] = field(default_factory=list)
    pins: list[Any] = field(default_factory=list)
    start_at: Any = 0  # a number of updates, "end", or a moment as in saved work
    checkpoint: dict[str, Any] = field(default_factory=dict)  # of a copied network, as in saved work
    run_to: Any = None  # the same, once the answer is revealed
    then: dict[str, Any] = field(default_factory=dict)  # settings that the reveal changes
    then_view: dict[str, Any] = field(default_factory=dict)
    then_numbers: dict[str, Any] = field(default_factory=dict)
    task: dict[str, Any] = field(default_factory=dict)
    expect: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Lesson:
    title: str
    format: int
    cards: list[Any]  # as the file has them, but with their points, for `read_card`
    previous: str | None = None  # the names of its neighbours in a lecture
    next: str | None = None


@lru_cache(maxsize=4)  # every card is asked for with the whole of its lesson
def read_lesson(text: str) -> Lesson:
    if len(text) > MAX_IN_ALL:
        raise InputError(
            f"With its pictures, the lesson is longer than the limit of {MAX_IN_ALL:,} characters."
        )
    if len(BASE64.sub("", text)) > MAX_CHARACTERS:
        raise InputError(
            f"With its points, the lesson is longer than the limit of {MAX_CHARACTERS:,} characters."
        )
    try:
        raw = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = f" {BACKSLASH_HINT}" if "'\\'" in str(error) or "hex value" in str(error) else ""
        raise InputError(f"The lesson is not valid TOML: {error}.{hint}") from None
    cards, title, version = raw.get("card"), raw.get("title"), raw.get("version", 1)
    if type(version) is not int or version < 1:
        raise InputError(f"The lesson's version must be a whole number, as in version = {FORMAT}.")
    if version > FORMAT:
        raise InputError(
            f"This lesson is for a newer Perceptron Lab, in format {version}. "
            f"This one reads up to format {FORMAT}, so upgrade it."
        )
    if unknown := raw.keys() - {"version", "title", "points", "card"}:
        raise InputError(f"A lesson has a version, a title, points and cards, but no {quoted(min(unknown))}.")
    if not isinstance(title, str):
        raise InputError(f'The lesson must begin with two lines: version = {FORMAT}, and title = "My title".')
    if not isinstance(cards, list) or not 0 < len(cards) <= MAX_CARDS:
        raise InputError(f"The lesson needs from 1 to {MAX_CARDS} cards, each headed [[card]].")
    if not isinstance(points := raw.get("points", {}), dict):
        raise InputError("The lesson's points must be sets with names, each headed like [points.marks].")
    return Lesson(title, version, [_with_points(card, points) for card in cards])


def _with_points(card: Any, points: dict[str, Any]) -> Any:
    """A card may name one of the lesson's sets of points."""
    name = card.get("points") if isinstance(card, dict) else None
    return card | {"points": points[name]} if isinstance(name, str) and name in points else card


def read_card(raw: Any) -> Card:
    """Checks the card's form. Its scene and its words are checked as it is staged."""
    if not isinstance(raw, dict) or "title" not in raw:
        raise InputError("it needs a title.")
    kinds = {name: get_origin(hint) or hint for name, hint in get_type_hints(Card).items()}
    for name, value in raw.items():
        if name not in kinds:
            raise InputError(f"there is no key {quoted(name)}; the keys are {', '.join(kinds)}.")
        if kinds[name] in KINDS and not isinstance(value, kinds[name]):
            raise InputError(f"{name} must be {KINDS[kinds[name]]}.")
    card = Card(**raw)
    if card.points and isinstance(card.points, str):
        raise InputError(f"the lesson has no points called {quoted(card.points)}.")
    for name, place in (("start_at", card.start_at), ("run_to", card.run_to)):
        is_moment = isinstance(place, dict) and place.keys() == {"frame", "visit"}
        counts = place.values() if is_moment else [place]
        if place not in (None, "end") and not all(type(count) is int and count >= 0 for count in counts):
            raise InputError(f'{name} must be a number of updates, or "end".')
    for name, most in card.task.items():
        if name not in TASKS or not is_numbers([most], 1e9) or most < 0:
            raise InputError(f"a task gives the most that is allowed of {', '.join(TASKS)}.")
    return card
