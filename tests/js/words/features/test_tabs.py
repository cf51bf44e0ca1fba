"""Scores, Why? and the features."""

import numpy as np
import pytest

from support.visitor import number

NOISY_LABELS = "?dataset=noisy-labels&activation=sigmoid&batch=all&start=zero&epochs=1500"


def matrix(reader):
    return [int(reader.text(f"#cell-{at}")) for at in range(4)]


def test_the_reference_figures_can_be_read_off_the_page(read):
    reader = read(NOISY_LABELS).click("Scores")
    assert "These weights 0.6931" in reader.text("#losses")
    assert "Precision: undefined" in reader.text("#rates")
    reader.train_fast()
    assert reader.weights == [1.693, -0.811, 0.403]
    assert "These weights 0.4600 0.5308" in reader.text("#losses")
    assert reader.text("#losses").endswith("0.7069")
    assert matrix(reader) == [67, 33, 16, 84]
    curves = reader.text("#curves")
    assert "ROC AUC 0.8194" in curves
    assert "precision 0.8141" in curves

    reader.type("Threshold, typed", 0.7)
    assert (matrix(reader), reader.weights) == ([82, 18, 39, 61], [1.693, -0.811, 0.403])
    assert reader.evaluate("stage.picture.sketch.rings[0].xs.length") == reader.wrong + 18 + 39


def test_the_training_set_shrinks_while_the_test_points_stay(read):
    reader = read(f"{NOISY_LABELS}&tab=scores&w1=1")
    before = matrix(reader)
    reader.click("More").type("Training points", 25).press("Escape")
    assert reader.headline.endswith("of 25 wrong")
    assert matrix(reader) == before
    rows = reader.click("Gradient check").texts("#gradients tbody tr")
    slopes = np.array([[number(cell) for cell in row.split()[1:]] for row in rows])
    assert slopes.shape == (3, 2)
    assert slopes[:, 0] == pytest.approx(slopes[:, 1], abs=2e-6)
    assert abs(slopes).min() > 1e-3


def test_why_proves_that_xor_has_no_line(read):
    reader = read("?dataset=xor&start=zero&lr=1").train_fast().click("Why?")
    assert "No weights can do both" in reader.text("#why-text")
    assert "in both" in reader.labels()
    text = reader.click("Best line").text("#why-text")
    assert all(words in text for words in ("gets 1 of 4 wrong", "pocket: 2 wrong", "goes round 4 sets"))
    assert "overlap is empty" in reader.click("Weights").text("#why-text")
    assert "0 0 0 1 0 0 1 1 1 1 1 0 1 1 1 1 1 1 0 0" in reader.click("The wall").text("#why-text")
    assert "gap" in reader.click("OR", "Any line?").labels()


def test_features_bring_their_sliders_and_the_slice_is_named(read):
    reader = read("?dataset=circle").more_settings().tick("x₁²", "noise")
    assert len(reader.weights) == 5
    assert "The slice at noise = 0" in reader.labels()


def test_there_is_a_way_back_from_a_hidden_layer(read):
    reader = read("?dataset=xor&hidden=2&lr=1&features=x1,x2,x1x2").click(
        "Neuron", "Back to one plain neuron"
    )
    assert reader.weights == read("?dataset=xor").weights


def test_the_proof_covers_only_the_plain_rule(read):
    reader = read("?dataset=or&start=zero&l1=0.1&tab=why&why=proof")
    assert "the theorem needs no penalty" in reader.text("#why-text")
    assert "Updates made" in reader.click("Start from zero").text("#why-text")
