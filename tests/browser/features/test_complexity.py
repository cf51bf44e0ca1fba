"""The degree, the optimum, the sweep, other samples and early stopping, on the page."""

import numpy as np
import pytest

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.reports import sweep, train

WAVE = "?dataset=wave&start=optimum"
# The words that a figure has drawn, with their places on the page.
LABELS = """name => {
  const { left, top } = document.getElementById(`${name}-drawing`).getBoundingClientRect()
  const { labels, ticks } = views[name].surface.sketch
  return Object.fromEntries([...ticks, ...labels].map(({ text, x, y }) => [text, [left + x, top + y]]))
}"""


def optimum(**settings):
    return Experiment({"dataset": "wave", "start": "optimum"} | settings).start.tolist()


def labels(visitor, figure):
    return visitor.page.evaluate(LABELS, figure)


def picture_words(visitor):
    return visitor.page.evaluate("stage.picture.sketch.labels.map(({ text }) => text)")


def slide(visitor, label, share, release=True):
    """From the slider's left end."""
    box = visitor.page.get_by_role("slider", name=label).bounding_box()
    y = box["y"] + box["height"] / 2
    return visitor.drag((box["x"] + 2, y), (box["x"] + share * box["width"], y), release)


def test_the_sliders_follow_the_hand_on_the_optimum_as_one_step_of_undo(visit):
    visitor = visit("?dataset=wave").click("Jump to the optimum")
    assert visitor.exact_weights == pytest.approx(optimum())
    slide(visitor, "Polynomial degree", 1, release=False)
    assert visitor.exact_weights == pytest.approx(optimum(degree=15))
    assert visitor.headline == "RMSE 0"
    visitor.page.mouse.up()
    slide(visitor.rest(), "Penalty strength", 1, release=False)
    assert visitor.exact_weights == pytest.approx(optimum(degree=15, l2=10))
    visitor.page.mouse.up()
    slide(visitor.rest(), "Penalty strength", 0)
    assert visitor.headline == "RMSE 0"
    assert visitor.click("Undo", "Undo", "Undo").exact_weights == pytest.approx(optimum())


def test_a_polynomial_that_was_set_by_hand_and_trained_is_shared_whole(visit):
    visitor = visit("?dataset=moons&degree=2").type("w₄, typed", 2).click("Step")
    assert visit(visitor.share_link()).exact_weights == visitor.exact_weights
    assert visitor.click("Back to one plain neuron").page.locator("#complexity").is_hidden()
    assert visit(visitor.share_link()).page.locator("#complexity").is_hidden()


def test_the_curve_follows_a_dragged_point(visit):
    visitor = visit(f"{WAVE}&degree=14&tab=own")
    x, y = visitor.page.evaluate("lab.scene.placeOf(3)")
    visitor.drag(visitor.place(x, y), visitor.place(x, y - 0.5), release=False)
    assert visitor.headline == "RMSE 0"
    visitor.page.mouse.up()
    rows = visitor.rest().page.evaluate("lab.doc.points.rows")
    assert (len(rows), rows[3][2], visitor.headline) == (15, pytest.approx(y - 0.5, abs=0.06), "RMSE 0")


def test_a_click_on_the_sweep_goes_there(visit):
    visitor = visit("?dataset=wave&degree=12&figures=picture,sweep")
    visitor.page.mouse.click(*labels(visitor, "sweep")["best: 5"])
    assert visitor.rest().exact_weights == pytest.approx(optimum(degree=5))
    visitor.choose("What the sweep varies", "By training points")
    assert f"best: {sweep('train_size', dataset='wave', degree=5)['best']}" in labels(visitor, "sweep")


def test_folds_keep_the_test_points_unseen_until_asked_for(visit):
    visitor = visit(f"{WAVE}&degree=3&figures=picture,sweep")
    assert "Validation points" in visitor.text("#subline")
    visitor.choose("Folds", "5 folds").click("Next fold", "Next fold")
    assert f"best: {sweep(dataset='wave', folds=5)['best']}" in labels(visitor, "sweep")
    assert "without fold 2 of 5" in picture_words(visitor)
    assert "points:" not in visitor.text("#subline")
    assert visitor.page.evaluate("stage.composer.viewport.test.length") == 0
    visitor.page.get_by_label("Show the test").check()
    assert "Test points" in visitor.rest().text("#subline")


def test_a_long_sweep_is_cancelled(visit):
    visitor = visit("?dataset=blobs&n=10000&activation=sigmoid&l2=0.001&folds=10")
    visitor.click("Figures").page.get_by_role("button", name="The sweep").last.click()
    visitor.page.locator("#cancel-sweep").click()
    assert visitor.rest().page.locator("#sweep-figure").is_hidden()


def test_only_a_known_truth_offers_other_samples_and_a_network_no_sweep(visit):
    visitor = visit(WAVE)
    visitor.page.get_by_label("Other samples").check()
    assert {"bias² 0.208 · variance 0.009", "mean of 20 fits", "the truth"} <= {
        *picture_words(visitor.rest())
    }
    visitor.click("Network", "Figures")
    assert "mean of 20 fits" not in picture_words(visitor)
    assert visitor.button("The sweep").count() == 0
    assert visit("?dataset=flippers").page.get_by_label("Other samples").is_hidden()


def test_the_loss_chart_goes_back_to_the_lowest_held_out_loss(visit):
    settings = {"dataset": "wave", "hidden": "16,16", "optimizer": "adam", "lr": 0.01, "batch": "all"}
    link = "&".join(f"{name}={value}" for name, value in settings.items())
    visitor = visit(f"?{link}&epochs=400&figures=picture,loss&speed=50000").click("Train")
    visitor.page.mouse.click(*labels(visitor, "loss")["lowest: go back"])
    frame = visitor.rest().page.evaluate("lab.player.moment.frame")
    errors = [
        train(**settings, epochs=epochs)["test"]["rmse"] for epochs in (frame // 2, frame, 2 * frame, 400)
    ]
    assert np.argmin(errors) == 1
    assert "lowest: go back" not in labels(visitor, "loss")


def test_a_run_that_falls_short_offers_the_optimum(visit):
    visitor = visit("?dataset=blobs&activation=sigmoid&lr=0.001&epochs=1&speed=50000").click("Train")
    visitor.click("Jump to the optimum")
    assert visitor.exact_weights == pytest.approx(optimum(dataset="blobs", activation="sigmoid"))
