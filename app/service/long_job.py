"""A job that takes many requests. It moves only while its page asks for more, so it cannot outrun the page.

It is a generator. It yields the share of the work that is done, or the next part of a text, and returns its
result. The parts go to the page as they come, so a large file is never whole in memory.
"""

import time
from collections.abc import Generator
from typing import Any

from .jobs import RunJob

SECONDS_PER_TURN = 0.003
SECONDS_PER_REPLY = 0.25
CHARACTERS_PER_REPLY = 100_000


class LongJob:
    def __init__(self, steps: Generator[float | str, None, Any]) -> None:
        self._steps = steps
        self._reply: dict[str, Any] = {"progress": 0.0, "part": ""}
        self.is_cancelled = False

    async def next_reply(self, run: RunJob) -> dict[str, Any]:
        """The progress, the text made since the last reply and, once there is one, the "result"."""
        reply = self._reply = self._reply | {"part": ""}
        deadline = time.perf_counter() + SECONDS_PER_REPLY
        while not self._is_reply_ready() and time.perf_counter() < deadline:
            await run(self._take_a_turn)
        return reply

    async def result(self, run: RunJob) -> Any:
        """For a job that makes no text, and goes on to its end without being asked for more."""
        while "result" not in self._reply:
            await run(self._take_a_turn)
        return self._reply["result"]

    def _is_reply_ready(self) -> bool:
        return (
            self.is_cancelled or "result" in self._reply or len(self._reply["part"]) >= CHARACTERS_PER_REPLY
        )

    def _take_a_turn(self) -> None:
        deadline = time.perf_counter() + SECONDS_PER_TURN
        while not self._is_reply_ready() and time.perf_counter() < deadline:
            try:
                step = next(self._steps)
            except StopIteration as end:
                self._reply["result"] = end.value
                return
            if isinstance(step, str):
                self._reply["part"] += step
            else:
                self._reply["progress"] = step
