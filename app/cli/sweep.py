"""Print the training and validation error of the optimum, as one setting varies."""

import argparse
import json
from collections.abc import Iterator

from ..experiment.settings.view import View
from ..reports import experiment_from, sweep_report
from . import printing
from .options import add_settings, given_settings, progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--over", "--sweep", default="degree", help="degree (the default), l2 or train_size")
    parser.add_argument("--values", help="a comma list of its values (default: those of the page's figure)")
    parser.add_argument("--folds", help=View.param.folds.doc)
    add_settings(parser)


def run(options: argparse.Namespace) -> Iterator[str]:
    experiment, _ = experiment_from(given_settings(options))
    with progress() as show:
        report = sweep_report(experiment, options.over, options.values, options.folds, show)
    if options.json:
        yield json.dumps(report, allow_nan=False)
    else:
        yield from printing.sweep_text(report, options.over, experiment.scene)
