"""`Lab` with no browser."""

import gc
import re
import weakref

import ipywidgets
import numpy as np
import pandas as pd
import panel as pn
import pytest

from perceptron_lab.app import Lab
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.reports import train
from perceptron_lab.datasets import make_dataset
from perceptron_lab.models import Adaline, LogisticRegression
from support.samples.awkward import awkward


def weights(lab):
    return [lab.w1, lab.w2, lab.b]


def test_it_steps_trains_and_resets_as_the_page_does():
    lab = Lab(dataset="and", start="zero", lr=1)
    assert (lab.wrong, lab.updates, lab.status) == (1, 0, None)
    for _ in range(4):
        lab.step()
    assert (weights(lab), lab.visits, lab.updates, lab.wrong) == ([1, 1, 1], 4, 1, 3)
    lab.train()
    assert (weights(lab), lab.updates, lab.wrong, lab.status) == ([2, 1, -2], 10, 0, "converged")
    lab.reset()
    assert (weights(lab), lab.updates, lab.status) == ([0, 0, 0], 0, None)


@pytest.mark.parametrize("settings", [{}, {"dataset": "blobs", "activation": "sigmoid", "order": "random"}])
def test_steps_arrive_where_training_does(settings):
    lab, expected = Lab(epochs=2, **settings), train(epochs=2, **settings)
    while lab.status is None:
        lab.step()
    assert (weights(lab), lab.updates) == ([*expected["weights"], expected["bias"]], expected["updates"])


def test_an_assigned_weight_is_a_hand_edit_and_a_rate_carries_on():
    lab = Lab(dataset="and", start="zero", lr=1, step_by="update", w1=0)
    lab.step()
    lab.param.update(w1=2, lr=0.25)
    assert (weights(lab), lab.updates) == ([2, 1, 1], 1)
    lab.step()
    assert weights(lab) == [2, 1, 0.75]
    lab.reset()
    assert (weights(lab), lab.lr) == ([0, 0, 0], 0.25)
    lab.dataset = "blobs"
    assert (lab.n, lab.updates) == (100, 0)


def test_watchers_see_values_that_agree_and_may_set_others():
    lab, seen = Lab(dataset="xor", start="zero", lr=1), []
    lab.param.watch(lambda event: seen.append((event.new, lab.updates, weights(lab))), "status")
    lab.param.watch(lambda event: event.new == "cycle" and setattr(lab, "dataset", "or"), "status")
    lab.train()
    assert seen[0] == ("cycle", 9, [-1, 0, 1])
    assert (lab.dataset, lab.status, lab.updates) == ("or", None, 0)


def test_a_refused_value_changes_nothing():
    lab = Lab(dataset="moons", hidden=2)
    for name, value in {
        "lr": -1,
        "activation": "step",
        "w1": 1,
        "dataset": "iris",
        "lesson": "nowhere",
    }.items():
        before = lab.param.values()
        with pytest.raises(InputError):
            setattr(lab, name, value)
        assert lab.param.values() == before
    with pytest.raises(TypeError):
        lab.wrong = 0
    with pytest.raises(InputError, match="learning_rate"):
        Lab(learning_rate=1)


def test_a_history_is_played_as_it_is_given():
    lab = Lab(dataset="or", history=[(0, 0, 0), (np.array([1, 0]), -0.5), [1, 1, -0.5]])
    lab.step()
    assert (weights(lab), lab.wrong, lab.updates) == ([1, 0, -0.5], 1, 1)
    lab.train()
    assert (weights(lab), lab.wrong, lab.status) == ([1, 1, -0.5], 0, "finished")
    for history, words in [([], "from 1 to"), ([(1, 2)], "Row 1"), ([(0, 0, 0), (1, np.nan, 0)], "Row 2")]:
        with pytest.raises(InputError, match=words):
            Lab(history=history)


def test_a_history_claims_no_settings_that_its_loop_did_not_use():
    X, y = awkward("far cell")
    lab = Lab(X=X, y=y, history=[(1, 2, 3), (0.7, -0.3, -8)], activation="sigmoid")
    assert not re.search("suit your data|rescaled", " ".join(lab.notes))
    lab.train()
    assert lab.wrong == np.count_nonzero((X @ [0.7, -0.3] - 8 > 0) != y)


def test_it_takes_a_table_and_an_estimators_history_in_its_own_units():
    birds = make_dataset("penguins")
    table = pd.DataFrame({"depth": birds.X[:, 0], "mass": birds.X[:, 1], "gentoo": birds.y})
    lab = Lab(data=table, activation="sigmoid", epochs=5)
    lab.train()
    assert lab.wrong == round(
        len(table) * (1 - train(data=table, activation="sigmoid", epochs=5)["train"]["accuracy"])
    )
    assert "“gentoo”" in " ".join(lab.notes)

    model = LogisticRegression(epochs=3).fit(birds.X, birds.y)
    lab = Lab(X=birds.X, y=birds.y, history=model.history_)
    for row in model.history_:
        assert lab.wrong == np.count_nonzero((birds.X @ row[:2] + row[2] > 0) != birds.y)
        lab.step()


def test_an_estimator_is_played_under_its_own_verdict():
    points = make_dataset("diagonal")
    model = Adaline().fit(points.X, points.y)
    lab = Lab(X=points.X, y=points.y, history=model)
    lab.train()
    assert (lab.activation, lab.wrong) == ("linear", round(44 * (1 - model.score(points.X, points.y))))
    alone = Lab(X=points.X, y=points.y, history=[(model.coef_, model.intercept_)])
    assert alone.b == pytest.approx(model.intercept_[0], rel=1e-11)


def test_a_card_is_staged_with_no_page():
    lab = Lab(lesson="xor-wall", card=2, margin=0)
    assert (lab.dataset, lab.card) == ("xor", 2)
    lab.w1 = np.array([2.0])
    assert (lab.w1, lab.lesson) == (2, "xor-wall")
    lab.lesson = "one-neuron"
    assert (lab.dataset, lab.card) == ("and", 1)
    for name, value in {"card": 50, "data": "points.csv"}.items():
        with pytest.raises(InputError, match=name):
            setattr(lab, name, value)


def test_a_lab_that_is_neither_shown_nor_named_is_let_go():
    widgets = len(ipywidgets.widgets.widget._instances)
    lab = Lab()
    assert len(pn.Column(lab)) == 1
    assert lab._repr_mimebundle_() == lab._repr_mimebundle_()
    frame, gone = lab._notebook_frame, weakref.ref(lab)
    frame._receive(frame, {"page": "a", "kind": "hello"}, [])
    del lab
    gc.collect()
    assert gone() is not None
    frame._receive(frame, {"page": "a", "kind": "goodbye", "isRemoved": True}, [])
    gc.collect()
    assert gone() is None
    assert len(ipywidgets.widgets.widget._instances) == widgets
