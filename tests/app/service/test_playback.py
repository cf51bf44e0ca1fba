"""Chunks of a run, however they are asked for, are parts of the one run."""

import base64
import json

import numpy as np
import pytest

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.service import jobs, wire
from perceptron_lab.app.service.playback import Playback
from perceptron_lab.app.service.shared import Shared
from perceptron_lab.models.engine.frames import INDEX, SIZE, VISITS, WEIGHTS, Checkpoint
from perceptron_lab.models.scores import verdicts
from support.client import run
from support.samples.runs import experiment_of, whole_run

EDITS = [{"visit": 700, "weights": [1, -1, 0]}, {"visit": 4321, "settings": {"order": "random", "lr": 0.3}}]
SIGMOID = {"dataset": "blobs", "order": "shuffled", "activation": "sigmoid"}


def rows_in(packed, width):
    return np.frombuffer(base64.b64decode(packed)).reshape(-1, width)


def assert_is_part(stretch, frames, visited):
    rows = rows_in(stretch["frames"], frames.shape[1])
    first = int(rows[0, INDEX])
    assert np.array_equal(rows, frames[first : first + len(rows)])
    points = np.frombuffer(base64.b64decode(stretch["visited"]), "<u2")
    assert np.array_equal(points, visited[stretch["firstVisit"] : stretch["endVisit"]])
    return rows


async def answered(ask):
    while (answer := await ask()) is None or "progress" in answer:
        pass
    return answer


@pytest.mark.parametrize("settings", [{}, {"activation": "sigmoid"}, {"activation": "sigmoid", "batch": 7}])
def test_any_stretch_is_part_of_the_run(settings):
    experiment = Experiment({"dataset": "blobs", "order": "shuffled"} | settings, edits=EDITS)
    (frames, visited), playback = whole_run(experiment.new_run()), Playback(experiment, None)
    rng = np.random.default_rng(0)
    for frame, visit in zip(
        rng.integers(len(frames), size=20), rng.integers(len(visited), size=20), strict=True
    ):
        for place in ((int(frame), 0), (0, int(visit))):
            chunk = run(answered(lambda place=place: playback.frames(*place, count=50)))
            rows = assert_is_part(chunk, frames, visited)
            assert rows[0, INDEX] == place[0] or rows[0, VISITS] <= place[1] <= chunk["endVisit"]


@pytest.mark.parametrize(
    ("weights", "epochs", "speed"), [(None, 100, 4096), (177, 30, 2048), (1400, 10, 1024), (16_000, 2, 128)]
)
def test_a_page_that_plays_fast_is_sent_pairs_of_frames_in_bounded_replies(
    weights, epochs, speed, monkeypatch
):
    # However slow this machine is, the frames count as coming in time.
    monkeypatch.setattr(
        "perceptron_lab.app.service.playback.time", type("Clock", (), {"perf_counter": lambda: 0})
    )
    experiment = experiment_of(SIGMOID | {"epochs": epochs}, None if weights else EDITS, weights)
    (frames, visited), playback = whole_run(experiment.new_run()), Playback(experiment)
    frame, visit, stops, reply = 0, 0, [0], {"ending": None}
    while not reply["ending"]:
        reply = run(playback.frames(frame, visit, speed, sampled_after=10**9, speed=speed))
        assert len(json.dumps(reply)) < 1.5 * max(wire.BYTES_PER_REPLY, 2 * frames[0].nbytes)
        for stretch in (*reply["earlier"], reply):
            rows = assert_is_part(stretch, frames, visited)
            assert stretch["firstVisit"] <= rows[1, VISITS] - rows[1, SIZE]
            stops += rows[1:, INDEX].tolist()
        frame, visit = int(stops[-1]), reply["endVisit"]
    assert (frame, visit) == (len(frames) - 1, len(visited))
    assert 0 < min(np.diff(stops)) <= max(np.diff(stops)) <= 1 + speed / wire.FEWEST_PER_SECOND
    assert len(stops) < len(frames) / 5


def test_pages_far_apart_on_one_run_each_get_on(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_TURN", 0)
    monkeypatch.setattr("perceptron_lab.models.engine.run.MAX_CHECKPOINTS", 2)
    room = Shared()
    pages = {frame: Playback(Experiment(SIGMOID | {"epochs": 300}), None, room) for frame in (29_000, 14_000)}
    shares = {frame: [] for frame in pages}
    for _ in range(200):
        for frame, page in pages.items():
            shares[frame].append(run(page.frames(frame, 0, 1)).get("progress", 1))
    for found in shares.values():
        assert found == sorted(found)
        assert found[0] < found[-1] == 1


def test_after_a_restart_a_run_goes_on_from_the_checkpoint_that_the_page_holds(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_TURN", 0)
    experiment = Experiment(SIGMOID | {"epochs": 600}, edits=EDITS)
    frames, visited = whole_run(experiment.new_run())
    frame, visit = frames[-500, [INDEX, VISITS]].astype(int).tolist()
    place = {"frame": frame + 1, "visit": visit + 1, "count": 9, "speed": 0}
    assert "progress" in run(Playback(experiment).frames(**place))
    reply = run(Playback(experiment, checkpoint=Checkpoint(frames[-500], visit)).frames(**place))
    assert len(assert_is_part(reply, frames, visited)) > 1


def test_a_checkpoint_that_a_page_holds_reaches_no_other_page():
    room, experiment = Shared(), Experiment(SIGMOID)
    frames, visited = whole_run(experiment.new_run())
    held = Checkpoint(np.array([*frames[3000, : WEIGHTS.start], 7, 7, 7]), 3000)
    page, other = Playback(experiment, None, room, held), Playback(experiment, None, room)
    place = {"frame": 3001, "visit": 3001, "count": 9, "speed": 0}
    assert "frames" in run(page.frames(**place))
    assert_is_part(run(answered(lambda: other.frames(**place))), frames, visited)


def test_the_pocket_is_the_first_best_frame_so_far():
    experiment = Experiment({"dataset": "blobs", "order": "shuffled"})
    problem, playback = experiment.scene.problem, Playback(experiment, None)
    mistakes = [
        np.count_nonzero(verdicts(problem.model, weights, problem.X, problem.y, experiment.rule) != problem.y)
        for weights in whole_run(experiment.new_run())[0][:, WEIGHTS]
    ]
    for frame in (3, len(mistakes) - 1, 0, 40):
        best = run(answered(lambda frame=frame: playback.pocket(frame, 0.5)))
        assert best["frame"] == np.argmin(mistakes[: frame + 1])
        assert best["mistakes"] == min(mistakes[: frame + 1])
