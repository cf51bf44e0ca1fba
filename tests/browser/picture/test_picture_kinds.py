"""The picture of a network, several classes, a number and a slice, and the marks that a card asks for."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from support.page.drawn import BLUE, OXBLOOD, PURPLE, in_view, lines, scores, sketch
from support.samples.links import own

HUES = np.array([(0x22, 0x27, 0x2F), (0xD9, 0x5F, 0x0E), (0x0A, 0x70, 0x62)])
LABEL_BOXES = """async () => {
  const { boxOfLabel } = await import("lab/drawing/sketch.js")
  const { labels, ticks } = stage.picture.sketch
  return [...labels, ...ticks].map((label) => ({ ...boxOfLabel(label), text: label.text }))
}"""
THREE_POINTS = "#v=2&points=-2,0,0;2,1,1;1,-2,2;-2,2,0;2,2,1"


def handles(visitor):
    return [visitor.on_page(at) for at in visitor.page.evaluate("stage.picture.handles.map(({ at }) => at)")]


def color_at(visitor, picture, x1, x2):
    column, row = (visitor.place(x1, x2) - visitor.on_page([0, 0])).round().astype(int)
    return picture[row, column].astype(int)


def assert_no_words_overprint(visitor):
    for one, other in combinations(visitor.page.evaluate(LABEL_BOXES), 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) <= 0, (one["text"], other["text"])


@pytest.mark.slow
def test_a_units_line_is_where_its_sum_is_zero_and_the_first_layers_can_be_dragged(visit):
    visitor = visit("?dataset=moons&hidden=2,3")
    choose = "(unit) => { stage.composer.partsOf = () => [{ unitInView: () => unit }]; lab.onChange() }"
    visitor.page.evaluate(choose, {"depth": 1, "unit": 2})
    [line] = lines(visitor.rest(), PURPLE)
    before = np.array(visitor.exact_weights)
    assert abs(scores(before[:15], (2, 2, 3), in_view(visitor, line))[:, 2]).max() < 0.01

    visitor.page.evaluate(choose, {"depth": 0, "unit": 1})
    [tip] = handles(visitor.rest())
    foot = visitor.on_page(visitor.page.evaluate("stage.picture.handles[0].anchor.foot"))
    assert np.flatnonzero(visitor.drag(foot, tip).exact_weights != before).tolist() == [5]
    [tip] = handles(visitor)
    foot = visitor.on_page(visitor.page.evaluate("stage.picture.handles[0].anchor.foot"))
    w = visitor.drag(tip, foot + np.array([0, -60])).exact_weights[3:5]
    assert w == pytest.approx([0, np.hypot(*before[3:5])], abs=0.03)
    assert visitor.click("Back", "Back").exact_weights == before.tolist()


@pytest.mark.parametrize("activation", ["step", "sigmoid"])
@pytest.mark.slow
def test_each_region_has_its_class_hue_and_each_class_an_arrow(visit, activation):
    weights = np.array([[-2, 0, 0], [1, 2, 0.5], [1, -2, 0]])
    visitor = visit(f"?activation={activation}&weights={','.join(map(str, weights.flat))}{THREE_POINTS}")
    picture = visitor.picture()
    for label, place in enumerate([(-2.6, -1.3), (0.4, 2.6), (2.4, -1.4)]):
        ink, hue = 255 - color_at(visitor, picture, *place), 255 - HUES[label]
        assert ink / np.linalg.norm(ink) == pytest.approx(hue / np.linalg.norm(hue), abs=0.03)
    best = np.sort(scores(weights.ravel(), (2, 3), lines(visitor, OXBLOOD)[0]))
    assert best[:, 2] == pytest.approx(best[:, 1])
    assert visitor.text("#legend") == "class 0 class 1 class 2 misclassified"
    assert {f"predicts class {label}" for label in range(3)} <= set(visitor.labels())

    visitor.drag(handles(visitor)[2], visitor.place(-1, -1))
    assert visitor.exact_weights == pytest.approx([*weights.flat[:6], -1, -1, 0], abs=0.02)
    assert visitor.click("Back").exact_weights == weights.ravel().tolist()


def test_points_can_be_drawn_in_a_third_class_and_a_fourth(visit):
    visitor = visit("?dataset=xor&tab=own")
    for place in ((0.5, 0.2), (0.5, 0.8)):
        visitor.click("Add a new class").page.mouse.click(*visitor.place(*place))
        visitor.rest()
    assert [row[2] for row in visitor.page.evaluate("lab.doc.points.rows")] == [0, 1, 1, 0, 2, 3]
    assert len(set(sketch(visitor, "points.map((marks) => marks.shape)"))) == 4
    assert len(visitor.click("Undo").exact_weights) == 9


def test_a_number_has_a_line_that_can_be_dragged_and_residuals_that_reach_it(visit):
    rows = [(1, 0, 10), (2, 0, 30), (3, 0, 25), (4, 0, 50)]
    visitor = visit(f"?features=x1&w1=5&b=10{own(rows, target='price')}")
    assert sketch(visitor, "rings") == []
    assert "↑ price" in sketch(visitor, "ticks.map((tick) => tick.text)")
    left, right = handles(visitor)
    visitor.drag(right, right + np.array([0, -90]))
    assert handles(visitor) == [pytest.approx(left, abs=3), pytest.approx(right + np.array([0, -90]), abs=3)]
    w, b = visitor.exact_weights
    ends = [place for x, _, y in rows for place in ((x, y), (x, w * x + b))]
    assert lines(visitor, BLUE)[0] == pytest.approx(np.array(ends))
    visitor.drag(visitor.place(2.5, 2.5 * w + b), visitor.place(2.5, 2.5 * w + b - 10))
    assert visitor.exact_weights == pytest.approx([w, b - 10], abs=0.2)

    visitor.click("Your own").page.mouse.click(*visitor.place(3.5, 12))
    assert visitor.rest().page.evaluate("lab.doc.points.rows.at(-1)") == pytest.approx([3.5, 0, 12], abs=0.5)


def test_a_line_that_is_far_out_of_view_can_be_fetched_back(visit):
    visitor = visit("?dataset=flippers&w1=-1000000&b=-900000000")
    assert "The line is out of view ↓" in visitor.labels()
    left, right = handles(visitor)
    visitor.drag(right, right + np.array([0, -300]))
    assert handles(visitor) == [pytest.approx(left, abs=3), pytest.approx(right + np.array([0, -300]), abs=3)]


@pytest.mark.slow
def test_a_well_predicted_point_has_the_planes_colour_on_the_page_and_in_exports(visit, tmp_path):
    rows = [(x1, x2, 10 * x1 - 5 * x2) for x1 in (-2, -1, 1, 2) for x2 in (-1.3, 1.3)]
    visitor = visit(f"?w1=10&w2=-5&b=0{own(rows, target='height')}")
    picture = visitor.picture()
    for x1, x2, _ in rows[1:-1]:
        beside = color_at(visitor, picture, x1 + 0.13, x2 + 0.26)
        assert color_at(visitor, picture, x1, x2) == pytest.approx(beside, abs=10)
    assert "misclassified" not in visitor.text("#legend")
    assert (
        ElementTree.parse(visitor.download("Export", "Picture (SVG)", tmp_path)).find(".//{*}image")
        is not None
    )
    exported = np.array(
        Image.open(visitor.download("Export", "Picture (PNG)", tmp_path)).convert("RGB")
    ).astype(int)
    warmth = exported[1000, :, 0] - exported[1000, :, 2]
    assert warmth[300] < -60 < 60 < warmth[-300]


def test_a_file_can_be_opened_from_the_digits(visit):
    visitor = visit("?dataset=digits").click("Your own")
    assert visitor.button("Open a file").is_visible()
    visitor.click("Clear").page.mouse.click(*visitor.place(1, 1))
    assert visitor.rest().page.evaluate("lab.doc.points.rows") == [[1, 1, 1]]


@pytest.mark.parametrize(("w1", "name", "factor"), [(1, "w", 1), (4, "w ÷ 2", 0.5), (0.1, "w × 10", 10)])
@pytest.mark.slow
def test_the_arrow_is_true_to_the_grid_or_says_its_scale(visit, w1, name, factor):
    visitor = visit(f"?w1={w1}&w2=0&b=0")
    foot, tip = visitor.arrow
    assert tip - foot == pytest.approx(visitor.place(factor * w1, 0) - visitor.place(0, 0))
    assert {name, "drag me"} <= set(visitor.labels())
    visitor.drag(tip, foot + visitor.place(0, 1.5) - visitor.place(0, 0))
    assert visitor.weights[:2] == pytest.approx([0, 1.5 / factor], abs=0.02 / factor)
    assert "drag me" not in visitor.labels()


@pytest.mark.slow
def test_points_fill_a_figure_with_no_arrow_and_stay_put_at_the_reveal(visit):
    visitor = visit("?dataset=penguins&figures=picture&conceal=arrow")
    places = np.array(visitor.page.evaluate("stage.composer.viewport.train"))
    assert np.ptp(places[:, 0]) > 0.75 * visitor.page.evaluate("canvas.clientWidth")
    is_even = "stage.composer.viewport.isEven"
    visitor = visit("?lesson=why-it-stops")
    assert visitor.page.evaluate(is_even) == visitor.click("Reveal").page.evaluate(is_even)


@pytest.mark.parametrize("standardize", ["off", "on"])
@pytest.mark.slow
def test_a_far_value_is_pointed_to_and_squeezes_nothing(visit, standardize):
    rows = [(x1, x2, int(x1 > x2)) for x1 in range(4) for x2 in range(4)]
    visitor = visit(f"?standardize={standardize}&w1=1&w2=0&b=-1{own([*rows, (2, 900, 0)], from_file=True)}")
    *near, far = np.array(visitor.page.evaluate("stage.composer.viewport.train"))
    assert np.ptp(near, axis=0).min() > 400
    assert 0 < far[1] < 50
    assert "far off: (2, 900)" in visitor.labels()
    assert ("z rises" in visitor.labels()) == (standardize == "on")


@pytest.mark.slow
def test_no_words_overprint_on_a_phone(visit):
    visitor = visit("?dataset=and&start=zero&lr=1", size=(390, 844))
    for _ in range(10):
        assert_no_words_overprint(visitor.press("ArrowRight"))
    assert visitor.open("?dataset=and&w1=1&w2=1&b=1").page.evaluate("stage.picture.arrow")
    for link in ("?dataset=species", "?dataset=penguins&activation=sigmoid&forces=on&draw=margin,radius"):
        assert_no_words_overprint(visitor.open(link).click("Step"))
