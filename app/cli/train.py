"""Run the engine without a browser, and print the table of visits and the result."""

import argparse
import json
from collections.abc import Iterator

from ..experiment.settings.parameters import InputError
from ..reports import experiment_from, training_report
from . import printing
from .options import add_settings, given_settings, progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--rows", type=int, help="the most visits to print (default: 1000, or 0 for a large model)"
    )
    add_settings(parser)


def run(options: argparse.Namespace) -> Iterator[str]:
    experiment, notes = experiment_from(given_settings(options))
    if options.rows is None:
        options.rows = 1000 if len(experiment.start) <= printing.MOST_WEIGHTS_PRINTED else 0
    if options.rows < 0:
        raise InputError(f"rows must be 0 or more, not {options.rows}.")
    with progress() as show:
        report = training_report(experiment, notes, show)
    if options.json:
        yield json.dumps(report, allow_nan=False)
        return
    yield from notes
    if options.rows:
        yield from printing.table_of_visits(experiment, options.rows)
        yield ""
    yield from printing.training_text(report, experiment.scene)
