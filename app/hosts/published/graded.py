"""What a SCORM package opens on and reports. `static/js/hosts/scorm-scores.js` counts the score."""

import json
import zlib
from dataclasses import dataclass
from typing import Any

from ...experiment.experiment import Experiment
from ...experiment.settings.parameters import InputError
from ...lessons import find_lesson
from ...lessons.asking import scored_cards

# Each visit takes one of the 4,096 characters that a course system keeps.
MAX_VISITS = 1000
MARKING_KEYS = ("right", "guess", "within")


@dataclass(frozen=True)
class Graded:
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
