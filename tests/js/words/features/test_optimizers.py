"""What the page says under momentum, Adam, the hinge and the absolute loss."""

import re

import numpy as np
import pytest

from perceptron_lab.app.experiment.experiment import Experiment
from support.visitor import number

POINTS = {
    "rows": [[x, 0, y] for x, y in enumerate([1, 2, 3, 4, 5, 6, 7, 30])],
    "classes": [],
    "axes": ["x₁", "(no second column)"],
}
LINE = {"dataset": "own", "features": ["x1"], "standardize": "off", "w1": 1, "b": 0, "lr": 0.1}
IN_PYTHON = {"−": "-", "×": "*", "√": "np.sqrt", "10⁻⁸": "1e-8"}


def worked_out(line):
    """The working of a line, evaluated, and the result that the line states."""
    _, working, result = re.split("[=≈]", line)
    for sign, code in IN_PYTHON.items():
        working = working.replace(sign, code)
    digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    working = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{power[0].translate(digits)}", working)
    return eval(working, {"np": np}), number(result.strip())


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
@pytest.mark.parametrize(
    "scene",
    [
        "dataset=blobs&activation=sigmoid&l2=0.1",
        "dataset=species&activation=sigmoid&batch=all",
        "dataset=moons&hidden=3&figures=panel",
    ],
)
def test_an_optimizers_working_adds_up_and_ends_on_the_engines_weight(read, optimizer, scene):
    reader = read(f"?{scene}&optimizer={optimizer}&lr=0.3")
    for _ in range(4):
        lines = reader.click("Step").sums()[-{"momentum": 2, "adam": 4}[optimizer] :]
        for value, result in map(worked_out, lines):
            assert value == pytest.approx(result, rel=0.06, abs=2e-3), lines
        assert result == pytest.approx(reader.exact_weights[0], abs=6e-4)


def test_adams_working_adds_up_on_a_flat_slope_too(read):
    reader = read("?dataset=wave&degree=5&optimizer=adam&start=optimum").click("Step")
    assert "Mean residual y − ŷ = 0 " in reader.text("#step-card")
    for value, result in map(worked_out, reader.sums()[-4:]):
        assert value == pytest.approx(result, rel=0.15, abs=0)


def test_a_polynomial_in_years_is_written_with_enough_digits_to_be_used(read):
    years = np.arange(1950, 2020, 2)
    prices = 5e4 + 30 * (years - 1980) ** 2 + np.random.default_rng(0).normal(0, 3000, len(years))
    points = POINTS | {"rows": np.c_[years, 0 * years, prices].tolist(), "from_file": True}
    reader = read().show({"dataset": "own", "features": ["x1"], "degree": 4, "start": "optimum"}, points)
    written = reader.text("#step-notes").split("own units:")[1]
    *weights, bias = map(number, re.findall(r"≈\s([^,\s]+)", written))
    best = np.polynomial.Polynomial.fit(years, prices, 4)(years)
    assert np.polyval([*weights[::-1], bias], years) == pytest.approx(best, rel=1e-3)
    assert "typing error" not in reader.text("#notices")


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_l1_pulls_as_hard_as_the_engine_does(read, optimizer):
    reader = read(f"?dataset=blobs&activation=sigmoid&optimizer={optimizer}&lr=0.1&l1=0.05&w1=2")
    last = reader.click("Step", "Step").sums()[-1]
    assert number(re.fullmatch(r"The L1 penalty pulls it to (.*)\.", last)[1]) == pytest.approx(
        reader.exact_weights[0], abs=6e-4
    )


def test_back_and_undo_bring_back_the_memory_and_another_optimizer_clears_it(read):
    reader = read("?dataset=blobs&activation=sigmoid&optimizer=momentum&lr=0.3").click("Step", "Step", "Step")
    third = reader.text("#step-card"), reader.exact_weights
    assert (reader.click("Back", "Back", "Step", "Step").text("#step-card"), reader.exact_weights) == third
    fourth = reader.click("Step").text("#step-card"), reader.exact_weights
    lines = reader.click("Back").set("optimizer", "adam").click("Step").sums()
    assert "0.9×0 +" in lines[-4] and "0.9¹" in lines[-2]
    assert worked_out(lines[-1])[1] == pytest.approx(reader.exact_weights[0], abs=6e-4)
    assert (reader.click("Undo", "Step").text("#step-card"), reader.exact_weights) == fourth


def test_a_right_point_inside_the_hinges_band_pulls_and_one_on_its_edge_does_not(read):
    reader = read("?dataset=or&loss=hinge&w1=2&w2=2&b=-0.5&lr=0.5&notation=signed-error")
    card = reader.click("Step").text("#step-card")
    assert "right y z = 0.5, which is under 1, so it pulls. w ← w + η y x" in card
    assert reader.sums()[-1] == "b = −0.5 + 0.5×(−1) = −1"
    card = reader.click("Step").text("#step-card")
    assert "y z = 1, which is clear of the band. It does not pull" in card
    assert reader.exact_weights == [2, 2, -1]


def test_the_absolute_loss_moves_by_the_sign_and_rmse_stays_the_rmse(read):
    reader = read().show(LINE | {"loss": "absolute", "batch": "all"}, POINTS, tab="scores")
    residuals = np.array([1] * 7 + [23])
    rmse, spread = np.sqrt(np.mean(residuals**2)), np.std([row[2] for row in POINTS["rows"]])
    assert reader.text("#headline") == f"RMSE {rmse:.3f}"
    assert (
        f"MAE of these weights 3.75 RMSE of these weights {rmse:.3f} RMSE of guessing the mean {spread:.4g} "
        f"R² of these weights {1 - (rmse / spread) ** 2:.4f}"
    ) in reader.text("#losses")
    card = reader.click("This step", "Step").text("#step-card")
    assert "Mean residual y − ŷ = 3.75" in card and "η mean of sign(y − ŷ) x" in card
    assert reader.sums() == ["w₁ = 1 + 0.1×3.5 = 1.35", "b = 0 + 0.1×1 = 0.1"]
    assert reader.exact_weights == pytest.approx([1.35, 0.1])


def test_the_absolute_loss_is_not_held_against_least_squares(read):
    reader = read().show(LINE | {"loss": "absolute", "batch": "all", "epochs": 3}, POINTS).click("Train")
    assert "Out of epochs" in reader.text("#ending") and "its lowest" not in reader.text("#ending")


def test_the_hinge_rings_the_points_that_pull(read):
    settings = {"dataset": "wide-gap", "loss": "hinge", "w1": 0.3, "w2": 0.5, "b": 0}
    reader = read().show(settings, figures=["picture", "point-loss"])
    problem = Experiment(settings).scene.problem
    pulling = np.count_nonzero((2 * problem.y - 1) * (problem.X @ [0.3, 0.5]) < 1)
    assert 0 < pulling < len(problem.y)
    assert len(reader.evaluate("stage.picture.sketch.rings[0].xs")) == pulling
    assert {"perceptron", "logistic", "hinge"} <= set(reader.labels("point-loss"))
