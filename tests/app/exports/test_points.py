"""Whatever points the lab exports, it reads back."""

import csv
import io
import random

import numpy as np
import pytest

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.exports.tables import BYTE_ORDER_MARK, csv_text, points_csv
from perceptron_lab.datasets import DATASETS, Dataset
from perceptron_lab.datasets.dataset import NO_SECOND_COLUMN
from perceptron_lab.datasets.files import choose_points, read_table

NAMES = [
    *("hours", "id", "No.", "patient", "label", "class", "target", "class name", "used for", "none", "all"),
    *("0", "1", "-1", "2024", "1,5", "NA", "?", "Total", "# rooms", "#", "yes", "no", "x₂", "größe", "幅"),
    *("=1+1", "@sum", "a;=b", '5" nail', "it's", "a, b", "1;2;3;4", "10000 or 20000 or 30000", "a|b|3|4"),
    *("<table>", '{"a', "[[1", "sep=;", "---", "<b>x</b>", "a (x₂)"),
]


def document_of(points=None, **settings):
    return read_document({"version": 1, "settings": settings}, points and OwnPoints(points, from_file=False))


def exported(document):
    return "".join(step for step in points_csv(document) if isinstance(step, str))


def as_version_1_wrote(document):
    scene, points = document.experiment.scene, document.experiment.scene.dataset
    columns = [[name, *values] for name, values in zip(points.axis_names, points.X.T.tolist(), strict=True)]
    if points.class_names != Dataset.class_names:
        columns.append(["class name", *(points.class_names[label] for label in points.y)])
    if len(scene.train) < len(points.y):
        columns.append(
            ["used for", *("training" if at in scene.train else "test" for at in range(len(points.y)))]
        )
    return BYTE_ORDER_MARK + csv_text(zip(*columns, ["label", *points.y.tolist()], strict=True))


def read(text, **choices):
    return choose_points(read_table(text.encode()), **choices).dataset


def assert_same(back, points):
    assert (back.y.tolist(), back.input_names) == (points.y.tolist(), points.input_names)
    assert np.array_equal(back.inputs, points.inputs)
    if points.inputs is None or set(points.axis_names) <= set(points.input_names):
        assert (back.X.tolist(), back.axis_names) == (points.X.tolist(), points.axis_names)
    assert (back.has_one_column, back.predicts_number) == (points.has_one_column, points.predicts_number)
    if points.predicts_number:
        assert back.target_name == points.target_name
    elif points.class_names != Dataset.class_names:
        assert [back.class_names[label] for label in back.y] == [
            points.class_names[label] for label in back.y
        ]
    assert back.unused_columns == ()


def odd_column(chance, count):
    """Values that could pass for a counter, a constant, a label or thousands."""
    value = chance.choice(
        [
            lambda at: at + 1,
            lambda at: 1,
            lambda at: chance.randint(0, 1),
            lambda at: 730_001 + 7 * at,
            lambda at: round(chance.uniform(1, 9), 3),
            lambda at: chance.gauss(0, 1) * 10.0 ** chance.randint(-20, 14),
        ]
    )
    return [float(value(at)) for at in range(count)]


def odd_points(chance):
    count, has_one_column = chance.choice([1, 2, 3, 4, 8, 40]), chance.random() < 0.3
    X = np.column_stack(
        [odd_column(chance, count), [0.0] * count if has_one_column else odd_column(chance, count)]
    )
    y = np.array([chance.randint(0, 1) for _ in range(count)])
    x1, x2, *classes = chance.sample(NAMES, 4)
    if chance.random() < 0.2 and not has_one_column:
        return Dataset(X, y)
    return Dataset(X, y, (x1, NO_SECOND_COLUMN if has_one_column else x2), tuple(classes))


@pytest.mark.parametrize("write", [exported, as_version_1_wrote])
def test_own_points_read_back(write):
    for seed in range(300):
        chance = random.Random(seed)
        points = odd_points(chance)
        holdout = chance.choice([0, 0.5]) * (len(points.y) > 2)
        assert_same(read(write(document_of(points, dataset="own", holdout=holdout))), points)


def test_more_inputs_more_classes_and_numbers_read_back():
    for seed in range(300):
        chance = random.Random(seed)
        width, classes = chance.choice([2, 3, 4, 9]), chance.choice([0, 0, 2, 3, 10])
        count = classes + chance.choice([1, 3, 30])
        values = np.column_stack([odd_column(chance, count) for _ in range(width)])
        target, *names = chance.sample(NAMES, 1 + width)
        drawn = chance.sample(range(width), 2)
        points = Dataset(
            values[:, drawn],
            np.arange(count) % classes if classes else np.array(odd_column(chance, count)),
            tuple(names[place] for place in drawn),
            tuple(chance.sample(NAMES, classes)),
            target,
            *((values, tuple(names)) if width > 2 else ()),
        )
        holdout = chance.choice([0, 0.5]) * (count > 2)
        assert_same(read(exported(document_of(points, dataset="own", holdout=holdout))), points)


@pytest.mark.parametrize("split", [{}, {"holdout": 0.25, "train_size": 2}])
@pytest.mark.parametrize("dataset", DATASETS)
def test_built_in_points_read_back(dataset, split):
    document = document_of(dataset=dataset, **split)
    assert_same(read(exported(document)), document.experiment.scene.dataset)


def test_an_export_saved_again_with_semicolons_or_read_with_other_choices():
    points = Dataset(
        np.array([[1.5, 0], [2, 0], [3, 0]]), np.array([0, 1, 1]), ("id", NO_SECOND_COLUMN), ("4", "7")
    )
    text = exported(document_of(points, dataset="own"))
    assert_same(read(text.replace(",", ";").replace(".", ",")), points)
    flipped = read(text, positive=0)
    assert (flipped.y.tolist(), flipped.class_names) == ([1, 0, 0], ("7", "4"))
    assert read(text, label="class name", x1="id", x2="none", positive=4).y.tolist() == [1, 0, 0]


def test_no_name_becomes_a_formula():
    points = Dataset(
        np.array([[-1.0, 2], [3, 4]]), np.array([0, 1]), ("=1+1", "\t@SUM(A1)"), ("-2+3", "a;=b\n+c")
    )
    text = exported(document_of(points, dataset="own")).removeprefix(BYTE_ORDER_MARK)
    header, first, _ = csv.reader(io.StringIO(text))
    assert (header, first) == (["'=1+1", "'@SUM(A1)", "class name", "label"], ["-1.0", "2.0", "'-2+3", "0"])
    assert not any(
        cell.startswith("=") for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row
    )
