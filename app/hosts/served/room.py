"""One room: it relays the teacher's question to the phones, and their answers to the teacher.

The teacher's page owns the question, counts the answers and gives the receipts. Each phone owns its answer.
Both send theirs again whenever they connect, so nothing here needs to outlive the process.
docs/internals.md lists the messages.
"""

import asyncio
import hashlib
import json
import re
import time
from typing import Any, Protocol

from ...experiment.document.own_points import is_numbers

MAX_MEMBERS = 2000
LARGEST_NUMBER = 1e100
# How many numbers make an answer of each kind. A line is two of its points.
NUMBERS = {"choice": 1, "number": 1, "dot": 2, "line": 4}
# Seconds in which answers gather into one message, so that a class does not flood the teacher's page.
GATHERING = 0.1

# No vowels, so that a code spells nothing, and none of 0, 1, B, L, S and Z, which the back row misreads.
LETTERS = "23456789CDFGHJKMNPQRTVWXY"
LENGTH = 8
CODE = re.compile(f"[{LETTERS}]{{{LENGTH}}}")
KEY = re.compile("[0-9a-f]{32}")
HASH_ROUNDS = 100_000


class Closed(Exception):
    """Ends a connection. The argument is one of the reasons in `static/js/features/room/socket.js`."""


class Peer(Protocol):
    def send(self, text: str) -> None: ...
    def dismiss(self, reason: str) -> None: ...


def is_whole(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**53


def is_question(question: Any) -> bool:
    """Only what the server relies on is checked. `limits` are the least and the most of each number."""
    if not isinstance(question, dict) or not isinstance(question.get("round"), str):
        return False
    kind, limits = question.get("kind"), question.get("limits")
    return not question["round"] or (
        isinstance(limits, list)
        and len(limits) == NUMBERS.get(str(kind))
        and all(is_numbers(pair, LARGEST_NUMBER) and len(pair) == 2 for pair in limits)
    )


def is_answer_to(question: dict[str, Any], answer: Any) -> bool:
    kind, limits = question["kind"], question["limits"]
    return (
        is_numbers(answer, LARGEST_NUMBER)
        and len(answer) == len(limits)
        and all(low <= value <= high for value, (low, high) in zip(answer, limits, strict=True))
        and (kind != "choice" or is_whole(answer[0]))
        and (kind != "line" or answer[:2] != answer[2:])
    )


class Room:
    def __init__(self, key: str) -> None:
        self.key, self.seal = key, seal_of(key)
        self.teacher: Peer | None = None
        self.phones: dict[Peer, str] = {}  # with the member that each belongs to
        self.used_at = time.monotonic()
        self._question: dict[str, Any] = {"round": ""}
        # The latest question and picture, as they were sent, for a phone that joins late.
        self._shown: dict[str, str] = {}
        # The latest round's answers by member, for a teacher who has been away.
        self._answers: dict[str, list[float]] = {}
        # The members who have joined, left or answered since the teacher was last told.
        self._changed: set[str] = set()

    def admit_teacher(self, teacher: Peer) -> None:
        """The caller has checked the key. The newest page that has it takes over."""
        earlier, self.teacher = self.teacher, teacher
        if earlier:
            earlier.dismiss("replaced")
        else:
            self._tell_phones(json.dumps({"hasTeacher": True}))
        self._changed = self._members()
        self._tell_teacher()

    def admit_phone(self, phone: Peer, member: str) -> None:
        members = self._members()
        if member not in members and len(members) >= MAX_MEMBERS:
            raise Closed("full")
        self.phones[phone] = member
        self._note_change(member)
        phone.send(json.dumps({"seal": self.seal, "hasTeacher": self.teacher is not None}))
        for text in self._shown.values():
            phone.send(text)

    def leave(self, peer: Peer) -> None:
        if peer in self.phones:
            self._note_change(self.phones.pop(peer))
        elif peer is self.teacher:
            self.teacher = None
            self._tell_phones(json.dumps({"hasTeacher": False}))

    def ask(self, question: Any) -> None:
        if not is_question(question):
            raise Closed("invalid")
        if question["round"] != self._question["round"]:
            self._tell_teacher()
            self._answers = {}
        self._question = question
        self.show("question", question)

    def show(self, name: str, content: Any) -> None:
        text = json.dumps({name: content}, ensure_ascii=True, separators=(",", ":"))
        if text != self._shown.get(name):
            self._shown[name], self.used_at = text, time.monotonic()
            self._tell_phones(text)

    def answer(self, member: str, round_id: Any, answer: Any) -> None:
        """An answer to another round is dropped. The phone sends it again if that round is shown again."""
        if not round_id or round_id != self._question["round"]:
            return
        if not is_answer_to(self._question, answer):
            raise Closed("invalid")
        self._answers[member] = answer
        self._note_change(member)

    def pass_receipts(self, round_id: Any, receipts: Any) -> None:
        if not isinstance(receipts, dict):
            raise Closed("invalid")
        for phone, member in list(self.phones.items()):
            if member in receipts:
                phone.send(json.dumps({"round": round_id, "receipt": receipts[member]}))

    def end(self, reason: str) -> None:
        peers, self.phones, self.teacher = [*self.phones, self.teacher], {}, None
        for peer in filter(None, peers):
            peer.dismiss(reason)

    def _members(self) -> set[str]:
        """Those who count toward MAX_MEMBERS: the connected, and any who answered before they left."""
        return {*self.phones.values(), *self._answers}

    def _note_change(self, member: str) -> None:
        if not self._changed:
            asyncio.get_running_loop().call_later(GATHERING, self._tell_teacher)
        self._changed.add(member)

    def _tell_teacher(self) -> None:
        changed, self._changed = self._changed, set()
        if self.teacher and changed:
            connected = set(self.phones.values())
            answers = {member: self._answers[member] for member in changed if member in self._answers}
            present = {member: member in connected for member in changed}
            self.teacher.send(
                json.dumps({"round": self._question["round"], "answers": answers, "present": present})
            )

    def _tell_phones(self, text: str) -> None:
        for phone in list(self.phones):
            phone.send(text)


def code_of(key: str) -> str:
    """A room's code follows from its teacher's secret key, so the server need not store it.

    A code is short enough to type, so the hash is slow on purpose: nobody can search for a key that fits one.
    """
    number = int.from_bytes(hashlib.pbkdf2_hmac("sha256", key.encode(), b"room code", HASH_ROUNDS))
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))


def seal_of(key: str) -> int:
    """A phone is given this on joining, and afterwards joins no other room that has the same code."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:6])
