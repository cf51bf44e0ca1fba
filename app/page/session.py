"""The server's half of one page. All that it holds can be rebuilt from the browser's document."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from ..document import Document, Opening, check_version, read_document, read_saved
from ..exports import EXPORTS, animation, qr_code
from ..lessons import card_json, find_lesson
from ..own_points import OwnPoints
from ..parameters import InputError
from ..settings import OWN
from .playback import Playback
from .questions import QUESTIONS
from .uploads import read_upload
from .wire import opened_json
from .workers import in_thread

# Slow, and independent of the run on screen.
JOBS: dict[str, Callable[..., Any]] = {
    "upload": read_upload,
    "gif": animation.gif,
    "qr": qr_code.qr_code,
    "card": lambda name, text, number: card_json(find_lesson(name, text), number),
}
STALE = {"stale": True}


class Session:
    def __init__(self, opening: Opening | None, addresses: Sequence[str]) -> None:
        self._opening, self._addresses = opening or Opening({}, None, []), list(addresses)
        self._points: OwnPoints | None = None
        self._playback: Playback | None = None
        self._one_job_at_a_time = asyncio.Lock()

    async def answer(self, op: str, given: dict[str, Any]) -> Any:
        if op == "ping":
            return None
        if op == "open":
            return await self._open(**given)
        if op in JOBS:
            async with self._one_job_at_a_time:
                return await in_thread(lambda: JOBS[op](**given))
        playback = self._playback
        if playback is None or given.pop("run") != playback.id:
            return STALE
        if op in ("frames", "visits", "pocket"):
            return await getattr(playback, op)(**given)
        async with self._one_job_at_a_time:
            if playback is not self._playback:
                return STALE
            return await in_thread(lambda: self._about_the_run(op, playback, given))

    def _about_the_run(self, op: str, playback: Playback, given: dict[str, Any]) -> Any:
        experiment = playback.experiment
        if op == "analyze":
            return QUESTIONS[given["question"]](experiment.scene, given["l2"])
        return EXPORTS[given["kind"]](read_document(given["document"], experiment.points, experiment))

    async def _open(self, document: Any, source: str, scene: str | None = None) -> dict[str, Any]:
        """Without "points", the document has those last sent. Only a link may hold bad values."""
        check_version(document)
        if "points" in document:
            self._points = None if document["points"] is None else OwnPoints.from_json(document["points"])
        extras: dict[str, Any] = {}
        if source == "link":
            document, extras = self._with_opening(document)
        read = self._read(document, source)
        if read.problems and source != "link":
            raise InputError(read.problems[0])
        playback = self._playback = Playback(read.experiment, self._playback)
        opened = opened_json(read, scene) | {"run": playback.id, "addresses": self._addresses}
        if read.moment["frame"] == 0:
            opened["stretch"] = await playback.frames(0, 0, 1)
        return opened | extras

    def _read(self, document: dict[str, Any], source: str) -> Document:
        if source == "file":
            return read_saved(document, self._points)
        return read_document(document, self._points, self._playback.experiment if self._playback else None)

    def _with_opening(self, document: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        settings, opening = document["settings"], self._opening
        if "dataset" not in settings:
            settings = opening.settings | settings
        extras = {}
        if settings.get("dataset") == OWN and self._points is None and opening.points:
            self._points = opening.points
            extras = {"points": opening.points.to_json(), "fileNotes": opening.notes}
        return document | {"settings": settings}, extras
