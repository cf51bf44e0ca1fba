"""Scores, Compare and Why?, and the two ways through the XOR wall."""

import numpy as np
import pytest

from perceptron_lab.app.reports import analyze
from support.visitor import number

NOISY_LABELS = "?dataset=noisy-labels&activation=sigmoid&batch=all&start=zero&epochs=1500"


def matrix(visitor):
    return [int(visitor.text(f"#cell-{at}")) for at in range(4)]


def drawn(visitor):
    return visitor.page.evaluate("stage.picture.sketch.labels.map((label) => label.text)")


def test_the_reference_figures_can_be_read_off_the_page(visit):
    visitor = visit(NOISY_LABELS).click("Scores")
    assert "These weights 0.6931" in visitor.text("#losses")
    assert "Precision: undefined" in visitor.text("#rates")
    visitor.train_fast()
    assert visitor.weights == [1.693, -0.811, 0.403]
    assert "These weights 0.4600 0.5308" in visitor.text("#losses")
    assert visitor.text("#losses").endswith("0.7069")
    assert matrix(visitor) == [67, 33, 16, 84]
    curves = visitor.page.locator("#curves").text_content()
    assert "ROC AUC 0.8194" in curves
    assert "precision 0.8141" in curves

    visitor.type("Threshold, typed", 0.7)
    assert (matrix(visitor), visitor.weights) == ([82, 18, 39, 61], [1.693, -0.811, 0.403])
    assert visitor.page.evaluate("stage.picture.sketch.rings[0].xs.length") == visitor.wrong + 18 + 39
    visitor.page.locator("#cell-1").hover()
    assert visitor.rest().page.evaluate("stage.picture.sketch.marks[0].xs.length") == 18


def test_the_training_set_shrinks_while_the_test_points_stay(visit):
    visitor = visit(f"{NOISY_LABELS}&tab=scores&w1=1")
    before = matrix(visitor)
    visitor.click("More").type("Training points", 25).press("Escape")
    assert visitor.headline.endswith("of 25 wrong")
    assert matrix(visitor) == before
    visitor.page.get_by_text("Gradient check").click()
    rows = visitor.page.locator("#gradients tbody tr")
    rows.first.wait_for()
    slopes = np.array([[number(cell) for cell in row.split()[1:]] for row in rows.all_inner_texts()])
    assert slopes.shape == (3, 2)
    assert slopes[:, 0] == pytest.approx(slopes[:, 1], abs=2e-6)
    assert abs(slopes).min() > 1e-3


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
    assert {"step", "sigmoid", "optimum", "max margin"} <= set(drawn(visitor))

    visitor.page.get_by_label("Maximum margin").uncheck()
    visitor.click("Pin this line", "Reset")
    assert "max margin" not in drawn(visitor)
    assert "pin 1" in drawn(visitor)
    assert f"{margins[1]:.3f}" in visitor.text("#pins")
    visitor.click("More", "Noisy blobs")
    assert "No line separates" in visitor.text("#compare-notes")
    assert visitor.text("#name-optimum") == "Logistic optimum"


@pytest.mark.slow
def test_why_proves_that_xor_has_no_line(visit):
    visitor = visit("?dataset=xor&start=zero&lr=1").train_fast().click("Why?")
    assert "No weights can do both" in visitor.text("#why-text")
    assert "in both" in drawn(visitor)
    text = visitor.click("Best line").text("#why-text")
    assert all(words in text for words in ("gets 1 of 4 wrong", "pocket: 2 wrong", "goes round 4 sets"))
    assert "overlap is empty" in visitor.click("Weights").text("#why-text")
    assert "0 0 0 1 0 0 1 1 1 1 1 0 1 1 1 1 1 1 0 0" in visitor.click("The wall").text("#why-text")
    assert "gap" in drawn(visitor.click("OR", "Any line?"))


def test_dragging_in_weight_space_moves_the_line(visit):
    visitor = visit("?dataset=or&w1=-1&w2=-1&b=-0.5&tab=why&why=space")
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


def test_features_bring_their_sliders_and_the_slice_is_named(visit):
    visitor = visit("?dataset=circle").more_settings()
    for feature in ("x₁²", "noise"):
        visitor.page.get_by_role("checkbox", name=feature, exact=True).check()
        visitor.rest()
    assert len(visitor.weights) == 5
    assert "The slice at noise = 0" in drawn(visitor)


def test_there_is_a_way_back_from_a_hidden_layer(visit):
    visitor = visit("?dataset=xor&hidden=2&lr=1&features=x1,x2,x1x2").click(
        "Neuron", "Back to one plain neuron"
    )
    assert visitor.weights == visit("?dataset=xor").weights


def test_the_proof_covers_only_the_plain_rule(visit):
    visitor = visit("?dataset=or&start=zero&l1=0.1&tab=why&why=proof")
    assert "the theorem needs no penalty" in visitor.text("#why-text")
    assert "Updates made" in visitor.click("Start from zero").text("#why-text")
