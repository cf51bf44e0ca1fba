"""The rooms of one process: who may open or join one, and when one ends."""

import hmac
import time
from collections import Counter, defaultdict, deque
from typing import Any

from ...service.jobs import Jobs
from .room import KEY, Closed, Room, code_of, is_whole

MAX_ROOMS = 200
# Seconds since the teacher last showed anything new.
IDLE = 3 * 60 * 60
# For one address in one minute. Only different codes count, so a class that waits for its room makes one try.
MAX_WRONG_CODES, MAX_KEYS = 1000, 100


class Rooms:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._rooms: dict[str, Room] = {}
        self._ended_seals: deque[int] = deque(maxlen=MAX_ROOMS)  # for phones that slept through the end
        self._wrong_codes: defaultdict[str, set[str]] = defaultdict(set)  # by address
        self._keys_tried: Counter[str] = Counter()

    async def code_for(self, key: Any, address: str, claimed: str) -> str:
        if not (isinstance(key, str) and KEY.fullmatch(key)):
            raise Closed("invalid")
        if claimed in self._rooms and hmac.compare_digest(self._rooms[claimed].key, key):
            return claimed
        self._keys_tried[address] += 1
        if self._keys_tried[address] > MAX_KEYS:
            raise Closed("tries")
        return await self._jobs.run(lambda: code_of(key))

    def open(self, code: str, key: str) -> Room:
        """`code` is what `code_for` gave for this key."""
        if code not in self._rooms:
            if len(self._rooms) >= MAX_ROOMS:
                self._end_an_unused_room()
            self._rooms[code] = Room(key)
        if not hmac.compare_digest(self._rooms[code].key, key):
            raise Closed("invalid")
        return self._rooms[code]

    def find(self, code: str, seal: Any, address: str) -> Room:
        """An address that is past its limit is refused right codes too, or it could go on guessing."""
        if not (seal is None or is_whole(seal)):
            raise Closed("invalid")
        room = self._rooms.get(code)
        if room and seal == room.seal:
            return room
        if seal in self._ended_seals:
            raise Closed("ended")
        if len(self._wrong_codes.get(address, ())) >= MAX_WRONG_CODES:
            raise Closed("tries")
        if room and seal is None:
            return room
        self._wrong_codes[address].add(code)
        raise Closed("unknown")

    def end(self, code: str, reason: str) -> None:
        room = self._rooms.pop(code)
        self._ended_seals.append(room.seal)
        room.end(reason)

    def pass_a_minute(self) -> None:
        self._wrong_codes.clear()
        self._keys_tried.clear()
        for code, room in list(self._rooms.items()):
            if time.monotonic() - room.used_at > IDLE:
                self.end(code, "idle")

    def _end_an_unused_room(self) -> None:
        """Ends the oldest room that nobody is in. Its teacher's page can open it again."""
        unused = [code for code, room in self._rooms.items() if not (room.teacher or room.phones)]
        if not unused:
            raise Closed("busy")
        self.end(min(unused, key=lambda code: self._rooms[code].used_at), "idle")
