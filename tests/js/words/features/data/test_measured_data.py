"""On a user's own file, a click on an activation is all that it takes."""

import pytest

from support.oracles.recount import check_verdicts
from support.samples.awkward import as_csv, awkward, least_loss

ONE_TO_TEN = "a,b,y\n1,2.5,0\n9,8,1\n2,9,1\n8,1,0\n3,3,1\n10,10,1\n1,1,0\n7,9,0\n"


def rate(reader):
    return reader.value("Learning rate, typed")


def opened(read, folder, kind):
    path = folder / "table.csv"
    path.write_text(as_csv(*awkward(kind)))
    return read().click("Your own").pick_file("Open a file", path).click("Use these points")


def test_the_suited_rate_is_shown_and_follows_the_activation(read, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(ONE_TO_TEN)
    reader = read().click("Your own").pick_file("Open a file", path).click("Use these points")
    reader.click("Step", "Step", "Sigmoid")
    assert rate(reader) == "0.1"
    assert "To suit your data" in reader.text("#notices")
    assert reader.train_fast().exact_weights == pytest.approx([-0.0407, 0.3807, -1.8726], abs=1e-4)

    assert rate(reader.click("Reset")) == "4"
    reader = read(reader.share_link()).more_settings().tick("Linear (Adaline)")
    assert rate(reader) == "1"
    reader.type("Learning rate, typed", "−1")
    assert "Learning rate must be a number above 0" in reader.text("#notices")
    assert "Converged" in reader.train_fast().text("#side")


@pytest.mark.slow
def test_with_a_far_value_the_sigmoid_goes_on_by_momentum_to_the_optimum(read, tmp_path):
    reader = opened(read, tmp_path, "far cell").click("Step", "Step")
    stepped = reader.exact_weights
    assert "momentum" in reader.click("Sigmoid").text("#notices")
    assert reader.exact_weights == stepped
    assert reader.press("Control+z").evaluate("lab.now().settings.activation") == "step"

    reader.press("Control+Shift+z").train_fast()
    assert "Converged" in reader.text("#ending")
    assert f"loss ({least_loss(*awkward('far cell')):.3f})" in reader.text("#side")
    check_verdicts(reader)
    trained = reader.exact_weights
    assert read(reader.share_link()).exact_weights == trained
