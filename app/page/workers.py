"""Keeps slow work from stalling other people's pages."""

import asyncio
import importlib
import time
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
_pool = ThreadPoolExecutor(max_workers=2, thread_name_prefix="lab")
# Work that has already had this many seconds rests as long as it runs.
FAIR_SHARE = 0.004


def warm_up() -> None:
    """Loads the solvers now, so that the first question is not the slow one."""
    _pool.submit(importlib.import_module, "scipy.optimize")


async def in_thread(job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_pool, job)


async def taking_turns(steps: Iterable[T], seconds: float) -> AsyncIterator[T]:
    """The steps, with a pause for others after each. It gives up once it has worked for `seconds`."""
    worked, began = 0.0, time.perf_counter()
    for step in steps:
        yield step
        took = time.perf_counter() - began
        worked += took
        if worked > seconds:
            return
        await asyncio.sleep(took if worked > FAIR_SHARE else 0)
        began = time.perf_counter()
