"""Work that release 0.2.0 wrote after random actions, with a frame of each run. Change none."""

import json
from pathlib import Path

import pytest

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.models.engine.frames import INDEX
from support.samples.stored import points_named

CASES = json.loads(Path(__file__).with_name("format_2_work.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES)
def test_it_opens_on_the_same_weights_and_is_written_as_plain_values(case, monkeypatch):
    points = case["points"] and OwnPoints.from_json(points_named(*case["points"]))
    migrated = read_document(case["work"], points)
    # Format 3 needs no recommendation to be read.
    monkeypatch.delattr("perceptron_lab.app.experiment.document.document._recommended")
    again = read_document(json.loads(json.dumps(migrated.to_json())), points)
    for document in (migrated, again):
        run, index = document.experiment.new_run(), case["frame"][INDEX]
        frames = next(chunk.frames for chunk in run.chunks() if chunk.frames[-1, INDEX] >= index)
        assert frames[frames[:, INDEX] == index][0] == pytest.approx(case["frame"], rel=1e-6, abs=1e-9)
        assert (run.epochs, document.experiment.scene.scaled_as) == (case["epochs"], case["scaled"])
        assert (document.pins, document.problems) == (case["work"].get("pins", []), [])
        assert "suit" not in document.to_json()["settings"]
