import numpy as np
import pytest

from perceptron_lab.datasets import make_dataset
from perceptron_lab.models.engine import run as run_module
from perceptron_lab.models.engine.frames import INDEX, SIZE, UPDATES, VISITS, WEIGHTS
from perceptron_lab.models.engine.pocket import Pocket
from perceptron_lab.models.engine.problem import Problem, epoch_order
from perceptron_lab.models.engine.run import Edit, Run
from perceptron_lab.models.network import Network
from perceptron_lab.models.rules import Rule
from perceptron_lab.models.starts import starting_weights
from perceptron_lab.models.training import train_in_batches, train_point_by_point
from support.oracles.pencil import pencil_run


def problem_of(name, **options):
    points = make_dataset(name, **options)
    return Problem(Network.of(2), points.X, points.y)


def all_frames(run):
    chunks = list(run.chunks())
    return np.vstack([chunks[0].frames[:1], *(chunk.frames[1:] for chunk in chunks)]), chunks[-1]


@pytest.mark.parametrize("seed", range(150))
def test_short_decimals_run_as_exact_fractions_do(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(2, 9), rng.choice([1, 2, 2, 3])
    X, y = rng.integers(-4, 5, (n, d)) / rng.choice([1, 10, 100]), rng.integers(2, size=n)
    start = rng.integers(-3, 4, d + 1) / 10 * rng.integers(2)
    lr, tie = float(rng.choice([1, 0.1, 0.01, 0.3, 0.07])), str(rng.choice(["zero", "one", "mistake"]))
    learn_bias, notation = bool(rng.integers(4)), str(rng.choice(["binary", "signed", "signed-error"]))
    rule = Rule(lr=lr, tie=tie, learn_bias=learn_bias, notation=notation)

    frames, last = all_frames(Run(Problem(Network.of(d), X, y), start, rule, epochs=40))
    scale = 2 if notation == "signed-error" else 1
    history, epochs, status = pencil_run(
        X, y, start, lr, tie=tie, epochs=40, learn_bias=learn_bias, scale=scale
    )

    assert (last.status, last.end.visits) == (status, epochs * n)
    np.testing.assert_allclose(frames[1:, WEIGHTS], np.array(history, float).reshape(-1, d + 1), rtol=1e-10)


def test_rounding_does_not_build_up_over_a_long_run():
    problem = problem_of("blobs", n=200)
    frames, last = all_frames(Run(problem, np.zeros(3), Rule(), epochs=150))
    history, _, status = pencil_run(problem.X, problem.y, [0, 0, 0], 0.1, tie="zero", epochs=150)
    assert last.status == status
    np.testing.assert_allclose(frames[1:, WEIGHTS], np.array(history, float), rtol=1e-9)


@pytest.mark.parametrize("lr", [1 / 3, np.pi, 7e-9, 12345.678])
def test_from_zero_any_rate_only_rescales(lr):
    X, y = np.array([[1.0, 0], [2, 1], [-1, 3], [0.5, 0.5], [3, 3]]), np.array([1, 0, 1, 0, 1])
    plain, scaled = (
        all_frames(Run(Problem(Network.of(2), X, y), np.zeros(3), Rule(lr=rate), 60))[0] for rate in (1, lr)
    )
    np.testing.assert_allclose(scaled[:, WEIGHTS], lr * plain[:, WEIGHTS], rtol=1e-10)


@pytest.mark.parametrize("activation", ["step", "sigmoid", "linear"])
@pytest.mark.parametrize("l2", [0, 0.05])
def test_both_training_loops_apply_the_same_rule(activation, l2):
    problem, rule = problem_of("blobs", n=300), Rule(activation, lr=0.05, l2=l2)
    rows = zip(*problem.X.T.tolist(), problem.y.tolist(), strict=True)
    floats = list(train_point_by_point([0.5, -1, 0.2], rows, rule))
    arrays = list(train_in_batches(Network.of(2), [0.5, -1, 0.2], problem.X, problem.y, rule))
    assert [visit for visit, _ in floats] == [visit for visit, _ in arrays]
    np.testing.assert_allclose([w for _, w in floats], [w for _, w in arrays], rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    "rule",
    [Rule(order="shuffled"), Rule("sigmoid", order="random", batch=7), Rule("linear", 0.01, batch="all")],
)
def test_where_chunks_are_cut_changes_nothing(rule, monkeypatch):
    problem, start = problem_of("blobs"), np.array([1.0, -1, 0])
    edits = [Edit(350, rule, (0.3, 0.2, 0.1)), Edit(900, Rule("sigmoid", 0.5, batch=3))]
    whole, _ = all_frames(Run(problem, start, rule, 20, edits))
    monkeypatch.setattr(run_module, "CHUNK_COST", 40)
    pieces, _ = all_frames(Run(problem, start, rule, 20, edits))
    np.testing.assert_array_equal(whole, pieces)
    assert (whole[:, INDEX] == np.arange(len(whole))).all()


def test_any_stretch_of_a_long_run_comes_back_the_same(monkeypatch):
    monkeypatch.setattr(run_module, "MAX_CHECKPOINTS", 8)
    run = Run(problem_of("blobs"), np.zeros(3), Rule(order="shuffled"), 2000)
    frames, _ = all_frames(run)
    assert len(run._checkpoints) <= 8
    assert len(run.sampled.frames) <= 512
    np.testing.assert_array_equal(run.sampled.frames, frames[:: run.sampled.stride])
    for target in np.random.default_rng(0).integers(len(frames), size=10):
        chunk = next(chunk for chunk in run.chunks(frame=target) if chunk.end.reaches(target, 0))
        np.testing.assert_array_equal(chunk.frames, frames[chunk.frames[:, INDEX].astype(int)])


@pytest.mark.parametrize("new_visits", [[], [5000], [5000, 9000], [2000], [5000, 20_000, 25_000]])
def test_a_run_resumed_from_another_equals_a_fresh_one(new_visits):
    problem, rule = problem_of("blobs"), Rule(order="shuffled")
    edits = {visit: Edit(visit, rule, (visit / 1000, 1.0, 0.0)) for visit in [*new_visits, 5000, 20_000]}
    old = Run(problem, np.zeros(3), rule, 300, [edits[5000], edits[20_000]])
    old.last_chunk()
    resumed, fresh = (Run(problem, np.zeros(3), rule, 300, [edits[v] for v in new_visits]) for _ in range(2))
    resumed.resume_from(old)
    np.testing.assert_array_equal(
        list(resumed.chunks(visit=10**9))[-1].end.frame, fresh.last_chunk().end.frame
    )


def test_training_goes_on_from_a_hand_edit():
    problem = problem_of("or")
    frames, last = all_frames(
        Run(problem, np.zeros(3), Rule(lr=1), 100, [Edit(16, Rule(lr=1), (1.0, -1.0, 0.0))])
    )
    assert frames[5].tolist() == [5, 16, 4, 0, 1, -1, 0]
    assert frames[6].tolist() == [6, 18, 5, 1, 1, 0, 1]
    assert last.status == "converged"


def test_carrying_on_passes_the_cycle_and_then_the_limit():
    problem, rule = problem_of("xor"), Rule(lr=1)
    edits = [Edit(12, rule, carry_on=True)]
    last = Run(problem, np.zeros(3), rule, 10, edits).last_chunk()
    assert (last.status, last.end.visits) == ("limit", 40)
    last = Run(problem, np.zeros(3), rule, 10, [*edits, Edit(40, rule, carry_on=True)]).last_chunk()
    assert (last.status, last.end.visits) == ("limit", 80)


@pytest.mark.parametrize("order", ["shuffled", "random"])
def test_a_repeat_is_a_cycle_only_in_fixed_order(order):
    assert Run(problem_of("xor"), np.zeros(3), Rule(order=order), 200).last_chunk().status == "limit"


@pytest.mark.parametrize("seed", range(30))
def test_under_random_order_converged_means_no_point_is_wrong(seed):
    points = make_dataset("and")
    last = Run(
        Problem(Network.of(2), points.X, points.y, seed), np.zeros(3), Rule(order="random"), 500
    ).last_chunk()
    assert last.status == "converged"
    assert ((Network.of(2).scores(last.frames[-1, WEIGHTS], points.X) > 0) == points.y).all()


def test_orders():
    first, second = (epoch_order("shuffled", 50, 0, epoch) for epoch in (0, 1))
    assert sorted(first) == sorted(second) == list(range(50))
    assert (first != second).any()
    assert len(set(epoch_order("random", 50, 0, 0))) < 50


def test_a_mini_batch_averages_and_the_last_one_is_short():
    problem = problem_of("blobs", n=10)
    frames, _ = all_frames(Run(problem, np.zeros(3), Rule("sigmoid", 1.0, batch=4), 2))
    assert frames[1:, SIZE].tolist() == [4, 4, 2] * 2
    assert frames[1:, VISITS].tolist() == [4, 8, 10, 14, 18, 20]
    errors = problem.y[:4] - 0.5
    np.testing.assert_allclose(frames[1, WEIGHTS], [*(errors @ problem.X[:4] / 4), errors.mean()])


@pytest.mark.parametrize(
    "rule", [Rule("linear", 5.0), Rule("linear", 1e6, batch="all"), Rule("sigmoid", 10, l2=5)]
)
def test_too_large_a_rate_ends_as_diverged_on_finite_weights(rule):
    frames, last = all_frames(Run(problem_of("blobs"), np.ones(3), rule, 100))
    assert last.status == "diverged"
    assert np.isfinite(frames).all()
    assert last.end.visits == frames[-1, VISITS]


def test_the_sigmoid_converges_only_where_an_optimum_exists():
    rule = Rule("sigmoid", 1.0, batch="all")
    assert Run(problem_of("blobs"), np.zeros(3), rule, 5000).last_chunk().status == "converged"
    # The gradient is far below the bar here, and the weights could still grow for ever.
    assert Run(problem_of("or"), np.array([100.0, 100, -50]), rule, 5).last_chunk().status == "limit"


def test_the_pocket_knows_the_best_frame_up_to_any_moment():
    problem = problem_of("blobs")
    frames, _ = all_frames(Run(problem, np.array([-1.0, 1, 0]), Rule(), 5))
    pocket = Pocket(problem, lambda visit: Rule(), 0.5)
    for some in (frames[:3], frames[2:]):
        pocket.consider(some)
    mistakes = [np.count_nonzero((problem.X @ f[4:6] + f[6] > 1e-12) != problem.y) for f in frames]
    for moment in (0, 7, len(frames) - 1):
        record = pocket.best_up_to(moment)
        assert (record.frame, record.mistakes) == (
            np.argmin(mistakes[: moment + 1]),
            min(mistakes[: moment + 1]),
        )


def test_a_hidden_layer_runs_on_the_same_timeline():
    points = make_dataset("xor")
    problem = Problem(Network((2, 3, 1)), points.X, points.y)
    frames, last = all_frames(
        Run(problem, starting_weights("random", problem), Rule("sigmoid", batch="all"), 7)
    )
    assert frames.shape == (8, 4 + 13)
    assert (last.status, frames[-1, UPDATES]) == ("limit", 7)
