"""`check` on rules as students write them: right in many styles, and with each usual slip."""

import functools
import math
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest

from perceptron_lab.app.exercises.check import check
from perceptron_lab.app.exercises.slips import slip_in_score, slip_in_update, slip_in_verdict
from perceptron_lab.models.rules import NOTATIONS, TIES, Rule

COURSES = [{"tie": tie, "notation": notation} for tie in TIES for notation in NOTATIONS]
SIGMOID = {"activation": "sigmoid"}


def rule_for(course, slip=None):
    low, tie = (0 if course.get("notation", "binary") == "binary" else -1), course.get("tie")
    if slip == "tie":
        tie = "one" if tie == "zero" else "zero"

    def update(w, b, x, y, lr):
        z = w @ x + b
        bottom = -1 - low if slip == "labels" else low
        if course == SIGMOID:
            y_hat = bottom + (1 - bottom) / (1 + math.exp(-z))
        else:
            y_hat = 1 if z > 0 or (z == 0 and (tie == "one" or (tie == "mistake" and y != 1))) else bottom
        error = y * (y != y_hat) if course.get("notation") == "signed" else y - y_hat
        error = {"sign": -error, "score": y - z, "always": 1 if y == 1 else -1}.get(slip, error)
        nudge = error if slip == "rate" else lr * error
        return w + nudge * x, b + {"no bias": 0, "bias twice": len(x)}.get(slip, 1) * nudge

    return update


@pytest.mark.parametrize("course", [*COURSES, SIGMOID], ids=str)
def test_the_right_rule_passes_and_each_slip_is_named(course):
    result = check(rule_for(course), **course)
    assert (result.ok, result.visit, result.hint) == (True, None, None)
    slips = {
        "sign": "sign is reversed",
        "no bias": "bias is not updated",
        "bias twice": "once for each feature",
        "rate": "learning rate η is left out.",
        "labels": "0/1 and of ±1",
        "score": "score z is used",
        **({} if course == SIGMOID else {"always": "already right", "tie": "another tie rule"}),
    }
    for slip, words in slips.items():
        result = check(rule_for(course, slip), **course)
        assert not result
        assert words in (result.hint or ""), slip


def in_place(w, b, x, y, lr):
    error = y - (np.dot(w, x) + b > 0)
    x *= lr * error
    w += x
    return w, b + lr * error


def with_lists(w, b, x, y, lr):
    z = b
    for weight, value in reversed(list(zip(w, x, strict=True))):
        z += weight * value
    error = y - int(z > 0)
    return [[weight + value * error * lr for weight, value in zip(w, x, strict=True)], b + error * lr]


@pytest.mark.parametrize("update", [in_place, with_lists, functools.partial(in_place)])
def test_a_right_rule_passes_however_it_is_written(update):
    assert check(update)
    assert check(update, dataset="blobs", order="shuffled", epochs=3)
    assert check(update, dataset="penguins")


def test_dust_at_a_tie_is_forgiven_but_another_tie_rule_is_not():
    given = {"X": [[1, 1], [0, 0]], "y": [0, 1], "w1": 0.1, "w2": 0.2, "b": -0.3, "epochs": 1}
    assert np.dot([0.1, 0.2], [1, 1]) - 0.3 > 0
    assert check(in_place, **given)
    result = check(rule_for({"tie": "one"}), **given)
    assert result.visit == 1
    assert result.hint.startswith("That is another tie rule. Here, when z is exactly 0, ŷ is 0.")


def test_it_prints_the_first_visit_that_differs_with_both_sets_of_numbers(capsys):
    result = check(rule_for({}, "no bias"), dataset="or", start="zero", lr=1)
    lines = capsys.readouterr().out.splitlines()
    assert (result.visit, lines[0]) == (2, "Your rule parts from the right one at visit 2.")
    assert [line.split()[-3:] for line in lines[-3:-1]] == [["0", "1", "1"], ["0", "1", "0"]]
    check(in_place, quiet=True)
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "update", [lambda w, b, x, y, lr: (w, b), lambda w, b, x, y, lr: in_place(w, b, x, y, 3 * lr)]
)
def test_nothing_is_guessed_where_no_slip_explains_every_answer(update):
    for settings in ({}, {"dataset": "or", "start": "zero", "lr": 1}):
        result = check(update, **settings)
        assert (result.ok, result.hint) == (False, None)


def test_two_slips_at_once_are_both_named():
    hint = check(lambda w, b, x, y, lr: (w + (y - (w @ x + b > 0)) * x, b)).hint
    assert "bias is not updated" in hint
    assert "learning rate" in hint


def raises(w, b, x, y, lr):
    if y:
        w = np.linalg.inv(x)
    return w, b


def spreads_the_bias(w, b, x, y, lr):
    b = b + lr * x
    return w, b


def makes_nan(w, b, x, y, lr):
    scaled = x / x.sum()
    return w + scaled, b


def forgets_to_return(w, b, x, y, lr):
    w += lr * x


@pytest.mark.parametrize(
    ("update", "visit", "words", "line"),
    [
        (raises, 2, "raised LinAlgError", "w = np.linalg.inv(x)"),
        (spreads_the_bias, 1, "b must be one number, and it has shape (2,)", "b = b + lr * x"),
        (makes_nan, 1, "hold NaN", "scaled = x / x.sum()"),
        (forgets_to_return, 1, "it returned None", "w += lr * x"),
        (lambda w, b, x, y, lr: (b, w), 1, "w must be 2 numbers", "(b, w)"),
        (lambda w, x, y: w, 1, "must take (w, b, x, y, lr)", ""),
    ],
)
def test_a_broken_rule_is_reported_with_the_visit_and_the_students_line(update, visit, words, line):
    result = check(update, dataset="or", start="zero", lr=1)
    assert result.visit == visit
    assert words in result.hint
    assert line in result.hint.splitlines()[-1]


def test_more_than_two_classes_are_sent_to_check_gradient():
    with pytest.raises(ValueError, match=r"two classes or a number.*check_gradient"):
        check(in_place, dataset="species")


@pytest.mark.parametrize(
    "settings",
    [
        {"batch": 4},
        {"hidden": 2},
        {"l1": 0.1},
        {"l2": 0.1},
        {"loss": "squared"} | SIGMOID,
        {"optimizer": "adam"} | SIGMOID,
        {"tie": "half"},
    ],
)
def test_a_run_that_one_update_cannot_follow_is_refused(settings):
    with pytest.raises(ValueError, match=f"{next(iter(settings))} must be"):
        check(in_place, **settings)


def test_a_notebook_gets_two_lines_that_agree_until_the_last_move(monkeypatch, capsys):
    shown = []
    shell = SimpleNamespace(kernel=1, execution_count=1, display_pub=SimpleNamespace(publish=shown.append))
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))

    def update(w, b, x, y, lr):
        raise ValueError("<b> & </div>")

    check(update)._ipython_display_()
    check(rule_for({}, "sign"))._ipython_display_()
    assert (len(shown), capsys.readouterr().out) == (2, "")
    broken, parted = (ElementTree.fromstring(output["text/html"]) for output in shown)
    assert "<b> & </div>" in "".join(broken.itertext())
    # A still is the line, and then its arrow.
    right, yours = (
        [still.split("M")[1] for still in animation.get("values").split(";")]
        for animation in parted.iter("animate")
    )
    assert right[0] == yours[0]
    assert right[-1] != yours[-1]


def test_one_typed_answer_is_diagnosed():
    weights, x, rule = [1, -2, 0.5], [1, 3], Rule(lr=0.5)
    assert slip_in_update(weights, x, 1, rule, [1.5, -0.5, 1]) is None
    assert slip_in_update(weights, x, 1, rule, [7, 7, 7]) is None
    assert "not moved" in slip_in_update(weights, x, 1, rule, weights)
    assert "sign is reversed" in slip_in_update(
        weights, x, 1, Rule("sigmoid", 0.5), [0.51, -3.48, 0.01], 0.01
    )
    assert [slip_in_score(weights, x, z) for z in (-4.5, 99)] == [None, None]
    assert slip_in_score(weights, x, -5, theta=True) == "θ is missing: z = w·x − θ."
    assert slip_in_verdict(weights, x, 1, rule, 0) is None
    assert "label y" in slip_in_verdict(weights, x, 1, rule, 1)
    assert "ŷ is −1" in slip_in_verdict([0, 0, 0], x, 1, Rule(notation="signed"), 1)
