"""A race between the optimizers is fair only if each has a rate that suits it."""

from dataclasses import replace

import numpy as np

from ...models.analysis.steps import Steps
from ...models.arithmetic import Floats
from ...models.engine.frames import WEIGHTS
from ...models.engine.problem import Problem
from ...models.engine.run import Run
from ...models.optimizers import OPTIMIZERS
from ...models.recommend import safe_rate
from ...models.rules import Rule
from ...models.scores import losses, penalty
from .scene import Scene

# A trial makes this many updates on at most this many points.
UPDATES, MOST_POINTS = 60, 200
FACTORS = (1, 0.5, 0.2, 0.1, 0.05, 0.02)


def rates_for_race(scene: Scene, rule: Rule, start: Floats) -> Steps[dict[str, float]]:
    """With no hidden layer, each gets the rate that does best in a short trial from this start."""
    problem, model = scene.problem, scene.problem.model
    if model.hidden or not len(problem.y):
        plain = scene.usual_rate(rule)
        return {name: optimizer.rate_for(plain) for name, optimizer in OPTIMIZERS.items()}
    sample = np.random.default_rng(0).permutation(len(problem.y))[:MOST_POINTS]
    few = replace(problem, X=problem.X[np.sort(sample)], y=problem.y[np.sort(sample)])
    spread = model.label.spread(problem.y)
    has_corner = rule.head(model.classes).curvature == np.inf
    highest = (
        spread / problem.widest_spread if has_corner else safe_rate(problem, rule, problem.widest_spread)
    )
    # The sigmoid's loss is nearly always flatter than its bound, so higher rates are worth trying.
    factors = (3, 2, *FACTORS) if rule.activation == "sigmoid" else FACTORS
    rates = {}
    for name in OPTIMIZERS:
        # Adam's steps are about η long, whatever the slope.
        top = max(spread, float(abs(start).max())) / 2 if name == "adam" else highest
        costs = {}
        for lr in (float(f"{min(top * factor, 1e6):.1g}") for factor in factors):
            costs[lr] = _mean_loss(few, start, replace(rule, optimizer=name, lr=lr))
            yield
        rates[name] = min(costs, key=costs.__getitem__)
    return rates


def _mean_loss(problem: Problem, start: Floats, rule: Rule) -> float:
    """The loss with its penalties, averaged over a whole trial, so that a quick descent scores better."""
    model, n = problem.model, len(problem.y)
    run = Run(problem, start, rule, epochs=-(-UPDATES * rule.batch_size(n) // n))
    if run.last_chunk().status == "diverged":
        return np.inf

    def loss(weights: Floats) -> float:
        return losses(model, weights, problem.X, problem.y, rule).mean() + penalty(model, weights, rule)

    # A run that ends early stays on its last frame.
    visited = run.sampled.frames[:, WEIGHTS].take(range(2, UPDATES, 3), axis=0, mode="clip")
    return float(np.mean([loss(weights) for weights in visited]))
