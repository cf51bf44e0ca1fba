"""Holds the page to a recount that uses none of its verdicts, and settles close calls in exact fractions."""

import math
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.models.engine.frames import INDEX, WEIGHTS
from support.visitor import number

SCREEN = """() => {
  const shown = (id) => document.getElementById(id)?.checkVisibility()
  const text = (id) => (shown(id) ? document.getElementById(id).innerText : null)
  const cells = [...document.querySelectorAll("[data-cell]")]
  const isAway = document.querySelector("#picture-figure.away")
  const ids = ["subline", "ending", "truth-table", "why-text", "side", "announcement", "legend"]
  return JSON.parse(JSON.stringify({
    ...Object.fromEntries(ids.map((id) => [id, text(id)])),
    headline: document.getElementById("headline").textContent,
    cells: shown("confusion") ? cells.map((cell) => cell.textContent) : null,
    margin: shown("compare") ? document.getElementById("margin-screen").textContent : null,
    rings: isAway ? null : (stage.picture.sketch.rings[0]?.xs.length ?? null),
    doc: lab.doc,
    view: lab.view,
    weights: Array.from(lab.player.weights),
  }))
}"""
HIDDEN = {"tanh": np.tanh, "relu": lambda z: z.clip(0), "sigmoid": expit, "linear": lambda z: z}
# Beside the size of a sum's terms. Floats settle whatever is further apart.
CLOSE = 1e-9


def beyond(cut, unit, inputs):
    """w·x + b − cut. What is within rounding of zero is a tie, as it is on paper."""
    terms = [Fraction(w) * Fraction(x) for w, x in zip(unit, inputs, strict=True) if w and x]
    total = sum(terms) - Fraction(cut)
    return 0 if abs(total) <= sum(map(abs, terms)) / 10**11 else total


def last_layer(weights, inputs, model):
    """Its rows of weights, and what it reads of each point, with a 1 for the bias."""
    left, seen = np.array(weights), np.column_stack([inputs, np.ones(len(inputs))])
    for units in model.hidden:
        layer, left = np.split(left, [units * seen.shape[1]])
        outputs = HIDDEN[model.hidden_activation](seen @ layer.reshape(units, -1).T)
        seen = np.column_stack([outputs, np.ones(len(seen))])
    return left.reshape(-1, seen.shape[1]), seen


def one_of_two(unit, x, y, rule, threshold):
    cut = {"step": 0, "linear": 0.5, "sigmoid": math.log(threshold / (1 - threshold))}[rule.activation]
    z = unit @ x - cut
    if abs(z) <= CLOSE * (abs(unit) @ abs(x)):
        z = beyond(cut, unit, x)
    at_tie = {"zero": 0, "one": 1, "mistake": 1 - y}[rule.tie] if rule.activation == "step" else 0
    return int(z > 0) if z else at_tie


def one_of_many(layer, x):
    """The class with the highest score. A tie goes to the first."""
    scores = layer @ x
    close = np.flatnonzero(scores >= scores.max() - CLOSE * (abs(layer) @ abs(x)).max())
    exact = [beyond(0, layer[label], x) for label in close] if len(close) > 1 else [0]
    top = max(exact)
    return int(next(label for label, z in zip(close, exact, strict=True) if z >= top - abs(top) / 10**11))


def confusion(layer, seen, labels, rule, threshold):
    """Counts by (class, verdict)."""
    return Counter(
        (y, one_of_many(layer, x) if len(layer) > 1 else one_of_two(layer[0], x, y, rule, threshold))
        for x, y in zip(seen, labels.tolist(), strict=True)
    )


def check_fit(screen, scene, weights):
    [unit], seen = last_layer(weights, scene.inputs, scene.problem.model)
    y = scene.dataset.y
    # A network learns the standardized number.
    mean, spread = (
        (y[scene.train].mean(), y[scene.train].std() or 1) if scene.problem.model.hidden else (0, 1)
    )
    squares = (y - (seen @ unit * spread + mean)) ** 2
    for words, rows in ((screen["headline"], scene.train), (screen["subline"] or "", scene.test)):
        if told := re.search(r"RMSE (\S+)", words):
            assert number(told[1]) == pytest.approx(math.sqrt(squares[rows].mean()), rel=5e-3, abs=5e-4)
    assert screen["headline"].startswith("RMSE")
    if told := re.match(r"R² (\S+)", screen["subline"] or ""):
        r2 = 1 - squares[scene.train].mean() / y[scene.train].var()
        assert number(told[1]) == pytest.approx(r2, abs=6e-4, rel=0.05 if r2 < -10 else 0)
    words = " ".join(screen[part] or "" for part in ("ending", "announcement", "legend"))
    if screen["view"]["tab"] != "own":
        words += screen["side"] or ""
    assert not re.search("wrong|accuracy|class|correct", words, re.IGNORECASE), words


def check_verdicts(visitor):
    screen = visitor.evaluate(SCREEN)
    doc, view = screen["doc"], screen["view"]
    experiment = read_document(doc, doc["points"] and OwnPoints.from_json(doc["points"])).experiment
    scene, run, moment = experiment.scene, experiment.new_run(), doc["moment"]
    if not len(scene.train):
        return
    chunk = next(chunk for chunk in run.chunks() if chunk.frames[-1, INDEX] >= moment["frame"])
    weights = chunk.frames[chunk.frames[:, INDEX] == moment["frame"]][0, WEIGHTS].tolist()
    assert screen["weights"] == weights
    # A question to the room, or to a student, holds its answer back.
    if view["conceal"] or moment.get("phase") == 1 or view["practice"] == "on":
        return
    if scene.dataset.predicts_number:
        check_fit(screen, scene, weights)
        return
    layer, seen = last_layer(weights, scene.inputs, scene.problem.model)
    rule, threshold = run.rule_at(moment["visit"]), experiment.settings.threshold
    train, test = (
        confusion(layer, seen[rows], scene.dataset.y[rows], rule, threshold)
        for rows in (scene.train, scene.test)
    )
    wrong, test_wrong = (
        sum(count for (y, said), count in counts.items() if y != said) for counts in (train, test)
    )

    assert screen["headline"] == f"{wrong} of {train.total()} wrong"
    if screen["rings"] is not None and view["tab"] == "step":
        assert screen["rings"] == wrong + test_wrong
    if told := re.search(r"(?:Test|Validation) points: (\d+) of (\d+)", screen["subline"] or ""):
        assert tuple(map(int, told.groups())) == (test_wrong, test.total())
    if told := re.match(r"(\d+)%", screen["subline"] or ""):
        assert abs(int(told[1]) - 100 * (1 - wrong / train.total())) <= 1
    assert not (wrong and re.search("separate the classes|no point is wrong", screen["ending"] or ""))
    if screen["cells"] is not None:
        classes = range(len(scene.dataset.class_names))
        assert screen["cells"] == [str((test or train)[y, said]) for y in classes for said in classes]
    if screen["truth-table"]:
        assert screen["truth-table"].count("wrong") == wrong
    why = screen["why-text"] or ""
    if rows := re.findall(r"\b(holds|fails)\s*$", why, re.MULTILINE):
        assert rows.count("fails") == wrong or view["why"] != "line"
    if "None can do better" in why and not experiment.settings.hidden:
        assert int(re.search(r"gets (\d+) of", why)[1]) <= wrong
    if screen["margin"] is not None and wrong:
        assert screen["margin"] == "none"
