"""The rows of a roster that are not students: captions, dates, marks available, totals and test accounts.

They are told by how they differ from the class, or by a word such as "total". To skip a student does more
harm than to print a spare sheet, so a missing ID or a name of one word is never enough.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ....datasets.files.cells import folded, is_word, parse_number

MOST_AT_AN_END = 6
# Canvas gives its test student a SHA-1 hash for a login, and Blackboard marks the name of its preview user.
TEST_ACCOUNT = re.compile(r"^[0-9a-f]{40}$|_previewuser\b", re.IGNORECASE)
SUMMARY_NAMES = ("total", "average", "overall average", "points possible")
# These count only in a row of figures below the class, since a name may hold one.
SUMMARY_WORD = re.compile(
    r"\b(total[es]?|totaal|summe|somme|gesamt|anzahl|razem|yhteensä|итого|всего|average|^(sum|suma|mean)$"
    r"|durchschnitt|mittelwert|moyenne|m[eé]dia|promedio|gemiddelde|średnia|среднее)\b|合计|总计|合計|平均|합계|평균"
)
CANVAS_TEST_STUDENT = "student, test"
NUMBER_IN_TITLE = re.compile(r"(^|\s)\d")
COLON_OR_YEAR = re.compile(r":(\s|$)|\s(19|20)\d\d\b")


@dataclass(frozen=True)
class RosterRow:
    """A row below the headings, or a line of a list."""

    row: int
    name_parts: tuple[str, ...]
    id: str = ""
    cells: tuple[str, ...] = ()  # of the other columns, the IDs among them

    @cached_property
    def name(self) -> str:
        return " ".join(filter(None, self.name_parts))

    @cached_property
    def is_identified(self) -> bool:
        return bool(self.id) or any("@" in cell for cell in self.cells)

    @cached_property
    def has_partial_name(self) -> bool:
        return not all(self.name_parts) or not re.search(r"[ ,]", self.name)

    @cached_property
    def letters(self) -> str:
        return "".join(filter(str.isalpha, folded(self.name)))

    @cached_property
    def words(self) -> list[bool]:
        return [*map(is_word, self.cells)]


def non_students(entries: list[RosterRow]) -> list[RosterRow]:
    # An anonymous roster may have a hash for everybody.
    accounts = [] if mostly(entries, _is_test_account) else filter(_is_test_account, entries)
    found = {entry.row for entry in accounts}
    for is_top in (True, False):
        rest = [entry for entry in entries if entry.row not in found]
        found |= {entry.row for entry in _extras_at_start(rest if is_top else rest[::-1], is_top)}
    return [entry for entry in entries if entry.row in found or _is_named_as_no_student(entry)]


def mostly(entries: list[RosterRow], holds: Callable[[RosterRow], object]) -> bool:
    return 2 * sum(bool(holds(entry)) for entry in entries) > len(entries)


def _is_test_account(entry: RosterRow) -> bool:
    return any(map(TEST_ACCOUNT.search, (*entry.name_parts, *entry.cells)))


def _is_named_as_no_student(entry: RosterRow) -> bool:
    name = folded(entry.name).rstrip(":")
    if name == "mean":  # which is also a Khmer name
        return not entry.id
    return name in SUMMARY_NAMES or (name == CANVAS_TEST_STUDENT and bool(entry.id))


def _extras_at_start(entries: list[RosterRow], is_top: bool) -> list[RosterRow]:
    """The longest run of rows that are all unlike the class that follows them."""
    for count in range(min(MOST_AT_AN_END, len(entries) - 1), 0, -1):
        run, others = entries[count - 1 :: -1], entries[count:]
        # A row that holds only a name, right beside the class, is a student who was added by hand.
        has_figures = re.search(r"[\d:]", " ".join([run[0].name, *run[0].cells]))
        if (
            has_figures
            and count <= max(2, len(others))
            and all(_is_extra(entry, entries, others, is_top) for entry in run)
        ):
            return run
    return []


def _is_extra(entry: RosterRow, everybody: list[RosterRow], others: list[RosterRow], is_top: bool) -> bool:
    if entry.is_identified:
        return not is_top and entry.has_partial_name and _is_total_of_ids(entry.id, others)
    if not is_top and SUMMARY_WORD.search(folded(entry.name)) and any(entry.cells):
        return True
    return _is_caption(entry, everybody, others, is_top) or _differences(entry, others, is_top) >= 2


def _is_caption(entry: RosterRow, everybody: list[RosterRow], others: list[RosterRow], is_top: bool) -> bool:
    """Such as "Class 10b" above the names, or "Printed: Monday" or "28 students" below them."""

    def has_the_look(one: RosterRow) -> object:
        if is_top:
            return COLON_OR_YEAR.search(one.name) or NUMBER_IN_TITLE.search(one.name)
        return COLON_OR_YEAR.search(one.name) or str(len(others)) in one.name.split()

    return (
        bool(has_the_look(entry))
        and not any(entry.cells)
        and not mostly(others, has_the_look)
        # "Kim Lee 1" and "Kim Lee 2" are namesakes.
        and sum(one.letters == entry.letters for one in everybody) == 1
    )


def _differences(entry: RosterRow, others: list[RosterRow], is_top: bool) -> int:
    """How many ways a row without an ID differs from the class."""
    columns = range(len(entry.cells))
    of_words = [column for column in columns if mostly(others, lambda other, at=column: other.words[at])]
    return (
        (entry.has_partial_name and mostly(others, lambda other: not other.has_partial_name))
        + mostly(others, lambda other: other.is_identified)
        + any(parse_number(entry.cells[column]) is not None for column in of_words)
        # Gradebooks put the marks available above the class, with no login, section or other text.
        + (is_top and sum(not entry.cells[column] for column in of_words) >= 2)
    )


def _is_total_of_ids(cell: str, others: list[RosterRow]) -> bool:
    """A row of totals adds up or counts the IDs too. The next ID is no total, although 3 is 1 + 2."""
    ids = [int(other.id) for other in others if other.id.isdecimal()]
    if not (cell.isdecimal() and ids):
        return cell.isdecimal() and mostly(others, lambda other: other.id)
    return int(cell) in (sum(ids), len(ids)) and not min(ids) - 1 <= int(cell) <= max(ids) + 1
