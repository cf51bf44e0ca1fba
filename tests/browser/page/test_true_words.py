"""The tabs and the printed sheet name what they speak of, and show all of it."""

from itertools import combinations, product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from perceptron_lab.datasets import make_dataset
from support.page.scenes import show
from support.visitor import number

PHONE = (375, 667)
# A4, which is narrower than Letter, less a browser's usual margins of 1 cm.
PAPER = {"width": 718, "height": 1000}
ALL_FEATURES = ["x1", "x2", "x1x2", "x1sq", "x2sq", "noise"]
# The left, top, right and bottom of each element's text.
TEXT_BOXES = """(elements) => elements.filter((element) => element.textContent).map((element) => {
  const range = new Range()
  range.selectNodeContents(element)
  const { left, top, right, bottom } = range.getBoundingClientRect()
  return [left, top, right, bottom]
})"""


def assert_readable(visitor, container, texts):
    """None of the texts passes the container's sides, or runs into another."""
    frame = visitor.page.locator(container).bounding_box()
    boxes = np.array(visitor.page.locator(f"{container} {texts}").evaluate_all(TEXT_BOXES))
    assert frame["x"] <= boxes[:, 0].min() < boxes[:, 2].max() <= frame["x"] + frame["width"]
    for one, other in combinations(boxes, 2):
        across, down = np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2])
        # A line's box is taller than its letters.
        assert across <= 0 or down < 4


def test_compare_says_where_the_other_rule_stands_and_shows_the_penalty(visit):
    visitor = show(visit(), {"dataset": "wide-gap"}, tab="compare").click("Train")
    assert "The sigmoid is held at epoch 3" in visitor.text("#compare-notes")
    show(visitor, {"dataset": "wide-gap", "activation": "sigmoid", "epochs": 25}, tab="compare").click(
        "Train"
    )
    assert "The step's own run ended in epoch 3" in visitor.text("#compare-notes")
    assert "C = 1, which adds (λ/2)‖w‖², with λ = 0.025" in visitor.text("#compare-notes")

    totals = {name: number(visitor.text(f"#penalised-{name}")) for name in ("step", "sigmoid", "optimum")}
    points = make_dataset("wide-gap")
    fit = LogisticRegression(C=1, tol=1e-10).fit(points.X, points.y)
    lowest = log_loss(points.y, fit.predict_proba(points.X)) + (fit.coef_**2).sum() / (2 * len(points.y))
    assert totals["optimum"] == min(totals.values()) == pytest.approx(lowest, abs=1e-4)
    assert "penalty" not in show(visitor, {"dataset": "blobs"}, tab="compare").text("#compare")


def test_the_card_agrees_with_the_headline_and_the_legend(visit):
    visitor = show(visit(), {"dataset": "or", "start": "zero"}).click("Step")
    assert "right" in visitor.text("#step-card")
    visitor.more_settings().choose("When z is exactly 0", "Say class 1")
    assert visitor.wrong == 1
    assert "right" not in visitor.text("#step-card")
    assert all(words in visitor.text("#step-card") for words in ("The rule changes here", "z ≥ 0"))
    assert "Point 2" in visitor.click("Step").text("#step-card")

    show(visitor, {"dataset": "penguins", "train_size": 24})
    assert "It says 1 (Gentoo) where z > 0" in visitor.text("#step-card")
    assert "These 24 points keep their numbers among all 342" in visitor.text("#step-notes")
    assert "Class 1 is Gentoo, and class 0 is Adélie or Chinstrap" in visitor.click("Scores").text("#panel")


def test_every_tab_names_a_column_that_a_failed_run_left_out(visit, tmp_path):
    rows = [f"{a},{b},{c},{int(a + b + c > 1)}" for a, b, c in product((0, 1), repeat=3)]
    (path := tmp_path / "majority.csv").write_text("\n".join(["a,b,c,y", *rows]))
    visitor = visit("?start=zero").click("Your own").pick_file("Open a file", path)
    visitor.click("Use these points").train_fast()
    for tab in ("This step", "Why?"):
        assert "does not read the file's column “c”" in visitor.click(tab).text("#ending")
    visitor.click("This step", "Use all the columns", "Use these points", "Step")
    assert "replaced" not in visitor.text("#notices")
    assert "Point 4 is (0, 1, 1), class 1 z =" in visitor.text("#step-card")
    assert visitor.train_fast().wrong == 0


@pytest.mark.slow
def test_no_label_or_column_is_cut_off(visit):
    visitor = visit()
    for width, height in [(1280, 720), PHONE]:
        visitor.page.set_viewport_size({"width": width, "height": height})
        for features in (["x1", "x2"], ["x1", "x2", "x1x2"], ALL_FEATURES):
            settings = {"dataset": "xor-blobs", "n": 8, "features": features, "activation": "sigmoid"}
            show(visitor, settings, tab="neuron").click("Epoch")
            assert_readable(visitor, "#neuron", "text")
            visitor.click("Done", "Figures", "Table of visits")
            assert_readable(visitor, "#visits", "td")
    assert_readable(show(visitor, {}, tab="visits"), "#visits", "td")


@pytest.mark.slow
def test_every_column_is_printed_inside_the_page(visit):
    visitor = visit()
    visitor.page.evaluate("window.print = () => {}")
    for settings, button, weights in [
        ({"dataset": "xor", "hidden": 4}, "Print filled in", 17),
        ({"dataset": "penguins", "hidden": 8, "features": ALL_FEATURES, "train_size": 9}, "Print blank", 65),
        ({"dataset": "penguins", "activation": "sigmoid", "train_size": 20}, "Print filled in", 3),
    ]:
        show(visitor, settings | {"epochs": 3}, tab="visits").click(button)
        tables = visitor.page.locator("#printout table")
        tables.first.wait_for(state="attached")
        assert len(set(tables.locator("th.weight").all_text_contents())) == weights
        assert (tables.count() == 1) == (weights == 3)
        assert ("each h = tanh(" in visitor.page.locator("#printout p").text_content()) == (weights > 3)
        visitor.page.emulate_media(media="print")
        visitor.page.set_viewport_size(PAPER)
        assert max(table.bounding_box()["width"] for table in tables.all()) <= PAPER["width"]
        visitor.page.evaluate("dispatchEvent(new Event('afterprint'))")
        visitor.page.emulate_media(media="screen")
        visitor.page.set_viewport_size({"width": 1280, "height": 720})
