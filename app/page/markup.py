"""The HTML of the page, in which only a few elements differ from host to host, and of a phone in a room."""

import re
from functools import cache
from typing import Any

import numpy as np
import param
from markupsafe import Markup

from ...datasets import DATASETS, make_dataset
from ...datasets.catalog import TOPICS
from ..experiment.settings.books import BOOKS
from ..experiment.settings.parameters import declared
from ..experiment.settings.settings import Settings
from ..experiment.settings.view import LINES, SHEETS, TABS, View, titles
from ..lessons import lesson_menu
from . import assets
from .config import page_config

THUMBNAIL_POINTS = 90
# Across and up, in a thumbnail of 90 by 36.
WIDE_BOX, SQUARE_BOX = (82, 28), (32, 32)
# A 3 and an 8. The real ones would take the first visit too long to read.
HANDWRITING = {
    "size": 4,
    "paths": {0: "M26 7c16-7 15 10 5 10 14 0 10 18-6 12", 1: "M58 17c-17-17 17-17 0 0-20 19 20 19 0 0"},
}

PHONE_SCRIPT = "lab/features/room/phone/phone.js"
PHONE_SHEETS = ("css/base.css", "js/wording/maths.css", "js/features/room/phone/phone.css")


def page_html(
    host: str,
    *,
    opened: dict[str, Any] | None = None,
    bokeh: Markup | None = None,
    head: Markup | None = None,
    tail: Markup | None = None,
) -> str:
    """The page, for the host in `static/js/hosts/<host>.js`.

    `opened` is a scene to show before the host answers, from `scene_of_link`.
    BokehJS is written into the page, unless `bokeh` is a script element whose `data-src` is its address.
    `head` and `tail` are the host's own elements, each marked `data-host`.
    """
    return assets.templates.get_template("page.html").render(
        _context(),
        host=host,
        opened=opened,
        bokeh_script=bokeh or Markup(f'<script id="bokeh">{assets.bokeh_script()}</script>'),
        head=head,
        tail=tail,
    )


@cache
def _context() -> dict[str, Any]:
    parameters = {"setting": declared(Settings), "view": declared(View)}
    return {
        "import_map": assets.import_map(),
        "styles": Markup(assets.styles()),
        "font_face": Markup(assets.font_face("Inter", "inter.woff2")),
        "controls": {
            kind: {name: _control(parameter) for name, parameter in group.items()}
            for kind, group in parameters.items()
        },
        "thumbnails": {name: _thumbnail(name) for name in DATASETS},
        "topics": TOPICS,
        "lesson_menu": lesson_menu(),
        "books": BOOKS,
        "datasets": {name: entry.title for name, entry in DATASETS.items()},
        "tabs": titles(TABS),
        "sheets": SHEETS,
        "lines": LINES,
        "config": page_config(),
    }


def _control(parameter: Any) -> dict[str, Any]:
    """What the macros in `controls.html` need of a parameter."""
    options = parameter.get_range() if isinstance(parameter, param.Selector) else {}
    bounds = getattr(parameter, "softbounds", None) or getattr(parameter, "bounds", None) or (None, None)
    return {
        "label": parameter.label,
        "help": (parameter.doc or "").replace("`", ""),
        "options": {value: words for words, value in options.items()},
        "low": bounds[0],
        "high": bounds[1],
        "step": getattr(parameter, "step", None) or (1 if isinstance(parameter, param.Integer) else "any"),
    }


def _thumbnail(name: str) -> dict[str, Any]:
    """The size of its marks, and an SVG path of dots for each class."""
    if name == "digits":
        return HANDWRITING
    dataset = make_dataset(name)
    X, y, box, size = dataset.X, dataset.y, WIDE_BOX, 4
    if dataset.has_one_column:  # the number to predict is drawn as the height, with no colours
        X, y = np.c_[X[:, 0], y], 0 * y
    elif DATASETS[name].is_gate:
        box, size = (26, 22), 9
    elif "spiral" in name or name == "circle":
        box, size = SQUARE_BOX, 2.4
    placed = ((X - X.min(axis=0)) / np.ptp(X, axis=0) - 0.5) * box * [1, -1] + [45, 18]
    paths: dict[int, str] = {}
    for at in np.random.default_rng(0).permutation(len(y))[:THUMBNAIL_POINTS]:
        paths[int(y[at])] = paths.get(int(y[at]), "") + "M{:.0f} {:.0f}h0".format(*placed[at])
    return {"size": size, "paths": paths}


def room_html() -> Markup:
    return Markup(assets.templates.get_template("features/room/room.html").render())


@cache
def phone_html() -> str:
    """It has none of the lab, and no Bokeh, so that a whole hall can load it at once."""
    modules = assets.import_map()["imports"]
    return assets.templates.get_template("features/room/phone/phone.html").render(
        script=PHONE_SCRIPT,
        import_map={"imports": {name: modules[name] for name in sorted(_needed_by(PHONE_SCRIPT))}},
        styles=Markup("".join((assets.STATIC / name).read_text("utf-8") for name in PHONE_SHEETS)),
    )


def _needed_by(module: str) -> set[str]:
    source = (assets.STATIC / "js" / module.removeprefix("lab/")).read_text("utf-8")
    imported = re.findall(r'^(?:import|export|\}).*"(lab/.+)"$', source, re.MULTILINE)
    return {module}.union(*map(_needed_by, imported))
