"""The dialog that reads a file or pasted cells."""

import io

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

THREE_CLASSES = "a\tb\tc\tkind\n" + "".join(
    f"{k}.5\t{k * k % 5}\t{-k}\t{'xwz'[k % 3]}\n" for k in range(3, 12)
)
# Holds each upload back until the test calls window.release(), as a large file would be.
HOLD_UPLOADS = """() => {
  const ask = lab.connection.ask.bind(lab.connection)
  const held = new Promise((resolve) => { window.release = resolve })
  window.answered = 0
  lab.connection.ask = (op, ...rest) =>
    op === "upload" ? held.then(() => ask(op, ...rest)).finally(() => window.answered++) : ask(op, ...rest)
}"""
PASTE = """(cell, text) => {
  const clipboardData = new DataTransfer()
  clipboardData.setData("text", text)
  cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))
}"""


def paste(visitor, text):
    visitor.click("Your own", "Paste cells").page.keyboard.insert_text(text)
    visitor.button("Read these cells").dblclick()


def open_file(visitor, content):
    file = {"name": "points", "mimeType": "application/octet-stream", "buffer": content}
    visitor.click("Your own").pick_file("Open a file", file)


def says(visitor, words):
    expect(visitor.page.locator("#reading")).to_contain_text(words)


def roles(visitor):
    return [select.input_value() for select in visitor.page.locator("#preview select").all()]


def test_pasted_cells(visit):
    visitor = visit("?dataset=or")
    paste(visitor, THREE_CLASSES)
    says(visitor, "with 3 classes: “w”, “x” and “z”")
    assert roles(visitor) == ["x1", "x2", "out", "label"]
    assert visitor.page.locator("#reading .oxblood").count() == 0
    assert visitor.page.evaluate("lab.doc.points") is None

    visitor.page.evaluate(HOLD_UPLOADS)
    visitor.choose("Class 1", "z").choose("Class 0", "x").choose("The role of c", "input, up").page.evaluate(
        "release()"
    )
    says(visitor, "Using “a” as x₁, “c” as x₂")
    says(visitor, "6 points.")
    assert roles(visitor) == ["x1", "out", "x2", "label"]
    visitor.button("Use these points").dblclick()
    assert visitor.rest().headline.endswith("of 6 wrong")
    assert visitor.page.evaluate("lab.doc.points.unused") == ["b"]

    # Escape ends a reading for good, and the next paste replaces its cells.
    visitor.page.evaluate(HOLD_UPLOADS)
    paste(visitor, "1,2,0\n3,4,1\n")
    visitor.press("Escape").page.evaluate("release()")
    visitor.page.wait_for_function("answered")
    assert visitor.rest().page.locator("#columns").is_hidden()
    assert visitor.page.locator("#pasted").input_value() == "1,2,0\n3,4,1\n"

    visitor.click("Paste cells").page.keyboard.insert_text("hours,passed\n1,no\n4,yes\n2,no\n")
    visitor.page.evaluate("lab.connection.isOnline = false")
    visitor.button("Read these cells").click()
    says(visitor, "as soon as the lab is ready")
    visitor.page.evaluate("lab.connection.isOnline = true; lab.waiting.resume()")
    says(visitor, "Using “hours” as x₁, with no x₂")


@pytest.mark.slow
def test_files_that_need_a_choice_or_are_refused(visit):
    visitor = visit("?dataset=or")
    open_file(visitor, "рост,вес,класс\n1.5,6,нет\n4,8,да\n2,3,нет\n".encode("cp1251"))
    says(visitor, "choose its encoding")
    visitor.choose("Encoding", "Cyrillic (Windows-1251)")
    says(visitor, "“да” as class 1")
    assert "рост" in visitor.text("#preview")

    book, content = Workbook(), io.BytesIO()
    for sheet, labels in [(book.worksheets[0], "aaa"), (book.create_sheet("Data"), "aab")]:
        for number, label in enumerate(labels):
            sheet.append([number + 0.5, 2 * number, label])
    book.save(content)
    open_file(visitor.press("Escape"), content.getvalue())
    says(visitor, "read the sheet “Sheet”, not “Data”")
    assert visitor.button("Use these points").is_disabled()
    assert visitor.page.get_by_label("Encoding").is_hidden()
    says(visitor.choose("Sheet", "Data"), "3 points.")

    open_file(visitor.press("Escape"), b"1,2,0\n" * 3_500_000)
    says(visitor, "limit of 20 MB")


def test_a_doubt_is_settled_by_one_click_or_by_keyboard(visit):
    visitor = visit("?dataset=or")
    rows = "".join(f"{k % 2}\t{k + 1},{k}50\t{k * k}\t{'nsew'[k % 4]}\t{k % 3 == 0}\n" for k in range(9))
    open_file(visitor, f"lived\tfare\tage\tport\talone\n{rows}".encode())
    says(visitor, "“1,050” could have a decimal mark")
    says(visitor.click("a point: 1,250.5", "lived, 2 classes"), "“lived” as the label")
    visitor.page.get_by_role("columnheader", name="age").click()
    says(visitor, "“age” as the label, predicted as a number")
    role = visitor.page.get_by_label("The role of port")
    role.press("ArrowDown")
    says(visitor, "Each kind in “port” is an input")
    expect(role).to_be_focused()
    visitor.button("Use these points").press("Enter")
    visitor.page.wait_for_function("lab.doc.points")
    inputs = visitor.page.evaluate("lab.doc.points.inputs")
    assert inputs["names"] == ["lived", "fare", "port=e", "port=n", "port=s", "port=w"]
    assert inputs["values"][0] == [0, 1050, 0, 1, 0, 0]


@pytest.mark.slow
def test_the_name_of_a_column_that_was_left_out_stays_in_the_tab(visit, tmp_path):
    visitor = visit("?dataset=or")
    open_file(visitor, b"a,b,therapy,y\n0,0,5,0\n0,1,2,1\n1,0,3,1\n1,1,7,0\n")
    says(visitor, "4 points.")
    visitor.click("Use these points").train_fast()
    assert "column “therapy”" in visitor.text("#ending")

    link = visitor.share_link()
    files = [visitor.download("Export", item, tmp_path) for item in ("Save this work", "Replay (HTML)")]
    for text in (link, visitor.page.url, *(file.read_text(encoding="utf-8") for file in files)):
        assert "therapy" not in text
    assert "1 of the file's columns" in visit(link).text("#ending")


def test_a_block_pasted_into_the_table_keeps_its_columns(visit):
    visitor = visit("?dataset=or").click("Your own")
    cell = visitor.page.get_by_label("x₁ of point 1", exact=True)
    cell.evaluate(PASTE, "\t5\t1\n2\t6\t0\n")
    expect(visitor.page.get_by_text("x₁ of point 1 would be empty").first).to_be_visible()
    assert visitor.page.evaluate("lab.doc.points") is None
    cell.evaluate(PASTE, "7\t5\t1\n2\t6\t0\n")
    points = visitor.rest().type("The class of point 2", 2).page.evaluate("lab.doc.points")
    labelled = [[x1, x2, points["classes"][y]] for x1, x2, y in points["rows"]]
    assert labelled[:2] == [[7, 5, "1"], [2, 6, "2"]]
