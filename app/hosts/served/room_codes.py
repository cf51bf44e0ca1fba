"""A room's code, which follows from its teacher's secret key.

The server stores nothing, so after a restart only the key can show whose room a code names. A code is short
enough to type, so the way from key to code is slow on purpose: nobody can search for a key that fits one.
"""

import hashlib
import re

# No vowels, so that a code spells nothing, and none of 0, 1, B, L, S and Z, which the back row misreads.
LETTERS = "23456789CDFGHJKMNPQRTVWXY"
LENGTH = 8
CODE = re.compile(f"[{LETTERS}]{{{LENGTH}}}")
KEY = re.compile("[0-9a-f]{32}")
HASH_ROUNDS = 100_000


def code_of(key: str) -> str:
    number = int.from_bytes(hashlib.pbkdf2_hmac("sha256", key.encode(), b"room code", HASH_ROUNDS))
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))


def seal_of(key: str) -> int:
    """A phone is given this on joining, and afterwards joins no other room that has the same code."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:6])
