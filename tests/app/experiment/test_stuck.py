"""A stuck network is given its true cause, and following the advice mends it."""

import pytest

from perceptron_lab.app.experiment.document.changes import START, restart
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.settings.parameters import MAX_LAYERS, MAX_UNITS
from perceptron_lab.app.experiment.wording.endings import ending_of
from perceptron_lab.app.lessons import built_in_lessons
from perceptron_lab.models.engine.frames import WEIGHTS
from perceptron_lab.models.network import HIDDEN_ACTIVATIONS
from perceptron_lab.models.scores import fit, score

RELU, SIGMOID = {"hidden_activation": "relu"}, {"hidden_activation": "sigmoid"}
# A few points keep each run short.
CIRCLE, XOR = {"dataset": "circle", "n": 40}, {"dataset": "xor"}


class Outcome:
    def __init__(self, settings):
        self.settings, experiment = settings, Experiment(settings)
        assert not experiment.problems
        self.run = experiment.new_run()
        last = self.run.last_chunk()
        self.ending, self.weights = ending_of(experiment.scene, self.run, last), last.frames[-1, WEIGHTS]
        self.trouble, self.rule = self.ending.trouble, experiment.rule

    @property
    def is_good(self):
        model, X, y = self.run.problem.model, self.run.problem.X, self.run.problem.y
        if not model.classes:
            return fit(model.scores(self.weights, X), y).r2 > 0.7
        return score(model, self.weights, X, y, self.rule).accuracy >= 0.95

    def settings_after(self, remedy):
        doc = {"settings": self.settings, "edits": [], "moment": START, "view": {}}
        attempt = {"attempt": self.settings.get("attempt", 0) + 1} if remedy.is_new_attempt else {}
        return restart(doc, remedy.settings | attempt, remedy.forgets)["settings"]


CASES = [
    ("rate", "jumps up and down", CIRCLE | {"hidden": 4, "lr": 50}),
    ("rate", "ReLUs at 0", CIRCLE | RELU | {"hidden": [8, 8], "lr": 5}),
    ("rate", "Diverged", XOR | RELU | {"hidden": [8, 8], "lr": 1000}),
    ("rate", "Diverged", {"dataset": "flippers", "train_size": 40, "hidden": 4, "lr": 5}),
    ("rate", "too high", {"dataset": "species", "hidden": 4, "lr": 100, "epochs": 30}),
    ("equal", "started equal", CIRCLE | {"hidden": 4, "start": "zero"}),
    ("equal", "started equal", XOR | {"hidden": 4, "weights": [0.5] * 17}),
    ("linear", "one linear layer", CIRCLE | {"hidden": [4, 4], "hidden_activation": "linear"}),
    ("narrow", "one line", XOR | {"hidden": 1}),
    ("dead", "ReLUs are dead", XOR | RELU | {"hidden": [2, 2, 2]}),
    ("vanishing", "slopes vanish", CIRCLE | SIGMOID | {"hidden": [8] * 6}),
    ("vanishing", "slopes vanish", XOR | SIGMOID | {"hidden": [3] * 5}),
    ("penalty", "penalty", CIRCLE | {"hidden": 4, "l2": 0.5}),
    ("penalty", "penalty", XOR | {"hidden": 4, "l1": 0.1}),
    ("slow", "rate is low", CIRCLE | {"hidden": 4, "lr": 0.001}),
    ("inputs", "large numbers", {"dataset": "penguins", "train_size": 40, "hidden": 4, "standardize": "off"}),
    ("unknown", "gets stuck", XOR | {"hidden": 2, "lr": 1}),
    ("missing", "cannot see x₂", XOR | {"hidden": 4, "features": ["x1"]}),
    ("equal", "started equal", XOR | {"hidden": 2, "start": "zero"}),
]


@pytest.mark.parametrize(("cause", "words", "settings"), CASES)
def test_the_cause_is_named_and_every_remedy_mends_it(cause, words, settings):
    stuck = Outcome(settings)
    assert (stuck.trouble.cause, stuck.is_good) == (cause, False)
    assert words in stuck.ending.words and stuck.trouble.remedies
    for remedy in stuck.trouble.remedies:
        assert Outcome(stuck.settings_after(remedy)).is_good, remedy.words


@pytest.mark.parametrize("batch", [1, "all"])
@pytest.mark.parametrize("settings", [settings for *_, settings in CASES], ids=str)
def test_the_remedies_work_at_other_batch_sizes_too(settings, batch):
    is_long = batch == 1 and settings["dataset"] != "xor"
    stuck = Outcome(settings | {"batch": batch} | ({"epochs": 30} if is_long else {}))
    # Some of them come right in this batch, or as near to right as overlapping classes allow.
    assert stuck.trouble or stuck.is_good or settings["dataset"] == "species"
    stuck.settings = settings | {"batch": batch}
    for remedy in stuck.trouble.remedies if stuck.trouble else []:
        assert Outcome(stuck.settings_after(remedy)).is_good, remedy.words


@pytest.mark.slow
@pytest.mark.parametrize(("batch", "cause"), [(1, "rate"), ("all", "batch")])
def test_the_spiral_in_unusual_batches(batch, cause):
    stuck = Outcome({"dataset": "spiral", "hidden": [8, 8, 8], "batch": batch})
    assert stuck.trouble.cause == cause
    assert Outcome(stuck.settings_after(stuck.trouble.remedies[0])).is_good


@pytest.mark.parametrize(
    "short", [{"epochs": 20}, {"dataset": "moons", "n": 100, "epochs": 250, "batch": "all", "lr": 0.3}]
)
def test_a_run_that_was_only_cut_short_is_told_to_go_on(short):
    short = CIRCLE | {"hidden": 4} | short
    assert Outcome(short).trouble.cause == "unfinished"
    assert Outcome(short | {"epochs": 10 * short["epochs"]}).is_good


@pytest.mark.parametrize("dataset", ["blobs", "noisy-labels", "flippers"])
def test_points_that_no_model_could_fit_are_no_trouble(dataset):
    assert Outcome({"dataset": dataset, "hidden": 4, "epochs": 20}).trouble is None


@pytest.mark.parametrize("activation", HIDDEN_ACTIVATIONS)
@pytest.mark.parametrize("hidden", [1, MAX_UNITS, [1] * MAX_LAYERS, [MAX_UNITS] * MAX_LAYERS])
def test_advice_can_always_be_followed_and_changes_the_run(hidden, activation):
    settings = {"dataset": "spiral", "hidden": hidden, "hidden_activation": activation, "epochs": 1}
    stuck = Outcome(settings)
    for remedy in stuck.trouble.remedies:
        assert list(Outcome(stuck.settings_after(remedy) | {"epochs": 1}).weights) != list(stuck.weights)


def test_dead_units_are_those_that_no_point_turns_on():
    weights = [1, 1, 0, -1, -1, -1, 1, 0, -1, 1, 1, 1, 0]
    assert Outcome(XOR | RELU | {"hidden": 3, "weights": weights}).trouble.dead == [(0, 1), (0, 2)]


def test_the_slopes_of_the_lessons_sigmoids_shrink_at_every_layer_back():
    card = built_in_lessons()["going-deeper"].cards[6]
    slopes = Outcome(card["settings"]).trouble.slopes
    assert len(slopes) == 7 and slopes[1:] == sorted(slopes[1:]) and 1000 * slopes[0] < slopes[-1]
