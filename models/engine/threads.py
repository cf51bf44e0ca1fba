"""Keeps NumPy's matrix products on one thread.

The products here are small. Where the cores are busy, threads that wait for each other make them up to a
hundred times as slow.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@contextmanager
def one_thread() -> Iterator[None]:
    """Also a decorator. The limit is for the whole process, so only the outermost use restores it."""
    counts = [(library, count) for library in _libraries() if (count := library.num_threads or 1) > 1]
    for library, _ in counts:
        library.set_num_threads(1)
    try:
        yield
    finally:
        for library, count in counts:
            library.set_num_threads(count)


@cache
def _libraries() -> list[Any]:
    if sys.platform == "emscripten":
        return []  # In a browser, Python has one thread.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers
