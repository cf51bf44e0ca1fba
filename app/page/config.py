"""What the page's scripts are told once: Python's tables and limits, and the Bokeh figure."""

import re
from dataclasses import asdict
from operator import attrgetter
from typing import Any

from bokeh.core.property.vectorization import field, value
from bokeh.embed import json_item
from bokeh.models import ColumnDataSource, GlyphRenderer, MultiLine, Plot, Range1d, Scatter, Text

from ...datasets.dataset import MAX_POINTS
from ...datasets.files.limits import MAX_BYTES
from ...models.losses import LOSSES
from ...models.optimizers import OPTIMIZERS
from ...models.penalties import PENALTIES
from ..experiment.document.changes import MEASURED_DATASETS
from ..experiment.document.document import FORMAT, MAX_PINS, VERSION
from ..experiment.settings import consequences
from ..experiment.settings.books import BOOKS
from ..experiment.settings.parameters import MAX_LAYERS, MAX_UNITS, declared
from ..experiment.settings.settings import RULE_SETTINGS, START_SETTINGS, Settings
from ..experiment.settings.view import OPTIONS, View
from ..experiment.wording.notation import NOTATIONS

# From the back to the front: each glyph, the properties that it reads from columns, and its fixed ones.
GLYPHS: dict[str, tuple[Any, tuple[str, ...], dict[str, Any]]] = {
    "grid": (MultiLine, ("xs", "ys", "line_color", "line_width"), {}),
    "ticks": (
        Text,
        ("x", "y", "text", "text_color", "text_font_size", "text_align"),
        {"text_font": value("Inter, sans-serif"), "text_baseline": "middle"},
    ),
    "points": (Scatter, ("x", "y", "marker", "angle", "size", "fill_color", "line_color", "line_width"), {}),
}


def page_config() -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "figure": figure_json(),
        "viewDefaults": {name: parameter.default for name, parameter in declared(View).items()},
        "ruleSettings": RULE_SETTINGS,
        "consequences": {name: asdict(one) for name, one in consequences.CONSEQUENCES.items()},
        "sceneSettings": consequences.SCENE_SETTINGS,
        "fittedSettings": consequences.FITTED_TO_MEASUREMENTS,
        "measuredDatasets": MEASURED_DATASETS,
        "weightSettings": list(START_SETTINGS),
        "penalties": _sent(PENALTIES, "title", "symbol", "formula", "slope_formula", "has_corner"),
        "losses": _sent(LOSSES, "activation", "label", "head.is_plain"),
        "optimizers": _sent(OPTIMIZERS, "title", "remembers", "formulas", "is_plain"),
        "options": {
            kind: {name: vars(one) for name, one in table.items()} for kind, table in OPTIONS.items()
        },
        "notations": {name: vars(notation) for name, notation in NOTATIONS.items()},
        "optionWords": {
            name: {value: words for words, value in Settings.param[name].get_range().items()}
            for name in ("dataset", "activation", "tie", "order")
        },
        "labels": {name: parameter.label for name, parameter in declared(Settings).items()},
        "books": {name: book.settings for name, book in BOOKS.items()},
        "maxPoints": MAX_POINTS,
        "maxBytes": MAX_BYTES,
        "maxLayers": MAX_LAYERS,
        "maxUnits": MAX_UNITS,
        "maxPins": MAX_PINS,
    }


def _sent(table: dict[str, Any], *fields: str) -> dict[str, dict[str, Any]]:
    """These fields of each entry, under their names in JavaScript."""
    keys = {re.sub(r".*\.|_(.)", lambda found: (found[1] or "").upper(), field): field for field in fields}
    return {name: {key: attrgetter(keys[key])(entry) for key in keys} for name, entry in table.items()}


def figure_json() -> dict[str, Any]:
    """Empty glyphs, in pixels, which `static/js/drawing/canvas.js` fills."""
    renderers: list[Any] = [
        GlyphRenderer(
            name=name,
            glyph=glyph(**{column: field(column) for column in columns}, **fixed),
            data_source=ColumnDataSource({column: [] for column in columns}),
            selection_glyph=None,
            nonselection_glyph=None,
        )
        for name, (glyph, columns, fixed) in GLYPHS.items()
    ]
    plot = Plot(
        renderers=renderers,
        x_range=Range1d(start=0, end=1),
        y_range=Range1d(start=1, end=0),
        sizing_mode="stretch_both",
        min_border=0,
        toolbar_location=None,
        context_menu=None,
        outline_line_color=None,
        lod_threshold=None,
    )
    item: Any = json_item(plot)
    # Bokeh lists every model that Panel has defined in this process, and the figure uses none.
    item["doc"].pop("defs", None)
    return item
