"""Workbooks are read as the spreadsheet shows them."""

import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from perceptron_lab.datasets.dataset import DataError
from perceptron_lab.datasets.files import choose_points, read_table
from perceptron_lab.datasets.files.limits import MAX_BYTES

ROWS = [["a", "b", "ripe"], [2.5, 9, "no"], [3, 7.5, "no"], [5.5, 4, "yes"], [8, 6.5, "yes"]]
X = [row[:2] for row in ROWS[1:]]
SHEET = "xl/worksheets/sheet1.xml"


def sheet_of(rows=ROWS):
    sheet = Workbook().worksheets[0]
    for row in rows:
        sheet.append(row)
    return sheet


def saved(sheet, part=None, pattern=None, replacement=None):
    """With `part`, its XML is changed to what another program would have written."""
    content, changed = io.BytesIO(), io.BytesIO()
    sheet.parent.save(content)
    with zipfile.ZipFile(content) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            text = source.read(name).decode()
            if name == part:
                text, changes = re.subn(pattern, replacement, text)
                assert changes
            target.writestr(name, text)
    return changed.getvalue()


def read(content, sheet=None, **choices):
    return choose_points(read_table(content, sheet=sheet), **choices)


def assert_plain(reading):
    data = reading.dataset
    assert (data.X.tolist(), data.y.tolist(), reading.label) == (X, [0, 0, 1, 1], "ripe")


def test_merged_labels_belong_to_each_of_their_rows():
    sheet = sheet_of([["Fruit"], *ROWS])
    for cells in ("A1:C1", "C3:C4", "C5:C6"):
        sheet.merge_cells(cells)
    assert_plain(read(saved(sheet)))


def test_hidden_columns_and_rows_are_left_out_and_named():
    sheet = sheet_of([["old", "older", *ROWS[0]], *([0.5, row[0] * 2, *row] for row in [*ROWS[1:], ROWS[1]])])
    sheet.column_dimensions.group("A", "B", hidden=True)
    sheet.row_dimensions[6].hidden = True
    reading = read(saved(sheet))
    assert_plain(reading)
    assert reading.notes[1:] == ["Left out the hidden row 6.", "Left out the hidden columns A and B."]
    with pytest.raises(DataError, match=r"no column “old”.*hidden columns A and B"):
        read(saved(sheet), x1="old")


def test_percentages_are_read_as_a_csv_file_would_give_them():
    sheet = sheet_of([["a", "b", "c"], [0.25, 3, 0], [0.07, 4, 1]])
    for row in (2, 3):
        sheet.cell(row, 1).number_format, sheet.cell(row, 2).number_format = "0.0%", '0" %"'
    assert read(saved(sheet)).dataset.X.tolist() == [[25, 3], [7, 4]]


def test_a_line_break_in_a_name_is_a_space():
    assert read(saved(sheet_of([["full_x000D_\nwidth", "b", "ripe"], *ROWS[1:]]))).x1 == "full width"


@pytest.mark.parametrize(
    "cells", [{"E2": "in May", "E4": "by Jo"}, {"E1": "Note"}, {"E3": "Mean", "F3": 4.75}]
)
def test_a_note_beside_the_table_is_no_label(cells):
    sheet = sheet_of()
    for place, value in cells.items():
        sheet[place] = value
    assert_plain(read(saved(sheet)))


@pytest.mark.parametrize("result", ["<v></v>", "<v>0</v>"])
@pytest.mark.parametrize("column", "AC")
def test_formulas_that_were_never_calculated_are_named(column, result):
    sheet = sheet_of()
    for row in range(2, 6):
        sheet[f"{column}{row}"] = f"=B{row}*2"
    with pytest.raises(DataError, match=r"row 2.*a formula was never calculated"):
        read(saved(sheet, SHEET, r"<v ?/>|<v></v>", result))


def test_a_formula_counts_as_its_result_and_an_uncalculated_total_does_no_harm():
    sheet = sheet_of([*ROWS, ["Total", "=SUM(B2:B5)"]])
    assert_plain(read(saved(sheet)))
    sheet = sheet_of([ROWS[0], [1.5, "=0", 0], [2.5, "=3", 1]])
    calculated = saved(sheet, SHEET, r"<f>(\d)</f>(<v ?/>|<v></v>)", r"<f>\1</f><v>\1</v>")
    assert read(calculated).dataset.X.tolist() == [[1.5, 0], [2.5, 3]]


def test_the_sheet_is_named_in_errors_and_can_be_chosen():
    summary = sheet_of([["mean", "spread", "n"], [4.75, 2.5, 4], [6.75, 2.1, 4]])
    summary.title = "Summary"
    data = summary.parent.create_sheet("Data")
    for row in ROWS:
        data.append(row)
    content = saved(summary)
    with pytest.raises(DataError, match="read the sheet “Summary”, not “Data”"):
        read(content)
    for sheet in ("data", "2"):
        assert_plain(read(content, sheet))
    with pytest.raises(DataError, match="no sheet “Fruit”: the workbook has “Summary” and “Data”"):
        read(content, "Fruit")


def test_the_strict_format_is_named():
    strict = "http://purl.oclc.org/ooxml/spreadsheetml/main"
    with pytest.raises(DataError, match="Strict Open XML"):
        read(saved(sheet_of(), "xl/workbook.xml", r"http://[\w.]+/spreadsheetml/2006/main", strict))


def test_a_workbook_may_unpack_to_more_than_a_file_may_hold():
    assert_plain(read(saved(sheet_of(), SHEET, "</sheetData>", " " * MAX_BYTES + "</sheetData>")))
