"""The page's evaluation of a model, held against the Python and against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.wording.notation import NOTATIONS, label_of
from perceptron_lab.models.features import FEATURES
from perceptron_lab.models.rules import ACTIVATIONS, TIES
from perceptron_lab.models.scores import baseline_loss, score, verdicts
from perceptron_lab.models.training import downhill_at, penalised
from support.samples.awkward import awkward

EVALUATE = """async ([settings, points, weightSets]) => {
  const { baselineLoss, confusionOf, measuredSlope, rankingCurves } = await import("lab/model/metrics.js")
  const { notationOf, writtenOutput } = await import("lab/model/notation.js")
  await lab.change("test", (work) => ({ ...work, settings, points }))
  const { model, train } = lab.scene
  const rule = lab.settingsAt(0)
  return weightSets.map((weights) => {
    const z = model.scores(weights, train.inputs)
    const { auc, averagePrecision } = rankingCurves(z, train.y)
    const judged = Array.from(z, (_, point) => model.judge(weights, train, point, rule))
    return {
      z: Array.from(z), auc, averagePrecision,
      said: judged.map(({ said }) => said),
      outputs: judged.map(({ output }) => writtenOutput(output, rule)),
      errors: judged.map(({ error }) => notationOf(rule).scale * error),
      baseline: baselineLoss(lab.scene, train, { activation: "sigmoid" }),
      curvature: model.head(rule).curvature ?? Infinity,
      ownUnits: lab.scene.scaling.inOwnUnits(weights),
      symbols: lab.scene.weightSymbols,
      confusion: confusionOf({ scene: lab.scene, weights, settings: rule }, train),
      loss: model.loss(weights, train, rule),
      gradient: model.gradient(weights, train, rule),
      measured: Array.from(weights, (_, place) => measuredSlope(model, weights, train, rule, place)),
    }
  })
}"""
CASES = [
    *({"dataset": "diagonal", "tie": tie} for tie in TIES),
    *({"dataset": "and", "tie": tie, "notation": name} for tie, name in zip(TIES, NOTATIONS, strict=True)),
    {"dataset": "and", "activation": "linear", "tie": "one", "notation": "signed-error"},
    *(
        {"dataset": "moons", "activation": name, "features": list(FEATURES), "l2": 0.3}
        for name in ACTIVATIONS
    ),
    {
        "dataset": "penguins",
        "activation": "sigmoid",
        "features": ["x2", "x1x2"],
        "holdout": 0.2,
        "threshold": 0.8,
    },
    {"dataset": "circle", "hidden": 3, "features": ["x1", "x2", "x1sq"], "l2": 0.1},
    {"dataset": "xor", "hidden": 8},
    {"dataset": "moons", "activation": "sigmoid", "loss": "squared"},
    {"dataset": "and", "loss": "hinge", "notation": "signed-error", "l2": 0.1},
    {"dataset": "own", "activation": "sigmoid", "features": ["x1", "x2", "noise"]}
    | {"rescaling": [20, 20, 0, 300, 3, 1, 1, 0.2, 0, 0.2, 1, 0.1, 0, 0.1, 1]},
]
POINTS = {"rows": np.column_stack(awkward("far row")).tolist(), "from_file": True}


def test_the_page_evaluates_as_the_engine_does(read):
    reader, rng, ties = read(), np.random.default_rng(0), 0
    for settings in CASES:
        experiment = read_document(
            {"version": 3, "settings": settings}, OwnPoints.from_json(POINTS)
        ).experiment
        problem, rule = experiment.scene.problem, experiment.rule
        model, X, y = problem.model, problem.X, problem.y
        # Tenths make ties that plain floats would miss. The last set makes huge scores.
        weight_sets = rng.integers(-4, 5, (12, len(experiment.start))) / 10
        weight_sets[-1] *= 1e4
        for weights, got in zip(
            weight_sets, reader.evaluate(EVALUATE, [settings, POINTS, weight_sets.tolist()]), strict=True
        ):
            z, expected = (
                model.scores(weights, X),
                score(model, weights, X, y, rule, experiment.settings.threshold),
            )
            ties += np.count_nonzero(z == 0)
            assert got["z"] == pytest.approx(z, rel=1e-9, abs=1e-12)
            assert got["confusion"] == np.ravel(expected.confusion).tolist()
            assert got["loss"] == pytest.approx(expected.loss)
            assert got["auc"] == pytest.approx(metrics.roc_auc_score(y, got["z"]))
            assert got["averagePrecision"] == pytest.approx(metrics.average_precision_score(y, got["z"]))
            assert got["said"] == verdicts(model, weights, X, y, rule, experiment.settings.threshold).tolist()
            assert got["outputs"] == pytest.approx([label_of(y_hat, rule) for y_hat in rule.outputs(z, y)])
            errors = rule.errors(z, y) if rule.is_step else y - rule.outputs(z, y)
            assert got["errors"] == pytest.approx(errors, abs=1e-9)
            assert got["baseline"] == pytest.approx(baseline_loss(y, y))
            assert got["curvature"] == rule.head().curvature
            assert got["symbols"] == experiment.scene.names.weights
            if not experiment.settings.hidden:
                assert got["ownUnits"] == pytest.approx(experiment.scene.scaling.in_own_units(weights))
            slope = -penalised(
                model, weights, downhill_at(model, weights, X, y, rule) / rule.error_scale, rule
            )
            assert got["gradient"] == pytest.approx(slope, abs=1e-9)
            if not rule.is_step and abs(weights).max() < 1:
                assert got["measured"] == pytest.approx(slope, abs=1e-6)
    assert ties > 20
