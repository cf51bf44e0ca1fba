"""A page without a browser: it speaks the real protocol, over Bokeh's websocket."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect


class Refused(Exception):
    pass


class Client:
    def __init__(self, url):
        self.url, self._ids, self._turn = url, count(1), asyncio.Lock()

    async def connect(self, origin=None):
        page = (await AsyncHTTPClient().fetch(self.url)).body.decode()
        token = re.search(r'bokeh-token" content="([^"]+)|"token":"([^"]+)', page)
        if not token:
            raise Refused(page)
        address = f"ws{self.url.removeprefix('http').rstrip('/')}/ws"
        request = HTTPRequest(address, headers={"Origin": origin or "/".join(self.url.split("/")[:3])})
        self._socket = await websocket_connect(request, subprotocols=["bokeh", token[1] or token[2]])
        await self._receive()
        await self._send("PULL-DOC-REQ", {})
        await self._receive()
        return self

    def close(self):
        self._socket.close()

    async def ask(self, op, **given):
        text = json.dumps({"id": next(self._ids), "op": op, "with": given})
        async with self._turn:
            await self._send(
                "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "lab", "msg_data": text}]}
            )
            while not (events := (await self._receive()).get("events")):
                pass
        reply = json.loads(events[0]["msg_data"])
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["result"]

    async def open(self, **settings):
        return await self.ask("open", document={"version": 1, "settings": settings}, source="edit")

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
