"""Frames in the form that the browser reads. `static/js/types.js` describes the same shapes.

A page that is playing is sent only the frames that it will paint, and glides from one to the next. Each comes
with the frame before it, so that the page can explain the update wherever the run is paused.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ...models.arithmetic import Floats
from ...models.engine.frames import INDEX, VISITS, Chunk
from ...models.engine.problem import Indices
from ...models.engine.run import Run
from ..experiment.document.checkpoints import packed
from ..experiment.scene import Scene
from ..experiment.wording.endings import Ending, ending_of

BYTES_PER_VISIT = 2

BYTES_PER_REPLY = 200_000
# A page is sent MOST_PER_SECOND frames, or fewer if they are so large that they would exceed the bytes.
FEWEST_PER_SECOND, MOST_PER_SECOND, BYTES_PER_SECOND = 8, 30, 1_000_000
# What a range of its own costs beyond its frames.
RANGE_BYTES = 200
# The frames that are held in memory to choose from.
MOST_BYTES_HELD = 32_000_000


def has_listed_order(run: Run) -> bool:
    """If so, the page can tell each update's points without being sent them."""
    n = max(1, len(run.problem.y))
    # A whole epoch in one batch has the same points, however they are shuffled.
    return all(
        edit.rule.order == "fixed"
        or (edit.rule.order == "shuffled" and edit.rule.batch_size(n) >= n and edit.visit % n == 0)
        for edit in run.edits
    )


def packed_size(run: Run, chunk: Chunk) -> int:
    visits = 0 if has_listed_order(run) else len(chunk.visited)
    return chunk.frames.nbytes + chunk.memory.nbytes + BYTES_PER_VISIT * visits


@dataclass(frozen=True, eq=False)
class FrameRange:
    """Consecutive frames, and the visits around them."""

    frames: Floats
    memory: Floats  # the optimizer's, after each frame
    first_visit: int
    end_visit: int
    visited: Indices | None  # None where the order is as listed
    last_chunk: Chunk | None  # the run's last chunk, if the range goes to the run's end

    @classmethod
    def of(cls, run: Run, chunks: Sequence[Chunk], frame: int = 0, visit: int = 0) -> "FrameRange":
        """Consecutive chunks, joined, from this frame or this visit, whichever is later."""
        first, last = chunks[0], chunks[-1]
        rows = np.vstack([first.frames, *(chunk.frames[1:] for chunk in chunks[1:])])
        skipped = max(frame - int(rows[0, INDEX]), int(rows[:, VISITS].searchsorted(visit)) - 1, 0)
        rows = rows[min(skipped, len(rows) - 1) :]
        memory = np.vstack([first.memory, *(chunk.memory[1:] for chunk in chunks[1:])])[-len(rows) :]
        first_visit = min(max(first.first_visit, visit, int(rows[0, VISITS])), last.end.visits)
        visited = None
        if not has_listed_order(run):
            visited = np.concatenate([chunk.visited for chunk in chunks])[first_visit - first.first_visit :]
        return cls(rows, memory, first_visit, last.end.visits, visited, last if last.status else None)

    def part(self, first: int, last: int) -> "FrameRange":
        """These rows and those between them."""
        is_cut = last < len(self.frames) - 1
        start = max(self.first_visit, int(self.frames[first, VISITS]))
        end = max(start, int(self.frames[last, VISITS])) if is_cut else self.end_visit
        visited = self.visited
        if visited is not None:
            visited = visited[start - self.first_visit : end - self.first_visit]
        rows = slice(first, last + 1)
        return FrameRange(
            self.frames[rows], self.memory[rows], start, end, visited, None if is_cut else self.last_chunk
        )

    def sizes(self) -> Floats:
        """The bytes that it takes up to each row."""
        visits = 0 if self.visited is None else np.maximum(0, self.frames[:, VISITS] - self.first_visit)
        row_bytes = self.frames[0].nbytes + self.memory[0].nbytes
        return np.arange(1.0, len(self.frames) + 1) * row_bytes + BYTES_PER_VISIT * visits

    def within(self, size: int) -> "FrameRange":
        """As much as fits in this many bytes, and always a frame more than the first."""
        return self.part(0, max(1, int(self.sizes().searchsorted(size, "right")) - 1))

    def to_json(self) -> dict[str, Any]:
        return {
            "frames": packed(self.frames),
            "memory": packed(self.memory) if self.memory.size else None,
            "firstVisit": self.first_visit,
            "endVisit": self.end_visit,
            "visited": None if self.visited is None else packed(self.visited, "<u2"),
        }


def sampled_json(run: Run, after: float, up_to: float) -> dict[str, Any]:
    """Another page may have taken a shared run much further than `up_to`."""
    index = run.sampled.frames[:, INDEX]
    return {"sampled": packed(run.sampled.frames[(after < index) & (index <= up_to)])}


def range_json(
    scene: Scene, run: Run, span: FrameRange, sampled_after: int = -1, cut_short: Ending | None = None
) -> dict[str, Any]:
    """With what the page needs to know of the whole run. `cut_short` ends one that would go on."""
    frame, last = int(span.frames[-1, INDEX]), span.last_chunk
    words = ending_of(scene, run, last) if last else cut_short
    ending = words and {
        "status": last.status if last else "limit",
        **asdict(words),
        "frame": frame,
        "visit": span.end_visit,
        "cycleStart": run.stopping.cycle_start,
    }
    return span.to_json() | {"ending": ending} | sampled_json(run, sampled_after, frame)


def _frames_per_second(frame_bytes: float) -> float:
    return min(MOST_PER_SECOND, max(FEWEST_PER_SECOND, BYTES_PER_SECOND / (2 * frame_bytes)))


def bytes_to_choose_from(speed: float, frame_bytes: int) -> float:
    """So many bytes of frames fill a reply, once they are thinned for this many frames a second."""
    return min(MOST_BYTES_HELD, BYTES_PER_REPLY * max(1, speed / _frames_per_second(frame_bytes) / 2))


def thinned(span: FrameRange, count: int, speed: float, seconds: float) -> list[FrameRange]:
    """Pairs from the first `count` frames, or else one unbroken range. It took `seconds` to get them."""
    made = min(count, len(span.frames) - 1)
    if not (made and speed):
        return [span.within(BYTES_PER_REPLY)]
    frame_bytes = span.sizes()[made] / (made + 1)
    pair_bytes, rate = 2 * frame_bytes + RANGE_BYTES, _frames_per_second(frame_bytes)
    most_pairs = max(1, BYTES_PER_REPLY // pair_bytes)
    # Frames that come more slowly than the page wants them are played more slowly, so it paints more of them.
    spacing = min(speed / rate, made / min(most_pairs, max(1, rate * seconds)))
    if spacing * frame_bytes <= pair_bytes:
        return [span.within(BYTES_PER_REPLY)]
    last = min(made, int(most_pairs * speed / rate))
    rows = np.linspace(0, last, 1 + min(int(most_pairs), math.ceil(last / spacing))).round().astype(int)
    return [span.part(row - 1, row) for row in rows[1:].tolist()]
