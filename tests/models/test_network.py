import numpy as np
import pytest
from sklearn.linear_model import Lasso

from perceptron_lab.models.arithmetic import sigmoid
from perceptron_lab.models.engine.frames import WEIGHTS
from perceptron_lab.models.engine.problem import Problem
from perceptron_lab.models.engine.run import Run
from perceptron_lab.models.heads import cross_entropy
from perceptron_lab.models.network import HIDDEN_ACTIVATIONS, Network
from perceptron_lab.models.rules import ACTIVATIONS, LOSSES, OUTPUTS_OF_ONE, Rule
from perceptron_lab.models.scores import baseline_loss, losses, score, verdicts
from perceptron_lab.models.training import downhill_at, penalised, train_in_batches, train_point_by_point


@pytest.mark.parametrize("seed", range(80))
def test_the_rule_descends_its_loss_in_any_shape(seed):
    rng = np.random.default_rng(seed)
    hidden = tuple(rng.integers(1, 6, rng.choice([0, 0, 1, 2, 3, 6])).tolist())
    classes = int(rng.choice([0, 2, 2, 3, 7]))
    model = Network.of(3, classes, hidden, str(rng.choice(list(HIDDEN_ACTIVATIONS))))
    rule = Rule(
        str(rng.choice(list(ACTIVATIONS))) if classes else "linear", l2=0.3, loss=str(rng.choice([*LOSSES]))
    )
    X, weights = rng.normal(size=(20, 3)), rng.normal(scale=0.7, size=model.size)
    y = rng.integers(classes, size=20) if classes else rng.normal(size=20)

    def loss(w):
        return losses(model, w, X, y, rule).mean() + 0.15 * (w[~model.is_bias] ** 2).sum()

    central = [(loss(weights + h) - loss(weights - h)) / 2e-6 for h in 1e-6 * np.eye(model.size)]
    formula = -penalised(model, weights, downhill_at(model, weights, X, model.label.targets(y), rule), rule)
    np.testing.assert_allclose(formula, central, atol=1e-7, rtol=1e-6)


def one_update(model, weights, x, y, rule):
    ((_, moved),) = train_in_batches(
        model, weights, np.array([x], float), model.label.targets(np.array([y])), rule
    )
    return moved


def test_goodfellows_xor():
    weights, X = np.array([1.0, 1, 0, 1, 1, -1, 1, -2, 0]), np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    assert Network((2, 2, 1), "relu").scores(weights, X).tolist() == [0, 1, 1, 0]


def test_han_and_kambers_update():
    start = [0.2, 0.4, -0.5, -0.4, -0.3, 0.1, 0.2, 0.2, -0.3, -0.2, 0.1]
    moved = one_update(
        Network((3, 2, 1), "sigmoid"), start, [1, 0, 1], 1, Rule("sigmoid", 0.9, loss="squared")
    )
    hidden = [0.19215, 0.4, -0.50785, -0.40785, -0.30589, 0.1, 0.19411, 0.19411]
    assert moved == pytest.approx([*hidden, -0.26083, -0.13803, 0.21805], abs=5e-6)


def test_mazurs_update_with_two_targets():
    model = Network((2, 2, 2), "sigmoid")
    start = np.array([0.15, 0.2, 0.35, 0.25, 0.3, 0.35, 0.4, 0.45, 0.6, 0.5, 0.55, 0.6])
    rule, x, y = Rule("sigmoid", 0.5, loss="squared", learn_bias=False), [0.05, 0.1], [0.01, 0.99]
    assert losses(model, start, np.array([x]), np.array([y]), rule) == pytest.approx([0.298371109], abs=1e-9)
    hidden = [0.149780716, 0.199561432, 0.249751144, 0.299502287]
    output = [0.358916480, 0.408666186, 0.511301270, 0.561370121]
    assert one_update(model, start, x, y, rule)[~model.is_bias] == pytest.approx(hidden + output, abs=1e-9)


def test_the_multiclass_perceptron_moves_two_rows_and_gives_a_tie_to_the_first_class():
    model, start = Network.of(3, classes=3), [-2.0, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0]
    moved = one_update(model, start, [-2, 3, 1], 2, Rule(lr=1, learn_bias=False))
    assert moved.tolist() == [-2, 2, 1, 0, 2, 0, 3, 0, -1, 7, -1, 0]
    tied = np.array([0.3, 0, 0, 0, 0.1, 0.2, 0, 0, 0, 0, 0, 0])
    assert verdicts(model, tied, np.ones((1, 3)), np.array([1]), Rule()).tolist() == [0]


def test_the_l1_penalty_converges_to_the_lasso_with_exact_zeros():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 4))
    y = X @ [2, 0, -1, 0] + rng.normal(scale=0.3, size=60)
    run = Run(Problem(Network.of(4, 0), X, y), np.zeros(5), Rule("linear", 0.3, batch="all", l1=0.2), 5000)
    last, lasso = run.last_chunk(), Lasso(0.2, tol=1e-12).fit(X, y)
    assert last.status == "converged"
    assert last.frames[-1, WEIGHTS] == pytest.approx([*lasso.coef_, lasso.intercept_], abs=1e-5)
    assert last.frames[-1, WEIGHTS][[1, 3]].tolist() == [0, 0]


def test_the_bias_moves_once():
    assert list(train_point_by_point([0, 0, 0], [(1, 2, 1)], Rule(lr=1))) == [(1, (1, 2, 1))]


def test_a_probability_just_above_one_half_is_class_1():
    weights, X = np.array([1.0, 0, 0]), np.array([[0.25, 0]])
    assert sigmoid(Network.of(2).scores(weights, X))[0] == pytest.approx(0.562, abs=5e-4)
    assert verdicts(Network.of(2), weights, X, np.array([0]), Rule("sigmoid")).tolist() == [1]


def test_scores_of_any_size_give_no_warning():
    z = np.array([-1e300, -1000, 40, 1e300])
    assert sigmoid(z).tolist() == [0, 0, 1, 1] == [OUTPUTS_OF_ONE["sigmoid"](value) for value in z.tolist()]
    assert cross_entropy(z, np.array([1, 1, 0, 0])).tolist() == [1e300, 1000, 40, 1e300]


@pytest.mark.parametrize(
    ("tie", "confusion"),
    [("zero", [[1, 0], [1, 0]]), ("one", [[0, 1], [0, 1]]), ("mistake", [[0, 1], [1, 0]])],
)
def test_a_score_within_rounding_of_zero_is_a_tie(tie, confusion):
    result = score(
        Network.of(2), np.array([0.1, 0.2, -0.3]), np.ones((2, 2)), np.array([0, 1]), Rule(tie=tie)
    )
    assert result.confusion == confusion


def test_a_small_score_is_not_a_tie():
    assert Network.of(2).scores(np.array([1.0, 1, -2]), np.array([[1, 1.000000001]]))[0] > 0
    assert Network.of(2).scores(np.array([1e-20, 0, 0]), np.ones((1, 2)))[0] > 0


def test_linear_says_1_above_one_half():
    said = verdicts(
        Network.of(1), np.array([0.1, 0.2]), np.array([[2.0], [3], [4]]), np.ones(3, int), Rule("linear")
    )
    assert said.tolist() == [0, 0, 1]


def test_a_constant_guess_has_no_finite_loss_on_a_class_it_never_saw():
    assert baseline_loss(np.array([0, 1]), np.array([1])) == pytest.approx(np.log(2))
    assert baseline_loss(np.array([0, 0]), np.array([1])) is None
