"""Files for slides and course pages."""

import json
from urllib.parse import quote
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

NAMES = ["</script><script>window.ran = 1</script>", "=cmd|'/c' <b> & {{ 7 * 7 }}"]
NAMED_POINTS = "#v=1&points=0,0,0;0,1,1;1,0,1;1,1,1&about=" + quote(
    json.dumps({"axes": NAMES, "classes": NAMES})
)


@pytest.mark.slow
def test_the_picture_exports_at_slide_quality(visit, tmp_path):
    visitor = visit(f"?activation=sigmoid&forces=on{NAMED_POINTS}").click("Step")
    with Image.open(visitor.download("Export", "Picture (PNG)", tmp_path)) as image:
        assert image.size == (2400, 1800)
        assert (np.asarray(image.convert("RGB")) == (0x7B, 0x1E, 0x2B)).all(axis=2).sum() > 10_000
    svg = ElementTree.parse(visitor.download("Export", "Picture (SVG)", tmp_path))
    texts = [element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert {f"{NAMES[0]} →", f"↑ {NAMES[1]}", f"{visitor.headline} · update 1", "pull", "push"} <= set(texts)


def test_the_gif_has_a_picture_for_each_update_and_shows_progress(visit, tmp_path):
    visitor = visit("?dataset=or&start=zero&figures=picture,loss&runs=rates")
    visitor.page.evaluate("""window.shares = []
        new MutationObserver((changes) => shares.push(changes[0].target.value))
            .observe(document.getElementById("long-jobs"), { subtree: true, attributeFilter: ["value"] })""")
    with Image.open(visitor.download("Export", "Animation (GIF)", tmp_path)) as gif:
        assert len({frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)}) == 5
        assert gif.size == (1200, 450)
    shares = visitor.page.evaluate("shares")
    assert len(set(shares)) >= 4 and shares == sorted(shares)


@pytest.mark.slow
def test_a_replay_has_no_notice_about_controls_that_it_lacks(visit, tmp_path):
    served = visit("?dataset=penguins")
    assert served.text("#notices") != ""
    assert visit(served.download("Export", "Replay (HTML)", tmp_path).as_uri()).text("#notices") == ""


@pytest.mark.slow
def test_the_replay_plays_from_disk_with_no_network(visit, tmp_path):
    served = visit(f"?order=shuffled{NAMED_POINTS}")
    path = served.download("Export", "Replay (HTML)", tmp_path)
    replay = visit(path.as_uri(), offline=True)
    assert replay.click("Step").text("#step-card") == served.click("Step").text("#step-card")
    assert replay.train_fast().weights == served.train_fast().weights
    assert "Converged" in replay.text("#ending")

    foot, tip = replay.arrow
    assert replay.drag(tip, 2 * foot - tip).wrong >= 3
    assert replay.page.evaluate("stage.picture.sketch.rings[0].xs.length") == replay.wrong
    assert "cannot learn from here" in replay.text("#step-card")
    replay.page.get_by_label("Timeline").fill("1")
    assert "update 1" in replay.rest().text("#subline")
    assert (replay.hosts, replay.errors) == ({""}, [])
    assert replay.page.evaluate("window.ran") is None
    assert replay.text("#notices") == ""
