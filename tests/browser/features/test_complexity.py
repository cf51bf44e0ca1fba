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


def test_a_long_sweep_is_cancelled(visit):
    visitor = visit("?dataset=blobs&n=10000&activation=sigmoid&l2=0.001&folds=10").drag_out_long_jobs()
    visitor.click("Figures").page.get_by_role("button", name="The sweep").last.click()
    visitor.page.locator("#cancel-sweep").click()
    assert visitor.rest().page.locator("#sweep-figure").is_hidden()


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
