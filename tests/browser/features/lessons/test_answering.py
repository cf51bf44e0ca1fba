"""A student alone answers a lesson's questions, and is told how they did."""

import pytest

QUIZ = """version = 2
title = "Quiz"

[[card]]
title = "XOR"
question = "How many can one line get right?"
choices = ["Two", "Three", "All four"]
right = 2
answer = '''It cuts off **one corner**, since $z = w \\cdot x + b$ is flat. These words run on for long
enough to take more than one line, whatever the width of the window, and so to need room of their own.'''
settings = { dataset = "xor" }

[[card]]
title = "AND"
question = "How many updates?"
guess = "updates"
answer = "It took {updates}."
settings = { dataset = "and", start = "zero", lr = 1 }
run_to = "end"
"""
PLACES = """[...document.querySelectorAll("#card, #card-choices button, #stage, #next-card")]
  .map((element) => element.getBoundingClientRect().toJSON())"""


@pytest.fixture
def quiz(visit, tmp_path):
    def start(**options):
        (tmp_path / "quiz.toml").write_text(QUIZ, encoding="utf-8")
        visitor = visit("?speed=50000", **options)
        visitor.click("Lessons").pick_file("Open your own lesson…", tmp_path / "quiz.toml")
        visitor.page.get_by_text("Every card of this lesson works.").wait_for()
        return visitor.rest()

    return start


def reloaded(visitor):
    visitor.page.reload()
    return visitor.rest()


@pytest.mark.slow
def test_the_first_try_counts_through_undo_reloads_and_saving(quiz, visit, tmp_path):
    visitor = quiz().click("All four", "Two")
    assert reloaded(visitor).button("Two").get_attribute("aria-pressed") == "true"
    assert visitor.click("Reveal").text("#card-choices") == "✗ Two ✓ Three C All four"
    assert visitor.button("Three").is_disabled()
    assert "Only your first try counts" in visitor.press("Control+z").click("Three").text("#card")

    visitor.click("Reveal", "Next").page.get_by_label("Your guess").fill("nine")
    assert "Your guess must be a whole number" in visitor.click("Reveal").text("#notices")
    visitor.page.get_by_label("Your guess").fill("9")
    assert reloaded(visitor).click("Reveal").text("#card-verdict") == "✓ Close"
    saved = visitor.download("Export", "Save this work", tmp_path)

    other = visit().click("Export").pick_file("Open saved work…", saved)
    other.button("Your score").wait_for()
    for student in (visitor, other):
        assert reloaded(student.click("Your score")).text("#card-question") == "You got 1 of 2 right"
        assert "You said: Two The answer: Three" in student.text("#card-summary")
    assert "one corner" in visitor.click("Card 1").text("#card")
    assert other.click("Finish").page.locator("#lesson").is_hidden()


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
@pytest.mark.slow
def test_the_answer_moves_nothing_and_a_clicker_needs_no_answers(quiz, size):
    visitor = quiz(size=size)
    places = visitor.page.evaluate(PLACES)
    assert "corner" not in visitor.page.locator("#card").text_content()
    assert "corner" in visitor.press("PageDown").text("#card")
    assert visitor.page.evaluate(PLACES) == places
    assert visitor.press("PageDown", "PageDown").click("Finish").page.locator("#lesson").is_hidden()
