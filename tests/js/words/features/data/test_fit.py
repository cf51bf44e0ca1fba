"""With more than two inputs, the page opens on the fit."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

from support.visitor import number

PLACES = "views.fit.surface.sketch.points.flatMap(({xs, ys}, y) => Array.from(xs, (x, at) => [y, x, ys[at]]))"


def test_a_prediction_stands_against_its_true_number(read, tmp_path):
    frame = load_iris(as_frame=True).data
    frame.to_csv(tmp_path / "table.csv", index=False)
    reader = read("?dataset=or").click("Your own").pick_file("Open a file", tmp_path / "table.csv")
    reader.click(
        "#input-choice [value=all]", "Use these points", "Epoch", "Weights, in the columns' own units"
    )
    *w, b = map(number, reader.texts("#own-weights td:nth-child(2)"))
    predicted = frame.to_numpy()[:, :3] @ w + b
    _, across, down = np.array(reader.evaluate(PLACES)).T
    assert np.corrcoef(across, frame.iloc[:, 3])[0, 1] == pytest.approx(1)
    assert np.corrcoef(down, predicted.clip(0.1 - 0.36, 2.5 + 0.36))[0, 1] == pytest.approx(-1, abs=1e-4)
    assert not reader.is_shown("#legend")
