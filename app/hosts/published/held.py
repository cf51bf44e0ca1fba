"""The service's replies to the usual links, which the file holds so that those open before its engine starts.

`static/js/hosts/published-links.js` looks them up.
"""

import json
from collections.abc import Iterator
from typing import Any

from ....datasets import DATASETS
from ...experiment.document.document import Preset
from ...experiment.document.own_points import OwnPoints
from ...lessons import built_in_lessons, card_json, find_lesson
from ...service.documents import document_from
from ...service.first_scene import first_scene, scene_of_link

# Every card may have its own picture, or all the teacher's points.
MAX_CHARACTERS = 3_000_000


def held_replies(preset: Preset, lessons: dict[str, str], opens_on: str | None) -> bytes:
    """A JSON list of what is asked and its reply. Those that come after the limit are left to the engine."""
    held: dict[str, None] = {}
    size = 0
    for asked, reply in _replies(preset, lessons, opens_on):
        text = json.dumps({"asked": asked, "reply": reply})
        if reply and text not in held:
            if (size := size + len(text)) > MAX_CHARACTERS:
                break
            held[text] = None
    return f"[{','.join(held)}]".encode()


def _replies(
    preset: Preset, lessons: dict[str, str], opens_on: str | None
) -> Iterator[tuple[dict[str, Any], dict[str, Any] | None]]:
    # A lesson's link opens over the first of these.
    for query in ({}, *({"dataset": name} for name in DATASETS)):
        yield {"source": "link", "document": {"settings": query}}, scene_of_link(preset, query)
    whole = [name for name in dict.fromkeys([opens_on, *lessons]) if name]
    for name in whole:
        for number in range(1, len(find_lesson(name, lessons.get(name)).cards) + 1):
            yield from _card(name, lessons.get(name), number, preset)
    for name in built_in_lessons():
        yield from _card(name, None, 1, preset)


def _card(
    name: str, text: str | None, number: int, preset: Preset
) -> Iterator[tuple[dict[str, Any], dict[str, Any] | None]]:
    card = card_json(find_lesson(name, text), number, preset.points)
    yield {"name": name, "number": number}, card
    for scene in filter(None, (card["before"], card["after"])):
        points = scene["points"] and OwnPoints.from_json(scene["points"])
        yield {"source": "edit", "document": scene}, first_scene(document_from(scene, "edit", points))
