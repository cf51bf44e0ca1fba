"""What the user has said about a table, and the role that each column gets from it."""

import csv
import shlex
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..dataset import MAX_INPUTS, DataError
from ..wording import quoted, quoted_list
from .cells import folded, is_word
from .column import ID, NUMBERS, UNITS, WORDS, Column
from .exported import ASIDES, LABEL
from .labels import ChoiceNeeded, is_copy, label_candidates
from .numbers import DECIMAL_MARKS
from .table import Table

NO_COLUMN, ALL_COLUMNS = "none", "all"
CLASS, NUMBER = "class", "number"


@dataclass(frozen=True)
class Choices:
    """Whatever is None, the reader decides."""

    x1: str | None = None
    x2: str | None = None
    label: str | None = None
    positive: str | None = None  # alone, it sets that class against the rest
    negative: str | None = None  # with it, only those two are kept
    inputs: str | list[str] | None = None  # as text: "all", or names with commas between them
    predict: str | None = None
    decimal: str | None = None  # settles a number such as 1,250

    @classmethod
    def of(cls, inputs: Any = None, **others: object) -> Self:
        """From keywords, where a column or a class may also be a number."""
        if inputs is not None and not isinstance(inputs, str):
            inputs = [str(name) for name in inputs] if np.iterable(inputs) else str(inputs)
        texts = {name: str(value) for name, value in others.items() if value is not None}
        return cls(inputs=inputs or None, **texts)

    def __post_init__(self) -> None:
        for name, allowed in {"predict": (CLASS, NUMBER), "decimal": DECIMAL_MARKS}.items():
            if (value := getattr(self, name)) and value not in allowed:
                raise DataError(f"{name} must be {' or '.join(allowed)}, not {quoted(value)}.")
        if self.predict == NUMBER and (self.positive or self.negative):
            raise DataError(
                "A number has no classes, so give either predict=number or positive and negative."
            )

    def input_names(self, columns: list[str]) -> list[str]:
        """Those given by name, and so none for "all"."""
        if not isinstance(self.inputs, str):
            return self.inputs or []
        if self.inputs.strip().lower() == ALL_COLUMNS:
            return []
        if self.inputs in columns:
            return [self.inputs]
        lines = csv.reader(self.inputs.splitlines(), skipinitialspace=True)
        return [name for line in lines for name in line if name]


@dataclass(frozen=True)
class Roles:
    label: Column
    inputs: list[Column]
    axes: list[Column]  # one or two of the inputs
    unfit: dict[Column, str]


def choose_roles(table: Table, choices: Choices) -> Roles:
    wants_x2 = not (choices.x2 and folded(choices.x2) == NO_COLUMN and choices.x2 not in table.by_name)
    x1, x2, label = (
        table.find_column(name) if name else None
        for name in (choices.x1, wants_x2 and choices.x2, choices.label)
    )
    inputs = [table.find_column(name) for name in choices.input_names(table.columns)]
    for chosen in ([x1, x2, label], [*inputs, label]):
        if repeated := [column for column, count in Counter(chosen).items() if column and count > 1]:
            raise DataError(f"The column {quoted(repeated[0].name)} is chosen twice.")
    taken = {x1, x2, *inputs}
    if len(table.columns) < 2 or not (free := [column for column in table if column not in taken]):
        raise DataError(f"A label and inputs are needed, but the table has only {_names([*table])}.")
    label = label or _label_by_rule(table, free, choices)

    unfit = unfit_columns(table, label)
    fit = [column for column in table if column in (x1, x2) or (column is not label and column not in unfit)]
    is_all_words = not (x1 or x2 or any(column.is_numeric for column in fit)) and wants_x2
    if not inputs and not choices.inputs and not is_all_words:
        inputs = _axes([column for column in fit if column in (x1, x2) or not column.has_kinds], x1, x2)
        inputs = inputs[: 1 + wants_x2]
        if len(inputs) == 2 and not (x1 or x2):
            _check_decimal_commas(table, label)
    if not choices.input_names(table.columns) and len(inputs or fit) < 1 + wants_x2:
        _check_no_input_is_lost(label, unfit, is_enough=bool(inputs or fit))
    inputs = inputs or fit
    axes = _axes(inputs, x1, x2)
    if not {x1, x2} <= {*inputs, None} or (axes[1:] and not wants_x2):
        raise DataError(f"x1 and x2 must be among the inputs, which are {_names(inputs)}.")
    if (count := input_count(inputs)) > MAX_INPUTS:
        raise DataError(f"There are {count:,} inputs, and the limit is {MAX_INPUTS:,}.")
    return Roles(label, inputs, axes, unfit)


def input_count(columns: list[Column]) -> int:
    return sum(len(column.classes) if column.has_kinds else 1 for column in columns)


def unfit_columns(table: Table, label: Column | None) -> dict[Column, str]:
    """The columns that are inputs only if they are named, each with the reason."""
    unfit = {one: one.holds for one in table if one.role in ASIDES or one.holds not in (NUMBERS, WORDS)}
    unfit |= {one: "always the same" for one in table if one.holds == WORDS and one.is_constant}
    fit = [column for column in table if column not in unfit and column is not label]
    copies = [column for column in fit if label and not column.role and is_copy(column, label)]
    unfit |= dict.fromkeys(copies if copies != fit else [], "a copy of the label")
    # A first column that counts 1, 2, 3 may be hours of study, so it is an ID only if two inputs remain.
    plain = [column for column in fit if column not in unfit and not column.has_kinds]
    if len(plain) > 2 and plain[0] is next(iter(table)) and plain[0].looks_like_id:
        unfit[plain[0]] = ID
    return {column: reason for column, reason in unfit.items() if column is not label}


def _label_by_rule(table: Table, free: list[Column], choices: Choices) -> Column:
    if choices.predict == NUMBER:
        # Of the two ends, only the last can be a number.
        numeric = [column for column in free if column.holds == NUMBERS]
        free = [column for column in numeric if column is not free[0] or column.has_label_name] or free
    label, *others = candidates = label_candidates([*table], free, choices.positive) if free[1:] else free
    if others:
        doubt = f"The label could be any of {_names([column for column in table if column in candidates])}"
        raise ChoiceNeeded(doubt, f"choose one, as in --label {shlex.quote(label.name)}", label=label.name)
    return label


def _axes(columns: list[Column], x1: Column | None, x2: Column | None) -> list[Column]:
    """The two columns to draw. Numbers that vary are preferred to words, and to constants such as x₀ = 1."""
    spare = [column for column in columns if column not in (x1, x2)]
    ranked = sorted(spare, key=lambda column: (column.has_kinds, column.is_constant or not column.is_numeric))
    best = ranked[: [x1, x2].count(None)]
    rest = (column for column in spare if column in best)
    return [*filter(None, [x1 or next(rest, None), x2 or next(rest, None)])]


def _names(columns: list[Column]) -> str:
    return quoted_list([column.name for column in columns])


def with_exported_roles(table: Table, choices: Choices) -> Choices:
    """An export's columns go back to their roles, unless the user has chosen otherwise."""
    label = table.with_role(LABEL) or table.with_role(NUMBER)
    if label is None or choices.label not in (None, label.name) or label.name in (choices.x1, choices.x2):
        return choices
    is_number = label.role == NUMBER and not (choices.positive or choices.negative)
    choices = replace(choices, label=label.name, predict=choices.predict or (NUMBER if is_number else CLASS))
    if choices.x1 or choices.x2 or choices.input_names(table.columns):
        return choices
    x1, x2 = (column.name if column else None for column in map(table.with_role, ("x1", "x2")))
    return replace(choices, x1=x1, x2=x2, inputs=ALL_COLUMNS)


def _check_decimal_commas(table: Table, label: Column) -> None:
    """With no header to count the columns, 1,5,6,0 is as likely two numbers as four."""
    others = [column for column in table if column is not label]
    if table.separator != "," or len(others) != 4 or not all(column.is_unnamed for column in table):
        return
    wholes = all(cell.lstrip("+-−").isdecimal() for column in others[::2] for cell in column.sample)
    if wholes and all(cell.isdecimal() for column in others[1::2] for cell in column.sample):
        pair = ",".join(column.cells(slice(1))[0] for column in others[:2])
        raise DataError(
            f"In row {label.row_numbers[0]}, {quoted(pair)} could be two columns or one number with a "
            "decimal comma, so add a row of column names, or put semicolons between the columns."
        )


def _check_no_input_is_lost(label: Column, unfit: dict[Column, str], is_enough: bool) -> None:
    """Refuses a table with no input, or one whose second input has text in it, such as "3 kg"."""
    start = f"Numbers or kinds are needed beside the label {quoted(label.name)}"
    for column, reason in unfit.items():
        is_lost = reason == UNITS or not is_enough
        rows = zip(column.row_numbers, column.cells(), strict=True) if is_lost else ()
        for row, cell in rows:
            if is_word(cell):
                raise DataError(f"{start}, but row {row}, column {quoted(column.name)} has {quoted(cell)}.")
    if not is_enough:
        raise DataError(f"{start}, but {_names([*unfit])} looks like an ID or a remark, so name it as x1.")
