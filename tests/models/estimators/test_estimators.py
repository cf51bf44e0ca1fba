import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_diabetes, load_iris, load_wine
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron_lab.app.reports import train
from perceptron_lab.datasets import make_dataset
from perceptron_lab.models import (
    Adaline,
    LinearRegression,
    LogisticRegression,
    Network,
    NotFittedError,
    Perceptron,
)
from perceptron_lab.models.rules import Rule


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
    ours = LogisticRegression(lr=0.1, start="zero", epochs=5).fit(X, y)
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
        ({"loss": "hinge"}, [[0], [1], [2]], [0, 1, 2], "two classes"),
        ({"lr": 0}, [[0], [1]], [0, 1], "lr must"),
        ({"tie": "half"}, [[0], [1]], [0, 1], "tie must"),
        ({"epochs": 0}, [[0], [1]], [0, 1], "epochs must"),
        ({"start": "ones"}, [[0], [1]], [0, 1], "start must"),
        ({"seed": -1}, [[0], [1]], [0, 1], "seed must"),
        ({"weights": [1, 2, 3]}, [[0], [1]], [0, 1], "weights must be 2 finite"),
        ({"w1": 1}, [[0], [1], [2]], [0, 1, 2], "give weights"),
        ({}, [[0], [1], [2]], [0.5, 1, 2], "use LinearRegression"),
        ({}, [[0], [1], [2]], ["a", "b", None], "some are missing"),
    ],
)
def test_bad_input_is_named(settings, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        Perceptron(**settings).fit(X, y)


def test_predicting_before_fitting_is_refused():
    with pytest.raises(NotFittedError):
        Perceptron().predict([[0, 0]])


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
@pytest.mark.parametrize(
    "model", [Perceptron(), LogisticRegression(), Adaline(), LinearRegression(), Network(epochs=20)]
)
def test_scikit_learns_own_checks_pass(model):
    check_estimator(model, on_skip=None)


def test_raw_columns_reach_the_optimum_with_nothing_set():
    X, y = load_iris(return_X_y=True)
    X, y = X[y > 0, 2:], y[y > 0]
    ours, theirs = LogisticRegression(), linear_model.LogisticRegression(C=np.inf, tol=1e-12).fit(X, y)
    np.testing.assert_allclose(ours.fit(X, y).coef_, theirs.coef_, rtol=1e-4)
    assert (ours.status_, ours.batch_, ours.lr_) == ("converged", "all", 3)
    far = X * [1e-6, 1e4] + [3, 1e7]
    assert log_loss(y, ours.fit(far, y).predict_proba(far)) == pytest.approx(
        log_loss(y, theirs.predict_proba(X))
    )


def test_a_penalty_and_a_fixed_bias_stay_in_the_columns_own_units():
    X, y = load_iris(return_X_y=True)
    X, y = X[y > 0, 2:], y[y > 0]
    theirs = linear_model.LogisticRegression(tol=1e-12).fit(X, y)
    np.testing.assert_allclose(LogisticRegression(l2=1 / len(y)).fit(X, y).coef_, theirs.coef_, rtol=1e-4)
    assert Adaline(learn_bias=False, start="zero").fit(X, y).intercept_ == 0


def test_a_small_exercise_keeps_the_textbooks_rate():
    gate = make_dataset("and")
    alone, given = (LogisticRegression(**given).fit(gate.X, gate.y) for given in ({}, {"lr": 0.1}))
    assert (alone.coef_ == given.coef_).all()
    assert (given.lr_, given.batch_, given.epochs_) == (0.1, 1, 100)


@pytest.mark.parametrize("model", [Adaline(), LogisticRegression(threshold=0.8, epochs=50)])
def test_a_decision_above_zero_means_class_1(model):
    X, y = load_wine(return_X_y=True)
    model.fit(X, y == 1)
    np.testing.assert_array_equal(model.decision_function(X) > 0, model.predict(X))
    assert OneVsRestClassifier(model).fit(X, y).score(X, y) > 0.95


def test_swapped_columns_and_a_word_for_a_switch_are_refused():
    table = pd.DataFrame({"width": [0, 1, 2], "height": [1, 5, 2]})
    with pytest.raises(ValueError, match="feature names"):
        Perceptron().fit(table, [0, 1, 1]).predict(table[["height", "width"]])
    with pytest.raises(ValueError, match="learn_bias must be True or False"):
        Rule(learn_bias="off")


def test_the_history_is_the_start_and_then_each_update():
    gate = make_dataset("or")
    history = Perceptron(start="zero", lr=1).fit(gate.X, gate.y).history_
    assert history.tolist() == [[0, 0, 0], [0, 1, 1], [0, 1, 0], [1, 1, 1], [1, 1, 0]]


def test_a_long_history_is_thinned_and_keeps_both_ends():
    points = make_dataset("blobs")
    model = LogisticRegression(lr=0.1, start="zero", epochs=333).fit(points.X, points.y)
    assert 5000 <= len(model.history_) <= 10_000
    assert model.history_[[0, -1]].tolist() == [[0, 0, 0], [*model.coef_[0], *model.intercept_]]


@pytest.mark.parametrize("kind", [Perceptron, LogisticRegression, Adaline, LinearRegression, Network])
@pytest.mark.parametrize("classes", [2, 3])
def test_each_partial_fit_is_one_epoch(kind, classes):
    points = make_dataset("blobs")
    y = points.y + (classes - 2) * (points.X[:, 0] > 0)
    whole, stepwise = kind(epochs=3).fit(points.X, y), kind()
    for _ in range(3):
        stepwise.partial_fit(points.X, y)
    np.testing.assert_allclose(stepwise.history_, whole.history_)
    assert (stepwise.n_iter_, stepwise.n_updates_) == (3, whole.n_updates_)


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_partial_fit_keeps_the_optimizers_memory(optimizer):
    points, given = make_dataset("blobs"), {"optimizer": optimizer, "lr": 0.01, "batch": 20}
    stepwise = LogisticRegression(**given).partial_fit(points.X, points.y).partial_fit(points.X, points.y)
    whole = LogisticRegression(**given, epochs=2).fit(points.X, points.y)
    report = train(dataset="blobs", activation="sigmoid", epochs=2, **given)
    assert stepwise.weights_ == pytest.approx(whole.weights_)
    assert whole.weights_ == pytest.approx([*report["weights"], report["bias"]])


@pytest.mark.parametrize(("loss", "line"), [("squared", [2.83333, -2.66667]), ("absolute", [1, 1])])
def test_only_least_squares_follows_a_far_point(loss, line):
    X, y = np.arange(8.0)[:, None], [1, 2, 3, 4, 5, 6, 7, 30]
    report = train(X=X, y=y, predict="number", loss=loss)
    assert [*report["weights"], report["bias"]] == pytest.approx(line, abs=0.005)
    assert LinearRegression(loss=loss).fit(X, y).weights_ == pytest.approx(line, abs=0.005)


def test_one_row_at_a_time_follows_scikit_learn():
    points = make_dataset("and")
    ours, theirs = Perceptron(lr=1, start="zero", tie="mistake"), linear_model.Perceptron()
    for row in [0, 1, 2, 3] * 4:
        for model in (ours, theirs):
            model.partial_fit(points.X[[row]], points.y[[row]], classes=[0, 1])
        assert ours.history_[-1].tolist() == [*theirs.coef_[0], *theirs.intercept_]
    with pytest.raises(ValueError, match="keep to the classes"):
        ours.partial_fit([[0, 0]], [2])


def test_the_multiclass_perceptron_learns_from_given_weights_and_names_its_classes():
    model = Perceptron(lr=1, learn_bias=False, weights=[[-2, 2, 1, 0], [0, 3, 4, 0], [1, 4, -2, 0]])
    model.partial_fit([[-2, 3, 1]], ["c"], classes=["a", "b", "c"])
    assert model.coef_.tolist() == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]
    assert model.decision_function([[-2, 3, 1]]).tolist() == [[11, -1, 22]]
    assert model.predict([[-2, 3, 1], [0, 0, 0]]).tolist() == ["c", "a"]


def test_softmax_reaches_the_penalised_optimum():
    X, y = load_wine(return_X_y=True)
    X = StandardScaler().fit_transform(X)
    ours = LogisticRegression(l2=1 / len(y), start="zero").fit(X, y)
    theirs = linear_model.LogisticRegression(tol=1e-12, max_iter=1000).fit(X, y)
    assert ours.status_ == "converged"
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-4)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (LinearRegression(), linear_model.LinearRegression()),
        (LinearRegression(l2=0.001), linear_model.Ridge(0.442)),
        (LinearRegression(l1=0.1), linear_model.Lasso(0.1, tol=1e-12)),
    ],
)
def test_linear_regression_is_least_squares_ridge_or_lasso(ours, theirs):
    X, y = load_diabetes(return_X_y=True)
    ours.fit(X, y), theirs.fit(X, y)
    np.testing.assert_allclose([*ours.coef_, ours.intercept_], [*theirs.coef_, theirs.intercept_], atol=0.05)
    assert ours.score(X, y) == pytest.approx(theirs.score(X, y), abs=1e-5)


def test_a_few_whole_numbers_still_get_their_line_of_best_fit():
    model = LinearRegression().fit([[1, 1], [1, 2], [2, 2], [2, 3]], [6, 8, 9, 11])
    assert [*model.coef_, model.intercept_] == pytest.approx([1, 2, 3], abs=1e-5)


@pytest.mark.parametrize("hidden_activation", ["tanh", "relu"])
def test_a_networks_updates_are_scikit_learns(hidden_activation):
    X, y = load_iris(return_X_y=True)
    options = {"solver": "sgd", "alpha": 0, "momentum": 0, "batch_size": 10, "shuffle": False}
    theirs = MLPClassifier((5, 4), hidden_activation, learning_rate_init=0.05, random_state=0, **options)
    theirs.partial_fit(X, y, classes=[0, 1, 2])
    layers = zip(theirs.coefs_, theirs.intercepts_, strict=True)
    start = np.concatenate([np.column_stack([W.T, b]).ravel() for W, b in layers])
    ours = Network(hidden=(5, 4), hidden_activation=hidden_activation, weights=start, lr=0.05, order="fixed")
    ours.partial_fit(X, y), theirs.partial_fit(X, y)
    for own, their in zip(ours.coefs_ + ours.intercepts_, theirs.coefs_ + theirs.intercepts_, strict=True):
        np.testing.assert_allclose(own, their, atol=1e-9)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)


@pytest.mark.parametrize("settings", [{"hidden": 8}, {"hidden": [4, 3], "hidden_activation": "relu"}])
def test_a_network_makes_the_run_that_train_makes(settings):
    X, y = load_iris(return_X_y=True)
    X, y = X[:, :2], 1 * (y == 1)
    model, report = Network(**settings, epochs=5).fit(X, y), train(X=X, y=y, **settings, epochs=5)
    assert model.order_ == report["settings"]["order"] == "shuffled"
    for weights, layer in zip(model.coefs_, report["layers"], strict=True):
        np.testing.assert_allclose(weights.T, layer["weights"], rtol=1e-9)


def test_a_network_learns_raw_sorted_rows_with_nothing_set():
    X, y = load_wine(return_X_y=True)
    assert Network().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.93


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hidden": (4, 0)}, "hidden must be a whole number"),
        ({"hidden": ()}, "hidden must be a whole number"),
        ({"hidden_activation": "step"}, "hidden_activation must"),
        ({"start": "wrong"}, "start must be random or zero"),
        ({"standardize": "yes"}, "standardize must"),
    ],
)
def test_a_networks_bad_settings_are_named(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Network(**settings).fit([[0], [1]], [0, 1])


def test_a_refused_fit_leaves_the_last_one_whole():
    X, y = load_iris(return_X_y=True)
    model = LogisticRegression(epochs=50).fit(X, y)
    before = model.predict_proba(X)
    with pytest.raises(ValueError, match="start must"):
        model.set_params(start="ones").fit(X[:, :2], y > 0)
    np.testing.assert_array_equal(model.predict_proba(X), before)
