"""A whole run, as one text. The page puts it inside a copy of itself, to make a replay."""

import json
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from ....models.engine.frames import INDEX, UPDATES, Chunk
from ....models.engine.run import MOST_CHUNKS_IN_A_JOB
from ...experiment.document.document import Document
from ..long_job import CHARACTERS_A_REPLY
from ..resolved import resolved_json
from ..wire import chunk_json, has_listed_order, packed_size

MAX_BYTES = 6_000_000


def recording(document: Document) -> Generator[float | str, None, dict[str, str | None]]:
    experiment = document.experiment
    run = experiment.new_run()
    most_visits = max(1, run.edits[-1].visit + run.epochs * len(run.problem.y))
    chunks: list[Chunk] = []
    size = 0
    for chunk in run.chunks():
        size += packed_size(run, chunk)
        # In the listed order only the number of visits is needed, and a broadcast array takes no memory.
        visited = (
            np.broadcast_to(0, len(chunk.visited))
            if has_listed_order(run)
            else chunk.visited.astype(np.uint16)
        )
        chunks.append(replace(chunk, visited=visited))
        done = max(size / MAX_BYTES, len(chunks) / MOST_CHUNKS_IN_A_JOB)
        if done >= 1:
            break
        yield min(1.0, max(done, chunk.end.visits / most_visits))
    joined, note = chunk_json(experiment.scene, run, chunks), None
    if not joined["ending"]:
        last = chunks[-1]
        note = f"The replay holds the first {int(last.frames[-1, UPDATES]):,} updates."
        end = {"frame": int(last.frames[-1, INDEX]), "visit": last.end.visits, "cycleStart": None}
        joined["ending"] = {
            "status": "limit",
            "words": note,
            "solved": note,
            "summary": note,
            "leftOut": "",
        } | end
    # The notes on the settings name controls that a replay does not have.
    text = json.dumps(resolved_json(document) | {"run": "", "addresses": [], "notes": [], "chunk": joined})
    del chunks, joined
    for start in range(0, len(text), CHARACTERS_A_REPLY):
        yield text[start : start + CHARACTERS_A_REPLY]
    return {"note": note}
