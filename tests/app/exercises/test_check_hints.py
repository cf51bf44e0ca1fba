"""A hint is never false: each slip, each pair and each right spelling, against every other's words."""

import math
import random
import re
from itertools import combinations, permutations, product

import numpy as np
import pytest

from perceptron_lab.app import check
from perceptron_lab.app.exercises.slips import slip_in_score, slip_in_update
from perceptron_lab.models.rules import NOTATIONS, TIES, Rule

STEPS = [{"tie": tie, "notation": notation} for tie in TIES for notation in NOTATIONS]
SMOOTH = [
    {"activation": activation, "notation": notation}
    for activation in ("sigmoid", "linear")
    for notation in ("binary", "signed")
]
WORDS = {
    "sign": "The sign is reversed",
    "w sign": "sign of w's update",
    "b sign": "sign of the bias's update",
    "twice": "twice as large",
    "no bias": "bias is not updated",
    "bias twice": "once for each feature",
    "rate": "η is left out.",
    "w rate": "left out of w's update.",
    "b rate": "left out of the bias's",
    "no x": "x is left out",
    "z without b": "bias is missing",
    "z less b": "taken from the score",
    "integers": "loses its fractions",
    "again after w": "again after w has moved",
    "again after b": "again after the bias",
    "again after each": "again after each weight",
    "always": "already right",
    "half": "step is at z = 0.5",
    "backwards": "wrong way round",
    "no minus": "sigmoid's exponent",
    "squared": "extra factor",
    "mixed": "mixed up",
}
ONLY_FOR = {
    "always": "step",
    "half": "step",
    "backwards": "step",
    "no minus": "sigmoid",
    "squared": "sigmoid",
}


def slips_for(course):
    activation = course.get("activation", "step")
    names = [name for name in WORDS if name != "mixed" and ONLY_FOR.get(name, activation) == activation]
    # Twice η y x is another textbook's rule, and so is twice Adaline's.
    is_a_rule = activation == "linear" or (activation, course["notation"]) == ("step", "signed")
    return [name for name in names if not (name == "twice" and is_a_rule)]


def written(course, *slips, kind=float):
    """An update for that course with those slips, in its own arithmetic."""
    activation, low = course.get("activation", "step"), 0 if course["notation"] == "binary" else -1

    def error_of(w, b, x, y):
        z = w @ x + (0 if "z without b" in slips else -b if "z less b" in slips else b)
        z = z - 0.5 if "half" in slips else -z if {"backwards", "no minus"} & {*slips} else z
        if activation == "linear":
            return y - z
        if activation == "sigmoid":
            chance = 1 / (1 + np.exp(-z))
            error = y / (1 + np.exp(y * z)) if low else y - chance
            return error * chance * (1 - chance) if "squared" in slips else error
        says_one = z > 0 if z else {"zero": False, "one": True, "mistake": y != 1}[course["tie"]]
        y_hat = 1 if says_one else low
        if "always" in slips:
            y_hat = low if y == 1 else 1
        return y * (y != y_hat) if course["notation"] == "signed" else y - y_hat

    def times(part):
        factors = {"sign": -1, f"{part} sign": -1, "twice": 2}
        factors |= {"no bias": 0, "bias twice": 2} if part == "b" else {}
        return math.prod(factors.get(slip, 1) for slip in slips)

    def update(w, b, x, y, lr):
        w, b, x, lr = w.astype(kind), kind(b), x.astype(kind), kind(lr)
        w_rate, b_rate = (times(part) * (1 if {"rate", f"{part} rate"} & {*slips} else lr) for part in "wb")
        error = error_of(w, b, x, y)
        if "again after b" in slips:
            b += b_rate * error
            error = error_of(w, b, x, y)
        for j in range(len(w)):
            w[j] += w_rate * error * (1 if "no x" in slips else x[j])
            w[j] = int(w[j]) if "integers" in slips else w[j]
            error = error_of(w, b, x, y) if "again after each" in slips else error
        error = error_of(w, b, x, y) if "again after w" in slips else error
        return w, b if "again after b" in slips else b + b_rate * error

    return update


def named(hint):
    return {name for name, words in WORDS.items() if words in (hint or "")}


def settings_in(hint):
    return dict(re.findall(r'(\w+)="([\w-]+)"', hint))


@pytest.mark.parametrize("kind", [float, np.float32])
@pytest.mark.parametrize("course", [*STEPS[::4], *SMOOTH], ids=str)
def test_each_slip_gets_its_own_words_and_no_others(course, kind):
    assert check(written(course, kind=kind), **course)
    for slip in slips_for(course):
        hint = check(written(course, slip, kind=kind), **course).hint
        assert (named(hint), settings_in(hint or "")) == ({slip}, {}), (slip, hint)


# Two slips in one place make a third: w's sign and b's are the whole update's.
OVERLAPS = [
    {"sign", "w sign", "b sign", "twice", "no bias", "bias twice"},
    {"rate", "w rate", "b rate"},
    {"z without b", "z less b", "half", "backwards", "no minus"},
    {"again after w", "again after b", "again after each"},
    {"z less b", "b sign"},
]
PARTS = {"rate": {"w rate", "b rate"}, "sign": {"w sign", "b sign"}}


@pytest.mark.parametrize("course", [STEPS[0], SMOOTH[0]], ids=str)
def test_of_two_slips_no_third_is_named(course):
    pairs = [{*pair} for pair in combinations(slips_for(course), 2)]
    pairs = [pair for pair in pairs if not any(pair <= overlap for overlap in OVERLAPS)]
    for pair in random.Random(0).sample(pairs, 25):
        hint = check(written(course, *pair), **course).hint
        assert named(hint) <= pair.union(*(PARTS.get(slip, ()) for slip in pair)), (pair, hint)


@pytest.mark.parametrize("theirs", [*STEPS, *SMOOTH], ids=str)
def test_a_rule_of_another_course_is_told_the_settings_that_accept_it(theirs):
    for asked in (STEPS[0], STEPS[7], SMOOTH[0], SMOOTH[3]):
        result = check(written(theirs), **asked)
        # Adaline's code is the same for either pair of labels.
        assert result.ok == (
            theirs == asked or theirs.get("activation") == "linear" == asked.get("activation")
        )
        if not result.ok:
            assert not named(result.hint)
            assert check(written(theirs), **asked | settings_in(result.hint))


def test_a_slip_in_a_rule_of_another_course_is_named_with_that_course():
    course = {"tie": "mistake", "notation": "signed"}
    hint = check(written(course, "no bias")).hint
    assert (named(hint), settings_in(hint)) == ({"no bias"}, course)


def test_a_rule_that_refuses_other_labels_is_told_its_notation():
    def update(w, b, x, y, lr):
        assert y in (-1, 1)
        return (w + lr * y * x, b + lr * y) if y * (w @ x + b) <= 0 else (w, b)

    assert settings_in(check(update).hint) == {"tie": "mistake", "notation": "signed"}


def test_arguments_in_another_order_are_named():
    right, names = written(STEPS[0]), ("w", "b", "x", "y", "lr")
    for order in list(permutations(range(5)))[1::9]:
        hint = check(lambda *given, order=order: right(*(given[order.index(at)] for at in range(5)))).hint
        assert f"another order, ({', '.join(names[at] for at in order)})" in hint
    # Their names tell even where the rule has a slip too.
    assert "(x, y, w, b, lr)" in check(lambda xi, target, weights, bias, eta: (weights + xi, bias)).hint


def by_error(error_of):
    return lambda w, b, x, y, lr: (w + lr * error_of(w @ x + b, y) * x, b + lr * error_of(w @ x + b, y))


@pytest.mark.parametrize(
    ("course", "error_of"),
    [
        ({}, lambda z, y: y - np.heaviside(z, 0)),
        ({}, lambda z, y: y - np.where(z <= 0, 0, 1)),
        ({}, lambda z, y: (2 * y - 1) * ((np.float32(z) > 0) != y)),
        ({"tie": "one"}, lambda z, y: y - int(1 / (1 + np.exp(-round(z, 9))) >= 0.5)),
        ({"tie": "mistake"}, lambda z, y: (2 * y - 1) * ((2 * y - 1) * z <= 0)),
        ({"tie": "mistake", "notation": "signed"}, lambda z, y: y * (np.sign(z) != y)),
        ({"activation": "sigmoid"}, lambda z, y: y - (1 + math.tanh(z / 2)) / 2),
        ({"activation": "sigmoid"}, lambda z, y: y - 1 / (1 + np.exp(-np.float32(z)))),
        ({"activation": "sigmoid", "notation": "signed"}, lambda z, y: y / (1 + math.exp(y * z))),
        ({"activation": "sigmoid", "notation": "signed"}, lambda z, y: (y - math.tanh(z / 2)) / 2),
    ],
)
def test_a_right_rule_passes_in_any_spelling(course, error_of):
    for run in ({}, {"dataset": "penguins", "epochs": 1}, {"dataset": "and", "start": "zero", "epochs": 20}):
        assert check(by_error(error_of), **course, **run)


def test_float32_passes_on_ties_and_on_large_numbers():
    update = written(STEPS[0], kind=np.float32)
    assert check(update, dataset="xor", w1=0.1, w2=0.2, b=-0.3, lr=0.1)
    assert check(update, dataset="penguins", standardize="off", epochs=3)


@pytest.mark.parametrize(
    "error_of",
    [
        lambda z, y: 1.0001 * (y - (z > 0)),
        lambda z, y: abs(y - (z > 0)),
        lambda z, y: (2 * y - 1) * ((2 * y - 1) * z < 1),
        lambda z, y: (y - (z > 0)) * abs(z),
        lambda z, y: y - (z > 1),
        lambda z, y: y - max(z, 0),
    ],
)
def test_a_slip_that_has_no_name_gets_none(error_of):
    result = check(by_error(error_of))
    assert (result.ok, result.hint) == (False, None)


def test_labels_are_called_mixed_only_where_no_notation_has_them():
    assert named(check(by_error(lambda z, y: (2 * y - 1) - (z > 0))).hint) == {"mixed"}


ON_PAPER = ["sign", "w sign", "b sign", "twice", "no bias", "bias twice", "rate", "w rate", "b rate", "no x"]


def is_true_of_the_numbers(name, before, answer, right):
    moved, due = answer - before, right - before
    facts = {"sign": -due, "twice": 2 * due, "w sign": due * [-1, -1, 1], "b sign": due * [1, 1, -1]}
    return name in (facts := facts | {"no bias": due * [1, 1, 0]}) and np.allclose(moved, facts[name])


@pytest.mark.parametrize("course", [*STEPS[:3], SMOOTH[0], SMOOTH[2]], ids=str)
def test_practice_names_only_the_slip_made_or_a_plain_fact(course):
    rng, told = np.random.default_rng(0), set()
    for lr, y, _ in product((0.25, 0.5, 1, 2), (0, 1), range(6)):
        before, x = rng.integers(-2, 3, 3).astype(float), rng.integers(-1, 3, 2).astype(float)
        given = before[:2], before[2], x, y if course["notation"] == "binary" else 2 * y - 1, lr
        right = np.append(*written(course)(*given))
        for slip in [*ON_PAPER, *(["always"] if "tie" in course else [])]:
            answer = np.append(*written(course, slip)(*given))
            names = named(slip_in_update(before, x, y, Rule(lr=lr, **course), answer))
            told |= names
            for name in names - {slip} - PARTS.get(slip, set()):
                assert is_true_of_the_numbers(name, before, answer, right), (slip, name, given)
    assert told >= {*ON_PAPER}


def test_practice_does_not_choose_between_slips_that_give_the_same_numbers():
    # Without b, z is −1. With the weights swapped it is −1 too.
    assert slip_in_score([1, -1, -2], [1, 2], -1) is None
    # Half of η (y − ŷ) x is η y x, which an update on every point would also add.
    assert "half as large" in slip_in_update(
        [0, 0, 0], [1, 2], 1, Rule(lr=1, notation="signed-error"), [1, 2, 1]
    )
    assert "penalty" in slip_in_update([1, 1, 0], [1, 2], 1, Rule(lr=1, l2=0.5), [1, 1, 0])
