"""The side panel on the first screen, and for several classes, a number, many inputs and deep networks."""

import re

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.datasets import make_dataset
from support.oracles.recount import check_verdicts
from support.visitor import number

OPEN = """([points, settings]) =>
  lab.change("test", (work) => ({ ...work, settings: { dataset: "own", ...settings }, points }))"""
CELLS = "(rows) => rows.map((row) => Array.from(row.querySelectorAll('td'), (cell) => cell.textContent))"


def cells(visitor, table):
    return visitor.page.locator(f"{table} tbody tr").evaluate_all(CELLS)


def with_points(visitor, points, **settings):
    visitor.page.evaluate(OPEN, [points, settings])
    return visitor.rest()


def test_the_chart_and_undo_come_with_the_run_and_the_first_screen_offers_a_lesson(visit):
    visitor = visit()
    assert visitor.page.locator(":is(button, input, select, summary):visible").count() == 37
    assert visitor.page.locator("#progress").is_hidden()
    assert visitor.type("w₁, typed", 0.25).button("Undo").is_visible()
    assert visitor.click("Step").page.locator("#progress svg").is_visible()
    visitor = visit()
    assert visitor.click("Start the first lesson").page.evaluate("lab.lesson.name") == "which-penguin"


def test_on_a_phone_the_goal_comes_before_the_buttons_and_they_stay_put(visit):
    visitor = visit(size=(390, 844))
    before = visitor.button("Step").bounding_box()
    assert visitor.button("Start the first lesson").bounding_box()["y"] < before["y"]
    assert visitor.click("Step").button("Step").bounding_box() == before


def test_the_multiclass_perceptron_on_a_worked_example_with_a_column_named_b(visit):
    inputs = {"names": list("abc"), "values": [[-2, 3, 1], [0, 0, 1]]}
    points = {"rows": [[-2, 3, 2], [0, 0, 1]], "classes": list("ABC"), "inputs": inputs}
    weights = [-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0]
    visitor = with_points(visit(), points, weights=weights, lr=1, learn_bias="off", notation="signed-error")
    assert "w₂·x₂ + w₃·x₃ + b The multiclass perceptron" in visitor.text("#step-card")
    assert "x₁, x₂ and x₃ are a, b and c" in visitor.text("#step-card")
    card = visitor.click("Step").text("#step-card")
    assert cells(visitor, "#step-card") == [["11", "0", "0"], ["13", "1", "−1"], ["8", "0", "1"]]
    assert "Point 1 is (−2, 3, 1), C" in card
    assert "The weights of C gain 1 x, and those of B lose it. Points fixed: 1 · broken: 0" in card


def test_softmaxs_chances_update_and_scores(visit):
    settings = {"dataset": "species", "activation": "sigmoid", "batch": 1, "lr": 0.5, "order": "fixed"}
    visitor = visit("?" + "&".join(f"{name}={value}" for name, value in settings.items()))
    problem, start = Experiment(settings).scene.problem, np.reshape(visitor.exact_weights, (3, 3))
    X, y = np.column_stack([problem.X, np.ones(342)]), problem.y
    chances = softmax(start @ X[0])
    after = start + 0.5 * np.outer(np.eye(3)[y[0]] - chances, X[0])
    rows = cells(visitor.click("Step"), "#step-card")
    assert [row[1] for row in rows[:3]] == [f"{chance:.0%}" for chance in chances]
    assert np.vectorize(number)(rows[3:]) == pytest.approx(after, abs=5e-4)

    [[_, loss], [_, guess]] = cells(visitor.click("Scores"), "#losses")
    assert number(loss) == pytest.approx(metrics.log_loss(y, softmax(X @ after.T, axis=1)), abs=5e-5)
    assert number(guess) == pytest.approx(metrics.log_loss(y, [np.bincount(y) / 342] * 342), abs=5e-5)
    check_verdicts(visitor)
    assert not re.search("Threshold|Precision|Compare|Why", visitor.text("#side"))


def test_ten_classes_fit_the_confusion_matrix(visit):
    names = [f"a long name for class {label}" for label in range(10)]
    points = {"rows": [[label, label % 3, label] for label in range(10)] * 120, "classes": names}
    visitor = with_points(visit("?tab=scores"), points)
    check_verdicts(visitor)
    table, panel = (visitor.page.locator(part).bounding_box() for part in ("#confusion", "#panel"))
    for start, length in (("x", "width"), ("y", "height")):
        assert table[start] + table[length] <= panel[start] + panel[length]


def test_a_number_has_its_residual_its_scores_and_a_bowl_to_drag(visit):
    visitor = visit("?dataset=flippers&w1=0&b=4000&batch=1&lr=0.1&order=fixed").click("Step")
    assert "Residual y − ŷ = 5400 − 4000 = 1400 g, so ŷ is too low" in visitor.text("#step-card")
    assert "b = 4000 + 0.1×1400 = 4140" in visitor.text("#step-card")
    check_verdicts(visitor)

    visitor = visit("?dataset=flippers&batch=all&lr=0.5&epochs=30&figures=hill,panel").train_fast()
    check_verdicts(visitor)
    spread = make_dataset("flippers").y.std()
    scores = [row[1] for row in cells(visitor.click("Scores"), "#losses")]
    assert scores == ["393.1\u00a0g", f"{spread:.1f}\u00a0g", "0.7590"]
    box = visitor.page.locator("#hill-drawing").bounding_box()
    dot = visitor.page.evaluate("views.hill.surface.sketch.marks.map(({ xs, ys }) => [xs[0], ys[0]]).at(-1)")
    start = np.array([box["x"], box["y"]]) + dot
    check_verdicts(visitor.drag(start, start + np.array([-60, 40])))
    w, b = visitor.exact_weights
    assert (w < 650, b < 4150) == (True, True)


@pytest.mark.parametrize(
    "link",
    [
        "dataset=spiral&hidden=16,16,16,16,16,16&l1=0.01&loss=squared",
        "dataset=three-spirals&hidden=4,3&hidden_activation=relu&l2=0.1",
    ],
)
def test_the_gradient_check_takes_a_weight_and_a_bias_of_each_layer(visit, link):
    visitor = visit(f"?{link}&tab=scores&figures=panel")
    visitor.page.get_by_text("Gradient check").click()
    visitor.page.locator("#gradients table").wait_for()
    _, formula, measured = zip(*cells(visitor, "#gradients"), strict=True)
    assert len(formula) == 2 * (link.count(",") + 2)
    assert list(map(number, formula)) == pytest.approx(list(map(number, measured)), abs=2e-6)
    assert all(map(number, formula))


def test_a_phone_shows_all_ten_digits_scores_and_train_after_own_points(visit):
    visitor = visit("?dataset=digits&digits=all&activation=sigmoid&tab=scores", size=(390, 844)).click(
        "Epoch"
    )
    table, panel = (visitor.page.locator(part).bounding_box() for part in ("#confusion", "#panel"))
    assert table["x"] + table["width"] <= panel["x"] + panel["width"]
    visitor.open("?dataset=or").click("Your own", "Done")
    assert visitor.page.evaluate("scrollY") == 0
