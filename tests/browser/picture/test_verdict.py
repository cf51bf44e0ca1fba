"""Every part of the page gives the same verdict, whatever the rule, and none gives it too early."""

import pytest

from support.page.scenes import show
from support.visitor import number


def labels(visitor):
    return visitor.page.evaluate("stage.picture.sketch.labels.map((label) => label.text)")


def rings(visitor):
    return visitor.page.evaluate("stage.picture.sketch.rings.flatMap((rings) => rings.xs).length")


def tooltip_at(visitor, *place):
    visitor.page.mouse.move(*visitor.place(*place))
    return visitor.text("#tooltip")


@pytest.mark.slow
def test_the_ending_and_why_follow_the_threshold_the_tie_and_the_notation(visit):
    visitor = show(visit(), {"dataset": "or", "activation": "sigmoid"}).click("Train")
    assert "separate the classes" in visitor.text("#ending")
    visitor.click("Scores").type("Threshold, typed", 0.9).click("Why?")
    assert visitor.wrong == rings(visitor) == visitor.text("#why-text").count("fails") == 2
    assert "separate the classes" not in visitor.click("This step").text("#ending")

    show(visitor, {"dataset": "and", "activation": "linear"}, tab="why").click("Train")
    assert (visitor.wrong, visitor.text("#why-text").count("holds")) == (0, 4)
    assert "w₁ + w₂ + b > 0.5" in visitor.text("#why-text")

    show(visitor, {"dataset": "and", "tie": "one", "notation": "signed", "w1": 1, "w2": 1, "b": -1})
    assert "It says +1 where z ≥ 0" in visitor.text("#step-card")
    assert {"predicts +1", "predicts −1"} <= set(labels(visitor))
    assert tooltip_at(visitor, 1, 0) == "Point 3: (1, 0), class −1 z = 0, ŷ = +1: wrong"
    assert "says −1 says +1 class −1 1 2 class +1 0 1" in visitor.click("Scores").text("#confusion")


@pytest.mark.slow
def test_the_ending_says_how_good_the_last_line_is(visit):
    noisy = {"dataset": "noisy-labels", "activation": "sigmoid", "features": ["x1", "x2", "noise"]}
    visitor = show(visit(), noisy | {"epochs": 20}).click("Train")
    assert "above its lowest" in visitor.text("#ending")
    visitor.click("Go on with whole batches")
    assert "within 0.01 of its lowest" in visitor.text("#ending")
    assert visitor.page.locator("#ending").get_attribute("class") == "fitted"

    show(visitor, {"dataset": "blobs", "order": "shuffled", "epochs": 5}).click("Train")
    best = visitor.text("#ending b")
    assert number(best.split()[0]) < visitor.wrong
    assert "best visited" in labels(visitor)
    assert f"pocket: {best}" in visitor.click("See the best line").text("#why-text")

    assert "The goal is a line" in show(visitor, {}).text("#step-card")
    assert "Next, choose XOR" in visitor.click("Train").text("#ending")


@pytest.mark.slow
def test_the_past_stays_and_is_printed_as_it_was(visit):
    visitor = show(visit(), {"lr": 0.05})
    # The chart takes the room that the card leaves, and the card will change.
    visitor.page.add_style_tag(content="#progress { flex: none !important; height: 12rem }")
    visitor.click("Epoch")
    trail = "stage.picture.sketch.lines.slice(0, -1).map((line) => line.xs)"
    curve = visitor.page.locator('#progress-chart [fill="none"][stroke="#7b1e2b"]')

    def accuracies():
        return [corner.split()[1] for corner in curve.get_attribute("d").split("L")[:-1]]

    before = visitor.page.evaluate(trail), accuracies()
    visitor.page.evaluate("lab.setSetting('activation', 'linear')")
    assert (visitor.rest().page.evaluate(trail), accuracies()) == before

    show(visitor, {"dataset": "and", "start": "zero", "lr": 1}, tab="visits", theta="on").click("Epoch")
    visitor.type("Learning rate, typed", 2).type("θ, typed", 3)
    visitor.page.evaluate("window.print = () => {}")
    for button, title in (("Print blank", "worksheet"), ("Print filled in", "answer key")):
        printed = visitor.click(button).page.locator("#printout").get_by_text(title)
        printed.wait_for(state="attached")
        cells = " ".join(visitor.page.locator("#printout :is(p, th, td)").all_text_contents())
        assert all(words in cells for words in ("Data: AND", "θ ← θ − η", "on: η = 2. set by hand 1 1 3"))
        assert ("4 1 4 1 1 1 0 0 yes 1 1 −1" in cells) == (title == "answer key")


@pytest.mark.slow
def test_pins_are_told_apart_and_a_fifth_says_what_it_replaces(visit):
    visitor = show(visit(), {"dataset": "blobs", "activation": "sigmoid"}, tab="compare").click(
        "Pin this line"
    )
    visitor.page.evaluate("lab.setSetting('l2', 1)")
    visitor.rest().click("Pin this line")
    assert ["λ 1" in name for name in visitor.page.locator("#pins th").all_inner_texts()] == [False, True]
    assert "made way" in visitor.click(*["Pin this line"] * 3).text("#notices")


@pytest.mark.slow
def test_nothing_answers_a_question_before_its_time(visit):
    visitor = show(visit(), {"dataset": "and", "w1": 1, "w2": 1, "b": 1}, ask="on").click("Step")
    assert (rings(visitor), visitor.headline) == (0, "4 points")
    assert tooltip_at(visitor, 0, 0) == "Point 1: (0, 0), class 0"
    assert "wrong" not in visitor.click("Figures", "The neuron").text("#truth-table")
    assert (
        visitor.click("Done", "Figures", "Table of visits").text("#visits tbody tr:nth-child(2)") == "1 0 0 0"
    )
    assert visitor.click("Step").text("#visits tbody tr:nth-child(2)") == "1 0 0 0 1 1"
    assert rings(visitor) == visitor.wrong == 3

    show(visitor, {"w1": 1, "w2": 0, "b": 0}, conceal=["line", "shading", "rings", "headline"])
    layers = "['areas', 'lines', 'rings', 'arrows', 'labels'].flatMap((name) => stage.picture.sketch[name])"
    assert visitor.page.evaluate(layers) == []
    assert "%" not in visitor.text("#subline")
    assert visitor.drag(visitor.place(0, 2), visitor.place(1, 2)).weights == [1, 0, 0]
    show(visitor, {"w1": 1, "w2": 0, "b": 0, "learn_bias": "off"})
    assert visitor.drag(visitor.place(0, 2), visitor.place(1, 2)).weights == [1, 0, 0]
