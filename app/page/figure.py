"""The Bokeh figure: empty glyphs, in pixels, which the player fills. See `static/js/drawing/canvas.js`."""

from typing import Any

from bokeh.core.property.vectorization import field, value
from bokeh.embed import json_item
from bokeh.models import ColumnDataSource, GlyphRenderer, MultiLine, Plot, Range1d, Scatter, Text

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


def figure_json() -> dict[str, Any]:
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
