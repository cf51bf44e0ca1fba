"""Requests about lessons."""

from collections.abc import Generator
from typing import Any

from ...experiment.document.document import Opening
from ...lessons import card_json, find_lesson
from .request import Request


def card(opening: Opening | None, name: str, text: str | None, number: int) -> dict[str, Any]:
    return card_json(find_lesson(name, text), number, opening.points if opening else None)


def check_lesson(opening: Opening | None, text: str) -> Generator[float, None, list[str]]:
    """Tries every card, so that a fault is found at the desk and not in class."""
    lesson, faults = find_lesson("own", text), []
    for number in range(1, len(lesson.cards) + 1):
        faults += card_json(lesson, number, opening.points if opening else None)["faults"]
        yield number / len(lesson.cards)
    return faults


REQUESTS = {
    "card": Request(card, about="opening", is_shared=True),
    "check_lesson": Request(check_lesson, about="opening"),
}
