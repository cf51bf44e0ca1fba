"""What the pages of one process share, so that a class which does the same thing has it worked out once."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from ...models.engine.frames import Checkpoint
from ...models.engine.pocket import Pocket
from ...models.engine.run import Run
from ..experiment.document.checkpoints import checkpoint_json
from ..experiment.experiment import Experiment
from ..experiment.scene import Scene
from .jobs import Jobs, RunJob, run_here

CACHE_CHARACTERS = 8_000_000
# What an entry costs beyond its answer, so that small answers cannot pile up without end.
ENTRY_CHARACTERS = 1000


def key_of(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def experiment_key(experiment: Experiment, checkpoint: Checkpoint | None) -> str:
    """A page's checkpoint cannot be verified, so a run is shared only by pages that have the same one."""
    held = checkpoint and checkpoint_json(checkpoint)
    return key_of(experiment.scene.id, experiment.chosen, experiment.edit_records, held)


class Cache:
    """The most recently used answers. A page that asks for one which is being worked out waits for it."""

    def __init__(self) -> None:
        self._answers: dict[str, tuple[Any, int]] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.size = 0

    async def get(self, key: str, compute: Callable[[], Awaitable[Any]]) -> Any:
        """None means that there is no answer yet, and is not kept."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            if key in self._answers:
                self._answers[key] = self._answers.pop(key)
                return self._answers[key][0]
            answer = await compute()
            if answer is not None:
                self._keep(key, answer)
            return answer

    def _keep(self, key: str, answer: Any) -> None:
        size = len(json.dumps(answer)) + ENTRY_CHARACTERS
        self._answers[key] = answer, size
        self.size += size
        while self.size > CACHE_CHARACTERS:
            self.size -= self._answers.pop(next(iter(self._answers)))[1]


class Shared:
    """A host makes one for all the sessions of an event loop, and gives it its way to run slow jobs."""

    def __init__(self, run_job: RunJob = run_here) -> None:
        self.jobs = Jobs(run_job)
        # Two caches, or the frames of pages in training would evict the lesson's cards.
        self.answers, self.frames = Cache(), Cache()
        # These last only as long as some page has them open.
        self.scenes: WeakValueDictionary[str, Scene] = WeakValueDictionary()
        self.runs: WeakValueDictionary[str, Run] = WeakValueDictionary()
        self.pockets: WeakValueDictionary[str, Pocket] = WeakValueDictionary()
