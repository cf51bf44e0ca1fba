"""The published file: the page, with the opening scene in its head and the engine at its end."""

import base64
import gzip
import json
from typing import Any

from bokeh.util.paths import static_path
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ...experiment.document.document import Preset
from ...page.assets import INLINE_MATHS, maths_font_face
from ...page.markup import page_html
from ...service.first_scene import scene_of_link
from . import licences
from .engine import Engine
from .graded import Graded
from .held import held_replies

# Bytes in one element. The page counts the elements as they arrive, to show its progress. It is a
# multiple of three, so that pieces of base64 can be joined.
PIECE = 3 * 2**16
START = f"import unpacking; unpacking.install(); from {__package__}.worker import start; start"


def published_html(
    engine: Engine, preset: Preset, view: dict[str, Any], lessons: dict[str, str], graded: Graded | None
) -> str:
    """With `graded`, it is the page of a SCORM package."""
    # The page draws on a plain canvas until BokehJS is there, so that too can wait for the end of the file.
    for_the_page = {
        "replies": held_replies(preset, lessons, graded and graded.lesson),
        "bokeh": (static_path() / "js" / "bokeh.min.js").read_bytes(),
    }
    parts = {name: gzip.compress(part, mtime=0) for name, part in for_the_page.items()} | engine.parts
    pieces = {
        name: [base64.b64encode(part[at : at + PIECE]).decode() for at in range(0, len(part), PIECE)]
        for name, part in parts.items()
    }
    points = preset.points.to_json() if preset.points else None
    contents = {
        "parts": {name: len(texts) for name, texts in pieces.items()},
        "start": START,
        "preset": json.dumps({"settings": preset.settings, "points": points}),
        "graded": graded and vars(graded),
    }
    tail = [
        Markup(f"<style data-host>{maths_font_face()}</style>"),
        Markup('<div data-host id="licences" hidden>{}</div>').format(
            licences.of_the_rest() + engine.licences
        ),
        *(
            Markup('<script data-host type="text/plain" class="engine-piece">{}</script>').format(text)
            for texts in pieces.values()
            for text in texts
        ),
    ]
    return page_html(
        "scorm" if graded else "published",
        opened=scene_of_link(preset, view),
        added_lessons=lessons,
        bokeh=Markup('<script id="bokeh"></script>'),
        head=_json("engine", contents) + INLINE_MATHS,
        tail=Markup("\n").join(tail),
    )


def _json(name: str, value: Any) -> Markup:
    return Markup('<script data-host type="application/json" id="{}">{}</script>').format(
        name, htmlsafe_json_dumps(value)
    )
