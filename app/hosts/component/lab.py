"""`Lab`: the whole lab as a Panel component, with live parameters."""

import threading
import warnings
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakSet

import numpy as np
from bokeh.plotting import figure
from panel.viewable import Layoutable, Viewer
from param import Integer, Number, String
from param.parameterized import batch_call_watchers, edit_constant, resolve_value

from ...experiment.settings.parameters import InputError, without
from ...experiment.settings.settings import ALIASES, START_SETTINGS, Settings
from ...experiment.settings.view import View
from ...experiment.wording.endings import ending_in_words
from . import moves
from .assigning import (
    KEYWORDS_ONLY,
    LIVE,
    Switches,
    check_assignable,
    first_state,
    for_python,
    read,
    with_values,
)
from .clock import TICK, Clock
from .figure import LiveFigure, LossFigure
from .links import Links, ParamNamespace
from .pages import Message, NotebookFrame, Pages, PanelFrame, height_in_marimo
from .picture import PictureFigure
from .state import Progress, State

FIGURES = {"picture": PictureFigure, "loss": LossFigure}
MOST_CURVE_ROWS = 512
# The range of a stock slider made with `from_param`.
SLIDERS = {"lr": (0.01, 2, 0.01)} | dict.fromkeys(without(START_SETTINGS, ["weights"]), (-3, 3, 0.01))


class Lab(Viewer, Switches, Settings, View):
    """Takes any setting or view parameter, and points as `X=` and `y=`, or as `data=`, a DataFrame or a path.

    Each of them is also a live parameter, which takes a widget or any other param reference as its value.
    `w1`, `w2`, `b` and `weights` are the weights on screen.
    With `history=`, a list of (w1, w2, b), it plays those weights instead of training.
    """

    wrong = Integer(None, constant=True, doc="The training points that are misclassified. None for a number.")
    rmse = Number(None, constant=True, doc="For a number, its RMSE on the training points.")
    r2 = Number(None, constant=True, doc="For a number, its R² on the training points.")
    updates = Integer(constant=True, doc="The number of updates made.")
    visits = Integer(constant=True, doc="The number of points visited.")
    phase = Integer(constant=True, doc="With `ask`, 1 once a step has shown the point, and 2 the verdict.")
    status = String(None, constant=True, doc="Why the run ended, or None before its end.")

    param: Any = ParamNamespace()

    def __init__(self, *, history: Any = None, **given: Any) -> None:
        super().__init__()
        for name, (low, high, step) in SLIDERS.items():
            self.param[name].softbounds, self.param[name].step = (low, high), step
        layout = {name: given.pop(name) for name in Layoutable.param if name in given}
        sizing = "fixed" if "width" in layout else "stretch_width"
        self._layout = {"height": 680, "sizing_mode": sizing} | layout
        # A notebook may deliver the page's messages on another thread than the cell's.
        self._lock = threading.RLock()
        self._transports: WeakSet[Pages] = WeakSet()
        self._figures: WeakSet[LiveFigure] = WeakSet()
        self._notebook_frame: NotebookFrame | None = None
        self._links = Links()
        self._revision = 0
        # The page that made the latest change, and the revision that it still knows.
        self._last_reporter: tuple[str, int] | None = None
        self._lesson_text: str | None = None  # of a lesson file that was opened on the page
        # What plays the run: Python's clock, or the page on which Train was pressed.
        self._player: Clock | str | None = None

        given = {ALIASES.get(name, name): value for name, value in given.items()}
        live = {name: given.pop(name) for name in LIVE if name in given}
        with self._links.following(live, self, self._follow_links) as values:
            playing = values.pop("playing", None)
            state, notes = first_state(given | values, history)
            #: Sentences on what was chosen for the user, such as the columns of a table.
            self.notes = notes
            # The page writes the experiment's notes itself, so it is sent only those on reading a file.
            on_reading = notes if "data" in given else []
            self._file_notes = [note for note in on_reading if note not in state.experiment.notes]
            self._state = state
            self._set({"playing": playing or False}, is_new=True)
        self._links.move_widgets(self)

    def step(self) -> None:
        """Does what the page's Step does."""
        self._move(moves.step)

    def train(self) -> None:
        """Trains to the run's end, and returns at once. The page then plays the way there."""
        self._move(moves.train, plays=True)

    def reset(self) -> None:
        """Goes back to the starting weights."""
        with self._lock:
            self._publish(moves.reset(self._state), None)

    @property
    def scores(self) -> dict[str, Any]:
        """`train` and `test`, as `train` reports them, for the weights on screen."""
        return self._state.scores

    @property
    def curves(self) -> dict[str, list[float]]:
        """The columns `update`, `loss` and `test_loss` so far. A long run is thinned evenly."""
        with self._lock:
            return self._state.curves(MOST_CURVE_ROWS)

    @property
    def ending(self) -> str:
        """Why the run ended, in the page's words. It is empty before the end."""
        with self._lock:
            state = self._state
            if not state.progress.status:
                return ""
            return ending_in_words(state.experiment.scene, state.run, state.chunk, state.threshold)

    def figure(self, kind: str = "picture", **options: Any) -> figure:
        """A new Bokeh figure that follows this lab. The options are those of `bokeh.plotting.figure`."""
        if kind not in FIGURES:
            raise InputError(f"A figure is {' or '.join(map(repr, FIGURES))}, not {kind!r}.")
        with self._lock:
            live = FIGURES[kind](self._state, options)
            self._figures.add(live)
        return live.figure

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(self, "_state") and (name in LIVE or name in ALIASES or name in KEYWORDS_ONLY):
            return self._assign({name: value})
        return super().__setattr__(name, value)

    def __repr__(self) -> str:
        score = f"{self.wrong} wrong" if self.rmse is None else f"RMSE {self.rmse:.4g}"
        return f"<Lab: {score} after {self.updates} updates>"

    __str__ = __repr__

    def __panel__(self) -> PanelFrame:
        frame = PanelFrame(self, **self._layout)
        self._transports.add(frame.pages)
        return frame

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        self._notebook_frame = self._notebook_frame or self._new_frame(resolve_value(self._layout["height"]))
        return self._notebook_frame._repr_mimebundle_()

    def _display_(self) -> NotebookFrame:
        """For marimo, which closes a widget whenever the cell that made it runs again."""
        return self._new_frame(height_in_marimo(resolve_value(self._layout["height"])))

    def _new_frame(self, height: int) -> NotebookFrame:
        frame = NotebookFrame(self, resolve_value(self._layout.get("width")), height)
        self._transports.add(frame.pages)
        return frame

    def _assign(self, given: Mapping[str, Any]) -> None:
        """One change. If any value is refused, nothing changes."""
        given = {ALIASES.get(name, name): value for name, value in given.items()}
        others = without(given, LIVE)
        for name, value in others.items():
            check_assignable(self, name, value)
        live = without(given, others)
        with self._lock, batch_call_watchers(self):
            with self._links.following(live, self, self._follow_links) as values:
                self._set(values)
            # Even a value that has not changed is set, which `param.trigger` relies on.
            for name in given:
                super().__setattr__(name, others.get(name, getattr(self, name)))
            self._links.move_widgets(self)

    def _follow_links(self, values: dict[str, Any]) -> None:
        """A widget whose value is refused goes back."""
        with self._lock:
            try:
                self._set(values)
            finally:
                self._links.move_widgets(self)

    def _set(self, given: Mapping[str, Any], is_new: bool = False) -> None:
        values = {name: read(name, value) for name, value in given.items()}
        old = self._state.clamped()
        state = with_values(old, values, self._lesson_text)
        # As on the page, it keeps playing under a new rule. New points, a new start or a hand edit pause it.
        plays_on = state.experiment.scene is old.experiment.scene and state.doc["moment"] == old.doc["moment"]
        plays_on = plays_on and np.array_equal(state.progress.weights, old.progress.weights)
        player = self._player if plays_on and values.get("playing") != "off" else None
        if values.get("playing") == "on" and not player:
            self._warn_of_practice(state)
            state = moves.carry_on(state)
            player = Clock(self)
        player = player if moves.can_go_on(state) else None
        if is_new or state is not old or player is not self._player:
            self._publish(state, player)

    def _move(self, move: Callable[[State], State], **flags: bool) -> None:
        with self._lock:
            self._warn_of_practice(self._state)
            self._publish(move(self._state.clamped()), None, **flags)

    def _warn_of_practice(self, state: State) -> None:
        if state.view["practice"] == "on":
            warnings.warn("While practice is on, only the student's answers move the run on.", stacklevel=4)

    def _advance(self, frames: int, clock: Clock) -> int:
        """One tick of the clock. The pages play by themselves, so they are told only when it ends."""
        with self._lock:
            if self._player is not clock:
                return 0
            old = self._state.clamped()
            state = moves.play(old, frames, TICK)
            if state.ending:
                self._publish(state, None, plays=True)
            else:
                self._adopt(state, clock)
            return state.doc["moment"]["frame"] - old.doc["moment"]["frame"]

    def _is_behind(self) -> bool:
        with self._lock:
            return any(live.is_behind for live in self._figures)

    def _pause(self) -> None:
        self._follow_links({"playing": False})

    def _publish(self, state: State, player: Clock | str | None, **flags: bool) -> None:
        """Adopts a change that was made in Python, and sends it to the pages."""
        self._revision, self._last_reporter = self._revision + 1, None
        self._tell_pages(self._message(state, player) | flags)
        self._adopt(state, player)

    def _adopt(self, state: State, player: Clock | str | None) -> None:
        """Makes it the lab's state. Watchers are called only once the parameters and figures all have it."""
        values = for_python(state.view | state.settings | state.weights | state.results)
        earlier, self._state, self._player = self._player, state, player
        if isinstance(earlier, Clock) and earlier is not player:
            earlier.stop()
        if isinstance(player, Clock) and earlier is not player:
            player.start()
        for live in list(self._figures):
            live.follow(state)
        with batch_call_watchers(self):
            with edit_constant(self):
                for name, value in (values | {"playing": player is not None}).items():
                    if value != getattr(self, name):
                        super().__setattr__(name, value)
            self._links.move_widgets(self, may_wait=isinstance(earlier, Clock) and earlier is player)

    def _message(self, state: State, player: Clock | str | None) -> Message:
        return {
            "kind": "document",
            "doc": state.doc,
            "revision": self._revision,
            "lessonText": self._lesson_text if state.view["lesson"] == "own" else None,
            "pauses": player is None,
            "playsOn": isinstance(player, Clock),
        }

    def _tell_pages(self, message: Message, but: str | None = None) -> None:
        for pages in list(self._transports):
            pages.tell(message, but)

    def _first_message(self) -> Message:
        with self._lock:
            extras = {"opened": self._state.recording, "notes": self._file_notes}
            return self._message(self._state, self._player) | extras

    def _take_report(self, report: Message, page: str) -> None:
        """Adopts what a page shows. If its document has no "points", they are unchanged."""
        with self._lock:
            # Python or another page has changed something since, and this page is about to show that.
            if report["revision"] != self._revision and (page, report["revision"]) != self._last_reporter:
                return
            old, sent = self._state, report["progress"]
            progress = Progress(**sent | {"weights": np.array(sent["weights"], float)})
            state = old.as_reported({"points": old.doc["points"]} | report["doc"], progress)
            player = page if report["isPlaying"] else None
            if player and isinstance(self._player, Clock):
                if state.has_run_of(old):
                    state = state.at(**old.doc["moment"])
                player = self._player
            self._lesson_text = report.get("lessonText")
            if report["isAtRest"]:
                self._revision, self._last_reporter = self._revision + 1, (page, report["revision"])
                self._tell_pages(self._message(state, None), but=page)
            self._adopt(state, player)

    def _take_goodbye(self, page: str) -> None:
        if self._player == page:
            self._pause()
