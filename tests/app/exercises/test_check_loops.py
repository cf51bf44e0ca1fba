"""`check` on whole loops and classes: right in many styles, and with each slip that only a loop can have."""

import random
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn import linear_model

from perceptron_lab.app import check
from perceptron_lab.app.reports import train
from perceptron_lab.models import Perceptron

AND = {"dataset": "and", "lr": 1}
# Its first mistake comes after the prefixes that are tried one by one.
LATE = {"X": [[-1, -1]] * 60 + [[0, 1], [1, 0], [1, 1]], "y": [0] * 62 + [1], "lr": 1}
SIGMOID = {"activation": "sigmoid"}
WORDS = {
    "reset": "weights are reset each epoch, or only one epoch is run",
    "reset b": "bias is reset each epoch",
    "one epoch": "weights are reset each epoch, or only one epoch is run",
    "short": "one epoch too few",
    "long": "one epoch too many",
    "skip first": "first point is skipped",
    "skip last": "last point is skipped",
    "last only": "Only the last point",
    "first only": "ends after its first point",
    "z kept": "sum for z is not cleared",
    "z kept in epoch": "sum for z is not cleared",
    "nudges kept": "sum of the updates is not cleared",
    "divided": "divided by the number",
    "no bias": "bias is not updated",
    "rate": "η is left out.",
    "again": "computed again after w",
    "integers": "loses its fractions",
    "reversed": "another order",
    "break if right": "stops after one right point",
    "return if right": "stops after one right point",
    "last is right": "last point is right",
    "cancelling": "add up to 0",
    "break if wrong": "ends at its first mistake",
}
OF_THE_STEP = list(WORDS)[-5:]


def loop(*slips, output=lambda z: z > 0, kind=float):
    def fit(X, y, lr, epochs):
        X, rate = X.astype(kind), 1 if "rate" in slips else lr / len(X) if "divided" in slips else lr
        w, b = np.zeros(X.shape[1], int if "integers" in slips else kind), kind(0)
        z, nudge = 0, 0
        for _ in range(epochs + ("long" in slips) - ("short" in slips)):
            if "reset" in slips:
                w, b = 0 * w, 0
            b = 0 if "reset b" in slips else b
            z = 0 if "z kept in epoch" in slips else z
            points = list(range("skip first" in slips, len(X) - ("skip last" in slips)))
            errors = []
            for i in points[-1:] if "last only" in slips else points[::-1] if "reversed" in slips else points:
                z = (z if {"z kept", "z kept in epoch"} & {*slips} else 0) + w @ X[i] + b
                errors.append(error := int(y[i]) - output(z))
                if not error and "break if right" in slips:
                    break
                if not error and "return if right" in slips:
                    return w, b
                nudge = (nudge if "nudges kept" in slips else 0) + rate * error * np.append(X[i], kind(1))
                w[:] = w + nudge[:-1]
                if "again" in slips:
                    nudge = [rate * (y[i] - output(w @ X[i] + b))]
                b = kind(b + ("no bias" not in slips) * nudge[-1])
                if "first only" in slips:
                    return w, b
                if error and "break if wrong" in slips:
                    break
            if "one epoch" in slips:
                return w, b
            if ("last is right" in slips and not errors[-1]) or ("cancelling" in slips and not sum(errors)):
                break
        return w, b

    return fit


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def named(hint):
    return {words for words in WORDS.values() if words in (hint or "")}


@pytest.mark.parametrize(
    ("course", "style", "slips"),
    [
        ({}, {}, WORDS),
        ({}, {"kind": np.float32}, ["reset", "z kept", "no bias"]),
        (
            SIGMOID,
            {"output": sigmoid, "kind": np.float32},
            [slip for slip in WORDS if slip not in OF_THE_STEP][::2],
        ),
    ],
    ids=["step", "float32", "sigmoid"],
)
def test_each_slip_of_a_loop_gets_its_own_words_and_no_others(course, style, slips):
    assert check(loop(**style), **course)
    for slip in slips:
        hint = check(loop(slip, **style), **course).hint
        assert named(hint) == {WORDS[slip]}, (slip, hint)
        assert '="' not in hint


@pytest.mark.parametrize("pair", [("reset", "rate"), ("skip first", "no bias"), ("z kept", "short")])
def test_two_slips_of_a_loop_are_both_named(pair):
    assert named(check(loop(*pair)).hint) == {WORDS[slip] for slip in pair}


@pytest.mark.parametrize(
    "pair", [("reset", "last is right"), ("one epoch", "short"), ("last only", "divided")]
)
def test_two_slips_of_a_loop_are_not_taken_for_a_third(pair):
    hint = check(loop(*pair)).hint
    assert named(hint) <= {WORDS[slip] for slip in pair}
    assert '="' not in (hint or "")


def test_a_loop_with_a_slip_that_has_no_name_gets_none():
    def decaying(X, y, lr, epochs):
        w, b = np.zeros(2), 0
        for epoch in range(epochs):
            for x, target in zip(X, y, strict=True):
                step = lr / (1 + epoch) * (target - (w @ x + b > 0))
                w, b = w + step * x, b + step
        return w, b

    for fit in (decaying, lambda X, y, lr, epochs: loop()(X[:2], y[:2], lr, epochs)):
        result = check(fit)
        assert (result.ok, result.hint) == (False, None)


def as_update(slip):
    """The same slip in one update, whose first wrong visit is seen directly."""
    return {
        "no bias": lambda w, b, x, y, lr: (w + lr * (y - (w @ x + b > 0)) * x, b),
        "tie": lambda w, b, x, y, lr: (w + lr * (e := y - (w @ x + b >= 0)) * x, b + lr * e),
        "late": lambda w, b, x, y, lr: (w + lr * (e := y - (w @ x + b > 0)) * x, max(b + lr * e, -1)),
    }[slip]


@pytest.mark.parametrize("slip", ["no bias", "tie", "late"])
@pytest.mark.parametrize("run", [AND, LATE], ids=["and", "late"])
def test_prefixes_find_the_same_visit_as_the_update_does(slip, run):
    def fit(X, y, lr, epochs):
        w, b = np.zeros(2), 0
        for x, target in list(zip(X, y, strict=True)) * epochs:
            w, b = as_update(slip)(w, b, x, target, lr)
        return w, b

    assert check(fit, **run).visit == check(as_update(slip), start="zero", **run).visit is not None


def test_a_slip_between_epochs_is_shown_at_the_end_of_its_epoch():
    lines = str(check(loop("reset"), **AND)).splitlines()
    assert lines[0] == "Your loop parts from the right one within visits 5 to 8."
    assert "Your loop was given all 4 points, for 2 epochs." in lines
    right = train(**AND, start="zero", epochs=2)
    assert [float(cell) for cell in lines[-3].split()[-3:]] == [*right["weights"], right["bias"]]
    assert lines[-2].split()[-3:] == ["1", "1", "1"]


class BiasFirst:
    """Labels of ±1, a random start, and the bias in w_[0]."""

    def __init__(self, eta=0.01, n_iter=50, random_state=None):
        self.eta, self.n_iter, self.random_state = eta, n_iter, random_state

    def fit(self, X, y):
        self.w_ = np.random.RandomState(self.random_state).normal(0, 0.01, 1 + X.shape[1])
        self.errors_ = []
        for _ in range(self.n_iter):
            for x, target in zip(X, y, strict=True):
                self.w_ += (
                    self.eta * (target - np.where(x @ self.w_[1:] + self.w_[0] >= 0, 1, -1)) * np.r_[1, x]
                )
            self.errors_.append(0)
        return self


class Trained:
    """Its width is given, its epochs are called threshold, and it prints."""

    def __init__(self, no_of_inputs, threshold=100, learning_rate=0.01):
        self.rounds, self.rate, self.weights = threshold, learning_rate, [0.0] * (no_of_inputs + 1)

    def train(self, training_inputs, labels):
        for _ in range(self.rounds):
            print(self.weights)
            for inputs, target in zip(training_inputs.tolist(), labels, strict=True):
                pairs = list(zip(self.weights, [*inputs, 1], strict=True))
                error = target - (sum(weight * value for weight, value in pairs) > 0)
                self.weights = [weight + self.rate * error * value for weight, value in pairs]


class Columns:
    """Column vectors, private names, a start from the global generator, and a stop at a clean epoch."""

    def __init__(self):
        self.alpha = 0.3

    def fit(self, data, answers, max_epochs=1000):
        self.__W, self.__bias = np.random.rand(data.shape[1], 1), np.array([random.random()])
        for epoch in range(max_epochs):  # noqa: B007
            mistakes = 0
            for i in range(len(data)):
                if error := answers[i] - int((data[i] @ self.__W + self.__bias)[0] > 0):
                    self.__W += self.alpha * error * data[i][:, None]
                    self.__bias += self.alpha * error
                    mistakes += 1
            if not mistakes:
                break
        return epoch


class WholeBatch:
    def __init__(self, learning_rate=0.001, num_iterations=1000):
        self.lr, self.count, self.weights, self.bias = learning_rate, num_iterations, None, None

    def fit(self, X, y):
        self.weights, self.bias = np.zeros(X.shape[1]), 0
        for _ in range(self.count):
            gap = sigmoid(X @ self.weights + self.bias) - y
            self.weights -= self.lr * X.T @ gap / len(X)
            self.bias -= self.lr * gap.mean()


def with_history(X, y, epochs=10, eta=1.0):
    return *loop()(X, y, eta, epochs), [0] * epochs


def bias_then_weights(P, t, a, T):
    return loop()(P, t, a, T)[::-1]


def from_given_weights(X, y, w, b, lr, n_epochs):
    w, b = (moved + start for moved, start in zip(loop()(X, y, lr, n_epochs), (w, b), strict=True))
    return np.r_[b, w][:, None], [1, 2, 3]


def by_sorted_labels(X, y, lr, epochs):
    return loop()(X, y == y.max(), lr, epochs)


@pytest.mark.parametrize(
    ("code", "course"),
    [
        (BiasFirst, {"notation": "signed-error"}),
        (BiasFirst(eta=5, random_state=1), {"notation": "signed-error"}),
        (Trained, {}),
        (Columns, {}),
        (Columns().fit, {}),
        (WholeBatch, {"activation": "sigmoid", "batch": "all"}),
        (with_history, {}),
        (bias_then_weights, {}),
        (from_given_weights, {}),
        (by_sorted_labels, {}),
        (loop(output=lambda z: z), {"activation": "linear"}),
        (linear_model.Perceptron(tol=None), {"tie": "mistake"}),
        (Perceptron, {}),
    ],
)
def test_a_right_loop_passes_as_tutorials_write_it(code, course, capsys):
    assert check(code, quiet=True, **course)
    assert check(
        code, quiet=True, dataset="blobs", features=["x1", "x2", "x1x2"], lr=0.01, epochs=2, **course
    )
    assert not capsys.readouterr().out
    if course:
        hint = check(code).hint
        assert not named(hint)
        assert [name for name, value in course.items() if f'{name}="{value}"' not in hint] == []


@pytest.mark.parametrize("kind", [float, np.float32])
def test_rounding_at_a_tie_does_not_fail_a_right_loop_or_pass_a_wrong_one(kind):
    for dataset in ("and", "or", "xor"):
        for lr in (0.1, 0.3, 0.7):
            assert check(loop(kind=kind), dataset=dataset, lr=lr)
    assert not check(loop("reset", kind=kind), dataset="and", lr=0.1)


def test_a_class_with_a_slip_is_told_it_in_its_own_course():
    class Forgetful(BiasFirst):
        def fit(self, X, y):
            return super().fit(X[1:], y[1:])

    hint = check(Forgetful).hint
    assert named(hint) == {WORDS["skip first"]}
    assert 'notation="signed-error"' in hint


class Neurona:
    def __init__(self, tasa=0.1, vueltas=10):
        self.tasa, self.vueltas = tasa, vueltas

    def fit(self, X, y):
        self.pesos, self.sesgo = loop()(X, y, self.tasa, self.vueltas)


def test_the_three_lines_for_an_unknown_class_do_once_they_are_filled_in():
    result = check(Neurona)
    assert (result.ok, result.visit) == (False, None)
    assert (
        "cannot tell how to give it the learning rate"
        in ElementTree.fromstring(result._repr_html_())[0][-1].text
    )
    lines = "\n".join(result.hint.splitlines()[-3:])
    for blank, filled in {"tasa=...": "lr", "vueltas=...": "epochs", ".w": ".pesos", ".b": ".sesgo"}.items():
        lines = lines.replace(blank, filled)
    exec(lines, names := {"Neurona": Neurona})
    assert check(names["fit"])


def until_right(X, y, lr, epochs):
    while True:
        w, b = loop()(X, y, lr, epochs := epochs + 1)
        if ((X @ w + b > 0) == y).all():
            return w, b


def shuffling(generator):
    def fit(X, y, lr, epochs):
        order = generator().permutation(len(X))
        return loop()(X[order], y[order], lr, epochs)

    return fit


def unseeded(X, y, lr, epochs):
    return np.random.default_rng().random(3)


def wrong_axis(X, y, lr, epochs):
    w = np.zeros(X.shape[1] + 1)
    return w @ X[0], 0


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (until_right, "does not end"),
        (shuffling(lambda: np.random), "turn any shuffling off"),
        (shuffling(lambda: np.random.default_rng(4)), "turn any shuffling off"),
        (unseeded, "other weights each time"),
        (wrong_axis, "return w @ X[0], 0"),
        (lambda X, y, lr, epochs: None, "must end with `return w, b`"),
        (lambda X, y, lr, epochs: (X[0] / 0, 0), "infinity"),
        (lambda X, y: (X[0], 0), "must take (X, y, lr, epochs)"),
        (dict, "which method trains it"),
    ],
)
def test_a_loop_that_cannot_be_followed_is_told_why(code, words):
    state = random.getstate(), np.random.get_state()[1].tolist()
    result = check(code)
    assert not result
    assert words in result.hint
    assert state == (random.getstate(), np.random.get_state()[1].tolist())


def test_a_teacher_may_ask_for_a_start_from_zero_or_for_no_bias():
    assert "does not start from zero" in check(Columns, start="zero").hint
    assert check(lambda X, y, lr, epochs: loop("no bias")(X, y, lr, epochs)[0], learn_bias=False)


@pytest.mark.parametrize("settings", [{"batch": 4}, {"order": "shuffled"}, {"start": "wrong"}])
def test_a_run_that_a_loop_cannot_follow_is_refused(settings):
    with pytest.raises(ValueError, match=f"{next(iter(settings))} must be"):
        check(loop(), **settings)
