"""The file that a page has open in its dialog. It is read once, and kept until the dialog closes.

A page holds one file at most. If the service has lost it, the page is told to send it again.
"""

import base64
from dataclasses import dataclass, field
from typing import Any

from ....datasets import DataError
from ....datasets.dataset import MAX_CLASSES
from ....datasets.files import MAX_BYTES, Table
from ....datasets.files.choices import ALL_COLUMNS, CLASS, NO_COLUMN, NUMBER, Choices
from ....datasets.files.columns import likely_columns, possible_inputs
from ....datasets.files.labels import ChoiceNeeded
from ....datasets.files.limits import check_bytes
from ....datasets.files.points import points_in_steps
from ....datasets.files.reader import grid_in_steps
from ....datasets.files.steps import Steps
from ....datasets.files.table import build_table
from ....datasets.files.text import UnreadableText
from ...experiment.document.own_points import OwnPoints

Reply = dict[str, Any]
COLUMNS = ("x1", "x2", "label")
PREVIEWED_COLUMNS = 40


@dataclass
class Upload:
    content: bytearray = field(default_factory=bytearray)
    table: Table | None = None
    opened_as: tuple[str | None, str | None] = (None, None)  # the table's encoding and sheet
    sheets: list[str] = field(default_factory=list)
    offers_encoding: bool = False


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
        kept["upload"] = Upload()
    upload = kept.get("upload")
    if upload is None or (content is not None and at != len(upload.content)):
        return {"needsFile": True}
    if content is not None:
        piece = base64.b64decode(content)
        check_bytes(at + len(piece), limit=MAX_BYTES)
        upload.content += piece
    return {} if choices is None else _preview(upload, choices, seed, wants_points)


def close_upload(kept: dict[str, Any]) -> Reply:
    kept.pop("upload", None)
    return {}


def _preview(upload: Upload, choices: dict[str, Any], seed: int, wants_points: bool) -> Steps[Reply]:
    """The first rows, what can be chosen and what was, and either the outcome or what stands in its way."""
    encoding, sheet = choices.pop("encoding", None), choices.pop("sheet", None)
    try:
        table = upload.table if upload.opened_as == (encoding, sheet) else None
        table = table or (yield from _open(upload, encoding, sheet))
    except DataError as error:
        upload.offers_encoding |= isinstance(error, UnreadableText)
        reply: Reply = {"choices": choices, "problem": str(error)}
    else:
        reply = yield from _outcome(table, choices, seed, wants_points)
        reply |= _offers(table, reply["choices"].get("label"))
    opened_as = zip(("encoding", "sheet"), upload.opened_as, strict=True)
    reply["choices"] |= {name: value for name, value in opened_as if value}
    return reply | {"sheets": upload.sheets, "offersEncoding": upload.offers_encoding}


def _open(upload: Upload, encoding: str | None, sheet: str | None) -> Steps[Table]:
    upload.table, upload.opened_as = None, (encoding, sheet)
    upload.offers_encoding |= bool(encoding)
    grid = yield from grid_in_steps(bytes(upload.content), encoding, sheet)
    upload.sheets, upload.opened_as = grid.sheets, (encoding, grid.sheet or None)
    upload.offers_encoding |= bool(grid.caveats and not grid.sheets)
    table = upload.table = yield from build_table(grid)
    return table


def _outcome(table: Table, choices: dict[str, Any], seed: int, wants_points: bool) -> Steps[Reply]:
    try:
        loaded = yield from points_in_steps(table, Choices.of(**choices), seed)
    except ChoiceNeeded as need:
        outcome = yield from _outcome(table, choices | need.likely, seed, wants_points)
        return outcome | {"doubts": [need.doubt, *outcome.get("doubts", [])]}
    except DataError as error:
        likely = zip(COLUMNS, (yield from likely_columns(table, *map(choices.get, COLUMNS))), strict=True)
        return {"choices": choices | {name: value for name, value in likely if value}, "problem": str(error)}
    points = loaded.dataset
    made = {
        "x1": loaded.x1,
        "x2": loaded.x2 or NO_COLUMN,
        "label": loaded.label,
        "positive": loaded.positive,
        "inputs": choices.get("inputs") or (points.input_names and ALL_COLUMNS),
        "predict": NUMBER if points.predicts_number else CLASS,
    }
    return {
        "choices": choices | {name: value for name, value in made.items() if value},
        "count": len(points.y),
        "notes": loaded.notes,
        "points": OwnPoints.of_file(points).to_json() if wants_points else None,
    }


def _offers(table: Table, label_name: str | None) -> Reply:
    label = table.by_name.get(label_name or "")
    classes = table.label_values(label.name) if label else []
    return {
        "columns": table.columns,
        "firstRows": table.preview(columns=PREVIEWED_COLUMNS),
        "inputs": [column.name for column in possible_inputs(table, label)],
        "classes": classes,
        "offersEveryClass": 2 < len(classes) <= MAX_CLASSES,
        "offersNumber": bool(label and label.is_numeric and len(classes) > 2),
    }
