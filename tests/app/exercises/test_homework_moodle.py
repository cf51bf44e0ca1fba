"""A Moodle box takes its answer as people type it, takes no other value, and gives nothing away."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from perceptron_lab.app.exercises.homework import outputs
from perceptron_lab.app.exercises.homework.outputs import Boxes
from perceptron_lab.app.exercises.homework.roster import numbered_students
from perceptron_lab.app.exercises.homework.variants import CHOOSABLE, Homework
from perceptron_lab.app.experiment.settings.parameters import AmbiguousNumber, read_number


def quiz(count=1, updates=4, theta="off", **settings):
    homework = Homework(settings, updates, theta)
    text = outputs.files(homework, [*homework.variants(numbered_students(count))])["moodle.xml"]
    return ElementTree.fromstring(text)


def answers_in(box):
    """The right ones, and all of them. Moodle compares the trimmed text with each, in any case."""
    listed = re.fullmatch(r"\{\d:SHORTANSWER:([^*#\\&<{}]+)\}", box)[1].split("~")
    right = [answer[1:] for answer in listed if answer.startswith("=")]
    return right, right + [answer.removeprefix("%0%") for answer in listed[len(right) :]]


def accepted(answer, lr=1):
    return answers_in(Boxes([lr], [answer]).asking(answer, 1))[0]


@pytest.mark.parametrize(
    ("answer", "lr", "typed"),
    [
        (-0.5, 0.5, "−0.5|-0.5|–0.5|-0,5|−0,5|-.5|-0.50|-1/2|−1/2|-1 / 2|-5/10|-5e-1|−5e−1"),
        (1, 1, "1|+1|1.|1.0|1,0|1,00|1.000|1/1|1e0"),
        (-1e-17, 0.1, "0|-0|−0|+0|0.0|0,0|0.00"),
        (0.1 + 0.2, 0.1, "0.3|,3|3/10|+0.30"),
        (1.5, 0.25, "3/2|6/4|15/10|1,5|1.500"),
        (-20, 10, "-20|−20,0|-2e1"),
        (0.001, 0.001, "0.001|0,001|1e-3|1/1000"),
        (1.125, 0.125, "1.125|1,125|9/8"),
    ],
)
def test_the_answer_is_right_however_it_is_typed(answer, lr, typed):
    assert set(typed.split("|")) <= set(accepted(answer, lr))


def test_no_other_value_is_right():
    for thousandths in [*range(-2000, 2001, 25), 1, -7, 1001, 10_000, -100_000, 12_345_678]:
        answer = Fraction(thousandths, 1000)
        for text in accepted(float(answer), lr=0.025):
            try:
                assert read_number(text) == float(answer), text
            except AmbiguousNumber:
                assert thousandths % 10 and Fraction(text.translate(str.maketrans("−–,", "--."))) == answer


@pytest.mark.parametrize("settings", [{}, {"lr": 0.5}, {"lr": 99.999}], ids=str)
def test_every_box_is_as_wide_as_the_others(settings):
    texts = "".join(text.text for text in quiz(12, **settings).findall("question/questiontext/text"))
    boxes = [answers_in(box) for box in re.findall(r"\{.*?\}", texts)]
    assert {right[0].startswith("−") for right, _ in boxes} == {True, False}
    assert len({max(map(len, every)) for _, every in boxes}) == 1


def test_each_option_gives_a_category_of_its_own():
    changes = {"seed": 1, "n": 5, "lr": 0.5, "tie": "one", "notation": "signed", "learn_bias": "off"}
    changes |= {"start": "random", "w1": 1, "w2": 1, "b": 1}
    assert changes.keys() == set(CHOOSABLE)
    requests = [{}, *({name: value} for name, value in (changes | {"updates": 3, "theta": "on"}).items())]
    names = [quiz(**request).findtext("question/category/text") for request in requests]
    assert len(set(names)) == len(requests)
    assert quiz(2, lr="1,0", tie="zero").findtext("question/category/text") == names[0]
