"""With more than two inputs, the page opens on the fit, and weights belong to columns."""

import numpy as np
import pytest
from sklearn.datasets import load_iris

from support.visitor import give_file

PLACES = "views.fit.surface.sketch.points.flatMap(({xs, ys}, y) => Array.from(xs, (x, at) => [y, x, ys[at]]))"


def open_all(visitor, frame, tmp_path):
    frame.to_csv(tmp_path / "table.csv", index=False)
    give_file(visitor.page, "pickData", tmp_path / "table.csv")
    visitor.page.locator("#input-choice [value=all]").click()
    return visitor.click("Use these points")


def own_weights(visitor):
    visitor.page.get_by_text("Weights, in the columns' own units").click()
    visitor.page.locator("#own-weights td").first.wait_for()
    rows = [row.split("\t") for row in visitor.page.locator("#own-weights tbody tr").all_inner_texts()]
    return [row[0] for row in rows], np.array(
        [[cell.replace("−", "-") for cell in row[1:]] for row in rows], float
    )


@pytest.mark.slow
def test_each_flower_lies_in_the_band_that_the_shown_weights_give_it(visit, tmp_path):
    iris = load_iris(as_frame=True)
    visitor = open_all(visit("?dataset=or&activation=sigmoid"), iris.frame, tmp_path).click(*["Epoch"] * 3)
    names, weights = own_weights(visitor)
    assert names == [*iris.feature_names, "b"]
    said = (iris.data.to_numpy() @ weights[:-1] + weights[-1]).argmax(axis=1)
    assert visitor.wrong == np.count_nonzero(said != iris.target)
    clip = visitor.page.evaluate("views.fit.surface.sketch.clip")
    heights = np.array(visitor.page.evaluate(PLACES))[:, 2]
    assert np.array_equal(3 * (heights - clip["top"]) // (clip["bottom"] - clip["top"]), said)

    assert visitor.show_figures("The picture").page.locator("#fit-figure").is_hidden()
    assert visitor.show_figures("The fit").page.locator("#fit-figure").is_visible()
