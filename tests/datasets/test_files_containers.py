"""Workbooks, paths and the limits on size."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from perceptron_lab.datasets.dataset import DataError
from perceptron_lab.datasets.files import (
    choose_points,
    load_file,
    read_table,
)
from perceptron_lab.datasets.files.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_STYLE_BYTES,
    MAX_TEXT_BYTES,
    MAX_UNPACKED_BYTES,
)


def workbook(**sheets):
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def archive(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr(name, content)
    return packed.getvalue()


def test_a_workbook_with_a_cover_sheet_a_title_and_numbers_stored_as_text():
    rows = [["Fruit"], [], [None, "width", "height", "ripe"], [None, 1.234, 9, False], [None, "2,5", 4, True]]
    reading = choose_points(read_table(workbook(Cover=[["Our survey", 2024]], Data=rows)))
    assert reading.dataset.X.tolist() == [[1.234, 9], [2.5, 4]]
    assert reading.dataset.y.tolist() == [0, 1]
    assert reading.dataset.axis_names == ("width", "height")
    assert "“Data”" in reading.notes[1]


def test_a_workbooks_rows_keep_their_numbers():
    rows = [[], ["a", "b", "c"], [1, 2, 0], [], [3, "four", 1], [5, 6, 1]]
    with pytest.raises(DataError, match="row 5, column “b”"):
        choose_points(read_table(workbook(Data=rows)))


REFUSED = {
    "Old Excel files": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "OpenDocument": lambda: archive("content.xml", "<x/>"),
    "an archive but no": lambda: archive("points.csv", "1,2,0"),
    "damaged": lambda: workbook(Data=[[1, 2, 0]])[:-100],
    "150 MB once unpacked": lambda: archive("xl/workbook.xml", bytes(MAX_UNPACKED_BYTES + 1)),
    "10 MB in its styles": lambda: archive("xl/workbook.xml", bytes(MAX_STYLE_BYTES + 1)),
    "128 MB": lambda: bytes(MAX_TEXT_BYTES + 1),
    "more rows than the limit of 200,000": lambda: "1,2,0\n" * (MAX_ROWS + 1),
    "more columns than the limit of 1,100": lambda: ("1," * MAX_COLUMNS + "0\n") * 2,
    "more cells": lambda: "1," * 999 + "0\n" + "1,2,0\n" * 70_000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_other_formats_and_sizes_past_a_limit_are_refused(message):
    with pytest.raises(DataError, match=message):
        read_table(REFUSED[message]())


def test_the_header_does_not_count_towards_the_limit_on_rows():
    assert len(read_table("a,b,c\n" + "1,2,0\n" * MAX_ROWS).by_name["a"]) == MAX_ROWS


def test_a_file_is_read_by_its_content_whatever_its_name(tmp_path):
    path = tmp_path / "points.csv"
    path.write_bytes(workbook(Data=[["a", "b", "c"], [1, 2, "x"], [3, 4, "y"]]))
    data = load_file(str(path), x1="b", positive="x").dataset
    assert (data.X.tolist(), data.y.tolist()) == ([[2, 1], [4, 3]], [1, 0])


def test_paths_that_cannot_be_read(tmp_path):
    with (tmp_path / "large.csv").open("wb") as large:
        large.truncate(MAX_TEXT_BYTES + 1)
    for name, message in [("absent.csv", "There is no file"), ("", "is a folder"), ("large.csv", "128 MB")]:
        with pytest.raises(DataError, match=message):
            load_file(tmp_path / name)
