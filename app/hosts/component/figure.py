"""`Lab.figure`: an ordinary Bokeh figure, whose glyphs follow a Lab."""

import asyncio
from contextlib import suppress
from typing import Any

import numpy as np
import panel as pn
from bokeh.core.property.vectorization import value
from bokeh.models import ColorBar, ColumnDataSource, Legend, LegendItem, LinearColorMapper, PlainText, Title
from bokeh.palettes import viridis
from bokeh.plotting import figure

from ....models.engine.frames import SIZE, VISITS, WEIGHTS
from ...experiment.scene import Scene
from .plane import BANDS, Columns, Plane
from .receipts import Receipts
from .state import State

INK, OXBLOOD = "#22272f", "#7b1e2b"
# As on the page, where Bokeh has the shape.
CLASSES = {
    "square": INK,
    "circle": "#d95f0e",
    "triangle": "#0a7062",
    "diamond": "#6a3d9a",
    "plus": "#0b7fb8",
    "inverted_triangle": "#8a6400",
    "star": "#c2258a",
    "square_pin": "#4d8a0e",
    "hex": "#d11f2e",
    "triangle_pin": "#2f3fc4",
}
CLASS_MARKERS, CLASS_COLORS = list(CLASSES), list(CLASSES.values())
BAND_COLORS = list(viridis(BANDS))
MOST_GHOSTS, MOST_CURVED_GHOSTS = 16, 4
SHORT_ARRAY = 64
CROWD = 1000  # points
NO_PLANE = "These points are pictures,\nso there is no plane to draw."
SLICE = "A slice: the other inputs\nare held at their means."
TEXT: dict[str, Any] = {"text_font_size": "16px", "text_color": INK, "text_font_style": "normal"}
LABEL = {"anchor": "center", "background_fill_color": "white", "padding": 2, "border_radius": 4}

# From the back to the front: each renderer's glyph, the columns that it reads, and its fixed properties.
LINES = {"xs": "xs", "ys": "ys"}
POINTS = {"x": "x", "y": "y", "marker": "marker"}
TIP = {"x": "x1", "y": "y1"}
RENDERERS: dict[str, tuple[str, dict[str, str], dict[str, Any]]] = {
    "window": ("scatter", {"x": "x", "y": "y"}, {"visible": False}),
    "shading": ("multi_polygons", LINES | {"fill_color": "color"}, {"line_color": None}),
    "ghosts": ("multi_line", LINES | {"line_alpha": "alpha"}, {"line_color": OXBLOOD, "line_width": 1.5}),
    "residuals": (
        "segment",
        {"x0": "x", "y0": "y", "x1": "x", "y1": "predicted"},
        {"line_color": OXBLOOD, "line_alpha": 0.4},
    ),
    "test_points": ("scatter", POINTS | {"line_color": "color"}, {"fill_color": "white", "line_width": 1.5}),
    "points": ("scatter", POINTS | {"fill_color": "color"}, {}),
    "rings": ("scatter", {"x": "x", "y": "y"}, {"fill_color": None, "line_color": OXBLOOD}),
    "boundary": ("multi_line", LINES, {"line_color": OXBLOOD, "line_width": 4, "line_join": "round"}),
    "arrow": (
        "segment",
        {end: end for end in ("x0", "y0", "x1", "y1")},
        {"line_color": INK, "line_width": 4},
    ),
    "arrow_head": ("scatter", TIP | {"angle": "angle"}, {"marker": "triangle", "size": 16, "color": INK}),
    "arrow_label": ("text", TIP | {"text": "label", "y_offset": "below"}, TEXT | LABEL),
}
# These read the source of another.
PARTS = {"arrow_head": "arrow", "arrow_label": "arrow"}


class LiveFigure:
    _loads_scripts = False

    def __init__(self, state: State, options: dict[str, Any]) -> None:
        defaults = {
            "height": 520,
            "sizing_mode": "fixed" if "width" in options else "stretch_width",
            "tools": "pan,wheel_zoom,save,reset",
            "x_axis_label": PlainText(text=""),
            "y_axis_label": PlainText(text=""),
        }
        plot: Any = figure(**defaults | options)
        self.figure = plot
        self._sources: dict[str, Any] = {}
        self._renderers: dict[str, Any] = {}
        for name, (glyph, columns, fixed) in RENDERERS.items():
            source = self._sources.setdefault(PARTS.get(name, name), ColumnDataSource(syncable=False))
            source.data = {**source.data} | {column: [] for column in columns.values()}
            self._renderers[name] = getattr(plot, glyph)(name=name, source=source, **columns, **fixed)
        # Bokeh keeps both axes to one scale only where it chooses the ranges itself.
        for axis, span in (("x", plot.x_range), ("y", plot.y_range)):
            if f"{axis}_range" not in options:
                span.update(renderers=[self._renderers["window"]], range_padding=0)
        self._receipts = Receipts(self._renderers["window"])
        self._note = Title(name="note", **TEXT)
        self._legend: Any = Legend(location="center", border_line_color=None, margin=0, spacing=12)
        self._colors: Any = ColorBar(color_mapper=LinearColorMapper(palette=BAND_COLORS), width=16, title="y")
        for part, side in ((self._legend, "above"), (self._note, "above"), (self._colors, "right")):
            plot.add_layout(part, side)
        plot.axis.axis_label_text_font_style = "normal"
        plot.axis.axis_label_text_font_size = plot.axis.major_label_text_font_size = "16px"
        self._legend.label_text_font_size = "16px"
        plot.toolbar.logo = None
        # The figure keeps its follower alive, and a Lab does not.
        plot._follower, plot._repr_mimebundle_ = self, self._in_a_notebook

        self._state, self._is_due = state, False
        self._scene: Scene | None = None
        self._plane: Plane | None = None
        self._ghosts: dict[tuple[bytes, str, float], Columns] = {}
        self._draw()

    @property
    def is_behind(self) -> bool:
        """Only this session's browser is waited for."""
        return self.figure.document is pn.state.curdoc and self._receipts.is_behind

    def follow(self, state: State) -> None:
        self._state, document = state, self.figure.document
        is_held = document and document is pn.state.curdoc and document.callbacks.hold_value
        if document and document.session_context and not is_held:
            # Unless it is held, a served document may change only in its own callbacks.
            if not self._is_due:
                self._is_due = True
                document.add_next_tick_callback(self._draw_at_once)
            return
        self._draw()
        if not self._is_due:
            self._push()

    def _push(self) -> None:
        """In a notebook, Panel holds back changes to a Bokeh model until they are pushed."""
        self._is_due = False
        for view, _, document, comm in list[Any](pn.state._views.values()):
            if comm and document is self.figure.document:
                if comm._comm:
                    pn.io.push_notebook(view)
                else:
                    # The browser has yet to show it. Panel's own retries could arrive out of order.
                    with suppress(RuntimeError):
                        asyncio.get_running_loop().call_later(0.2, self._push)
                        self._is_due = True

    def _in_a_notebook(self, include: Any = None, exclude: Any = None) -> Any:
        """As a cell's last line, the figure needs no set-up line.

        Then each output loads Bokeh's scripts, since the first output is lost when its cell runs again.
        """
        if LiveFigure._loads_scripts or not pn.extension._loaded:
            LiveFigure._loads_scripts = True
            pn.extension()
        return pn.pane.Bokeh(self.figure)._repr_mimebundle_(include, exclude)

    def _draw_at_once(self) -> None:
        """In one message, so that the rings and the line never disagree."""
        self._is_due = False
        with pn.io.unlocked():
            self._draw()

    def _draw(self) -> None:
        state = self._state
        scene, threshold = state.experiment.scene, state.experiment.settings.threshold
        if self.figure.document and self.figure.document.session_context:
            self._receipts.count()
        if scene is not self._scene:
            self._set_scene(scene)
        if not (plane := self._plane):
            return
        weights = state.progress.weights
        lines, areas = plane.regions(weights, state.rule, threshold)
        colors = {0: BAND_COLORS, 2: [None, OXBLOOD]}.get(plane.model.classes, CLASS_COLORS)
        self._set("boundary", lines)
        self._set("shading", areas and areas | {"color": [colors[shade] for shade in areas["shade"]]})
        self._set("arrow", plane.arrow(weights, state.rule, threshold))
        self._set("residuals", plane.residuals(weights))
        self._set("rings", _coordinates(plane.places[scene.train[state.wrong_points]]))
        self._draw_ghosts(state, plane, threshold)

    def _draw_ghosts(self, state: State, plane: Plane, threshold: float) -> None:
        ghosts = {}
        for frame in state.earlier_frames(MOST_GHOSTS if plane.is_straight else MOST_CURVED_GHOSTS):
            rule = state.run.rule_at(int(frame[VISITS] - min(1, frame[SIZE])))
            key = frame[WEIGHTS].tobytes(), rule.activation, threshold
            ghosts[key] = (
                self._ghosts[key]
                if key in self._ghosts
                else plane.regions(frame[WEIGHTS], rule, threshold)[0]
            )
        if list(ghosts) != list(self._ghosts):
            drawn = [lines for lines in ghosts.values() if lines]
            alphas = [0.1 + 0.3 * at / len(drawn) for at, lines in enumerate(drawn) for _ in lines["xs"]]
            parts = {axis: [part for lines in drawn for part in lines[axis]] for axis in LINES}
            self._set("ghosts", parts | {"alpha": alphas})
        self._ghosts = ghosts

    def _set_scene(self, scene: Scene) -> None:
        dataset, plot = scene.dataset, self.figure
        plane = None if dataset.image_side else Plane(scene)
        self._scene, self._plane, self._ghosts = scene, plane, {}
        for name in self._sources:
            self._set(name, {})
        self._note.text = NO_PLANE if not plane else SLICE if plane.is_slice else ""
        self._note.visible = bool(self._note.text)
        self._colors.visible = is_colored = bool(plane and dataset.predicts_number and not plane.is_graph)
        plot.axis.visible = plot.grid.visible = self._legend.visible = bool(plane)
        self._set("window", _coordinates(plane.corners if plane else np.eye(2)))
        if not plane:
            return
        plot.update(match_aspect=not plane.is_graph, aspect_scale=plane.units[1] / plane.units[0])
        for axis, name in zip((plot.xaxis[0], plot.yaxis[0]), plane.axis_names, strict=True):
            # A label that the user wrote stays. In a plain string, Bokeh would read $$ as maths.
            if isinstance(axis.axis_label, PlainText):
                axis.axis_label = PlainText(text=name)

        classes = np.zeros(len(dataset.y), int) if dataset.predicts_number else dataset.y
        colors, markers = (
            np.take(CLASS_COLORS, classes),
            np.take(CLASS_MARKERS, classes + dataset.predicts_number),
        )
        if is_colored:
            colors = np.take(BAND_COLORS, np.digitize(dataset.y, plane.levels[1:-1]))
            self._colors.color_mapper.update(low=plane.levels[0], high=plane.levels[-1])
            self._colors.title = PlainText(text=dataset.target_name)
        size = 22 if len(classes) <= 8 else float(np.clip(80 / len(classes) ** 0.39, 4, 14))
        for name, rows in (("points", scene.train), ("test_points", scene.test)):
            looks = {
                "color": colors[rows].tolist(),
                "marker": markers[rows].tolist(),
                "label": dataset.y[rows],
            }
            self._set(name, _coordinates(plane.places[rows]) | looks)
            self._renderers[name].glyph.size = size
        self._renderers["points"].glyph.line_color = "white" if len(classes) < CROWD else None
        self._renderers["rings"].glyph.update(size=1.9 * size, line_width=min(2, size / 6))
        self._renderers["shading"].glyph.fill_alpha = 0.45 if is_colored else 0.12
        self._set_legend(scene)

    def _set_legend(self, scene: Scene) -> None:
        """Items that the user has added stay."""
        points, names = self._renderers["points"], scene.dataset.class_names
        firsts = zip(*np.unique(scene.problem.y, return_index=True), strict=True) if names else ()
        items = [LegendItem(label=value(names[one]), renderers=[points], index=int(at)) for one, at in firsts]
        items += [item for item in self._legend.items if item.renderers != [points]]
        self._legend.update(items=items, ncols=3 if len(items) <= 3 else 5)

    def _set(self, name: str, columns: Columns) -> None:
        """No columns empty the source. Only a change is sent to the browser."""
        source = self._sources[name]
        if columns.get("xs", columns) or any(map(len, source.data.values())):
            source.data = {column: [] for column in source.data} | {
                name: _sent(column) for name, column in columns.items()
            }


def _sent(column: Any) -> Any:
    """Each array costs two more frames on the websocket, so a short one goes as a list."""
    if isinstance(column, list):
        return [_sent(part) for part in column]
    return column.tolist() if isinstance(column, np.ndarray) and len(column) <= SHORT_ARRAY else column


def _coordinates(places: Any) -> Columns:
    return {"x": places[:, 0].copy(), "y": places[:, 1].copy()}
