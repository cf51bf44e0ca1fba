"""How a card takes a student's answer: as a choice, a guess at a number, or a mark drawn in a room."""

from collections.abc import Callable
from typing import Any

from ...datasets.wording import quoted
from ..experiment.document.own_points import is_numbers
from ..experiment.settings.parameters import InputError
from .lesson import Card, Lesson
from .words import Node

MAX_CHOICES = 5
# Unless the card says otherwise, a guess may be off by this share of the true number.
CLOSE_ENOUGH = 0.2
LARGEST_GUESS = 1e12
# What a room may be asked to draw, and the figure that it is drawn on.
DRAWN_ON = {"line": "picture", "dot": "hill"}


def scored_cards(lesson: Lesson) -> list[int]:
    """The numbers of the cards that have a right answer."""
    return [
        number
        for number, raw in enumerate(lesson.cards, 1)
        if isinstance(raw, dict) and (raw.get("right") or raw.get("guess"))
    ]


def asking_json(
    card: Card,
    figures: list[str],
    words: Callable[[str], list[Node]],
    revealed: Callable[[str], Any],
    outputs_chance: bool,
) -> dict[str, Any]:
    """`figures` are those on screen before the reveal, and `revealed` gives a quantity's value after it."""
    if sum(map(bool, (card.choices, card.guess, card.room))) > 1:
        raise InputError("it may have only one of choices, guess and room.")
    if card.room and card.room not in DRAWN_ON:
        raise InputError('room must be "line" or "dot".')
    if card.room and DRAWN_ON[card.room] not in figures:
        raise InputError(f"the room's {card.room} needs {quoted(DRAWN_ON[card.room])} among the figures.")
    return {
        "choices": _choices(card, words),
        "right": card.right,
        "guess": _guess(card, revealed, outputs_chance),
        "room": card.room or None,
    }


def _choices(card: Card, words: Callable[[str], list[Node]]) -> list[list[Node]]:
    if not all(type(choice) in (str, int, float) and str(choice).strip() for choice in card.choices):
        raise InputError('each of its choices must be text in quotes, as in choices = ["Yes", "No"].')
    choices = [words(str(choice)) for choice in card.choices]
    if choices and not 2 <= len(choices) <= MAX_CHOICES:
        raise InputError(f"it needs from 2 to {MAX_CHOICES} choices, not {len(choices)}.")
    if any(choices.count(choice) > 1 for choice in choices):
        raise InputError("two of its choices read the same.")
    if card.right is not None and not choices:
        raise InputError("right is the number of a choice, but it has no choices.")
    if card.right is not None and (type(card.right) is not int or not 1 <= card.right <= len(choices)):
        raise InputError(f"right must be the number of a choice, from 1 to {len(choices)}.")
    return choices


def _guess(card: Card, revealed: Callable[[str], Any], outputs_chance: bool) -> dict[str, Any] | None:
    if card.within is not None and not (card.guess and is_numbers([card.within], 1e100) and card.within >= 0):
        raise InputError("within goes with a guess, and must be a number, 0 or more.")
    if not card.guess:
        return None
    value = revealed(card.guess)
    if isinstance(value, str):
        raise InputError(f"a guess must be at a number, but {card.guess} is {quoted(value)}.")
    within = CLOSE_ENOUGH * abs(value) if card.within is None else card.within
    is_whole, is_percent = isinstance(value, int), card.guess.endswith("percent")
    if is_percent or (card.guess == "mark_output" and outputs_chance):
        limits = [0, 100 if is_percent else 1]
    else:
        limits = [0 if is_whole else -LARGEST_GUESS, max(LARGEST_GUESS, value)]
    format = {"limits": limits, "isWhole": is_whole, "isPercent": is_percent}
    return {"name": card.guess, "value": value, "within": within, "format": format}
