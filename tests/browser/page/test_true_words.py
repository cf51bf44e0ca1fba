"""The tabs and the printed sheet show all that they hold."""

from itertools import combinations

import numpy as np
import pytest

PHONE = (375, 667)
# A4, which is narrower than Letter, less a browser's usual margins of 1 cm.
PAPER = {"width": 718, "height": 1000}
ALL_FEATURES = ["x1", "x2", "x1x2", "x1sq", "x2sq", "noise"]
# The left, top, right and bottom of each element's text.
TEXT_BOXES = """(elements) => elements.filter((element) => element.textContent).map((element) => {
  const range = new Range()
  range.selectNodeContents(element)
  const { left, top, right, bottom } = range.getBoundingClientRect()
  return [left, top, right, bottom]
})"""


def assert_readable(visitor, container, texts):
    """None of the texts passes the container's sides, or runs into another."""
    frame = visitor.page.locator(container).bounding_box()
    boxes = np.array(visitor.page.locator(f"{container} {texts}").evaluate_all(TEXT_BOXES))
    assert frame["x"] <= boxes[:, 0].min() < boxes[:, 2].max() <= frame["x"] + frame["width"]
    for one, other in combinations(boxes, 2):
        across, down = np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2])
        # A line's box is taller than its letters.
        assert across <= 0 or down < 4


@pytest.mark.slow
def test_no_label_or_column_is_cut_off(visit):
    visitor = visit()
    for width, height in [(1280, 720), PHONE]:
        visitor.page.set_viewport_size({"width": width, "height": height})
        for features in (["x1", "x2"], ["x1", "x2", "x1x2"], ALL_FEATURES):
            settings = {"dataset": "xor-blobs", "n": 8, "features": features, "activation": "sigmoid"}
            visitor.show(settings, tab="neuron").click("Epoch")
            assert_readable(visitor, "#neuron", "text")
            visitor.click("Done", "Figures", "Table of visits")
            assert_readable(visitor, "#visits", "td")
    assert_readable(visitor.show({}, tab="visits"), "#visits", "td")


@pytest.mark.slow
def test_every_column_is_printed_inside_the_page(visit):
    visitor = visit()
    visitor.page.evaluate("window.print = () => {}")
    for settings, button, weights in [
        ({"dataset": "xor", "hidden": 4}, "Print filled in", 17),
        ({"dataset": "penguins", "hidden": 8, "features": ALL_FEATURES, "train_size": 9}, "Print blank", 65),
        ({"dataset": "penguins", "activation": "sigmoid", "train_size": 20}, "Print filled in", 3),
    ]:
        visitor.show(settings | {"epochs": 3}, tab="visits").click(button)
        tables = visitor.page.locator("#printout table")
        tables.first.wait_for(state="attached")
        assert len(set(tables.locator("th.weight").all_text_contents())) == weights
        assert (tables.count() == 1) == (weights == 3)
        assert ("each h = tanh(" in visitor.page.locator("#printout p").text_content()) == (weights > 3)
        visitor.page.emulate_media(media="print")
        visitor.page.set_viewport_size(PAPER)
        assert max(table.bounding_box()["width"] for table in tables.all()) <= PAPER["width"]
        visitor.page.evaluate("dispatchEvent(new Event('afterprint'))")
        visitor.page.emulate_media(media="screen")
        visitor.page.set_viewport_size({"width": 1280, "height": 720})
