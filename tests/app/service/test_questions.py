"""The service's answers about the points, the ending's words and the worksheet."""

import json

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.wording import worksheet
from perceptron_lab.app.experiment.wording.endings import ending_in_words
from perceptron_lab.app.service.requests.questions import QUESTIONS, answer
from perceptron_lab.models.analysis.steps import finished
from perceptron_lab.models.scores import verdicts


def ending(threshold=0.5, **settings):
    experiment = Experiment(settings)
    run = experiment.new_run()
    return ending_in_words(experiment.scene, run, run.last_chunk(), threshold)


def test_the_ending_follows_the_threshold_and_a_fixed_bias():
    assert "separate" in ending(dataset="or", activation="sigmoid")
    assert "separate" not in ending(0.9, dataset="or", activation="sigmoid")
    assert "bias fixed, the best line gets 3 of 4" in ending(dataset="and", start="zero", learn_bias="off")


@pytest.mark.parametrize("dataset", ["and", "penguins"])
@pytest.mark.parametrize("tie", ["zero", "one", "mistake"])
@pytest.mark.parametrize("bias", [None, 0.0, -0.5])
def test_the_best_line_gets_as_many_wrong_as_it_claims(dataset, tie, bias):
    experiment = Experiment({"dataset": dataset, "tie": tie, "train_size": 30})
    problem, best = experiment.scene.problem, finished(answer(experiment.scene, "best", bias=bias, tie=tie))
    said = verdicts(problem.model, np.array(best["weights"]), problem.X, problem.y, experiment.rule)
    assert np.count_nonzero(said != problem.y) == best["mistakes"]
    assert bias is None or best["weights"][-1] == bias
    evidence = answer(experiment.scene, "separability", bias=bias, tie=tie)
    assert evidence["byTheModel"] == (best["mistakes"] == 0)


@pytest.mark.parametrize("bias", [None, 0.3])
def test_adalines_optimum_is_ridge_regression(bias):
    scene = Experiment({"dataset": "blobs"}).scene
    X, y = scene.problem.X, scene.problem.y
    ridge = Ridge(alpha=0.2 * len(y), fit_intercept=bias is None).fit(X, y - (bias or 0))
    found = answer(scene, "optimum", activation="linear", l2=0.2, bias=bias)["weights"]
    assert found == pytest.approx([*ridge.coef_, bias or ridge.intercept_])


def test_tiny_points_get_answers_that_json_can_hold():
    points = OwnPoints.from_json({"rows": [[1e-300, 0, 0], [3e-300, 1e-300, 1], [4e-300, 5e-300, 1]]})
    experiment = Experiment({"dataset": "own", "activation": "sigmoid"}, points)
    more = {"rates": {"rule": experiment.settings.as_dict(), "start": [0, 0, 0]}}
    for question in QUESTIONS.keys() - {"optimum"}:
        found = answer(experiment.scene, question, **more.get(question, {}))
        assert json.dumps(found if isinstance(found, dict) else finished(found), allow_nan=False)


def test_a_sheet_states_its_rule_and_every_change():
    edits = [{"visit": 2, "settings": {"lr": 2, "order": "fixed"}}, {"visit": 3, "weights": [1, 2, 3]}]
    experiment = Experiment({"dataset": "and", "start": "zero", "lr": 1, "notation": "signed"}, None, edits)
    sheet = worksheet.sheet(experiment.scene, experiment.new_run(), 0, 4, theta=True)
    assert sheet["rule"] == (
        "Step function: ŷ is +1 where z > 0 and −1 where z < 0, and at z = 0 it is −1. "
        "On a mistake, w ← w + η y x and θ ← θ − η y. η = 1."
    )
    assert sheet["changes"] == [
        {"visit": 2, "words": "η = 2.", "weights": None},
        {"visit": 3, "words": "", "weights": [1, 2, -3]},
    ]
    assert (sheet["columns"][-1], sheet["rows"][3]) == ("θ", [4, 1, 4, 1, 1, 1, 6, 1, "no", 1, 2, -3])
