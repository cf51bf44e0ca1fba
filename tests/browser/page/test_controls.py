"""The column of controls."""

from itertools import product

import pytest


def test_views_and_practice_are_found_without_more_settings(visit):
    visitor = visit("?dataset=or").show_figures(second="The curve")
    assert visitor.page.locator("#curve-figure").is_visible()
    assert visitor.click("Lessons", "Practise").button("Check").is_visible()
    assert not visitor.click("Lessons", "Practise").button("Check").is_visible()


LONG_NOTICE = "There is no setting “nope”. " * 14 + "The rest of the link applies."


def boxes(page, selector):
    """As left, top, right and bottom."""
    found = (one.bounding_box() for one in page.locator(selector).all())
    return [(box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]) for box in found]


@pytest.mark.parametrize(
    ("link", "size"),
    [
        ("", (1280, 720)),
        ("?hidden=4", (390, 844)),
        ("?lesson=gradient-descent", (390, 664)),
        ("", (750, 342)),
        ("?lesson=xor-wall&present=on", (1280, 720)),
        ("?embed=on", (800, 500)),
    ],
)
def test_long_news_covers_no_figure_and_moves_nothing(visit, link, size):
    page = visit(link, size=size).page
    before = boxes(page, ".figure:visible")
    page.evaluate("text => ['passing', 'undo'].forEach((key) => lab.notices.say(key, text))", LONG_NOTICE)
    page.locator(".notice").nth(1).wait_for()
    assert boxes(page, ".figure:visible") == before
    for (left, top, right, bottom), figure in product(boxes(page, ".notice"), before):
        assert right <= figure[0] or bottom <= figure[1] or left >= figure[2] or top >= figure[3]


@pytest.mark.parametrize("size", [(1280, 720), (750, 342)])
def test_a_fault_is_named_whole_and_covers_no_figure(visit, size):
    page = visit("?dataset=nope", size=size).page
    words = page.locator(".notice > span")
    assert "nope" in words.inner_text()
    assert words.evaluate("span => span.scrollHeight <= span.clientHeight + 2")
    assert boxes(page, ".notice")[0][3] <= boxes(page, "#picture")[0][1]


def test_a_notice_that_cannot_be_dismissed_leaves_a_phones_menus_free(visit):
    visitor = visit(size=(390, 664))
    visitor.page.evaluate("lab.notices.say('progress', 'Loading')")
    assert visitor.page.locator(".notice").bounding_box()["y"] > 600
    assert visitor.click("Lessons").page.locator("#lessons-menu").is_visible()


def test_a_tap_shows_all_of_a_notice_and_a_scrolled_phone_has_it_at_the_foot(visit):
    page = visit(size=(390, 664), has_touch=True).page
    page.evaluate("text => lab.notices.say('passing', text)", LONG_NOTICE)
    words, is_whole = page.locator(".notice > span"), "span => span.scrollHeight <= span.clientHeight + 2"
    assert not words.evaluate(is_whole)
    words.tap()
    assert words.evaluate(is_whole)
    page.evaluate("scrollTo(0, 300)")
    page.wait_for_function("document.querySelector('.notice').getBoundingClientRect().bottom > 660")
    page.get_by_role("button", name="OK").tap()
    words.wait_for(state="detached")
