"""A run, and the places at which one page has lately read it."""

import base64
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from ...models.engine.frames import INDEX, VISITS, WEIGHTS, Checkpoint, Chunk
from ...models.engine.run import ConvertedRun, Run
from ..experiment.settings.parameters import InputError
from .wire import packed_size

# One for each reply. They reach back to what is on screen, so that a pause finds its frames quickly.
MOST_PLACES, BYTES_IN_PLACES = 24, 2_000_000


class RunReader:
    """A long run's own checkpoints lie far apart, and other pages may be reading it elsewhere."""

    def __init__(self, run: Run, key: str, new_run: Callable[[], Run]) -> None:
        self.run, self.key, self._new_run = run, key, new_run
        self._first = self.reached = Checkpoint(run.sampled.frames[0], 0)
        affordable = 1 + BYTES_IN_PLACES // (2 * self._first.frame.nbytes)
        self._places: deque[list[Checkpoint]] = deque(maxlen=min(MOST_PLACES, affordable))
        self._resumed: RunReader | None = None

    def read(self, frame: int, visit: int, count: int, size: float, into: list[Chunk]) -> Iterator[None]:
        """Steps that gather the chunks from this place on, until they hold `count` frames or `size` bytes."""
        places = [self._first, *chain(*self._places)]
        self._places.append(latest := [])
        for chunk in self.run.chunks(frame, visit + 1, places):
            self.reached = chunk.end
            # A cut reply is taken up again inside its last chunk, and a whole one at that chunk's end.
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
        run, reached = self.run, self.reached
        to_limit = run.epochs * max(1, len(run.problem.y))
        most_visits = (run.edits[-1].visit // to_limit + 1) * to_limit
        to_place = min((reached.frame[INDEX] + 1) / (frame + 1), (reached.visits + 1) / (visit + 1))
        return min(1.0, float(max(to_place, reached.visits / most_visits)))

    def leading_to(self, frame: int, visit: int) -> "RunReader":
        resumed = self._resumed
        return resumed if resumed and not resumed._first.reaches(frame, visit + 1) else self

    def resume(self, packed_frame: str, visits: int, key: str) -> None:
        """Goes on from a frame that the page holds, as after a restart, without working out the way there.

        Only the page vouches for the frame, so what follows from it is a run apart, shared under no one
        else's `key`. The step needs its history to tell a cycle, an edit must not be made twice, a frame
        lacks the optimizer's memory, and a converted frame is not the one that was trained.
        """
        frame = np.frombuffer(base64.b64decode(packed_frame))
        is_sound = frame.shape == self._first.frame.shape and np.isfinite(frame).all()
        if not (is_sound and min(frame[: WEIGHTS.start]) >= 0 and frame[VISITS] <= visits):
            raise InputError("That is not a frame of this run.")
        edits = self.run.edits
        is_at_edit = any(edit.visit == visits for edit in edits)
        if edits[-1].rule.is_step or is_at_edit or self.run.memory_size or isinstance(self.run, ConvertedRun):
            return
        run = self._new_run()
        # As far apart as they would be by now.
        run.sampled.stride = 1 << int(frame[INDEX] // run.sampled.limit).bit_length()
        self._resumed = RunReader(run, key, self._new_run)
        self._resumed._first = Checkpoint(frame, visits)
