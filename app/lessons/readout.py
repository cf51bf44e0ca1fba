"""The few numbers that a card shows large, and the one setting that it lets the room slide."""

from collections.abc import Callable
from typing import Any

from ...datasets.wording import quoted
from ..experiment.settings.parameters import InputError, declared, read_values
from ..experiment.settings.settings import Settings
from .lesson import Card
from .snapshot import Snapshot

MAX_NUMBERS, MAX_STOPS = 4, 12


def numbers_json(
    card: Card, quantity: Callable[[str, Snapshot], Any], before: Snapshot, after: Snapshot
) -> list[dict[str, Any]]:
    """One that the reveal adds has no value before it."""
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
