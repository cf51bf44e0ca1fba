"""The page offers only the tabs and figures that apply to a scene, and each of those works."""

import json

import pytest

ROWS = [[row % 5, row * row % 7] for row in range(12)]
PIXELS = {
    "names": [f"p{at}" for at in range(64)],
    "values": [[row * at % 16 for at in range(64)] for row in range(12)],
}
OFFERED = """() => ({
  tabs: [...document.querySelectorAll("[data-view=tab]:not([hidden])")].map((button) => button.value),
  figures: [...document.querySelectorAll("[data-action=firstFigure]:not([hidden])")].map((one) => one.value),
})"""


def link_to(labels, **about):
    points = ";".join(f"{x1},{x2},{labels[row % len(labels)]}" for row, (x1, x2) in enumerate(ROWS))
    return f"#v=3&about={json.dumps(about, separators=(',', ':'))}&points={points}"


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
@pytest.mark.slow
def test_only_what_applies_is_offered(visit, link, absent, present):
    visitor = visit(f"?tab=compare{link}")
    assert "damaged" not in visitor.text("#app")
    offered = visitor.page.evaluate(OFFERED)
    names = {*offered["tabs"], *offered["figures"]}
    assert (names & absent, names & present) == (set(), present)
    assert visitor.page.evaluate("lab.view.tab") == "step"
    visitor.click("Step")
    views = [{"tab": tab} for tab in offered["tabs"]] + [{"figures": [name]} for name in offered["figures"]]
    for view in views:
        visitor.page.evaluate("view => lab.setView(view)", view)
        assert not visitor.rest().errors, view


def test_a_point_with_more_inputs_can_be_deleted_but_not_added(visit):
    inputs = {"names": ["a", "b", "c"], "values": [[*row, at] for at, row in enumerate(ROWS)]}
    visitor = visit(f"?tab=own{link_to([0, 1], axes=['a', 'b'], inputs=inputs)}")
    visitor.page.mouse.click(*visitor.place(2.5, 3))
    assert "all 3 inputs" in visitor.rest().text("#notices")
    visitor.click("Delete").page.mouse.click(*visitor.place(*ROWS[0]))
    assert visitor.rest().page.evaluate("lab.doc.points.inputs.values") == inputs["values"][1:]
