"""Pieces of the sentences that are said to the user."""

from collections.abc import Sequence

LONGEST_QUOTE = 40
LONGEST_LIST = 6


def quoted(value: object) -> str:
    text = str(value)
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[: LONGEST_QUOTE - 1]}…”"


def listed(items: Sequence[str], most: int = LONGEST_LIST) -> str:
    """'a', 'a and b', 'a, b and c', or the first few 'and 12 more'."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def quoted_list(texts: Sequence[str], most: int = LONGEST_LIST) -> str:
    return listed([quoted(text) for text in texts], most)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def named_rows(numbers: Sequence[int]) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed([str(number) for number in numbers])}"
