"""A run: a pure function of the points, the start, the rule and the edits, computed a chunk at a time."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from typing import Self

import numpy as np

from ..arithmetic import Floats
from ..rules import Rule
from ..training import Rows
from .frames import INDEX, SIZE, UPDATES, VISITS, WEIGHTS, Checkpoint, Chunk, SampledFrames
from .problem import Indices, Problem
from .stopping import Stopping
from .threads import one_thread

MAX_CHECKPOINTS = 512
# A large model keeps fewer, which hold about this many numbers.
NUMBERS_IN_CHECKPOINTS = 500_000
# A run has diverged once its weights are this many times larger than its start and its largest update.
RUNAWAY = 1e9

# A chunk is about a millisecond or two of work, so that a long run never keeps other people waiting.
# Costs are rough microseconds. They only place the cuts, and never change a result.
CHUNK_COST = 1500
CALL_COST = 15
TEXTBOOK_COST = (0.3, 0.8)  # of a visit, and of an update
ONE_LAYER_COST = (1.2, 8.0)  # of an update by one point, for one unit and for several
LAYER_COST = 15.0  # of any other update, for each layer and once more
WEIGHT_COST = (0.0005, 0.004)  # of a visit and of an update, for each weight
# A few seconds of work: the most for a job that takes a run in one go, as an export or a lesson does.
MOST_CHUNKS_IN_A_JOB = 2000


@dataclass(frozen=True)
class Edit:
    """From this visit on, `rule` holds. With `weights`, the run goes on from those."""

    visit: int
    rule: Rule
    weights: tuple[float, ...] | None = None
    carry_on: bool = False  # do not stop for a cycle


class Run:
    def __init__(
        self,
        problem: Problem,
        start: Floats,
        rule: Rule,
        epochs: int,
        edits: Sequence[Edit] = (),
        memory: Floats | None = None,
    ) -> None:
        self.problem, self.start, self.epochs = problem, start, epochs
        self.edits = [Edit(0, rule), *edits]
        self._edit_visits = [edit.visit for edit in self.edits]
        last = self.edits[-1]
        self.stopping = Stopping(problem, last.rule, epochs, stop_at_cycle=not last.carry_on)

        self.memory_size = max(len(edit.rule.descent.empty_memory(len(start))) for edit in self.edits)
        self._stored: Checkpoint | None = None

        first_frame = np.concatenate([np.zeros(WEIGHTS.start), start])
        self.sampled = SampledFrames(first_frame[None])
        self._most_checkpoints = min(
            MAX_CHECKPOINTS, max(32, NUMBERS_IN_CHECKPOINTS // (len(start) + self.memory_size))
        )
        self._checkpoints = [Checkpoint(first_frame, 0, np.zeros(0) if memory is None else memory)]
        self._checkpoint_gap = 1
        self._latest = self._checkpoints[0]

        chosen = max(np.abs(edit.weights or start).max() for edit in self.edits)
        nudge = max(edit.rule.lr for edit in self.edits) * max(
            problem.X.max(initial=1.0), -problem.X.min(initial=0.0)
        )
        target = abs(problem.targets).max(initial=1.0)
        self._largest_weight = RUNAWAY * (1 + chosen + nudge) * target

    def rule_at(self, visit: int) -> Rule:
        """The rule in force once this many visits are made."""
        return self.edits[bisect_right(self._edit_visits, visit) - 1].rule

    @property
    def last_visit(self) -> int:
        """No run goes past the first epoch limit that follows its last edit."""
        limit = self.epochs * max(1, len(self.problem.y))
        return (self.edits[-1].visit // limit + 1) * limit

    def through(self, stored: Checkpoint | None) -> Self:
        """Make the run reach this stored frame, even if rounding on this computer leads elsewhere."""
        self._stored = stored
        return self

    def chunks(self, frame: int = 0, visit: int = 0, known: Iterable[Checkpoint] = ()) -> Iterator[Chunk]:
        """The run to its end, from the last checkpoint, its own or `known`, before this frame or visit."""
        known = (*filter(None, [self._stored]), *self._checkpoints, self._latest, *known)
        earlier = [one for one in known if not one.reaches(frame, visit)]
        origin = max(earlier, key=lambda one: one.visits, default=self._checkpoints[0])
        while True:
            with np.errstate(over="ignore", invalid="ignore"), one_thread():
                chunk = self._cut_where_diverged(self._compute(origin))
            self.sampled.extend(chunk.frames)
            if chunk.status is None:
                origin = chunk.end
                self._remember(origin)
            yield chunk
            if chunk.status is not None:
                return

    def last_chunk(self) -> Chunk:
        return deque(self.chunks(), maxlen=1)[0]

    def resume_from(self, other: "Run") -> None:
        """Reuse the checkpoints of another run of this problem, up to where their edits differ."""
        if other.problem is not self.problem or not np.array_equal(other.start, self.start):
            return
        pairs = zip_longest(self.edits, other.edits)
        differences = [edit.visit for pair in pairs if pair[0] != pair[1] for edit in pair if edit]
        stored = [run._stored for run in (self, other) if run._stored]
        if not (len(stored) == 2 and np.array_equal(stored[0].frame, stored[1].frame)):
            differences += [max(0, one.visits - 1) for one in stored]
        shared_visits = min([*differences, self.edits[-1].visit])
        self._checkpoints = [one for one in other._checkpoints if one.visits <= shared_visits]
        self._checkpoint_gap = other._checkpoint_gap
        self.sampled = other.sampled.up_to(self._checkpoints[-1].frame[INDEX])

    def _remember(self, checkpoint: Checkpoint) -> None:
        self._latest = checkpoint
        if checkpoint.visits >= self._checkpoints[-1].visits + self._checkpoint_gap:
            self._checkpoints.append(checkpoint)
        if len(self._checkpoints) > self._most_checkpoints:
            self._checkpoints = self._checkpoints[::2]
            self._checkpoint_gap = checkpoint.visits // len(self._checkpoints)

    def _compute(self, origin: Checkpoint) -> Chunk:
        """One chunk. It never crosses an edit, so one rule holds throughout."""
        problem, n, visits = self.problem, len(self.problem.y), origin.visits
        following = bisect_right(self._edit_visits, visits)
        edit = self.edits[following - 1]
        next_edit = self._edit_visits[following] if following < len(self.edits) else None
        rule = edit.rule

        opening, memories = [origin.frame], [_padded(origin.memory, self.memory_size)]
        memory = rule.descent.empty_memory(len(self.start))
        is_at_edit = edit.visit == visits and not _is_hand_edit(origin)
        if is_at_edit and edit.weights is not None:
            counts = [origin.frame[INDEX] + 1, visits, origin.frame[UPDATES], 0]
            opening.append(np.array([*counts, *edit.weights]))
            memories.append(np.zeros(self.memory_size))
        # A hand edit or another optimizer clears the memory.
        if not (is_at_edit and rule.descent is not self.rule_at(max(0, visits - 1)).descent):
            memory = memories[-1][: len(memory)]
        weights = opening[-1][WEIGHTS]
        last_change = int(opening[-1][VISITS])
        stored = self._stored if self._stored and self._stored.visits > visits else None
        cut = min(next_edit or math.inf, stored.visits if stored else math.inf)

        visit_cost, update_cost = _costs(problem, rule)
        batch = rule.batch_size(n)
        # The step passes over most points, so calls sized for the worst case would be too short.
        least_budget = CHUNK_COST / 2 if rule.waits_for_mistakes else 0
        update_visits: list[int] = []
        update_weights: list[Rows] = []
        update_memories: list[Floats] = []
        visited: list[Indices] = []
        cost, status = 0.0, None if n else "converged"
        if origin is self._stored and n and visits % n == 0 and next_edit is None and visits > edit.visit:
            status = self.stopping.end_epoch(visits // n, weights, updated=True)
        while status is None and cost < CHUNK_COST and visits != cut:
            if visits % n == 0 and next_edit is None:
                self.stopping.begin_epoch(visits // n, weights)
            budget = max(CHUNK_COST - cost, least_budget)
            affordable = batch * (1 + int(budget / (update_cost + batch * visit_cost)))
            stop = int(min(visits + affordable, visits - visits % n + n, cut))
            visited.append(problem.visited(rule, visits, stop))
            (made_at, new_weights), new_memories = problem.train(weights, memory, visited[-1], rule)
            if len(memory):
                update_memories += new_memories
                memory = new_memories[-1]
            if made_at:
                update_visits += [visits + offset for offset in made_at]
                update_weights.append(new_weights)
                last_change, weights = update_visits[-1], new_weights[-1]
            cost += CALL_COST + visit_cost * (stop - visits) + update_cost * len(made_at)
            visits = stop
            if visits % n == 0 and next_edit is None:
                status = self.stopping.end_epoch(visits // n, weights, updated=last_change > visits - n)

        frames = _frames(opening, update_visits, update_weights)
        updates = frames[len(opening) :]
        updates[:, SIZE] = _batch_sizes(updates[:, VISITS], batch, n, edit.visit)
        points = np.concatenate(visited) if visited else np.arange(0)
        memory_rows = np.zeros((len(frames), self.memory_size))
        memory_rows[: len(opening)] = memories
        if update_memories:
            memory_rows[len(opening) :, : len(memory)] = update_memories
        if stored and frames[-1, INDEX] == stored.frame[INDEX]:
            frames[-1], memory_rows[-1] = stored.frame, _padded(stored.memory, self.memory_size)
        return Chunk(frames, origin.visits, points, status, memory_rows)

    def _cut_where_diverged(self, chunk: Chunk) -> Chunk:
        weights, largest = chunk.frames[:, WEIGHTS], self._largest_weight
        if -largest <= weights.min() and weights.max() <= largest:
            return chunk
        frames = chunk.frames[: np.argmin((abs(weights) <= largest).all(axis=1))]
        visits_kept = max(0, int(frames[-1, VISITS]) - chunk.first_visit)
        return Chunk(
            frames, chunk.first_visit, chunk.visited[:visits_kept], "diverged", chunk.memory[: len(frames)]
        )


def _is_hand_edit(at: Checkpoint) -> bool:
    """Whether the checkpoint already includes the hand edit at its visit, which must not be made twice."""
    return at.frame[INDEX] > 0 and not at.frame[SIZE] and at.frame[VISITS] == at.visits


def _padded(memory: Floats, size: int) -> Floats:
    return np.concatenate([memory, np.zeros(size)])[:size]


def _costs(problem: Problem, rule: Rule) -> tuple[float, float]:
    """The cost of a visit, and that of an update."""
    if problem.is_textbook_case(rule):
        return TEXTBOOK_COST
    model = problem.model
    is_lean = problem.is_one_layer_case(rule)
    calls = ONE_LAYER_COST[model.sizes[-1] > 1] if is_lean else LAYER_COST * len(model.sizes)
    return 0.05 + WEIGHT_COST[0] * model.size, calls + WEIGHT_COST[1] * model.size


def _frames(opening: list[Floats], visits: list[int], weights: list[Rows]) -> Floats:
    """The opening frames, and then one for each update."""
    frames = np.empty((len(opening) + len(visits), len(opening[0])))
    frames[: len(opening)] = opening
    updates, counted = frames[len(opening) :], np.arange(1, len(visits) + 1)
    updates[:, INDEX] = opening[-1][INDEX] + counted
    updates[:, UPDATES] = opening[-1][UPDATES] + counted
    updates[:, VISITS] = np.fromiter(visits, np.int64, len(visits))
    for end, rows in zip(accumulate(map(len, weights)), weights, strict=True):
        updates[end - len(rows) : end, WEIGHTS] = rows
    return frames


def _batch_sizes(ends: Floats, batch: int, n: int, edit_visit: int) -> Floats | int:
    """Batches count from the epoch's start or the edit, whichever is later. An epoch's last may be short."""
    if batch == 1:
        return 1
    counted_from = np.maximum((ends - 1) // n * n, edit_visit)
    return (ends - counted_from - 1) % batch + 1
