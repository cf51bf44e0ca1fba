"""A lesson's cards, and a student's answers."""

import pytest

from perceptron_lab.app.lessons import built_in_lessons, card_json
from perceptron_lab.app.lessons.catalog import LECTURES
from support.samples.lessons import OWN_LESSON, open_lesson

CARD = "[lab.lesson.name, lab.lesson.card.number, document.getElementById('next-card').textContent]"


def letters(words):
    """A card's words without their spaces, which maths lays out for itself."""
    return "".join("".join(node.split()) if isinstance(node, str) else letters(node[2:]) for node in words)


def card_text(reader):
    """With whatever is hidden in it."""
    return letters([reader.evaluate("document.getElementById('card').textContent")])


def test_a_chance_may_be_guessed_in_percent(read):
    reader = read("?lesson=step-to-sigmoid&card=4&speed=50000")
    assert reader.type("Your guess", "80 %").press("Enter").text("#card-verdict") == "✓ Close"


def test_the_numbers_follow_the_threshold_and_agree_with_the_words(read):
    alarms, misses = card_json(built_in_lessons()["judge-it-fairly"], 3)["numbers"]
    reader = read("?lesson=judge-it-fairly&card=3")
    assert reader.text("#card-numbers") == f"False positives {alarms['before']} False negatives ?"
    reader.fill("Threshold", 5)
    assert "Done" in reader.text("#card")
    assert (
        reader.click("Reveal").text("#card-numbers")
        == f"False positives 18 False negatives {misses['after']}"
    )


def test_page_up_undoes_each_press_of_page_down(read):
    reader = read("?lesson=one-mistake&card=5&speed=50000")
    seen = []
    for _ in range(3):
        seen.append(reader.evaluate(CARD))
        reader.press("PageDown")
    assert seen[1:] == [["one-mistake", 5, "Next lesson"], ["why-it-stops", 1, "Reveal"]]
    assert [reader.press("PageUp").evaluate(CARD) for _ in seen] == seen[::-1]
    assert reader.evaluate("lab.speed") == 50000
    assert reader.click("Leave").press("PageUp").evaluate(CARD) == seen[0]


def test_a_clicker_stays_on_a_lectures_last_card(read):
    reader = read("?lesson=why-it-stops&card=7&present=on#revealed=on")
    last = ["why-it-stops", 7, "Finish"]
    assert reader.press("PageDown", "PageDown").evaluate(CARD) == last
    assert reader.click("Finish").press("PageUp").evaluate(CARD) == last


def test_a_long_lesson_is_shared_as_its_file(read, tmp_path):
    text = f'version = 2\ntitle = "Long"\n# {"é" * 3000}\n[[card]]\ntitle = "One"\n'
    reader = open_lesson(read(), tmp_path / "long.toml", text)
    assert "Every card of this lesson works." in reader.text("#notices")
    assert reader.download("Share", "Save the lesson's file", folder=tmp_path).read_text("utf-8") == text


def test_a_scene_that_is_saved_as_a_lesson_opens_as_it_was(read, tmp_path):
    about = '{"axes":["say \\"x\\"","y"],"classes":["no","yes"]}'
    reader = read(f"?step_by=visit&lr=1&start=zero#v=1&points=2,1,1;-1,1,0;1,-3,1;-1,-2,0&about={about}")
    reader.click("Step").type("b, typed", 1.25).click("Step", "Step", "Step")
    work = "[lab.doc.moment, Array.from(lab.player.weights), lab.doc.points.axes, lab.view.step_by]"
    before = reader.evaluate(work)
    path = reader.click("Lessons").download("Write a lesson", "Save", folder=tmp_path)
    reader.click("Done", "XOR", "Lessons").pick_file("Open your own lesson…", path)
    assert "Every card of this lesson works." in reader.text("#notices")
    assert reader.evaluate(work) == before


def test_a_link_can_hide_controls(read):
    reader = read("?hide=train,data,settings").press("ArrowRight")
    assert not reader.offers("Train")
    assert not reader.offers("XOR")
    assert "update 0" in reader.text("#subline")


def test_a_teachers_lesson_works_around_a_broken_card(read, tmp_path):
    reader = open_lesson(read("?speed=50000"), tmp_path / "mine.toml", OWN_LESSON)
    assert "Card 2: there is no figure called “wrnog”" in reader.text("#notices")
    assert "0 of 2" in read(reader.share_link()).press("PageDown").text("#card")

    assert "This card is broken" in reader.press("PageDown", "PageDown").text("#card")
    assert reader.press("PageDown").text("#card") == "My lesson Three"
    assert "Done" in reader.click("Train").text("#card")
    assert "Done" not in reader.click("Controls", "Diagonal", "Train").text("#card")
    assert reader.wrong == 0


@pytest.mark.parametrize("names", LECTURES.values(), ids=LECTURES)
@pytest.mark.slow
def test_page_down_alone_gives_a_lecture(read, names):
    reader = read(f"?lesson={names[0]}&present=on&speed=50000")
    for lesson in map(built_in_lessons().get, names):
        for number in range(1, len(lesson.cards) + 1):
            card = card_json(lesson, number)
            assert letters(card["question"]) in card_text(reader)
            assert letters(card["answer"]) not in card_text(reader)
            assert letters(card["answer"]) in card_text(reader.press("PageDown"))
            assert reader.evaluate("lab.doc.moment") == card["after"]["moment"]
            reader.press("PageDown")
