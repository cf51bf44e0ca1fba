"""Open Perceptron Lab in the browser."""

import argparse
import re
from collections.abc import Iterator

from ...datasets.wording import quoted
from ..experiment.document.document import Preset
from ..reports import experiment_from
from .options import add_settings, given_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the port (default: 5006, or a free one if that is busy)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--classroom", action="store_true", help="let others on the network open the page")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        type=_host_name,
        metavar="NAME",
        help="answer to this name too, as behind a proxy",
    )
    add_settings(parser)


def run(options: argparse.Namespace) -> Iterator[str]:
    from ..hosts.served.server import serve

    experiment, notes = experiment_from(given_settings(options))
    yield from notes
    points = experiment.points if options.data else None
    preset = Preset(experiment.chosen, points, [note for note in notes if note not in experiment.notes])
    serve(
        preset,
        options.port,
        open_browser=not options.no_browser,
        classroom=options.classroom,
        allowed_hosts=options.allow_host,
    )


def _host_name(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+", text):
        raise argparse.ArgumentTypeError(f"give a name alone, such as lab.example.edu, not {quoted(text)}")
    return text
