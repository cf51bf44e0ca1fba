"""What is drawn for a network, a number and a slice, and the marks that a card asks for."""

import numpy as np
import pytest

from perceptron_lab.datasets import make_dataset
from perceptron_lab.models import analysis
from support.page.drawn import OXBLOOD, PURPLE, TEAL, in_view, lines, scores, sketch
from support.samples.links import own


def test_a_deep_networks_picture_has_one_line_and_it_is_true(read):
    reader = read("?dataset=moons&hidden=4,3&epochs=20").train_fast()
    assert len(sketch(reader, "lines")) == 1
    assert sketch(reader, "arrows") == []
    corners = in_view(reader, lines(reader, OXBLOOD)[0])
    assert len(corners) > 3
    assert abs(scores(reader.exact_weights, (2, 4, 3, 1), corners)).max() < 0.02


def test_a_bent_line_is_in_the_datas_own_units(read):
    reader, points = read("?dataset=flippers&hidden=3&epochs=20").train_fast(), make_dataset("flippers")
    length, mass = in_view(reader, lines(reader, OXBLOOD)[0]).T
    inputs = (length[:, None] - points.X[:, 0].mean()) / points.X[:, 0].std()
    predicted = scores(reader.exact_weights, (1, 3, 1), inputs)[:, 0] * points.y.std() + points.y.mean()
    assert len(mass) > 3
    assert mass == pytest.approx(predicted, abs=1)


def test_a_slice_says_so_and_its_rings_count_every_input(read):
    X = np.random.default_rng(0).normal(size=(30, 3)).round(1) + np.array([0, 0, 1])
    y = (X[:, 2] > 1).astype(int)
    about = {"axes": ["a", "b"], "inputs": {"names": ["a", "b", "c"], "values": X.tolist()}}
    reader = read(f"?weights=1,0.5,3,-2.95{own(np.column_stack([X[:, :2], y]), **about)}")
    assert "A slice: 1 more input at its mean" in reader.labels()
    assert len(sketch(reader, "rings[0].xs")) == np.count_nonzero((X @ [1, 0.5, 3] > 2.95) != y)
    assert lines(reader, OXBLOOD)[-1] @ [1, 0.5] == pytest.approx([2.95 - 3 * X[:, 2].mean()] * 2)


def test_the_margin_is_a_band_and_gamma_and_r_count_the_appended_one(read):
    X = make_dataset("thin-margin", gap=1).X
    reader = read("?dataset=thin-margin&gap=1&draw=margin&conceal=line,shading")
    assert any(text in reader.labels() for text in ("margin = 0.5", "margin ≈ 0.5"))
    edges = [line @ [0.6, 0.8] for line in lines(reader, TEAL)[:2]]
    assert np.array(edges) == pytest.approx(np.array([[-0.1, -0.1], [0.9, 0.9]]), abs=1e-3)

    reader = read("?dataset=thin-margin&gap=1&tab=why&why=proof")
    theorem = analysis.mistake_bound(X, make_dataset("thin-margin", gap=1).y)
    u, gamma = theorem.direction, theorem.gamma
    for line, side in zip(lines(reader, TEAL), (-1, 1), strict=False):
        assert line @ u[:2] + u[2] == pytest.approx([side * gamma] * 2)
    assert np.hypot(*lines(reader, PURPLE)[0].T) == pytest.approx(np.hypot(*X.T).max())
    assert f"γ ≈ {gamma:.3f} for (x, 1)" in reader.labels()
    assert any(text.endswith(f"+ 1) ≈ {theorem.radius:.3f}") for text in reader.labels())


def test_thin_margin_is_slow_and_why_says_why(read):
    reader = read().click("More", "Thin margin", "Why?")
    assert "the gap is thin, so the rule is slow" in reader.text("#why-text")
    assert reader.train_fast().evaluate("lab.doc.moment.frame") > 300
    assert reader.click("Undo").evaluate("lab.resolved.settings.dataset") == "diagonal"
    assert "slow" not in read("?dataset=wide-gap&tab=why").text("#why-text")


def test_the_test_points_that_are_wrong_can_be_marked(read):
    reader, points = (
        read("?dataset=blobs&holdout=30&w1=1&w2=0&b=0&draw=test-mistakes"),
        make_dataset("blobs"),
    )
    rows = reader.evaluate("Array.from(lab.scene.test.rows)")
    wrong = np.count_nonzero((points.X[rows, 0] > 0) != points.y[rows])
    assert f"In gold: {wrong} of 30 test points wrong" in reader.labels()
    assert len(sketch(reader, "marks[0].xs")) == wrong > 0


def test_among_many_points_only_the_strongest_forces_are_drawn(read):
    reader = read("?dataset=blobs&activation=sigmoid&forces=on&w1=-1&w2=0.3&b=0&conceal=arrow")
    assert sum(len(arrows["xs"]) // 6 for arrows in sketch(reader, "arrows")) == 12
    assert "12 of the strongest forces, out of 100" in reader.labels()
