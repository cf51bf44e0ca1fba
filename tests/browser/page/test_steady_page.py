"""No work is lost to a slow line or a full storage, and nothing moves or happens twice under a finger."""

import json
from itertools import combinations

import numpy as np
import pytest

PHONE = {"size": (375, 667), "has_touch": True}
HOLD_REQUESTS = """() => {
  const { host } = lab.connection
  const [send, held] = [host.send.bind(host), []]
  host.send = (text) => held.push(text)
  window.release = () => { host.send = send; held.forEach(send) }
}"""
LABEL_BOXES = """async () => {
  const { widthOf } = await import("lab/drawing/sketch.js")
  const { labels } = stage.picture.sketch
  return labels.map(({ x, y, text, size, bold }) => [text, x, y, widthOf(text, size, bold), size])
}"""

# As an iPhone sends them: each tap counts as the first. Both bear the time at which they were made, so the
# second can wait for all that the first does. A click on nothing first parts them from any earlier click.
TAP_TWICE = """async ([clientX, clientY]) => {
  const how = { bubbles: true, cancelable: true, pointerType: "touch", clientX, clientY }
  const click = () => new MouseEvent("click", { ...how, detail: 1 })
  document.body.dispatchEvent(click())
  for (const tap of [0, 1].map(() => [new PointerEvent("pointerdown", how), click()])) {
    for (const event of tap) document.elementFromPoint(clientX, clientY).dispatchEvent(event)
    do await new Promise(requestAnimationFrame)
    while (document.getElementById("app").ariaBusy === "true")
  }
}"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press_twice(visitor, name, is_touch):
    button = visitor.button(name)
    button.scroll_into_view_if_needed()
    if is_touch:
        visitor.page.evaluate(TAP_TWICE, middle(button))
    else:
        visitor.page.mouse.dblclick(*middle(button), delay=60)
    return visitor.rest()


@pytest.mark.parametrize(
    "is_touch", [pytest.param(False, marks=pytest.mark.slow), True], ids=["mouse", "finger"]
)
@pytest.mark.slow
def test_a_double_press_is_one_press_but_for_step(visit, is_touch):
    visitor = visit("?dataset=and&start=zero&lr=1&tab=compare")
    assert press_twice(visitor, "Pin this line", is_touch).page.evaluate("lab.doc.pins.length") == 1
    assert press_twice(visitor, "Step", is_touch).page.evaluate("lab.doc.moment.visit") == 2

    visitor.click("Reset").page.evaluate("lab.setView({ practice: 'on' })")
    visitor.rest().page.get_by_label("z", exact=True).fill("0")
    visitor.page.get_by_label("right", exact=True).check()
    assert press_twice(visitor, "Check", is_touch).page.evaluate("lab.view.answers") == "r"
    press_twice(visitor.click("See the working"), "Next point", is_touch)
    assert visitor.page.evaluate("[lab.view.answers, lab.doc.moment.visit]") == ["rw", 2]

    press_twice(visitor.click("Lessons", "The XOR wall"), "Reveal", is_touch)
    assert visitor.text("#card-number").startswith("1 of")


@pytest.mark.slow
def test_done_and_the_remark_on_an_answer_move_nothing(visit):
    visitor = visit("?lesson=one-neuron&card=3", **PHONE)
    top = visitor.page.locator("#canvas").bounding_box()["y"]
    foot, tip = visitor.arrow
    assert "Done" in visitor.drag(tip, foot + np.array([60, -60]), release=False).text("#card")
    assert visitor.page.locator("#canvas").bounding_box()["y"] == top
    visitor.page.mouse.up()

    assert "Before your change" not in visitor.rest().click("Reveal").text("#card")
    top = visitor.page.locator("#canvas").bounding_box()["y"]
    foot, tip = visitor.arrow
    assert "Before your change" in visitor.drag(tip, foot + np.array([-40, 10])).text("#card")
    assert visitor.page.locator("#canvas").bounding_box()["y"] == top


@pytest.mark.parametrize("link", ["?tab=own", "?tab=own&dataset=penguins"])
@pytest.mark.slow
def test_points_drawn_after_clear_are_as_drawn_however_late_the_service_is(visit, link):
    visitor = visit(link)
    page = visitor.page
    page.evaluate(HOLD_REQUESTS)
    visitor.button("Clear").click()
    pixels = [[200, 150], [300, 180], [420, 400]]
    for count, pixel in enumerate(pixels):
        page.wait_for_function("count => stage.composer.viewport.scene.count === count", arg=count)
        page.mouse.click(*visitor.on_page(pixel))
    page.evaluate("release()")
    drawn = visitor.rest().page.evaluate("stage.composer.viewport.train")
    assert drawn == [pytest.approx(pixel, abs=5) for pixel in pixels]


def test_a_point_added_to_one_feature_lands_on_the_axis(visit):
    about = json.dumps({"axes": ["hours", "(no second column)"], "from_file": True})
    visitor = visit(f"?tab=own&features=x1#v=2&about={about}&points=1,0,0;2,0,0;4,0,1")
    visitor.page.mouse.click(*visitor.place(3, 0.8))
    assert visitor.rest().page.evaluate("lab.doc.points.rows.at(-1)") == [3, 0, 1]
    assert len(visitor.weights) == 2


@pytest.mark.slow
def test_a_full_storage_is_reported_before_a_reload_and_after(visit):
    visitor = visit("?dataset=blobs&n=1500&tab=own")
    visitor.page.evaluate("""() => {
      for (let size = 2 ** 23; size > 99; size /= 2) try { sessionStorage[size] = "x".repeat(size) } catch {}
    }""")
    visitor.click("Delete point 1").page.get_by_text("a reload would lose this work").wait_for()
    visitor.page.reload()
    assert "made on 1,499 points" in visitor.rest().text("#notices")


def test_space_trains_after_enter_on_a_button_or_in_a_menu(visit):
    visitor = visit("?speed=50000")
    for name in ("More", "AND"):
        visitor.button(name).focus()
        visitor.press("Tab", "Shift+Tab", "Enter")
    assert visitor.press("Space").headline == "0 of 4 wrong"
    visitor.button("Reset").focus()
    assert visitor.press("Tab", "Shift+Tab", "Enter").wrong > 0
    assert visitor.press("Space").wrong == 0


def test_a_phone_can_close_the_lessons_and_see_a_card_on_its_side(visit):
    visitor = visit(**PHONE).click("Lessons", "Close")
    assert visitor.page.locator("#lessons-menu").is_hidden()
    visitor.click("Lessons", "One mistake at a time", "Reveal").page.set_viewport_size(
        {"width": 667, "height": 375}
    )
    for part in ("#card", "#canvas", "#side", "#next-card", "#train"):
        box = visitor.rest().page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 375
        assert box["x"] + box["width"] <= 667


@pytest.mark.slow
def test_no_two_labels_overprint_on_a_phone(visit):
    visitor = visit("?dataset=and&start=zero&ask=on", size=(390, 844))
    for _ in range(15):
        boxes = visitor.press("ArrowRight").page.evaluate(LABEL_BOXES)
        for (text, x, y, width, size), (other, x2, y2, width2, size2) in combinations(boxes, 2):
            assert abs(x - x2) > (width + width2) / 2 or abs(y - y2) > (size + size2) / 2, (text, other)


SIDEWAYS = {"size": (750, 342), "has_touch": True}
IS_IN_VIEW = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect()
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2))
}"""


def test_a_network_is_drawn_on_a_phone_held_sideways_and_done_keeps_the_focus(visit):
    visitor = visit("?dataset=spiral&hidden=8,8,8", **SIDEWAYS)
    assert visitor.text("#network-title") == "3 hidden layers"
    visitor.button("Layer 1, unit 1").tap()
    assert visitor.rest().page.get_by_label("The weight, typed").evaluate(IS_IN_VIEW)
    assert visitor.click("Done").page.evaluate("document.activeElement.ariaLabel") == "Layer 1, unit 1"


@pytest.mark.parametrize("size", [(750, 342), (667, 375)])
def test_the_new_weights_of_each_class_are_in_view_on_a_phone_held_sideways(visit, size):
    visitor = visit("?lesson=several-classes&card=2", size=size).click("Reveal")
    table = visitor.page.locator("table", has_text="New weights").bounding_box()
    panel = visitor.page.locator("#panel").bounding_box()
    assert table["x"] + table["width"] <= panel["x"] + panel["width"]
    assert table["y"] + table["height"] <= panel["y"] + panel["height"]


def test_practise_shows_its_form_on_a_phone(visit):
    visitor = visit("?dataset=and", size=(390, 664)).click("Lessons", "Practise")
    assert visitor.page.get_by_label("z", exact=True).evaluate(IS_IN_VIEW)


def test_the_picture_keeps_its_height_as_the_headline_shortens(visit):
    visitor = visit("?dataset=spiral&hidden=8,8,8&hidden_activation=relu", size=(1366, 768))
    height_under = "words => { headline.textContent = words; return picture.clientHeight }"
    heights = {visitor.page.evaluate(height_under, f"{wrong} of 250 wrong") for wrong in (1, 44, 111, 244)}
    assert len(heights) == 1


def test_measurements_in_unlike_units_fill_the_picture(visit):
    visitor = visit("?dataset=penguins&activation=sigmoid&standardize=off")
    across = [x for x, _ in visitor.page.evaluate("stage.composer.viewport.train")]
    assert max(across) - min(across) > 0.6 * visitor.page.evaluate("picture.clientWidth")
