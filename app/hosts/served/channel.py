"""Carries a page's messages over Bokeh's websocket. `static/js/hosts/served.js` is the other end."""

import asyncio
from collections.abc import Callable
from typing import Any

from bokeh.document import Document
from bokeh.document.events import MessageSentEvent
from bokeh.events import ConnectionLost
from bokeh.protocol import Protocol

from ...service.session import Session
from .network import is_from_this_computer

# A long text goes in pieces, so that on a slow network the page keeps hearing from the server.
PIECE, LAST_PIECE = "lab-piece", "lab"
PIECE_CHARACTERS = 32_000
MAX_REQUEST_CHARACTERS = 64_000_000

_channels: set["Channel"] = set()


def open_pages() -> int:
    return sum(channel.is_connected for channel in list(_channels))


class Channel:
    """`new_session` takes the function that sends, and whether the page is on this computer."""

    def __init__(
        self, document: Document, new_session: Callable[[Callable[[str], None], bool], Session]
    ) -> None:
        self._document, self._new_session = document, new_session
        self._context: Any = document.session_context
        self._session: Session | None = None
        self._pieces: list[str] = []
        self._characters = 0
        self._one_reply_at_a_time = asyncio.Lock()
        _channels.add(self)
        # Bokeh calls these with the document locked, and some versions in a thread. The work is done later.
        later = self._later = self._context.server_context.application_context.io_loop.add_callback
        document.on_message(PIECE, lambda text: later(self._keep_piece, text))
        document.on_message(LAST_PIECE, lambda text: later(self._receive, text))
        document.on_event(ConnectionLost, lambda _: later(self._close))
        document.on_session_destroyed(lambda _: later(_channels.discard, self))

    @property
    def is_connected(self) -> bool:
        session = self._context.session
        return session is not None and session.connection_count > 0

    def _sockets(self) -> list[Any]:
        """Tornado's end of the websocket, while the page is connected."""
        connections = self._context.session._subscribed_connections if self.is_connected else ()
        return [connection._socket for connection in connections]

    def _close(self) -> None:
        if self._session:
            self._session.close()
        self._session, self._pieces, self._characters = None, [], 0

    def _keep_piece(self, text: str) -> None:
        self._characters += len(text)
        if self._characters <= MAX_REQUEST_CHARACTERS:
            self._pieces.append(text)
        else:
            # No page sends this much: its files and pasted cells have a lower limit.
            for socket in self._sockets():
                socket.close()

    def _receive(self, last_piece: str) -> None:
        text, is_whole = "".join([*self._pieces, last_piece]), self._characters <= MAX_REQUEST_CHARACTERS
        self._pieces, self._characters = [], 0
        if not (is_whole and self.is_connected):
            return
        if self._session is None:
            is_local = all(is_from_this_computer(socket.request) for socket in self._sockets())
            self._session = self._new_session(self._send, is_local)
            for socket in self._sockets():
                # Bokeh writes a message in three parts, and TCP would hold the later ones back for 40 ms.
                socket.set_nodelay(True)
        self._later(self._session.receive, text)

    def _send(self, reply: str) -> None:
        self._later(self._write, reply)

    async def _write(self, reply: str) -> None:
        """Straight to the socket. Going through the document would add a lock and, on Bokeh 3.10, threads."""
        async with self._one_reply_at_a_time:
            for start in range(0, len(reply), PIECE_CHARACTERS):
                end = start + PIECE_CHARACTERS
                kind = PIECE if end < len(reply) else LAST_PIECE
                for socket in self._sockets():
                    event = MessageSentEvent(self._document, kind, reply[start:end])
                    await socket.send_message(Protocol().create("PATCH-DOC", [event]))
