"""The maps of a network, the path of backpropagation, and the textbook examples of docs/maths.md."""

import re

import numpy as np
import pytest

from perceptron_lab.models.network import Network
from support.docs import blocks
from support.visitor import number

GOODFELLOW, HAN_AND_KAMBER = (link.strip() for link in blocks("maths.md", "text"))
CORNERS_OF_MAPS = """() => {
  const [{ pixels: { data, width, height } }] = views.network.surface.sketch.images
  const corners = [0, width - 1, width * (width - 1), width * width - 1]
  // The output's map is clear where it says 0.
  const lean = (at) => (data[4 * at + 3] ? Math.sign(data[4 * at] - data[4 * at + 2]) : -1)
  return Array.from({ length: height / width }, (_, map) => corners.map((at) => lean(map * width ** 2 + at)))
}"""


def test_each_map_has_its_own_units_sign_at_each_corner(read):
    reader = read("?dataset=xor&hidden=3,2")
    corners = np.array([[-0.48, 1.48], [1.48, 1.48], [-0.48, -0.48], [1.48, -0.48]])
    trace = Network.of(2, hidden=(3, 2)).trace(np.array(reader.exact_weights), corners)
    values = np.column_stack([*trace.values, trace.scores]).T
    is_clear = abs(values) > 0.1
    assert is_clear.sum() > 20
    assert (np.array(reader.evaluate(CORNERS_OF_MAPS)) == np.sign(values))[is_clear].all()


def test_a_number_is_mapped_over_its_one_input(read):
    reader = read("?dataset=flippers&hidden=2")
    row = reader.evaluate(
        "(({ data, width }) => [...data.slice(0, 4 * width)])(views.network.surface.sketch.images[0].pixels)"
    )
    assert len(set(row[::4])) > 10


def test_a_remedy_restarts_a_run_whose_rate_was_changed_on_the_way(read):
    reader = read("?dataset=xor&hidden=8,8&hidden_activation=relu").click("Step")
    reader.type("Learning rate, typed", 1000).train_fast()
    assert reader.wrong and reader.click("Start again with η = 0.04").wrong == 0


def test_goodfellows_xor(read):
    rows = read(GOODFELLOW).texts("#truth-table tbody tr")
    assert [row.split()[3] for row in rows] == ["0", "1", "1", "0"]


def test_backpropagation_follows_a_weight_that_has_a_slope(read):
    link = "?dataset=xor&hidden=2&figures=picture,backprop&stage=5&mark="
    assert "∂L/∂b" in read(f"{link}1").labels("backprop")
    assert {"∂L/∂w", "x₁"} <= set(read(f"{link}4").labels("backprop"))


def test_han_and_kambers_update(read):
    reader = read(HAN_AND_KAMBER)
    assert {"0.332", "0.525", "0.474"} <= set(reader.labels("backprop"))
    weights = ["0.192", "0.4", "−0.508", "−0.306", "0.1", "0.194", "v₁ ≈ −0.261", "v₂ ≈ −0.138"]
    biases = ["b ≈ −0.408", "b ≈ 0.194", "b ≈ 0.218"]
    assert {*weights, *biases} <= set(reader.click("Step").labels("network"))


def test_a_chosen_unit_goes_with_its_shape(read):
    reader, chosen = read("?dataset=moons&hidden=3&unit=4&weight=2"), "[lab.view.unit, lab.view.weight]"
    assert reader.click("Add a layer").evaluate(chosen) == [None, None]
    assert reader.click("Undo").evaluate(chosen) == [4, 2]
    assert reader.click("More", "Digits").evaluate(chosen) == [None, None]


def test_backpropagation_ends_on_the_engines_weights(read):
    reader = read("?dataset=xor&hidden=2&batch=1&figures=hidden,backprop").click("Step", "Step")
    spoken = reader.choose("The weight from", "x₂").attribute("#backprop-drawing", "aria-label")
    told = re.search(r"w ← .*? ≈ (\S+)\.", spoken)
    assert number(told[1]) == pytest.approx(reader.exact_weights[1], abs=5e-4)
    assert "point 2" in reader.labels("hidden") and "point 2" in reader.text("#backprop-note")
    assert "Stage 5 of 6" in reader.click("Earlier stage").text("#backprop-note")
