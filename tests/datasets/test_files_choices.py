"""Which columns and classes are taken, by default and on request."""

import numpy as np
import pytest
from sklearn import datasets as sklearn_datasets

from perceptron_lab.app.reports import train
from perceptron_lab.datasets.dataset import MAX_POINTS, DataError
from perceptron_lab.datasets.files import choose_points, read_table

BIRDS = read_table(
    "id,wing,tail,mass,kind\n"
    "11,1.5,2.5,30,wren\n12,3.5,4.5,40,Tit\n15,5.5,6.5,50,robin\n"
    "17,7.5,8.5,60,tit\n18,9.5,0.5,70,wren\n19,2.5,1.5,80,robin\n"
)


def read(content, **choices):
    return choose_points(read_table(content), **choices)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["+1", "−1", "1.0", "-1"], ("-1", "1")),
        (["10", "9", "10", "9"], ("9", "10")),
        (["TRUE", "false", "True", "FALSE"], ("false", "TRUE")),
        (["Ja", "nein", "ja ", "NEIN"], ("nein", "Ja")),
        (["dog", "Cat", "Dog", "cat"], ("Cat", "dog")),
        (["+", "-", "+", "−"], ("-", "+")),
        (["some", "none", "some", "None"], ("none", "some")),
        (["good", "average", "good", "average"], ("average", "good")),
    ],
)
def test_class_1_is_the_larger_number_or_the_yes_or_the_later_word(labels, names):
    data = read("y,a,b\n" + "".join(f"{label},{n}.5,{n}\n" for n, label in enumerate(labels))).dataset
    assert (data.y.tolist(), data.class_names) == ([1, 0, 1, 0], names)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("a,b,c\n0,0,0\n0,1,1\n1,0,1\n1,1,1", ("a", "b", "c")),
        ("label,a,b\n0,0,0\n1,0,1\n1,1,0\n1,1,1", ("a", "b", "label")),
        ("name,a,ok,b,c\nAl,5,y,2,7\nBo,3,n,4,8\nCy,4,y,6,9", ("a", "b", "c")),
        ("hours,sleep,passed\n1,8,no\n2,5,no\n3,7,yes", ("hours", "sleep", "passed")),
    ],
)
def test_default_columns(content, columns):
    reading = read(content)
    assert (reading.x1, reading.x2, reading.label) == columns


def test_one_class_against_the_rest():
    reading = choose_points(BIRDS, positive="TIT")
    assert reading.dataset.y.tolist() == [0, 1, 0, 1, 0, 0]
    assert (reading.positive, reading.dataset.class_names) == ("Tit", ("robin or wren", "Tit"))


def test_a_pair_of_classes_and_columns_by_name_or_number():
    reading = choose_points(BIRDS, x1="Mass", x2="2", label="kind", positive="robin", negative="wren")
    assert reading.dataset.X.tolist() == [[30, 1.5], [50, 5.5], [70, 9.5], [80, 2.5]]
    assert reading.dataset.y.tolist() == [0, 1, 0, 1]
    assert reading.notes == [
        "Using “mass” as x₁, “wing” as x₂ and “kind” as the label, "
        "with “robin” as class 1 and “wren” as class 0.",
        "Left out “id”: an ID.",
        "Left out “tail”: not among the inputs.",
        "Left out 2 rows of other classes.",
    ]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"negative": "wren"}, "“kind” has 3 values (“robin”, “Tit” and “wren”), so choose the positive one"),
        ({"positive": "owl"}, "“kind” has no value “owl”"),
        ({"positive": "tit", "negative": "Tit"}, "both “Tit”"),
        ({"x1": "beak"}, "no column “beak”"),
        ({"x1": "6"}, "no column “6”"),
        ({"x1": "wing", "x2": "2"}, "“wing” is chosen twice"),
        ({"label": "kind", "predict": "number"}, "row 2, column “kind”, “wren” is not a number"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(choices, message):
    with pytest.raises(DataError) as refusal:
        choose_points(BIRDS, **choices)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sex,ok,a,b\nm,y,1,2\nf,n,3,4\nf,y,6,5", "could be any of “sex” and “b”"),
        ("a,b,c\n1,2,y\n3,4,y\n6,5,y", "only the value “y”"),
        ("a,b,c\n1,2,y\n3,NA,n\n6,5,y", "No row of the class “n”"),
        ("id,c\n1,y\n3,n\n6,y", "“id” looks like an ID"),
    ],
)
def test_a_table_with_no_clear_points_is_refused(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_scikit_learns_tables(name):
    source = getattr(sklearn_datasets, f"load_{name}")()
    names = [str(name) for name in source.feature_names]
    rows = [[*row, target] for row, target in zip(source.data.tolist(), source.target, strict=True)]
    table = read_table("\n".join(",".join(map(str, row)) for row in [[*names, "target"], *rows]).encode())
    assert choose_points(table).label == "target"
    data = choose_points(table, x1=names[-1], x2=names[2], positive="1").dataset
    assert np.array_equal(data.X, source.data[:, [-1, 2]])
    assert np.array_equal(data.y, source.target == 1)


def test_a_large_table_is_sampled_in_order_with_its_class_shares():
    table = read_table("a,b,c\n" + "".join(f"{n}.5,1,{int(n % 4 == 0)}\n" for n in range(12_000)))
    reading = choose_points(table, seed=3)
    data = reading.dataset
    assert (len(data.y), data.y.sum()) == (MAX_POINTS, 2_500)
    assert np.all(np.diff(data.X[:, 0]) > 0)
    assert np.array_equal(data.y, data.X[:, 0] % 4 == 0.5)
    assert "10,000 of the 12,000 usable rows (seed 3)" in reading.notes[-1]
    assert np.array_equal(data.X, choose_points(table, seed=3).dataset.X)
    assert not np.array_equal(data.X, choose_points(table, seed=4).dataset.X)


def test_a_rare_class_survives_the_sample():
    assert read("a,b,c\n" + "1,2,0\n" * 25_000 + "3,4,1\n").dataset.y.sum() == 1


def test_a_constant_column_is_a_feature_only_if_it_cannot_be_spared():
    def features(text):
        return choose_points(read_table(text)).dataset.axis_names

    assert features("x0,a,b,y\n1,0.5,7,0\n1,2,3,1\n1,4,4,1\n") == ("a", "b")
    assert features("x0,a,y\n1,0.5,0\n1,2,1\n1,4,1\n") == ("x0", "a")


def with_first_column(name, cells):
    rows = [f"{cell},{at}.5,{at * at % 7},{at % 2}\n" for at, cell in enumerate(cells.split())]
    return (f"{name},a,b,y\n" if name else "") + "".join(rows)


@pytest.mark.parametrize(
    ("name", "cells", "is_identifier"),
    [
        ("", "730114 730562 8410077 730562 8410391", True),
        ("", "1 1 2 4 4 7", True),
        ("row.names", "1 2 4 5", True),
        ("Sample code number", "61634 1017023 1017023 128059", True),
        ("subject", "3 3 1 1 2 2", True),
        ("Matrikel", "20231187 20231045 20240012 20231399", True),
        ("locker", "007 120 015 301", True),
        ("fruit", "1 2 3 4 5 7 8", True),
        ("", "30 30 31 33 33 38", False),
        ("", "250000 410000 189500 320000", False),
        ("student", "0 1 1 0", False),
        ("hours", "1 2 2 4 7", False),
        ("income", "52341 18207 99114 40023", False),
    ],
)
def test_an_identifier_is_passed_over_and_a_measurement_is_not(name, cells, is_identifier):
    assert (read(with_first_column(name, cells)).dataset.X[0, 0] == 0.5) == is_identifier


@pytest.mark.parametrize(
    ("content", "choices"),
    [
        ("hours,passed\n1,0\n2.5,1\n", {}),
        ("hours;passed\n1;no\n2,5;yes\n", {}),
        ("id,hours,passed\n1,1,0\n2,2.5,1\n", {}),
        ("name,hours,passed\nAl,1,0\nBo,2.5,1\nCy,,1\n", {}),
        ("hours,mass,passed\n1,3 kg,0\n2.5,4 kg,1\n", {"x2": "none"}),
    ],
)
def test_one_feature_gets_a_second_coordinate_of_0(content, choices):
    reading = read(content, **choices)
    assert (reading.dataset.X.tolist(), reading.x1, reading.x2) == ([[1, 0], [2.5, 0]], "hours", None)


@pytest.mark.parametrize("choices", [{}, {"x2": "member"}])
def test_a_column_of_two_words_is_0_and_1(choices):
    reading = read("age,member,bought\n21,no,0\n35,Yes,1\n48,NA,1\n30,yes,0\n", **choices)
    assert reading.dataset.X.tolist() == [[21, 0], [35, 1], [30, 1]]
    assert "Read “no” as 0 and “Yes” as 1 in “member”." in reading.notes


def test_a_label_of_three_classes_is_found_in_the_first_column():
    wine = sklearn_datasets.load_wine()
    rows = np.column_stack([wine.target + 1, wine.data])
    table = read_table("\n".join(",".join(f"{value:g}" for value in row) for row in rows))
    assert choose_points(table).label == "column 1"
    assert np.array_equal(choose_points(table, positive="1").dataset.y, wine.target == 0)


@pytest.mark.parametrize(
    ("labels", "likely"),
    [
        ("a b c d e f g h i k l " * 2, {"positive": "l"}),
        ("no yes no yess yes", {"positive": "yes", "negative": "no"}),
        ("0 1 11 0 1", {"positive": "1", "negative": "0"}),
    ],
)
def test_a_likely_choice_comes_with_classes_that_are_in_doubt(labels, likely):
    with pytest.raises(DataError) as refusal:
        read("a,b,y\n" + "".join(f"{at}.5,{at},{label}\n" for at, label in enumerate(labels.split())))
    assert getattr(refusal.value, "likely", None) == likely


def test_the_likely_class_1_is_not_the_chosen_class_0():
    with pytest.raises(DataError) as refusal:
        choose_points(BIRDS, negative="wren")
    assert refusal.value.likely == {"positive": "Tit"}


def test_a_named_feature_with_many_gaps_is_still_a_feature():
    assert read("a,b,y\n1.5,,0\n2.5,7,0\n3.5,,1\n4.5,8,1\n").dataset.X.tolist() == [[2.5, 7], [4.5, 8]]


@pytest.mark.parametrize(
    ("label", "y", "names"), [("1", 1, ("0", "1")), ("0", 0, ("0", "1")), ("−1", 0, ("-1", "1"))]
)
def test_a_label_of_0_or_1_needs_no_other_class(label, y, names):
    loaded = read(f"x1,x2,y\n3,2,{label}\n")
    data = loaded.dataset
    assert (data.X.tolist(), data.y.tolist(), data.class_names) == ([[3, 2]], [y], names)
    assert loaded.notes[-1] == f"No row is of the class “{names[1 - y]}”."


@pytest.mark.parametrize("lr", [0.1, None])
def test_the_one_point_of_jurafsky_and_martin(tmp_path, lr):
    (path := tmp_path / "one-point.csv").write_text("x1,x2,y\n3,2,1\n")
    result = train(data=str(path), activation="sigmoid", start="zero", lr=lr, epochs=1)
    assert [*result["weights"], result["bias"]] == pytest.approx([0.15, 0.1, 0.05], abs=1e-15)


def test_columns_that_could_have_been_inputs_are_named():
    assert choose_points(BIRDS, positive="tit").dataset.unused_columns == ("mass",)
    assert choose_points(BIRDS, x2="none", positive="tit").dataset.unused_columns == ("tail", "mass")
    rows = "".join(f"{n + 1},1,{n}.5,{n % 3},{'fm'[n % 2]},x{n},{n // 3}\n" for n in range(6))
    assert read("day,x0,a,b,sex,name,y\n" + rows).dataset.unused_columns == ("sex",)
