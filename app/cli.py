"""The `perceptron-lab` command."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NoReturn

from ..datasets import DataError
from . import printing
from .document import Opening
from .parameters import InputError, allowed_values, declared, quoted
from .reports import analysis_report, experiment_from, training_report
from .settings import ALIASES, FileChoices, Settings

COMMANDS = {
    "train": "Run the engine without a browser, and print the table of visits and the result.",
    "analyze": "Print what is true of the training points, whatever the learner does.",
}
SERVE = "Open Perceptron Lab in the browser. Without a browser: perceptron-lab train, perceptron-lab analyze."
SETTINGS = declared(Settings) | declared(FileChoices)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}.")


def build_parser(command: str | None) -> Parser:
    parser = Parser(
        prog=f"perceptron-lab {command or ''}".strip(),
        usage="%(prog)s [options] [settings]",
        description=COMMANDS.get(command or "", SERVE),
        allow_abbrev=False,
    )
    if command:
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
    else:
        parser.add_argument(
            "--port", type=int, help="the port (default: 5006, or a free one if that is busy)"
        )
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument(
            "--classroom", action="store_true", help="let others on the network open the page"
        )
        parser.add_argument(
            "--allow-host",
            action="append",
            default=[],
            type=_host_name,
            metavar="NAME",
            help="answer to this name too, as behind a proxy",
        )
    if command == "train":
        parser.add_argument("--rows", type=int, default=1000, help="the most visits to print (default: 1000)")
    group = parser.add_argument_group("settings")
    for name, parameter in SETTINGS.items():
        spellings = [name, name.replace("_", "-"), *(alias for alias in ALIASES if ALIASES[alias] == name)]
        flags = [f"--{spelling}" for spelling in dict.fromkeys(spellings)]
        help_text = f"{parameter.doc} Takes {allowed_values(parameter)}."
        group.add_argument(*flags, dest=name, metavar="VALUE", help=help_text)
    return parser


def _host_name(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+", text):
        raise argparse.ArgumentTypeError(f"give a name alone, such as lab.example.edu, not {quoted(text)}")
    return text


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    command = words.pop(0) if words and words[0] in COMMANDS else None
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise fail on ŷ and η.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        for line in _run(command, build_parser(command).parse_args(_joined(words))):
            print(line, flush=True)
    except (InputError, DataError) as error:
        print(error, file=sys.stderr)
        return 2
    except BrokenPipeError:  # as in `perceptron-lab train | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _joined(words: list[str]) -> list[str]:
    """Joins each setting to its value, or argparse would take -1e-3 for a flag."""
    joined: list[str] = []
    for word in words:
        follows_setting = joined and joined[-1].removeprefix("--").replace("-", "_") in SETTINGS | ALIASES
        if follows_setting and joined[-1].startswith("--") and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _run(command: str | None, options: argparse.Namespace) -> Iterator[str]:
    experiment, notes = experiment_from({name: getattr(options, name) for name in SETTINGS})
    if command is None:
        from .server import serve

        yield from notes
        points = experiment.points if options.data else None
        opening = Opening(experiment.chosen, points, [note for note in notes if note not in experiment.notes])
        serve(
            opening,
            options.port,
            open_browser=not options.no_browser,
            classroom=options.classroom,
            allowed_hosts=options.allow_host,
        )
        return
    if command == "train" and options.rows < 0:
        raise InputError(f"rows must be 0 or more, not {options.rows}.")
    report = (training_report if command == "train" else analysis_report)(experiment, notes)
    if options.json:
        yield json.dumps(report, allow_nan=False)
        return
    yield from notes
    if command == "analyze":
        yield from printing.analysis_text(report)
        return
    if options.rows:
        yield from printing.table_of_visits(experiment, options.rows)
        yield ""
    yield from printing.training_text(report)


if __name__ == "__main__":
    sys.exit(main())
