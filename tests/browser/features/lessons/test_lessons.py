"""Lessons, Present, and the page for those who use a keyboard or a screen reader."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe

from perceptron_lab.app.lessons import built_in_lessons
from perceptron_lab.app.lessons.catalog import LECTURES
from support.samples.lessons import OWN_LESSON, open_lesson

SMALLEST_TEXT = """Math.min(
  ...[...document.querySelectorAll("body *")]
    .filter((element) => element.checkVisibility())
    .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
    .map((element) => Number.parseFloat(getComputedStyle(element).fontSize)),
  ...[...stage.picture.sketch.labels, ...stage.picture.sketch.ticks].map((label) => label.size))"""
OVERFLOWS = """[...document.querySelectorAll("html, #card, #panel, #controls")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.id)"""


@pytest.mark.parametrize("names", LECTURES.values(), ids=LECTURES)
@pytest.mark.slow
def test_every_card_of_a_lecture_fits_and_its_answer_moves_nothing(visit, names):
    visitor = visit(f"?lesson={names[0]}&present=on&speed=50000")
    for lesson in map(built_in_lessons().get, names):
        for card in lesson.cards:
            strip = visitor.page.locator("#card").bounding_box()
            assert visitor.press("PageDown").page.locator("#card").bounding_box() == strip, card.get("title")
            assert visitor.page.evaluate(OVERFLOWS) == [], card.get("title")
            visitor.press("PageDown")
    assert visitor.click("Finish").page.locator("#lesson").is_hidden()


@pytest.mark.slow
def test_the_page_checks_a_task_and_leaving_gives_the_work_back(visit):
    visitor = visit("?dataset=blobs").click("Step", "Step").type("b, typed", 1.25)
    work = visitor.weights, visitor.text("#side")
    visitor.click("Lessons", "One neuron, one line", "Reveal", "Next", "Reveal", "Next")
    assert "Done" not in visitor.text("#card")
    assert visitor.button("Train").is_hidden()
    foot, tip = visitor.arrow
    assert "Done" in visitor.drag(tip, foot + np.array([110, -110])).text("#card")
    link = visitor.share_link()
    assert link.endswith("?lesson=one-neuron&card=3")
    assert "Your turn" in visit(link).text("#card")
    visitor.page.reload()
    assert "Done" in visitor.rest().text("#card")
    visitor.click("Leave")
    assert (visitor.weights, visitor.text("#side")) == work


@pytest.mark.slow
def test_a_teachers_lesson_stays_text(visit, tmp_path):
    visitor = open_lesson(visit("?speed=50000"), tmp_path / "mine.toml", OWN_LESSON)
    visitor.page.get_by_text("Card 2: there is no figure called “wrnog”").wait_for()
    card = visitor.rest().page.locator("#card")
    assert "<i>Mine</i>" in "".join(card.text_content().split())
    assert "<imgsrc=x>" in "".join(card.text_content().split())
    assert card.locator("li math mfrac").count() == 1
    assert card.locator("i, img, [style], math [href]").count() == 0
    assert card.locator("a[href]").all_inner_texts() == ["a page", "a cat"]
    assert "example.org" not in visitor.hosts


def test_present_is_full_screen_and_large(visit):
    visitor = visit(size=(1920, 1080)).click("Present")
    visitor.page.wait_for_function("document.fullscreenElement")
    assert visitor.press("PageDown").page.evaluate("document.fullscreenElement !== null")
    assert visitor.page.evaluate(SMALLEST_TEXT) >= 24
    assert visitor.page.evaluate(OVERFLOWS) == []
    assert visitor.button("XOR").is_hidden()
    visitor.click("Controls")
    assert all(visitor.button(name).is_visible() for name in ("XOR", "Sigmoid", "Train"))
    assert visitor.click("Leave Present").button("Scores").is_visible()


def test_the_first_screen_is_mostly_picture_and_can_be_read(visit):
    visitor = visit("?activation=sigmoid").click("Step")
    box = visitor.page.locator("#canvas").bounding_box()
    assert box["width"] * box["height"] >= 0.4 * 1280 * 720
    assert visitor.page.evaluate(SMALLEST_TEXT) >= 16
    assert visitor.page.evaluate(OVERFLOWS) == []


def test_the_keyboard_alone_moves_a_weight_and_a_step_is_announced(visit):
    visitor = visit("?w1=0")
    while visitor.page.evaluate("document.activeElement.ariaLabel") != "w₁":
        visitor.page.keyboard.press("Tab")
    assert visitor.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    assert visitor.press("ArrowRight", "ArrowRight").weights[0] == 0.12
    visitor.press("PageDown")
    announced = visitor.page.locator("#announcement").text_content()
    assert announced.startswith(visitor.headline)
    assert "Points fixed" in announced


@pytest.mark.parametrize(
    "link",
    [
        "",
        "?lesson=5&card=3&speed=50000",
        *(
            pytest.param(link, marks=pytest.mark.slow)
            for link in ("?present=on", "?tab=compare", "?tab=own", "?tab=visits", "?tab=why&dataset=xor")
        ),
    ],
)
@pytest.mark.slow
def test_axe_finds_no_serious_fault(visit, link):
    visitor = visit(link).click(*(("Beside one class", "Reveal") if "lesson" in link else ("Step",)))
    if not link:
        visitor.more_settings()
    violations = Axe().run(visitor.page).response["violations"]
    assert [
        (fault["id"], fault["nodes"][0]["html"])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
    ] == []
