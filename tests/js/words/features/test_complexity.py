"""The degree, the optimum, folds and other samples."""

import pytest

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.reports import sweep

WAVE = "?dataset=wave&start=optimum"


def optimum(**settings):
    return Experiment({"dataset": "wave", "start": "optimum"} | settings).start.tolist()


def test_a_polynomial_that_was_set_by_hand_and_trained_is_shared_whole(read):
    reader = read("?dataset=moons&degree=2").type("w₄, typed", 2).click("Step")
    assert read(reader.share_link()).exact_weights == reader.exact_weights
    assert not reader.click("Back to one plain neuron").is_shown("#complexity")
    assert not read(reader.share_link()).is_shown("#complexity")


def test_folds_keep_the_test_points_unseen_until_asked_for(read):
    reader = read(f"{WAVE}&degree=3&figures=picture,sweep")
    assert "Validation points" in reader.text("#subline")
    reader.choose("Folds", "5 folds").click("Next fold", "Next fold")
    assert f"best: {sweep(dataset='wave', folds=5)['best']}" in reader.labels("sweep")
    assert "without fold 2 of 5" in reader.labels()
    assert "points:" not in reader.text("#subline")
    assert reader.evaluate("stage.composer.viewport.test.length") == 0
    reader.tick("Show the test")
    assert "Test points" in reader.text("#subline")


def test_only_a_known_truth_offers_other_samples_and_a_network_no_sweep(read):
    reader = read(WAVE)
    reader.tick("Other samples")
    assert {"bias² 0.208 · variance 0.009", "mean of 20 fits", "the truth"} <= {*reader.labels()}
    reader.click("Network", "Figures")
    assert "mean of 20 fits" not in reader.labels()
    assert not reader.offers("The sweep")
    assert not read("?dataset=flippers").offers("Other samples")


def test_a_run_that_falls_short_offers_the_optimum(read):
    reader = read("?dataset=blobs&activation=sigmoid&lr=0.001&epochs=1&speed=50000").click("Train")
    reader.click("Jump to the optimum")
    assert reader.exact_weights == pytest.approx(optimum(dataset="blobs", activation="sigmoid"))


def test_an_open_sweep_takes_folds_when_new_data_has_no_test_points(read, tmp_path):
    page = read("?dataset=wave&holdout=0.5&figures=picture,sweep")
    assert "held-out points" in page.text("#sweep-note")
    table = tmp_path / "marks.csv"
    table.write_text("hours,mark\n" + "".join(f"{k},{k * k / 7:.2f}\n" for k in range(20)))
    page.click("Your own").pick_file("Open a file", table).click("Use these points")
    assert "Validated on 5 folds" in page.text("#sweep-note")
