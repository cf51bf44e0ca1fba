"""The reference values of the maths, through the same path as the command."""

import numpy as np
import pytest
from sklearn import datasets, linear_model

from perceptron_lab.app.reports import analyze, train
from perceptron_lab.datasets import make_dataset

GATES = {
    "or": [([1, 1, 0], 4, 4), ([1, 1, -1], 5, 4), ([2, 2, -1], 9, 6)],
    "and": [([2, 1, -2], 10, 6), ([2, 1, -3], 11, 6), ([3, 2, -4], 18, 9)],
    "nand": [([-2, -1, 3], 11, 6), ([-2, -1, 2], 10, 6), ([-3, -2, 4], 18, 9)],
    "xor": [([-1, 0, 1], 9, 3), ([-1, 0, 0], 10, 3), ([0, 0, 0], 4, 1)],
}
NOISY = {"dataset": "noisy-labels", "activation": "sigmoid", "batch": "all", "start": "zero", "epochs": 1500}


def line(report):
    return [*report["weights"], report["bias"]]


def write_csv(path, X, y):
    path.write_text("a,b,label\n" + "".join(f"{p},{q},{r}\n" for (p, q), r in zip(X, y, strict=True)))
    return path


@pytest.mark.parametrize("lr", [1, 0.1, 0.01])
@pytest.mark.parametrize("gate", GATES)
def test_gates(gate, lr):
    for tie, (weights, updates, epochs) in zip(["zero", "one", "mistake"], GATES[gate], strict=True):
        report = train(dataset=gate, start="zero", lr=lr, tie=tie)
        assert line(report) == [round(lr * weight, 2) for weight in weights]
        assert (report["updates"], report["epochs"]) == (updates, epochs)
        assert report["status"] == ("cycle" if gate == "xor" else "converged")
        assert ("The best line gets 3 of 4" in report["ending"]) == (gate == "xor")


def test_worksheets(tmp_path):
    path = write_csv(tmp_path / "book.csv", [(2, 1), (-1, 1), (1, -3), (-1, -2)], [1, -1, 1, -1])
    runs = [
        train(data=path, start="zero", lr=1, learn_bias="off", tie="mistake", notation="signed"),
        train(dataset="and", w1=0.2, w2=-0.3, b=-0.5, lr=0.1, learn_bias="off", tie="one"),
        train(dataset="and", w1=1, w2=-0.5, b=1.5, lr=0.25, tie="one", notation="signed-error"),
    ]
    assert [(line(run), run["updates"]) for run in runs] == [
        ([4, 0, 0], 3),
        ([0.4, 0.1, -0.5], 6),
        ([1, 0.5, -1.5], 16),
    ]


def test_noisy_labels():
    report = train(**NOISY)
    assert line(report) == pytest.approx([1.693, -0.811, 0.403], abs=5e-4)
    assert (report["train"]["n"], round(report["train"]["loss"], 4)) == (400, 0.46)
    figures = [
        round(report["test"][key], 4) for key in ("loss", "baseline_loss", "roc_auc", "average_precision")
    ]
    assert figures == [0.5308, 0.7069, 0.8194, 0.8141]
    assert report["test"]["confusion"] == [[67, 33], [16, 84]]
    stricter = train(**NOISY, threshold=0.7)
    assert (stricter["test"]["confusion"], line(stricter)) == ([[82, 18], [39, 61]], line(report))


@pytest.mark.parametrize(
    ("l2", "optimum"), [(0.0025, [1.6316, -0.7832, 0.398]), (0.1, [0.8537, -0.4216, 0.3443])]
)
def test_noisy_labels_optimum(l2, optimum):
    assert line(analyze(dataset="noisy-labels", l2=l2)["logistic"]) == pytest.approx(optimum, abs=5e-5)


@pytest.mark.parametrize(("gate", "bound"), [("or", 27), ("and", 51), ("nand", 51)])
def test_analysis_of_gates(gate, bound):
    report = analyze(dataset=gate)
    assert (report["separable"], report["fewest_mistakes"], report["logistic"]) == (True, 0, None)
    assert (report["max_margin"], report["mistake_bound"]) == (pytest.approx(8**-0.5), bound)


def test_xor():
    report = analyze(dataset="xor")
    assert [report[key] for key in ("separable", "fewest_mistakes", "max_margin")] == [False, 1, None]
    flat = train(dataset="xor", activation="sigmoid", batch="all", start="zero")
    assert (line(flat), flat["status"]) == ([0, 0, 0], "converged")
    assert flat["train"]["loss"] == pytest.approx(np.log(2))
    assert analyze(dataset="xor", features="x1,x2,x1x2")["separable"]


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("dataset", ["diagonal", "thin-margin"])
def test_no_run_from_zero_exceeds_its_bound(dataset, seed):
    report = train(dataset=dataset, seed=seed, start="zero", tie="mistake", order="shuffled")
    assert report["status"] == "converged"
    assert report["updates"] <= analyze(dataset=dataset, seed=seed)["mistake_bound"]


def test_a_narrower_gap_takes_more_updates():
    updates = [train(dataset="thin-margin", gap=gap, start="zero")["updates"] for gap in (1, 0.1, 0.01)]
    assert updates[0] < updates[1] < updates[2]
    assert analyze(dataset="thin-margin", gap=0.1)["max_margin"] == pytest.approx(0.05, abs=1e-4)


def test_median_margins_order_as_step_sigmoid_maximum():
    def margin(activation, seed):
        points, report = (
            make_dataset("wide-gap", seed=seed),
            train(dataset="wide-gap", seed=seed, activation=activation),
        )
        signed = (2 * points.y - 1) * (points.X @ report["weights"] + report["bias"])
        return signed.min() / np.linalg.norm(report["weights"])

    step, sigmoid = (np.median([margin(name, seed) for seed in range(30)]) for name in ("step", "sigmoid"))
    assert (
        0
        <= step
        < sigmoid
        < np.median([analyze(dataset="wide-gap", seed=s)["max_margin"] for s in range(30)])
    )


def test_hidden_layers_work_with_nothing_else_set():
    assert (
        sum(train(dataset="xor", hidden=4, seed=seed)["train"]["accuracy"] == 1 for seed in range(20)) >= 18
    )
    assert train(dataset="moons", hidden=8)["train"]["accuracy"] >= 0.97


def test_layers_apply_to_the_datas_own_units():
    report, points = train(dataset="penguins", hidden=2, epochs=5), make_dataset("penguins")
    hidden = np.tanh(points.X @ np.transpose(report["layers"][0]["weights"]) + report["layers"][0]["biases"])
    z = hidden @ report["weights"] + report["bias"]
    assert np.mean(np.logaddexp(0, z) - points.y * z) == pytest.approx(report["train"]["loss"])


def test_real_units_train_by_default():
    report, points = train(dataset="penguins"), make_dataset("penguins")
    assert report["standardized"]
    assert ((points.X @ report["weights"] + report["bias"] > 0) == points.y).all()


def test_test_points_never_touch_training(tmp_path):
    from perceptron_lab.app.reports import experiment_from

    points = make_dataset("penguins")
    X, y, settings = points.X.copy(), points.y.copy(), {"holdout": 0.3, "activation": "sigmoid", "epochs": 3}
    path = write_csv(tmp_path / "a.csv", X, y)
    before, test = train(data=path, **settings), experiment_from({"data": path, **settings})[0].scene.test
    X[test], y[test] = X[test] * 3 + 100, 1 - y[test]
    after = train(data=write_csv(path, X, y), **settings)
    assert (line(after), after["train"]) == (line(before), before["train"])
    assert after["test"] != before["test"]


@pytest.mark.parametrize(
    ("load", "columns", "positive"),
    [
        (datasets.load_iris, (2, 3), 2),
        (datasets.load_wine, (0, 1), 1),
        (datasets.load_breast_cancer, (0, 1), 1),
    ],
)
def test_scikit_learns_tables(load, columns, positive, tmp_path):
    table, path = load(), tmp_path / "table.csv"
    np.savetxt(
        path,
        np.column_stack([table.data, table.target]),
        "%.10g",
        ",",
        header=",".join([*table.feature_names, "target"]),
        comments="",
    )
    X, y = table.data[:, columns], table.target == positive
    x1, x2 = (table.feature_names[column] for column in columns)
    choices = {"data": path, "x1": x1, "x2": x2, "positive": positive}
    theirs = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, y)
    ours = analyze(**choices, standardize="off", l2=1 / len(y))["logistic"]
    assert line(ours) == pytest.approx([*theirs.coef_[0], *theirs.intercept_], rel=1e-5)
    best = 1 - analyze(**choices)["fewest_mistakes"] / len(y)
    for activation in ("step", "sigmoid"):
        assert train(**choices, activation=activation)["train"]["accuracy"] > best - 0.1


def test_only_a_long_file_of_sorted_overlapping_classes_is_shuffled_unasked(tmp_path):
    def is_shuffled(n, apart, **settings):
        y = np.arange(n) >= n / 2
        X = np.random.default_rng(0).normal(size=(n, 2)) + apart * y[:, None]
        np.savetxt(tmp_path / "table.csv", np.column_stack([X, y]), delimiter=",")
        return any("shuffled" in note for note in train(data=tmp_path / "table.csv", **settings)["notes"])

    assert is_shuffled(100, apart=0.5)
    assert not is_shuffled(100, apart=0.5, order="fixed")
    assert not is_shuffled(100, apart=20)
    assert not is_shuffled(30, apart=0.5)


def test_a_short_exercise_keeps_its_own_numbers(tmp_path):
    path = tmp_path / "exercise.csv"
    path.write_text("x1,x2,y\n2,3,1\n4,5,1\n7,2,0\n8,4,0\n")
    assert not train(data=path)["standardized"]
    path.write_text("x1,x2,y\n2,3000,1\n4,5000,1\n7,2000,0\n8,4000,0\n")
    assert train(data=path)["standardized"]


@pytest.mark.parametrize(
    ("name", "value", "scene"),
    [
        ("loss", "squared", {"dataset": "species", "activation": "sigmoid"}),
        ("loss", "squared", {"dataset": "or"}),
        ("tie", "one", {"dataset": "species"}),
        ("features", "x1,x1x2", {"dataset": "digits"}),
        ("hidden_activation", "relu", {"dataset": "or"}),
    ],
)
def test_a_setting_with_no_effect_is_named(name, value, scene):
    plain, report = train(**scene, epochs=2), train(**scene, **{name: value}, epochs=2)
    assert report["notes"].pop().startswith(f"{name} has no effect here")
    assert report == plain


def test_analyze_says_what_it_leaves_out_and_gives_advice_that_can_be_followed():
    assert "no L1 penalty" in analyze(dataset="blobs", l1=0.1)["notes"][-1]
    for given, words in [
        ({"dataset": "species"}, "one of 3 classes.$"),
        ({"dataset": "flippers"}, "is a number"),
        ({"X": [[1, 2], [2, 1], [3, 5]] * 2, "y": list("abcabc")}, "positive and negative"),
    ]:
        with pytest.raises(ValueError, match=words):
            analyze(**given)
