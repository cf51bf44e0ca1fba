"""A book's exercise is followed in its own numbers."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.reports import train


def test_raschkas_iris_rows_keep_their_units():
    X, y = load_iris(return_X_y=True)
    report = train(X=X[:100, [0, 2]], y=y[:100], book="raschka")
    assert (report["standardized"], report["updates"]) == (False, 10)


def test_a_book_on_three_classes_says_that_it_does_not_apply():
    assert "are for two classes" in " ".join(train(dataset="species", book="scikit-learn", epochs=1)["notes"])


def test_a_network_leaves_its_number_alone_where_standardizing_is_off():
    shape = {"hidden": 2, "hidden_activation": "linear", "weights": "0.1,0.2,0,0.2,0.1,0,0.2,0.4,0"}
    given = {"predict": "number", "standardize": "off", "lr": 0.1, "learn_bias": "off", "epochs": 1}
    report = train(X=np.array([[1.0, 2.0]]), y=[3.0], **shape, **given)
    assert [*report["weights"], report["bias"]] == pytest.approx([0.337, 0.5096, 0])


def test_stored_work_keeps_the_scaling_that_it_had():
    def scene(settings):
        return read_document({"version": 3, "settings": settings}, None).experiment.scene

    network = scene({"dataset": "flippers", "hidden": "2", "standardize": "off"})
    assert (network.is_target_scaled, network.is_standardized) == (True, False)
    assert scene({"dataset": "penguins", "book": "raschka"}).is_standardized
