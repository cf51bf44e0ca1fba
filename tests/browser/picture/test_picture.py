"""What the picture shows, read from its pixels, and what a hand on it does."""

import numpy as np
import pytest

from perceptron_lab.app.reports import train
from perceptron_lab.datasets import make_dataset

OXBLOOD, INK = (0x7B, 0x1E, 0x2B), (0x22, 0x27, 0x2F)
TWO_POINTS = "#v=1&points=-3,-3,0;3,3,1"


def pixels_of(picture, color):
    rows, columns = np.nonzero(np.abs(picture.astype(int) - color).max(axis=2) < 10)
    return np.column_stack([columns, rows])


def direction_of(pixels):
    return np.linalg.eigh(np.cov(pixels.T)).eigenvectors[:, -1]


@pytest.mark.slow
def test_the_line_is_perpendicular_to_the_arrow_at_any_size(visit):
    visitor = visit(f"?w1=2&w2=0.7&b=0.3{TWO_POINTS}")
    for width, height in ((1280, 720), (1920, 900), (390, 844)):
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.wait_for_function("Math.abs(stage.composer.viewport.width - canvas.clientWidth) < 2")
        picture = visitor.picture()
        foot, tip = (end - visitor.on_page([0, 0]) for end in visitor.arrow)
        near = 0.45 * np.linalg.norm(tip - foot)
        line, arrow = pixels_of(picture, OXBLOOD), pixels_of(picture, INK)
        line = line[np.linalg.norm(line - foot, axis=1) < 2 * near]
        arrow = arrow[np.linalg.norm(arrow - (foot + tip) / 2, axis=1) < 0.7 * near]
        assert abs(direction_of(line) @ direction_of(arrow)) < 0.03


def test_a_vertical_line_has_full_height(visit):
    visitor = visit("?dataset=or&w1=1&w2=0&b=-0.5")
    picture = visitor.picture()
    column = round(visitor.place(0.5, 0)[0] - visitor.on_page([0, 0])[0])
    assert (np.abs(picture[3:-3, column].astype(int) - OXBLOOD).max(axis=1) < 10).mean() > 0.95


@pytest.mark.parametrize(
    ("link", "words", "is_shaded"),
    [
        ("w1=0&w2=0&b=0", "w = 0, so there is no line", False),
        ("w1=0&w2=0&b=0&tie=one", "The whole plane is class 1", True),
        ("w1=1&w2=0&b=50", "The boundary is out of view ←", True),
        ("w1=0&w2=1&b=-50", "The boundary is out of view ↑", False),
    ],
)
@pytest.mark.slow
def test_without_a_line_the_picture_says_why(visit, link, words, is_shaded):
    visitor = visit(f"?dataset=or&{link}")
    assert words in visitor.labels()
    assert visitor.page.evaluate("stage.picture.arrow") is None
    assert (np.median(visitor.picture()[..., 1]) < 250) == is_shaded


def test_dragging_the_tip_turns_the_line_and_the_numbers_follow(visit):
    visitor, points = visit(), make_dataset()
    foot, tip = visitor.arrow
    visitor.drag(tip, foot + np.array([120, -120]), release=False)
    w1, w2, b = visitor.weights
    assert w1 == pytest.approx(w2, abs=0.02)
    assert visitor.wrong == np.count_nonzero((points.X @ [w1, w2] + b > 0) != points.y) < 5
    assert visitor.page.evaluate("stage.picture.sketch.rings[0].xs.length") == visitor.wrong
    visitor.page.mouse.up()
    assert visitor.rest().click("Epoch", "Reset").weights == [w1, w2, b]


def test_dragging_the_line_changes_only_the_bias(visit):
    visitor = visit("?w1=1&w2=0&b=0")
    assert visitor.drag(visitor.place(0, 2), visitor.place(1.5, 2.2)).weights == pytest.approx(
        [1, 0, -1.5], abs=0.02
    )


def test_training_goes_on_from_a_hand_edit(visit):
    visitor = visit().click("Epoch")
    trained = visitor.weights
    visitor.type("w₁, typed", -40).train_fast()
    expected = train(w1=-40, w2=trained[1], b=trained[2])
    assert visitor.weights == [*expected["weights"], expected["bias"]]
    visitor.page.get_by_label("Timeline").fill(str(train(epochs=1)["updates"] + 1))
    assert visitor.rest().weights[0] == -40
    assert float(visitor.page.get_by_role("slider", name="w₁").get_attribute("min")) < -40
    assert visitor.click("Back").weights == trained


def test_a_slider_moves_the_line_while_it_is_held(visit):
    visitor = visit("?w1=1&w2=1&b=0")
    box = visitor.page.get_by_role("slider", name="b", exact=True).bounding_box()
    middle = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    assert visitor.drag(middle, middle + np.array([40, 0]), release=False).weights[2] > 2
    assert visitor.wrong > 5


def test_hovering_a_point_tells_its_coordinates_z_and_verdict(visit):
    visitor = visit("?dataset=and&w1=0.1&w2=0.2&b=-0.3")
    visitor.page.mouse.move(*visitor.place(1, 1))
    assert visitor.text("#tooltip") == "Point 4: (1, 1), class 1 z = 0, ŷ = 0: wrong"


def test_thousands_of_rings_are_painted_on_the_wrong_side(visit):
    visitor = visit("?dataset=blobs&n=4000&noise=0.2&w1=0&w2=0&b=-1&tab=own", device_scale_factor=2)
    ringed, right = (
        2 * (visitor.place(*centre) - visitor.on_page([0, 0])) for centre in ((0.9, 0.6), (-0.9, -0.6))
    )
    # So many rings are at their palest, and lie over the orange of the crowd.
    rings = pixels_of(visitor.picture(), 0.4 * np.array(OXBLOOD) + 0.6 * np.array([217, 95, 14]))
    assert np.count_nonzero(np.linalg.norm(rings - ringed, axis=1) < 60) > 5000
    assert np.count_nonzero(np.linalg.norm(rings - right, axis=1) < 60) == 0
