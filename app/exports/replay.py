"""The page with its run recorded inside it: one file, which needs no server."""

from ...models.frames import INDEX, UPDATES, Chunk
from ...models.run import MOST_CHUNKS_IN_A_JOB
from ..document import Document
from ..page.markup import replay_page
from ..page.wire import opened_json, stretch_json

MAX_BYTES = 6_000_000


def replay(document: Document) -> dict[str, str | None]:
    experiment = document.experiment
    run = experiment.new_run()
    keeps_visits = any(edit.rule.order != "fixed" for edit in run.edits)
    chunks: list[Chunk] = []
    size = 0
    for chunk in run.chunks():
        chunks.append(chunk)
        size += chunk.frames.nbytes + 2 * len(chunk.visited) * keeps_visits
        if size > MAX_BYTES or len(chunks) == MOST_CHUNKS_IN_A_JOB:
            break
    stretch, note = stretch_json(experiment.scene, run, chunks), None
    if not stretch["ending"]:
        last = chunks[-1]
        note = f"The replay holds the first {int(last.frames[-1, UPDATES]):,} updates."
        end = {"frame": int(last.frames[-1, INDEX]), "visit": last.end.visits, "cycleStart": None}
        stretch["ending"] = {"status": "limit", "words": note} | end
    recording = opened_json(document) | {"run": "", "addresses": [], "stretch": stretch}
    return {"text": replay_page(recording), "note": note}
