"""One small table, saved and typed in the ways that people do."""

import pytest

from perceptron_lab.datasets.dataset import DataError
from perceptron_lab.datasets.files import choose_points, read_table

X = [[2.5, 9.0], [3.0, 7.5], [5.5, 4.0], [8.0, 6.5]]
Y = [0, 0, 1, 1]
HEADER = "width,height,ripe\n"
BODY = "2.5,9.0,no\n3.0,7.5,no\n5.5,4.0,yes\n8.0,6.5,yes\n"
CLEAN = HEADER + BODY
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def read(content, **choices):
    return choose_points(read_table(content), **choices)


def each_line(template, text=CLEAN):
    return "".join(template.format(line) + "\n" for line in text.splitlines())


def with_first_column(*cells):
    return "".join(f"{cell}{line}\n" for cell, line in zip(cells, CLEAN.splitlines(), strict=True))


NAMED = {
    "clean": CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "semicolons and decimal commas": SEMICOLONS,
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
    "quoted decimal commas": each_line('"{}"', SEMICOLONS.replace(";", '","')),
    "spaces around quotes": each_line('"{}" ', CLEAN.replace(",", '" , "')),
    "aligned with spaces": CLEAN.replace(",", "    "),
    "aligned with tabs": "width\theight\tripe\n" + BODY.replace(",", "\t\t"),
    "separator line": "sep=;\n" + SEMICOLONS,
    "Markdown": "|width|height|ripe|\n|---|---|:-:|\n" + each_line("| {} |", BODY.replace(",", " | ")),
    "code fence": f"```csv\n{CLEAN}```\n",
    "title": "Fruit, weighed in 2024\n\n" + CLEAN,
    "title above spaces": "Our fruit survey\n" + CLEAN.replace(",", " "),
    "details above": "Year,2024\nRows,4\n# Scale: 2, 3\n" + CLEAN,
    "group names": "Size,,Result\n" + CLEAN,
    "units": HEADER + "(cm),(mm),(yes/no)\n" + BODY,
    "NumPy's header": "# " + CLEAN.replace(",", " "),
    "NumPy's header with commas": "# " + CLEAN,
    "empty rows and columns": each_line(",{},,\n,,,,,"),
    "repeated header": CLEAN.replace("5.5", HEADER + "5.5"),
    "comment": CLEAN.replace("5.5", "# second day\n5.5"),
    "footers": CLEAN + "Total,27.0,\n\nSource: our garden\n",
    "footer below spaces": CLEAN.replace(",", " ") + "[4 rows x 3 columns]\n",
    "totals beside names": with_first_column("name,", "a,", "b,", "c,", "d,") + "Mean,4.75,6.75,0.5\n",
    "pandas index": with_first_column(",", "7,", "2,", "9,", "0,"),
    "index with decimals": with_first_column(",", "7.0,", "2.0,", "9.0,", "0.0,"),
    "invisible characters": CLEAN.replace("2.5", "\u200e2.5").replace("width", "wid\x7fth"),
    "ID column": with_first_column("FruitID,", "104,", "17,", "350,", "8,"),
    "counting column": with_first_column("fruit,", "1,", "2,", "3,", "4,"),
    "dates": with_first_column("day,", "01.02.2024,", "02.02.2024,", "03.02.2024,", "04.02.2024,"),
    "R's row names": with_first_column("", '"4",', '"1",', '"7",', '"2",'),
    "R's row names and spaces": with_first_column("", '"a b",', "c,", "d,", "e,").replace(",", " "),
    "a remark in one row": "width,height,ripe,remark\n" + BODY.replace("no", 'no,"soft,\nbruised"', 1),
    "other notations": CLEAN.replace("2.5", "25E-1").replace("3.0", "+3").replace("9.0", "９．０"),
    "padding of another separator": each_line("{};;"),
    "padding of commas": each_line("{},,", SEMICOLONS),
    "single quotes": each_line("'{}'", CLEAN.replace(",", "','")),
    "Python's bytes": CLEAN.replace("no", "b'no'").replace("yes", "b'yes'"),
    "a quotation within a cell": with_first_column("size,", '"Big" 1,', '5",', "c,", "d,").replace(",", "\t"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
}


@pytest.mark.parametrize("content", NAMED.values(), ids=NAMED)
def test_every_form_gives_the_same_points_and_names(content):
    data = read(content).dataset
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    assert (data.axis_names, data.class_names) == (("width", "height"), ("no", "yes"))


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (BODY, ("column 1", "column 2")),
        ("Fruit\n" + BODY, ("column 1", "column 2")),
        ("2023 2024 harvests\n" + BODY, ("column 1", "column 2")),
        ("full width full height ripe\n" + BODY.replace(",", " "), ("column 1", "column 2")),
        ("2,5 9,0 0,0\n3,0 7,5 0,0\n5,5 4,0 1,0\n8,0 6,5 1,0", ("column 1", "column 2")),
        ("2023,2024,ripe\n" + BODY, ("2023", "2024")),
        ("0,1,2\n" + BODY.replace("no", "0").replace("yes", "1"), ("0", "1")),
        ("0,1,target\n" + BODY.replace("no", "0").replace("yes", "1"), ("0", "1")),
        ("size,size,ripe\n" + BODY, ("size", "size (2)")),
        ("# of seeds,<i>h</i>,=A1\n" + BODY, ("# of seeds", "<i>h</i>")),
        ("full width  full height  ripe\n" + BODY.replace(",", "   "), ("full width", "full height")),
        (
            ("Größe;durée (µs);reif\n" + SEMICOLONS.split("\n", 1)[1]).encode("cp1252"),
            ("Größe", "durée (µs)"),
        ),
        (("幅,высота,ripe\n" + BODY).encode(), ("幅", "высота")),
    ],
)
def test_column_names(content, names):
    data = read(content).dataset
    assert (data.X.tolist(), data.y.tolist(), data.axis_names) == (X, Y, names)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", [("Ärger", "âge", "−1"), ("η", "width", "µs"), ("größer", "Maß", "€")])
def test_unicode_is_never_taken_for_windows_1252(names, encoding):
    table = read_table((",".join(names) + "\n" + BODY).encode(encoding))
    assert (table.columns, table.notes) == (list(names), [])


def test_windows_1252_is_read_with_a_note():
    table = read_table(("größer,Maß,€\n" + BODY).encode("cp1252"))
    assert table.columns == ["größer", "Maß", "€"]
    assert "Western European" in table.notes[0]


def test_a_truth_table_with_no_header_keeps_its_first_row():
    data = read("0 0 0\n0 1 0\n1 0 0\n1 1 1").dataset
    assert (data.X.tolist(), data.y.tolist()) == ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("a;b;c\n1.250;0,5;x\n980;2;y", [1250, 980]),
        ("a;b;c\n1,250;0,5;x\n980;2;y", [1.25, 980]),
        ("a;b;c\n1.250;0,5;x\n0.980;2;y", [1.25, 0.98]),
        ("a;b;c\n1.250,5;1;x\n1.000.000;2;y", [1250.5, 1e6]),
        ("a;b;c\n1\u202f250,5;1;x\n2’000;2;y", [1250.5, 2000]),
        ('a,b,c\n"1,250",1,x\n980,2,y', [1250, 980]),
        ("a,b,c\n1.250,1,x\n9.800,2,y", [1.25, 9.8]),
        ("a,b,c\n−1.5,1,x\n–.5,2,y", [-1.5, -0.5]),
        ('a,b,c\n"$1,250.50",1,x\n-$3,2,y', [1250.5, -3]),
        ("a,b,c\n45%,1,x\n7.5 %,2,y", [45, 7.5]),
    ],
)
def test_ways_of_writing_numbers(content, values):
    assert read(content).dataset.X[:, 0].tolist() == values


@pytest.mark.parametrize("marker", ["", "NA", "n/a", "NaN", "?", "-", "#DIV/0!", "#N/A"])
@pytest.mark.parametrize("row", ["{0},1.0,no", "1.0,1.0,{0}", "{0},{0},no"])
def test_rows_with_a_missing_value_are_left_out_and_counted(marker, row):
    row = row.format(marker) + "\n"
    reading = read(HEADER + row + BODY + row)
    assert reading.dataset.X.tolist() == X
    assert reading.notes[-1].startswith("Left out 2 rows with a missing value (rows 2 and 7): 2 in “")


def test_four_columns_of_whole_numbers_are_read_once_they_are_named_or_chosen():
    body = BODY.replace(".", ",")
    for reading in (read("a,b,c,d,e\n" + body), read(body, x1="1", x2="2")):
        assert reading.dataset.X.tolist() == [[2, 5], [3, 0], [5, 5], [8, 0]]


def test_skipped_rows_are_named():
    assert "Skipped rows 1 and 8 as" in read(f"Fruit\n\n{CLEAN}Total,27,\n").notes[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        ("Fruit\n" + HEADER, "no rows of data"),
        (HEADER, "only one row"),
        ("a,y\ninf,0\n2,1\n3,0\n4,0", "row 2, column “a”, “inf” is not a number"),
        ("a,y\nabout 1,0\n2,1\n3,0\n4,0", "row 2, column “a”, “about 1” is not a number"),
        (CLEAN.replace("no", "").replace("yes", ""), "“ripe” has no values"),
        (
            "Fruit\n\n" + CLEAN.replace("2.5", "about 2.5"),
            "row 4, column “width”, “about 2.5” is not a number",
        ),
        (BODY.replace("2.5", "2.5?"), "row 1, column “column 1”"),
        (CLEAN.replace("8.0", "eight"), "row 5, column “width”"),
        (CLEAN.replace("7.5", "10²"), "row 3, column “height”"),
        (CLEAN.replace("7.5", "inf"), "row 3, column “height”"),
        (CLEAN.replace("7.5", "1e999"), "row 3, column “height”, “1e999” is beyond the limit"),
        (CLEAN.replace("7.5", "7.5%"), "row 3, column “height”, “7.5%” is not in the same unit"),
        ("a;b;c\n980;1;x\n1.250;2;y", "row 3, column “a”, “1.250” could have a decimal mark or a thousands"),
        ("a\tb\tc\n1,250\t1\tx\n980\t2\ty", "row 2, column “a”, “1,250” could have"),
        (CLEAN.replace(".", ","), "Row 2 has 5 cells where the table has 3, so check it for decimal commas"),
        (BODY.replace(".", ","), "In row 1, “2,5” could be two columns or one number with a decimal comma"),
        (CLEAN.replace("8.0,6.5,", "8.0;6.5;"), "Row 5, “8.0;6.5;yes”, is one cell"),
        (CLEAN.replace("2.5,9.0,", "2.5 9.0 "), "Row 2, “2.5 9.0 no”, is one cell"),
        (each_line('"{}"'), "Each row is one cell (row 2 starts with “2.5,9.0,no”)"),
        (CLEAN + "1.0,1.0,noo\n", "“noo” in row 6 is the only one of its kind, so correct it"),
        (CLEAN.replace("3.0,", ""), "Row 3 has 2 cells where the table has 3"),
        ("1 2 3 0\n4 5 1\n6 7 8 1\n", "Row 2 has 3 cells where the table has 4"),
        (CLEAN.replace("7.5,no", '7.5,"no'), "Row 3 has a quotation mark"),
        ("x1,0,0,1,1\nx2,0,1,0,1\ny,0,0,0,1", "transpose"),
        ("a\n1\n2", "Each row is one cell"),
        ("% Fruit, by size\n@RELATION fruit\n@data\n" + BODY, "Weka file (ARFF), so save it as CSV"),
        ("a,b,c\n1 kg,2,x\n3 kg,4,y", "row 2, column “a” has “1 kg”"),
        ('[{"a": 1, "b": 2, "c": 0}]', "JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not plain text"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_cause(content, message):
    with pytest.raises(DataError) as refusal:
        read(content)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1251", "рост вес нет да"), ("GBK", "身高 体重 否 是"), ("Shift-JIS", "身長 体重 いいえ はい")],
)
def test_a_code_page_can_be_chosen(encoding, words):
    text, (a, b, no, yes) = CLEAN, words.split()
    for english, word in {"width": a, "height": b, "no": no, "yes": yes}.items():
        text = text.replace(english, word)
    reading = choose_points(read_table(text.encode(encoding), encoding))
    data = reading.dataset
    assert (data.y.tolist(), data.axis_names, data.class_names) == (Y, (a, b), (no, yes))
    assert len(reading.notes) == 1


@pytest.mark.parametrize(
    ("encoding", "message"),
    [(None, "choose its encoding"), ("utf-8-sig", "not text in utf-8-sig"), ("klingon", "no encoding")],
)
def test_an_encoding_that_does_not_fit_is_named(encoding, message):
    with pytest.raises(DataError, match=message):
        read_table(CLEAN.replace("no", "、").encode("shift-jis"), encoding)


@pytest.mark.parametrize("labels", [("no", "yes"), ("0", "1")])
@pytest.mark.parametrize("footer", ["", "Total,13,17,\n", "Mean,4.3,5.6,0.3\nMax,7,8,1\n"])
@pytest.mark.parametrize("second", [0, 1])
def test_a_last_row_with_a_class_is_a_point_whatever_its_name(labels, footer, second):
    rows = f"Al,1,5,{labels[0]}\nBo,5,4,{labels[second]}\nMin,7,8,{labels[1]}\n"
    assert read("name,a,b,y\n" + rows + footer).dataset.y.tolist() == [0, second, 1]


@pytest.mark.parametrize("size", [1, 7, 20])
def test_the_blocks_in_which_a_text_is_read_change_nothing(size, monkeypatch):
    def outcome(content):
        loaded = read(content)
        return loaded.dataset.X.tolist(), loaded.dataset.y.tolist(), loaded.notes

    texts = [
        *NAMED.values(),
        "width,height,ripe,remark\n" + BODY.replace("no", 'no,"a\n1,2,no\nb"') + "5,NA,no\n",
    ]
    whole = list(map(outcome, texts))
    for module in ("rows", "text"):
        monkeypatch.setattr(f"perceptron_lab.datasets.files.{module}.BLOCK_CHARACTERS", size)
    assert list(map(outcome, texts)) == whole
    with pytest.raises(DataError, match="Row 3 has a quotation mark"):
        read(CLEAN.replace("7.5,no", '7.5,"no'))
