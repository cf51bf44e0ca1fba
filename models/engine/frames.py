"""The record of a run.

A frame is the start, an update or a hand edit. It is one row of numbers, in the columns below.
"""

from dataclasses import dataclass, field

import numpy as np

from ..arithmetic import Floats
from .problem import Indices

INDEX = 0  # the frame's number in the run
VISITS = 1  # points visited so far
UPDATES = 2  # updates made so far
SIZE = 3  # points in this update; 0 for the start and for a hand edit
WEIGHTS = slice(4, None)

FEWEST_SAMPLES, NUMBERS_IN_SAMPLES = 32, 250_000


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """All that is needed to resume a run: its latest frame, the visits made, and the optimizer's memory."""

    frame: Floats
    visits: int
    memory: Floats = field(default_factory=lambda: np.zeros(0))

    def reaches(self, frame: int, visit: int) -> bool:
        return self.frame[INDEX] >= frame and self.visits >= visit


@dataclass(frozen=True, eq=False)
class Chunk:
    """Consecutive frames of a run. Its first row repeats the latest frame before it."""

    frames: Floats
    first_visit: int
    visited: Indices
    status: str | None  # set where the run ends
    memory: Floats  # the optimizer's, after each frame. Its rows are empty if the run never has any

    @property
    def start(self) -> Checkpoint:
        return Checkpoint(self.frames[0].copy(), self.first_visit, self.memory[0].copy())

    @property
    def end(self) -> Checkpoint:
        return Checkpoint(
            self.frames[-1].copy(), self.first_visit + len(self.visited), self.memory[-1].copy()
        )


class SampledFrames:
    """Evenly spaced frames of a run of any length, in bounded memory."""

    def __init__(self, frames: Floats, stride: int = 1, limit: int = 512) -> None:
        self.frames, self.stride = frames, stride
        self.limit = min(limit, max(FEWEST_SAMPLES, NUMBERS_IN_SAMPLES // frames.shape[1]))

    def extend(self, frames: Floats) -> None:
        index = frames[:, INDEX]
        new = frames[(index > self.frames[-1, INDEX]) & (index % self.stride == 0)]
        if len(new):
            self.frames = np.concatenate([self.frames, new])
        while len(self.frames) > self.limit:
            self.stride *= 2
            self.frames = self.frames[self.frames[:, INDEX] % self.stride == 0]

    def up_to(self, frame: float) -> "SampledFrames":
        return SampledFrames(self.frames[self.frames[:, INDEX] <= frame], self.stride, self.limit)
