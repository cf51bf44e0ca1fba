"""Deal each student an exercise of the same difficulty, and write the sheets, the key and a Moodle quiz."""

import argparse
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...datasets.wording import counted, listed
from ..exercises.dealing import FEWEST_POINTS, MOST_POINTS
from ..exercises.homework import outputs
from ..exercises.homework.roster import numbered_students, read_roster
from ..exercises.homework.variants import DEFAULTS, OPTIONS, WEIGHTS, Homework
from ..experiment.settings.parameters import InputError
from .options import SETTINGS, add_settings, given_settings, progress

USAGE = "%(prog)s (--roster FILE | --count N) [options] [settings]"
ABOUT_THE_ROSTER = ("encoding", "sheet")
DEFAULT_FOLDER = Path("homework")
OWN_HELP = {
    "n": f"The number of points, from {FEWEST_POINTS} to {MOST_POINTS} (default: {DEFAULTS['n']}).",
    "lr": f"The learning rate η (default: {DEFAULTS['lr']:g}).",
    "start": "zero (the default); or random or wrong, which deal each student small whole numbers.",
    **{name: f"The starting {name}, the same for every student." for name in WEIGHTS},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    students = parser.add_mutually_exclusive_group(required=True)
    students.add_argument(
        "--roster", type=Path, metavar="FILE", help="a list of names, or a CSV or xlsx export"
    )
    students.add_argument("--count", type=int, metavar="N", help="deal this many, named s001, s002 and so on")
    parser.add_argument("--updates", type=int, default=4, metavar="K", help="in each exercise (default: 4)")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help=f"the folder to write (default: {DEFAULT_FOLDER})"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace earlier homework in that folder")
    parser.add_argument("--json", action="store_true", help="print JSON, and write files only with --out")
    parser.add_argument(
        "--theta", default="off", metavar="on|off", help="write θ = −b for the bias (default: off)"
    )
    add_settings(parser, {name: SETTINGS[name] for name in (*OPTIONS, *ABOUT_THE_ROSTER)}, own_help=OWN_HELP)


def run(options: argparse.Namespace) -> Iterator[str]:
    given: dict[str, Any] = {
        name: value for name, value in given_settings(options).items() if value is not None
    }
    reading = {name: given.pop(name, None) for name in ABOUT_THE_ROSTER}
    homework = Homework(given, options.updates, options.theta)
    students, notes = (
        read_roster(options.roster, **reading) if options.roster else (numbered_students(options.count), [])
    )
    folder = options.out or (None if options.json else DEFAULT_FOLDER)
    if folder and not options.overwrite:
        _check_unused(folder)

    variants = []
    with progress() as show:
        for variant in homework.variants(students):
            variants.append(variant)
            show(f"Dealt {len(variants):,} of {len(students):,}")
        if folder:
            _write(folder, outputs.files(homework, variants))
    notes += [variant.note for variant in variants if variant.note]
    if options.json:
        yield json.dumps({"variants": outputs.report(homework, variants), "notes": notes})
        return
    yield from notes
    if options.roster:
        # A title or a heading that was taken for a name shows here.
        yield f"The roster runs from “{students[0].name}” to “{students[-1].name}”."
    exercise = variants[0].exercise
    yield (
        f"Dealt {counted(len(variants), 'exercise')} of {len(exercise.points)} points, "
        f"{counted(exercise.updates, 'update')} and {exercise.epochs} epochs."
    )
    yield f"Wrote {listed(outputs.FILES)} in “{folder}”."
    yield f"In Moodle, the category is “{outputs.category(homework)}”."


def _check_unused(folder: Path) -> None:
    if there := [name for name in outputs.FILES if os.path.lexists(folder / name)]:
        raise InputError(
            f"“{folder}” already holds {listed(there)}, so give another --out, or add --overwrite."
        )


def _write(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # A key that is open in Excel cannot be written, and new sheets must not be left beside an old key.
        for name in files:
            (folder / name).open("a").close()
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise InputError(f"“{error.filename or folder}” cannot be written ({error.strerror}).") from None
