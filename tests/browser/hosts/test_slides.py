"""Copy embed code, and its frame in a deck of reveal.js slides on another origin."""

import os

import pytest

from support.publishing import StaticSite
from support.serving import ROOT
from support.visitor import AT_REST

REVEAL = ROOT / "node_modules" / "reveal.js" / "dist"
DECK = """<!DOCTYPE html><meta charset="utf-8"><style>{css}</style>
<div class="reveal"><div class="slides"><section>{frame}</section><section>Two</section></div></div>
<script src="reveal.js"></script>
<script>Reveal.initialize({{ transition: "none", controls: false }})</script>"""
BOXES = "() => ['picture-figure', 'train'].map((id) => document.getElementById(id).getBoundingClientRect())"


def embed_code(visitor):
    return visitor.click("Share", "Copy embed code").page.get_by_label("Embed code").input_value()


def deck_with(frame, **more):
    if not REVEAL.exists() and os.environ.get("CI") != "true":
        pytest.skip("reveal.js is missing. `npm install` fetches it.")
    deck = DECK.format(css=(REVEAL / "reveal.css").read_text("utf-8"), frame=frame)
    return StaticSite({"/deck": deck.encode(), "/reveal.js": (REVEAL / "reveal.js").read_bytes()} | more)


def frame_in(page, site):
    page.goto(f"{site.url}/deck")
    page.frames[1].wait_for_function(AT_REST)
    return page.frames[1]


def test_the_clicker_turns_the_slides_after_a_click_or_a_drag_and_tab_still_enters(visit):
    teacher = visit(fresh=True).click("Step")
    page, weights, code = teacher.page, teacher.exact_weights, embed_code(teacher)
    assert "Only this computer" in teacher.text("#embed-note")
    assert teacher.button("Make a file for the frame").is_visible()

    def weights_change():
        nonlocal weights
        frame.wait_for_function(f"old => `${{lab.player.weights}}` !== `${{old}}` && {AT_REST}", arg=weights)
        weights = frame.evaluate("[...lab.player.weights]")

    def clicker_works():
        for key, slide in (("PageDown", 1), ("PageUp", 0)):
            page.keyboard.press(key)
            page.wait_for_function("slide => Reveal.getIndices().h === slide", arg=slide)

    with deck_with(code) as site:
        frame = frame_in(page, site)
        assert frame.evaluate("[...lab.player.weights]") == weights
        buttons = [text.strip() for text in frame.get_by_role("button").all_inner_texts()]
        assert buttons == ["Train", "Step", "Reset"]
        size = frame.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        assert size == [750, 500]

        frame.get_by_role("button", name="Step").click()
        weights_change()
        clicker_works()

        box = frame.locator("#canvas").bounding_box()
        scale = box["width"] / frame.evaluate("document.getElementById('canvas').offsetWidth")
        x, y = (scale * pixel for pixel in frame.evaluate("stage.picture.arrow.tip"))
        page.mouse.move(box["x"] + x, box["y"] + y)
        page.mouse.down()
        page.mouse.move(box["x"] + x + 40, box["y"] + y + 30, steps=4)
        page.mouse.up()
        weights_change()
        clicker_works()

        for _ in range(10):
            page.keyboard.press("Tab")
            if frame.evaluate("document.hasFocus() && document.activeElement.dataset.action === 'step'"):
                break
        for key in ("Enter", "ArrowRight"):
            page.keyboard.press(key)
            weights_change()
        assert page.evaluate("Reveal.getIndices().h") == 0


def test_a_narrow_frame_is_mostly_picture(visit):
    assert visit("?embed=on", size=(360, 500)).page.locator("#picture").bounding_box()["height"] > 300


@pytest.mark.slow
def test_a_lab_on_a_disk_offers_a_file_for_the_frame(visit, published):
    teacher = visit(f"{published.as_uri()}?dataset=or", fresh=True).click("Step")
    page, weights, code = teacher.page, teacher.exact_weights, embed_code(teacher)
    teacher.click("Make a file for the frame")
    with page.expect_download() as download:
        teacher.button("One file (HTML)").click()
    with deck_with(
        code, **{f"/{download.value.suggested_filename}": download.value.path().read_bytes()}
    ) as site:
        frame = frame_in(page, site)
        assert frame.evaluate("[...lab.player.weights]") == weights
        assert frame.get_by_role("button").count() == 3


@pytest.mark.slow
def test_a_frame_keeps_its_layout_while_the_engine_arrives(visit, published):
    page = visit(size=(750, 500), fresh=True).page
    with StaticSite({"/lab": published.read_bytes()}) as site:
        site.flowing.clear()
        page.goto(f"{site.url}/lab?dataset=or&lr=0.3&embed=on", wait_until="commit")
        page.get_by_text("Loading the engine").wait_for()
        waiting = page.evaluate(BOXES)
        site.flowing.set()
        page.wait_for_function(f"window.lab?.isLoaded && {AT_REST}")
        assert page.evaluate(BOXES) == waiting
