"""From a path, a file's bytes or pasted text to a table."""

from dataclasses import replace
from pathlib import Path

from ..dataset import DataError
from .limits import MAX_BYTES, check_bytes
from .points import Reading, choose_points
from .table import Table, build_table
from .text import decode, split_text
from .workbook import OLD_EXCEL_SIGNATURE, ZIP_SIGNATURE, read_workbook


def read_table(content: bytes | str) -> Table:
    """`content` is a file's bytes, or cells pasted from a spreadsheet. Its kind is told by what it holds."""
    check_bytes(len(content))
    if isinstance(content, str):
        return build_table(split_text(content))
    if content.startswith(OLD_EXCEL_SIGNATURE):
        raise DataError(
            "Old Excel files (.xls) and workbooks with a password cannot be read, "
            "so save the table as a plain .xlsx or as CSV."
        )
    if content.startswith(ZIP_SIGNATURE):
        return build_table(read_workbook(content))
    text, notes = decode(content)
    return build_table(replace(split_text(text), notes=notes))


def load_file(
    path: str | Path,
    *,
    x1: str | None = None,
    x2: str | None = None,
    label: str | None = None,
    positive: str | None = None,
    negative: str | None = None,
    seed: int = 0,
) -> Reading:
    """The points in a file. The choices are those of `choose_points`."""
    table = read_table(_read_bytes(Path(path)))
    return choose_points(table, x1=x1, x2=x2, label=label, positive=positive, negative=negative, seed=seed)


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise DataError(f"“{path}” is a folder, not a file.")
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise DataError(f"There is no file “{path}”.") from None
    except OSError as error:
        raise DataError(f"The file “{path}” cannot be read ({error.strerror}).") from None
