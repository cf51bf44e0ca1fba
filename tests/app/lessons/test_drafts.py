"""A lesson goes into the editor and out again, and gives the same cards."""

import json
import tomllib

import pytest

from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.lessons import built_in_lessons, card_json
from perceptron_lab.app.lessons.drafts import card_text, draft_of, lesson_text
from perceptron_lab.app.lessons.lesson import read_card, read_lesson

ROWS = [[2, 1, 1], [-1, 1, 0], [1.5, -3e-7, 1]]


def through_the_page(draft):
    """JavaScript has one kind of number."""
    as_there = lambda text: int(float(text)) if text.endswith(".0") else float(text)  # noqa: E731
    return json.loads(json.dumps(draft, allow_nan=False), parse_float=as_there)


def saved(lesson):
    return read_lesson(lesson_text(through_the_page(draft_of(lesson))))


def draft_with(*cards, **points):
    return {"version": 2, "title": "Mine", "points": points, "card": list(cards)}


def staged(lesson, number):
    return card_json(lesson, number) | {"previous": None, "next": None}


@pytest.mark.parametrize("name", built_in_lessons())
def test_a_built_in_lesson_is_saved_with_the_same_cards(name):
    lesson = built_in_lessons()[name]
    copy = saved(lesson)
    assert copy.title == lesson.title
    assert list(map(read_card, copy.cards)) == list(map(read_card, lesson.cards))
    assert staged(copy, 1) == staged(lesson, 1)


@pytest.mark.parametrize(
    ("head", "version", "words"),
    [
        ("", 1, ["*a*"]),
        ("version = 1", 1, ["*a*"]),
        ("version = 2", 2, [["em", {}, "a"]]),
        ("version = 3", 3, [["em", {}, "a"]]),
    ],
)
def test_each_format_keeps_its_meaning(head, version, words):
    lesson = read_lesson(
        f'{head}\ntitle = "Old"\n[[card]]\ntitle = "One"\ntext = "*a*"\npoints = {ROWS}\n'
        "choices = [1.0, 2]\nexpect = { n = [1, inf] }"
    )
    card = staged(lesson, 1)
    assert (lesson.format, card["text"], card["faults"]) == (version, [["p", {}, *words]], [])
    assert card["before"]["view"].get("controls") == (
        ["data", "activation", "lr", "weights", "tabs"] if version == 1 else None
    )
    assert staged(saved(lesson), 1) == card


def test_points_are_held_once_and_only_while_a_card_uses_them():
    cards = [{"points": "a"}, {"points": "b"}, {"points": {"rows": ROWS}}, {}]
    text = lesson_text(draft_with(*cards, a={"rows": ROWS}, b={"rows": ROWS}, unused=[[7, 7, 0]]))
    assert tomllib.loads(text)["points"] == {"set1": {"rows": ROWS}}
    assert text.startswith("version = 3\n") and text.count("[1.5, -3e-07, 1],\n") == 1
    assert [card.get("points") for card in read_lesson(text).cards] == [{"rows": ROWS}] * 3 + [None]


def test_points_that_the_lesson_lacks_are_named():
    lesson = read_lesson('version = 3\ntitle = "Mine"\n[[card]]\ntitle = "One"\npoints = "marks"')
    assert card_json(lesson, 1)["faults"] == ["Card 1: the lesson has no points called “marks”."]
    with pytest.raises(InputError, match="points must be"):
        read_lesson('version = 3\ntitle = "Mine"\npoints = 3\n[[card]]\ntitle = "One"')


@pytest.mark.parametrize(
    "words",
    ["$\\beta \\frac{1}{n}$", "\"\"\" ''' \x7f\t\r\n", "[\n1,\n2,\n]", "[card]\n[[card]]", "é 🐧 \u2028"],
)
def test_words_stay_as_they_were_typed(words):
    card = {"title": words, "choices": [f"A{words}", "B"], "numbers": {words: "loss"}}
    lesson = read_lesson(lesson_text(draft_with(card) | {"title": words}))
    assert (lesson.title, lesson.cards) == (words, [card])


def test_what_the_form_left_blank_is_left_out_and_other_keys_are_kept():
    card = {
        "text": "",
        "choices": ["A", " ", "B"],
        "right": 3,
        "view": {"mark": None},
        "run_to": 0,
        "mine": 1,
    }
    assert read_lesson(lesson_text(draft_with(card))).cards == [
        {"title": "", "choices": ["A", "B"], "right": 2, "view": {}, "run_to": 0, "mine": 1}
    ]
    blank_is_right = read_lesson(lesson_text(draft_with(card | {"right": 2})))
    assert blank_is_right.cards[0]["right"] == 0


def test_a_copied_card_can_follow_a_saved_lesson():
    card = {"title": "Two", "settings": {"lr": 1}, "edits": [{"visit": 1, "weights": [1, 2, 3]}]}
    lesson = read_lesson(lesson_text(draft_with({"points": "a"}, a=ROWS)) + card_text(card))
    assert lesson.cards == [{"title": "", "points": ROWS}, card]


def test_a_file_that_could_not_be_opened_is_not_written():
    with pytest.raises(InputError, match="200,000 characters"):
        lesson_text(draft_with({"points": "a"}, a=ROWS * 6000))
