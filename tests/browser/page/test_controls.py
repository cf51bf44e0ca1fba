"""The column of controls."""

import pytest


def test_views_and_practice_are_found_without_more_settings(visit):
    visitor = visit("?dataset=or").show_figures(second="The curve")
    assert visitor.page.locator("#curve-figure").is_visible()
    assert visitor.click("Lessons", "Practise").button("Check").is_visible()
    assert not visitor.click("Lessons", "Practise").button("Check").is_visible()


@pytest.mark.parametrize(
    ("link", "size"),
    [
        ("", (1280, 720)),
        ("", (390, 844)),
        ("", (844, 390)),
        ("?lesson=xor-wall&present=on", (1280, 720)),
        ("?embed=on", (800, 500)),
    ],
)
def test_a_notice_covers_no_figure_and_moves_nothing(visit, link, size):
    page = visit(link, size=size).page
    before = page.locator("#picture").bounding_box()
    page.evaluate("lab.notices.say('link', 'There is no setting “nope”. The rest of the link applies.')")
    notice = page.locator(".notice").bounding_box()
    assert page.locator("#picture").bounding_box() == before
    assert notice["y"] + notice["height"] <= before["y"] or notice["y"] >= before["y"] + before["height"]
