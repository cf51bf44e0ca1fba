"""Requests and replies, as JSON text in the messages of Bokeh's websocket."""

import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from bokeh.document import Document
from bokeh.document.events import MessageSentEvent

from ...datasets import DataError
from ..parameters import InputError
from .memory import hand_back_memory_soon

MESSAGE_TYPE = "lab"
MAX_WAITING = 32
UNEXPECTED = "The server could not do that. Your work is unchanged."

Answer = Callable[[str, dict[str, Any]], Awaitable[Any]]
log = logging.getLogger(__name__)
_channels: set["Channel"] = set()


def open_pages() -> int:
    return sum(channel.is_connected for channel in list(_channels))


class Channel:
    def __init__(self, document: Document, answer: Answer) -> None:
        self._document, self._answer = document, answer
        self._context: Any = document.session_context
        self._waiting = 0
        _channels.add(self)
        document.on_message(MESSAGE_TYPE, self._receive)
        document.on_session_destroyed(self._close)

    @property
    def is_connected(self) -> bool:
        session = self._context.session
        return session is not None and session.connection_count > 0

    def _close(self, _context: Any) -> None:
        _channels.discard(self)
        hand_back_memory_soon()

    def _receive(self, text: str) -> None:
        # Bokeh holds the document's lock during this call, so the work is done after it.
        self._context.server_context.application_context.io_loop.add_callback(self._respond, text)

    async def _respond(self, text: str) -> None:
        request = json.loads(text)
        self._waiting += 1
        try:
            if self._waiting > MAX_WAITING:
                raise InputError("The server is still busy with this page's earlier requests.")
            result = await self._answer(request["op"], request["with"])
            reply = json.dumps({"id": request["id"], "result": result}, allow_nan=False)
        except (InputError, DataError) as error:
            reply = json.dumps({"id": request["id"], "error": str(error)})
        except Exception:
            log.exception("A request to %r failed", request["op"])
            reply = json.dumps({"id": request["id"], "error": UNEXPECTED})
        finally:
            self._waiting -= 1
        if self.is_connected:
            event = MessageSentEvent(self._document, MESSAGE_TYPE, reply)

            async def send() -> None:
                self._document.callbacks.trigger_on_change(event)

            self._document.add_next_tick_callback(send)  # pyright: ignore[reportArgumentType]
