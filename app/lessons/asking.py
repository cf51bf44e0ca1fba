"""A card's interactive parts: its choices, guess or drawing in a room, its large numbers and its slider."""

from collections.abc import Callable
from typing import Any

from ...datasets.wording import quoted
from ..experiment.document.own_points import is_numbers
from ..experiment.settings.parameters import InputError, declared, read_values
from ..experiment.settings.settings import Settings
from .lesson import Card, Lesson
from .snapshot import Snapshot
from .words import Node

MAX_CHOICES = 5
# Unless the card says otherwise, a guess may be off by this share of the true number.
CLOSE_ENOUGH = 0.2
LARGEST_GUESS = 1e12
# What a room may be asked to draw, and the figure that it is drawn on.
DRAWN_ON = {"line": "picture", "dot": "hill"}

MAX_NUMBERS, MAX_STOPS = 4, 12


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


def numbers_json(
    card: Card, quantity: Callable[[str, Snapshot], Any], before: Snapshot, after: Snapshot
) -> list[dict[str, Any]]:
    """The few numbers that a card shows large. One that the reveal adds has no value before it."""
    named = card.numbers | card.then_numbers
    if len(named) > MAX_NUMBERS or not all(isinstance(name, str) for name in named.values()):
        raise InputError(f'it may show up to {MAX_NUMBERS} numbers, as in numbers = {{ "Loss" = "loss" }}.')

    def value(name: str, at: Snapshot) -> float:
        if isinstance(found := quantity(name, at), str):
            raise InputError(f"{name} is {quoted(found)}, so it cannot be among the numbers.")
        return found

    return [
        {
            "label": label,
            "name": name,
            "before": None if label in card.then_numbers else value(name, before),
            "after": value(name, after),
        }
        for label, name in named.items()
    ]


def slider_json(card: Card) -> dict[str, Any] | None:
    if not card.slider:
        return None
    (setting, stops), *others = card.slider.items()
    is_list = isinstance(stops, list) and all(type(stop) in (int, float) for stop in stops)
    if others or not is_list or not 2 <= len(set(stops)) == len(stops) <= MAX_STOPS:
        raise InputError(
            f"a slider has one setting and 2 to {MAX_STOPS} different numbers, "
            "as in slider = { gap = [1, 0.1, 0.01] }."
        )
    for stop in stops:
        if problems := read_values(Settings, {setting: stop})[1]:
            raise InputError(problems[0])
    return {"setting": setting, "label": declared(Settings)[setting].label, "stops": stops}
