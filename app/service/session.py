"""Python's half of one page. All that it holds can be rebuilt from the browser's document."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import nullcontext
from functools import cache, partial
from typing import Any

from ...datasets import DataError
from ..experiment.document.document import Preset, check_version
from ..experiment.document.own_points import OwnPoints
from ..experiment.settings.parameters import InputError
from .first_scene import document_from, with_preset
from .jobs import LongJob, StaleRequest
from .playback import Playback
from .requests import Request
from .resolved import resolved_json
from .shared import Shared, key_of

PLAYBACK_REQUESTS = ("frames", "visits", "pocket")
STALE = {"stale": True}
MAX_WAITING = 32
MAX_LONG_JOBS = 4
# A job is heavy, and gives way to the others, if its request or its scene is larger than this.
HEAVY_CHARACTERS, HEAVY_POINTS = 100_000, 2000
BUSY = "The lab is still busy with this page's earlier requests."
UNEXPECTED = "The lab could not do that. Your work is unchanged."
NOT_PUBLISHED_HERE = (
    "This page cannot publish. Save your work or your lesson, and open it in a published lab, "
    "or in one that you have started on your own computer, with no proxy."
)
log = logging.getLogger(__name__)


@cache
def requests() -> dict[str, Request]:
    """Imported at the first need, so that a published file's engine starts sooner."""
    from .requests import cards, files, practice, questions

    return cards.REQUESTS | files.REQUESTS | practice.REQUESTS | questions.REQUESTS


def _refuse_to_publish(*_: Any, **__: Any) -> None:
    raise InputError(NOT_PUBLISHED_HERE)


class Session:
    """A host gives `receive` each message from the page, and passes on whatever is given to `send`.

    It need not wait for one `receive` before the next. It calls `close` when the page has gone.
    It gives the answer to "publish" only for a page that may do that.
    """

    def __init__(
        self,
        send: Callable[[str], None],
        preset: Preset | None = None,
        *,
        addresses: Sequence[str] = (),
        shared: Shared | None = None,
        publish: Callable[..., Any] | None = None,
    ) -> None:
        self._own_requests = {"publish": Request(publish or _refuse_to_publish, about="preset")}
        self._send, self._preset, self._addresses = send, preset, list(addresses)
        self._shared = shared or Shared()
        self._shared.jobs.pages += 1
        self._points: OwnPoints | None = None
        self._playback: Playback | None = None
        self._page_state: dict[str, Any] = {}
        self._long_jobs: dict[int, LongJob] = {}
        self._one_job_at_a_time = asyncio.Lock()
        self._waiting, self._is_closed = 0, False
        self._tasks: set[asyncio.Future[None]] = set()  # asyncio itself does not keep them alive

    def close(self) -> None:
        """Drops the page's work. A job that has not begun never will, and nothing more is sent."""
        if not self._is_closed:
            self._shared.jobs.pages -= 1
        if self._playback:
            self._playback.is_wanted = False
        self._is_closed, self._points, self._playback = True, None, None
        self._page_state.clear()
        for number in list(self._long_jobs):
            self._cancel(number)

    def post(self, text: str) -> None:
        """`receive`, for a host that cannot await it."""
        self._tasks.add(task := asyncio.ensure_future(self.receive(text)))
        task.add_done_callback(self._tasks.discard)

    async def receive(self, text: str) -> None:
        if self._is_closed:
            return
        request = json.loads(text)
        self._waiting += 1
        try:
            reply = await self._reply(request, is_large=len(text) > HEAVY_CHARACTERS)
            text = json.dumps({"id": request["id"]} | reply, allow_nan=False)
        except StaleRequest:
            text = json.dumps({"id": request["id"], "result": STALE})
        except (InputError, DataError) as error:
            text = json.dumps({"id": request["id"], "error": str(error)})
        except Exception:
            log.exception("A request to %r failed", request["op"])
            text = json.dumps({"id": request["id"], "error": UNEXPECTED})
        finally:
            self._waiting -= 1
        if not self._is_closed:
            self._send(text)

    async def _reply(self, request: dict[str, Any], is_large: bool) -> dict[str, Any]:
        """A reply with no "result" is from a long job. The page asks for "more" of it, under the same id."""
        number, op = request["id"], request["op"]
        if op == "cancel":
            self._cancel(number)
        if op in ("ping", "cancel"):
            return {"result": None}
        if self._waiting > MAX_WAITING:
            raise InputError(BUSY)
        if op != "more":
            result = await self.answer(op, request["with"], is_large)
            if not isinstance(result, Generator):
                return {"result": result}
            if len(self._long_jobs) == MAX_LONG_JOBS:
                raise InputError(BUSY)
            self._long_jobs[number] = LongJob(result)
        return await self._continue(number)

    async def _continue(self, number: int) -> dict[str, Any]:
        if self._is_closed or number not in self._long_jobs:
            return {"result": STALE}
        try:
            reply = await self._long_jobs[number].next_reply(self._shared.jobs.run_heavy)
        except Exception:
            self._cancel(number)
            raise
        if "result" in reply:
            self._cancel(number)
        return reply

    def _cancel(self, number: int) -> None:
        if job := self._long_jobs.pop(number, None):
            job.is_cancelled = True

    async def answer(self, op: str, given: dict[str, Any], is_heavy: bool = False) -> Any:
        if op == "open":
            with self._shared.jobs.priority():
                return await self._open(**given)
        playback, run = self._playback, given.pop("run", None)
        if op not in PLAYBACK_REQUESTS and self._request(op).about not in ("scene", "experiment"):
            return await self._job(op, given, is_heavy)
        if playback is None or run != playback.id:
            return STALE
        if op in PLAYBACK_REQUESTS:
            return await getattr(playback, op)(**given)
        is_heavy |= len(playback.experiment.scene.train) > HEAVY_POINTS
        return await self._job(op, given, is_heavy, playback)

    def _request(self, op: str) -> Request:
        return self._own_requests.get(op) or requests()[op]

    async def _job(
        self, op: str, given: dict[str, Any], is_heavy: bool, about: Playback | None = None
    ) -> Any:
        request, jobs = self._request(op), self._shared.jobs
        answer, subject = request.answer, None
        if request.about in ("page", "preset"):
            answer = partial(answer, self._page_state if request.about == "page" else self._preset)
        elif about and request.about == "scene":
            answer, subject = partial(answer, about.experiment.scene), about.experiment.scene.id
        elif about:
            answer, subject = partial(answer, about.experiment), about.key

        def unless_stale(job: Callable[[], Any]) -> Any:
            shown = self._playback
            is_same_scene = shown and request.about == "scene" and shown.experiment.scene.id == subject
            if self._is_closed or not (about in (None, shown) or is_same_scene):
                raise StaleRequest
            return job()

        def run(job: Callable[[], Any]) -> Awaitable[Any]:
            return (jobs.run_heavy if is_heavy else jobs.run)(partial(unless_stale, job))

        async def compute() -> Any:
            with nullcontext() if is_heavy else jobs.priority():
                result = await run(partial(answer, **given))
                if request.is_shared and isinstance(result, Generator):
                    return await LongJob(result).result(run)
                return result

        # Take the page's lock before the cache's, or other pages would wait behind this page's earlier jobs.
        async with self._one_job_at_a_time:
            if request.is_shared:
                return await self._shared.answers.get(key_of(op, subject, given), compute)
            return await compute()

    async def _open(self, document: Any, source: str, scene: str | None = None) -> dict[str, Any]:
        """Without "points", the document has those last sent."""
        check_version(document)
        if "points" in document:
            self._points = None if document["points"] is None else OwnPoints.from_json(document["points"])
        extras: dict[str, Any] = {}
        if source == "link":
            document, self._points, extras = with_preset(document, self._points, self._preset)
        read = document_from(document, source, self._points, self._playback and self._playback.experiment)
        previous = self._playback
        playback = self._playback = Playback(read.experiment, previous, self._shared, read.checkpoint)
        if previous:
            previous.is_wanted = False
        opened = resolved_json(read, scene) | {"run": playback.id, "addresses": self._addresses}
        if read.moment["frame"] == 0:
            opened["chunk"] = await playback.frames(0, 0, 1)
        return opened | extras
