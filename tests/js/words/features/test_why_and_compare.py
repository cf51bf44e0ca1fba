"""Why? and Compare answer for the model on screen."""

import pytest

from perceptron_lab.app.reports import analyze
from support.visitor import number


def test_why_names_the_model_and_the_bias_that_it_speaks_of(read):
    network = {"dataset": "xor", "hidden": 2, "lr": 1, "batch": "all", "attempt": 1, "epochs": 200}
    reader = read().show(network, tab="why").click("Train")
    assert reader.wrong == 0
    assert "No, for one straight line." in reader.text("#why-text")
    assert "not the network on screen" in reader.text("#why-text")
    text = reader.click("Best line").text("#why-text")
    assert "The best single neuron gets 1 of 4 wrong (75% right). No single neuron can do better." in text
    assert "The network on screen is not one neuron. The best of its run so far, its pocket: 0 wrong" in text
    assert "is about one neuron, not the network on screen" in reader.click("Proof").text("#why-text")
    assert reader.click("The wall").texts("#why-actions") == [""]

    reader.show({"dataset": "or", "b": 0.5}, tab="why", why="space", theta="on")
    assert "At θ = −0.5, their overlap is empty. That is so at this θ, not at" in reader.text("#why-text")
    reader.show({"dataset": "xor", "b": -0.5}, tab="why", why="space")
    assert "It is empty at every b" in reader.text("#why-text")


def test_the_pocket_is_one_click_away(read):
    reader = read("?dataset=blobs&order=shuffled&epochs=5&tab=why&why=best").click("Train")
    last = reader.wrong
    reader.click("Go to the best so far")
    assert analyze(dataset="blobs")["fewest_mistakes"] <= reader.wrong < last
    assert f"pocket: {reader.wrong} wrong" in reader.text("#why-text")


def test_the_proof_names_what_it_lacks_and_offers_the_zero_start(read):
    reader = read("?dataset=and&tab=why&why=proof&activation=sigmoid")
    assert "needs the step function and a start at zero" in reader.text("#why-text")
    text = reader.click("Start from zero").click("Train").text("#why-text")
    assert "51 Updates made: k = 10" in text


def test_compare_and_why_answer_for_the_model_on_screen(read):
    reader = read().show({"dataset": "wide-gap", "activation": "sigmoid"}, tab="compare").click("Train")
    step, sigmoid = reader.text("#margin-step"), reader.text("#margin-sigmoid")
    reader.set("activation", "step")
    assert (reader.text("#margin-step"), reader.text("#margin-screen")) == (step, sigmoid) != (step, step)

    reader.show({"dataset": "and", "start": "zero", "lr": 1}, tab="compare").click(*["Step"] * 6)
    assert (reader.wrong, reader.text("#margin-step")) == (1, "none")
    reader.show({"dataset": "blobs", "activation": "sigmoid", "l2": 1}, tab="compare").click("Train")
    assert number(reader.text("#penalised-optimum")) < number(reader.text("#penalised-sigmoid"))
    reader.show({"dataset": "blobs", "activation": "linear"}, tab="compare")
    assert reader.text("#name-screen") == "On screen: Adaline"
    assert reader.is_shown("#row-screen")
    reader.show({"dataset": "xor", "features": ["x1", "x2", "x1x2"]}, tab="compare")
    assert "measured in x₁, x₂ and x₁x₂" in reader.text("#compare-notes")
    reader.show({"dataset": "own"}, {"rows": [[9e14, 0, 0], [9e14 + 100, 50, 1]]}, tab="compare")
    assert number(reader.text("#margin-widest")) == pytest.approx(55.9, abs=0.01)

    reader.show({"features": ["x1"]}, tab="compare")
    assert "With x₁ alone, no weights" in reader.text("#compare-notes")
    assert "With x₁ alone, no weights" in reader.click("Why?").text("#why-text")
    reader.show({"dataset": "and", "start": "zero", "learn_bias": "off"}, tab="why", why="best")
    assert "With b fixed at 0, the best line gets 1 of 4 wrong" in reader.text("#why-text")
