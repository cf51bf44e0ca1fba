"""Momentum, Adam, the hinge and the absolute loss, against values that were worked out independently."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import Lasso
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from perceptron_lab.app.experiment.document.document import VERSION, read_document
from perceptron_lab.app.exports.script import script
from perceptron_lab.app.reports import train
from perceptron_lab.datasets import make_dataset
from perceptron_lab.models.engine.frames import INDEX, VISITS, WEIGHTS, Checkpoint
from perceptron_lab.models.engine.problem import Problem
from perceptron_lab.models.engine.run import Edit, Run
from perceptron_lab.models.network import Network
from perceptron_lab.models.rules import Rule
from support.samples.runs import experiment_of, whole_run

EIGHT = {"X": np.arange(8.0)[:, None], "y": [1, 3, 4, 3.5, 2, 1.5, 2.5, 5], "predict": "number"}


def weights_of(report):
    return [*report["weights"], report["bias"]]


@pytest.mark.parametrize(
    ("optimizer", "expected"),
    [("sgd", [0.44148, 0.12563]), ("momentum", [0.86504, 0.24301]), ("adam", [0.05991, 0.05993])],
)
def test_three_updates_on_eight_points(optimizer, expected):
    given = {"standardize": "off", "start": "zero", "batch": "all", "lr": 0.02, "epochs": 3}
    assert weights_of(train(**EIGHT, **given, optimizer=optimizer)) == pytest.approx(expected, abs=5e-6)


def test_a_networks_momentum_is_scikit_learns():
    X, y = load_iris(return_X_y=True)
    options = {"alpha": 0, "nesterovs_momentum": False, "batch_size": 10, "shuffle": False, "random_state": 0}
    theirs = MLPClassifier((5,), "tanh", solver="sgd", learning_rate_init=0.01, **options)

    def their_weights():
        layers = zip(theirs.coefs_, theirs.intercepts_, strict=True)
        return np.concatenate([np.column_stack([W.T, b]).ravel() for W, b in layers])

    theirs.partial_fit(X, y, classes=[0, 1, 2])
    del theirs._optimizer  # so that it starts with no memory
    rule = Rule("sigmoid", 0.01, batch=10, optimizer="momentum")
    run = Run(Problem(Network.of(4, 3, (5,)), X, y), their_weights(), rule, epochs=2)
    theirs.partial_fit(X, y).partial_fit(X, y)
    np.testing.assert_allclose(run.last_chunk().frames[-1, WEIGHTS], their_weights(), atol=1e-9)


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_under_any_optimizer_the_l1_penalty_gives_the_lasso(optimizer):
    X = np.random.default_rng(0).normal(size=(60, 4))
    y = X @ [2, 0, -1, 0.1]
    rule = Rule("linear", 0.02, batch="all", l1=0.3, optimizer=optimizer)
    weights = Run(Problem(Network.of(4, 0), X, y), np.zeros(5), rule, 3000).last_chunk().frames[-1, WEIGHTS]
    assert weights[:-1] == pytest.approx(Lasso(0.3, tol=1e-12).fit(X, y).coef_, abs=1e-4)


@pytest.mark.parametrize("notation", ["binary", "signed-error"])
def test_the_hinge_on_or(notation):
    report = train(dataset="or", loss="hinge", start="zero", lr=0.5, notation=notation)
    assert (weights_of(report), report["updates"], report["epochs"]) == ([2, 2, -1], 18, 11)
    assert (report["status"], report["train"]["loss"]) == ("converged", 0)


@pytest.mark.parametrize("dataset", ["blobs", "diagonal"])
def test_the_hinge_with_l2_approaches_the_linear_svm(dataset):
    points = make_dataset(dataset)
    svm = SVC(kernel="linear", C=1 / (0.1 * len(points.y)), tol=1e-9).fit(points.X, points.y)
    report = train(dataset=dataset, holdout=0, loss="hinge", l2=0.1, batch="all", lr=0.02, epochs=4000)
    assert weights_of(report) == pytest.approx([*svm.coef_[0], *svm.intercept_], abs=0.02)


def test_the_step_takes_the_plain_rule_and_says_so():
    report = train(dataset="or", optimizer="adam")
    assert weights_of(report) == weights_of(train(dataset="or"))
    assert report["notes"] == ["optimizer has no effect here, since the step always takes the plain rule."]


def network_run(optimizer, edits=(), epochs=6):
    experiment = experiment_of({"dataset": "moons", "hidden": 3, "optimizer": optimizer, "lr": 0.03})
    return Run(experiment.scene.problem, experiment.start, experiment.rule, epochs, edits)


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_a_run_goes_on_exactly_from_any_frame_and_its_memory(optimizer):
    rule = network_run(optimizer).rule_at(0)
    edits = [Edit(200, replace(rule, lr=0.01)), Edit(400, rule, tuple(np.linspace(-1, 1, 13)))]
    chunks = list(network_run(optimizer, edits).chunks())
    for chunk in chunks:
        for row in (1, -1):
            frame, run = chunk.frames[row], network_run(optimizer, edits)
            run.through(Checkpoint(frame, int(frame[VISITS]), chunk.memory[row]))
            ahead = list(run.chunks(int(frame[INDEX]), int(frame[VISITS]) + 1))
            assert ahead[0].frames[0].tolist() == frame.tolist()
            assert (ahead[-1].frames[-1].tolist(), ahead[-1].status) == (
                chunks[-1].frames[-1].tolist(),
                "limit",
            )


def test_a_stored_frame_stands_even_if_the_way_there_ends_elsewhere():
    frames, run = whole_run(network_run("sgd"))[0], network_run("sgd")
    stored = frames[17] + np.append(np.zeros(4), np.ones(13))
    run.through(Checkpoint(stored, int(stored[VISITS])))
    assert whole_run(run)[0][:18].tolist() == [*frames[:17].tolist(), stored.tolist()]


def test_only_a_hand_edit_or_another_optimizer_clears_the_memory():
    rule = network_run("adam").rule_at(0)
    edits = [
        Edit(20, replace(rule, lr=0.01)),
        Edit(40, replace(rule, optimizer="momentum")),
        Edit(60, replace(rule, optimizer="momentum"), (0.5,) * 13),
    ]
    counts = np.concatenate([chunk.memory[1:, 0] for chunk in network_run("adam", edits).chunks()])
    assert counts[:9].tolist() == [1, 2, 3, 4, 1, 2, 0, 1, 2]


@pytest.mark.parametrize(
    "settings",
    [
        {"dataset": "blobs", "activation": "sigmoid", "optimizer": "momentum", "l2": 0.01, "l1": 0.01},
        {"dataset": "blobs", "activation": "linear", "optimizer": "adam", "batch": 7, "lr": 0.01},
        {"dataset": "species", "hidden": "3,2", "optimizer": "adam", "lr": 0.01, "l2": 0.01, "l1": 0.001},
        {"dataset": "blobs", "loss": "hinge", "l2": 0.01},
        {"dataset": "or", "loss": "hinge", "start": "zero"},
        {"dataset": "flippers", "loss": "absolute", "optimizer": "momentum"},
    ],
    ids=str,
)
def test_the_script_repeats_the_run_and_its_edits(settings, capsys):
    changes = [{"learn_bias": "off"}, {"learn_bias": "on", "lr": 0.02}, {"optimizer": "momentum"}]
    edits = [{"visit": 3 + 30 * place, "settings": change} for place, change in enumerate(changes)]
    document = read_document({"version": VERSION, "settings": settings | {"epochs": 3}, "edits": edits}, None)
    exec(script(document)["text"], {})
    printed = json.loads(capsys.readouterr().out.splitlines()[0].split(":")[1])
    assert printed == pytest.approx(document.experiment.new_run().last_chunk().frames[-1, WEIGHTS], abs=1e-8)
