"""What the commands share: the parser, a flag for each setting, and a line of progress."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, NoReturn

from ..experiment.settings.parameters import InputError, allowed_values, declared
from ..experiment.settings.settings import ALIASES, BookChoice, FileChoices, Settings

SETTINGS = declared(Settings) | declared(BookChoice) | declared(FileChoices)

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 0.1


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}.")


def add_settings(
    parser: Any, settings: dict[str, Any] = SETTINGS, title: str = "settings", own_help: Any = None
) -> None:
    group = parser.add_argument_group(title)
    for name, parameter in settings.items():
        spellings = [name, name.replace("_", "-"), *(alias for alias in ALIASES if ALIASES[alias] == name)]
        flags = [f"--{spelling}" for spelling in dict.fromkeys(spellings)]
        help_text = (own_help or {}).get(name) or f"{parameter.doc} Takes {allowed_values(parameter)}."
        group.add_argument(*flags, dest=name, metavar="VALUE", help=help_text)


def given_settings(options: argparse.Namespace) -> dict[str, object]:
    return {name: value for name, value in vars(options).items() if name in SETTINGS}


def with_values_joined(words: list[str]) -> list[str]:
    """Joins each setting to its value, or argparse would take -1e-3 for a flag."""
    joined: list[str] = []
    for word in words:
        follows_setting = joined and joined[-1].removeprefix("--").replace("-", "_") in SETTINGS | ALIASES
        if follows_setting and joined[-1].startswith("--") and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows a line of news, if the work turns out to be long.

    The line is wiped at the end. Nothing shows if standard error goes to a file or a pipe.
    """
    due, width = monotonic() + QUIET_SECONDS, 0

    def show(news: str) -> None:
        nonlocal due, width
        if monotonic() >= due and sys.stderr.isatty():
            print(f"\r{news:<{width}}", end="", file=sys.stderr, flush=True)
            due, width = monotonic() + SECONDS_BETWEEN_LINES, len(news)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)
