"""Widgets and other param references as a Lab's values.

A reference sets its parameter whenever it changes. A widget is also moved when the lab changes that
parameter, or else a slider for w₁ would be left behind by training.
"""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import param
from panel.widgets import WidgetBase
from param.parameterized import Parameters, transform_reference

from .assigning import LIVE, read

# A browser takes as long to move a slider as to paint the figure.
WIDGET_INTERVAL = 0.1  # seconds
# The value of a reference that has yet to give one, such as a generator.
PENDING = object()
# Param follows the references on this separate object. On the Lab, training would end each link by assigning.
Sources: Any = param.parameterized_class(
    "Sources", {name: param.Parameter(PENDING, allow_refs=True, nested_refs=True) for name in LIVE}
)


class Link(NamedTuple):
    reference: Any
    sources: param.Parameterized  # of all the references that were given with it, which change as one


class Links:
    def __init__(self) -> None:
        self._links: dict[str, Link] = {}
        self._is_moving_widgets, self._moved_at = False, 0.0

    @property
    def references(self) -> dict[str, Any]:
        return {name: link.reference for name, link in self._links.items()}

    @contextmanager
    def following(
        self, given: Mapping[str, Any], lab: Any, assign: Callable[[dict[str, Any]], None]
    ) -> Iterator[dict[str, Any]]:
        """Yields the current values, and links the references unless the block raises.

        As anywhere in param, assigning a plain value ends a link, unless it is the value that the lab has.
        """
        sources = Sources(**given)
        now = {name: getattr(sources, name) for name in given}
        new = {name: Link(given[name], sources) for name in given if now[name] is not given[name]}
        dropped = {
            name: self._links.pop(name)
            for name in given.keys() & self._links
            if name in new or not _is_same(name, now[name], getattr(lab, name))
        }
        try:
            yield {name: value for name, value in now.items() if value is not PENDING}
        except BaseException:
            new, dropped = dropped, new
            raise
        finally:
            self._links |= new
            for name, link in dropped.items():
                setattr(link.sources, name, PENDING)
        if new:
            sources.param.watch(partial(self._follow, assign), list(new), onlychanged=False)

    def move_widgets(self, lab: Any, may_wait: bool = False) -> None:
        """A widget that cannot hold the value stays where it is, as a slider for w₁ does under a network."""
        if may_wait and time.monotonic() < self._moved_at + WIDGET_INTERVAL:
            return
        self._moved_at = time.monotonic()
        was_moving, self._is_moving_widgets = self._is_moving_widgets, True
        try:
            for name, reference in self.references.items():
                widget, value = _widget_of(reference), getattr(lab, name)
                if widget is not None and value is not None and not _is_same(name, widget.value, value):
                    with suppress(ValueError):
                        widget.value = value
        finally:
            self._is_moving_widgets = was_moving

    def _follow(self, assign: Callable[[dict[str, Any]], None], *events: Any) -> None:
        linked = (event for event in events if event.name in self._links)
        values = {event.name: event.new for event in linked if self._links[event.name].sources is event.obj}
        if values and not self._is_moving_widgets:
            assign(values)


def _widget_of(reference: Any) -> Any:
    """The widget that a reference is, or is the value of."""
    source = transform_reference(reference)
    is_value = isinstance(source, param.Parameter) and source.name == "value"
    return source.owner if is_value and isinstance(source.owner, WidgetBase) else None


def _is_same(name: str, one: Any, other: Any) -> bool:
    """Whether both are one value of this parameter, as "on" and True are.

    The lab rounds off a slider's 0.30000000000000004. Sending that back would undo the rest of the drag.
    """
    try:
        one, other = read(name, one), read(name, other)
    except ValueError:
        return False
    return math.isclose(one, other) if type(one) is type(other) is float else one == other


class AtomicUpdates(Parameters):
    """Makes a Lab's `param.update` one change. Param's own assigns one value after another."""

    def update(self, given: Any = (), /, **more: Any) -> Any:
        """As in param, `with lab.param.update(…):` restores the values and the links afterwards."""
        lab: Any = self.self
        values = dict(given, **more)
        before = {name: getattr(lab, name) for name in values if name in self}
        links = {name: link for name, link in lab._links.references.items() if name in values}
        lab._assign(values)
        restorer = ExitStack()
        restorer.callback(lab._assign, links)
        restorer.callback(lab._assign, before)
        return restorer


class ParamNamespace:
    """Replaces the descriptor `param`, so that a Lab's is an `AtomicUpdates`."""

    def __get__(self, lab: Any, cls: type) -> Any:
        return (
            vars(param.Parameterized)["param"].__get__(None, cls) if lab is None else AtomicUpdates(cls, lab)
        )
