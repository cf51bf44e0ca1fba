"""Scores, Compare and Why?, and the ending's offer."""

import numpy as np
import pytest

from perceptron_lab.app.reports import analyze
from support.visitor import number


def test_a_cell_of_the_scores_marks_its_points(visit):
    visitor = visit("?dataset=noisy-labels&activation=sigmoid&batch=all&start=zero&epochs=1500")
    visitor.click("Scores").train_fast().type("Threshold, typed", 0.7).page.locator("#cell-1").hover()
    assert visitor.rest().page.evaluate("stage.picture.sketch.marks[0].xs.length") == 18


@pytest.mark.slow
def test_compare_shows_four_lines_that_move_together(visit):
    visitor = visit("?dataset=wide-gap&activation=sigmoid&epochs=25").click("Compare", "Epoch")
    twin = visit("?dataset=wide-gap&tab=compare").click("Epoch")
    assert visitor.text("#compare") == twin.text("#compare")
    assert visitor.train_fast().text("#loss-step") == twin.train_fast().text("#loss-step")
    margins = [number(visitor.text(f"#margin-{name}")) for name in ("step", "sigmoid", "widest")]
    assert margins == sorted(margins)
    assert margins[-1] == pytest.approx(analyze(dataset="wide-gap")["max_margin"], abs=5e-4)
    assert visitor.text("#name-optimum") == "Optimum at C = 1"
    assert {"step", "sigmoid", "optimum", "max margin"} <= set(visitor.labels())

    visitor.page.get_by_label("Maximum margin").uncheck()
    visitor.click("Pin this line", "Reset")
    assert "max margin" not in visitor.labels()
    assert "pin 1" in visitor.labels()
    assert f"{margins[1]:.3f}" in visitor.text("#pins")
    visitor.click("More", "Noisy blobs")
    assert "No line separates" in visitor.text("#compare-notes")
    assert visitor.text("#name-optimum") == "Logistic optimum"


def test_dragging_in_weight_space_moves_the_line(visit):
    visitor = visit("?dataset=or&w1=-1&w2=-1&b=-0.5").click("Why?", "Weights")
    assert "green overlap" in visitor.text("#why-text")
    box = visitor.page.locator("#why-drawing").bounding_box()
    centre = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    goal = centre + np.array([100, -100])
    assert visitor.drag(centre, goal).weights == [-1, -1, -0.5]
    dot = visitor.page.locator("#why-drawing path[stroke='#ffffff']").last.bounding_box()
    visitor.drag([dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2], goal)
    assert (visitor.wrong, visitor.weights[2]) == (0, -0.5)


def test_the_endings_offer_can_be_clicked(visit):
    assert visit("?dataset=xor").train_fast().click("Add a hidden layer").wrong == 0
