import numpy as np
import pytest

from perceptron_lab.models.neuron import Network, Neuron, downhill, errors_of
from perceptron_lab.models.rules import ACTIVATIONS, Rule, cross_entropy, sigmoid, sigmoid_of_one
from perceptron_lab.models.scores import baseline_loss, score, verdicts
from perceptron_lab.models.training import train_point_by_point

CASES = [(Neuron(3), name) for name in ACTIVATIONS] + [(Network(3, units), "sigmoid") for units in (1, 2, 8)]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("model", "activation"), CASES)
def test_the_rule_descends_its_loss(model, activation, seed):
    rng = np.random.default_rng(seed)
    X, y, weights = rng.normal(size=(20, 3)), rng.integers(2, size=20), rng.normal(size=len(model.is_bias))
    rule = Rule(activation, l2=0.3)

    def loss(w):
        return (
            ACTIVATIONS[activation].loss(model.scores(w, X), y).mean() + 0.15 * (w[~model.is_bias] ** 2).sum()
        )

    central = [(loss(weights + h) - loss(weights - h)) / 2e-6 for h in 1e-6 * np.eye(len(weights))]
    formula = -downhill(model, weights, X, errors_of(model, weights, X, y, rule), rule)
    np.testing.assert_allclose(formula, central, atol=1e-7)


def test_the_bias_moves_once():
    assert list(train_point_by_point([0, 0, 0], [(1, 2, 1)], Rule(lr=1))) == [(1, (1, 2, 1))]


def test_a_probability_just_above_one_half_is_class_1():
    weights, X = np.array([1.0, 0, 0]), np.array([[0.25, 0]])
    assert sigmoid(Neuron(2).scores(weights, X))[0] == pytest.approx(0.562, abs=5e-4)
    assert verdicts(Neuron(2), weights, X, np.array([0]), Rule("sigmoid")).tolist() == [1]


def test_scores_of_any_size_give_no_warning():
    z = np.array([-1e300, -1000, 40, 1e300])
    assert sigmoid(z).tolist() == [0, 0, 1, 1] == [sigmoid_of_one(value) for value in z.tolist()]
    assert cross_entropy(z, np.array([1, 1, 0, 0])).tolist() == [1e300, 1000, 40, 1e300]


@pytest.mark.parametrize(
    ("tie", "confusion"),
    [("zero", [[1, 0], [1, 0]]), ("one", [[0, 1], [0, 1]]), ("mistake", [[0, 1], [1, 0]])],
)
def test_a_score_within_rounding_of_zero_is_a_tie(tie, confusion):
    result = score(Neuron(2), np.array([0.1, 0.2, -0.3]), np.ones((2, 2)), np.array([0, 1]), Rule(tie=tie))
    assert result.confusion == confusion


def test_a_small_score_is_not_a_tie():
    assert Neuron(2).scores(np.array([1.0, 1, -2]), np.array([[1, 1.000000001]]))[0] > 0
    assert Neuron(2).scores(np.array([1e-20, 0, 0]), np.ones((1, 2)))[0] > 0


def test_linear_says_1_above_one_half():
    said = verdicts(
        Neuron(1), np.array([0.1, 0.2]), np.array([[2.0], [3], [4]]), np.ones(3, int), Rule("linear")
    )
    assert said.tolist() == [0, 0, 1]


def test_a_constant_guess_has_no_finite_loss_on_a_class_it_never_saw():
    assert baseline_loss(np.array([0, 1]), np.array([1])) == pytest.approx(np.log(2))
    assert baseline_loss(np.array([0, 0]), np.array([1])) is None
