"""The side panel for several classes, a number, many inputs and deep networks."""

import re

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.datasets import make_dataset
from support.oracles.recount import check_verdicts
from support.visitor import number

CELLS = """(rows) => document.querySelectorAll(rows)
  .map((row) => row.querySelectorAll("td").map((cell) => cell.textContent))"""


def cells(reader, table):
    return reader.evaluate(CELLS, f"{table} tbody tr")


def test_the_multiclass_perceptron_on_a_worked_example_with_a_column_named_b(read):
    inputs = {"names": list("abc"), "values": [[-2, 3, 1], [0, 0, 1]]}
    points = {"rows": [[-2, 3, 2], [0, 0, 1]], "classes": list("ABC"), "inputs": inputs}
    weights = [-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0]
    rule = {"lr": 1, "learn_bias": "off", "notation": "signed-error"}
    reader = read().show({"dataset": "own", "weights": weights} | rule, points)
    assert "w₂·x₂ + w₃·x₃ + b The multiclass perceptron" in reader.text("#step-card")
    assert "x₁, x₂ and x₃ are a, b and c" in reader.text("#step-card")
    card = reader.click("Step").text("#step-card")
    assert cells(reader, "#step-card") == [["11", "0", "0"], ["13", "1", "−1"], ["8", "0", "1"]]
    assert "Point 1 is (−2, 3, 1), C" in card
    assert "The weights of C gain 1 x, and those of B lose it. Points fixed: 1 · broken: 0" in card


def test_softmaxs_chances_update_and_scores(read):
    settings = {"dataset": "species", "activation": "sigmoid", "batch": 1, "lr": 0.5, "order": "fixed"}
    reader = read("?" + "&".join(f"{name}={value}" for name, value in settings.items()))
    problem, start = Experiment(settings).scene.problem, np.reshape(reader.exact_weights, (3, 3))
    X, y = np.column_stack([problem.X, np.ones(342)]), problem.y
    chances = softmax(start @ X[0])
    after = start + 0.5 * np.outer(np.eye(3)[y[0]] - chances, X[0])
    rows = cells(reader.click("Step"), "#step-card")
    assert [row[1] for row in rows[:3]] == [f"{chance:.0%}" for chance in chances]
    assert np.vectorize(number)(rows[3:]) == pytest.approx(after, abs=5e-4)

    [[_, loss], [_, guess]] = cells(reader.click("Scores"), "#losses")
    assert number(loss) == pytest.approx(metrics.log_loss(y, softmax(X @ after.T, axis=1)), abs=5e-5)
    assert number(guess) == pytest.approx(metrics.log_loss(y, [np.bincount(y) / 342] * 342), abs=5e-5)
    check_verdicts(reader)
    assert not re.search("Threshold|Precision|Compare|Why", reader.text("#side"))


@pytest.mark.parametrize(
    "link",
    [
        "dataset=spiral&hidden=16,16,16,16,16,16&l1=0.01&loss=squared",
        "dataset=three-spirals&hidden=4,3&hidden_activation=relu&l2=0.1",
    ],
)
def test_the_gradient_check_of_a_large_model_takes_a_sample_of_its_slopes(read, link):
    reader = read(f"?{link}&tab=scores&figures=panel").click("Gradient check")
    _, formula, measured = zip(*cells(reader, "#gradients"), strict=True)
    assert len(formula) == 14
    assert list(map(number, formula)) == pytest.approx(list(map(number, measured)), abs=2e-6)
    assert all(map(number, formula))


def test_a_number_has_its_residual_and_its_scores(read):
    reader = read("?dataset=flippers&w1=0&b=4000&batch=1&lr=0.1&order=fixed").click("Step")
    assert "Residual y − ŷ = 5400 − 4000 = 1400 g, so ŷ is too low" in reader.text("#step-card")
    assert "b = 4000 + 0.1×1400 = 4140" in reader.text("#step-card")
    check_verdicts(reader)

    reader = read("?dataset=flippers&batch=all&lr=0.5&epochs=30&figures=hill,panel").train_fast()
    check_verdicts(reader)
    spread = make_dataset("flippers").y.std()
    scores = [row[1] for row in cells(reader.click("Scores"), "#losses")]
    assert scores == ["393.1\u00a0g", f"{spread:.1f}\u00a0g", "0.7590"]
