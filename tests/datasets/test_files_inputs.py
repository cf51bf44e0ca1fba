"""More than two inputs, more than two classes, and a number to predict."""

import numpy as np
import pytest
from sklearn import datasets as sklearn_datasets

from perceptron_lab.app.reports import train
from perceptron_lab.datasets import DataError, load_arrays, load_data
from perceptron_lab.datasets.dataset import MAX_INPUT_VALUES, MAX_INPUTS
from perceptron_lab.datasets.files import choose_points, read_table

HOUSES = 'id,area,rooms,street,lift,"age, years",price\n' + "".join(
    f"{7 * n},{40 + 5 * n},{1 + n % 4},Road {n},{'no' if n % 3 else 'yes'},{n * n % 11},{100 + 13 * n}\n"
    for n in range(12)
)
AREAS = [38, 45, 52, 60, 64, 71, 78, 85, 93, 101, 110, 124]
PRICES = [121, 150, 158, 196, 187, 224, 231, 270, 276, 315, 329, 381]


def read(content, **choices):
    return choose_points(read_table(content), **choices)


def as_csv(names, rows):
    return "\n".join(",".join(map(str, row)) for row in [names, *rows])


def labelled(labels):
    return as_csv("aby", [(at + 0.5, at * at + 0.25, label) for at, label in enumerate(labels.split())])


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_scikit_learns_tables_read_whole_as_files_frames_and_arrays(name):
    source = getattr(sklearn_datasets, f"load_{name}")(as_frame=True)
    X, y = source.data.to_numpy(), source.target.to_numpy()
    for loaded in (
        read(source.frame.to_csv(), inputs="all"),
        load_data(source.frame, inputs="all"),
        load_arrays(X, y, inputs="all"),
    ):
        data = loaded.dataset
        assert np.array_equal(data.inputs, X)
        assert np.array_equal(data.y, y)
        assert (data.predicts_number, data.unused_columns) == (name == "diabetes", ())
        assert np.array_equal(data.X, X[:, [data.input_names.index(axis) for axis in data.axis_names]])
        assert data.X.std(axis=0).all()


@pytest.mark.parametrize(
    ("labels", "choices", "names", "y"),
    [
        ("wren Tit robin tit wren robin", {}, ("robin", "Tit", "wren"), [2, 1, 0, 1, 2, 0]),
        ("10 9 2 10 9 2", {}, ("2", "9", "10"), [2, 1, 0, 2, 1, 0]),
        ("3 0 1 2", {}, ("0", "1", "2", "3"), [3, 0, 1, 2]),
        ("a a b b c", {"predict": "class"}, ("a", "b", "c"), [0, 0, 1, 1, 2]),
        ("7 1 3 9", {"predict": "class"}, ("1", "3", "7", "9"), [2, 0, 1, 3]),
        ("7 -1 3 9.5", {}, (), [7, -1, 3, 9.5]),
        ("0 1 0 NA 1", {"predict": "number"}, (), [0, 1, 0, 1]),
        ("0 1 2 3 4 5 6 7 8 9 10 " * 2, {}, (), [*range(11)] * 2),
    ],
)
def test_the_label_decides_between_classes_and_a_number(labels, choices, names, y):
    loaded = read(labelled(labels), **choices)
    assert (loaded.dataset.class_names, loaded.dataset.y.tolist()) == (names, y)
    assert ("predicted as a number" in loaded.notes[0]) == (not names)


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("area rooms price", "price"),
        ("area city price", "price"),
        ("area price id", "price"),
        ("area price street", "price"),
        ("id rooms area mass", "rooms"),
        ("street city area mass", "city"),
        ("rooms area target", "target"),
        ("area lift target", "target"),
    ],
)
def test_which_column_is_the_label(header, label):
    others = {"rooms": lambda n: n % 3, "city": lambda n: "abc"[n % 3], "lift": lambda n: n % 2}
    others["street"] = "Road {}".format
    rows = [[others.get(name, lambda n: n * n + 3)(n) for name in header.split()] for n in range(60)]
    assert read(as_csv(header.split(), rows)).label == label


def test_a_class_of_one_row_is_pointed_out():
    assert read(labelled("a b c " * 3 + "cc")).notes[1:] == [
        "The class “cc” has only one row, so check its spelling."
    ]


def test_all_inputs_leave_out_identifiers_and_text():
    loaded = read(HOUSES, inputs="ALL", predict="number", x2="age, years")
    data = loaded.dataset
    assert (data.input_names, data.target_name) == (("area", "rooms", "lift", "age, years"), "price")
    assert (data.inputs[3].tolist(), data.X[3].tolist(), data.y[3]) == ([55, 4, 1, 9], [55, 9], 139)
    assert loaded.notes[1:3] == ["Left out “id”: an ID.", "Left out “street”: text."]


@pytest.mark.parametrize("inputs", ['3, "age, years",Area', ["rooms", "age, years", 2]])
def test_inputs_by_name_or_number_keep_their_order(inputs):
    data = read(HOUSES, inputs=inputs, label="price").dataset
    assert (data.input_names, data.axis_names) == (("rooms", "age, years", "area"), ("rooms", "age, years"))
    assert data.unused_columns == ("lift",)


def test_one_or_two_inputs_are_the_coordinates():
    two, one = (read(HOUSES, inputs=inputs, label="price").dataset for inputs in ("rooms,area", "age, years"))
    assert (two.inputs, two.axis_names, one.has_one_column) == (None, ("rooms", "area"), True)


@pytest.mark.parametrize(
    ("content", "choices", "message"),
    [
        (HOUSES, {"inputs": "area,pool"}, "no column “pool”"),
        (HOUSES, {"inputs": "area,rooms,2"}, "“area” is chosen twice"),
        (HOUSES, {"inputs": "area,price", "label": "price"}, "“price” is chosen twice"),
        (HOUSES, {"inputs": "area,rooms", "x1": "id"}, "must be among the inputs"),
        (HOUSES, {"inputs": "all", "x2": "none"}, "must be among the inputs"),
        (HOUSES, {"predict": "number", "label": "street"}, "“Road 0” is not a number"),
        (HOUSES, {"predict": "class", "label": "price"}, "12 values .* too many to be classes"),
        (HOUSES, {"predict": "number", "positive": "yes"}, "A number has no classes"),
        (HOUSES, {"predict": "price"}, "predict must be class or number"),
        (as_csv("xy", zip(["about 38", *AREAS[1:]], PRICES, strict=True)), {}, "row 2, column “x”"),
        (labelled("NA NA"), {"predict": "number", "label": "y"}, "No row has both a label and values"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_choices_that_do_not_fit_are_refused(content, choices, message):
    with pytest.raises(DataError, match=message):
        read(content, **choices)


def test_the_most_inputs_are_sampled_with_each_class_and_one_more_is_refused():
    X = np.random.default_rng(0).integers(0, 256, (2500, MAX_INPUTS + 1))
    X[:, 0], y = np.arange(2500), np.r_[9, np.arange(2499) % 3]
    data = load_arrays(X[:, :-1], y, inputs="all").dataset
    assert data.inputs.shape == (MAX_INPUT_VALUES // MAX_INPUTS, MAX_INPUTS)
    assert np.array_equal(data.inputs, X[np.unique(data.inputs[:, 0]).astype(int), :-1])
    assert np.bincount(data.y) == pytest.approx([651, 651, 651, 1], abs=1)
    assert data.y[0] == 3
    with pytest.raises(DataError, match="1,025 inputs, and the limit is 1,024"):
        load_arrays(X, y, inputs="all")


def test_the_majority_of_three_inputs_is_learned(tmp_path):
    rows = [[*bits, int(sum(bits) >= 2)] for bits in np.ndindex(2, 2, 2)]
    (path := tmp_path / "three.csv").write_text(as_csv("abcy", rows))
    result = train(data=str(path), inputs="all", start="zero", lr=1)
    assert (result["weights"], result["bias"], result["updates"], result["epochs"]) == ([1, 1, 1], -1, 7, 4)


def test_prices_end_at_least_squares(tmp_path):
    (path := tmp_path / "prices.csv").write_text(as_csv(["area", "price"], zip(AREAS, PRICES, strict=True)))
    result = train(data=str(path))
    assert [*result["weights"], result["bias"]] == pytest.approx(np.polyfit(AREAS, PRICES, 1), rel=1e-4)


@pytest.mark.parametrize("layout", ["label last", "label first", "no header", "index and label first"])
def test_pictures_of_several_classes_take_all_their_pixels_unasked(layout):
    frame = sklearn_datasets.load_digits(as_frame=True).frame[:300].astype(int)
    pixels, labels = frame.to_numpy()[:, :-1], frame.pop("target")
    frame.insert(64 if layout == "label last" else 0, "digit", labels)
    loaded = read(frame.to_csv(header=layout != "no header", index="index" in layout))
    assert np.array_equal(loaded.dataset.inputs, pixels)
    assert np.array_equal(loaded.dataset.y, labels)
    assert "pictures of 8 by 8 pixels" in loaded.notes[0]


def test_a_choice_of_columns_two_classes_or_sixteen_measurements_give_two_inputs():
    frame = sklearn_datasets.load_digits(as_frame=True).frame[:300]
    measured = np.column_stack([np.random.default_rng(0).normal(size=(30, 16)), np.arange(30) % 3])
    for loaded in (
        read(frame.to_csv(index=False), x1="pixel_3_3", label="target"),
        read(frame[frame.target < 2].to_csv(index=False), label="target"),
        read(as_csv([*"abcdefghijklmnop", "kind"], measured.tolist())),
    ):
        assert loaded.dataset.inputs is None
