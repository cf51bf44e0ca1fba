"""The first screen: Train, Step, Back and the rest."""

from urllib.parse import urlsplit

import pytest

from perceptron_lab.app.reports import train
from support.serving import panel_serve

WATCH_HEADLINE = """() => {
  window.seen = []
  const headline = document.getElementById("headline")
  new MutationObserver(() => seen.push(headline.textContent)).observe(headline, { childList: true })
}"""

# As on a slow phone, the words then rest for so long that a short run begins and ends between two showings.
SLOW_WORDS = """() => {
  const show = stage.show.bind(stage)
  stage.show = (now) => {
    show(now)
    for (const end = performance.now() + 30; performance.now() < end; );
  }
  lab.onChange()
}"""


def everything(visitor):
    return visitor.text("#side"), visitor.weights, visitor.picture().tobytes()


@pytest.mark.slow
def test_the_page_opens_on_a_wrong_line_and_train_solves_it(visit, server):
    visitor = visit(reduced_motion="no-preference")
    assert visitor.wrong > 11
    visitor.button("Train").click()
    visitor.button("Pause").wait_for()
    visitor.rest()
    expected = train()
    assert visitor.headline == "0 of 44 wrong"
    assert f"Converged after {expected['updates']} updates" in visitor.text("#ending")
    assert visitor.weights == [*expected["weights"], expected["bias"]]
    assert visitor.hosts - {""} == {urlsplit(server.url).netloc}


def test_panel_serve_shows_the_same_page(visit):
    with panel_serve() as served:
        visitor = visit("?dataset=or", base=served.url).train_fast()
        assert visitor.headline == "0 of 4 wrong"


def test_xor_never_passes_three_of_four(visit):
    visitor = visit().click("XOR").choose("Speed", "20 a second")
    visitor.page.evaluate(WATCH_HEADLINE)
    visitor.click("Train")
    assert {int(text[0]) for text in visitor.page.evaluate("seen")} <= {1, 2, 3, 4}


@pytest.mark.parametrize(
    "link", ["", "?dataset=and&ask=on", "?dataset=blobs&activation=sigmoid&order=random"]
)
@pytest.mark.slow
def test_step_then_back_restores_the_picture_and_every_number(visit, link):
    visitor = visit(link).click("Step", "Step", "Step", "Step")
    before = everything(visitor)
    assert everything(visitor.click("Step")) != before
    assert everything(visitor.click("Back")) == before


def test_the_keys_work_after_a_click_on_a_control(visit):
    visitor = visit("?speed=0.5")
    start = visitor.weights
    visitor.page.get_by_role("slider", name="Learning rate").click()
    rate = visitor.rest().page.get_by_label("Learning rate, typed").input_value()
    visitor.press("ArrowRight", "PageDown", "ArrowRight", "PageUp")
    assert "update 2" in visitor.text("#subline")
    assert visitor.page.get_by_label("Learning rate, typed").input_value() == rate
    visitor.click("Back").page.keyboard.press("Space")
    visitor.button("Pause").wait_for()
    assert visitor.press("Space", "r").weights == start
    assert "What you see" in visitor.press("?").text("#help")


def test_two_tabs_share_nothing(visit):
    first = visit()
    second = first.context.new_page()
    second.goto(first.base)
    first.click("OR", "Step")
    second.get_by_role("button", name="Step", exact=True).click()
    second.get_by_text("27 of 44 wrong", exact=True).wait_for()
    assert first.headline.endswith("of 4 wrong")


def test_on_a_phone_a_sheet_opens_below_the_picture_and_the_ending_comes_into_view(visit):
    visitor = visit("?speed=5000", size=(375, 553))
    visitor.page.evaluate(SLOW_WORDS)
    ending = visitor.rest().click("Train").page.locator("#ending").bounding_box()
    assert ending["y"] + ending["height"] <= 554
    picture = visitor.click("Reset", "Figures", "The neuron").page.locator("#picture").bounding_box()
    assert visitor.button("Done").bounding_box()["y"] >= picture["y"] + picture["height"] - 1


def test_the_hill_comes_to_rest_where_its_words_nearly_wrap(visit):
    link = "?dataset=penguins&activation=sigmoid&figures=picture,hill&epochs=5&speed=5000&theta=on"
    assert "The slice at θ" in visit(link, size=(1024, 768)).click("Train").text("#hill-figure")
