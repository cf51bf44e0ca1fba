"""The file that a page has open in its dialog. It is read once, and kept until the dialog closes.

A page holds one file at most. If the service has dropped it, the page is told to send it again.
"""

import base64
from dataclasses import dataclass, field
from itertools import islice
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from ....datasets import DataError
from ....datasets.dataset import MAX_CLASSES
from ....datasets.files import grid_in_steps
from ....datasets.files.column import NUMBERS, WORDS, Column
from ....datasets.files.labels import ChoiceNeeded, has_classes
from ....datasets.files.limits import MAX_BYTES, MAX_KINDS, MEGABYTE, Steps, check_bytes
from ....datasets.files.points import points_in_steps
from ....datasets.files.roles import (
    ALL_COLUMNS,
    NO_COLUMN,
    Choices,
    choose_roles,
    unfit_columns,
    with_exported_roles,
)
from ....datasets.files.table import Table, build_table
from ....datasets.files.text import UnreadableText
from ...experiment.document.own_points import OwnPoints

Reply = dict[str, Any]
# For the open files of all the pages of this process.
MAX_HELD_BYTES = 300 * MEGABYTE
# A cell's place in the index, and its value once it is read.
BYTES_PER_CELL = 12
SHOWN_ROWS, OFFERED_CLASSES, MOST_COLUMNS_TO_OFFER = 5, 2, 40


@dataclass
class Upload:
    content: bytearray = field(default_factory=bytearray)
    table: Table | None = None
    table_bytes: int = 0
    used_at: float = 0
    opened_as: tuple[str | None, str | None] = (None, None)  # the table's encoding and sheet
    sheets: list[str] = field(default_factory=list)
    offers_encoding: bool = False


_held: WeakValueDictionary[int, Upload] = WeakValueDictionary()


def read_upload(
    kept: dict[str, Any],
    content: str | None = None,
    at: int = 0,
    choices: dict[str, Any] | None = None,
    seed: int = 0,
    wants_points: bool = False,
) -> Reply | Steps[Reply]:
    """`content` is the piece of a file that begins `at` this byte. With `choices`, the file is complete."""
    if content is not None and at == 0:
        kept["upload"] = _held[id(kept)] = Upload()
    upload = kept.get("upload")
    if upload is None or _held.get(id(kept)) is not upload or (content and at != len(upload.content)):
        return {"needsFile": True}
    piece = base64.b64decode(content or "")
    check_bytes(at + len(piece), limit=MAX_BYTES)
    upload.content += piece
    _make_room_for(upload)
    return {} if choices is None else _preview(upload, upload.content, choices, seed, wants_points)


def close_upload(kept: dict[str, Any]) -> Reply:
    kept.pop("upload", None)
    return {}


def _make_room_for(upload: Upload) -> None:
    """Drops the files that have gone unused the longest."""
    upload.used_at, total = monotonic(), 0
    for key, other in sorted(_held.copy().items(), key=lambda held: -held[1].used_at):
        total += len(other.content) + other.table_bytes
        if total > MAX_HELD_BYTES and other is not upload:
            _held.pop(key, None)
            other.content, other.table = bytearray(), None


def _preview(
    upload: Upload, content: bytearray, choices: Reply, seed: int, wants_points: bool
) -> Steps[Reply]:
    """The columns, the choices in force, and either what was read or why it cannot be."""
    encoding, sheet = choices.pop("encoding", None), choices.pop("sheet", None)
    try:
        table = upload.table if upload.opened_as == (encoding, sheet) else None
        table = table or (yield from _open(upload, content, encoding, sheet))
    except DataError as error:
        upload.offers_encoding |= isinstance(error, UnreadableText)
        reply: Reply = {"choices": choices, "problem": str(error)}
    else:
        reply = yield from _outcome(table, choices, seed, wants_points)
        reply |= _description(table, table.by_name.get(reply["choices"].get("label")))
    opened_as = zip(("encoding", "sheet"), upload.opened_as, strict=True)
    reply["choices"] |= {name: value for name, value in opened_as if value}
    return reply | {"sheets": upload.sheets, "offersEncoding": upload.offers_encoding}


def _open(upload: Upload, content: bytearray, encoding: str | None, sheet: str | None) -> Steps[Table]:
    upload.table, upload.opened_as = None, (encoding, sheet)
    upload.offers_encoding |= bool(encoding)
    grid = yield from grid_in_steps(bytes(content), encoding, sheet)
    upload.sheets, upload.opened_as = grid.sheets, (encoding, grid.sheet or None)
    upload.offers_encoding |= bool(grid.caveats and not grid.sheets)
    table = yield from build_table(grid)
    if upload.content:  # It is empty if `_make_room_for` dropped it during the reading.
        upload.table, rows = table, grid.filled
        upload.table_bytes = len(rows.text) + BYTES_PER_CELL * len(rows.starts)
        _make_room_for(upload)
    return table


def _outcome(table: Table, choices: Reply, seed: int, wants_points: bool) -> Steps[Reply]:
    """Where the reader would ask, the likely choice is made and the doubt is shown. With none, it asks."""
    made: Reply = {}
    try:
        given = with_exported_roles(table, Choices.of(**choices))
        roles = choose_roles(table, given)
        made = {role: one.name for role, one in zip(("x1", "x2"), roles.axes, strict=False)}
        made["label"] = roles.label.name
        loaded = yield from points_in_steps(table, given, seed)
    except ChoiceNeeded as need:
        if not all(need.likely.values()):
            return {"choices": choices | made | need.likely, "problem": f"{need.doubt}. Choose it above."}
        outcome = yield from _outcome(table, choices | need.likely, seed, wants_points)
        return outcome | {"doubts": [need.doubt, *outcome.get("doubts", [])]}
    except DataError as error:
        return {"choices": choices | made, "problem": str(error)}
    points = loaded.dataset
    made = {
        "x1": loaded.x1,
        "x2": loaded.x2 or NO_COLUMN,
        "label": loaded.label,
        "positive": loaded.positive,
        "inputs": choices.get("inputs") or (points.input_names and not choices.get("x1") and ALL_COLUMNS),
        "predict": loaded.predict,
    }
    return {
        "choices": choices | {name: value for name, value in made.items() if value},
        "count": len(points.y),
        "gaps": loaded.gaps,
        "notes": loaded.notes,
        "rowNotes": loaded.row_notes,
        "points": OwnPoints.of_file(points).to_json() if wants_points else None,
    }


def _description(table: Table, label: Column | None) -> Reply:
    unfit = unfit_columns(table, label)
    fit = [column for column in table if column.holds in (NUMBERS, WORDS) and not column.is_constant]
    # The two ends are offered as the label, and then the first columns that hold classes.
    coded = (column for column in fit if len(set(column.sample)) <= MAX_CLASSES and has_classes(column))
    offered = {*fit[:1], *fit[-1:], *islice(coded, OFFERED_CLASSES)}
    offered |= {column for column in fit if column.has_label_name}
    if len(fit) > MOST_COLUMNS_TO_OFFER:
        offered = {label}
    return {
        "columns": [
            {
                "name": column.name,
                "holds": unfit.get(column) or _contents(column),
                "isFit": column not in unfit,
                "cells": column.cells(slice(SHOWN_ROWS)),
            }
            for column in table
        ],
        "labels": [[one.name, has_classes(one) and len(one.classes)] for one in fit if one in offered],
        "classes": list(label.classes.values())[:MAX_KINDS] if label else [],
        "offersNumber": bool(label and label.is_numeric and len(label.classes) <= MAX_CLASSES),
    }


def _contents(column: Column) -> str:
    if column.is_numeric:
        return NUMBERS
    return f"{len(column.classes)} kinds" if column.has_kinds else ", ".join(column.classes.values())
