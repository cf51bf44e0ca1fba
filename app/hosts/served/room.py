"""One room: it relays the teacher's question to the phones, and their answers to the teacher.

The teacher's page owns the question and each phone owns its answer. They send them again whenever they
connect, so nothing here needs to outlive the process. docs/internals.md lists the messages.
"""

import asyncio
import json
import time
from typing import Any, Protocol

from ...experiment.document.own_points import is_numbers
from .room_codes import seal_of

MAX_MEMBERS = 2000
LARGEST_NUMBER = 1e100
# How many numbers make an answer of each kind. A line is two of its points.
NUMBERS = {"choice": 1, "number": 1, "dot": 2, "line": 4}
# Seconds in which answers gather into one message, so that a class does not flood the teacher's page.
GATHERING = 0.1


class Closed(Exception):
    """Ends a connection. The argument is one of the reasons in `static/js/features/room/reasons.js`."""


class Peer(Protocol):
    def send(self, text: str) -> None: ...
    def dismiss(self, reason: str) -> None: ...


def is_whole(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**53


def is_question(question: Any) -> bool:
    """Only what the server relies on is checked. `limits` are the least and the most of each number."""
    if not isinstance(question, dict) or not is_whole(question.get("round")):
        return False
    kind, limits = question.get("kind"), question.get("limits")
    return not question.get("isOpen") or (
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
        self.phones: set[Peer] = set()
        self.used_at = time.monotonic()
        self._question: dict[str, Any] = {"round": 0}
        # The latest question and picture, as they were sent, for a phone that joins late.
        self._shown: dict[str, str] = {}
        # By member, for the latest round. The teacher's page keeps the earlier rounds.
        self._answers: dict[int, list[float] | None] = {}
        self._untold: set[int] = set()

    def admit_teacher(self, teacher: Peer) -> None:
        """The caller has checked the key. The newest page that has it takes over."""
        earlier, self.teacher = self.teacher, teacher
        if earlier:
            earlier.dismiss("replaced")
        else:
            self._tell_phones(json.dumps({"hasTeacher": True}))
        self._untold = set(self._answers)
        self._tell_teacher()

    def admit_phone(self, phone: Peer, member: int) -> None:
        if member not in self._answers:
            if len(self._answers) >= MAX_MEMBERS:
                raise Closed("full")
            self._keep(member, None)
        self.phones.add(phone)
        phone.send(json.dumps({"seal": self.seal, "hasTeacher": self.teacher is not None}))
        for text in self._shown.values():
            phone.send(text)

    def leave(self, peer: Peer) -> None:
        self.phones.discard(peer)
        if peer is self.teacher:
            self.teacher = None
            self._tell_phones(json.dumps({"hasTeacher": False}))

    def ask(self, question: Any) -> None:
        if not is_question(question):
            raise Closed("invalid")
        if question["round"] != self._question["round"]:
            self._tell_teacher()
            self._answers = dict.fromkeys(self._answers)
        self._question = question
        self.show("question", question)

    def show(self, name: str, content: Any) -> None:
        text = json.dumps({name: content}, ensure_ascii=True, separators=(",", ":"))
        if text != self._shown.get(name):
            self._shown[name], self.used_at = text, time.monotonic()
            self._tell_phones(text)

    def answer(self, member: int, round_number: int, answer: Any) -> bool:
        """Says whether it counts."""
        question = self._question
        if round_number != question["round"]:
            return False
        if not question.get("isOpen"):
            # A phone that never got its receipt asks again.
            return answer is not None and answer == self._answers[member]
        if not is_answer_to(question, answer):
            raise Closed("invalid")
        if answer != self._answers[member]:
            self._keep(member, answer)
        return True

    def end(self, reason: str) -> None:
        self._tell_teacher()
        peers, self.phones, self.teacher = [*self.phones, self.teacher], set(), None
        for peer in filter(None, peers):
            peer.dismiss(reason)

    def _keep(self, member: int, answer: list[float] | None) -> None:
        if not self._untold:
            asyncio.get_running_loop().call_later(GATHERING, self._tell_teacher)
        self._answers[member] = answer
        self._untold.add(member)

    def _tell_teacher(self) -> None:
        untold, self._untold = self._untold, set()
        if self.teacher and untold:
            answers = {member: self._answers[member] for member in untold}
            self.teacher.send(json.dumps({"round": self._question["round"], "answers": answers}))

    def _tell_phones(self, text: str) -> None:
        for phone in list(self.phones):
            phone.send(text)
