"""`check_gradient` on right and wrong gradients, as students write them."""

import re

import numpy as np
import pytest

from perceptron_lab.app import check_gradient

SEEDS = range(3)


def network(seed, slip=None, hidden="relu", kind=float, scale=1.0):
    """Softmax on a hidden layer. With float32, the code casts whatever it is given."""
    rng = np.random.default_rng(seed)
    X, Y = rng.normal(size=(20, 4)).astype(kind), np.eye(3)[rng.integers(3, size=20)]
    X[0] = 0  # with biases of 0, this point is on every unit's kink
    weights = {
        "W1": rng.normal(size=(4, 4)),
        "b1": np.zeros(4),
        "W2": rng.normal(size=(4, 3)),
        "b2": np.zeros(3),
    }

    def forward(w):
        w = {name: array.astype(kind) for name, array in w.items()}
        Z = X @ w["W1"] + w["b1"]
        H = np.maximum(Z, 0) if hidden == "relu" else np.tanh(Z)
        E = np.exp(H @ w["W2"] + w["b2"])
        return Z, H, E / E.sum(axis=1, keepdims=True)

    def loss(w):
        return -(Y * np.log(forward(w)[2])).sum() / len(X) + 0.005 * (w["W2"] ** 2).sum()

    def gradient(w):
        Z, H, P = forward(w)
        D = (Y - P if slip == "sign" else P - Y) / (1 if slip == "sum" else len(X))
        slope = (Z >= 0 if seed % 2 else Z > 0) if hidden == "relu" else 1 - H**2
        slope = {"no slope": 1, "slope of z": 1 - Z**2, "twice through": 1 - np.tanh(H) ** 2}.get(slip, slope)
        B = D @ w["W2"].T * slope
        return {
            "dW1": B.T @ X if slip == "transposed" else X.T @ B,
            "db1": {"mean": B.mean(axis=0), "zero": 0 * B[0], "last": B[-1]}.get(slip, B.sum(axis=0)),
            "dW2": (Z if slip == "z for h" else H).T @ D + (slip != "no penalty") * 0.01 * w["W2"],
            "db2": D.sum(axis=0),
        }

    return loss, gradient, {name: (scale * array).astype(kind) for name, array in weights.items()}


@pytest.mark.parametrize("kind", [float, np.float32])
@pytest.mark.parametrize("hidden", ["relu", "tanh"])
@pytest.mark.parametrize("scale", [0, 0.01, 1])
def test_right_backpropagation_passes_at_kinks_and_in_float32(kind, hidden, scale):
    for seed in SEEDS:
        result = check_gradient(*network(seed, None, hidden, kind, scale))
        assert (result.ok, result.hint) == (True, None)


@pytest.mark.parametrize("kind", [float, np.float32])
@pytest.mark.parametrize(
    ("slip", "hidden", "wrong", "words"),
    [
        ("sign", "relu", "W1 b1 W2 b2", "sign is reversed"),
        ("sum", "relu", "W1 b1 W2 b2", "factor of (20|19.9)"),
        ("mean", "tanh", "b1", r"factor of 0.0(5|499)"),
        ("transposed", "relu", "W1", "transposed"),
        ("zero", "relu", "b1", "is 0"),
        ("last", "tanh", "b1", None),
        ("no slope", "relu", "W1 b1", None),
        ("slope of z", "tanh", "W1 b1", None),
        ("twice through", "tanh", "W1 b1", None),
        ("z for h", "relu", "W2", None),
        ("no penalty", "tanh", "W2", None),
    ],
)
def test_a_slip_is_placed_and_named_only_if_it_has_a_name(slip, hidden, wrong, words, kind):
    for seed in SEEDS:
        hint = check_gradient(*network(seed, slip, hidden, kind)).hint
        assert re.findall(r"For weights\['(\w+)'\]\[\d", hint) == wrong.split()
        assert re.search(words, hint) if words else not re.search("factor|sign|transposed", hint)


RNG = np.random.default_rng(0)
X, y = RNG.normal(size=(30, 3)), RNG.normal(size=30)
GRAMS, W = 4000 + 800 * X, np.array([0.5, -1, 2])


def squares(w):
    return np.mean((X @ w - y) ** 2)


def of_squares(w):
    return 2 * X.T @ (X @ w - y) / len(y)


def in_place(w):
    w *= 2
    return w


@pytest.mark.parametrize(
    ("loss", "gradient", "weights"),
    [
        (squares, of_squares, [1, 2, 3]),
        (squares, of_squares, np.arange(3)),
        (squares, of_squares, np.linalg.lstsq(X, y)[0]),
        (squares, lambda w: of_squares(W), W),
        (lambda w: np.float32(squares(w)), lambda w: np.float32(of_squares(w)), np.linalg.lstsq(X, y)[0]),
        (lambda w: 1e-12 * squares(w), lambda w: 1e-12 * of_squares(w), W),
        (lambda w: np.mean((GRAMS @ w - y) ** 2), lambda w: GRAMS.T @ (GRAMS @ w - y) / 15, W),
        (lambda w: np.tanh(GRAMS @ w).sum(), lambda w: GRAMS.T @ (1 - np.tanh(GRAMS @ w) ** 2), W / 1e4),
        (lambda w: abs(w).sum(), np.sign, np.zeros(3)),
        (lambda w: np.maximum(0, 1 - w).sum(), lambda w: -1.0 * (w < 1), np.ones(3)),
        (lambda w: np.log(w).sum(), lambda w: 1 / w, np.array([0.001, 5])),
        (lambda w: w @ w, in_place, W),
        (lambda w: w**3, lambda w: 3 * w**2, 2),
        (lambda w: squares(w[0]) + w[1] ** 2, lambda w: [of_squares(w[0]), np.array([2 * w[1]])], (W, 0.5)),
        (
            lambda w: sum((a**2).sum() + b**2 for a, b in w),
            lambda w: [(2 * a, 2 * b) for a, b in w],
            [(X, 1)] * 2,
        ),
        (lambda w: (w**2).sum(), lambda w: 2 * w, RNG.normal(size=(100, 100))),
    ],
)
def test_other_right_gradients_pass(loss, gradient, weights):
    assert check_gradient(loss, gradient, weights).hint is None


@pytest.mark.parametrize(
    ("loss", "gradient", "weights", "words"),
    [
        (squares, lambda w: of_squares(w) / 2, W, r"factor of 0.5\. Is there a ½"),
        (squares, lambda w: -15 * of_squares(w), W, "factor of -15, so its sign is reversed too"),
        (squares, lambda w: of_squares(w) * 30 / 29, W, r"factor of 1.034\.$"),
        (lambda w: 1e-12 * squares(w), lambda w: 2e-12 * of_squares(w), W, "factor of 2"),
        (lambda w: w @ w, lambda w: 2 * w * [1, 1.01, 1], W, r"^For weights\[1\] .* is -2.02, .* is -2\.$"),
        (lambda w: w**3, lambda w: 5 * w, 2, r"^For weights your gradient is 10, and the slope is 12\.$"),
        (lambda w: abs(w).sum(), lambda w: -np.sign(w), np.zeros(3), "sign is reversed"),
        (
            lambda w: (w**2).sum(),
            lambda w: 2 * w.T,
            X,
            r"shape \(3, 30\), and must have \(30, 3\).*transposed",
        ),
        (squares, lambda w: of_squares(w)[:, None], W, r"shape \(3, 1\), and must have \(3,\)\.$"),
        (squares, lambda w: None, W, "it is None"),
        (squares, lambda w: w / 0, W, "finite numbers"),
        (squares, lambda w: X @ X, W, "raised ValueError(.|\n)*X @ X"),
        (lambda w: (X @ w - y) ** 2, of_squares, W, "loss must be one finite number"),
        (lambda w: squares(w) + RNG.random(), of_squares, W, "anything random"),
        (lambda w: squares(w[0]), lambda w: [of_squares(w[0])], [W, 0], "must have 2 parts"),
        (lambda w: squares(w["w"]), lambda w: {"w": of_squares(w["w"])}, {"w": W, "b": 0}, r"\['b'\]"),
    ],
)
def test_other_wrong_gradients_are_told_why(loss, gradient, weights, words):
    result = check_gradient(loss, gradient, weights)
    assert not result
    assert re.search(words, result.hint), result.hint


def test_it_prints_unless_quiet_and_refuses_what_is_not_a_function(capsys):
    check_gradient(squares, of_squares, W, quiet=True)
    check_gradient(squares, of_squares, W)
    assert capsys.readouterr().out.count("agrees") == 1
    with pytest.raises(ValueError, match="functions themselves"):
        check_gradient(squares, of_squares(W), W)
    with pytest.raises(ValueError, match="finite numbers"):
        check_gradient(squares, of_squares, "W")
