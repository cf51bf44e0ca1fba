"""The dialog that reads a file."""

import pytest

COUNT_PIECES = """() => {
  const ask = lab.connection.ask.bind(lab.connection)
  Object.assign(window, { pieces: 0, closings: 0 })
  lab.connection.ask = (op, given = {}, ...rest) => {
    if ("content" in given) window.pieces++
    if (op === "close_upload") window.closings++
    return ask(op, given, ...rest)
  }
}"""


@pytest.fixture
def opened(tmp_path):
    def open_text(reader, text):
        (tmp_path / "points").write_text(text, encoding="utf-8")
        return reader.click("Your own").pick_file("Open a file", tmp_path / "points")

    return open_text


def says(reader, words):
    assert words in reader.text("#reading")


def roles(reader):
    return reader.evaluate("document.querySelectorAll('#preview select').map((select) => select.value)")


def test_inputs_and_a_number_are_chosen_in_the_dialog(read, opened):
    rows = "".join(f"{k + 5},{k % 4},{k * k % 7},{k % 5},{k / 2},{k % 3}\n" for k in range(12))
    reader = opened(read("?dataset=or"), f"id,a,b,c,d,stars\n{rows}")
    says(reader, "with 3 classes")
    says(reader.click("all 4 columns"), "4 inputs (“a”, “b”, “c” and “d”)")
    says(reader.choose("The role of c", "left out"), "3 inputs (“a”, “b” and “d”)")
    says(reader.click("a number"), "predicted as a number")
    assert roles(reader) == ["out", "x1", "x2", "out", "input", "label"]
    points = reader.click("Use these points").evaluate("lab.doc.points")
    assert (points["inputs"]["values"][3], points["classes"], points["unused"]) == ([3, 2, 1.5], [], ["c"])


def test_a_thousand_columns_are_searched_and_open_with_one_press(read, opened):
    rows = [[f"g{at}" for at in range(1000)], *([f"{k * at % 7}.5" for at in range(1000)] for k in range(6))]
    reader = opened(read("?dataset=or"), "\n".join(",".join(row) for row in rows))
    says(reader, "6 points.")
    assert len(roles(reader)) == 6
    reader.fill("Find a column", "G512")
    says(reader.choose("The role of g512", "to predict"), "“g512” as the label")

    rows = "".join(f"{k}.5\t{k * k % 5}\t{-k}\t{'xwz'[k % 3]}\n" for k in range(3, 12))
    opened(reader.press("Escape"), f"a\tb\tc\tkind\n{rows}")
    says(reader, "9 points.")
    assert reader.press("Enter").evaluate("lab.doc.points.rows.length") == 9


def test_a_large_file_is_sent_once_and_again_if_the_service_loses_it(read, opened):
    reader = read("?dataset=or")
    reader.evaluate(COUNT_PIECES)
    opened(reader, "a,b,c,y\n" + "".join(f"{n % 97}.5,{n % 89},{n},{n % 2}\n" for n in range(50_000)))
    says(reader, "10,000 points.")
    says(reader.choose("The role of c", "input, up"), "“c” as x₂")
    assert reader.evaluate("pieces") == 2

    reader.evaluate("lab.connection.ask('close_upload')")
    says(reader.choose("The role of b", "input, across"), "“b” as x₁")
    assert reader.evaluate("pieces") == 4
    assert reader.press("Escape").evaluate("closings") == 2
    assert reader.evaluate("lab.connection.ask('upload', {choices: {}})") == {"needsFile": True}
