"""Each optimizer races at a rate that suits it."""

import pytest

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.service.requests.questions import answer
from perceptron_lab.models.analysis.steps import finished
from perceptron_lab.models.engine.frames import WEIGHTS
from perceptron_lab.models.scores import losses


@pytest.mark.parametrize(
    "settings",
    [
        {"dataset": "blobs", "activation": "sigmoid", "batch": "all"},
        {"dataset": "blobs", "activation": "linear", "epochs": 5},
        {"dataset": "flippers", "batch": "all"},
        {"dataset": "flippers", "batch": "all", "loss": "absolute"},
        {"dataset": "moons", "hidden": 8, "epochs": 40},
    ],
    ids=str,
)
def test_all_three_twins_come_well_down_from_one_start(settings):
    experiment = Experiment(settings)
    problem, start = experiment.scene.problem, experiment.start

    def loss(weights):
        return losses(problem.model, weights, problem.X, problem.y, experiment.rule).mean()

    rates = finished(
        answer(experiment.scene, "rates", rule=experiment.settings.as_dict(), start=start.tolist())
    )
    assert list(rates) == ["sgd", "momentum", "adam"]
    for optimizer, lr in rates.items():
        twin = experiment.new_run({"optimizer": optimizer, "lr": lr})
        assert twin.start.tolist() == start.tolist()
        assert loss(twin.last_chunk().frames[-1, WEIGHTS]) < 0.6 * loss(start), optimizer
