"""A page without a browser: it speaks the real protocol."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from perceptron_lab.app.service.session import Session


class Refused(Exception):
    pass


class Asker:
    def __init__(self):
        self._ids, self._turn = count(1), asyncio.Lock()

    async def ask(self, op, **given):
        """The result, with a long job's parts as its "text"."""
        number, parts = next(self._ids), []
        async with self._turn:
            reply = await self.exchange({"id": number, "op": op, "with": given})
            while reply.keys().isdisjoint({"result", "error"}):
                parts.append(reply["part"])
                reply = await self.exchange({"id": number, "op": "more", "with": {}})
        if "error" in reply:
            raise Refused(reply["error"])
        text = "".join(parts) + reply.get("part", "")
        return reply["result"] | {"text": text} if text else reply["result"]

    async def open(self, **settings):
        return await self.ask("open", document={"version": 1, "settings": settings}, source="edit")


class LocalClient(Asker):
    """Talks to a session in this process."""

    def __init__(self, **options):
        super().__init__()
        self._replies = {}
        self.session = Session(lambda text: self._replies.update({json.loads(text)["id"]: text}), **options)

    async def exchange(self, request):
        """None if the session sent nothing."""
        await self.session.receive(json.dumps(request))
        return json.loads(self._replies.pop(request["id"], "null"))


class Client(Asker):
    """Talks to a server, over Bokeh's websocket."""

    def __init__(self, url):
        super().__init__()
        self.url = url

    async def connect(self, origin=None, query="token-only=1", headers=None):
        page = (await AsyncHTTPClient().fetch(f"{self.url}?{query}", request_timeout=120)).body.decode()
        token = re.search(r'bokeh-token" content="([^"]+)|"token":"([^"]+)', page)
        if not token:
            raise Refused(page)
        address = f"ws{self.url.removeprefix('http').rstrip('/')}/ws"
        origin = origin or "/".join(self.url.split("/")[:3])
        request = HTTPRequest(address, headers={"Origin": origin} | (headers or {}))
        self._socket = await websocket_connect(request, subprotocols=["bokeh", token[1] or token[2]])
        # As a browser does.
        self._socket.protocol.set_nodelay(True)
        await self._receive()
        await self._send("PULL-DOC-REQ", {})
        await self._receive()
        return self

    def close(self):
        self._socket.close()

    async def exchange(self, request):
        event = {"kind": "MessageSent", "msg_type": "lab", "msg_data": json.dumps(request)}
        await self._send("PATCH-DOC", {"events": [event]})
        pieces = []
        while True:
            for event in (await self._receive()).get("events", []):
                pieces.append(event["msg_data"])
                if event["msg_type"] == "lab":
                    return json.loads("".join(pieces))

    async def _send(self, kind, content):
        for part in ({"msgid": str(next(self._ids)), "msgtype": kind}, {}, content):
            await self._socket.write_message(json.dumps(part))

    async def _receive(self):
        header, _, content = [json.loads(await self._socket.read_message()) for _ in range(3)]
        for _ in range(2 * header.get("num_buffers", 0)):
            await self._socket.read_message()
        return content


def run(coroutine):
    """In a thread of its own, because Playwright keeps an event loop running in the main one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
