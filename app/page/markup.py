"""The page's HTML. Only a few elements differ from host to host."""

from functools import cache
from typing import Any

import param
from bokeh.util.paths import static_path
from markupsafe import Markup

from ...datasets import DATASETS, make_dataset
from ...datasets.catalog import MENU_HEADINGS
from ..experiment.settings.books import BOOKS
from ..experiment.settings.parameters import declared
from ..experiment.settings.settings import Settings
from ..experiment.settings.view import LINES, SHEETS, TABS, View, titles
from ..lessons import lesson_menu
from . import assets
from .config import page_config

THUMBNAILS = ("diagonal", "or", "xor", "blobs")
THUMBNAIL_POINTS = 40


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
        bokeh_script=bokeh or _inline_bokeh(),
        head=head,
        tail=tail,
    )


def _inline_bokeh() -> Markup:
    source = (static_path() / "js" / "bokeh.min.js").read_text(encoding="utf-8")
    return Markup(f'<script id="bokeh">{source}</script>')


@cache
def _context() -> dict[str, Any]:
    parameters = {"setting": declared(Settings), "view": declared(View)}
    return {
        "import_map": assets.import_map(),
        "styles": Markup(assets.styles()),
        "font_face": Markup(assets.font_face()),
        "controls": {
            kind: {name: _control(parameter) for name, parameter in group.items()}
            for kind, group in parameters.items()
        },
        "thumbnails": {name: _thumbnail(name) for name in THUMBNAILS},
        "more_datasets": _more_datasets(),
        "lesson_menu": lesson_menu(),
        "books": BOOKS,
        "datasets": {name: entry.title for name, entry in DATASETS.items()},
        "tabs": titles(TABS),
        "sheets": SHEETS,
        "lines": LINES,
        "config": page_config(),
    }


def _more_datasets() -> dict[str, dict[str, str]]:
    """Under each heading, the titles of those that have no thumbnail."""
    groups: dict[str, dict[str, str]] = {}
    heading = ""
    for name, entry in DATASETS.items():
        if heading := MENU_HEADINGS.get(name, heading):
            groups.setdefault(heading, {})[name] = entry.title
    return groups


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


def _thumbnail(name: str) -> list[tuple[float, float, int]]:
    """Points in a box from 0 to 1, with y downward."""
    dataset = make_dataset(name)
    X, y = dataset.X[:THUMBNAIL_POINTS], dataset.y[:THUMBNAIL_POINTS]
    placed = (X - X.min(axis=0)) / (X.max(axis=0) - X.min(axis=0))
    return [(x1, 1 - x2, label) for (x1, x2), label in zip(placed.tolist(), y.tolist(), strict=True)]
