"""The table of visits as CSV, and the writing of any table."""

import csv
import io
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any

from ...models.arithmetic import tidy
from ..experiment.document.document import Document
from ..experiment.wording import worksheet

MAX_VISITS, MAX_CELLS = 50_000, 5_000_000
FORMULA_SIGNS = ("=", "+", "-", "@")
# Without it, Excel reads UTF-8 as a local code page.
BYTE_ORDER_MARK = "\ufeff"


def visits_csv(document: Document) -> Generator[float | str, None, dict[str, str | None]]:
    experiment = document.experiment
    scene, run = experiment.scene, document.new_run()
    theta = worksheet.writes_theta(run, document.view.get("theta") == "on")
    columns = worksheet.column_names(scene, theta)
    limit = min(MAX_VISITS, MAX_CELLS // len(columns))
    most = min(limit, run.edits[-1].visit + run.epochs * len(scene.train))
    changes = {change["visit"]: change for change in worksheet.changes(run, range(limit), theta)}
    yield BYTE_ORDER_MARK + csv_text([columns])
    for written, row in enumerate(worksheet.rows(scene, run, theta=theta)):
        if written == limit:
            return {"note": f"The table holds the first {limit:,} visits."}
        lines = [*_rows_of_change(changes[written], columns), row] if written in changes else [row]
        yield csv_text([tidy(cell) if isinstance(cell, float) else cell for cell in line] for line in lines)
        yield min(1.0, written / max(1, most))
    return {"note": None}


def _rows_of_change(change: dict[str, Any], columns: list[str]) -> Iterator[worksheet.Row]:
    """The words go in the column `update`, so that every other column holds only numbers."""
    before = columns.index("update")
    if change["words"]:
        yield [*[""] * before, f"From here on: {change['words']}", *[""] * (len(columns) - before - 1)]
    if change["weights"]:
        yield [*[""] * before, "set by hand", *change["weights"]]


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return file.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name such as =A1 as a formula. It shows one after an apostrophe as text."""
    # Where the locale's separator is the semicolon, a cell also begins after each of those.
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(FORMULA_SIGNS) else part for part in parts)
