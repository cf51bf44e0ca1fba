"""The network figure and the path of backpropagation, under a pointer and a keyboard."""

from xml.etree import ElementTree

import numpy as np
import pytest

from support.docs import blocks

HAN_AND_KAMBER = blocks("maths.md", "text")[1].strip()
MIDDLE_OF_EDGE = """async ([name, place, share]) => {
  const { layoutOf } = await import("lab/figures/network/network-figure.js")
  const { element, sketch } = views[name].surface
  const [from, to] = layoutOf(lab.now(), sketch.width, sketch.height, sketch.rem).diagram.endsOf(place)
  const { left, top } = element.getBoundingClientRect()
  return [left + from[0] + share * (to[0] - from[0]), top + from[1] + share * (to[1] - from[1])]
}"""


def labels_of(visitor, name):
    return visitor.page.evaluate("name => views[name].surface.sketch.labels", name)


def click_weight(visitor, place, share=0.3):
    visitor.page.mouse.click(*visitor.page.evaluate(MIDDLE_OF_EDGE, ["network", place, share]))
    return visitor.rest()


def sizes_of(visitor):
    return visitor.page.evaluate("lab.scene.model.sizes")


@pytest.mark.slow
def test_the_shape_is_changed_in_the_figure_and_undone(visit):
    visitor = visit("?dataset=circle&hidden=15")
    visitor.click("Add a unit to layer 1")
    assert visitor.button("Add a unit to layer 1").get_attribute("aria-disabled") == "true"
    # Both presses count, though the second comes before the service has answered the first.
    visitor.click("Add a layer").button("Remove a unit from layer 2").dblclick()
    assert sizes_of(visitor.rest()) == [2, 16, 14, 1]
    visitor.click("Features", "sin x₁", "x₁").press("Escape")
    assert visitor.page.evaluate("lab.resolved.settings.features") == ["x2", "sinx1"]
    assert sizes_of(visitor.click("Remove a layer").press("Control+z")) == [2, 16, 14, 1]
    assert not visitor.open("?hidden=2&hide=settings").button("Add a layer").is_visible()


def test_a_clicked_weight_is_typed_and_training_goes_on_from_it(visit):
    visitor = visit("?dataset=xor&hidden=2").click("Step")
    before = visitor.exact_weights
    click_weight(visitor, 3).page.keyboard.type("−1,5\n")
    click_weight(visitor.rest(), 8).page.keyboard.type("2\n")
    typed = visitor.rest().exact_weights
    assert typed == [*before[:3], -1.5, *before[4:8], 2]
    click_weight(visitor, 0).page.keyboard.type("many\n")
    assert "must be a number" in visitor.rest().text("#notices") and visitor.exact_weights == typed
    assert visitor.click("Step").exact_weights != typed == visitor.click("Back").exact_weights


def test_the_keyboard_reaches_every_unit_and_weight(visit):
    visitor = visit("?dataset=moons&hidden=3,2")
    visitor.button("Add a unit to layer 2").focus()
    visitor.press("Tab", "ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    assert visitor.button("Layer 2, unit 2").get_attribute("aria-pressed") == "true"
    visitor.press("Tab", "ArrowDown", "Tab", "Tab").page.keyboard.type("7\n")
    assert visitor.rest().exact_weights[9 + 4 + 1] == 7
    assert visitor.page.evaluate("lab.player.moment.frame") == 0


def test_the_figure_exports_with_its_maps(visit, tmp_path):
    visitor = visit("?dataset=species&hidden=4,3")
    visitor.button("Export").click()
    with visitor.page.expect_download() as download:
        visitor.page.locator("[data-action=exportSvg]").click()
    svg = ElementTree.parse(download.value.path())
    assert {"2 hidden layers", "Gentoo"} <= set(svg.getroot().itertext())
    assert svg.find(".//{*}image").get("href").startswith("data:image/png")


def test_the_largest_network_fits_a_phone_and_a_tap_chooses_a_unit(visit):
    visitor = visit("?dataset=spiral&hidden=16,16,16,16,16,16", size=(375, 740), has_touch=True)
    visitor.button("Layer 6, unit 16").tap()
    assert visitor.rest().page.evaluate("lab.view.unit") == 2 + 96
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 375
    picture = visitor.page.locator("#picture").bounding_box()
    assert picture["y"] >= 0 and visitor.button("Layer 1, unit 1").bounding_box()["width"] >= 22


def test_a_clicked_weight_of_han_and_kambers_shows_all_its_digits(visit):
    visitor = visit(HAN_AND_KAMBER).click("Step")
    field = click_weight(visitor, 8, 0.7).page.get_by_label("The weight, typed")
    assert float(field.input_value()) == pytest.approx(-0.26083, abs=5e-6)
    assert "∂L/∂v₁" in visitor.labels("backprop")


def test_a_click_on_an_edge_lights_its_path_in_the_colours_of_its_factors(visit):
    visitor = visit("?lesson=backpropagation&card=5")
    places = {label["text"]: np.array([label["x"], label["y"]]) for label in labels_of(visitor, "backprop")}
    box = visitor.page.locator("#backprop-drawing").bounding_box()
    middle = (places["x₂"] + places["−0.38"]) / 2
    visitor.page.mouse.click(box["x"] + middle[0], box["y"] + middle[1])
    colors = {label["text"]: label["color"] for label in labels_of(visitor.rest(), "backprop")}
    pairs = [
        ("(ŷ − y)", "ŷ − y ≈ 0.67"),
        ("v₂", "v₂ = 0.4"),
        ("(1 − h₂²)", "slope 0.856"),
        ("∂L/∂w", "w = −0.9"),
    ]
    assert [colors[factor] for factor, _ in pairs] == [colors[place] for _, place in pairs]
    assert len({colors[factor] for factor, _ in pairs}) == 4


def test_an_absent_picture_takes_no_room_on_a_phone(visit):
    visitor = visit("?dataset=digits&hidden=4", size=(390, 844))
    assert visitor.page.locator("#pixels-figure").bounding_box()["y"] < 130


@pytest.mark.slow
def test_the_headline_keeps_its_place_through_a_change_of_shape_and_of_data(visit):
    visitor = visit("?dataset=moons&hidden=3&unit=4&weight=2")
    headline = visitor.page.locator("#headline")
    place = headline.bounding_box()
    visitor.click("Add a layer", "Undo", "More", "Digits", "Undo")
    assert headline.bounding_box() == place
