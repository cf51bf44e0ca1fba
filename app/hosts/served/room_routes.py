"""The rooms on the server. `static/js/features/room/socket.js` is the other end.

A phone gets a small page and a plain websocket, since a Bokeh session each would be too much for a hall. The
teacher's page opens such a socket too, beside its session, so that a proxy can send it where its phones are.
"""

import asyncio
import contextlib
import json
import secrets
import time
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.ioloop import PeriodicCallback
from tornado.routing import Matcher, Rule
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ...page.markup import phone_html
from ...service.jobs import Jobs
from .room import CODE, Closed, Room, is_whole
from .rooms import Rooms
from .routes import Connections

HELLO_SECONDS = 20
RATE_SECONDS = 10
# A peer with more characters than this still to be sent is cut off. It gets the latest when it is back.
MAX_UNSENT = 1_000_000
PROCESS = secrets.token_hex(8)


class RoomSocket(WebSocketHandler):
    """The first message says who is there. After it, `{}` is a heartbeat, and is sent back."""

    max_messages: int  # in RATE_SECONDS
    # Tornado reads these. By its pings, it closes the socket of a phone that has gone silent.
    max_message_size: Any
    ping_interval: Any = 60

    def initialize(self, rooms: Rooms, connections: Connections) -> None:
        self.rooms, self.connections = rooms, connections
        self.room: Room | None = None
        self._hello_timer: asyncio.TimerHandle | None = None
        self._unsent, self._messages, self._counted_since = 0, 0, time.monotonic()

    @property
    def address(self) -> str:
        """Only a proxy on this computer is believed about where a request came from."""
        peer = str(self.request.remote_ip)
        return self.request.headers.get("X-Real-IP", peer) if peer == "127.0.0.1" else peer

    def open(self, *_: str, **__: str) -> None:
        self.code = self.get_query_argument("room", "")
        self.set_nodelay(True)
        self._hello_timer = asyncio.get_running_loop().call_later(HELLO_SECONDS, self.close)

    def on_close(self) -> None:
        if self._hello_timer:
            self._hello_timer.cancel()
        self._leave()

    async def on_message(self, message: str | bytes) -> None:
        if self.ws_connection is None:
            return
        try:
            self._count_message()
            content = _content_of(message)
            if self.room is None:
                await self.greet(content)
            elif content:
                self.receive(self.room, content)
            else:
                self.send("{}")
        except Closed as reason:
            self.dismiss(str(reason))
        if self.room and self._hello_timer:
            self._hello_timer.cancel()

    async def greet(self, hello: dict[str, Any]) -> None:
        raise NotImplementedError

    def receive(self, room: Room, content: dict[str, Any]) -> None:
        raise NotImplementedError

    def send(self, text: str) -> None:
        def note_sent(writing: "asyncio.Future[None]") -> None:
            self._unsent -= len(text)
            if not writing.cancelled():
                writing.exception()  # a lost socket reports itself through on_close

        if self._unsent > MAX_UNSENT:
            self.close()
            return
        with contextlib.suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(note_sent)
            self._unsent += len(text)

    def dismiss(self, reason: str) -> None:
        self.send(json.dumps({"closed": reason}))
        self.close()
        self._leave()

    def _leave(self) -> None:
        room, self.room = self.room, None
        if room:
            room.leave(self)

    def _count_message(self) -> None:
        if time.monotonic() - self._counted_since > RATE_SECONDS:
            self._messages, self._counted_since = 0, time.monotonic()
        self._messages += 1
        if self._messages > self.max_messages:
            raise Closed("fast")


def _content_of(message: str | bytes) -> dict[str, Any]:
    try:
        content = json.loads(message)
    except (ValueError, RecursionError):
        raise Closed("invalid") from None
    if not isinstance(content, dict):
        raise Closed("invalid")
    return content


class PhoneSocket(RoomSocket):
    max_messages = 100
    max_message_size = 256

    async def greet(self, hello: dict[str, Any]) -> None:
        if not is_whole(hello.get("member")):
            raise Closed("invalid")
        self.member = str(hello["member"])
        if self.connections.are_nearly_full():
            raise Closed("busy")
        if not CODE.fullmatch(self.code):
            raise Closed("unknown")
        room = self.rooms.find(self.code, hello.get("seal"), self.address)
        room.admit_phone(self, self.member)
        self.room = room

    def receive(self, room: Room, content: dict[str, Any]) -> None:
        if content.keys() != {"round", "answer"} or not isinstance(content["round"], str):
            raise Closed("invalid")
        room.answer(self.member, content["round"], content["answer"])
        # The receipt waits for the teacher. This tells the phone that its connection is alive.
        self.send("{}")


class TeacherSocket(RoomSocket):
    max_messages = 300
    max_message_size = 400_000

    async def greet(self, hello: dict[str, Any]) -> None:
        """A page that does not know its code yet is told it, and comes back with the code in its address."""
        key: Any = hello.get("key")
        code = await self.rooms.code_for(key, self.address, self.code)
        if not self.code:
            self.send(json.dumps({"code": code}))
            self.close()
        elif code != self.code:
            raise Closed("invalid")
        elif self.ws_connection:
            self.room = self.rooms.open(code, key)
            self.send(json.dumps({"process": PROCESS}))
            self.room.admit_teacher(self)

    def receive(self, room: Room, content: dict[str, Any]) -> None:
        if "question" in content:
            room.ask(content["question"])
        elif "picture" in content:
            room.show("picture", content["picture"])
        elif "receipts" in content:
            room.pass_receipts(content.get("round"), content["receipts"])
        elif "end" in content:
            self.rooms.end(self.code, "ended")
        else:
            raise Closed("invalid")


class ProcessId(RequestHandler):
    """Behind a proxy, a code leads elsewhere once a dead process is back. So the teacher's page checks."""

    def get(self) -> None:
        self.write({"process": PROCESS})


class PhonePage(RequestHandler):
    """It is the same for every code, so it tells nobody which rooms there are."""

    def get(self) -> None:
        self.write(phone_html())


class HasRoomParameter(Matcher):
    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return {} if request.path == "/" and "room" in request.query_arguments else None


def offer_rooms(application: Application, connections: Connections, jobs: Jobs) -> Rooms:
    rooms = Rooms(jobs)
    routes = [
        Rule(HasRoomParameter(), PhonePage),
        ("/join", PhonePage),
        ("/room/phone", PhoneSocket, {"rooms": rooms, "connections": connections}),
        ("/room/teacher", TeacherSocket, {"rooms": rooms, "connections": connections}),
        ("/room/process", ProcessId),
    ]
    application.add_handlers(".*", routes)
    PeriodicCallback(rooms.pass_a_minute, 60_000).start()
    return rooms
