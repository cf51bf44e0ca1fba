"""The page's HTML. It is the same for every visitor, so it is rendered once."""

from functools import cache
from typing import Any

import bokeh
import jinja2
import param
from bokeh.util.paths import static_path
from markupsafe import Markup

from ...datasets import DATASETS, make_dataset
from ...datasets.dataset import MAX_POINTS
from ...datasets.files import MAX_BYTES
from ..document import FORMAT, MAX_PINS, VERSION
from ..lessons import built_in_lessons
from ..parameters import declared
from ..scene import SCENE_SETTINGS
from ..settings import RULE_SETTINGS, WEIGHT_SETTINGS, Settings
from ..view import LINES, SHEETS, TABS, View
from . import assets
from .figure import figure_json

THUMBNAILS = ("diagonal", "or", "xor", "blobs")
THUMBNAIL_POINTS = 40

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__ or "", "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def page_template() -> jinja2.Template:
    """Panel fills in the one thing that differs between visitors: the session's token."""
    before, after = _render(recording=None).split("<!-- token -->")
    token = '<meta name="bokeh-token" content="{{ doc.token }}">'
    return jinja2.Environment().from_string(
        "{{ before }}" + token + "{{ after }}", {"before": before, "after": after}
    )


def full_template() -> jinja2.Template:
    return _templates.get_template("full.html")


def replay_page(recording: dict[str, Any]) -> str:
    bokeh_source = (static_path() / "js" / "bokeh.min.js").read_text(encoding="utf-8")
    return _render(recording, bokeh_script=Markup(f"<script>{bokeh_source}</script>"))


def _render(recording: dict[str, Any] | None, **more: Any) -> str:
    return _templates.get_template("page.html").render(_context() | more, recording=recording)


@cache
def _context() -> dict[str, Any]:
    parameters = {"setting": declared(Settings), "view": declared(View)}
    return {
        "bokeh_script": Markup('<script src="static/js/bokeh.min.js?v={}"></script>').format(
            bokeh.__version__
        ),
        "import_map": assets.import_map(),
        "styles": Markup(assets.styles()),
        "font_face": Markup(assets.font_face()),
        "controls": {
            kind: {name: _control(parameter) for name, parameter in group.items()}
            for kind, group in parameters.items()
        },
        "thumbnails": {name: _thumbnail(name) for name in THUMBNAILS},
        "datasets": {name: entry.title for name, entry in DATASETS.items()},
        "lessons": {name: lesson.title for name, lesson in built_in_lessons().items()},
        "tabs": TABS,
        "sheets": SHEETS,
        "lines": LINES,
        "config": {
            "format": FORMAT,
            "version": VERSION,
            "figure": figure_json(),
            "viewDefaults": {name: parameter.default for name, parameter in parameters["view"].items()},
            "ruleSettings": RULE_SETTINGS,
            "sceneSettings": SCENE_SETTINGS,
            "weightSettings": [*WEIGHT_SETTINGS.values(), "b"],
            "maxPoints": MAX_POINTS,
            "maxBytes": MAX_BYTES,
            "maxPins": MAX_PINS,
        },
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


def _thumbnail(name: str) -> list[tuple[float, float, int]]:
    """Points in a box from 0 to 1, with y downward."""
    dataset = make_dataset(name)
    X, y = dataset.X[:THUMBNAIL_POINTS], dataset.y[:THUMBNAIL_POINTS]
    placed = (X - X.min(axis=0)) / (X.max(axis=0) - X.min(axis=0))
    return [(x1, 1 - x2, label) for (x1, x2), label in zip(placed.tolist(), y.tolist(), strict=True)]
