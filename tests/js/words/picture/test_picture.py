"""What the picture draws as a run goes on, and under the sigmoid."""

import numpy as np
import pytest


def test_tiny_steps_still_leave_a_trail(read):
    reader = read("?lr=0.0003&epochs=1000").train_fast()
    assert 15 <= reader.evaluate("stage.picture.sketch.lines.length") - 1 <= 20


def test_scaling_sharpens_the_sigmoid_and_leaves_its_line(read):
    reader = read("?activation=sigmoid&w1=1&w2=0&b=-1#v=1&points=-3,-3,0;3,3,1")
    contours = "stage.picture.sketch.lines.filter((line) => line.xs.length === 2).map((line) => line.xs[0])"
    low, high, middle = reader.evaluate(contours)
    assert {"0.1", "0.5", "0.9", "p = 0"} <= set(reader.labels())
    reader.click("Double w and b")
    assert reader.evaluate(contours) == pytest.approx([(low + middle) / 2, (high + middle) / 2, middle])


def test_right_points_push_only_under_the_sigmoid(read):
    reader = read("?forces=on&w1=1&w2=0&b=0#v=1&points=-1,2,0;2,-2,0;3,2,1")
    shafts = """stage.picture.sketch.arrows.filter((arrow) => arrow.xs.includes(NaN))
        .map(({ xs }) => xs.flatMap((x, at) => (at % 6 ? [] : [xs[at + 1] - x])))"""
    [[pull]] = reader.evaluate(shafts)
    [wrong], [left, right] = reader.click("Sigmoid").evaluate(shafts)
    p = 1 / (1 + np.exp(-np.array([2, -1, 3])))
    assert np.array([wrong, left, right]) / pull == pytest.approx(p - [0, 0, 1])
    assert pull > 0
