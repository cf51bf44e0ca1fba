"""What `lab.figure()` draws, against arithmetic done here."""

import gc
import json

import numpy as np
import pandas as pd
import pytest
from bokeh.embed import file_html, json_item
from bokeh.models import GlyphRenderer
from bokeh.plotting import figure

from perceptron_lab.app import Lab
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.reports import train
from perceptron_lab.datasets import DATASETS, make_dataset
from perceptron_lab.models import LinearRegression, LogisticRegression, Network

RNG = np.random.default_rng(0)
X = RNG.normal(size=(60, 4)).round(2)
THREE = np.argmax(X[:, :2] @ [[1, -1, 0], [0, 0, 1.5]], axis=1)


def drawn(plot, name):
    return plot.select_one({"name": name}).data_source.data


def places(columns, x="x", y="y"):
    return np.column_stack([columns[x], columns[y]])


def along(plot, name):
    lines = drawn(plot, name)
    found = np.column_stack([np.concatenate(lines[axis]) for axis in ("xs", "ys")])
    return found[np.isfinite(found[:, 0])]


def shades_at(plot, point):
    """By counting the edges that a ray from the point crosses."""
    areas, found = drawn(plot, "shading"), []
    for shade, xs, ys in zip(areas.get("shade", []), areas["xs"], areas["ys"], strict=True):
        crossings = 0
        for polygon in zip(xs, ys, strict=True):
            for ring in zip(*polygon, strict=True):
                x, y = np.array(ring) - np.reshape(point, (2, 1))
                at = np.flatnonzero((y[:-1] > 0) != (y[1:] > 0))
                crossings += np.count_nonzero(x[at] - y[at] * np.diff(x)[at] / np.diff(y)[at] > 0)
        found += [shade] * (crossings % 2)
    return found


def test_it_is_an_ordinary_figure_that_follows_the_lab():
    lab = Lab(dataset="and", start="zero", lr=1, step_by="update")
    plot = lab.figure(width=300, title="Mine", x_axis_label="mine")
    mine = plot.line([0, 1], [1, 0], legend_label="my line")
    assert type(plot) is figure
    for name in ("points", "rings", "boundary", "ghosts", "arrow", "shading"):
        assert isinstance(plot.select_one({"name": name}), GlyphRenderer)
    assert (drawn(plot, "boundary")["xs"], drawn(plot, "arrow")["x0"]) == ([], [])
    assert places(drawn(plot, "rings")).tolist() == [[1, 1]]

    lab.train()
    assert along(plot, "boundary") @ [2, 1] == pytest.approx([2, 2])
    assert (len(drawn(plot, "rings")["x"]), shades_at(plot, (1, 1)), shades_at(plot, (0, 1))) == (0, [1], [])
    assert len(drawn(plot, "ghosts")["xs"]) == 9
    assert along(plot, "ghosts")[:2] @ [1, 1] == pytest.approx([-1, -1])
    lab.reset()
    assert drawn(plot, "ghosts")["xs"] == []
    lab.tie = "one"
    assert (len(drawn(plot, "rings")["x"]), shades_at(plot, (0, 0))) == (3, [1])

    lab.dataset = "penguins"
    assert np.array_equal(places(drawn(plot, "points")), make_dataset("penguins").X)
    assert (plot.title.text, plot.xaxis.axis_label, plot.yaxis.axis_label.text) == (
        "Mine",
        "mine",
        "body mass (g)",
    )
    assert plot.legend.items[-1].renderers == [mine]


@pytest.mark.parametrize(
    ("given", "cut"),
    [
        ({}, 0),
        ({"dataset": "penguins"}, 0),
        ({"activation": "linear", "lr": 0.01}, 0.5),
        ({"activation": "sigmoid", "threshold": 0.8}, np.log(4)),
        ({"features": "x2,x1"}, 0),
    ],
    ids=str,
)
def test_the_line_and_the_arrow_are_in_the_datas_own_units(given, cut):
    lab, result = Lab(epochs=2, **given), train(epochs=2, **given)
    plot = lab.figure()
    lab.train()
    w = np.array(result["weights"])[:: -1 if "features" in given else 1]
    points, arrow = drawn(plot, "points"), drawn(plot, "arrow")
    foot, tip = places(arrow, "x0", "y0")[0], places(arrow, "x1", "y1")[0]
    assert [*along(plot, "boundary"), foot] @ w + result["bias"] == pytest.approx(cut, abs=1e-8)
    is_wrong = (places(points) @ w + result["bias"] > cut) != points["label"]
    assert np.array_equal(places(drawn(plot, "rings")), places(points)[is_wrong])
    assert lab.wrong == is_wrong.sum()
    on_screen = np.array([np.diff(along(plot, "boundary"), axis=0)[0], tip - foot]) * [plot.aspect_scale, 1]
    assert on_screen[0] @ on_screen[1] / np.linalg.norm(on_screen, axis=1).prod() == pytest.approx(
        0, abs=1e-9
    )
    assert (tip - foot) @ w > 0


@pytest.mark.parametrize(
    ("w1", "label", "length"), [(1, "w", 1), (400, "w ÷ 300", 4 / 3), (0.01, "w × 100", 1)]
)
def test_the_arrows_label_gives_its_scale(w1, label, length):
    arrow = drawn(Lab(w1=w1, w2=0, b=0).figure(), "arrow")
    assert (arrow["label"], arrow["x1"][0] - arrow["x0"][0]) == ([label], pytest.approx(length))


def test_a_curve_lies_where_the_score_is_zero():
    plot = Lab(dataset="circle", features="x1sq,x2sq", w_x1sq=-1, w_x2sq=-1, b=2.25).figure()
    assert np.hypot(*along(plot, "boundary").T) == pytest.approx(1.5, abs=0.005)
    assert (shades_at(plot, (0, 0)), shades_at(plot, (2, 0)), drawn(plot, "arrow")["x0"]) == ([1], [], [])


@pytest.mark.parametrize(
    "given",
    [
        {"dataset": "moons", "hidden": [8, 8], "holdout": 20},
        {"X": X[:, :2], "y": THREE},
        {"X": X[:, :2], "y": np.arange(60) % 10, "predict": "class", "activation": "sigmoid"},
        {"X": X[:, :2], "y": THREE, "hidden": 4},
    ],
    ids=["deep", "three classes", "ten", "three, hidden"],
)
def test_the_rings_and_the_shading_agree_with_any_network(given):
    lab, result = Lab(epochs=5, **given), train(epochs=5, **given)
    plot = lab.figure()
    lab.train()
    points = drawn(plot, "points")
    z = places(points)
    for layer in result.get("layers", [{"weights": result["weights"], "biases": result["bias"]}]):
        z = z @ np.transpose(layer["weights"]) + layer["biases"]
        z = np.tanh(z) if layer.get("activation") == "tanh" else z
    said = z.argmax(axis=1) if z.shape[1] > 1 else 1 * (z[:, 0] > 0)
    assert np.array_equal(places(drawn(plot, "rings")), places(points)[said != points["label"]])
    assert (lab.wrong, lab.status, lab.w1) == (np.sum(said != points["label"]), result["status"], None)
    # A contour is only as fine as its grid.
    assert np.mean([(shades_at(plot, place) or [0]) for place in places(points)] == said[:, None]) > 0.95
    assert len(json.dumps(json_item(plot))) < 250_000


def test_tied_classes_are_shaded_as_they_are_counted():
    lab = Lab(X=X[:, :2], y=THREE, start="zero")
    plot = lab.figure()
    assert shades_at(plot, (1, 1)) == [0]
    lab.weights = [0, 0, 0, 0, 0, 0, 1, 0, 0]
    assert (shades_at(plot, (-1, 0.5)), shades_at(plot, (1, 0.5))) == ([0], [2])


def test_a_number_from_one_input_is_a_line_with_residuals():
    x, y = 200 + 10 * X[:, 0], 4000 + 500 * X[:, 0] + 200 * X[:, 1]
    lab, best = Lab(X=x[:, None], y=y), np.poly1d(np.polyfit(x, y, 1))
    plot = lab.figure()
    lab.train()
    line, residuals = along(plot, "boundary"), drawn(plot, "residuals")
    assert line[:, 1] == pytest.approx(best(line[:, 0]), rel=1e-3)
    assert np.array_equal(places(drawn(plot, "points")), np.column_stack([x, y]))
    assert residuals["predicted"] == pytest.approx(best(x), rel=1e-3)
    assert (lab.wrong, lab.rmse) == (None, pytest.approx(np.std(y - best(x)), rel=1e-3))
    assert lab.r2 == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2, rel=1e-3)
    assert "RMSE" in repr(lab) and not len(drawn(plot, "rings")["x"])


def test_a_number_from_two_inputs_colours_the_plane_as_its_points():
    lab = Lab(X=X[:, :2], y=X[:, :2] @ [30, -20] + 7)
    plot = lab.figure()
    lab.train()
    points, colors = drawn(plot, "points"), drawn(plot, "shading")["color"]
    assert [colors[shades_at(plot, place)[0]] for place in places(points)] == points["color"]
    assert len(set(points["color"])) > 5


def test_more_inputs_are_a_slice_through_their_means():
    given = {"X": X + np.arange(4), "y": X.sum(axis=1) > 0, "inputs": "all", "epochs": 1}
    lab, result = Lab(**given), train(**given)
    plot, w = lab.figure(), np.array(result["weights"])
    lab.train()
    points, inputs = places(drawn(plot, "points")), given["X"]
    shown = [next(at for at in range(4) if np.array_equal(inputs[:, at], column)) for column in points.T]
    on_the_line = np.tile(inputs.mean(axis=0), (2, 1))
    on_the_line[:, shown] = along(plot, "boundary")
    assert on_the_line @ w + result["bias"] == pytest.approx(0, abs=1e-8)
    assert np.array_equal(
        places(drawn(plot, "rings")), points[(inputs @ w + result["bias"] > 0) != given["y"]]
    )
    note = plot.select_one({"name": "note"})
    assert note.visible and "slice" in note.text and "look wrong and be right" in note.text


def test_pictures_have_no_plane_and_the_figure_says_so():
    lab = Lab(X=1.0 * (RNG.random((20, 16)) > 0.5), y=np.arange(20) % 2, inputs="all")
    plot = lab.figure()
    note = plot.select_one({"name": "note"})
    lab.train()
    assert "no plane" in note.text and note.visible
    assert (lab.wrong, len(drawn(plot, "points")["x"])) == (0, 0)
    lab.dataset = "or"
    assert (note.visible, len(drawn(plot, "points")["x"])) == (False, 4)


def test_no_points_draw_and_do_not_train():
    lab = Lab()
    plot = lab.figure()
    lab.dataset = "own"
    lab.train()
    assert (lab.wrong, lab.status, len(drawn(plot, "points")["x"])) == (0, None, 0)


def test_a_history_is_drawn_and_is_one_neurons():
    lab = Lab(dataset="or", history=[(0, 1, 0), (1, 0, -0.5), (1, 1, -0.5)])
    plot = lab.figure()
    lab.train()
    assert along(plot, "boundary").sum(axis=1) == pytest.approx(0.5)
    assert len(drawn(plot, "ghosts")["xs"]) == 2
    with pytest.raises(InputError, match="two classes"):
        Lab(X=X[:, :2], y=THREE, history=[np.zeros(9)])


@pytest.mark.parametrize(
    "model", [LogisticRegression(epochs=5), Network(hidden=(3, 2), epochs=5), LinearRegression()], ids=repr
)
@pytest.mark.parametrize("columns", [2, 3])
def test_any_estimators_history_is_played(model, columns):
    birds = make_dataset("species")
    far = np.column_stack([birds.X * [100, 1], birds.X.prod(axis=1)])[:, :columns]
    lab = Lab(X=far, y=birds.y, history=model.fit(far, birds.y))
    lab.train()
    score = lab.r2 if lab.wrong is None else 1 - lab.wrong / len(far)
    assert score == pytest.approx(model.score(far, birds.y))


@pytest.mark.parametrize("dataset", DATASETS)
def test_every_dataset_is_drawn_and_scored(dataset):
    lab, result = Lab(dataset=dataset, epochs=1), train(dataset=dataset, epochs=1)
    plot, scores = lab.figure(), result["train"]
    lab.train()
    wrong = round(scores["n"] * (1 - scores["accuracy"])) if result["classes"] else None
    assert (lab.wrong, lab.rmse, lab.status) == (wrong, scores.get("rmse"), result["status"])
    assert len(drawn(plot, "points")["x"]) == (0 if dataset == "digits" else scores["n"])


def test_it_stays_small_saves_cleanly_and_is_let_go(caplog):
    lab = Lab(dataset="blobs", order="shuffled", epochs=2000)
    plot = lab.figure()
    lab.train()
    assert lab.updates > 10_000 and len(drawn(plot, "ghosts")["xs"]) in range(8, 17)
    assert len(file_html(plot)) < 50_000 and not caplog.records
    del plot
    gc.collect()
    assert not lab._figures


@pytest.mark.parametrize(
    "given",
    [
        {"dataset": "noisy-labels", "activation": "sigmoid", "epochs": 3},
        {"dataset": "flippers", "hidden": 3, "holdout": 0.3, "epochs": 5},
        {"dataset": "species", "holdout": 0.3, "epochs": 5},
        {"dataset": "xor"},
    ],
    ids=str,
)
def test_scores_curves_and_the_ending_are_those_of_train(given):
    lab, result = Lab(**given), train(**given)
    plot, at_first = lab.figure("loss"), lab.scores
    assert (lab.ending, lab.curves["update"]) == ("", [0])
    lab.train()
    assert lab.scores == {"train": result["train"], "test": result["test"]}
    assert lab.ending == result["ending"]
    curves = pd.DataFrame(lab.curves)
    assert list(curves) == ["update", "loss", "test_loss"]
    assert curves["update"].is_monotonic_increasing and 2 < len(curves) <= 513
    for table in (curves, pd.DataFrame(drawn(plot, "loss"))):
        for row, scores, update in ((0, at_first, 0), (-1, result, result["updates"])):
            expected = [update, scores["train"]["loss"], (scores["test"] or {"loss": np.nan})["loss"]]
            assert table.iloc[row].tolist() == pytest.approx(expected, nan_ok=True)
    assert plot.legend.items[-1].visible is bool(result["test"])
    lab.reset()
    assert lab.curves["update"] == drawn(plot, "loss")["update"] == [0]


def test_a_curve_is_the_loss_of_each_update_and_follows_a_hand_edit():
    x, y = np.array([1.0, 2, 4]), np.array([1.5, 2.5, 3.25])
    lab = Lab(
        X=x[:, None], y=y, predict="number", standardize="off", start="zero", lr=0.05, batch="all", epochs=6
    )
    lab.train()
    w, b, losses = 0, 0, []
    for _ in range(7):
        error = y - w * x - b
        losses.append(np.mean(error**2) / 2)
        w, b = w + 0.05 * np.mean(error * x), b + 0.05 * error.mean()
    assert lab.curves["loss"] == pytest.approx(losses)
    lab.weights = [0, 0]
    assert lab.curves["loss"] == pytest.approx([*losses, losses[0]])
    assert lab.curves["update"][-2:] == [6, 6]


def test_no_points_have_no_scores_and_other_figures_are_refused():
    lab = Lab()
    lab.dataset = "own"
    lab.figure("loss")
    assert lab.scores == {"train": None, "test": None}
    with pytest.raises(InputError, match="'picture' or 'loss'"):
        lab.figure("hill")


@pytest.mark.parametrize("features", [["x1"], ["x1", "x1sq"]])
def test_a_number_from_one_of_two_columns_is_a_line(features):
    lab = Lab(X=X[:, :2], y=3 * X[:, 0] + 1, features=features)
    plot = lab.figure()
    lab.train()
    line = along(plot, "boundary")
    assert np.array_equal(drawn(plot, "points")["y"], 3 * X[:, 0] + 1)
    line = line[abs(line[:, 0]) < 2] if len(line) > 2 else line
    assert line[:, 1] == pytest.approx(3 * line[:, 0] + 1, rel=0.01, abs=0.01)


def test_another_shape_forgets_the_marked_weight():
    lab = Lab(hidden=[8, 8], weight=60, unit=12)
    lab.hidden = 4
    assert (lab.weight, lab.unit) == (None, None)
