"""Work holds its weights, so it is the same on every computer."""

import base64
import json
import os
import platform
import subprocess
import sys

import numpy as np
import pytest

from perceptron_lab.app.experiment.document.checkpoints import checkpoint_json
from perceptron_lab.app.experiment.document.document import VERSION, read_document
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.exports.script import script
from perceptron_lab.app.hosts.component import moves
from perceptron_lab.app.hosts.component.state import State
from perceptron_lab.app.service.requests.recording import recording
from perceptron_lab.models.engine.frames import WEIGHTS, Checkpoint

SMALL = {"dataset": "circle", "n": 40, "hidden": 3, "batch": 10, "lr": 0.05, "optimizer": "adam"}
DEEP = {"dataset": "three-spirals", "hidden": [16] * 6, "batch": 10, "lr": 0.3, "optimizer": "sgd"}
OPEN_EACH = """
import json, sys
from perceptron_lab.app.experiment.document.document import read_document
for work in json.load(sys.stdin):
    index, run = work["moment"]["frame"], read_document(work, None).new_run()
    frames = next(chunk.frames for chunk in run.chunks(index) if chunk.end.reaches(index, 0))
    print(frames[frames[:, 0] == index][0, 4:].tolist())
"""


def work_at(settings, frame, nudge=0.0):
    """With the weights on screen. A `nudge` stands for another computer's rounding."""
    work = {"version": VERSION, "settings": settings, "points": None, "edits": [], "view": {}, "pins": []}
    before = State(work | {"moment": {"frame": frame - 1, "visit": 10 * (frame - 1)}})
    row = before.frame.copy()
    row[WEIGHTS] += nudge
    memory = before.chunk.memory[frame - 1 - int(before.chunk.frames[0, 0])]
    checkpoint = checkpoint_json(Checkpoint(row, before.visit, memory))
    work |= {"moment": {"frame": frame, "visit": 10 * frame}, "checkpoint": checkpoint}
    return work, State(work).frame[WEIGHTS]


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="The kernel is for x86.")
def test_a_deep_run_opens_on_the_same_weights_under_another_blas_kernel():
    work, on_screen = work_at(DEEP, 3000)
    printed = subprocess.check_output(
        [sys.executable, "-c", OPEN_EACH],
        input=json.dumps([work, work | {"checkpoint": None}]),
        env=os.environ | {"OPENBLAS_CORETYPE": "Nehalem"},
        text=True,
    )
    held, trained_again = (np.array(json.loads(line)) for line in printed.splitlines())
    assert held == pytest.approx(on_screen, abs=1e-12)
    if np.array_equal(trained_again, on_screen):
        pytest.skip("This NumPy has only one kind of arithmetic.")
    assert abs(trained_again - on_screen).max() > 1e-3


def test_a_lab_takes_the_checkpoint_of_its_page_and_leaves_it_at_a_reset():
    (work, on_screen), (_, own) = work_at(SMALL, 90, nudge=0.25), work_at(SMALL, 90)
    state = State(work | {"checkpoint": None}).changed(work)
    assert abs(on_screen - own).min() > 0.1
    assert np.array_equal(state.frame[WEIGHTS], on_screen)
    assert moves.step(state).frame[WEIGHTS] == pytest.approx(on_screen, abs=0.1)
    assert np.array_equal(moves.reset(state).at(90, 900).frame[WEIGHTS], own)


@pytest.mark.parametrize("nudge", [0, 0.25])
def test_the_script_prints_the_weights_on_screen_and_says_if_its_own_differ(nudge, capsys):
    work, on_screen = work_at(SMALL, 90, nudge)
    exec(script(read_document(work, None))["text"], {})
    *remarks, last = capsys.readouterr().out.splitlines()
    assert json.loads(last.partition(": ")[2]) == pytest.approx(on_screen, abs=1e-9)
    assert len(remarks) == bool(nudge)


def test_a_replay_has_the_weights_on_screen():
    work, on_screen = work_at(SMALL, 90, nudge=0.25)
    replay = json.loads("".join(part for part in recording(read_document(work, None)) if type(part) is str))
    frames = np.frombuffer(base64.b64decode(replay["chunk"]["frames"])).reshape(-1, 4 + len(on_screen))
    assert np.array_equal(frames[replay["document"]["moment"]["frame"], WEIGHTS], on_screen)


@pytest.mark.parametrize(
    "damage", [{"frame": "1"}, {"size": 0}, {"weights": "AAAAAAAAAAA="}, {"weights": 3}, {"memory": "?"}]
)
def test_a_damaged_checkpoint_is_named(damage):
    work, _ = work_at(SMALL, 5)
    with pytest.raises(InputError, match="checkpoint is damaged"):
        read_document(work | {"checkpoint": work["checkpoint"] | damage}, None)
