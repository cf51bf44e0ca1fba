"""Pictures as inputs: the figure of pixels, the choice of digits, and the pad."""

import json
import runpy
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from support.visitor import give_file

PIXELS, LABELS = load_digits(return_X_y=True)
PIXELS = PIXELS / 16
WHITE, ORANGE, BLUE, INK = np.array([[255, 255, 255], [217, 95, 14], [21, 95, 192], [34, 39, 47]])
CREDIT = "Digits: Alpaydin and Kaynak, CC BY 4.0"
# On a pad of 100 by 100.
STROKES = {
    "3": [[30, 20, 45, 12, 62, 16, 66, 30, 58, 42, 45, 47, 62, 52, 70, 66, 62, 82, 45, 87, 30, 80]],
    "8": [[64, 20, 50, 11, 35, 20, 37, 36, 64, 60, 66, 78, 50, 88, 33, 78, 36, 60, 62, 36, 64, 20]],
}


def words_of(visitor, figure="pixels"):
    return visitor.page.evaluate("name => views[name].surface.sketch.labels.map(({ text }) => text)", figure)


def last_tiles(visitor):
    """The colours of the step's three pictures."""
    colors = visitor.page.evaluate("Array.from(views.pixels.surface.sketch.images.at(-1).pixels.data)")
    return np.reshape(colors, (3, 64, 4))[..., :3]


def tinted(values):
    return WHITE + abs(values)[:, None] * (np.where(values[:, None] > 0, ORANGE, BLUE) - WHITE)


def places_on_pad(visitor, stroke):
    box = visitor.page.locator("#draw-drawing").bounding_box()
    frame = visitor.page.evaluate("views.draw.surface.sketch.lines[0]")
    corner = np.array([box["x"] + min(frame["xs"]), box["y"] + min(frame["ys"])])
    return (corner + np.reshape(stroke, (-1, 2)) * np.ptp(frame["xs"]) / 100).tolist()


def draw(visitor, strokes, lifts=True):
    mouse = visitor.page.mouse
    for stroke in strokes:
        first, *others = places_on_pad(visitor, stroke)
        mouse.move(*first)
        mouse.down()
        for place in others:
            mouse.move(*place)
        if lifts:
            mouse.up()
    return visitor.rest()


def answer(visitor):
    return words_of(visitor, "draw")[-3]


@pytest.mark.parametrize(
    ("link", "frame", "row", "unit", "words"),
    [
        ("", 4, 66, 0, {"+", "=", "an 8,", "taken for a 3"}),
        ("&lr=0.3", 5, 90, 0, {"−", "0.3 ×", "=", "a 3,", "taken for an 8"}),
        ("&digits=all", 2, 2, 2, {"+", "=", "2 +", "1 −", "for 2", "a 2,", "taken for a 1"}),
    ],
)
@pytest.mark.slow
def test_a_step_shows_weights_and_digit_and_new_weights(visit, link, frame, row, unit, words):
    visitor = visit(f"?dataset=digits{link}#v=3&at={frame},0")
    assert words <= set(words_of(visitor))
    digit = (PIXELS if "all" in link else PIXELS[np.isin(LABELS, [3, 8])])[row]
    tiles, after = last_tiles(visitor), np.reshape(visitor.exact_weights, (-1, 65))[:, :64]
    before = np.reshape(visitor.click("Back").exact_weights, (-1, 65))[:, :64]
    assert after[unit] == pytest.approx(before[unit] + (-0.3 if "−" in words else 1) * digit)
    deepest = max(abs(before).max(), abs(after).max())
    expected = [
        tinted(before[unit] / deepest),
        WHITE + np.outer(digit, INK - WHITE),
        tinted(after[unit] / deepest),
    ]
    assert abs(tiles - expected).max() <= 2


def test_softmax_states_its_factor_and_a_batch_shows_its_nudge(visit):
    visitor = visit("?dataset=digits&digits=all&activation=sigmoid&lr=0.5").click("Step")
    # From zero, each class has a chance of a tenth.
    assert {"+", "0.45 ×", "for 0"} <= set(words_of(visitor))
    to = visitor.page.evaluate("views.pixels.surface.sketch.images.at(-2).tiles[7].to")
    visitor.page.locator("#pixels-drawing").click(position={"x": to["left"] + 9, "y": to["top"] + 9})
    assert {"−", "0.05 ×", "for 7"} <= set(words_of(visitor.rest()))

    visitor.open("?dataset=digits&batch=10").click("Step")
    eights = PIXELS[np.isin(LABELS, [3, 8])][:10][LABELS[np.isin(LABELS, [3, 8])][:10] == 8].sum(axis=0)
    assert "the nudge of 10 digits" in words_of(visitor)
    assert abs(last_tiles(visitor)[1] - tinted(eights / eights.max())).max() <= 2


def test_digits_are_chosen_by_pressing_them_and_only_for_this_dataset(visit):
    visitor = visit()
    expect(visitor.page.locator("#digit-choice")).to_be_hidden()
    assert visitor.click("More", "Digits").headline == "174 of 357 wrong"
    assert visitor.click("All").headline.endswith("of 1797 wrong")
    assert visitor.click("0").text("#digit-hint") == "Choose at least two."
    assert visitor.click("1").headline.endswith("of 360 wrong")
    assert visitor.click("7").headline.endswith("of 539 wrong")
    visitor.press("Control+z")
    assert visitor.page.locator("#digit-choice [aria-pressed=true]").all_inner_texts() == ["0", "1"]


@pytest.mark.slow
def test_a_drawing_is_read_while_it_is_drawn_and_is_part_of_the_link(visit):
    visitor = visit("?dataset=digits").click("Draw your own").choose("Speed", "5,000 a second")
    assert "No digits are held out" in " ".join(words_of(visitor, "draw"))
    visitor.click("Test on unseen digits")
    weights, kept = np.array(visitor.exact_weights), np.isin(LABELS, [3, 8])
    right = np.sum((PIXELS[kept][-119:] @ weights[:64] + weights[64] > 0) == (LABELS[kept][-119:] == 8))
    assert f"It reads {right} of 119 test digits" in " ".join(words_of(visitor, "draw"))
    assert f"Test set: {119 - right} of 119 wrong" in words_of(visitor)

    assert answer(visitor) == "?"
    assert answer(draw(visitor, STROKES["3"], lifts=False)) == "3"
    visitor.page.mouse.up()
    assert answer(visitor.click("Clear")) == "?"
    assert answer(draw(visitor, STROKES["8"])) == "8"
    assert answer(visit(visitor.share_link())) == "8"


def test_a_finger_draws_without_scrolling(visit):
    visitor = visit("?dataset=digits&figures=draw,pixels#v=3&at=102,0", size=(390, 844), has_touch=True)
    devtools = visitor.context.new_cdp_session(visitor.page)
    for at, (x, y) in enumerate(places_on_pad(visitor, STROKES["8"][0])):
        touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        devtools.send("Input.dispatchTouchEvent", touch)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert (answer(visitor.rest()), visitor.page.evaluate("scrollY")) == ("8", 0)


@pytest.mark.slow
def test_the_digits_go_into_every_export_with_their_credit(visit, tmp_path, capsys):
    visitor = visit("?dataset=digits&digits=0,1&figures=pixels,draw").click("Epoch")
    draw(visitor, STROKES["8"])
    svg = ElementTree.parse(visitor.download("Export", "Picture (SVG)", tmp_path))
    assert {CREDIT, "as it sees it"} <= {text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")}
    with Image.open(visitor.download("Export", "Animation (GIF)", tmp_path)) as gif:
        assert gif.n_frames == visitor.page.evaluate("lab.player.moment.frame") + 1
    runpy.run_path(visitor.download("Export", "NumPy script", tmp_path))
    assert json.loads(capsys.readouterr().out.split(":")[1]) == pytest.approx(visitor.exact_weights)

    saved = visitor.download("Export", "Save this work", tmp_path)
    other = visit()
    give_file(other.page, "pickData", saved)
    expect(other.page.locator("#headline")).to_have_text(visitor.headline)
    assert words_of(other.rest()) == words_of(visitor)
    assert other.page.evaluate("lab.doc.points") is None

    replay = visit(visitor.download("Export", "Replay (HTML)", tmp_path).as_uri(), offline=True)
    assert CREDIT in words_of(replay)
    assert answer(replay.train_fast()) == answer(visitor.train_fast()) != "?"


@pytest.mark.parametrize(("blank_rows", "is_drawable"), [(0, True), (1, False)])
@pytest.mark.slow
def test_a_file_of_pictures_has_a_pad_only_if_its_framing_is_known(visit, tmp_path, blank_rows, is_drawable):
    pictures = 16 * PIXELS[:200]
    pictures[:, : 8 * blank_rows] = 0
    np.savetxt(tmp_path / "digits.csv", np.column_stack([LABELS[:200], pictures]), fmt="%d", delimiter=",")
    visitor = visit()
    give_file(visitor.page, "pickData", tmp_path / "digits.csv")
    expect(visitor.page.locator("#reading")).to_contain_text("200")
    visitor.page.locator("[data-action=usePoints]").click()
    words = words_of(visitor.rest().click("Epoch"))
    assert visitor.page.evaluate("lab.player.moment.visit") == 200
    assert "Still wrong in training" in words and CREDIT not in words
    assert visitor.button("Draw your own").is_visible() == is_drawable


@pytest.mark.slow
def test_an_epoch_of_wide_frames_lands_where_the_steps_would(visit):
    weights = np.zeros((10, 65))
    for _ in range(2):
        for x, y in zip(np.column_stack([PIXELS, np.ones(len(PIXELS))]), LABELS, strict=True):
            weights[[y, (weights @ x).argmax()]] += [x, -x] if (weights @ x).argmax() != y else 0
    visitor = visit("?dataset=digits&digits=all&figures=pixels&tab=scores").click("Epoch", "Epoch")
    assert visitor.exact_weights == weights.ravel().tolist()
