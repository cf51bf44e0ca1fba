"""The quick loops, against exact fractions and against the general loop."""

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from perceptron_lab.models.engine import run as run_module
from perceptron_lab.models.engine.frames import VISITS, WEIGHTS
from perceptron_lab.models.engine.problem import Problem
from perceptron_lab.models.engine.run import Run
from perceptron_lab.models.engine.threads import one_thread
from perceptron_lab.models.network import Network
from perceptron_lab.models.rules import Rule
from perceptron_lab.models.training import train_in_batches
from support.oracles.pencil import exact, pencil_run
from support.samples.runs import whole_run


def short_decimals(seed, classes):
    """They are sparse, so that ties are common, and so are weights that come back to 0."""
    rng = np.random.default_rng(seed)
    n, d = rng.integers(30, 120), int(rng.choice([1, 3, 5, 12]))
    X = rng.integers(-3, 4, (n, d)) * (rng.random((n, d)) < 0.6) / rng.choice([1, 10, 100])
    model = Network.of(d, classes)
    start = rng.integers(-3, 4, model.size) / 10 * rng.integers(2)
    tie = str(rng.choice(["zero", "one", "mistake"]))
    rule = Rule(lr=float(rng.choice([1, 0.1, 0.3, 0.07])), tie=tie, learn_bias=bool(rng.integers(3)))
    return Problem(model, X, rng.integers(classes, size=n)), start, rule


@pytest.mark.parametrize("seed", range(40))
def test_the_perceptron_runs_as_exact_fractions_do_wherever_chunks_are_cut(seed, monkeypatch):
    problem, start, rule = short_decimals(seed, classes=2)
    monkeypatch.setattr(run_module, "CHUNK_COST", [40, 1500][seed % 2])
    frames, _ = whole_run(Run(problem, start, rule, epochs=4))
    history, *_ = pencil_run(
        problem.X, problem.y, start, rule.lr, tie=rule.tie, epochs=4, learn_bias=rule.learn_bias
    )
    np.testing.assert_allclose(frames[1:, WEIGHTS], np.array(history, float), rtol=1e-10)


@pytest.mark.parametrize("seed", range(30))
def test_the_multiclass_perceptron_runs_as_exact_fractions_do(seed):
    problem, start, rule = short_decimals(seed, classes=3 + seed % 3)
    frames, visited = whole_run(Run(problem, start, rule, epochs=3))
    rows, history = np.array([exact(w) for w in start]).reshape(problem.model.classes, -1), []
    for point, label in zip(problem.X[visited], problem.y[visited], strict=True):
        x = [*map(exact, point)]
        if (said := (rows @ [*x, 1]).argmax()) != label:
            nudge = exact(rule.lr) * np.array([*x, int(rule.learn_bias)])
            rows[label], rows[said] = rows[label] + nudge, rows[said] - nudge
            history.append(rows.flatten())
    np.testing.assert_allclose(frames[1:, WEIGHTS], np.array(history, float), rtol=1e-10)


@pytest.mark.parametrize("activation", ["step", "sigmoid", "linear"])
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("settings", [{}, {"learn_bias": False, "order": "shuffled"}, {"batch": "all"}])
def test_every_loop_makes_the_general_loops_updates(activation, classes, settings):
    rng = np.random.default_rng(0)
    problem = Problem(Network.of(5, classes), rng.normal(size=(100, 5)), rng.integers(classes, size=100))
    start, rule = (
        rng.normal(size=problem.model.size),
        Rule(activation, 0.05, notation="signed-error", **settings),
    )
    frames, visited = whole_run(Run(problem, start, rule, epochs=1))
    general = list(train_in_batches(problem.model, start, problem.X[visited], problem.targets[visited], rule))
    assert frames[1:, VISITS].tolist() == [visits for visits, _ in general]
    np.testing.assert_allclose(frames[1:, WEIGHTS], [weights for _, weights in general], atol=1e-12)


def test_a_far_value_takes_nothing_from_the_updates_before_it():
    X, y = np.array([[1.0, 2, 3], [1e15, 0, 0]]), np.array([1, 0])
    frames, _ = whole_run(Run(Problem(Network.of(3), X, y), np.zeros(4), Rule(lr=1), epochs=1))
    assert frames[1:, WEIGHTS].tolist() == [[1, 2, 3, 1], [1 - 1e15, 2, 3, 0]]


def test_the_users_own_number_of_threads_comes_back():
    def counts():
        return {library["num_threads"] for library in threadpool_info() if "numpy" in library["filepath"]}

    with threadpool_limits(2, "blas"):
        if not counts():
            pytest.skip("This NumPy has no threads that can be set.")
        with one_thread():
            with one_thread():
                assert counts() == {1}
            assert counts() == {1}
        assert counts() == {2}
