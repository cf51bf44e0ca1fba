"""Why a run ended short of a good fit, where that can be told, and what would mend it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ....models.arithmetic import Floats
from ....models.engine.frames import INDEX, WEIGHTS, Chunk
from ....models.engine.run import Run
from ....models.features import FEATURES
from ....models.network import HIDDEN_ACTIVATIONS
from ....models.recommend import NETWORK_BATCH, rounded_down
from ....models.scores import losses, penalty, verdicts
from ....models.starts import starting_weights
from ....models.training import train_in_batches
from ..scene import Scene
from ..settings.defaults import defaults_for

# A network is judged on at most this many points, so that the answer takes a few milliseconds.
MOST_POINTS = 400
# A rate is suspect at this many times the usual one, or as many times less.
UNUSUAL = 2.5
# Gradients vanish if the first layer's are this many times smaller than the output's.
VANISHING = 100
LARGE_INPUTS = 20
# With layers this wide, and this many of them, nearly every start solves the spiral.
AMPLE_WIDTH, AMPLE_DEPTH = 8, 3
FEW_POINTS = 20
# Where a run makes no more updates than this, a start is tried before it is advised.
QUICK_RUN, STARTS_TRIED = 500, 6


@dataclass(frozen=True)
class Remedy:
    """A new run with these settings, and without those that it `forgets`."""

    words: str
    settings: dict[str, Any]
    forgets: tuple[str, ...] = ()
    is_new_attempt: bool = False


@dataclass(frozen=True)
class Trouble:
    cause: str
    words: str
    remedies: list[Remedy] = field(default_factory=list)
    dead: list[tuple[int, int]] = field(default_factory=list)  # each such unit's depth and place
    slopes: list[float] = field(default_factory=list)  # each layer's, where they vanish


# Another model takes its own start, rate and number of epochs.
OF_THE_MODEL = ("weights", "start", "lr", "epochs")
TANH = Remedy("Use tanh", {"hidden_activation": "tanh"}, OF_THE_MODEL)
RANDOM_START = Remedy("Start from random weights", {}, ("weights", "start"))
ANOTHER_START = Remedy("Try another start", {}, ("weights", "start"), is_new_attempt=True)


def trouble_of(scene: Scene, run: Run, last: Chunk) -> Trouble | None:
    """The first cause that fits. None with as good a fit as the points allow."""
    if not ((widths := run.problem.model.hidden) and len(run.problem.y)):
        return _overshooting(run, last) if last.status == "diverged" else None
    with np.errstate(all="ignore"):
        case = _Diagnosis(scene, run, last, widths)
        if last.status == "diverged":
            trouble = case.large_inputs() or Trouble("rate", "", [case.lower_rate])
        elif not (trouble := case.missing_input()):
            if case.is_good_fit(case.weights):
                return None
            causes = [
                *(case.large_inputs, case.strong_penalty, case.high_rate, case.equal_units),
                *(case.one_line, case.dead_units, case.vanishing_slopes, case.noisy_steps),
                *(case.still_learning, case.few_updates, case.unknown),
            ]
            trouble = next(filter(None, (cause() for cause in causes)))
        return replace(trouble, remedies=[case.in_usual_batches(remedy) for remedy in trouble.remedies])


def _overshooting(run: Run, last: Chunk) -> Trouble:
    """With no hidden layer, there is a rate at which no step overshoots, even on the longest point."""
    problem, rule = run.problem, run.rule_at(last.end.visits)
    curvature = min(1, rule.head(problem.model.classes).curvature)
    rate = rounded_down(1 / (curvature * (1 + (problem.X**2).sum(axis=1).max()) + rule.l2))
    return Trouble("rate", "", [Remedy(f"Start again with η = {rate:g}", {"lr": rate})])


class _Diagnosis:
    def __init__(self, scene: Scene, run: Run, last: Chunk, widths: tuple[int, ...]) -> None:
        problem = run.problem
        self.scene, self.run, self.model, self.widths = scene, run, problem.model, widths
        self.rule, self.weights = run.rule_at(last.end.visits), last.frames[-1, WEIGHTS]
        self.frame, self.epochs = last.frames[-1, INDEX], last.end.visits / len(problem.y)
        kept = np.random.default_rng(0).permutation(len(problem.y))[:MOST_POINTS]
        self.X, self.y, self.targets = problem.X[kept], problem.y[kept], problem.targets[kept]
        self.trace = self.model.trace(self.weights, self.X)
        self.batch = self.rule.batch_size(len(problem.y))
        self.usual_batch = min(NETWORK_BATCH, len(problem.y))
        rate = self.rule.descent.rate_for(scene.usual_rate(self.rule))
        # In smaller batches, fewer points' errors cancel before each step.
        self.usual_rate = float(f"{rate * min(1, self.batch / self.usual_batch):.1g}")
        self.has_high_rate = self.rule.lr > UNUSUAL * rate

    def loss(self, weights: Floats) -> float:
        return float(losses(self.model, weights, self.X, self.y, self.rule).mean())

    def is_good_fit(self, weights: Floats, allows_noise: bool = True) -> bool:
        """With noisy labels, a fit is good if it does about as well as a nearest-neighbour guess."""
        model, label, X, y = self.model, self.model.label, self.X, self.y
        guesses = verdicts(model, weights, X, y, self.rule)
        constant = label.misfit(label.best_constant(y), y)
        distances = (X**2).sum(axis=1) - 2 * X @ X.T
        np.fill_diagonal(distances, np.inf)
        noise = min(label.misfit(y[distances.argmin(axis=1)], y), 0.7 * constant)
        # With only a few points, the nearest neighbour is no measure of the noise.
        return label.misfit(guesses, y) <= 0.06 * constant + noise * (allows_noise and len(y) >= FEW_POINTS)

    def in_usual_batches(self, remedy: Remedy) -> Remedy:
        """Adds the default batch to a remedy, since the default rates and epochs are made for that."""
        is_suited = self.batch < self.usual_batch and "lr" in remedy.settings
        if self.batch == self.usual_batch or is_suited:
            return remedy
        words = f"{remedy.words}, in batches of {NETWORK_BATCH}"
        return replace(remedy, words=words, forgets=(*remedy.forgets, "batch"))

    def random_start(self, untried: Remedy) -> Remedy:
        """The remedy with a random start that is known to work, if trying a few is quick."""
        problem, epochs = self.run.problem, self.run.epochs
        rule = replace(self.rule, batch=self.usual_batch)
        is_quick = epochs * len(problem.y) <= QUICK_RUN * self.usual_batch
        for attempt in range(STARTS_TRIED if is_quick else 0):
            run = Run(problem, starting_weights("random", problem, attempt), rule, epochs)
            if self.is_good_fit(run.last_chunk().frames[-1, WEIGHTS]):
                return replace(untried, settings={"attempt": attempt}, is_new_attempt=False)
        return untried

    def missing_input(self) -> Trouble | None:
        features = self.scene.features
        read = " ".join(features)
        missing = [name for name in ("x1", "x2") if name not in read]
        if not (features and missing) or self.scene.dataset.has_one_column:
            return None
        if self.is_good_fit(self.weights, allows_noise=False):
            return None
        symbols = " and ".join(FEATURES[name].symbol for name in missing)
        wanted = [name for name in FEATURES if name in (*features, *missing)]
        words = f"The network cannot see {symbols}, which is not among its features."
        return Trouble("missing", words, [Remedy(f"Give it {symbols}", {"features": wanted}, OF_THE_MODEL)])

    @cached_property
    def lower_rate(self) -> Remedy:
        is_high = self.rule.lr > UNUSUAL * self.usual_rate
        rate = self.usual_rate if is_high else max(float(f"{self.rule.lr / 10:.1g}"), 1e-300)
        return Remedy(f"Start again with η = {rate:g}", {"lr": rate})

    @cached_property
    def better_network(self) -> list[Remedy]:
        """Empty if it is large enough already. Layers of sigmoids hardly learn, so they give way to tanh."""
        hidden, is_kept = self.widths, self.model.hidden_activation in ("tanh", "relu")
        units = max(AMPLE_WIDTH, *hidden)
        depth = max(1 if len(self.y) < FEW_POINTS else AMPLE_DEPTH, len(hidden))
        if min(hidden) >= AMPLE_WIDTH and depth == len(hidden):
            return [] if is_kept else [TANH]
        layers = f"{depth} layers of " if depth > 1 else ""
        settings = {"hidden": [units] * depth if depth > 1 else units} | ({} if is_kept else TANH.settings)
        return [Remedy(f"Use {layers}{units} {'' if is_kept else 'tanh '}units", settings, OF_THE_MODEL)]

    def large_inputs(self) -> Trouble | None:
        size = float(np.sqrt((np.column_stack([self.X, self.targets]) ** 2).mean(axis=0)).max())
        if self.scene.is_standardized or size < LARGE_INPUTS:
            return None
        remedy = Remedy("Standardize them", {"standardize": "on"}, OF_THE_MODEL)
        return Trouble("inputs", "The data holds large numbers, so every step overshoots.", [remedy])

    def strong_penalty(self) -> Trouble | None:
        """The penalty is to blame if it is a tenth of the loss or more, or has shrunk the weights."""
        start, end = (abs(weights[~self.model.is_bias]) for weights in (self.run.start, self.weights))
        is_large = penalty(self.model, self.weights, self.rule) > 0.1 * self.loss(self.weights)
        if not (self.rule.penalties and (is_large or end.sum() < start.sum())):
            return None
        remedy = Remedy("Take the penalty away", {}, tuple(self.rule.penalties))
        return Trouble("penalty", "The penalty keeps the weights too small to fit the points.", [remedy])

    def high_rate(self) -> Trouble | None:
        if not self.has_high_rate:
            return None
        updates = train_in_batches(self.model, self.weights, self.X, self.targets, self.rule)
        after = [self.loss(self.weights), *(self.loss(np.array(new)) for _, new in islice(updates, 10))]
        earlier = [self.loss(frame[WEIGHTS]) for frame in self.run.sampled.frames[-5:]]
        slope = HIDDEN_ACTIVATIONS[self.model.hidden_activation].slope
        if self._dead:
            words = f"The rate is too high: it has left {len(self._dead)} of the ReLUs at 0 for every point."
        elif max(np.diff(after).max(), np.diff(earlier).max(initial=0)) > 0.03 * after[0]:
            words = "The rate is too high: the steps overshoot, and the loss jumps up and down."
        elif any(np.mean(slope(h) < 0.01) > 0.9 for h in self.trace.values[1:]) and not self.scene.is_gate:
            words = "The rate is too high: it has thrown the units to where their curves are flat."
        else:
            return None
        return Trouble("rate", words, [self.lower_rate], self._dead)

    def equal_units(self) -> Trouble | None:
        pairs = zip(self.model.layers(self.run.start), self.model.layers(self.weights), strict=True)
        hidden = [np.hstack(pair) for pair in pairs][:-1]
        if not any(len(units) > 1 and np.allclose(units, units[0], atol=1e-6) for units in hidden):
            return None
        words = "The units of a layer started equal, so they get equal updates and stay one unit."
        return Trouble("equal", words, [self.random_start(RANDOM_START)])

    def one_line(self) -> Trouble | None:
        if self.model.hidden_activation == "linear":
            words = "Linear layers add up to one linear layer, so they draw nothing that it could not."
            return Trouble("linear", words, [TANH])
        if self.widths[0] == 1 and self.model.sizes[0] > 1:
            words = "A first layer of one unit is still one line."
            return Trouble("narrow", words, self.better_network)
        return None

    @cached_property
    def _dead(self) -> list[tuple[int, int]]:
        """The ReLUs that no point turns on, if they are a third of some layer."""
        if self.model.hidden_activation != "relu":
            return []
        layers = [~h.any(axis=0) for h in self.model.trace(self.weights, self.run.problem.X).values[1:]]
        dead = [(depth, int(unit)) for depth, marks in enumerate(layers) for unit in np.flatnonzero(marks)]
        return dead if any(marks.mean() >= 1 / 3 for marks in layers) else []

    def dead_units(self) -> Trouble | None:
        if not self._dead:
            return None
        some = f"{len(self._dead)} of the {sum(self.widths)} ReLUs {'is' if len(self._dead) == 1 else 'are'}"
        words = f"{some} dead: at 0 for every point, there is no slope to learn by."
        return Trouble("dead", words, self.better_network or [TANH], self._dead)

    def vanishing_slopes(self) -> Trouble | None:
        """A layer's slope is the mean size of its weights' slopes, point by point."""
        errors = self.rule.errors(self.trace.scores, self.targets, self.model.classes)
        layers = zip(self.model.unit_errors(self.trace, errors), self.trace.values, strict=True)
        sizes = [(abs(deltas).mean(axis=1) * abs(inputs).mean(axis=1)).mean() for deltas, inputs in layers]
        if self.model.hidden_activation != "sigmoid" or not VANISHING * sizes[0] < sizes[-1]:
            return None
        slopes = [float(f"{size:.1g}") for size in sizes]
        first, last = (np.format_float_positional(slopes[end], trim="-") for end in (0, -1))
        words = f"The slopes vanish on the way back, from {last} at the output to {first} in the first layer."
        return Trouble("vanishing", words, self.better_network, slopes=slopes)

    def still_learning(self) -> Trouble | None:
        if UNUSUAL * self.rule.lr < self.usual_rate:
            remedy = Remedy(f"Start again with η = {self.usual_rate:g}", {"lr": self.usual_rate})
            return Trouble("slow", "The rate is low, so it learns slowly.", [remedy])
        if 2 * self.epochs < defaults_for({"hidden": 1}, self.scene.dataset)["epochs"]:
            return Trouble("unfinished", "That is few for a network, so it may need more epochs.")
        frames = self.run.sampled.frames
        earlier = frames[frames[:, INDEX] <= 0.75 * self.frame][-5:]
        if self.loss(self.weights) > 0.96 * min(self.loss(frame[WEIGHTS]) for frame in earlier):
            return None
        return Trouble("unfinished", "The loss is still falling, so it needs more epochs.")

    def noisy_steps(self) -> Trouble | None:
        is_noisy = self.batch < self.usual_batch and self.rule.lr >= 2 * UNUSUAL * self.usual_rate
        if self.scene.is_gate or not is_noisy:
            return None
        words = f"The rate is too high for batches of {self.batch}: each update undoes the last."
        return Trouble("rate", words, [self.lower_rate])

    def few_updates(self) -> Trouble | None:
        if self.batch < UNUSUAL * self.usual_batch:
            return None
        words = f"With {self.batch:,} points in each update, an epoch makes too few updates."
        return Trouble("batch", words, [Remedy("Start again", {})])

    def unknown(self) -> Trouble:
        if self.scene.is_gate:
            words = "From some starts, a small hidden layer gets stuck like this."
        else:
            other = " or another network" if self.better_network else ""
            words = f"It may be stuck: another start{other} may do better."
        remedies = [self.random_start(ANOTHER_START), *self.better_network]
        return Trouble("unknown", words, remedies if self.scene.is_gate else remedies[::-1])
