"""Which column is the label, whether it holds classes, and which of them is class 1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dataset import MAX_CLASSES, DataError, side_of_square
from ..wording import quoted, quoted_list
from .cells import UNIT_SIGNS, Key, class_key, classes_in, folded, is_missing
from .column import GAPS, ID, NUMBERS, WORDS, Column
from .exported import unguarded
from .limits import MAX_KINDS

YES_WORDS = frozenset(
    {"yes", "y", "true", "t", "positive", "pos", "pass", "passed", "+", "✓", "✔"}
    | {"ja", "j", "wahr", "oui", "vrai", "si", "sí", "sì", "sim", "verdadero", "vero", "waar", "tak"}
    | {"ano", "igen", "evet", "kyllä", "da", "да", "так", "是", "はい"}
)
# A worked example may have points of one class alone. These labels still tell which class that is.
OTHER_CLASS: dict[Key, Key] = {1.0: 0.0, 0.0: 1.0, -1.0: 1.0}
MOST_NAMES_FOR_THE_REST = 3
OUTSIDE_PAIR = -1
LARGEST_CODE = 10


class ChoiceNeeded(DataError):
    """The table is ambiguous. `likely` holds the likeliest answer, with "" for a choice that has none."""

    def __init__(self, doubt: str, advice: str, **likely: str) -> None:
        super().__init__(f"{doubt}, so {advice}.")
        self.doubt, self.likely = doubt, likely


class Classes(NamedTuple):
    """`of_row` is a place in `names`, NaN where the label is missing, or OUTSIDE_PAIR if not chosen."""

    of_row: NDArray[np.float64]
    names: tuple[str, ...]


def has_classes(column: Column) -> bool:
    """Words are classes. Numbers are so only where they look like codes, and not like prices or marks."""
    if not column.is_numeric:
        return True
    values = [key for key in column.classes if isinstance(key, float)]
    if not 0 < len(values) <= MAX_CLASSES or any(sign in column.sample[0] for sign in UNIT_SIGNS):
        return False
    if len(values) == 1:
        return values[0] in OTHER_CLASS or (len(column) > 1 and column.is_constant)
    rows_each, are_whole = len(column) / len(values), all(value.is_integer() for value in values)
    are_small = are_whole and -1 <= values[0] <= values[-1] <= LARGEST_CODE
    if len(values) == 2:
        return are_small or rows_each >= 2
    if len(values) == 3 and values[:2] == [0, 1] and rows_each > 1.5:
        return True  # the third may be a typing error
    if are_small and values[0] <= 1:
        return rows_each >= 2 or set(np.diff(values)) == {1}
    is_named_so = folded(column.name) in ("label", "class")
    return are_whole and (is_named_so or (len(values) == 3 and rows_each >= (2 if are_small else 10)))


def _has_repeated_classes(column: Column) -> bool:
    return 2 <= len(column.classes) <= min(MAX_CLASSES, max(2, len(column) / 2)) and has_classes(column)


def is_copy(column: Column, label: Column) -> bool:
    """Whether it says the same as the label: the same numbers, or the same classes under other names."""
    # In a small truth table, an input can equal the output by chance.
    if len(label) < (9 if column.is_numeric and label.is_numeric else 6):
        return False
    if not has_classes(label) or 2 * len(label.classes) > len(label):
        return column.spaced == label.spaced and column.cells() == label.cells()
    if len(set(column.spaced)) > 3 * len(label.classes) or not _is_one_to_one(column.spaced, label.spaced):
        return False
    return len(column.classes) == len(label.classes) and _is_one_to_one(column.cells(), label.cells())


def _is_one_to_one(cells: list[str], others: list[str]) -> bool:
    filled = (pair for pair in set(zip(cells, others, strict=True)) if not any(map(is_missing, pair)))
    pairs = {(folded(cell), folded(other)) for cell, other in filled}
    return len(pairs) == len(dict(pairs)) == len({other for _, other in pairs})


def label_candidates(columns: list[Column], free: list[Column], positive: str | None) -> list[Column]:
    """The label among the `free` columns, or else those to ask about. It is named, or stands at an end."""
    inner = [column for column in columns if _could_be_an_end(column, columns)] or free
    first, last = inner[0], inner[-1]
    ends = [end for end in dict.fromkeys([last, first]) if end in free]
    if len(named := [column for column in free if column.has_label_name]) == 1:
        # A column "class" may be an input, such as a passenger's class.
        is_in_doubt = folded(named[0].name) == "class" and len(named[0].classes) > 2 == len(last.classes)
        return [*dict.fromkeys([*ends, *named])] if is_in_doubt and not positive else named
    if side_of_square(sum(column.holds != ID for column in columns) - 1):
        # In a table of pictures, one end is the class. The other is a corner pixel, which is mostly 0.
        varied = [end for end in ends if 2 * end.spaced.count("0") <= len(end.spaced)]
        ends = [end for end in varied if len(end.classes) > 2 and _has_repeated_classes(end)][:1] or ends
    if first in ends and first is not last and not _has_repeated_classes(first):
        ends.remove(first)
    ends = [end for end in ends if positive and class_key(positive) in end.classes] or ends
    if len(ends) < 2:
        return ends or [column for column in reversed(inner) if column in free] or free[-1:]
    return _of_both_ends(*inner)


def _could_be_an_end(column: Column, columns: list[Column]) -> bool:
    """IDs, text, remarks and constants are passed over, unless the table is too narrow to spare them."""
    is_narrow = len(columns) <= 3
    if column.holds not in (NUMBERS, WORDS) or column.is_side_note:
        is_coded = column.holds == ID and _has_repeated_classes(column)  # such as "species_id"
        return column is columns[-1] and (is_coded or (column.holds == GAPS and is_narrow))
    is_id = column is columns[0] and column.looks_like_id and not _has_repeated_classes(column)
    return is_narrow or not (is_id or (column.is_constant and len(column) > 4))


def _of_both_ends(first: Column, *others: Column) -> list[Column]:
    """The candidates when the first column holds classes. It is the label if only measurements follow."""
    *middle, last = others
    has_several = len(first.classes) > 2
    is_count = first.is_numeric and has_several  # it may be a number of rooms
    if is_copy(first, last):
        return [last]
    if not last.is_numeric or _has_repeated_classes(last):
        # With no header, or with nothing but classes, it is the custom that the label comes last.
        is_custom = last.is_unnamed or folded(last.name) == "y" or all(map(_has_repeated_classes, middle))
        is_last = is_count or (is_custom and len(last.classes) <= len(first.classes))
        return [last] if is_last else [last, first]
    if has_several and len(last.classes) <= min(MAX_KINDS, len(last) / 2):
        return [last] if is_count or last.is_unnamed else [last, first]
    flags = [column for column in middle if len(set(column.sample)) == 2 and len(column) > 4]
    rivals = flags + [column for column in middle if column.holds == WORDS]
    has_rival = any(not is_copy(column, first) for column in rivals)
    return [last, first] if has_rival or "price" in folded(last.name) else [first]


def assign_classes(
    column: Column, positive: str | None = None, negative: str | None = None, is_sure: bool = False
) -> Classes:
    """Unless `is_sure`, it raises ChoiceNeeded for a class that looks like a typing error."""
    names = classes_in(column.cells()) if positive and len(column.classes) > MAX_KINDS else column.classes
    if len(names) == 1 and (key := next(iter(names))) in OTHER_CLASS:
        names = classes_in([names[key], str(OTHER_CLASS[key])])
    if len(names) < 2:
        found = f"only the value {quoted_list(list(names.values()))}" if names else "no values"
        raise DataError(f"The label column {quoted(column.name)} has {found}, so choose another label.")
    zero = _find_class(negative, names, column.name) if negative else None
    if len(names) > 2 and not positive:
        _check_several_classes(column, zero, is_sure)
        places, shown = {key: place for place, key in enumerate(names)}, tuple(names.values())
    else:
        one = _find_class(positive, names, column.name) if positive else _default_positive(names, zero)
        if one == zero:
            both = quoted(names[one])
            raise DataError(f"Class 1 and class 0 are both {both}, so choose two different values.")
        places = {key: 0 if zero in (None, key) else OUTSIDE_PAIR for key in names} | {one: 1}
        rest = [names[key] for key, place in places.items() if place == 0]
        shown = " or ".join(rest) if len(rest) <= MOST_NAMES_FOR_THE_REST else f"not {names[one]}", names[one]
    return Classes(column.mapped(places), shown)


def exported_names(classes: Classes, class_name: Column) -> tuple[str, ...]:
    """An export has each class's name beside its number. A class with no name, or with two, keeps its own."""
    cells, codes = class_name.cached_codes
    found = [np.unique(codes[classes.of_row == place]) for place in range(len(classes.names))]
    pairs = zip(found, classes.names, strict=True)
    return tuple((len(among) == 1 and unguarded(cells[among[0]])) or own for among, own in pairs)


def _find_class(wanted: str, names: dict[Key, str], column: str) -> Key:
    key = class_key(" ".join(wanted.split()))
    if key not in names:
        raise DataError(
            f"The label column {quoted(column)} has no value {quoted(wanted)}: "
            f"it has {quoted_list(list(names.values()))}."
        )
    return key


def _check_several_classes(column: Column, zero: Key | None, is_sure: bool) -> None:
    names = column.classes
    count = len(names) if len(names) <= MAX_KINDS else f"over {MAX_KINDS}"
    found = f"The label column {quoted(column.name)} has {count} values ({quoted_list([*names.values()])})"
    is_too_many = len(names) > MAX_CLASSES
    if len(names) > MAX_KINDS or (is_too_many and 2 * len(names) > len(column)):
        advice = "add or choose a column of classes as the label"
        raise DataError(f"{found}, too many to be classes, so {advice}.")
    if is_too_many or zero is not None:
        doubt = f"{found}, and at most {MAX_CLASSES} classes can be learned" if is_too_many else found
        advice = "choose the positive one (class 1) or another label"
        raise ChoiceNeeded(doubt, advice, positive=names[_default_positive(names, zero)])
    # A third value that stands in one row alone is likely a typing error.
    rows = {key: column.mapped({key: 1}) == 1 for key in names}
    lone = [key for key in names if rows[key].sum() == 1]
    if len(names) == 3 and len(lone) == 1 and not is_sure:
        typo = f"{quoted(names[lone[0]])} in row {column.row_numbers[rows[lone[0]]][0]}"
        one = _default_positive(names, lone[0])
        (zero,) = names.keys() - {one, *lone}
        advice = "correct it, choose the positive and negative classes, or give predict=class to keep it"
        doubt = f"The label {typo} is the only one of its kind"
        raise ChoiceNeeded(doubt, advice, positive=names[one], negative=names[zero])


def _default_positive(names: dict[Key, str], ruled_out: Key | None) -> Key:
    candidates = [key for key in names if key != ruled_out]
    return ([key for key in candidates if key in YES_WORDS] or candidates)[-1]
