"""What a published file holds of its teacher's, and what a SCORM package of it reports."""

import json
import re
import zlib
from dataclasses import dataclass
from typing import Any

from ...experiment.document.changes import reset
from ...experiment.document.document import VERSION, Document, Preset
from ...experiment.document.own_points import OwnPoints
from ...experiment.experiment import Experiment
from ...experiment.settings.parameters import InputError, without
from ...experiment.settings.settings import OWN
from ...lessons import built_in_lessons, card_json, find_lesson
from ...lessons.asking import scored_cards
from ...lessons.catalog import NUMBERED
from ...service.first_scene import document_from

# Each visit takes one of the 4,096 characters that a course system keeps.
MAX_VISITS = 1000
MARKING_KEYS = ("right", "guess", "within")

UNNAMED = ("own", "draft")  # a lesson that was opened from a file, and one that is being written
TWO_SETS = "A file holds one set of data, and the other lessons need theirs. Leave them out."


@dataclass(frozen=True)
class Graded:
    """What a package opens on and scores. `static/js/hosts/scorm-scores.js` counts the score."""

    kind: str = "lab"  # or "lesson", or "practice"
    title: str = "Perceptron Lab"
    total: int = 0  # questions or visits; with none, there is no score
    key: str = ""  # answers that were given under another key no longer apply
    lesson: str | None = None

    @property
    def in_words(self) -> str:
        opens_on = {"lab": "the lab", "lesson": f"the lesson “{self.title}”", "practice": "practice"}
        if self.total:
            unit = ("question" if self.lesson else "visit") + "s" * (self.total > 1)
            return f"It opens on {opens_on[self.kind]}, and reports the score of its {self.total:,} {unit}."
        if self.lesson:
            reports = "No card has a right answer, so it reports only that the last card was reached."
        else:
            reports = "It reports only that it was opened. Only a lesson or a practice has a score."
        return f"It opens on {opens_on[self.kind]}. {reports}"


def graded_lesson(name: str, text: str | None) -> Graded:
    """Its key leaves out the words, so that a teacher can correct those without losing students' answers."""
    lesson = find_lesson(name, text)
    scored = scored_cards(lesson)
    marking = [[number, *map(lesson.cards[number - 1].get, MARKING_KEYS)] for number in scored]
    return Graded("lesson", lesson.title, len(scored), _key_of(marking), name)


def graded_practice(experiment: Experiment) -> Graded:
    scene, settings = experiment.scene, experiment.settings
    is_one_neuron = scene.problem.model.is_neuron and len(scene.dataset.class_names) == 2
    if not (is_one_neuron and scene.dataset.inputs is None and settings.batch == 1 and len(scene.train)):
        raise InputError(
            "Practice is for one neuron that learns two classes in the plane, from one point at a time. "
            "Try the AND dataset, a start at zero and a learning rate of 1."
        )
    # A smooth rule never rests, so it is practised for one epoch.
    limit, visits = MAX_VISITS + 1 if settings.activation == "step" else len(scene.train), 0
    for chunk in experiment.new_run().chunks():
        if (visits := min(chunk.end.visits, limit)) == limit:
            break
    if visits > MAX_VISITS:
        raise InputError(
            f"This practice takes more than {MAX_VISITS:,} visits, which is the limit for a score. "
            "Use fewer points, or fewer epochs."
        )
    return Graded("practice", "Perceptron practice", visits, _key_of([scene.id, experiment.chosen]))


def _key_of(value: Any) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


@dataclass(frozen=True)
class Publication:
    preset: Preset
    document: Document  # the scene that it opens on
    lessons: dict[str, str]  # the teacher's own, by name
    lesson: str | None = None  # the name of one that opens over that scene
    window: list[float] | None = None  # the part of the plane that the points were drawn in

    def graded(self) -> Graded:
        if self.lesson:
            return graded_lesson(self.lesson, self.lessons.get(self.lesson))
        is_practice = self.document.view.get("practice") == "on"
        return graded_practice(self.document.experiment) if is_practice else Graded()

    @property
    def in_words(self) -> str:
        things = [] if self.lesson and not self.preset.settings else ["your settings"]
        if self.preset.points:
            count = len(self.preset.points.dataset.y)
            things.append(f"your data ({count:,} points, with the names of their columns and classes)")
        for name, text in self.lessons.items():
            title = find_lesson(name, text).title
            things.append(f"your lesson “{title}” (with its answers and any data in it)")
        if not things:
            return "The lesson is a built-in one, so the file holds nothing of yours."
        *others, last = things
        return f"Anyone who has the file can see {', '.join(others)}{' and ' * bool(others)}{last}."


def publication_of(
    lab_points: OwnPoints | None,
    document: dict[str, Any],
    lessons: dict[str, str],
    lesson: dict[str, Any] | None,
) -> Publication:
    """From a page's `lesson` if it has one, or else its `document`. `lessons` are others to include."""
    view, name = without(document["view"], ["present", "lesson", "card", "answers"]), None
    if lesson:
        document, view = {"version": VERSION, "settings": {}}, {"embed": view.get("embed", "off")}
        name = _name_of(lesson["name"], lesson["text"], lessons)
        lessons = {name: lesson["text"]} | lessons if lesson["text"] is not None else lessons
        lab_points = OwnPoints.from_json(lesson["points"]) if lesson.get("points") else lab_points
    elif view.get("practice") == "on":
        document = reset(document)
    # A document keeps its own points while it shows a built-in dataset.
    own = document["settings"].get("dataset") == OWN and document.get("points")
    points = OwnPoints.from_json(own).for_others() if own else None
    read = document_from(document | {"view": view}, "edit", points)
    if _need_lab_points(lessons, lab_points) and lab_points:
        if points and points.to_json() != lab_points.for_others().to_json():
            raise InputError(TWO_SETS)
        points = lab_points.for_others()
    preset = Preset({} if lesson else read.experiment.chosen, points, [])
    return Publication(preset, read, lessons, name, own.get("window") if own else None)


def _name_of(name: str, text: str | None, others: dict[str, str]) -> str:
    """The lesson's name in links, which must differ from that of every other lesson."""
    if text is None:
        return NUMBERED.get(name, name)
    if name in UNNAMED:
        name = "-".join(re.findall(r"\w+", find_lesson(name, text).title.lower()))[:60] or "lesson"
    while name in (*UNNAMED, *built_in_lessons(), *others):
        name = f"my-{name}"
    return name


def _need_lab_points(lessons: dict[str, str], lab_points: OwnPoints | None) -> bool:
    """Whether any card uses the lab's own points. A lesson with a faulty card is refused."""
    cards = []
    for lesson in map(find_lesson, lessons, lessons.values()):
        cards += [card_json(lesson, number, lab_points) for number in range(1, len(lesson.cards) + 1)]
        if faults := [fault for card in cards for fault in card["faults"]]:
            raise InputError(f"“{lesson.title}” cannot be published yet. {' '.join(faults)}")
    return any(card["hasLabPoints"] for card in cards)
