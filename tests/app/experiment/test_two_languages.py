"""What is written in both Python and JavaScript gives the same results in each."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from perceptron_lab.app.experiment.document import changes
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.settings.consequences import CONSEQUENCES
from perceptron_lab.app.experiment.settings.parameters import declared
from perceptron_lab.app.experiment.settings.settings import Settings
from perceptron_lab.app.service.resolved import scene_json
from perceptron_lab.models.labels import label_with
from perceptron_lab.models.losses import LOSSES
from perceptron_lab.models.network import HIDDEN_ACTIVATIONS
from perceptron_lab.models.optimizers import OPTIMIZERS
from perceptron_lab.models.penalties import PENALTIES
from perceptron_lab.models.rules import Rule
from perceptron_lab.models.scores import losses, verdicts
from perceptron_lab.models.training import downhill_at, penalised
from support.node import run_script

CASES = json.loads(Path(__file__).with_name("change_cases.json").read_text(encoding="utf-8"))
EMPTY = {"settings": {}, "points": None, "edits": [], "moment": changes.START, "view": {}, "pins": []}
DEFAULTS = Settings().as_dict()
ACT = """
import * as changes from "lab/document/changes.js"
export default (cases) => cases.map(({ doc, action: [name, value], context = {} }) => {
  if (name === "Reset") return changes.reset(doc)
  return changes.withWeights(doc, value, { weightSettings: context.names ?? [] }, context.is_on_hand_edit)
})
"""


def acted(case):
    (name, value), doc, context = case["action"], case["doc"], dict(case.get("context", {}))
    names = context.pop("names", [])
    if name == "Reset":
        return changes.reset(doc)
    if name == "Drag":
        return changes.with_weights(doc, value, names, context.get("is_on_hand_edit", False))
    return changes.with_setting(doc, name, value, DEFAULTS, **context)


def test_every_setting_has_a_consequence():
    assert CONSEQUENCES.keys() == declared(Settings).keys()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_the_cases_of_change(case):
    doc = EMPTY | case["doc"]
    assert acted(case | {"doc": doc}) == doc | case["changed"]


def test_the_page_drags_and_resets_as_python_does(tmp_path):
    actions = [case for case in CASES if case["action"][0] in ("Drag", "Reset")]
    cases = [action | {"doc": EMPTY | case["doc"]} for case in CASES for action in actions]
    assert run_script(ACT, cases, tmp_path) == list(map(acted, cases))


EVALUATE = """
import { Scene } from "lab/model/scene.js"
export default (cases) => cases.map(({ sent, weights, rule }) => {
  const { model, train, weightSymbols } = Scene.fromServer(sent)
  return {
    said: sent.classes.length ? [...model.verdicts(weights, train, rule)] : null,
    loss: model.loss(weights, train, rule),
    gradient: model.gradient(weights, train, rule),
    weightSymbols,
  }
})
"""


def random_experiment(rng):
    X, classes = rng.normal(size=(12, 5)).round(2), int(rng.choice([0, 2, 3, 5]))
    y = np.arange(12) % classes if classes else rng.normal(50, 9, 12)
    raw = {"rows": np.column_stack([X[:, :2], y]).tolist(), "axes": ["a", "b"]} | (
        {} if classes else {"classes": []}
    )
    if rng.random() < 0.4:
        raw["inputs"] = {"names": list("abcde"), "values": X.tolist()}
    hidden = rng.integers(1, 6, rng.choice([0, 1, 2, 6])).tolist()
    settings = {
        "dataset": "own",
        "hidden": hidden,
        "hidden_activation": rng.choice(list(HIDDEN_ACTIVATIONS)),
        "activation": rng.choice(["sigmoid", "linear", *["step"] * (not hidden)]),
        "loss": rng.choice(["cross-entropy", "squared"]),
        "features": "x1,sinx1,sinx2",
        "standardize": rng.choice(["on", "off"]),
        "l2": 0.1,
    }
    return Experiment(settings, OwnPoints.from_json(raw))


def test_the_page_evaluates_any_network_as_the_engine_does(tmp_path):
    rng = np.random.default_rng(0)
    experiments = [random_experiment(rng) for _ in range(60)]
    cases = [
        {
            "sent": scene_json(one),
            "weights": rng.normal(size=len(one.start)).tolist(),
            "rule": one.settings.as_dict(),
        }
        for one in experiments
    ]
    for experiment, case, got in zip(experiments, cases, run_script(EVALUATE, cases, tmp_path), strict=True):
        problem, rule, weights = experiment.scene.problem, experiment.rule, np.array(case["weights"])
        model, X, y = problem.model, problem.X, problem.y
        assert got["said"] == (verdicts(model, weights, X, y, rule).tolist() if model.classes else None)
        assert got["loss"] == pytest.approx(losses(model, weights, X, y, rule).mean())
        downhill = penalised(model, weights, downhill_at(model, weights, X, problem.targets, rule), rule)
        assert got["gradient"] == pytest.approx(-downhill, abs=1e-9)
        assert got["weightSymbols"] == experiment.scene.names.weights


@pytest.mark.parametrize(
    ("settings", "picture"),
    [
        ({"dataset": "xor", "hidden": 2}, "two-classes"),
        ({"dataset": "three-spirals"}, "many-classes"),
        ({"dataset": "diagonal", "predict": "number"}, "number-plane"),
        ({"dataset": "diagonal", "predict": "number", "features": "x1,x1sq,noise"}, "number-line"),
        ({"dataset": "diagonal", "predict": "number", "features": "x1,x1x2"}, "number-plane"),
        ({"dataset": "own"}, "number-line"),
        ({"dataset": "digits"}, "pixels"),
    ],
)
def test_the_page_is_told_its_kind_of_picture(settings, picture):
    on_one_axis = OwnPoints.from_json({"rows": [[0, 0, 1.5], [1, 0, 2.5]], "classes": []})
    assert scene_json(Experiment(settings, on_one_axis))["picture"] == picture


DEPARTURES = """
import { departuresOf, plainSettings } from "lab/model/rule.js"
export default (cases) => cases.map(([rule, label]) => [
  departuresOf(rule, label).map(({ setting }) => setting),
  departuresOf({ ...rule, ...plainSettings(rule, label) }, label),
])
"""


def test_both_languages_agree_on_the_plain_rule(tmp_path):
    rules = [
        {"activation": activation, "loss": loss, "optimizer": optimizer, **penalty}
        for activation, loss, optimizer, penalty in product(
            ["step", "sigmoid", "linear"], LOSSES, OPTIMIZERS, [{}, *({name: 0.1} for name in PENALTIES)]
        )
    ]
    cases = [(rule, classes) for rule in rules for classes in (2, 3)]
    cases += [(rule, 0) for rule in rules if rule["activation"] == "linear"]
    got = run_script(DEPARTURES, [(rule, label_with(classes).name) for rule, classes in cases], tmp_path)
    assert got == [[Rule(**rule).departures(classes), []] for rule, classes in cases]
