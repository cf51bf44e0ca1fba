"""The students of a class, from a list of names or from a table as a course system exports it."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from ....datasets import DataError
from ....datasets.files import grid_in_steps, read_bytes
from ....datasets.files.cells import folded, is_word
from ....datasets.files.limits import finished
from ....datasets.files.rows import Row, errors_naming
from ....datasets.wording import named_rows, quoted, quoted_list
from .non_students import RosterRow, mostly, non_students

MAX_STUDENTS = 5_000
MAX_NAME = 200
MOST_TITLE_ROWS = 10

# Headings, in lower case and without spaces or punctuation. Earlier ones are preferred.
GIVEN_NAME = ("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre", "voornaam")
FAMILY_NAME = (
    *("lastname", "surname", "familyname", "last"),
    *("nachname", "nomdefamille", "apellidos", "apellido", "achternaam"),
)
PLAIN_NAME = ("name", "nom")
WHOLE_NAME = (
    *("fullname", "studentname", "lastname,firstname", *PLAIN_NAME),
    *("names", "student", "students", "participant"),
)
IDENTIFIER = (
    *("id", "idnumber", "studentid", "studentnumber", "studentno"),
    *("sisuserid", "sisid", "userid", "identifier"),
    *("idnummer", "matrikelnummer", "numérodidentification", "númerodeid"),
    *("sisloginid", "loginid", "username", "emailaddress", "email", "emailadresse", "orgdefinedid"),
)
NO_ID = ("", "-", "n/a", "na", "none")


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""  # or whatever else tells this student from a namesake
    row: int = 0  # in the roster

    @property
    def plain_name(self) -> str:
        """The same for "Lovelace, Ada" as for "ada lovelace"."""
        family, _, given = folded(self.name).partition(",")
        return " ".join(f"{given} {family}".split())

    @property
    def title(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


def numbered_students(count: int) -> list[Student]:
    if not 1 <= count <= MAX_STUDENTS:
        raise DataError(f"count must be from 1 to {MAX_STUDENTS:,}, not {count}.")
    return [Student(f"s{number:03}") for number in range(1, count + 1)]


def read_roster(
    path: Path, encoding: str | None = None, sheet: str | None = None
) -> tuple[list[Student], list[str]]:
    """The students, and sentences on how they were read."""
    grid = finished(grid_in_steps(read_bytes(path), encoding, sheet or "1", _find_separator))
    rows = list(grid.filled)
    found = _find_headings([row.cells for row in rows[:MOST_TITLE_ROWS]])
    with errors_naming(grid.caveats):
        headings, entries, notes = _from_table(rows, *found) if found else ([], _from_list(rows), [])
        entries, on_skipping = _only_students(entries)
        _check(entries)
        students, on_namesakes = _with_distinct_ids(entries, headings)
    return students, [*grid.notes, *notes, *on_skipping, *on_namesakes]


def _find_separator(text: str) -> str:
    """The separator under which known headings appear. A plain list gets a tab, which is in no name."""
    lines = [line for line in text.splitlines() if line.strip("\t;, ")][:MOST_TITLE_ROWS]
    for mark in "\t;,":
        if _find_headings([[cell for cell in line.split(mark) if "," not in cell] for line in lines]):
            return mark
    return "\t"


def _headings(cells: list[str]) -> list[str]:
    return [re.sub(r"[ _.:#()'\"-]", "", folded(cell)) for cell in cells]


def _columns(headings: list[str], wanted: tuple[str, ...]) -> list[int]:
    return [headings.index(heading) for heading in wanted if heading in headings]


def _find_headings(rows: list[list[str]]) -> tuple[int, list[int]] | None:
    """The position of the row of headings, and the columns that make up a name."""
    for at, cells in enumerate(rows):
        # Far down a list, "Nom" is somebody's name.
        headings = _headings(cells)
        if len(cells) == 1 and at > 1 and "name" not in headings[0]:
            continue
        given, family, plain, whole = (
            _columns(headings, kind)[:1] for kind in (GIVEN_NAME, FAMILY_NAME, PLAIN_NAME, WHOLE_NAME)
        )
        # "Name" beside "Surname" or "Vorname" holds the other half.
        halves = (given or plain) + (family or plain) if given or family else []
        if columns := halves if len(halves) == 2 else whole or halves:
            return at, columns
    # With no names, as in anonymous marking, the IDs serve.
    for at, cells in enumerate(rows):
        if (len(cells) > 1 or at == 0) and (ids := _columns(_headings(cells), IDENTIFIER)):
            return at, ids[:1]
    return None


def _from_table(
    rows: list[Row], at: int, name_columns: list[int]
) -> tuple[list[str], list[RosterRow], list[str]]:
    """The headings of the entries' cells, the entries, and notes."""
    header, headings = rows[at], _headings(rows[at].cells)
    id_columns = [column for column in _columns(headings, IDENTIFIER) if column not in name_columns]
    other_columns = [column for column in range(header.width) if column not in name_columns]
    entries, notes = [], []
    if at:
        notes.append(f"Skipped {named_rows([row.number for row in rows[:at]])}, above the headings.")
    if other_columns and headings[name_columns[0]] in IDENTIFIER:
        notes.append(
            f"No column is headed “name”, so {quoted(header.cell(name_columns[0]))} gives the names."
        )
    for row in rows[at + 1 :]:
        if any(row.cells[header.width :]):
            raise DataError(
                f"Row {row.number} of the roster has more cells than headings, "
                "so put quotation marks around a name that holds a comma."
            )
        if row.cells == header.cells:
            notes.append(f"Skipped row {row.number}, which repeats the headings.")
            continue
        # Moodle's "ID number" is often empty, and the address then serves.
        id_ = next((cell for cell in map(row.cell, id_columns) if folded(cell) not in NO_ID), "")
        entries.append(
            RosterRow(row.number, (*map(row.cell, name_columns),), id_, (*map(row.cell, other_columns),))
        )
    return [*map(header.cell, other_columns)], entries, notes


def _from_list(rows: list[Row]) -> list[RosterRow]:
    """Each line is one name, even with a comma in it, unless the lines are plainly rows of a table."""
    names = ["\t".join(filter(None, row.cells)) for row in rows]
    tabular = [name for name in names if re.search(r"\t|;", name) or _has_more_than_a_name(name)]
    if 2 * len(tabular) > len(names) > 1:
        raise DataError(
            f"The roster has several columns (row {rows[0].number} is {quoted(names[0].expandtabs(1))}), "
            "so head the one with the names “name”, or two of them “first name” and “last name”."
        )
    return [RosterRow(row.number, (" ".join(name.split()),)) for name, row in zip(names, rows, strict=True)]


def _has_more_than_a_name(line: str) -> bool:
    return line.count(",") > 1 or ("," in line and re.search(r"[\d@]", line) is not None)


def _only_students(entries: list[RosterRow]) -> tuple[list[RosterRow], list[str]]:
    empty = [entry.row for entry in entries if not (entry.name or entry.id)]
    entries = [entry for entry in entries if entry.name or entry.id]
    skipped = non_students(entries)
    kept = [entry for entry in entries if entry not in skipped]
    notes = [f"Skipped {named_rows(empty)}, with no name."] if empty else []
    notes += [
        f"Skipped {quoted(entry.name or entry.id)} in row {entry.row}, which does not look like a student."
        for entry in sorted(skipped, key=lambda entry: entry.row)
    ]
    doubtful = [entry.name for entry in kept if not entry.is_identified]
    if doubtful and mostly(kept, lambda entry: entry.is_identified):
        notes.append(f"Kept {quoted_list(doubtful)}, with no ID.")
    return kept, notes


def _student(entry: RosterRow) -> Student:
    return Student(entry.name, entry.id, entry.row)


def _check(entries: list[RosterRow]) -> None:
    if not entries:
        raise DataError("The roster has no names.")
    if len(entries) > MAX_STUDENTS:
        raise DataError(f"The roster has {len(entries):,} names, and the limit is {MAX_STUDENTS:,}.")
    with_id: dict[str, Student] = {}
    for student in map(_student, entries):
        if not student.name:
            raise DataError(f"Row {student.row} of the roster has an ID but no name.")
        if len(student.title) > MAX_NAME:
            raise DataError(f"The name in row {student.row} is longer than the limit of {MAX_NAME} letters.")
        if student.id and (other := with_id.setdefault(folded(student.id), student)) is not student:
            raise DataError(
                f"Rows {other.row} and {student.row} ({quoted(student.name)}) both have the ID "
                f"{quoted(student.id)}, so remove or correct one."
            )


def _with_distinct_ids(entries: list[RosterRow], headings: list[str]) -> tuple[list[Student], list[str]]:
    """Namesakes who lack IDs get, in their place, their cells of a column in which they differ."""
    students, notes = {entry.row: _student(entry) for entry in entries}, []
    by_name: dict[str, list[RosterRow]] = defaultdict(list)
    for entry in entries:
        if not entry.id:
            by_name[students[entry.row].plain_name].append(entry)
    for namesakes in (group for group in by_name.values() if len(group) > 1):
        rows, name = named_rows([entry.row for entry in namesakes]), quoted(namesakes[0].name)
        columns = enumerate(zip(*(entry.cells for entry in namesakes), strict=True))
        differing = {at: cells for at, cells in columns if len({*map(folded, cells)}) == len(cells)}
        if not differing:
            raise DataError(f"{name} is in {rows}, so remove one, or tell them apart in a column “ID”.")
        # The cells are printed on the sheets, so a column that may hold marks comes last.
        column = min(differing, key=lambda at: (_may_be_marks(differing[at]), not all(differing[at])))
        for entry in namesakes:
            students[entry.row] = replace(students[entry.row], id=entry.cells[column])
        heading = quoted(headings[column])
        notes.append(f"{name} in {rows} is taken for {len(namesakes)} students, who differ in {heading}.")
    return [*students.values()], notes


def _may_be_marks(cells: tuple[str, ...]) -> bool:
    return not any(is_word(cell) or (cell.isdecimal() and len(cell) > 3) for cell in cells)
