"""`Lab.figure()`: the points and the boundary."""

from typing import Any

import numpy as np
from bokeh.core.property.vectorization import value
from bokeh.models import ColorBar, ColumnDataSource, CustomJS, LegendItem, LinearColorMapper, PlainText, Title
from bokeh.palettes import viridis

from ....models.engine.frames import WEIGHTS
from ...experiment.scene import Scene
from .figure import INK, OXBLOOD, LiveFigure
from .plane import BANDS, Columns, Plane
from .state import State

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
TRAIL_LINES, CURVED_TRAIL_LINES = 16, 4
SHORT_ARRAY = 64
CROWD = 1000  # points
NO_PLANE = "These points are pictures,\nso there is no plane to draw."
SLICE = "A slice, with the other inputs\nat their means. So a point can\nlook wrong and be right."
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


class PictureFigure(LiveFigure):
    def __init__(self, state: State, options: dict[str, Any]) -> None:
        super().__init__(
            state, {"x_axis_label": PlainText(text=""), "y_axis_label": PlainText(text="")} | options
        )
        plot = self.figure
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
        # Ranges that the user has panned follow the points no more, until the plot is reset.
        self._sources["window"].js_on_change("data", CustomJS(args={"plot": plot}, code="plot.reset.emit()"))
        self._note = Title(name="note", **TEXT)
        self._colors: Any = ColorBar(color_mapper=LinearColorMapper(palette=BAND_COLORS), width=16, title="y")
        plot.add_layout(self._note, "above")
        plot.add_layout(self._colors, "right")
        self._scene: Scene | None = None
        self._plane: Plane | None = None
        self._trail: dict[tuple[bytes, str, float], Columns] = {}
        self._draw()

    def _draw(self) -> None:
        state = self._state
        scene, threshold = state.experiment.scene, state.threshold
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
        if state.wrong_points is not None:
            self._set("rings", _coordinates(plane.places[scene.train[state.wrong_points]]))
        self._draw_trail(state, plane, threshold)

    def _draw_trail(self, state: State, plane: Plane, threshold: float) -> None:
        ghosts = {}
        for frame in state.earlier_frames(TRAIL_LINES if plane.is_straight else CURVED_TRAIL_LINES):
            rule = state.rule_of(frame)
            key = frame[WEIGHTS].tobytes(), rule.activation, threshold
            ghosts[key] = (
                self._trail[key] if key in self._trail else plane.regions(frame[WEIGHTS], rule, threshold)[0]
            )
        if list(ghosts) != list(self._trail):
            drawn = [lines for lines in ghosts.values() if lines]
            alphas = [0.1 + 0.3 * at / len(drawn) for at, lines in enumerate(drawn) for _ in lines["xs"]]
            parts = {axis: [part for lines in drawn for part in lines[axis]] for axis in LINES}
            self._set("ghosts", parts | {"alpha": alphas})
        self._trail = ghosts

    def _set_scene(self, scene: Scene) -> None:
        dataset, plot = scene.dataset, self.figure
        plane = None if dataset.image_side else Plane(scene)
        self._scene, self._plane, self._trail = scene, plane, {}
        for name in self._sources.keys() - {"window"}:
            self._set(name, {})
        self._note.text = NO_PLANE if not plane else SLICE if plane.is_slice else ""
        self._note.visible = bool(self._note.text)
        self._colors.visible = is_colored = bool(plane and plane.levels is not None and not plane.is_graph)
        plot.axis.visible = plot.grid.visible = self._legend.visible = bool(plane)
        self._set("window", _coordinates(plane.corners if plane else np.eye(2)))
        if not plane:
            return
        plot.update(match_aspect=not plane.is_graph, aspect_scale=plane.units[1] / plane.units[0])
        for axis, name in zip((plot.xaxis[0], plot.yaxis[0]), plane.axis_names, strict=True):
            # A label that the user wrote stays. In a plain string, Bokeh would read $$ as maths.
            if isinstance(axis.axis_label, PlainText):
                axis.axis_label = PlainText(text=name)

        classes, colors = plane.classes, np.take(CLASS_COLORS, plane.classes)
        markers = np.take(CLASS_MARKERS if plane.levels is None else ["circle"], classes)
        if is_colored and plane.levels is not None:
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
