"""Every part of the page gives the same verdict, whatever the rule, and none gives it too early."""

from support.visitor import number


def rings(reader):
    return reader.evaluate("stage.picture.sketch.rings.flatMap((rings) => rings.xs).length")


def test_the_ending_and_why_follow_the_threshold_the_tie_and_the_notation(read):
    reader = read().show({"dataset": "or", "activation": "sigmoid"}).click("Train")
    assert "separate the classes" in reader.text("#ending")
    reader.click("Scores").type("Threshold, typed", 0.9).click("Why?")
    assert reader.wrong == rings(reader) == reader.text("#why-text").count("fails") == 2
    assert "separate the classes" not in reader.click("This step").text("#ending")

    reader.show({"dataset": "and", "activation": "linear"}, tab="why").click("Train")
    assert (reader.wrong, reader.text("#why-text").count("holds")) == (0, 4)
    assert "w₁ + w₂ + b > 0.5" in reader.text("#why-text")

    reader.show({"dataset": "and", "tie": "one", "notation": "signed", "w1": 1, "w2": 1, "b": -1})
    assert "It says +1 where z ≥ 0" in reader.text("#step-card")
    assert {"predicts +1", "predicts −1"} <= set(reader.labels())
    assert "says −1 says +1 class −1 1 2 class +1 0 1" in reader.click("Scores").text("#confusion")


def test_the_ending_says_how_good_the_last_line_is(read):
    noisy = {"dataset": "noisy-labels", "activation": "sigmoid", "features": ["x1", "x2", "noise"]}
    reader = read().show(noisy | {"epochs": 20}).click("Train")
    assert "above its lowest" in reader.text("#ending")
    reader.click("Go on with whole batches")
    assert "within 0.01 of its lowest" in reader.text("#ending")
    assert reader.attribute("#ending", "class") == "fitted"

    reader.show({"dataset": "blobs", "order": "shuffled", "epochs": 5}).click("Train")
    best = reader.text("#ending b")
    assert number(best.split()[0]) < reader.wrong
    assert "best visited" in reader.labels()
    assert f"pocket: {best}" in reader.click("See the best line").text("#why-text")

    assert "The goal is a line" in reader.show({}).text("#step-card")
    assert "Next, choose XOR" in reader.click("Train").text("#ending")


def test_the_past_stays_and_is_printed_as_it_was(read):
    reader = read().show({"lr": 0.05}).click("Epoch")
    trail = "stage.picture.sketch.lines.slice(0, -1).map((line) => line.xs)"
    curve = '#progress-chart [fill="none"][stroke="#7b1e2b"]'

    def accuracies():
        return [corner.split()[1] for corner in reader.attribute(curve, "d").split("L")[:-1]]

    before = reader.evaluate(trail), accuracies()
    reader.set("activation", "linear")
    assert (reader.evaluate(trail), accuracies()) == before

    reader.show({"dataset": "and", "start": "zero", "lr": 1}, tab="visits", theta="on").click("Epoch")
    reader.type("Learning rate, typed", 2).type("θ, typed", 3)
    for button, title in (("Print blank", "worksheet"), ("Print filled in", "answer key")):
        assert title in reader.click(button).texts("#printout")[0].lower()
        cells = " ".join(reader.texts("#printout :is(p, th, td)"))
        assert all(words in cells for words in ("Data: AND", "θ ← θ − η", "on: η = 2. set by hand 1 1 3"))
        assert ("4 1 4 1 1 1 0 0 yes 1 1 −1" in cells) == (title == "answer key")


def test_pins_are_told_apart_and_a_fifth_says_what_it_replaces(read):
    reader = read().show({"dataset": "blobs", "activation": "sigmoid"}, tab="compare").click("Pin this line")
    reader.set("l2", 1).click("Pin this line")
    assert ["λ 1" in name for name in reader.texts("#pins th")] == [False, True]
    assert "made way" in reader.click(*["Pin this line"] * 3).text("#notices")


def test_nothing_answers_a_question_before_its_time(read):
    reader = read().show({"dataset": "and", "w1": 1, "w2": 1, "b": 1}, ask="on").click("Step")
    assert (rings(reader), reader.headline) == (0, "4 points")
    assert "wrong" not in reader.click("Figures", "The neuron").text("#truth-table")
    assert (
        reader.click("Done", "Figures", "Table of visits").text("#visits tbody tr:nth-child(2)") == "1 0 0 0"
    )
    assert reader.click("Step").text("#visits tbody tr:nth-child(2)") == "1 0 0 0 1 1"
    assert rings(reader) == reader.wrong == 3

    reader.show({"w1": 1, "w2": 0, "b": 0}, conceal=["line", "shading", "rings", "headline"])
    layers = "['areas', 'lines', 'rings', 'arrows', 'labels'].flatMap((name) => stage.picture.sketch[name])"
    assert reader.evaluate(layers) == []
    assert "%" not in reader.text("#subline")
