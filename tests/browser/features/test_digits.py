"""Pictures as inputs: the figure of pixels, and the pad."""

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
CREDIT = "Digits: Alpaydin and Kaynak, CC BY 4.0"
# On a pad of 100 by 100.
STROKES = {
    "3": [[30, 20, 45, 12, 62, 16, 66, 30, 58, 42, 45, 47, 62, 52, 70, 66, 62, 82, 45, 87, 30, 80]],
    "8": [[64, 20, 50, 11, 35, 20, 37, 36, 64, 60, 66, 78, 50, 88, 33, 78, 36, 60, 62, 36, 64, 20]],
}


def words_of(visitor, figure="pixels"):
    return visitor.page.evaluate("name => views[name].surface.sketch.labels.map(({ text }) => text)", figure)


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


def test_softmax_states_its_factor_for_the_class_that_is_clicked(visit):
    visitor = visit("?dataset=digits&digits=all&activation=sigmoid&lr=0.5").click("Step")
    # From zero, each class has a chance of a tenth.
    assert {"+", "0.45 ×", "for 0"} <= set(words_of(visitor))
    to = visitor.page.evaluate("views.pixels.surface.sketch.images.at(-2).tiles[7].to")
    visitor.page.locator("#pixels-drawing").click(position={"x": to["left"] + 9, "y": to["top"] + 9})
    assert {"−", "0.05 ×", "for 7"} <= set(words_of(visitor.rest()))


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
