"""Lessons, Present, and the page for those who use a keyboard or a screen reader."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe

from perceptron_lab.app.lessons import built_in_lessons, card_json
from perceptron_lab.app.lessons.catalog import LECTURES

SMALLEST_TEXT = """Math.min(
  ...[...document.querySelectorAll("body *")]
    .filter((element) => element.checkVisibility())
    .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
    .map((element) => Number.parseFloat(getComputedStyle(element).fontSize)),
  ...[...stage.picture.sketch.labels, ...stage.picture.sketch.ticks].map((label) => label.size))"""
OVERFLOWS = """[...document.querySelectorAll("html, #card, #panel, #controls")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.id)"""


CARD = "[lab.lesson.name, lab.lesson.card.number, document.getElementById('next-card').textContent]"
OWN_LESSON = r"""version = 2
title = "My lesson"

[[card]]
title = "<i>Mine</i>"
text = '''
- $\frac{1}{n} \text{<img src=x>} \href{https://example.org/}{y} \style{color:red}{z}$
- [a page](https://example.org/) ![a cat](https://example.org/cat.png) [mail](mailto:a@example.org)'''
points = [[0, 1, 1], [0, -1, 0]]
run_to = "end"
answer = "{wrong} of {n}"

[[card]]
title = "Two"
text = "{wrnog}"

[[card]]
title = "Three"
settings = { dataset = "or", start = "zero" }
task = { wrong = 0 }
"""


def letters(words):
    """A card's words without their spaces, which maths lays out for itself."""
    return "".join("".join(node.split()) if isinstance(node, str) else letters(node[2:]) for node in words)


def card_text(visitor):
    return letters([visitor.page.locator("#card").text_content()])


def open_lesson(visitor, path, text):
    path.write_text(text, encoding="utf-8-sig")
    return visitor.click("Lessons").pick_file("Open your own lesson…", path)


@pytest.mark.parametrize("names", LECTURES.values(), ids=LECTURES)
@pytest.mark.slow
def test_page_down_alone_gives_a_lecture(visit, names):
    visitor = visit(f"?lesson={names[0]}&present=on&speed=50000")
    for lesson in map(built_in_lessons().get, names):
        for number in range(1, len(lesson.cards) + 1):
            card = card_json(lesson, number)
            assert letters(card["question"]) in card_text(visitor)
            assert letters(card["answer"]) not in card_text(visitor)
            strip = visitor.page.locator("#card").bounding_box()
            assert letters(card["answer"]) in card_text(visitor.press("PageDown"))
            assert visitor.page.locator("#card").bounding_box() == strip, card["title"]
            assert visitor.page.evaluate("lab.doc.moment") == card["after"]["moment"]
            assert visitor.page.evaluate(OVERFLOWS) == [], card["title"]
            visitor.press("PageDown")
    assert visitor.click("Finish").page.locator("#lesson").is_hidden()


@pytest.mark.slow
def test_page_up_undoes_each_press_of_page_down(visit):
    visitor = visit("?lesson=one-mistake&card=5&speed=50000")
    seen = []
    for _ in range(3):
        seen.append(visitor.page.evaluate(CARD))
        visitor.press("PageDown")
    assert seen[1:] == [["one-mistake", 5, "Next lesson"], ["why-it-stops", 1, "Reveal"]]
    assert [visitor.press("PageUp").page.evaluate(CARD) for _ in seen] == seen[::-1]
    assert visitor.page.evaluate("lab.speed") == 50000
    assert visitor.click("Leave").press("PageUp").page.evaluate(CARD) == seen[0]


def test_a_clicker_stays_on_a_lectures_last_card(visit):
    visitor = visit("?lesson=why-it-stops&card=7&present=on#revealed=on")
    last = ["why-it-stops", 7, "Finish"]
    assert visitor.press("PageDown", "PageDown").page.evaluate(CARD) == last
    assert visitor.click("Finish").press("PageUp").page.evaluate(CARD) == last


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
def test_a_teachers_lesson_stays_text_and_works_around_a_broken_card(visit, tmp_path):
    visitor = open_lesson(visit("?speed=50000"), tmp_path / "mine.toml", OWN_LESSON)
    visitor.page.get_by_text("Card 2: there is no figure called “wrnog”").wait_for()
    card = visitor.rest().page.locator("#card")
    assert "<i>Mine</i>" in card_text(visitor)
    assert "<imgsrc=x>" in card_text(visitor)
    assert card.locator("li math mfrac").count() == 1
    assert card.locator("i, img, [style], math [href]").count() == 0
    assert card.locator("a[href]").all_inner_texts() == ["a page", "a cat"]
    assert "example.org" not in visitor.hosts
    assert "0 of 2" in visit(visitor.share_link()).press("PageDown").text("#card")

    assert "This card is broken" in visitor.press("PageDown", "PageDown").text("#card")
    assert visitor.press("PageDown").text("#card") == "My lesson Three"
    assert "Done" in visitor.click("Train").text("#card")
    assert "Done" not in visitor.click("Controls", "Diagonal", "Train").text("#card")
    assert visitor.wrong == 0


def test_a_long_lesson_is_shared_as_its_file(visit, tmp_path):
    text = f'version = 2\ntitle = "Long"\n# {"é" * 3000}\n[[card]]\ntitle = "One"\n'
    visitor = open_lesson(visit(), tmp_path / "long.toml", text)
    visitor.page.get_by_text("Every card of this lesson works.").wait_for()
    assert visitor.download("Share", "Save the lesson's file", tmp_path).read_text(encoding="utf-8") == text


def test_a_scene_that_is_saved_as_a_lesson_opens_as_it_was(visit, tmp_path):
    about = '{"axes":["say \\"x\\"","y"],"classes":["no","yes"]}'
    visitor = visit(f"?step_by=visit&lr=1&start=zero#v=1&points=2,1,1;-1,1,0;1,-3,1;-1,-2,0&about={about}")
    visitor.click("Step").type("b, typed", 1.25).click("Step", "Step", "Step")
    work = "[lab.doc.moment, Array.from(lab.player.weights), lab.doc.points.axes, lab.view.step_by]"
    before = visitor.page.evaluate(work)
    path = visitor.click("Lessons").download("Write a lesson", "Save", tmp_path)
    visitor.click("Done", "XOR", "Lessons").pick_file("Open your own lesson…", path)
    visitor.page.get_by_text("Every card of this lesson works.").wait_for()
    assert visitor.rest().page.evaluate(work) == before


def test_present_is_full_screen_and_large(visit):
    visitor = visit(size=(1920, 1080)).click("Present").press("PageDown")
    assert visitor.page.evaluate("document.fullscreenElement !== null")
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


def test_a_link_can_hide_controls(visit):
    visitor = visit("?hide=train,data,settings").press("ArrowRight")
    assert visitor.button("Train").is_hidden()
    assert visitor.button("XOR").is_hidden()
    assert "update 0" in visitor.text("#subline")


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
