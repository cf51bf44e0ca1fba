"""A search that may take long is a generator. Its caller may pause it, or drop it, at each `yield`."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def finished(steps: Generator[Any, None, T], on_step: Callable[[Any], None] = lambda yielded: None) -> T:
    while True:
        try:
            on_step(next(steps))
        except StopIteration as end:
            return end.value
