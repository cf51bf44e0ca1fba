"""The published file: the page, with the opening scene in its head and the engine at its end.

This runs inside a published file too, which holds its own kit, and so can make another.
"""

import base64
import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from ...experiment.document.changes import START
from ...experiment.settings.settings import OWN
from ...lessons import find_lesson
from ...service.first_scene import first_scene
from .graded import Graded
from .held import held_replies
from .publication import Publication

# Characters of base64 in one element. The page counts the elements as they arrive, to show its progress.
PIECE = 2**18
START_SERVICE = f"import unpacking; unpacking.install(); from {__package__}.worker import start; start"
LESSON_HEADING = "<h2 data-host>"


@dataclass(frozen=True)
class Kit:
    """What every file is made from. It has nothing of any teacher's."""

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
    """The page goes on from it to a lesson, or to a moment that lies beyond the frames that it holds."""
    document, points = publication.document, publication.preset.points
    scene = first_scene(document)
    if scene is None:
        scene = first_scene(replace(document, moment=dict(START), checkpoint=None)) or {}
        scene["later"] = document.to_json()
    if points and document.experiment.settings.dataset == OWN:
        scene["points"] = points.to_json() | ({"window": publication.window} if publication.window else {})
    return scene | {"lesson": publication.lesson}
