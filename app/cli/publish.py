"""Write the whole lab as one HTML file, which works with no server, or as a SCORM package."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ..experiment.document.document import Preset
from ..experiment.settings.parameters import InputError, declared, quoted, read_values
from ..experiment.settings.view import View
from ..lessons import built_in_lessons, read_lesson_files
from ..reports import experiment_from
from .options import add_settings, given_settings
from .progress import progress

USAGE = "%(prog)s FILE.html|FILE.zip [--lesson FILE]... [settings]"
VIEW = {
    name: parameter for name, parameter in declared(View).items() if name not in ("lesson", "card", "answers")
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the file to write: a page (.html), or a SCORM package (.zip)"
    )
    parser.add_argument(
        "--lesson",
        action="append",
        default=[],
        dest="lessons",
        metavar="FILE",
        help="add this lesson to the menu; give it once for each lesson. "
        "A package opens on the first, which may also be the name of a built-in lesson",
    )
    add_settings(parser)
    add_settings(parser, VIEW, "what the page shows")


def run(options: argparse.Namespace) -> Iterator[str]:
    from ..hosts.published.engine import engine
    from ..hosts.published.graded import Graded, graded_lesson, graded_practice
    from ..hosts.published.package import packaged
    from ..hosts.published.page import published_html
    from ..hosts.published.storage import write_whole

    target = _target(options.file)
    experiment, notes = experiment_from(given_settings(options))
    view, problems = read_values(View, {name: getattr(options, name) for name in VIEW})
    if problems:
        raise InputError(problems[0])
    # The notes on how a file was read stay out of it: they can quote columns and rows that were left out.
    preset = Preset(experiment.chosen, experiment.points.for_others() if options.data else None, [])
    is_zip, is_practice = options.file.suffix.lower() == ".zip", view.get("practice") == "on"
    first = options.lessons[0] if options.lessons else None
    built_in = first if is_zip and first in built_in_lessons() else None
    lessons = read_lesson_files(options.lessons[bool(built_in) :], preset.points)
    graded = Graded() if is_zip else None
    if is_zip and is_practice:
        graded = graded_practice(experiment)
    elif is_zip and first:
        name = built_in or next(iter(lessons))
        graded = graded_lesson(name, lessons.get(name))
    yield from notes
    with progress() as report:
        try:
            built = engine(report)
        except OSError as error:
            raise InputError(f"The engine could not be prepared: {error}.") from None
        html = published_html(built, preset, view, lessons, graded)
        content = packaged(html, graded) if graded else html.encode()
    try:
        write_whole(target, content)
    except OSError as error:
        raise InputError(f"{options.file} could not be written: {error.strerror}.") from None
    use = (
        "Add it to your course as a SCORM package"
        if graded
        else "Open it in a browser, or put it on a website"
    )
    yield f"Wrote {options.file} ({len(content) / 1e6:.1f} MB). {use}."
    if graded:
        yield graded.in_words
    yield f"Anyone who has the file can see {_contents(preset, len(lessons))}."


def _target(file: Path) -> Path:
    """A slip such as `publish marks.csv` must not write over the data."""
    from ..hosts.published.package import is_package

    if file.suffix.lower() not in (".html", ".htm", ".zip"):
        raise InputError(
            f"The file's name must end in .html, or in .zip for a SCORM package, not {quoted(file.name)}."
        )
    target = file.expanduser().resolve()
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {file.parent}.")
    if file.suffix.lower() == ".zip" and target.exists() and not is_package(target):
        raise InputError(f"{file} exists, and is not a package that the lab wrote. Choose another name.")
    return target


def _contents(preset: Preset, lessons: int) -> str:
    things = ["your settings"]
    if preset.points:
        dataset = preset.points.dataset
        things.append(f"your data ({len(dataset.y):,} points, with the names of their columns and classes)")
    if lessons:
        things.append(f"your lesson{'s' * (lessons > 1)} (with the answers)")
    *others, last = things
    return f"{', '.join(others)} and {last}" if others else last
