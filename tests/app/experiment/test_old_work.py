"""Work in formats 1 to 3, with what release 0.3.0 made of it. Change none.

It wrote the documents of format 3 itself, after random actions. Each has the counts of a frame, its
first and last weight and their norm, and the run's status after a number of visits.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.service.first_scene import document_from
from perceptron_lab.models.engine.frames import INDEX, WEIGHTS
from support.samples.stored import points_named

CASES = json.loads(Path(__file__).with_name("old_work.json").read_text(encoding="utf-8"))


def check(case):
    points = case["points"] and OwnPoints.from_json(points_named(*case["points"]))
    migrated = document_from(case["work"], case["source"], points)
    saved_again = document_from(json.loads(json.dumps(migrated.to_json())), "edit", points)
    for document in (migrated, saved_again):
        run, index, (status, visits) = document.experiment.new_run(), case["frame"][INDEX], case["end"]
        frames = next(one.frames for one in run.chunks() if one.status or one.frames[-1, INDEX] >= index)
        (frame,) = frames[frames[:, INDEX] == index]
        weights = frame[WEIGHTS]
        found = [*frame[: WEIGHTS.start], weights[0], weights[-1], np.linalg.norm(weights)]
        assert found == pytest.approx(case["frame"], rel=1e-6, abs=1e-9)
        assert (run.epochs, document.experiment.scene.scaled_as) == (case["epochs"], case["scaled"])
        assert not document.problems
    last = next(one for one in run.chunks(visit=visits) if one.status or one.end.visits > visits)
    assert (last.status, last.end.visits) == (status, visits) if status else last.end.visits > visits


@pytest.mark.parametrize("case", CASES)
def test_it_gives_the_same_run(case):
    check(case)
