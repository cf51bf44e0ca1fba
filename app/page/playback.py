"""One page's run, served a stretch at a time. No request works for long: the browser asks again."""

from itertools import islice
from typing import Any
from uuid import uuid4

from ...models.frames import INDEX, Chunk
from ...models.pocket import Pocket
from ...models.run import Run
from .. import worksheet
from ..experiment import Experiment
from .wire import stretch_json
from .workers import taking_turns

SECONDS_A_REQUEST = 0.08
MAX_CHUNKS = 12
MAX_ROWS = 400
# Points that the pocket scores between two pauses.
POCKET_TURN = 4000


class Playback:
    def __init__(self, experiment: Experiment, previous: "Playback | None") -> None:
        self.id = uuid4().hex
        self.experiment = experiment
        self._runs: dict[str | None, Run] = {None: experiment.new_run()}
        self._pocket: Pocket | None = None
        if previous:
            self._runs[None].resume_from(previous._runs[None])

    async def frames(
        self, frame: int, visit: int, count: int, outline_after: int = -1, twin: str | None = None
    ) -> dict[str, Any] | None:
        """About `count` frames from this place on, or None if the engine has yet to get there."""
        if twin not in self._runs:
            self._runs[twin] = self.experiment.new_run(twin)
        run = self._runs[twin]
        chunks: list[Chunk] = []
        async for chunk in taking_turns(run.chunks(frame, visit + 1), SECONDS_A_REQUEST):
            if chunk.status or chunk.end.reaches(frame, visit + 1):
                chunks.append(chunk)
                made = chunk.frames[-1, INDEX] - max(frame, chunks[0].frames[0, INDEX])
                if made >= count or len(chunks) == MAX_CHUNKS:
                    break
        return (
            stretch_json(self.experiment.scene, run, chunks, frame, visit, outline_after) if chunks else None
        )

    async def visits(self, after: int, count: int) -> dict[str, Any] | None:
        """Rows of the table of visits, or None if the engine has yet to get there."""
        if await self.frames(0, after, 0) is None:
            return None
        scene, run = self.experiment.scene, self._runs[None]
        rows = islice(worksheet.rows(scene, run, after), min(count, MAX_ROWS))
        return {"columns": worksheet.column_names(scene), "rows": list(rows)}

    async def pocket(self, frame: int, visit: int, threshold: float) -> dict[str, Any] | None:
        """The best frame up to this one, or None if some are still to be scored."""
        run = self._runs[None]
        rule, pocket = run.rule_at(visit), self._pocket
        if not pocket or (pocket.rule, pocket.threshold) != (rule, threshold):
            pocket = self._pocket = Pocket(run.problem, rule, threshold)
        size = max(1, min(40, POCKET_TURN // (1 + len(run.problem.y))))
        groups = (
            chunk.frames[start : start + size]
            for chunk in run.chunks(pocket.frames_seen)
            for start in range(
                max(0, pocket.frames_seen - int(chunk.frames[0, INDEX])), len(chunk.frames), size
            )
        )
        if pocket.frames_seen <= frame:
            async for group in taking_turns(groups, SECONDS_A_REQUEST):
                for row in group:
                    pocket.consider(row)
                if pocket.frames_seen > frame:
                    break
        return vars(pocket.best_up_to(frame)) if pocket.frames_seen > frame else None
