"""DataFrames, dicts and arrays get the file reader's choices and messages."""

import numpy as np
import pytest

from perceptron_lab.datasets import DataError, load_arrays, load_data

COLUMNS = {
    "id": [7, 9, 12, 13],
    "width": [0.1 + 0.2, 1e-9, np.nan, 1.234],
    "height": np.array([1, 2, 3, 4]),
    "ripe": [False, True, True, True],
}
X = [[0.1 + 0.2, 1], [1e-9, 2], [1.234, 4]]


@pytest.mark.parametrize("kind", ["dict", "pandas"])
def test_a_table_of_columns(kind):
    table = COLUMNS if kind == "dict" else pytest.importorskip("pandas").DataFrame(COLUMNS)
    features = {name: table[name] for name in ("id", "width", "height")}
    for reading in (load_data(table), load_arrays(features, table["ripe"])):
        data = reading.dataset
        assert (data.X.tolist(), data.y.tolist(), data.axis_names) == (X, [0, 1, 1], ("width", "height"))
        assert reading.notes[-1] == "Left out 1 row with a missing value (row 3): 1 in “width”."
    assert load_data(table, x1=3, x2="Width", positive=False).dataset.y.tolist() == [1, 0, 0]


def test_every_column_of_an_array_is_a_feature():
    counting = np.array([[1, 5, 9], [2, 7, 8], [3, 6, 4]], dtype=np.float32)
    assert load_arrays(counting, [0, 1, 2], positive=0).dataset.X.tolist() == [[1, 5], [2, 7], [3, 6]]
    data = load_arrays(counting[:, :2].tolist(), np.array([[1], [-1], [1]])).dataset
    assert (data.y.tolist(), data.axis_names, data.class_names) == ([1, 0, 1], ("x₁", "x₂"), ("-1", "1"))
    assert load_arrays([3, 4], ["a", "b"]).dataset.X.tolist() == [[3, 0], [4, 0]]
    assert load_data([[1, 2, "a"], [3, 4, "b"]]).dataset.X.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1, 2], [3, 4]], [0, 1, 1], "“y” has 3 values, but the first has 2"),
        ([[1, 2], [3]], [0, 1], "X must be"),
        ([[1, 2], [3, 4]], None, "y must be"),
        ([[1, 2], [3, 4]], [[0, 1], [1, 0]], "one column of labels"),
        ([[1, 2], [3, np.inf]], [0, 1], "row 2, column “column 2”, “inf” is not a number"),
        ([[1, 2], [3, 4], [5, 6]], [2, 2, 2], "only the value “2”"),
        ({}, [0, 1], "only “y”"),
    ],
)
def test_arrays_that_hold_no_points_are_refused(X, y, message):
    with pytest.raises(DataError, match=message):
        load_arrays(X, y)
