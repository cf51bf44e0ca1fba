"""Shares out the work, so that what a person has just asked for goes first and the rest slows evenly."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")
RunJob = Callable[[Callable[[], Any]], Awaitable[Any]]

# A request needs a few rounds of the event loop, so work yields this many at each pause.
ROUNDS_PER_PAUSE = 4
# While a person waits, other work rests this many times as long as it runs. So it slows, but never stops.
REST = 6
LONGEST_REST = 0.2  # seconds
# Requests come in bursts, so heavy jobs go on resting for this many seconds after one.
STILL_BUSY = 0.3
# Seconds of work. Turns get shorter as a queue grows, so that each page still hears about once a second.
LONGEST_TURN, SHORTEST_TURN, ALL_TURNS = 0.2, 0.01, 1.0


async def run_here(job: Callable[[], T]) -> T:
    """For a host with one thread. Waiting requests get their turn first."""
    await asyncio.sleep(0)
    return job()


SECONDS_PER_TURN = 0.003
SECONDS_PER_REPLY = 0.25
CHARACTERS_PER_REPLY = 100_000


class StaleRequest(Exception):
    """By the time of a job's turn, its page had closed or moved on to another run."""


class TurnQueue:
    """A round-robin queue: pieces of work take equal turns, one at a time."""

    def __init__(self) -> None:
        self.front, self.length = asyncio.Lock(), 0


class Jobs:
    """`run` calls a function that may take a while, in a thread if the host has any."""

    def __init__(self, run: RunJob) -> None:
        self.run = run
        self.pages = 0
        # The two queues move side by side, so neither a class that trains nor a far seek stops the other.
        self.prefetching, self.far_seeks = TurnQueue(), TurnQueue()
        self._one_heavy_job = asyncio.Lock()
        self._requests, self._busy_until = 0, 0.0

    @contextmanager
    def priority(self) -> Iterator[None]:
        """Heavy jobs and the queues give way to whatever is done inside this."""
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1
            self._busy_until = time.perf_counter() + STILL_BUSY

    async def run_heavy(self, job: Callable[[], T]) -> T:
        """One at a time over all pages, which also bounds the memory that heavy work takes."""
        async with self._one_heavy_job:
            began = time.perf_counter()
            result = await self.run(job)
            ended = time.perf_counter()
            if self._requests or ended < self._busy_until:
                await self._rest(ended - began)
            return result

    async def take_turn(self, steps: Iterable[object], queue: TurnQueue | None) -> None:
        """Takes short steps until they end or the turn does. With no queue, a person is waiting."""
        if queue is None:
            with self.priority():
                return await self._take_steps(steps, LONGEST_TURN / 2, gives_way=False)
        queue.length += 1
        try:
            async with queue.front:
                seconds = min(LONGEST_TURN, max(SHORTEST_TURN, ALL_TURNS / queue.length))
                await self._take_steps(steps, seconds, gives_way=True)
        finally:
            queue.length -= 1

    async def _take_steps(self, steps: Iterable[object], seconds: float, gives_way: bool) -> None:
        began = time.perf_counter()
        for _ in steps:
            worked = time.perf_counter() - began
            for _ in range(ROUNDS_PER_PAUSE if self.pages > 1 else 1):
                await asyncio.sleep(0)
            if gives_way and self._requests:
                await self._rest(worked)
            if (seconds := seconds - worked) <= 0:
                return
            began = time.perf_counter()

    async def _rest(self, worked: float) -> None:
        if self.pages > 1:
            await asyncio.sleep(min(LONGEST_REST, REST * worked))


class LongJob:
    """A job that takes many requests. It moves only while its page asks for more, so it cannot outrun it.

    `steps` yields the share of the work that is done, or the next part of a text, and returns the result. The
    parts go to the page as they come, so a large file is never whole in memory.
    """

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
