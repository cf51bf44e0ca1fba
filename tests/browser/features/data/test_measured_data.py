"""On a user's own file, a click on an activation is all that it takes."""

import numpy as np
import pytest

from support.oracles.recount import check_verdicts
from support.samples.awkward import as_csv, as_link, awkward, least_loss

ONE_TO_TEN = "a,b,y\n1,2.5,0\n9,8,1\n2,9,1\n8,1,0\n3,3,1\n10,10,1\n1,1,0\n7,9,0\n"


def rate(visitor):
    return visitor.page.get_by_label("Learning rate, typed", exact=True).input_value()


@pytest.mark.slow
def test_the_suited_rate_is_shown_and_follows_the_activation(visit, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(ONE_TO_TEN)
    visitor = visit().click("Your own").pick_file("Open a file", path).click("Use these points")
    visitor.click("Step", "Step", "Sigmoid")
    assert rate(visitor) == "0.1"
    assert "To suit your data" in visitor.text("#notices")
    assert visitor.train_fast().exact_weights == pytest.approx([-0.0407, 0.3807, -1.8726], abs=1e-4)

    assert rate(visitor.click("Reset")) == "4"
    visitor.open(visitor.share_link()).more_settings().page.get_by_label("Linear (Adaline)").check()
    visitor.rest()
    assert rate(visitor) == "1"
    visitor.type("Learning rate, typed", "−1")
    assert "Learning rate must be a number above 0" in visitor.text("#notices")
    assert "Converged" in visitor.train_fast().text("#side")


def opened(visit, folder, kind):
    path = folder / "table.csv"
    path.write_text(as_csv(*awkward(kind)))
    return visit().click("Your own").pick_file("Open a file", path).click("Use these points")


@pytest.mark.slow
def test_with_a_far_value_the_sigmoid_goes_on_by_momentum_to_the_optimum(visit, tmp_path):
    visitor = opened(visit, tmp_path, "far cell").click("Step", "Step")
    stepped = visitor.exact_weights
    assert "momentum" in visitor.click("Sigmoid").text("#notices")
    assert visitor.exact_weights == stepped
    assert visitor.press("Control+z").page.evaluate("lab.now().settings.activation") == "step"

    visitor.press("Control+Shift+z").train_fast()
    assert "Converged" in visitor.text("#ending")
    assert f"loss ({least_loss(*awkward('far cell')):.3f})" in visitor.text("#side")
    check_verdicts(visitor)
    trained = visitor.exact_weights
    assert visitor.open(visitor.share_link()).exact_weights == trained


@pytest.mark.parametrize("kind", ["far row", "alike"])
@pytest.mark.slow
def test_the_arrow_follows_the_hand_and_stands_square_on_a_rescaled_line(visit, kind):
    visitor = visit(as_link(*awkward(kind), "activation=sigmoid"))
    assert "Rescaled x₂ ≈" in visitor.more_settings().text("#rescaling")
    foot, tip = visitor.arrow
    toward = np.array([0.6, -0.8])
    foot, tip = visitor.drag(tip, foot + 100 * toward).arrow
    assert (tip - foot) / np.linalg.norm(tip - foot) == pytest.approx(toward, abs=0.02)
    rise = visitor.page.evaluate(
        "[[1, 0], [0, 1]].map((pixel) => stage.picture.field.at(pixel) - stage.picture.field.at([0, 0]))"
    )
    assert rise / np.linalg.norm(rise) == pytest.approx(toward, abs=0.02)
    check_verdicts(visitor)
