"""A whole run, as one text. The page puts it inside a copy of itself, to make a replay."""

import json
import math
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from ....models.engine.frames import INDEX, SIZE, UPDATES, Chunk
from ....models.engine.run import MOST_CHUNKS_IN_A_JOB
from ...experiment.document.document import Document
from ...experiment.wording.endings import Ending
from ..jobs import CHARACTERS_PER_REPLY
from ..resolved import resolved_json
from ..wire import BYTES_PER_VISIT, MOST_BYTES_HELD, FrameRange, has_listed_order, packed_size, range_json

MAX_BYTES = 6_000_000


def recording(document: Document) -> Generator[float | str, None, dict[str, str | None]]:
    run = document.new_run()
    chunks: list[Chunk] = []
    size = 0
    for chunk in run.chunks():
        size += packed_size(run, chunk)
        chunks.append(replace(chunk, visited=chunk.visited.astype(np.uint16)))
        order_size = 0 if has_listed_order(run) else BYTES_PER_VISIT * chunk.end.visits
        done = max(size / MOST_BYTES_HELD, order_size / MAX_BYTES, len(chunks) / MOST_CHUNKS_IN_A_JOB)
        if done >= 1:
            break
        yield min(1.0, max(done, chunk.end.visits / run.last_visit))
    span, frame = _thinned(FrameRange.of(run, chunks), math.ceil(size / MAX_BYTES), document.moment["frame"])
    note = f"The replay ends after {int(span.frames[-1, UPDATES]):,} updates."
    joined = range_json(document.experiment.scene, run, span, cut_short=Ending(note, note, note))
    is_whole = span.last_chunk is not None
    document = replace(document, moment={"frame": frame, "visit": document.moment["visit"]})
    # The notes on the settings name controls that a replay does not have.
    text = json.dumps(resolved_json(document) | {"run": "", "addresses": [], "notes": [], "chunk": joined})
    del chunks, span, joined
    for start in range(0, len(text), CHARACTERS_PER_REPLY):
        yield text[start : start + CHARACTERS_PER_REPLY]
    return {"note": None if is_whole else note}


def _thinned(span: FrameRange, spacing: int, frame: int) -> tuple[FrameRange, int]:
    """Keeps the first frames, and then one in `spacing`. They are renumbered, and so is `frame`."""
    last = len(span.frames) - 1
    rows = np.unique(np.r_[: last // spacing // 8, 0:last:spacing, min(frame, last), last])
    frames = span.frames[rows]
    frames[:, INDEX] = np.arange(len(rows))
    # The page explains an update by the frame before it, so a frame after a gap counts as no update.
    frames[1:][np.diff(rows) > 1, SIZE] = 0
    return replace(span, frames=frames, memory=span.memory[rows]), int(rows.searchsorted(frame))
