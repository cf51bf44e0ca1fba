"""Requests about lessons."""

from collections.abc import Generator
from typing import Any

from ...experiment.document.document import Preset
from ...experiment.document.own_points import OwnPoints
from ...lessons import card_json, find_lesson
from ...lessons.drafts import draft_of, lesson_text
from . import Request


def card(
    preset: Preset | None, name: str, text: str | None, number: int, points: Any = None
) -> dict[str, Any]:
    """`points` were saved with the card, and take the place of this lab's `--data`."""
    lab_points = OwnPoints.from_json(points) if points else preset and preset.points
    return card_json(find_lesson(name, text), number, lab_points)


def check_lesson(preset: Preset | None, text: str) -> Generator[float, None, list[str]]:
    """Tries every card, so that a fault is found at the desk and not in class."""
    lesson, faults = find_lesson("own", text), []
    for number in range(1, len(lesson.cards) + 1):
        faults += card_json(lesson, number, preset.points if preset else None)["faults"]
        yield number / len(lesson.cards)
    return faults


REQUESTS = {
    "card": Request(card, about="preset", is_shared=True),
    "check_lesson": Request(check_lesson, about="preset"),
    "draft": Request(lambda name, text: draft_of(find_lesson(name, text))),
    "write_lesson": Request(lesson_text),
}
