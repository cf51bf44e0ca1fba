"""`Lab.figure`: an ordinary Bokeh figure, whose glyphs follow a Lab."""

import asyncio
from contextlib import suppress
from typing import Any, cast

import panel as pn
from bokeh.models import ColumnDataSource, Legend, Range1d, SetValue
from bokeh.plotting import figure

from .state import State

INK, OXBLOOD, TEAL = "#22272f", "#7b1e2b", "#0a7062"
DRAWS_PER_RECEIPT, MOST_UNREAD = 3, 6
MOST_LOSSES = 128
UNTIL_DRAWN = (
    "<style>.lab-until-drawn:has(~ * [data-root-id] > *) {display: none}</style>"
    '<p class="lab-until-drawn">This figure needs Bokeh\'s scripts. With no network, run '
    "<code>import panel as pn; pn.extension(inline=True)</code> and then this cell again.</p>"
)


class LiveFigure:
    _loads_scripts = False

    def __init__(self, state: State, options: dict[str, Any]) -> None:
        sizing = "fixed" if "width" in options else "stretch_width"
        defaults = {"height": 520, "sizing_mode": sizing, "tools": "pan,wheel_zoom,save,reset"}
        plot: Any = figure(**defaults | options)
        self.figure, self._state, self._is_scheduled = plot, state, False
        self._legend: Any = Legend(location="center", border_line_color=None, margin=0, spacing=12, ncols=3)
        plot.add_layout(self._legend, "above")
        plot.axis.axis_label_text_font_style = "normal"
        plot.axis.axis_label_text_font_size = plot.axis.major_label_text_font_size = "16px"
        self._legend.label_text_font_size = "16px"
        plot.toolbar.logo = None
        # A Lab holds this object weakly, so it lasts as long as the Bokeh figure does.
        plot._follower, plot._repr_mimebundle_ = self, self._in_a_notebook

        # Draws would pile up in a slow browser. So the browser reports how many it has drawn, in a Range1d.
        self._drawn, self._receipt = 0, Range1d(name="receipt")
        self._copy: Any = SetValue(obj=self._receipt, attr="start", value=0)
        self._sent = Range1d(js_property_callbacks={"change:start": [self._copy]})
        self._legend.tags = [self._sent]

    @property
    def is_behind(self) -> bool:
        """Only this session's browser is waited for, and only once it has answered."""
        read: Any = self._receipt.start
        return self.figure.document is pn.state.curdoc and 0 < read <= self._drawn - MOST_UNREAD

    def follow(self, state: State) -> None:
        self._state, document = state, self.figure.document
        is_held = document and document is pn.state.curdoc and document.callbacks.hold_value
        if document and document.session_context and not is_held:
            # Unless it is held, a served document may change only in its own callbacks.
            if not self._is_scheduled:
                self._is_scheduled = True
                document.add_next_tick_callback(self._draw_at_once)
            return
        self._draw_and_count()
        if not self._is_scheduled:
            self._push()

    def _push(self) -> None:
        """In a notebook, Panel holds back changes to a Bokeh model until they are pushed."""
        self._is_scheduled = False
        for view, _, document, comm in list[Any](pn.state._views.values()):
            if comm and document is self.figure.document:
                if comm._comm:
                    pn.io.push_notebook(view)
                else:
                    # The browser has yet to show it. Panel's own retries could arrive out of order.
                    with suppress(RuntimeError):
                        asyncio.get_running_loop().call_later(0.2, self._push)
                        self._is_scheduled = True

    def _in_a_notebook(self, include: Any = None, exclude: Any = None) -> Any:
        """As a cell's last line, the figure needs no set-up line.

        Then each output loads Bokeh's scripts, since the first output is lost when its cell runs again.
        """
        if LiveFigure._loads_scripts or not pn.extension._loaded:
            LiveFigure._loads_scripts = True
            pn.extension()
        data, metadata = cast(Any, pn.pane.Bokeh(self.figure)._repr_mimebundle_(include, exclude))
        return data | {"text/html": UNTIL_DRAWN + data["text/html"]}, metadata

    def _draw_at_once(self) -> None:
        """In one message, so that the rings and the line never disagree."""
        self._is_scheduled = False
        with pn.io.unlocked():
            self._draw_and_count()

    def _draw_and_count(self) -> None:
        self._draw()
        if self.figure.document and self.figure.document.session_context:
            self._drawn += 1
            if self._drawn % DRAWS_PER_RECEIPT == 0:
                self._copy.value = self._sent.start = self._drawn

    def _draw(self) -> None:
        raise NotImplementedError


class LossFigure(LiveFigure):
    def __init__(self, state: State, options: dict[str, Any]) -> None:
        super().__init__(state, {"height": 320, "x_axis_label": "update", "y_axis_label": "loss"} | options)
        self._source = ColumnDataSource({"update": [], "loss": [], "test_loss": []}, syncable=False)
        line = {"x": "update", "source": self._source, "line_width": 3}
        self.figure.line(y="loss", name="loss", legend_label="training", color=OXBLOOD, **line)
        self.figure.line(
            y="test_loss", name="test_loss", legend_label="test", color=TEAL, line_dash="dashed", **line
        )
        self._test_item = self._legend.items[-1]
        self._draw()

    def _draw(self) -> None:
        self._source.data = {**self._state.curves(MOST_LOSSES)}
        self._test_item.visible = bool(len(self._state.experiment.scene.test))
