"""The page offers only the tabs and figures that apply to a scene, and each of those works."""

import pytest

from support.samples.links import link_to

PIXELS = {
    "names": [f"p{at}" for at in range(64)],
    "values": [[row * at % 16 for at in range(64)] for row in range(12)],
}
OFFERED = """() => ({
  tabs: [...document.querySelectorAll("[data-view=tab]:not([hidden])")].map((button) => button.value),
  figures: [...document.querySelectorAll("[data-action=firstFigure]:not([hidden])")].map((one) => one.value),
})"""
SCENES = {
    "two layers": ("&dataset=xor&hidden=3,2", {"compare"}, {"why", "picture", "curve", "hidden", "backprop"}),
    "three classes": (
        link_to([0, 1, 2], classes=["a", "b", "c"]),
        {"why", "compare", "hill"},
        {"picture", "loss"},
    ),
    "a number": (
        link_to([0.5, 2, 7], classes=[], target="price"),
        {"why", "compare", "curve"},
        {"picture", "loss"},
    ),
    "64 inputs": (link_to([0, 1], inputs=PIXELS), {"why", "compare", "hill", "lift"}, {"scores", "loss"}),
}


@pytest.mark.parametrize(("link", "absent", "present"), SCENES.values(), ids=SCENES)
def test_only_what_applies_is_offered(read, link, absent, present):
    reader = read(f"?tab=compare{link}")
    assert "damaged" not in reader.text("#app")
    offered = reader.evaluate(OFFERED)
    names = {*offered["tabs"], *offered["figures"]}
    assert (names & absent, names & present) == (set(), present)
    assert reader.evaluate("lab.view.tab") == "step"
    reader.click("Step")
    views = [{"tab": tab} for tab in offered["tabs"]] + [{"figures": [name]} for name in offered["figures"]]
    # Any error in the page fails the test.
    for view in views:
        reader.evaluate("view => lab.setView(view)", view)
