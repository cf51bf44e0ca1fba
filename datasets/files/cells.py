"""What one cell holds: nothing, a number or a word."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..dataset import DataError
from ..wording import quoted, quoted_list

MISSING_MARKERS = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "nil", "none", "missing", "k.a."}
    | {"?", ".", "..", "...", "-", "--", "---"}
    | {"#n/a", "#nv", "#div/0!", "#value!", "#wert!", "#ref!", "#name?", "#num!", "#null!"}
)
# Among numbers these mean "missing", but among words they are a class.
ALWAYS_CLASSES = frozenset({"none", "nil"})
LONGEST_NUMBER = 60
# A formula that was saved without its result. It counts as a number until its value is needed.
UNCALCULATED = "(not calculated)"

# Spellings of one class share a key: "Yes" and "yes", or "+1" and "1.0".
Key = float | str

_NUMBER_TYPES = (int, float, np.integer, np.floating)
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\ufeff\ufffe\uffff]")
_SHORT_DECIMAL = re.compile(r"-?[0-9]{1,20}(?:[.,][0-9]{1,20})?")
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "’": "'"})
UNIT_SIGNS = "$€£¥₹%"
_WITH_UNIT = re.compile(rf"([+-]?)(?:([{UNIT_SIGNS[:-1]}]) ?)?(.+?)(?: ?([{UNIT_SIGNS}]))?")


def _number_pattern(decimal_mark: str, group_mark: str) -> re.Pattern[str]:
    # Groups of two are the Indian way: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?P<group>[{group_mark}' ])(?:\d{{2,3}}(?P=group))*\d{{3}}"
    decimal = re.escape(decimal_mark)
    return re.compile(rf"[+-]?(?:(?:\d+|{grouped})(?:{decimal}\d*)?|{decimal}\d+)(?:e[+-]?\d+)?")


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def clean_text(cell: str) -> str:
    """One line of text, with single spaces, that is safe to print or to put in a picture."""
    cell = " ".join(cell.split())
    return cell if cell.isprintable() else _INVISIBLE.sub("", cell).strip()


def as_cell(value: object, is_percentage: bool = False) -> str:
    """A value from a workbook or from memory, as a CSV file of the same table would have it."""
    if isinstance(value, _NUMBER_TYPES) and type(value) is not bool and -math.inf < value < math.inf:
        digits = f"{100 * float(value):.15g}" if is_percentage else str(value)
        # With a fourth decimal, 1.234 cannot be taken for thousands.
        return digits + "0" * (digits[-4:-3] == "." and digits[-3:].isdigit()) + "%" * is_percentage
    return "" if value is None else clean_text(str(value))


class Number(NamedTuple):
    """A cell's value under each decimal mark that fits it: 1,5 has one reading, and 1,500 has two."""

    readings: dict[str, float]
    unit: str = ""

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1


def folded(cell: str) -> str:
    """The form in which cells are compared, whatever their case and their kind of dash or digit."""
    if cell.isascii():
        return cell.lower()
    return unicodedata.normalize("NFKC", cell).translate(_PLAIN_SIGNS).casefold()


def is_missing(cell: str) -> bool:
    return folded(cell) in MISSING_MARKERS


def parse_number(cell: str) -> Number | None:
    if cell == UNCALCULATED:
        return Number(dict.fromkeys(_PATTERNS, math.nan))
    # Folding would turn 10² into 102.
    if len(cell) > LONGEST_NUMBER or (not cell.isascii() and "No" in map(unicodedata.category, cell)):
        return None
    parts = _WITH_UNIT.fullmatch(folded(cell))
    if parts is None:
        return None
    sign, unit_before, digits, unit_after = parts.groups("")
    readings = {}
    for mark, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(sign + digits):
            ungrouped = match[0].replace(match["group"], "") if match["group"] else match[0]
            readings[mark] = float(ungrouped.replace(mark, "."))
    if len(readings) == 2 and "," in digits and unit_before not in ("", "€"):
        del readings[","]  # $150,000 has no decimal comma
    return Number(readings, unit_before + unit_after) if readings else None


def proven_marks(number: Number | None) -> list[str]:
    """The decimal mark of a number that can be read in only one way, such as 1,5 or 1,234.5."""
    return list(number.readings) if number and len(number.readings) == 1 else []


def is_number(cell: str) -> bool:
    return bool(_SHORT_DECIMAL.fullmatch(cell)) or parse_number(cell) is not None


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def find_name(wanted: str, names: list[str], kind: str, owner: str) -> str:
    """The column or sheet with this name, in any case if that is clear, or else with this number, from 1."""
    if wanted in names:
        return wanted
    wanted = " ".join(wanted.split())
    alike = [name for name in names if folded(name.strip()) == folded(wanted)]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and 1 <= float(wanted) <= len(names):
        return names[int(float(wanted)) - 1]
    raise DataError(f"There is no {kind} {quoted(wanted)}: the {owner} has {quoted_list(names)}.")


def mostly_numbers(cells: list[str]) -> bool:
    """A stray word does not make a column text: it is reported later, with its row."""
    filled = [(cell, count) for cell, count in Counter(cells).items() if not is_missing(cell)]
    return bool(filled) and sum(count if is_number(cell) else -count for cell, count in filled) >= 0


def class_key(cell: str) -> Key:
    if cell.isdecimal() and len(cell) <= LONGEST_NUMBER:
        return float(cell)
    number = parse_number(cell)
    # In a label, 1.000 and 1,000 both mean one.
    return min(number.readings.values(), key=abs) + 0.0 if number else folded(cell).rstrip(".") or cell


def classes_in(cells: Iterable[str], limit: int | None = None) -> dict[Key, str]:
    """Each class with the name to show for it: numbers by size, then words by the alphabet."""
    names: dict[Key, str] = {}
    has_dash = False
    for cell in dict.fromkeys(cells):
        key = class_key(cell)
        has_dash = has_dash or key == "-"
        if key in ALWAYS_CLASSES or not is_missing(cell):
            names.setdefault(key, cell if isinstance(key, str) else repr(key).removesuffix(".0"))
        if len(names) == limit:
            break
    # A dash is a class beside a plus, or beside a single mark such as "x".
    if has_dash and ("+" in names or (len(names) == 1 and isinstance(next(iter(names)), str))):
        names["-"] = "-"
    return {key: names[key] for key in sorted(names, key=lambda key: (isinstance(key, str), key))}
