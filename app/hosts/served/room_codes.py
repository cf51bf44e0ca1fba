"""A room's code, which follows from its teacher's secret key, and the limit on trying codes.

The server stores nothing, so after a restart only the key can show whose room a code names. A code is short
enough to type, so the way from key to code is slow on purpose: nobody can search for a key that fits one.
"""

import hashlib
import re
from collections import defaultdict

# No vowels, so that a code spells nothing, and none of 0, 1, B, L, S and Z, which the back row misreads.
LETTERS = "23456789CDFGHJKMNPQRTVWXY"
LENGTH = 8
CODE = re.compile(f"[{LETTERS}]{{{LENGTH}}}")
KEY = re.compile("[0-9a-f]{32}")
HASH_ROUNDS = 100_000
# For one address. Both start again each minute.
MAX_WRONG_CODES, MAX_KEYS = 1000, 100


def code_of(key: str) -> str:
    number = int.from_bytes(hashlib.pbkdf2_hmac("sha256", key.encode(), b"room code", HASH_ROUNDS))
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))


def seal_of(key: str) -> int:
    """A phone is given this on joining, and afterwards joins no other room that has the same code."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:6])


class RateLimits:
    """Only different codes count, so a whole class that waits for its room to come back makes one try."""

    def __init__(self) -> None:
        self._wrong_codes: defaultdict[str, set[str]] = defaultdict(set)
        self._keys: defaultdict[str, int] = defaultdict(int)

    def may_try_code(self, address: str) -> bool:
        return len(self._wrong_codes.get(address, ())) < MAX_WRONG_CODES

    def note_wrong_code(self, address: str, code: str) -> None:
        self._wrong_codes[address].add(code)

    def may_try_key(self, address: str) -> bool:
        self._keys[address] += 1
        return self._keys[address] <= MAX_KEYS
