import numpy as np
import pytest
from sklearn import linear_model
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from perceptron_lab.datasets import make_dataset
from perceptron_lab.models import Adaline, LogisticRegression, NotFittedError, Perceptron


@pytest.mark.parametrize("seed", range(40))
def test_the_perceptron_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-9, 10, (rng.integers(4, 200), rng.integers(1, 7)))
    y = np.append([0, 1], rng.integers(2, size=len(X) - 2))
    ours = Perceptron(lr=1, start="zero", tie="mistake", epochs=15).fit(X, y)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=ours.n_iter_).fit(X, y)
    np.testing.assert_array_equal(ours.coef_, theirs.coef_)
    np.testing.assert_array_equal(ours.intercept_, theirs.intercept_)
    np.testing.assert_array_equal(ours.decision_function(X), theirs.decision_function(X))
    assert ours.score(X, y) == theirs.score(X, y)


@pytest.mark.parametrize("d", [2, 4])
def test_the_sigmoid_rule_is_gradient_descent_on_cross_entropy(d):
    rng = np.random.default_rng(d)
    X, y = rng.normal(size=(80, d)), rng.integers(2, size=80)
    ours = LogisticRegression(start="zero", epochs=5).fit(X, y)
    theirs = linear_model.SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=0.1, shuffle=False, tol=None, max_iter=5
    ).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, rtol=1e-8)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), rtol=1e-8)


def test_full_batches_reach_the_penalised_optimum():
    points = make_dataset("blobs")
    ours = LogisticRegression(lr=1, batch="all", l2=0.01, epochs=5000).fit(points.X, points.y)
    theirs = linear_model.LogisticRegression(tol=1e-10).fit(points.X, points.y)
    assert ours.status_ == "converged"
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-5)


def test_adaline_reaches_least_squares():
    points = make_dataset("blobs")
    ours = Adaline(batch="all", epochs=5000).fit(points.X, points.y)
    theirs = linear_model.LinearRegression().fit(points.X, points.y)
    np.testing.assert_allclose(ours.coef_[0], theirs.coef_, atol=1e-6)
    np.testing.assert_array_equal(ours.predict(points.X), theirs.predict(points.X) > 0.5)


@pytest.mark.parametrize("labels", [(-1, 1), ("no", "yes"), (False, True), (2.5, 7)])
def test_any_two_labels_give_the_same_run(labels):
    points = make_dataset("diagonal")
    y = np.array(labels)[points.y]
    model = Perceptron().fit(points.X, y)
    np.testing.assert_array_equal(model.coef_, Perceptron().fit(points.X, points.y).coef_)
    np.testing.assert_array_equal(model.predict(points.X), y)


@pytest.mark.parametrize("estimator", [Perceptron(epochs=5), LogisticRegression(epochs=5)])
def test_it_works_inside_scikit_learn(estimator):
    X, y = load_iris(return_X_y=True)
    assert is_classifier(estimator)
    assert clone(estimator).get_params() == estimator.get_params()
    pipeline = make_pipeline(StandardScaler(), estimator)
    search = GridSearchCV(pipeline, {f"{pipeline.steps[1][0]}__lr": [0.5, 1.0]}, cv=3).fit(X, y == 0)
    assert search.best_score_ > 0.95


@pytest.mark.parametrize(
    ("settings", "X", "y", "cause"),
    [
        ({}, [[0], [1]], [1, 1], "two classes"),
        ({}, [[0], [1]], [1, np.nan], "two classes"),
        ({}, [0, 1], [0, 1], "shape"),
        ({}, [[0], [np.nan]], [0, 1], "NaN"),
        ({}, [[0], [1]], [0, 1, 1], "one label for each"),
        ({"lr": 0}, [[0], [1]], [0, 1], "lr must"),
        ({"tie": "half"}, [[0], [1]], [0, 1], "tie must"),
        ({"epochs": 0}, [[0], [1]], [0, 1], "epochs must"),
        ({"start": "ones"}, [[0], [1]], [0, 1], "start must"),
    ],
)
def test_bad_input_is_named(settings, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        Perceptron(**settings).fit(X, y)


def test_predicting_before_fitting_is_refused():
    with pytest.raises(NotFittedError):
        Perceptron().predict([[0, 0]])
