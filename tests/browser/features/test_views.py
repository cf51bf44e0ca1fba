"""The views, and the layouts that hold them."""

from xml.etree import ElementTree

import numpy as np
import pytest

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.models.engine.frames import WEIGHTS

BLOBS = {"dataset": "blobs", "n": 20, "activation": "sigmoid", "batch": "all", "lr": 3}
BLOBS_LINK = "?" + "&".join(f"{name}={value}" for name, value in BLOBS.items())
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll("#app *")]
    .filter((one) => one.offsetParent && [...one.childNodes].some((node) => node.data?.trim()))
    .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""


def sketch_of(visitor, name):
    return visitor.page.evaluate("name => name ? views[name].surface.sketch : stage.picture.sketch", name)


def words_in(visitor, name=None):
    return [label["text"] for label in sketch_of(visitor, name)["labels"]]


def box_of(visitor, selector):
    return visitor.page.locator(selector).bounding_box()


def is_in_view(visitor, selector):
    box, size = box_of(visitor, selector), visitor.page.viewport_size
    return box and all(
        box[start] >= 0 and box[start] + box[length] <= size[length] + 1
        for start, length in (("x", "width"), ("y", "height"))
    )


def on_page(visitor, name, marks):
    box = box_of(visitor, f"#{name}-drawing")
    return np.array([box["x"] + marks["xs"][0], box["y"] + marks["ys"][0]])


def resize(visitor, width, height):
    visitor.page.set_viewport_size({"width": width, "height": height})
    visitor.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return visitor.rest()


def loss_after(updates, **changes):
    experiment = Experiment(BLOBS | changes, None)
    frames = next(experiment.new_run().chunks(updates)).frames
    *w, b = frames[frames[:, 0] == updates][0, WEIGHTS]
    problem = experiment.scene.problem
    return np.logaddexp(0, (1 - 2 * problem.y) * (problem.X @ w + b)).mean()


@pytest.mark.slow
def test_present_gives_the_window_to_figures_that_follow_the_run(visit, tmp_path):
    visitor = visit(f"{BLOBS_LINK}&present=on&figures=picture,curve")
    figures = box_of(visitor, "#figures")
    assert figures["width"] * figures["height"] >= 0.6 * 1280 * 720
    assert visitor.page.evaluate(SMALLEST_TEXT) >= 18
    assert not visitor.button("XOR").is_visible()

    # A click on a point of the curve marks it in the picture too.
    visitor.page.mouse.click(*on_page(visitor, "curve", sketch_of(visitor, "curve")["points"][1]))
    mark = f"point {visitor.rest().page.evaluate('lab.view.mark')}"
    assert mark in words_in(visitor) and mark in words_in(visitor, "curve")

    visitor.show_figures("The loss surface", "The loss")
    visitor.page.locator("#loss-figure").get_by_label("Runs").select_option(label="Three rates")
    visitor.rest().click("Step", "Step", "Step")
    expected = {f"η = {lr} ({loss_after(3, lr=lr):.3f})" for lr in (0.3, 3, 30)}
    assert expected <= set(words_in(visitor, "loss"))
    svg = ElementTree.parse(visitor.download("Export", "Picture (SVG)", tmp_path))
    texts = {element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")}
    assert expected | {"The loss surface", visitor.text("#hill-note")} <= texts

    # Only the dot sets weights, and only under the main button.
    weights, dot = visitor.exact_weights, on_page(visitor, "hill", sketch_of(visitor, "hill")["marks"][-1])
    visitor.page.mouse.click(*dot, button="right")
    assert visitor.drag(dot - 60, dot - 90).exact_weights == weights
    moved = visitor.drag(dot, dot - [40, 0]).exact_weights
    assert moved[0] < weights[0] and moved[1:] == pytest.approx(weights[1:], abs=0.01)

    visitor.click("Export").press("Escape")
    assert visitor.button("Leave Present").is_visible() and not visitor.button("Save this work").is_visible()
    assert visitor.click("Controls").button("XOR").is_visible()


def test_the_lift_has_a_plane_only_for_one_neuron_and_turns(visit):
    visitor = visit("?dataset=xor&hidden=2&batch=1&figures=hidden,backprop").click("Step", "Step")
    visitor.show_figures("The lift")
    assert sketch_of(visitor, "lift")["areas"] == []
    visitor.click("Neuron")
    plane = sketch_of(visitor, "lift")["areas"]
    assert plane and sketch_of(visitor.drag((500, 300), (560, 330)), "lift")["areas"] != plane


def test_small_screens_keep_what_matters_in_view(visit):
    visitor = visit(size=(800, 600))
    for size in ((800, 600), (700, 600), (667, 375), (320, 553), (375, 553)):
        resize(visitor, *size)
        wanted = ["#picture", "#headline", "#legend", "#lessons-button", "#help-button", "#train"]
        assert [one for one in wanted if not is_in_view(visitor, one)] == [], size
        assert box_of(visitor, "#picture")["height"] >= 0.45 * size[1]
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == size[0]
        assert is_in_view(visitor.click("Lessons"), "#lessons-menu")
        visitor.press("Escape")
    assert is_in_view(visitor, "header h1")

    # The click that closes a menu does not reach Train, under it.
    train = box_of(visitor, "#train")
    visitor.click("Export").page.mouse.click(train["x"] + 2, train["y"] + 10)
    assert "update 0" in visitor.rest().text("#subline")

    picture = box_of(visitor.click("Figures", "The neuron"), "#picture")
    assert picture["y"] + picture["height"] <= box_of(visitor, "#neuron")["y"] < 400


def test_embedded_it_is_only_the_picture_and_its_headline(visit):
    visitor = visit("?embed=on&hide=train", size=(700, 400))
    assert visitor.page.get_by_role("button").count() == 0
    assert visitor.headline == "30 of 44 wrong" and is_in_view(visitor, "#headline")
    assert box_of(visitor, "#picture")["width"] > 660
