"""The tabs name what they speak of."""

from itertools import product

import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from perceptron_lab.datasets import make_dataset
from support.visitor import number


def test_compare_says_where_the_other_rule_stands_and_shows_the_penalty(read):
    reader = read().show({"dataset": "wide-gap"}, tab="compare").click("Train")
    assert "The sigmoid is held at epoch 3" in reader.text("#compare-notes")
    reader.show({"dataset": "wide-gap", "activation": "sigmoid", "epochs": 25}, tab="compare").click("Train")
    assert "The step's own run ended in epoch 3" in reader.text("#compare-notes")
    assert "C = 1, which adds (λ/2)‖w‖², with λ = 0.025" in reader.text("#compare-notes")

    totals = {name: number(reader.text(f"#penalised-{name}")) for name in ("step", "sigmoid", "optimum")}
    points = make_dataset("wide-gap")
    fit = LogisticRegression(C=1, tol=1e-10).fit(points.X, points.y)
    lowest = log_loss(points.y, fit.predict_proba(points.X)) + (fit.coef_**2).sum() / (2 * len(points.y))
    assert totals["optimum"] == min(totals.values()) == pytest.approx(lowest, abs=1e-4)
    assert "penalty" not in reader.show({"dataset": "blobs"}, tab="compare").text("#compare")


def test_the_card_agrees_with_the_headline_and_the_legend(read):
    reader = read().show({"dataset": "or", "start": "zero"}).click("Step")
    assert "right" in reader.text("#step-card")
    reader.more_settings().choose("When z is exactly 0", "Say class 1")
    assert reader.wrong == 1
    assert "right" not in reader.text("#step-card")
    assert all(words in reader.text("#step-card") for words in ("The rule changes here", "z ≥ 0"))
    assert "Point 2" in reader.click("Step").text("#step-card")

    reader.show({"dataset": "penguins", "train_size": 24})
    assert "It says 1 (Gentoo) where z > 0" in reader.text("#step-card")
    assert "These 24 points keep their numbers among all 342" in reader.text("#step-notes")
    assert "Class 1 is Gentoo, and class 0 is Adélie or Chinstrap" in reader.click("Scores").text("#panel")


def test_every_tab_names_a_column_that_a_failed_run_left_out(read, tmp_path):
    rows = [f"{a},{b},{c},{int(a + b + c > 1)}" for a, b, c in product((0, 1), repeat=3)]
    (path := tmp_path / "majority.csv").write_text("\n".join(["a,b,c,y", *rows]))
    reader = read("?start=zero").click("Your own").pick_file("Open a file", path)
    reader.click("Use these points").train_fast()
    for tab in ("This step", "Why?"):
        assert "does not read the file's column “c”" in reader.click(tab).text("#ending")
    reader.click("This step", "Use all the columns", "Use these points", "Step")
    assert "replaced" not in reader.text("#notices")
    assert "Point 4 is (0, 1, 1), class 1 z =" in reader.text("#step-card")
    assert reader.train_fast().wrong == 0
