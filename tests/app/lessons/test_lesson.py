"""Lesson files: the built-in ones keep their claims, and a faulty one is named."""

import pytest

from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.lessons import (
    built_in_lessons,
    card_json,
    find_lesson,
    read_lesson_files,
)
from perceptron_lab.app.lessons.lesson import read_card, read_lesson

AND = 'settings = { dataset = "and", start = "zero", lr = 1 }\nrun_to = "end"\n'


def lesson_with(lines, head="version = 2"):
    return f'{head}\ntitle = "Mine"\n[[card]]\ntitle = "One"\n{lines}\n[[card]]\ntitle = "Two"'


def first_card(lines, head="version = 2"):
    return card_json(find_lesson("own", lesson_with(lines, head)), 1)


@pytest.mark.parametrize("name", built_in_lessons())
def test_a_built_in_lesson_keeps_its_claims(name):
    lesson = built_in_lessons()[name]
    for number, card in enumerate(map(read_card, lesson.cards), 1):
        assert card.expect, "every card makes a claim"
        assert card_json(lesson, number)["faults"] == []
        assert all(card.expect[figure] <= most for figure, most in card.task.items())
        assert card.answer or not card.question


def test_a_link_may_give_a_lesson_by_number():
    assert [find_lesson(number, None).title for number in "146"] == [
        *("One neuron, one line", "The XOR wall", "Judge it fairly")
    ]


@pytest.mark.parametrize("head", ["version = 1", "version = 2"])
def test_numbers_come_from_the_run(head):
    card = first_card(
        AND + 'text = "{wrong}"\nanswer = "{updates}: {w1}, {w2}, {b}; was {before_wrong}; {bound}"\n'
        "expect = { updates = 11 }",
        head,
    )
    assert (card["text"], card["answer"]) == ([["p", {}, "1"]], [["p", {}, "10: 2, 1, −2; was 1; 51"]])
    assert card["faults"] == ["Card 1: it expects updates to be 11, but the run gives 10."]


@pytest.mark.parametrize(("claim", "holds"), [(0.313, True), (0.31326, True), (0.31, False), (0.314, False)])
def test_a_claim_may_be_rounded_as_the_card_prints_it(claim, holds):
    scene = 'points = [[1, 0, 1], [-1, 0, 0]]\nsettings = { activation = "sigmoid", w1 = 1, w2 = 0, b = 0 }\n'
    faults = first_card(f"{scene}expect = {{ loss = {claim} }}")["faults"]
    assert faults == (
        [] if holds else [f"Card 1: it expects loss to be {claim}, but the run gives 0.313261688."]
    )


def test_a_change_of_view_alone_is_a_reveal():
    assert first_card('then_view = { tab = "scores" }')["reveals"]
    assert not first_card("task = { wrong = 0 }")["reveals"]


@pytest.mark.parametrize("head", ["", "version = 1"])
def test_format_1_has_no_markdown(head):
    assert first_card('text = "*a* $b$"', head)["text"] == [["p", {}, "*a* $b$"]]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('anwser = ""', "there is no key “anwser”"),
        ("text = 3", "text must be text in quotes"),
        ('text = "{wrnog}"', "no figure called “wrnog”"),
        ("settings = { lr = 0 }", "must be"),
        ('settings = { data = "marks.csv" }', "no setting called “data”"),
        ('run_to = "finish"', "run_to must be"),
        ("task = { right = 1 }", "a task gives"),
        ("points = [[1, 2]]", "Point 1 must be"),
        ('points = "mine.csv"', "no points called"),
        ('text = "{test_loss}"', "points that it does not have"),
        ('settings = { dataset = "or", holdout = 9 }', "leaves none"),
    ],
)
def test_a_broken_card_is_named_and_the_next_one_works(lines, words):
    lesson = find_lesson("own", lesson_with(lines))
    [fault] = card_json(lesson, 1)["faults"]
    assert fault.startswith("Card 1: ")
    assert words in fault
    assert card_json(lesson, 2)["faults"] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lesson_with("text = oops"), "not valid TOML.*line 5"),
        (lesson_with(r'text = "$\sigma$"'), "single quotes"),
        (lesson_with("", "version = 4"), "newer"),
        ('[[card]]\ntitle = "One"', "must begin with two lines"),
    ],
    ids=range(4),
)
def test_a_faulty_file_is_refused_in_words(text, words):
    with pytest.raises(InputError, match=words):
        find_lesson("own", text)


def test_files_join_the_menu_only_if_every_card_works(tmp_path):
    path = tmp_path / "xor-wall.toml"
    path.write_text(lesson_with(AND), encoding="utf-8-sig")
    assert list(read_lesson_files([path])) == ["my-xor-wall"]
    path.write_text(lesson_with(AND + "expect = { wrong = 1 }") + "\ntext = 2")
    with pytest.raises(InputError, match=r"xor-wall\.toml: Card 1: it expects wrong .* Card 2: text must"):
        read_lesson_files([path])


def test_a_copied_card_that_has_lost_its_points_says_so():
    copied = 'dataset = "own", activation = "sigmoid", standardize = "on", lr = 1, batch = "all"'
    card = f'[[card]]\ntitle = "A"\nsettings = {{ {copied}, recommended = ["standardize", "lr", "batch"] }}\n'
    lesson = read_lesson(f'version = 2\ntitle = "T"\n{card}{card}view = {{ tab = "own" }}')
    [fault] = card_json(lesson, 1)["faults"]
    assert fault.startswith("Card 1: it has no points.")
    assert "--data" in fault
    assert card_json(lesson, 2)["faults"] == []
