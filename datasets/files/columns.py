"""Which columns are the two features and the label, where the user has not said."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ..dataset import DataError
from .cells import folded, is_word, parse_number
from .labels import class_key, classes_in
from .table import MOST_LABEL_VALUES, Table
from .wording import quoted, quoted_list

LABEL_NAMES = frozenset({"label", "class", "target"})
_ID_NAME = re.compile(
    r"(?i:id|idx|index|level_0|unnamed: 0(\.\d+)?|\.\.\.1|#|n[or°º]\.?|row|rownames|obs)"
    r"|(?i:id[ _-].+|.+[ _.-](id|no\.?|nr\.?))|.*[a-z]I[dD]"
)


@dataclass(frozen=True)
class Columns:
    x1: str
    x2: str
    label: str
    notes: list[str]


def suggest_columns(table: Table) -> tuple[str | None, str | None, str | None]:
    """Best guesses at x1, x2 and the label, even where `choose_points` would ask."""
    label = _label_candidates(table, [], None)[-1] if len(table.columns) > 2 else None
    features, _ = _feature_candidates(table, [label], 2)
    x1, x2, *_ = [*features, None, None]
    return x1, x2, label


def choose_columns(
    table: Table, x1: str | None, x2: str | None, label: str | None, positive: str | None
) -> Columns:
    if len(table.columns) < 3:
        raise DataError(
            f"Two columns of numbers and a label are needed, but the table has only "
            f"{quoted_list(table.columns)}."
        )
    x1, x2, label = (table.find_column(name) if name else None for name in (x1, x2, label))
    named = [column for column in (x1, x2, label) if column]
    if repeated := [column for column in named if named.count(column) > 1]:
        raise DataError(f"The column {quoted(repeated[0])} is chosen twice, so choose three different ones.")

    if label is None:
        label, *rivals = candidates = _label_candidates(table, named, positive)
        if rivals:
            raise DataError(f"The label could be any of {quoted_list(candidates)}, so choose one of them.")
    needed = [x1, x2].count(None)
    features, counters = _feature_candidates(table, [x1, x2, label], needed)
    if len(features) < needed:
        raise _too_few_features(table, [x1, x2, label, *features], label)
    if needed == 2:
        _check_decimal_commas(table, label)
    notes = [f"Took {quoted(column)} for a row number or ID, not a feature." for column in counters]
    return Columns(x1 or features.pop(0), x2 or features.pop(0), label, notes)


def _check_decimal_commas(table: Table, label: str) -> None:
    """With no header to count the columns, 1,5,6,0 is as likely two numbers as four."""
    others = [column for column in table.columns if column != label]
    if table.separator != "," or len(others) != 4 or len(table.unnamed) < len(table.columns):
        return
    wholes = all(cell.lstrip("+-−").isdecimal() for column in others[::2] for cell in table.sample(column))
    if wholes and all(cell.isdecimal() for column in others[1::2] for cell in table.sample(column)):
        pair = ",".join(table.cells[column][0] for column in others[:2])
        raise DataError(
            f"In row {table.row_numbers[0]}, {quoted(pair)} could be two columns or one number with a "
            "decimal comma, so add a row of column names, or put semicolons between the columns."
        )


def _label_candidates(table: Table, taken: list[str], positive: str | None) -> list[str]:
    """One column if the label is clear, and otherwise all those that could be it."""
    free = [column for column in table.columns if column not in taken]
    last = free[-1]
    classes = {column: classes_in(table.cells[column], MOST_LABEL_VALUES + 1) for column in free}
    possible = [column for column in free if 2 <= len(classes[column]) <= MOST_LABEL_VALUES]
    if positive:
        possible = [column for column in possible if class_key(positive) in classes[column]] or possible
    two_valued = [column for column in possible if len(classes[column]) == 2]
    # Classes repeat, and measurements mostly do not.
    repeating = [column for column in possible if 2 * len(classes[column]) <= len(table.row_numbers)]

    named = [column for column in possible if folded(column) in LABEL_NAMES]
    if len(named) == 1 and (named[0] in two_valued or last not in two_valued):
        return named
    if last in two_valued or (last in repeating and (positive or not two_valued)):
        return [last]
    words = [column for column in possible if not table.is_numeric(column)]
    repeating_words = [column for column in words if column in repeating]
    return two_valued or (words if positive else repeating_words[-1:]) or [last]


def _feature_candidates(table: Table, taken: list[str | None], needed: int) -> tuple[list[str], list[str]]:
    """The first numeric columns, and those passed over on the way because they only number the rows."""
    features: list[str] = []
    counters: list[str] = []
    # Such as a textbook's x₀ = 1. They serve only if nothing else does.
    constants: list[str] = []
    first = table.columns[0]
    # A first column that counts 1, 2, 3 can be hours of study, so it stays if it cannot be spared.
    doubtful = needed > 0 and first not in taken and not _is_id(table, first) and _counts_up(table, first)
    for column in table.columns:
        if len(features) == needed + doubtful:
            break
        if column not in taken and table.is_numeric(column):
            is_constant = len(set(table.sample(column))) == 1
            (counters if _is_id(table, column) else constants if is_constant else features).append(column)
    if len(features) > needed:
        counters.insert(0, features.pop(0))
    return sorted(features + constants[: needed - len(features)], key=table.columns.index), counters


def _is_id(table: Table, column: str) -> bool:
    # pandas and R leave the name above their index empty.
    is_index = column == table.columns[0] and table.unnamed & set(table.columns[:2]) == {column}
    named_so = is_index or _ID_NAME.fullmatch(column[:100]) is not None
    return named_so and all(_count(cell) is not None for cell in table.sample(column))


def _counts_up(table: Table, column: str) -> bool:
    numbers = map(_count, table.cells[column])
    return all(before is not None and after == before + 1 for before, after in pairwise(numbers))


def _count(cell: str) -> float | None:
    """A whole number, even if an export wrote it as 3.0."""
    number = parse_number(cell)
    value = min(number.readings.values(), key=abs) if number else None
    return value if value is not None and value.is_integer() else None


def _too_few_features(table: Table, taken: list[str | None], label: str) -> DataError:
    start = f"Two columns of numbers are needed beside the label {quoted(label)}"
    others = [column for column in table.columns if column not in taken]
    for column in others:
        if not table.is_numeric(column):
            for row, cell in zip(table.row_numbers, table.cells[column], strict=True):
                if is_word(cell):
                    return DataError(f"{start}, but row {row}, column {quoted(column)} has {quoted(cell)}.")
            return DataError(f"{start}, but the column {quoted(column)} has no values.")
    return DataError(f"{start}, and {quoted(others[0])} looks like an ID, so choose it by name to use it.")
