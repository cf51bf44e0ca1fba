"""Runs the page's state, under Node, against the real service. No browser is needed."""

import asyncio
import json
from pathlib import Path

import numpy as np
import pytest

from perceptron_lab.app.experiment.document.document import Preset
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.service.session import Session
from support.client import run
from support.node import start_node


def opening_with(count):
    X = np.random.default_rng(count).normal([40, 4000], [5, 700], (count, 2)).round(1)
    rows = [[x1, x2, int(x1 > 40)] for x1, x2 in X.tolist()]
    return Preset({"dataset": "own"}, OwnPoints.from_json({"rows": rows, "from_file": True}), [])


OPENINGS = {None: None, "few": opening_with(20), "many": opening_with(1500)}


async def serve(node):
    sessions = {}
    for line in node.stdout:
        message = json.loads(line)

        def reply(text, lab=message["lab"]):
            print(json.dumps({"lab": lab, "text": text}), file=node.stdin, flush=True)

        if message["lab"] not in sessions:
            sessions[message["lab"]] = Session(reply, OPENINGS[message["data"]])
        await asyncio.wait_for(sessions[message["lab"]].receive(message["text"]), 60)


@pytest.mark.parametrize(
    "script",
    ["read-back.js", "lesson-layer.js", "scores.js", "consequences.js", "checkpoints.js", "editor.js"],
)
def test_with_the_service(script, tmp_path):
    with start_node([Path(__file__).with_name(script)], tmp_path) as node:
        run(serve(node))
        assert node.wait() == 0
