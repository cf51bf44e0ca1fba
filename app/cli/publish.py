"""Write the whole lab as one HTML file, which works with no server, or as a SCORM package."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ...datasets.wording import quoted
from ..experiment.document.document import VERSION, Preset
from ..experiment.settings.parameters import InputError, declared, read_values
from ..experiment.settings.view import View
from ..hosts.published.downloads import write_whole
from ..hosts.published.kit import new_kit
from ..hosts.published.package import file_content, is_package
from ..hosts.published.publication import Publication
from ..lessons import built_in_lessons, read_lesson_files
from ..reports import experiment_from
from ..service.first_scene import document_from
from .options import add_settings, given_settings, progress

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
    opens_on = (built_in or next(iter(lessons), None)) if is_zip and not is_practice else None
    link = {"version": VERSION, "settings": preset.settings, "view": view}
    publication = Publication(preset, document_from(link, "link", preset.points), lessons, opens_on)
    graded = publication.graded() if is_zip else None
    yield from notes
    with progress() as report:
        content = file_content(new_kit(report), publication, graded)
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
    yield publication.in_words


def _target(file: Path) -> Path:
    """A slip such as `publish marks.csv` must not write over the data."""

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
