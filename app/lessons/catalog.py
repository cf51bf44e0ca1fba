"""Which lessons there are: the built-in ones, in their lectures, and those that a teacher adds."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from ...datasets.wording import quoted
from ..experiment.document.own_points import OwnPoints
from ..experiment.settings.parameters import InputError
from .lesson import Lesson, read_lesson
from .pictures import with_pictures
from .staging import card_json

# Each name is a file in `built_in`.
LECTURES = {
    "The perceptron": ("which-penguin", "one-neuron", "one-mistake", "why-it-stops"),
    "From the sigmoid to gradient descent": (
        "step-to-sigmoid",
        "gradient-descent",
        "better-way-down",
        "judge-it-fairly",
    ),
    "From the XOR wall to backpropagation": ("xor-wall", "the-wall-falls", "backpropagation", "going-deeper"),
    "Beyond two": ("several-classes", "a-number", "reading-digits"),
    "Regression first": ("best-fit", "down-the-bowl"),
    "Does it generalize?": ("how-complex", "three-cures", "bias-and-variance"),
}
# A lesson that is in two lectures has a second name, so that each goes on to its own next lesson.
SAME_AS = {"best-fit": "a-number"}
# A link may give one of these by its number, as in `?lesson=4`.
NUMBERED = {
    "1": "one-neuron",
    "2": "one-mistake",
    "3": "why-it-stops",
    "4": "xor-wall",
    "5": "step-to-sigmoid",
    "6": "judge-it-fairly",
    "7": "the-wall-falls",
}
OWN_LESSON_HINT = "A teacher's lesson opens in the lab that it was published with, or from its file."


@cache
def built_in_lessons() -> dict[str, Lesson]:
    """By name, in the order in which they are taught."""
    lessons, folder = {}, files(__package__ or "") / "built_in"
    for names in LECTURES.values():
        for previous, name, following in zip((None, *names), names, (*names[1:], None), strict=False):
            text = with_pictures(
                (folder / f"{SAME_AS.get(name, name)}.toml").read_text(encoding="utf-8"), folder
            )
            lessons[name] = replace(read_lesson(text), previous=previous, next=following)
    return lessons


def find_lesson(name: str, text: str | None) -> Lesson:
    """A teacher's own lesson if there is a text, and otherwise a built-in one, by its name or number."""
    if text is not None:
        return read_lesson(text)
    lessons = built_in_lessons()
    if found := lessons.get(NUMBERED.get(name, name)):
        return found
    raise InputError(f"lesson must be one of {', '.join(lessons)}, not {quoted(name)}. {OWN_LESSON_HINT}")


def lesson_menu() -> dict[str, dict[str, str]]:
    """Under each heading, the built-in lessons' titles by name."""
    return {
        f"Lecture {number}. {title}": {name: built_in_lessons()[name].title for name in names}
        for number, (title, names) in enumerate(LECTURES.items(), 1)
    }


def read_lesson_files(paths: Iterable[str | Path], lab_points: OwnPoints | None = None) -> dict[str, str]:
    """Each file's text with its pictures, by its stem, which links use. Any faulty card is refused."""
    added: dict[str, str] = {}
    for path in map(Path, paths):
        try:
            text = with_pictures(path.read_text(encoding="utf-8-sig"), path.parent)
            lesson = read_lesson(text)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise InputError(f"{path} is not in UTF-8. Save it as UTF-8 text.") from None
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        cards = (card_json(lesson, number, lab_points) for number in range(1, len(lesson.cards) + 1))
        if faults := [fault for card in cards for fault in card["faults"]]:
            raise InputError(f"{path}: {' '.join(faults)}")
        name = path.stem
        while name in added or name in built_in_lessons():
            name = f"my-{name}"
        added[name] = text
    return added
