"""The rows of a roster that are not students: captions, dates, marks available, totals and test accounts.

To skip a student does more harm than to print a spare sheet. So a row with an ID is a student unless its name
says otherwise, and other rows are skipped only at the top or the bottom of the roster.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from ....datasets.files.cells import folded

MOST_AT_AN_END = 6
# Canvas gives its test student a SHA-1 hash for a login, and Blackboard marks the name of its preview user.
TEST_ACCOUNT = re.compile(r"^[0-9a-f]{40}$|_previewuser\b", re.IGNORECASE)
CANVAS_TEST_STUDENT = "student, test"
# Nobody has one of these names.
SUMMARY_NAME = re.compile(
    r"total[es]?|totaal|summe|somme|gesamt|anzahl|razem|yhteensä|итого|всего|(overall )?average|durchschnitt"
    r"|mittelwert|moyenne|promedio|gemiddelde|średnia|среднее|合计|总计|合計|平均|합계|평균|points possible"
)
# A person's name may hold one of these words, so they count only in a row with marks and no ID.
SUMMARY_WORD = re.compile(rf"\b({SUMMARY_NAME.pattern}|^suma?$|^mean$|m[eé]dia|points|punkte|puntos)\b")
# As in "Class 10b" above the names, and "Printed: Monday" or "28 students" below them.
TITLE = re.compile(r":(\s|$)|(^|\s)\d")
FOOTER = re.compile(r":(\s|$)|^\d|\s(19|20)\d\d\b")


@dataclass(frozen=True)
class RosterRow:
    """A row below the headings, or a line of a list."""

    row: int
    name_parts: tuple[str, ...]
    id: str = ""
    cells: tuple[str, ...] = ()  # of the other columns, the IDs among them

    @property
    def name(self) -> str:
        return " ".join(filter(None, self.name_parts))

    @property
    def is_identified(self) -> bool:
        return bool(self.id) or any("@" in cell for cell in self.cells)


def non_students(entries: list[RosterRow]) -> set[RosterRow]:
    # An anonymous roster may have a hash for everybody.
    found = set() if mostly(entries, _is_test_account) else set(filter(_is_test_account, entries))
    found |= set(filter(_has_no_persons_name, entries))
    rest = [entry for entry in entries if entry not in found]
    has_ids = not mostly(rest, lambda entry: not entry.is_identified)

    def is_extra(entry: RosterRow, caption: re.Pattern[str]) -> bool:
        if entry.is_identified:
            return False
        if any(entry.cells):
            return bool(SUMMARY_WORD.search(folded(entry.name)))
        # "Kim Lee 1" and "Kim Lee 2" are namesakes, and not captions.
        return bool(caption.search(entry.name)) and [*map(_letters, rest)].count(_letters(entry)) == 1

    def is_extra_at_top(entry: RosterRow) -> bool:
        # A gradebook's "Date" and "Points" stand in the column of last names, with no first name.
        is_half_named = has_ids and not entry.is_identified and not all(entry.name_parts)
        return is_half_named or is_extra(entry, TITLE)

    found.update(_leading(rest, is_extra_at_top))
    return found.union(_leading(rest[::-1], lambda entry: is_extra(entry, FOOTER)))


def mostly(entries: list[RosterRow], holds: Callable[[RosterRow], object]) -> bool:
    return 2 * sum(bool(holds(entry)) for entry in entries) > len(entries)


def _leading(entries: list[RosterRow], is_extra: Callable[[RosterRow], bool]) -> list[RosterRow]:
    """The extra rows before the first student. If there are many, that is how the class is written."""
    run = list(takewhile(is_extra, entries[: MOST_AT_AN_END + 1]))
    others = len(entries) - len(run)
    return run if others and len(run) <= min(MOST_AT_AN_END, max(2, others)) else []


def _is_test_account(entry: RosterRow) -> bool:
    return any(map(TEST_ACCOUNT.search, (*entry.name_parts, *entry.cells)))


def _has_no_persons_name(entry: RosterRow) -> bool:
    name = folded(entry.name).rstrip(":")
    return bool(SUMMARY_NAME.fullmatch(name) or (name == CANVAS_TEST_STUDENT and entry.id))


def _letters(entry: RosterRow) -> str:
    return "".join(filter(str.isalpha, folded(entry.name)))
