"""Choices, guesses and the room's drawings, as a lesson file gives them."""

import pytest

from perceptron_lab.app.lessons import card_json, find_lesson

AND = 'settings = { dataset = "and", start = "zero", lr = 1 }\nrun_to = "end"\n'
TWO = 'choices = ["Yes", "No"]\n'


def card_with(lines):
    text = f'version = 2\ntitle = "Mine"\n[[card]]\ntitle = "One"\n[[card]]\ntitle = "Two"\n{lines}'
    return card_json(find_lesson("own", text), 2)


def test_choices_are_words_and_may_quote_the_scene_before_the_reveal():
    card = card_with(AND + 'choices = ["{updates}", "**<b>**", 3]\nright = 3')
    assert card["choices"] == [["0"], ["", ["strong", {}, "<b>"], ""], ["3"]]
    assert (card["right"], card["scored"]) == (3, [2])


def test_a_vote_has_a_reveal_and_no_score():
    card = card_with(TWO)
    assert (card["reveals"], card["right"], card["scored"]) == (True, None, [])


@pytest.mark.parametrize(("line", "within"), [("", 2), ("within = 0", 0), ("within = 4.5", 4.5)])
def test_a_guess_is_at_the_figure_after_the_reveal(line, within):
    assert card_with(f'{AND}guess = "updates"\n{line}')["guess"] == {
        "name": "updates",
        "value": 10,
        "within": within,
        "format": {"limits": [0, 1e12], "isWhole": True, "isPercent": False},
    }


@pytest.mark.parametrize(
    ("name", "activation", "limits"),
    [("mark_output", "sigmoid", [0, 1]), ("mark_z", "sigmoid", [-1e12, 1e12]), ("percent", "step", [0, 100])],
)
def test_a_guess_has_the_range_of_its_figure(name, activation, limits):
    card = card_with(f'guess = "{name}"\nview = {{ mark = 1 }}\nsettings = {{ activation = "{activation}" }}')
    assert card["guess"]["format"]["limits"] == limits


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('choices = ["Yes"]', "from 2 to 5 choices, not 1"),
        ("choices = [1, 2, 3, 4, 5, 6]", "from 2 to 5 choices, not 6"),
        ('choices = "Yes, No"', "choices must be a list"),
        ('choices = ["Yes", " "]', "must be text in quotes"),
        ("choices = [true, false]", "must be text in quotes"),
        ('choices = ["Yes", "Yes"]', "read the same"),
        *((f"{TWO}right = {right}", "from 1 to 2") for right in (0, 3, '"Yes"', "true", 1.5)),
        ("right = 1", "it has no choices"),
        (TWO + 'guess = "updates"', "only one of"),
        ('guess = "updats"', "no figure called “updats”"),
        ('guess = "status"', "must be at a number"),
        ('guess = "bound"\nsettings = { dataset = "xor" }', "no line separates"),
        ('guess = "n"\nwithin = -1', "0 or more"),
        ("within = 1", "goes with a guess"),
        ('room = "curve"', '"line" or "dot"'),
        ('room = "dot"', "needs “hill” among the figures"),
    ],
)
def test_a_faulty_question_is_named(lines, words):
    [fault] = card_with(lines)["faults"]
    assert words in fault
