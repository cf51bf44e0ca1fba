"""The first screen: Train, Step, Back and the rest."""

import re
from urllib.parse import urlsplit

import numpy as np
import pytest

from perceptron_lab.app.reports import train
from support.serving import panel_serve
from support.visitor import number

WATCH_HEADLINE = """() => {
  window.seen = []
  const headline = document.getElementById("headline")
  new MutationObserver(() => seen.push(headline.textContent)).observe(headline, { childList: true })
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


def test_xor_never_passes_three_of_four_and_says_why(visit):
    visitor = visit().click("XOR").choose("Speed", "20 a second")
    visitor.page.evaluate(WATCH_HEADLINE)
    visitor.click("Train")
    assert {int(text[0]) for text in visitor.page.evaluate("seen")} <= {1, 2, 3, 4}
    assert re.search("cycle that will repeat for ever.*best line gets 3 of 4", visitor.text("#ending"))
    visitor.train_fast()
    assert "Out of epochs: stopped after 100 epochs" in visitor.text("#ending")
    assert "after 200 epochs" in visitor.click("Train").text("#ending")


@pytest.mark.parametrize(
    "link", ["", "?dataset=and&ask=on", "?dataset=blobs&activation=sigmoid&order=random"]
)
@pytest.mark.slow
def test_step_then_back_restores_the_picture_and_every_number(visit, link):
    visitor = visit(link).click("Step", "Step", "Step", "Step")
    before = everything(visitor)
    assert everything(visitor.click("Step")) != before
    assert everything(visitor.click("Back")) == before


def test_a_change_of_rate_carries_on_and_back_crosses_it(visit):
    visitor = visit("?dataset=and&start=zero&lr=1&step_by=update").click("Step")
    assert visitor.type("Learning rate, typed", 0.25).weights == [1, 1, 1]
    assert visitor.click("Step").weights == [1, 1, 0.75]
    visitor.click("Back", "Back")
    assert visitor.page.get_by_label("Learning rate, typed").input_value() == "1"
    assert visitor.click("Step", "Step").weights == [1, 1, 0.75]
    assert visitor.click("Reset", "Step").weights == [0.25, 0.25, 0.25]


def test_the_timeline_retraces_a_long_run(visit):
    link = {"dataset": "blobs", "activation": "sigmoid", "order": "shuffled"}
    visitor = visit("?dataset=blobs&activation=sigmoid&order=shuffled&epochs=900")
    timeline = visitor.page.get_by_label("Timeline")
    for epochs in (900, 300, 2):
        timeline.fill(str(100 * epochs))
        expected = train(**link, epochs=epochs)
        assert visitor.rest().exact_weights == pytest.approx(
            [*expected["weights"], expected["bias"]], rel=1e-10
        )
    assert "update 199" in visitor.click("Back").text("#subline")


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


def test_a_bad_value_in_a_link_is_named_and_the_rest_applies(visit):
    visitor = visit("?seed=²&dataset=xor&lr=nan&w1=2&data=points.csv&tab=<b>")
    notice = visitor.text("#notices")
    assert all(words in notice for words in ("seed must be", "lr must be", "“data”", "“<b>”"))
    assert visitor.headline.endswith("of 4 wrong")
    assert visitor.weights[0] == 2


def test_a_bad_typed_value_loses_nothing(visit):
    visitor = visit().click("Step", "Step")
    weights = visitor.weights
    for text, words in {"-3": "must be a number above 0", "fast": "Learning rate must be a number"}.items():
        assert words in visitor.type("Learning rate, typed", text).text("#notices")
    assert (visitor.weights, visitor.page.get_by_label("Learning rate, typed").input_value()) == (
        weights,
        "0.1",
    )


def test_two_tabs_share_nothing(visit):
    first = visit()
    second = first.context.new_page()
    second.goto(first.base)
    first.click("OR", "Step")
    second.get_by_role("button", name="Step", exact=True).click()
    second.get_by_text("27 of 44 wrong", exact=True).wait_for()
    assert first.headline.endswith("of 4 wrong")


def test_the_number_of_points_the_noise_and_a_new_sample(visit):
    visitor = visit("?dataset=blobs").more_settings().type("Points, typed", 30).type("Noise, typed", 0.1)
    before = visitor.page.evaluate("Array.from(lab.scene.columns.points)")
    assert np.abs(before).max() < 1.3
    visitor.click("New sample")
    assert visitor.headline.endswith("of 30 wrong")
    assert visitor.page.evaluate("Array.from(lab.scene.columns.points)") != before


def test_the_neuron_the_truth_table_and_the_worksheet(visit):
    visitor = visit("?dataset=or&start=zero&lr=1").click("Step", "Step", "Figures", "The neuron")
    assert "w₂ = 1" in visitor.page.locator("#neuron").text_content()
    assert visitor.text("#truth-table").count("wrong") == 1
    visitor.click("This step", "Figures", "Table of visits")
    assert [number(cell) for cell in visitor.text("#visits .current").split()] == [2, 0, 1, 1, 0, 0, 0, 1, 1]
    visitor.page.evaluate("window.print = () => {}")
    for button, ending in (("Print filled in", ["0", "0", "yes", "0", "1", "1"]), ("Print blank", [""] * 6)):
        visitor.button(button).click()
        row = visitor.page.locator("#printout tbody tr").nth(2)
        row.filter(**{"has_text" if ending[0] else "has_not_text": "yes"}).wait_for(state="attached")
        assert row.locator("td").all_text_contents() == ["2", "1", "2", "0", "1", "1", *ending]


def test_too_large_a_rate_ends_in_words_with_the_picture_intact(visit):
    visitor = visit("?activation=linear&lr=50").train_fast()
    assert re.search("Diverged.*Lower η", visitor.text("#ending"))
    assert "NaN" not in visitor.page.locator("#app").inner_html()
    assert np.isfinite(visitor.weights).all()


def test_the_room_is_asked_about_right_points_too(visit):
    visitor = visit("?ask=on").press(*["ArrowRight"] * 15)
    assert visitor.page.evaluate("lab.doc.moment.visit") == 5


def test_on_a_phone_a_sheet_opens_below_the_picture_and_the_ending_comes_into_view(visit):
    visitor = visit("?speed=5000", size=(375, 553)).click("Train")
    ending = visitor.page.locator("#ending").bounding_box()
    assert ending["y"] + ending["height"] <= 554
    picture = visitor.click("Reset", "Figures", "The neuron").page.locator("#picture").bounding_box()
    assert visitor.button("Done").bounding_box()["y"] >= picture["y"] + picture["height"] - 1


def test_the_hill_comes_to_rest_where_its_words_nearly_wrap(visit):
    link = "?dataset=penguins&activation=sigmoid&figures=picture,hill&epochs=5&speed=5000&theta=on"
    assert "The slice at θ" in visit(link, size=(1024, 768)).click("Train").text("#hill-figure")
