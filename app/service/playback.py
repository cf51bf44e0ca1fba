"""One page's run, served a turn at a time. No request works for long: the browser asks again."""

import asyncio
import os
import time
from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from typing import Any

from ...models.engine.frames import INDEX, Checkpoint, Chunk
from ...models.engine.pocket import Pocket
from ...models.engine.run import Run
from ..experiment.experiment import Experiment
from ..experiment.settings.parameters import InputError
from ..experiment.settings.settings import RULE_SETTINGS
from ..experiment.wording import worksheet
from .jobs import StaleRequest, TurnQueue
from .shared import Shared, experiment_key, key_of
from .wire import FrameRange, bytes_to_choose_from, packed_size, range_json, sampled_json, thinned

MAX_ROWS = 400
MAX_TWINS = 8
# Points that the pocket scores between two pauses.
POCKET_STEP = 40_000
# The latest replies' checkpoints are kept, so that a pause can recompute the frames on screen quickly.
MOST_RECENT, BYTES_IN_RECENT = 24, 2_000_000


class RunReader:
    """One page's place in a shared run. It keeps recent checkpoints, since the run's own lie far apart."""

    def __init__(self, run: Run, key: str) -> None:
        self.run, self.key = run, key
        self.reached = Checkpoint(run.sampled.frames[0], 0)
        affordable = 1 + BYTES_IN_RECENT // (2 * self.reached.frame.nbytes)
        self._recent: deque[list[Checkpoint]] = deque(maxlen=min(MOST_RECENT, affordable))

    def read(self, frame: int, visit: int, count: int, size: float, into: list[Chunk]) -> Iterator[None]:
        """Steps that gather the chunks from this place on, until they hold `count` frames or `size` bytes."""
        known = list(chain(*self._recent))
        self._recent.append(latest := [])
        for chunk in self.run.chunks(frame, visit + 1, known):
            self.reached = chunk.end
            # The next request starts inside this chunk if the reply is cut short, and otherwise at its end.
            latest[:] = [chunk.start]
            latest += [] if chunk.status else [self.reached]
            if chunk.status or self.reached.reaches(frame, visit + 1):
                into.append(chunk)
                size -= packed_size(self.run, chunk)
                made = chunk.frames[-1, INDEX] - max(frame, into[0].frames[0, INDEX])
                if chunk.status or made >= count or size < 0:
                    return
            yield

    def share_done(self, frame: int, visit: int) -> float:
        """How far it is on the way to this place, or to the epoch limit if that comes first."""
        reached = self.reached
        to_place = min((reached.frame[INDEX] + 1) / (frame + 1), (reached.visits + 1) / (visit + 1))
        return min(1.0, float(max(to_place, reached.visits / self.run.last_visit)))


class Playback:
    def __init__(
        self,
        experiment: Experiment,
        previous: "Playback | None" = None,
        shared: Shared | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> None:
        self._shared = shared = shared or Shared()
        # A run can be resumed only on the very scene that it began on, so equal scenes become one.
        experiment.scene = shared.scenes.setdefault(experiment.scene.id, experiment.scene)
        self.id, self.key = os.urandom(8).hex(), experiment_key(experiment, checkpoint)
        self.experiment, self.is_wanted = experiment, True
        self._checkpoint = checkpoint
        self._twins: dict[str, RunReader] = {}
        self._pocket: Pocket | None = None  # keeps the shared one alive
        # Requests that did not finish in one turn. The page will repeat them.
        self._unfinished: deque[str] = deque(maxlen=MAX_TWINS)
        self._one_prefetch_at_a_time = asyncio.Lock()  # so twins share their page's turns
        self._own = self._shared_run(self.key, previous and previous._own)
        # A run's samples grow only at their end, so the frames before and after a checkpoint are two runs.
        self._onward: RunReader | None = None
        if checkpoint:
            self._onward = self._shared_run(key_of(self.key, "onward"), previous and previous._onward)

    def _shared_run(self, key: str, previous: RunReader | None) -> RunReader:
        run = self.experiment.new_run().through(self._checkpoint)
        if previous:
            run.resume_from(previous.run)
        return RunReader(self._shared.runs.setdefault(key, run), key)

    def _run_from(self, frame: int, visit: int) -> RunReader:
        is_past_it = self._checkpoint and not self._checkpoint.reaches(frame, visit + 1)
        return self._onward if self._onward and is_past_it else self._own

    async def frames(
        self,
        frame: int,
        visit: int,
        count: int,
        sampled_after: int = -1,
        twin: dict[str, Any] | None = None,
        speed: float | None = None,
    ) -> dict[str, Any]:
        """About `count` frames from this place on, or the "progress" if the engine has yet to get there.

        With a `speed`, nobody is waiting for them yet, and only those that will be painted at that many
        frames a second are sent: all of them at 0.
        """
        source = self._twin(twin) if twin else self._run_from(frame, visit)
        run, asked_at = source.run, time.perf_counter()

        async def compute() -> dict[str, Any] | None:
            chunks: list[Chunk] = []
            size = bytes_to_choose_from(speed or 0, source.reached.frame.nbytes)
            steps = source.read(frame, visit, count, size, chunks)
            if speed is None:
                await self._take_priority_turn(steps, key_of(source.key, frame, visit))
            else:
                await self._take_turn(steps, self._shared.jobs.prefetching)
            if not chunks:
                return None
            whole = FrameRange.of(run, chunks, frame, visit)
            *earlier, last = thinned(whole, count, speed or 0, time.perf_counter() - asked_at)
            reply = range_json(self.experiment.scene, run, last, sampled_after)
            return reply | {"earlier": [part.to_json() for part in earlier]}

        key = key_of(source.key, frame, visit, count, sampled_after, speed)
        async with nullcontext() if speed is None else self._one_prefetch_at_a_time:
            return await self._shared.frames.get(key, compute) or {
                "progress": source.share_done(frame, visit),
                **sampled_json(run, sampled_after, source.reached.frame[INDEX]),
            }

    async def _take_priority_turn(self, steps: Iterator[None], request: str) -> None:
        """A request that a person waits for goes first for one turn. If it needs more, it queues."""
        is_far, is_finished = request in self._unfinished, False

        def all_steps() -> Iterator[None]:
            nonlocal is_finished
            yield from steps
            is_finished = True

        await self._take_turn(all_steps(), self._shared.jobs.far_seeks if is_far else None)
        if is_finished and request in self._unfinished:
            self._unfinished.remove(request)
        elif not (is_finished or is_far):
            self._unfinished.append(request)

    async def _take_turn(self, steps: Iterator[None], queue: TurnQueue | None) -> None:
        def unless_stale() -> Iterator[None]:
            if not self.is_wanted:
                raise StaleRequest
            yield from steps

        await self._shared.jobs.take_turn(unless_stale(), queue)

    def _twin(self, changes: Any) -> RunReader:
        """The same run, with these settings of the rule changed. Only the latest few are kept."""
        key, runs = key_of(self.key, changes), self._shared.runs
        twin = self._twins.pop(key, None)
        if twin is None:
            run = runs[key] = runs.get(key) or self.experiment.new_run(self._read_changes(changes))
            twin = RunReader(run, key)
        self._twins[key] = twin
        if len(self._twins) > MAX_TWINS:
            del self._twins[next(iter(self._twins))]
        return twin

    def _read_changes(self, changes: Any) -> dict[str, Any]:
        if not isinstance(changes, dict) or not changes.keys() <= set(RULE_SETTINGS):
            raise InputError(f"A run to compare with may change only {', '.join(RULE_SETTINGS)}.")
        chosen, problems = self.experiment.settings.read_changes(changes)
        if problems:
            raise InputError(str(problems[0]))
        return {name: chosen[name] for name in changes if name in chosen}

    async def visits(self, after: int, count: int, theta: bool = False) -> dict[str, Any] | None:
        """Rows of the table of visits, or None if the engine has yet to get there."""
        chunks: list[Chunk] = []
        source = self._run_from(0, after)
        await self._take_priority_turn(source.read(0, after, 0, 0, chunks), key_of("visits", after))
        if not chunks:
            return None
        return worksheet.sheet(self.experiment.scene, source.run, after, min(count, MAX_ROWS), theta)

    async def pocket(self, frame: int, threshold: float, **_: Any) -> dict[str, Any] | None:
        """The best frame up to this one, or None if some are still to be scored."""
        run, shared, key = self._own.run, self._shared, key_of(self.key, threshold)
        pocket = self._pocket = shared.pockets.setdefault(key, Pocket(run.problem, run.rule_at, threshold))

        async def compute() -> dict[str, Any] | None:
            if pocket.frames_seen <= frame:
                await self._take_priority_turn(_scoring(run, pocket, frame), key_of(key, frame))
            return vars(pocket.best_up_to(frame)) if pocket.frames_seen > frame else None

        return await shared.frames.get(key_of(key, frame), compute)


def _scoring(run: Run, pocket: Pocket, frame: int) -> Iterator[None]:
    """Steps that give the pocket every frame up to this one to score."""
    size = max(1, POCKET_STEP // (1 + len(run.problem.y)))
    for chunk in run.chunks(pocket.frames_seen):
        for start in range(max(0, pocket.frames_seen - int(chunk.frames[0, INDEX])), len(chunk.frames), size):
            pocket.consider(chunk.frames[start : start + size])
            if pocket.frames_seen > frame:
                return
            yield
