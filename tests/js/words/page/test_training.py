"""The first screen: Train, Step, Back and the rest."""

import re

import numpy as np
import pytest

from perceptron_lab.app.reports import train
from support.visitor import number


def test_a_change_of_rate_carries_on_and_back_crosses_it(read):
    reader = read("?dataset=and&start=zero&lr=1&step_by=update").click("Step")
    assert reader.type("Learning rate, typed", 0.25).weights == [1, 1, 1]
    assert reader.click("Step").weights == [1, 1, 0.75]
    reader.click("Back", "Back")
    assert reader.value("Learning rate, typed") == "1"
    assert reader.click("Step", "Step").weights == [1, 1, 0.75]
    assert reader.click("Reset", "Step").weights == [0.25, 0.25, 0.25]


def test_the_timeline_retraces_a_long_run(read):
    link = {"dataset": "blobs", "activation": "sigmoid", "order": "shuffled"}
    reader = read("?dataset=blobs&activation=sigmoid&order=shuffled&epochs=900")
    for epochs in (900, 300, 2):
        reader.fill("Timeline", 100 * epochs)
        expected = train(**link, epochs=epochs)
        assert reader.exact_weights == pytest.approx([*expected["weights"], expected["bias"]], rel=1e-10)
    assert "update 199" in reader.click("Back").text("#subline")


def test_a_bad_value_in_a_link_is_named_and_the_rest_applies(read):
    reader = read("?seed=²&dataset=xor&lr=nan&w1=2&data=points.csv&tab=<b>")
    notice = reader.text("#notices")
    assert all(words in notice for words in ("seed must be", "lr must be", "“data”", "“<b>”"))
    assert reader.headline.endswith("of 4 wrong")
    assert reader.weights[0] == 2


def test_a_bad_typed_value_loses_nothing(read):
    reader = read().click("Step", "Step")
    weights = reader.weights
    for text, words in {"-3": "must be a number above 0", "fast": "Learning rate must be a number"}.items():
        assert words in reader.type("Learning rate, typed", text).text("#notices")
    assert (reader.weights, reader.value("Learning rate, typed")) == (
        weights,
        "0.1",
    )


def test_the_number_of_points_the_noise_and_a_new_sample(read):
    reader = read("?dataset=blobs").more_settings().type("Points, typed", 30).type("Noise, typed", 0.1)
    before = reader.evaluate("Array.from(lab.scene.columns.points)")
    assert np.abs(before).max() < 1.3
    reader.click("New sample")
    assert reader.headline.endswith("of 30 wrong")
    assert reader.evaluate("Array.from(lab.scene.columns.points)") != before


def test_the_neuron_the_truth_table_and_the_worksheet(read):
    reader = read("?dataset=or&start=zero&lr=1").click("Step", "Step", "Figures", "The neuron")
    assert "w₂ = 1" in reader.text("#neuron")
    assert reader.text("#truth-table").count("wrong") == 1
    reader.click("This step", "Figures", "Table of visits")
    assert [number(cell) for cell in reader.text("#visits .current").split()] == [2, 0, 1, 1, 0, 0, 0, 1, 1]
    for button, ending in (("Print filled in", ["0", "0", "yes", "0", "1", "1"]), ("Print blank", [""] * 6)):
        row = reader.click(button).texts("#printout tbody tr:nth-child(3) td")
        assert row == ["2", "1", "2", "0", "1", "1", *ending]


def test_too_large_a_rate_ends_in_words_with_the_picture_intact(read):
    reader = read("?activation=linear&lr=50").train_fast()
    assert re.search("Diverged.*Lower η", reader.text("#ending"))
    assert "NaN" not in reader.evaluate("document.getElementById('app').innerHTML")
    assert np.isfinite(reader.weights).all()


def test_the_room_is_asked_about_right_points_too(read):
    reader = read("?ask=on").press(*["ArrowRight"] * 15)
    assert reader.evaluate("lab.doc.moment.visit") == 5
