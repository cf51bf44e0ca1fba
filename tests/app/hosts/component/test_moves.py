"""Step, Train and Reset lead to the same place in a `Lab` as on the page."""

import json
import random

import pytest
from js.with_service.test_with_service import serve

from perceptron_lab.app import Lab
from perceptron_lab.app.hosts.component import moves
from support.client import run
from support.node import start_node
from support.serving import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:While practice is on")
CASES = json.loads((ROOT / "tests" / "app" / "experiment" / "step_cases.json").read_text(encoding="utf-8"))
STARTS = [{"dataset": "and"}, {"dataset": "xor", "start": "zero"}, {"n": 8}, {"dataset": "or", "hidden": 2}]
ACTIONS = [
    *["Step"] * 14,
    *["Train", "Train", "Reset"],
    *({name: value} for name in ("ask", "practice") for value in ("on", "off")),
    *({"step_by": value} for value in ("auto", "update", "visit")),
    *[{"practice": "off"}, {"lr": 0.5}, {"batch": 1}, {"batch": 3}, {"epochs": 1}, {"epochs": 4}],
    *[{"activation": "sigmoid"}, {"threshold": 0.3}, {"weights": None}, {"weights": None}],
]


def act(lab, action):
    if isinstance(action, str):
        getattr(lab, action.lower())()
    else:
        lab.param.update(action)
    reached = {name: getattr(lab, name) for name in ("updates", "visits", "phase", "status", "weights")}
    return reached | {"speeds": [moves.speed(lab._state, played) for played in (0, 100, 1e6)]}


def on_the_page(cases, folder):
    file = folder / "cases.json"
    file.write_text(json.dumps(cases), encoding="utf-8")
    with start_node([ROOT / "tests" / "js" / "with_service" / "stepping.js", file], folder) as node:
        run(serve(node))
        assert node.wait() == 0
    return json.loads(file.read_text(encoding="utf-8"))


def test_the_cases_of_stepping(tmp_path):
    for case, trail in zip(CASES, on_the_page(CASES, tmp_path), strict=True):
        lab = Lab(**case["given"])
        assert [act(lab, action) for action in case["actions"]] == trail, case["why"]
        assert trail[-1] | case["reached"] == trail[-1], case["why"]


def random_walk(seed):
    rng = random.Random(seed)
    given = rng.choice(STARTS) | {"epochs": 3}
    lab, actions, trail = Lab(**given), [], []
    for action in rng.choices(ACTIONS, k=40):
        if action == {"weights": None}:
            if lab.practice:
                continue
            action = {"weights": [rng.randint(-9, 9) / 4 for _ in lab.weights]}
        # A control sends nothing for the value that it has.
        if isinstance(action, str) or any(getattr(lab, name) != value for name, value in action.items()):
            actions.append(action)
            trail.append(act(lab, action))
    return {"given": given, "actions": actions}, trail


def test_any_actions_in_any_order(tmp_path):
    cases, trails = zip(*map(random_walk, range(20)), strict=True)
    for case, ours, theirs in zip(cases, trails, on_the_page(cases, tmp_path), strict=True):
        for made, (one, other) in enumerate(zip(ours, theirs, strict=True), 1):
            assert one == other, json.dumps([case["given"], case["actions"][:made]])


def test_practice_says_why_nothing_moves():
    lab = Lab(practice=True)
    for move in (lab.train, lab.step, lambda: lab.param.update(playing=True)):
        with pytest.warns(UserWarning, match="practice"):
            move()
    assert (lab.visits, lab.playing) == (0, False)
