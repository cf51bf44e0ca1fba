"""The Bokeh figure: empty layers, in pixels, which the player fills. See `static/js/picture/canvas.js`."""

from typing import Any

from bokeh.core.property.vectorization import field, value
from bokeh.embed import json_item
from bokeh.models import ColumnDataSource, GlyphRenderer, MultiLine, MultiPolygons, Plot, Range1d, Scatter, Text
from bokeh.models.glyph import Glyph


def _from_columns(*names: str) -> dict[str, Any]:
    """Each property reads the column of its own name."""
    return {name: field(name) for name in names}


AREAS = (MultiPolygons, ("xs", "ys", "fill_color", "fill_alpha"), {"line_color": None})
LINES = (
    MultiLine,
    ("xs", "ys", "line_color", "line_width", "line_alpha", "line_dash"),
    {"line_join": "round"},
)
MARKS = (
    Scatter,
    ("x", "y", "marker", "size", "fill_color", "fill_alpha", "line_color", "line_width"),
    {},
)
RINGS = (Scatter, ("x", "y"), {"fill_color": None})
TEXTS = (
    Text,
    ("x", "y", "text", "text_color", "text_font_size", "text_font_style", "text_align", "background_fill_alpha"),
    {
        "text_font": value("Inter, sans-serif"),
        "text_baseline": "middle",
        "background_fill_color": "white",
        "padding": (3, 0),
    },
)

# From the back to the front. Overlays repaint without the layers below them.
LAYERS = {
    "grid": (LINES, "underlay"),
    "ticks": (TEXTS, "underlay"),
    "areas": (AREAS, "overlay"),
    "lines": (LINES, "overlay"),
    "points": (MARKS, "overlay"),
    "rings": (RINGS, "overlay"),
    "arrows": (LINES, "overlay"),
    "marks": (MARKS, "overlay"),
    "labels": (TEXTS, "overlay"),
}


def figure_json() -> dict[str, Any]:
    plot = Plot(
        x_range=Range1d(0, 1),
        y_range=Range1d(1, 0),
        sizing_mode="stretch_both",
        min_border=0,
        toolbar_location=None,
        context_menu=None,
        outline_line_color=None,
        background_fill_color="white",
        border_fill_color="white",
        lod_threshold=None,
    )
    for name, ((kind, columns, fixed), level) in LAYERS.items():
        glyph: Glyph = kind(**_from_columns(*columns), **fixed)
        source = ColumnDataSource({column: [] for column in columns})
        renderer = GlyphRenderer(name=name, glyph=glyph, data_source=source, level=level)
        renderer.update(selection_glyph=None, nonselection_glyph=None, muted_glyph=None)
        plot.renderers.append(renderer)  # pyright: ignore
    return dict(json_item(plot))
