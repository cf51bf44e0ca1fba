"""The page's player against the real service: whatever it shows, at any speed, is a frame of the one run."""

import asyncio
import json
import sys
from pathlib import Path

import pytest

from perceptron_lab.app.service.playback import Playback
from perceptron_lab.models.engine.frames import SIZE, VISITS, WEIGHTS
from support.node import run_node
from support.samples.runs import experiment_of, whole_run

SETTINGS = {"dataset": "blobs", "order": "shuffled"}
EDITS = [{"visit": 700, "weights": [1, -1, 0]}, {"visit": 4321, "settings": {"lr": 0.3}}]
CASES = {
    "a perceptron": (SETTINGS | {"epochs": 1000}, EDITS, None, 20_000, {"activation": "sigmoid"}),
    "1,400 weights": (SETTINGS | {"activation": "sigmoid", "epochs": 30}, None, 1400, 3000, {"batch": 7}),
    "16,000 weights": (SETTINGS | {"activation": "sigmoid", "epochs": 2}, None, 16_000, 300, {"batch": 7}),
}


@pytest.mark.parametrize(
    "case", ["a perceptron", pytest.param("1,400 weights", marks=pytest.mark.slow), "16,000 weights"]
)
def test_playing_pausing_stepping_and_seeking_are_exact(case, tmp_path, monkeypatch):
    *given, speed, changes = CASES[case]
    experiment = experiment_of(*given)
    (frames, visited), (twins, _) = whole_run(experiment.new_run()), whole_run(experiment.new_run(changes))
    last, first_weight, weights = len(frames) - 1, WEIGHTS.start, len(frames[0, WEIGHTS])
    told = {"command": [sys.executable, __file__, case], "weights": weights, "speed": speed, "twin": changes}
    told |= {"n": len(experiment.scene.train), "last": last}
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    seen = json.loads(run_node([Path(__file__).with_name("playing.js"), json.dumps(told)], tmp_path))

    for shown in seen:
        row, visit = frames[shown["frame"]], shown["visit"]
        assert shown["after"] == row[first_weight]
        if row[SIZE] and visit == row[VISITS]:
            assert shown["before"] == frames[shown["frame"] - 1, first_weight]
            assert shown["points"] == visited[visit - int(row[SIZE]) : visit].tolist()
        if shown["twin"]:
            assert shown["twin"][1] == twins[shown["twin"][0], first_weight]
        if shown["name"] not in ("on the way", "at once"):
            assert shown["twin"][0] == twins[:, VISITS].searchsorted(visit, "right") - 1
            assert shown["behind"] >= (20 if weights == 3 else 1)
        assert shown["bytes"] < 12_000_000
    paused = next(shown["frame"] for shown in seen if shown["name"] == "at once")
    assert [shown["frame"] for shown in seen if shown["name"] != "on the way"] == [
        *(last // 3, paused, paused),
        *(paused + moved for moved in (-1, -2, -3, -2, -1, 0, 1)),
        *(last, last // 4, last),
    ]
    assert seen[-1]["visit"] == len(visited)
    assert any(shown["behind"] == 1 and shown["frame"] > 1 for shown in seen), "no frame was skipped"


async def serve(case):
    playback = Playback(experiment_of(*CASES[case][:3]))
    for given in map(json.loads, sys.stdin):
        if "restart" in given:
            playback = Playback(experiment_of(*CASES[case][:3]))
        print(json.dumps(None if "restart" in given else await playback.frames(**given)), flush=True)


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1]))
