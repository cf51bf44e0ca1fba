"""Labelled points from the chosen columns of a table."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..dataset import MAX_INPUT_VALUES, MAX_POINTS, NO_SECOND_COLUMN, DataError, Dataset, side_of_square
from ..wording import counted, listed, named_rows, quoted, quoted_list
from .column import Column
from .exported import ASIDES, CLASS_NAME, LABEL
from .labels import OUTSIDE_PAIR, Classes, assign_classes, exported_names, has_classes
from .limits import Steps, finished
from .numbers import read_input, read_numbers
from .roles import ALL_COLUMNS, CLASS, NUMBER, Choices, Roles, choose_roles, input_count, with_exported_roles
from .rows import errors_naming
from .table import Table

MOST_NAMED_COLUMNS = 40
Values = NDArray[np.float64]


@dataclass(frozen=True)
class LoadedPoints:
    """The points, the choices that gave them, and sentences that tell the user what was done."""

    dataset: Dataset
    x1: str
    x2: str | None  # None where there is one feature: the second coordinate is then 0
    label: str
    positive: str | None  # None unless there are two classes
    predict: str  # CLASS or NUMBER
    notes: list[str]
    row_notes: list[str]  # those of the notes that are about rows
    gaps: dict[str, int]  # how many values are missing in each column that is read


def choose_points(table: Table, *, seed: int = 0, **choices: object) -> LoadedPoints:
    """The keywords are those of `Choices`."""
    return finished(points_in_steps(table, Choices.of(**choices), seed))


def points_in_steps(table: Table, choices: Choices, seed: int) -> Steps[LoadedPoints]:
    with errors_naming(table.caveats):
        choices = with_exported_roles(table, choices)
        roles = choose_roles(table, choices)
        # Two pixels say nothing of a picture, so pictures of several classes use every pixel by default.
        is_square = side_of_square(len(table.columns) - len(roles.unfit) - 1)
        if is_square and not (choices.x1 or choices.x2 or choices.inputs) and len(roles.label.classes) > 2:
            with suppress(DataError):
                whole = choose_roles(table, replace(choices, label=roles.label.name, inputs=ALL_COLUMNS))
                loaded = yield from _points(table, whole, choices, seed)
                if loaded.dataset.image_side and loaded.dataset.class_names:
                    return loaded
        return (yield from _points(table, roles, choices, seed))


def _points(table: Table, roles: Roles, choices: Choices, seed: int) -> Steps[LoadedPoints]:
    label, notes = roles.label, [*table.notes]
    is_open = not (choices.positive or choices.negative)
    predict = choices.predict or (NUMBER if is_open and not has_classes(label) else CLASS)
    if predict == NUMBER:
        y, on_label = yield from read_numbers(table, label, choices.decimal)
        classes = Classes(y, ())
        notes += on_label
    else:
        classes = assign_classes(label, choices.positive, choices.negative, choices.predict == CLASS)
    values: dict[Column, Values] = {}
    for column in roles.inputs:
        values[column], on_column = yield from read_input(table, column, choices.decimal)
        notes += on_column
    kept, gaps, on_rows = _usable_rows(values, label, classes, seed)

    by_column = {column: _inputs_of(column, values[column][kept]) for column in values}
    inputs = {name: cells for named in by_column.values() for name, cells in named.items()}
    # A column of kinds is drawn by its first kind, or by its first two if it is alone.
    axes = [name for column in roles.axes for name in [*by_column[column]][: 3 - len(roles.axes)]]
    X = np.zeros((len(kept), 2))
    X[:, : len(axes)] = np.column_stack([inputs[name] for name in axes])
    class_name = table.with_role(CLASS_NAME) if label.role == LABEL else None
    names = exported_names(classes, class_name) if class_name else classes.names
    unread = [column for column in table if column not in values and column is not label]
    dataset = Dataset(
        X,
        classes.of_row[kept].astype(np.int64 if names else np.float64),
        axis_names=(axes[0], axes[1] if axes[1:] else NO_SECOND_COLUMN),
        class_names=names,
        target_name=label.name,
        inputs=np.column_stack([*inputs.values()]) if len(inputs) > 2 else None,
        input_names=tuple(inputs) if len(inputs) > 2 else (),
        unused_columns=tuple(one.name for one in unread if one not in roles.unfit and not one.is_constant),
    )
    notes = [_summary(dataset), *_notes_on_unread(unread, roles), *notes, *on_rows]
    x1, x2, *_ = *(column.name for column in roles.axes), None
    positive = classes.names[1] if len(names) == 2 else None
    return LoadedPoints(dataset, str(x1), x2, label.name, positive, predict, notes, on_rows, gaps)


def _inputs_of(column: Column, values: Values) -> dict[str, Values]:
    if not column.has_kinds:
        return {column.name: values}
    kinds = [*column.classes.values()]
    return {f"{column.name}={kinds[int(place)]}": 1.0 * (values == place) for place in np.unique(values)}


def _summary(points: Dataset) -> str:
    (x1, x2), classes, side = map(quoted, points.axis_names), points.class_names, points.image_side
    inputs = f"{x1} as x₁, with no x₂," if points.has_one_column else f"{x1} as x₁, {x2} as x₂"
    if side:
        inputs = f"{side**2:,} inputs, which are pictures of {side} by {side} pixels,"
    elif names := points.input_names:
        inputs = f"{len(names):,} inputs ({quoted_list(names)}), drawn by {x1} and {x2},"
    if len(classes) == 2:
        label = f"with {quoted(classes[1])} as class 1 and {quoted(classes[0])} as class 0"
    else:
        label = f"with {len(classes)} classes: {quoted_list(classes)}" if classes else "predicted as a number"
    return f"Using {inputs} and {quoted(points.target_name)} as the label, {label}."


def _notes_on_unread(unread: list[Column], roles: Roles) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for column in unread:
        if column.role not in ASIDES:
            by_reason.setdefault(roles.unfit.get(column, "not among the inputs"), []).append(column.name)
    return [f"Left out {quoted_list(names, MOST_NAMED_COLUMNS)}: {why}." for why, names in by_reason.items()]


def _usable_rows(
    values: dict[Column, Values], label: Column, classes: Classes, seed: int
) -> tuple[NDArray[np.intp], dict[str, int], list[str]]:
    """The positions of the rows that become points, each column's gaps, and notes on the other rows."""
    y, notes, gaps = classes.of_row, [], {}
    outside = (y == OUTSIDE_PAIR) & bool(classes.names)
    incomplete = np.zeros(len(y), bool)
    for column, cells in (values | {label: y}).items():
        if (missing := np.isnan(cells) & ~outside).any():
            incomplete |= missing
            gaps[column.name] = int(missing.sum())
    if outside.any():
        notes.append(f"Left out {counted(int(outside.sum()), 'row')} of other classes.")
    if rows := label.row_numbers[incomplete].tolist():
        where = listed([f"{count:,} in {quoted(name)}" for name, count in gaps.items()], MOST_NAMED_COLUMNS)
        lost = counted(len(rows), "row")
        notes.append(f"Left out {lost} with a missing value ({named_rows(rows)}): {where}.")
    kept = np.flatnonzero(~outside & ~incomplete)
    inputs = quoted_list([name for name in gaps if name != label.name] or [column.name for column in values])
    for place, name in enumerate(classes.names):
        if place not in y:
            notes.append(f"No row is of the class {quoted(name)}.")
        elif place not in y[kept]:
            raise DataError(f"No row of the class {quoted(name)} has values in {inputs}.")
        elif 2 < len(classes.names) < len(y) / 2 and np.sum(y == place) == 1:
            notes.append(f"The class {quoted(name)} has only one row, so check its spelling.")
    if not len(kept):
        raise DataError(f"No row has both a label and values in {inputs}.")

    most = min(MAX_POINTS, MAX_INPUT_VALUES // input_count([*values]))
    if len(kept) > most:
        shares = ", with the same share of each class" if classes.names else ""
        notes.append(
            f"Took a random sample of {most:,} of the {len(kept):,} usable rows (seed {seed}){shares}."
        )
        kept = kept[_sample_keeping_shares((y[kept] * bool(classes.names)).astype(np.int64), most, seed)]
    return kept, gaps, notes


def _sample_keeping_shares(y: NDArray[np.int64], size: int, seed: int) -> NDArray[np.intp]:
    """The positions of that many rows, in the file's order. A rare class keeps at least one."""
    random, counts = np.random.default_rng(seed), np.bincount(y)
    sizes = np.diff(np.round(size * (counts[::-1].cumsum() / len(y))), prepend=0)[::-1].astype(int)
    for rare in np.flatnonzero((sizes == 0) & (counts > 0)):
        sizes[[rare, sizes.argmax()]] += [1, -1]
    picks = [
        random.choice(np.flatnonzero(y == place), some, replace=False) for place, some in enumerate(sizes)
    ]
    return np.sort(np.concatenate(picks))
