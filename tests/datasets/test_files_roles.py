"""The label's short rule, codes against numbers, columns of kinds, and what is always named."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from perceptron_lab.app.reports import train
from perceptron_lab.datasets import DataError
from perceptron_lab.datasets.files import choose_points, read_table

CELLS = {
    "id": lambda n: 7 * n + 3,
    "flag": lambda n: int(n % 5 < 2),
    "won": lambda n: ["no", "yes"][n % 2],
    "kind": lambda n: ["pear", "plum", "lime"][n % 3],
    "sort": lambda n: 1 + n % 3,
    "rooms": lambda n: 2 + n % 4,
    "name": "Pupil {}".format,
    "Remarks": lambda n: "checked" if n % 7 else "late",
    "city": lambda n: "Oslo",
    "class": lambda n: "ABC"[n // 10],
    "ticket": lambda n: f"AB {n}" if n % 4 == 0 else 1101 + 37 * n,
}
REGIONS = "age,region,cost 21,north,1200 35,south,3400 48,East,5100 29,North.,2100 52,south,6900 41,east,4300"
REGIONS = REGIONS.replace(" ", "\n")


def read(content, **choices):
    return choose_points(read_table(content), **choices)


def table(header, has_header=True):
    """Any name that is not in CELLS heads a measurement."""
    measured, names = np.random.default_rng(0).uniform(0, 9, (30, 9)).round(2), header.split()
    rows = [
        [CELLS[name](n) if name in CELLS else measured[n, at] for at, name in enumerate(names)]
        for n in range(30)
    ]
    return "\n".join(",".join(map(str, row)) for row in [names] * has_header + rows)


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("a flag b price", "price"),
        ("a rooms price Remarks", "price"),
        ("a b price city name id", "price"),
        ("a target b won", "target"),
        ("id name won a b", "won"),
        ("sort a b", "sort"),
        ("sort kind a b", "sort"),
        ("sort a b kind", "kind"),
        ("rooms a b won", "won"),
        ("a flag won kind", "kind"),
        ("kind flag won", "won"),
    ],
)
def test_the_label_is_named_or_stands_at_an_end(header, label):
    assert read(table(header)).label == label


@pytest.mark.parametrize(
    ("header", "asked"),
    [
        ("flag a b won", "“flag” and “won”"),
        ("kind a b won", "“kind” and “won”"),
        ("won a kind b", "“won” and “b”"),
        ("kind a price", "“kind” and “price”"),
        ("flag a class b won", "“flag”, “class” and “won”"),
    ],
)
def test_where_both_ends_could_be_the_label_it_asks(header, asked):
    with pytest.raises(DataError, match=f"could be any of {asked}, so choose one, as in --label "):
        read(table(header))


def test_with_no_header_the_label_comes_last():
    assert read(table("kind a b won", has_header=False)).label == "column 4"


def test_a_column_in_the_middle_is_not_taken_when_the_ends_are_inputs():
    with pytest.raises(DataError, match="any of “flag” and “b”"):
        read(table("a flag b c"), x1="a", x2="c")
    assert read(table("a flag c"), x1="a", x2="c").label == "flag"


@pytest.mark.parametrize("choices", [{}, {"inputs": "all"}, {"positive": "1"}])
def test_the_class_before_sparse_pictures_is_the_label(choices):
    random = np.random.default_rng(0)
    pixels = random.choice([0, 1, 255], (30, 64), p=[0.7, 0.1, 0.2])
    text = "\n".join(",".join(map(str, [n % 3, *row])) for n, row in enumerate(pixels))
    loaded = read(text, **choices)
    assert (loaded.label, loaded.dataset.image_side) == ("column 1", 8)


@pytest.mark.parametrize(
    ("labels", "are_classes"),
    [
        ("19 16 19 15 16 25", False),
        ("150.5 180.25 210.1 210.1", False),
        ("150000 210000", False),
        ("5 6 6 7 7 8 " * 9, False),
        ("$1 $2 $3 $1 $2 $3", False),
        ("1 2 3", True),
        ("2 4 4", True),
        ("1 2 3 5 6 7 " * 2, True),
        ("3 5 8 " * 2, True),
    ],
)
def test_numbers_are_classes_only_where_they_look_like_codes(labels, are_classes):
    text = "a,b\n" + "".join(f"{n}.5,{label}\n" for n, label in enumerate(labels.split()))
    assert read(text).dataset.predicts_number != are_classes


def test_thousands_are_settled_by_a_dollar_or_by_a_choice():
    text = "area\tprice\n50\t$150,000\n70\t$210,000\n72\t$210,000\n"
    assert read(text).dataset.y.tolist() == [150_000, 210_000, 210_000]
    bare = read_table(text.replace("$", ""))
    with pytest.raises(DataError, match="--decimal point"):
        choose_points(bare)
    assert [choose_points(bare, decimal=mark).dataset.y[0] for mark in ("point", "comma")] == [150_000, 150]


def test_a_column_of_kinds_predicts_as_one_hot_columns_do(tmp_path):
    (path := tmp_path / "regions.csv").write_text(REGIONS)
    result = train(data=str(path), inputs="age,region")
    assert result["features"] == ["age", "region=East", "region=north", "region=south"]
    frame = pd.read_csv(io.StringIO(REGIONS.lower().replace(".", "")))
    X = pd.get_dummies(frame[["age", "region"]]).to_numpy(float)
    assert np.array_equal(read(REGIONS, inputs="all").dataset.inputs, X)
    best = LinearRegression().fit(X, frame.cost).predict(X)
    assert X @ result["weights"] + result["bias"] == pytest.approx(best, rel=0.01)


@pytest.mark.parametrize("around", ["{}", "Weather\n\n{}\nSource: a book\n"])
def test_a_table_of_words_alone_takes_them_all(around):
    words = "sky,wind,play\nsun,weak,no\nsun,strong,no\nrain,weak,yes\nfog,strong,yes\nfog,weak,no\n"
    data = read(around.format(words)).dataset
    assert (data.input_names, data.y.tolist()) == (
        ("sky=fog", "sky=rain", "sky=sun", "wind"),
        [0, 0, 1, 1, 0],
    )
    assert read(words.replace("rain", "over 40")).dataset.input_names[1] == "sky=over 40"
    assert len(read(words.partition("\n")[2]).dataset.y) == 5


def test_too_many_kinds_are_left_out_or_refused():
    text = "a,b,town,y\n" + "".join(f"{n}.5,{n % 7},t{n % 51},{n % 2}\n" for n in range(200))
    assert "Left out “town”: text." in read(text, inputs="all").notes
    with pytest.raises(DataError, match="“town” has more kinds than the limit of 50"):
        read(text, inputs="a,town")


def test_what_goes_unread_is_named():
    loaded = read(table("id sort a ticket b c kind"), inputs="all")
    assert loaded.dataset.input_names == ("a", "b", "c")
    assert loaded.notes[1:] == [
        "Left out “id”: an ID.",
        "Left out “sort”: a copy of the label.",
        "Left out “ticket”: text.",
    ]
    assert read(table("a b c won")).notes[1:] == ["Left out “c”: not among the inputs."]
    assert read(table("sort a kind"), inputs="sort,a").dataset.axis_names == ("sort", "a")
