"""The race of the optimizers, the hinge's band, and the lines that follow a far point."""

import json
import re
import runpy

import numpy as np
import pytest
from sklearn.linear_model import QuantileRegressor

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.models.engine.frames import WEIGHTS
from perceptron_lab.models.scores import losses

BLOBS = {"dataset": "blobs", "n": 20, "activation": "sigmoid", "batch": "all", "epochs": 12, "b": 0}
OPTIMIZERS = {"plain": "sgd", "momentum": "momentum", "Adam": "adam"}


def link_of(settings, **view):
    return "?" + "&".join(f"{name}={value}" for name, value in (settings | view).items())


def labels_in(visitor, name=None):
    script = "name => (name ? views[name].surface.sketch : stage.picture.sketch).labels"
    return {label["text"]: label for label in visitor.page.evaluate(script, name)}


def start_of_race(visitor):
    box = visitor.page.locator("#hill-drawing").bounding_box()
    dot = visitor.page.evaluate("views.hill.surface.sketch.marks.at(-1)")
    return np.array([box["x"] + dot["xs"][0], box["y"] + dot["ys"][0]])


def place_of(visitor, x, y):
    return visitor.on_page(visitor.page.evaluate("place => stage.composer.viewport.ofData(place)", [x, y]))


def assert_race_is_the_engines(visitor, settings, note):
    rates = dict(re.findall(r"(plain|momentum|Adam) ([\d.]*\d)", visitor.text(note)))
    assert list(rates) == list(OPTIMIZERS)
    for name, lr in rates.items():
        experiment = Experiment(settings | {"optimizer": OPTIMIZERS[name], "lr": lr})
        problem, weights = experiment.scene.problem, experiment.new_run().last_chunk().frames[-1, WEIGHTS]
        loss = losses(problem.model, weights, problem.X, problem.y, experiment.rule).mean()
        assert f"{name} ({loss:.3f})" in labels_in(visitor, "loss")


def test_the_race_runs_again_from_a_dragged_start(visit):
    settings = BLOBS | {"w1": -1.5, "w2": 2.5, "learn_bias": "off"}
    visitor = visit(link_of(settings, figures="hill,loss", runs="optimizers", speed=50000)).click("Train")
    assert_race_is_the_engines(visitor, settings, "#hill-note")
    # The default rate suits nothing here, so the run on screen is no contestant.
    assert "this run" in labels_in(visitor, "hill")

    start, before = start_of_race(visitor), visitor.exact_weights
    visitor.drag(start, start + np.array([30, 60]))
    moved = visitor.page.evaluate("lab.doc.settings")
    assert moved["w1"] > -1.5 and moved["w2"] < 2.5
    assert_race_is_the_engines(visitor, settings | {"w1": moved["w1"], "w2": moved["w2"]}, "#hill-note")
    assert visitor.click("Undo").exact_weights == before


def test_a_network_races_on_the_loss_chart_and_the_step_says_why_it_cannot(visit):
    settings = {"dataset": "moons", "hidden": 3, "epochs": 5}
    visitor = visit(link_of(settings, figures="picture,loss", runs="optimizers", speed=50000)).click("Train")
    assert_race_is_the_engines(visitor, settings, "#loss-note")
    assert "The step takes no optimizer" in visitor.open("?figures=loss&runs=optimizers").text("#loss-note")


@pytest.mark.slow
@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_the_memory_survives_the_timeline_a_reload_a_link_and_the_script(visit, optimizer, tmp_path, capsys):
    visitor = visit(link_of(BLOBS | {"optimizer": optimizer, "lr": 0.3}, speed=50000))

    def seen(one):
        return one.exact_weights, one.text("#step-card")

    steps = [seen(visitor.click("Step")) for _ in range(5)]
    end = visitor.click("Train").exact_weights
    visitor.page.get_by_label("Timeline").fill("3")
    assert seen(visitor.rest()) == steps[2]
    link = visitor.share_link()
    visitor.page.reload()
    for one in (visitor.rest(), visit(link[link.index("?") :])):
        assert [seen(one), seen(one.click("Step")), seen(one.click("Back", "Back"))] == [
            steps[k] for k in (2, 3, 1)
        ]
        assert one.click("Train").exact_weights == end
    runpy.run_path(visitor.download("Export", "NumPy script", tmp_path))
    assert json.loads(capsys.readouterr().out.split(":")[1]) == pytest.approx(end, rel=1e-9)


def test_only_the_squared_line_follows_a_point_while_it_is_dragged(visit):
    x, y = np.arange(8.0), np.array([1.2, 1.9, 3.3, 3.8, 5.1, 6.4, 6.7, 8])
    rows = np.column_stack([x, 0 * x, y]).tolist()
    points = {"rows": rows, "classes": [], "axes": ["x", "(no second column)"], "window": [-1, 8, -3, 23]}
    settings = {"dataset": "own", "features": ["x1"], "loss": "absolute"}
    visitor = visit("?tab=own")
    visitor.page.evaluate(
        "given => lab.change('test', (doc) => ({...doc, ...given}))", {"settings": settings, "points": points}
    )
    start, end = (place_of(visitor.rest(), 7, height) for height in (8, 20))
    visitor.drag(start, end, release=False)
    drawn = visitor.page.evaluate(
        """stage.picture.sketch.arrows.slice(0, 2).map(({ xs, ys }) =>
            [0, 1].map((end) => stage.composer.viewport.toData([xs[end], ys[end]])))"""
    )
    visitor.page.mouse.up()
    y[-1] = 20
    median = QuantileRegressor(alpha=0).fit(x[:, None], y)
    squared, absolute = (np.polyfit(*np.transpose(ends), 1) for ends in drawn)
    assert squared == pytest.approx(np.polyfit(x, y, 1), abs=0.05)
    # Several lines tie for the lowest absolute loss.
    lowest = abs(y - median.predict(x[:, None])).mean()
    assert abs(y - np.polyval(absolute, x)).mean() == pytest.approx(lowest, abs=1e-6)
    assert absolute[0] < 1.2 < 1.9 < squared[0]


@pytest.mark.slow
def test_the_cards_let_the_start_and_the_far_point_be_dragged(visit):
    visitor = visit("?lesson=better-way-down&card=6&speed=50000").click("Reveal")
    visitor.page.wait_for_function("lab.lesson.stage === 'revealed'")
    before, start = labels_in(visitor.rest(), "loss").keys(), start_of_race(visitor)
    after = labels_in(visitor.drag(start, start + np.array([40, 80])), "loss").keys()
    assert len(after) == 3 and after != before
    assert visitor.page.evaluate("lab.player.moment.frame") == 20

    visitor.open("?lesson=a-number&card=5").click("Reveal")
    visitor.drag(*(place_of(visitor, 7, height) for height in (20, 3)))
    assert visitor.page.evaluate("lab.doc.points.rows[7][2]") == pytest.approx(3, abs=0.2)
    assert {"squared", "absolute"} <= labels_in(visitor).keys()
