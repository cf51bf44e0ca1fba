"""Runs to play: a real experiment's, with as many weights as a test wants."""

import numpy as np

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.models.engine.problem import Problem
from perceptron_lab.models.engine.run import Run
from perceptron_lab.models.network import Network


def experiment_of(settings, edits=None, weights=None):
    """With `weights`, one neuron learns from random inputs, one fewer than that."""
    experiment = Experiment(settings, edits=edits)
    if weights:
        narrow, y = experiment.new_run, experiment.scene.problem.y
        X = np.random.default_rng(0).normal(size=(len(y), weights - 1)) / weights
        problem = Problem(Network.of(weights - 1), X, y)

        def new_run(changes=None):
            run = narrow(changes)
            return Run(problem, np.zeros(weights), run.edits[0].rule, run.epochs)

        experiment.new_run = new_run
    return experiment


def whole_run(run):
    """Every frame, and every point visited."""
    chunks = list(run.chunks())
    frames = np.vstack([chunks[0].frames[:1], *(chunk.frames[1:] for chunk in chunks)])
    return frames, np.concatenate([chunk.visited for chunk in chunks])
