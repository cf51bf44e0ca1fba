"""A run, and the places at which one page has lately read it."""

from collections import deque
from collections.abc import Iterator
from itertools import chain

from ...models.engine.frames import INDEX, Checkpoint, Chunk
from ...models.engine.run import Run
from .wire import packed_size

# Each reply's place is kept, back to what is on screen, so that a pause finds its frames quickly.
MOST_PLACES, BYTES_IN_PLACES = 24, 2_000_000


class RunReader:
    """A long run's own checkpoints lie far apart, and other pages may be reading it elsewhere."""

    def __init__(self, run: Run, key: str) -> None:
        self.run, self.key = run, key
        self.reached = Checkpoint(run.sampled.frames[0], 0)
        affordable = 1 + BYTES_IN_PLACES // (2 * self.reached.frame.nbytes)
        self._places: deque[list[Checkpoint]] = deque(maxlen=min(MOST_PLACES, affordable))

    def read(self, frame: int, visit: int, count: int, size: float, into: list[Chunk]) -> Iterator[None]:
        """Steps that gather the chunks from this place on, until they hold `count` frames or `size` bytes."""
        places = list(chain(*self._places))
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
        reached = self.reached
        to_place = min((reached.frame[INDEX] + 1) / (frame + 1), (reached.visits + 1) / (visit + 1))
        return min(1.0, float(max(to_place, reached.visits / self.run.last_visit)))
