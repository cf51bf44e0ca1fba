"""A room's teacher and phones: without a browser, speaking the real protocol, and then on real pages."""

import asyncio
import json
import sys
from secrets import randbits, token_hex

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from support.client import run
from support.serving import Server

VOTE = {"round": "first", "kind": "choice", "limits": [[1, 3]], "isOpen": True}
# The command, on a computer with these addresses. Nothing is ever sent to them.
WITH_ADDRESSES = """from perceptron_lab.app.cli import main
from perceptron_lab.app.hosts.served import network
network.network_addresses = lambda: {!r}
main()"""


def classroom_at(*addresses):
    program = WITH_ADDRESSES.format(list(addresses))
    return Server(command=[sys.executable, "-c", program, "--classroom", "--no-browser", "--port", "{port}"])


class Dismissed(Exception):
    pass


class Peer:
    async def connect(self, url, role, code, hello, **headers):
        request = HTTPRequest(f"ws{url.removeprefix('http')}room/{role}?room={code}", headers=headers)
        self.socket = await websocket_connect(request)
        self.socket.protocol.set_nodelay(True)
        self.send(**hello)

    def send(self, **message):
        self.socket.write_message(json.dumps(message))

    async def receive(self):
        text = await self.socket.read_message()
        message = {"closed": "lost"} if text is None else json.loads(text)
        if "closed" in message:
            self.close()
            raise Dismissed(message["closed"])
        return message

    async def next(self, name):
        async with asyncio.timeout(60):
            while name not in (message := await self.receive()):
                pass
        return message[name]

    def close(self):
        self.socket.close()


class Teacher(Peer):
    def __init__(self, code=None):
        self.key, self.code, self.answers = token_hex(16), code, {}

    async def open(self, url, **headers):
        if self.code is None:
            await self.connect(url, "teacher", "", {"key": self.key}, **headers)
            self.code = await self.next("code")
            self.close()
        await self.connect(url, "teacher", self.code, {"key": self.key}, **headers)
        self.process = await self.next("process")
        return self

    async def hears(self, count):
        """Waits until so many have answered."""
        while len(self.answers) < count:
            self.answers |= await self.next("answers")
        return sorted(self.answers.values())


class Phone(Peer):
    def __init__(self):
        self.member, self.seal = randbits(53), None

    async def join(self, url, code, **headers):
        await self.connect(url, "phone", code, {"member": self.member, "seal": self.seal}, **headers)
        self.seal = await self.next("seal")
        return self

    async def answer(self, answer, round="first"):
        """Waits until the server has it."""
        self.send(round=round, answer=answer)
        while await self.receive() != {}:
            pass


def answer_from_new_phones(url, code, answers):
    """Each waits for the room to be there, answers its question, and goes to sleep. Gives their remarks."""

    async def answer_with(answer):
        phone = Phone()
        while phone.seal is None:
            try:
                await phone.join(url, code)
            except Dismissed:
                await asyncio.sleep(0.2)
        # The teacher's question may still be on its way to the server.
        while not (question := await phone.next("question"))["round"]:
            pass
        phone.send(round=question["round"], answer=answer)
        receipt = await phone.next("receipt")
        assert receipt["counted"] == answer
        phone.close()
        return receipt["remark"]

    async def answer_all():
        return await asyncio.wait_for(asyncio.gather(*map(answer_with, answers)), 60)

    return run(answer_all())


def open_room(page):
    """Gives its code."""
    for name in ("Share", "Open a room"):
        page.get_by_role("button", name=name, exact=True).click()
    return page.get_by_label("Room code").inner_text()


def wait_for_count(page, answered, members):
    page.get_by_text(f"{answered} of {members} have answered", exact=True).wait_for()


def draw_line(phone, *ends):
    """The ends are shares of the picture's width and height."""
    phone.locator("#picture.open").wait_for()
    box = phone.locator("#picture").bounding_box()
    start, end = ((box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in ends)
    phone.mouse.move(*start)
    phone.mouse.down()
    phone.mouse.move(*end, steps=3)
    phone.mouse.up()
