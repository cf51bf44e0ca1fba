"""Runs the teacher's and the phones' logic under Node, against the real room. The sockets are stand-ins."""

import asyncio
import json
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from perceptron_lab.app.hosts.served import room
from perceptron_lab.app.hosts.served.room_routes import PhoneSocket, TeacherSocket
from perceptron_lab.app.hosts.served.rooms import Rooms
from support.client import run
from support.node import start_node


class Piped:
    """In place of Tornado's part of a socket."""

    address, max_messages = "127.0.0.1", float("inf")

    def __init__(self, number, code, rooms, outbox):
        self.number, self.code, self.outbox, self.ws_connection = number, code, outbox, True
        self.initialize(rooms, SimpleNamespace(are_nearly_full=lambda: False))
        outbox.append({"id": number, "opened": True})

    def send(self, text):
        self.outbox.append({"id": self.number, "text": text})

    def close(self):
        self.ws_connection = None
        self.outbox.append({"id": self.number})


class PipedPhone(Piped, PhoneSocket):
    pass


class PipedTeacher(Piped, TeacherSocket):
    pass


async def at_once(job):
    return job()


async def serve(node):
    sockets, outbox, rooms = {}, [], None
    for line in node.stdout:
        for event in json.loads(line):
            if "restart" in event:
                for socket in sockets.values():
                    socket.close()
                sockets, rooms = {}, Rooms(SimpleNamespace(run=at_once))
            elif "address" in event:
                address = urlsplit(event["address"])
                kind = PipedPhone if address.path.endswith("phone") else PipedTeacher
                sockets[event["id"]] = kind(event["id"], address.query.removeprefix("room="), rooms, outbox)
            elif event["id"] in sockets and "text" in event:
                await sockets[event["id"]].on_message(event["text"])
            elif event["id"] in sockets:
                sockets.pop(event["id"]).on_close()
        # Two turns of the loop, in which the gathered answers go.
        for _ in range(2):
            await asyncio.sleep(0)
        print(json.dumps(outbox), file=node.stdin, flush=True)
        outbox.clear()


def test_a_random_lecture_counts_what_a_model_says_it_should(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "HASH_ROUNDS", 1)
    monkeypatch.setattr(room, "GATHERING", 0)
    with start_node([Path(__file__).with_name("walk.js")], tmp_path) as node:
        run(serve(node))
        assert node.wait() == 0
