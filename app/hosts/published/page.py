"""The published file: the page, with the opening scene in its head and the engine at its end.

This runs inside a published file too, which holds its own kit, and so can make another.
"""

import base64
import gzip
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from ....datasets import DATASETS
from ...experiment.document.changes import START
from ...experiment.document.document import Preset
from ...experiment.document.own_points import OwnPoints
from ...experiment.settings.settings import OWN
from ...lessons import built_in_lessons, card_json, find_lesson
from ...service.first_scene import document_from, first_scene, scene_of_link
from .publication import Graded, Publication

# Characters of base64 in one element. The page counts the elements as they arrive, to show its progress.
PIECE = 2**18
START_SERVICE = f"import unpacking; unpacking.install(); from {__package__}.worker import start; start"
LESSON_HEADING = "<h2 data-host>"

# Every card may have its own picture, or all the teacher's points.
MAX_REPLY_CHARACTERS = 3_000_000


@dataclass(frozen=True)
class Kit:
    """The parts that every published file has. It holds none of a teacher's data, settings or lessons."""

    parts: dict[str, str]  # each `packed`, in the order of need. "page" is the HTML, without the texts
    texts: dict[str, str]  # those of the page's large elements, by id. So a file holds them only once


def packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()


def elements(ids: Iterable[str]) -> re.Pattern[str]:
    """Matches each from its start tag to the end of its text."""
    return re.compile(rf'(?P<tag><[^<>]* id="(?P<id>{"|".join(ids)})"[^<>]*>)(?P<text>[^<]*)')


def published_html(kit: Kit, publication: Publication, graded: Graded | None) -> str:
    """With `graded`, it is the page of a SCORM package."""
    preset, lessons = publication.preset, publication.lessons
    parts = {"replies": packed(held_replies(preset, lessons, publication.lesson))} | kit.parts
    pieces = {
        name: [part[at : at + PIECE] for at in range(0, len(part), PIECE)] for name, part in parts.items()
    }
    contents = {
        "parts": {name: len(texts) for name, texts in pieces.items()},
        "texts": list(kit.texts),
        "start": START_SERVICE,
        "preset": json.dumps(
            {"settings": preset.settings, "points": preset.points and preset.points.to_json()}
        ),
        "graded": graded and vars(graded),
    }
    values = {"engine": contents, "opened": _first_scene(publication), "added-lessons": lessons}
    texts = kit.texts | {name: json.dumps(value).replace("<", "\\u003c") for name, value in values.items()}
    tail = "".join(
        f'<script data-host type="text/plain" class="engine-piece">{text}</script>\n'
        for part in pieces.values()
        for text in part
    )
    page = gzip.decompress(base64.b64decode(kit.parts["page"])).decode()
    if graded:
        page = page.replace("lab/hosts/published.js", "lab/hosts/scorm.js")
    page = page.replace(LESSON_HEADING, _menu(lessons) + LESSON_HEADING, 1)
    page = elements(texts).sub(lambda element: element["tag"] + texts[element["id"]], page)
    start, end, rest = page.rpartition("</body>")
    return start + tail + end + rest


def _menu(lessons: dict[str, str]) -> str:
    """As in `static/js/features/lessons/lessons-menu.html`."""
    button = '<button data-host data-action="startLesson" value="{}">{}</button>'.format
    buttons = [button(escape(name), escape(find_lesson(name, text).title)) for name, text in lessons.items()]
    return f"{LESSON_HEADING}For this class</h2>{''.join(buttons)}" if lessons else ""


def _first_scene(publication: Publication) -> dict[str, Any]:
    """The scene that shows first. The page may then move on to a lesson, or to a later moment."""
    document, points = publication.document, publication.preset.points
    scene = first_scene(document)
    if scene is None:
        scene = first_scene(replace(document, moment=dict(START), checkpoint=None)) or {}
        scene["later"] = document.to_json()
    if points and document.experiment.settings.dataset == OWN:
        scene["points"] = points.to_json() | ({"window": publication.window} if publication.window else {})
    return scene | {"lesson": publication.lesson}


def held_replies(preset: Preset, lessons: dict[str, str], opens_on: str | None) -> bytes:
    """The service's replies to the usual links, as JSON, so that those open before the engine has started.

    `static/js/hosts/published-replies.js` looks them up. Replies past the limit wait for the engine.
    """
    held: dict[str, None] = {}
    size = 0
    for asked, reply in _replies(preset, lessons, opens_on):
        text = json.dumps({"asked": asked, "reply": reply})
        if reply and text not in held:
            if (size := size + len(text)) > MAX_REPLY_CHARACTERS:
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
