"""Calling a student's code, and saying which of their lines broke it."""

import io
import linecache
import site
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from types import FrameType
from typing import Any
from warnings import catch_warnings

import numpy as np

from ....models.arithmetic import Floats

Locals = dict[str, Any]
Call = Callable[[], Any]

PACKAGE = __name__.partition(".")[0]
LIBRARY_FOLDERS = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    "<frozen",
)


class CodeError(Exception):
    """The student's code gave no usable weights. The message is for the student."""


def result_of(call: Call, shapes: str = "") -> Any:
    """`shapes` is a sentence on what the code was given, for the errors that a wrong shape causes."""
    try:
        with np.errstate(all="ignore"):
            return call()
    except CodeError:
        raise
    except (Exception, SystemExit) as error:
        places = [place for place in traceback.walk_tb(error.__traceback__) if is_students(place[0])]
        line = _source_line(*places[-1]) if places else ""
        note = f"\n{shapes}" if shapes and isinstance(error, ValueError | IndexError | TypeError) else ""
        raise CodeError(f"Your code raised {type(error).__name__}: {error}{note}{line}") from error


@contextmanager
def silenced() -> Iterator[None]:
    """For code that is called many times over, whose printing would bury the result."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), catch_warnings(action="ignore"):
        yield


def require_finite(weights: Floats, call: Call) -> Floats:
    if not np.isfinite(weights).all():
        fault = f"Your new weights hold {'NaN' if np.isnan(weights).any() else 'infinity'}."
        raise CodeError(fault + first_line_where(call, _is_not_finite))
    return weights


def first_line_where(call: Call, is_bad: Callable[[Locals], bool]) -> str:
    """Call again, line by line, and quote the first that makes a variable bad, or else the `return`."""
    last_line, found = "", ""

    def watch(frame: FrameType) -> None:
        nonlocal last_line, found
        if not found and is_bad(dict(frame.f_locals)):
            found = last_line
        last_line = _source_line(frame, frame.f_lineno)

    with suppress(CodeError), silenced(), watching(watch):
        result_of(call)
    return found or last_line


@contextmanager
def watching(watch: Callable[[FrameType], None]) -> Iterator[None]:
    """Calls `watch` before each of the student's lines."""

    def in_frame(frame: FrameType, event: str, _: Any) -> Any:
        watch(frame)
        return in_frame

    previous = sys.gettrace()
    sys.settrace(lambda frame, event, _: in_frame if is_students(frame) else None)
    try:
        yield
    finally:
        sys.settrace(previous)


def is_students(frame: FrameType) -> bool:
    return _is_students(frame.f_code.co_filename, frame.f_globals.get("__name__") or "")


@cache
def _is_students(file: str, module: str) -> bool:
    return not file.startswith(LIBRARY_FOLDERS) and module.partition(".")[0] != PACKAGE


def _is_not_finite(names: Locals) -> bool:
    return any(
        numbers is not None and not np.isfinite(numbers).all() for numbers in map(as_numbers, names.values())
    )


def as_numbers(value: Any) -> Floats | None:
    with suppress(TypeError, ValueError, RuntimeError):
        if (array := np.asarray(value)).dtype.kind in "biufO" and None not in array.flat:
            return array.astype(float)
    return None


def _source_line(frame: FrameType, line: int) -> str:
    source = linecache.getline(frame.f_code.co_filename, line, frame.f_globals).strip()
    return f"\nLine {line}, in {frame.f_code.co_name}{f': {source}' if source else '.'}"


def short(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:60]}…"
