"""The lab's own export of points is known by its header, so that nothing about it is guessed.

Its columns are one input with its tag, or x₁ and x₂, or else all the inputs,
with a tag after the names of the two that are drawn.
Another input has a tag only if its name would mislead. CLASS_NAME and USED_FOR may follow.
The last is LABEL, or a number's name with its tag.
"""

import re

from ..dataset import NO_SECOND_COLUMN, Dataset

CLASS_NAME, USED_FOR, LABEL = "class name", "used for", "label"
TAGS = {"x1": " (x₁)", "x2": " (x₂)", "number": " (to predict)", "input": " (input)", "only": " (the input)"}
# The roles of the columns that are never inputs.
ASIDES = (CLASS_NAME, USED_FOR, NO_SECOND_COLUMN)
# A name that a spreadsheet would run as a formula was written after an apostrophe.
_GUARD = re.compile(r"""(?:^|(?<=;))'(?=[ "]*[-=+@])""")


def exported_columns(header: list[str]) -> list[tuple[str, str]]:
    """Each column's name and role, or nothing unless the lab wrote this header."""
    names, asides = header[:-1], []
    only = _untagged(header[0], "only") if header else None
    for aside in (USED_FOR, CLASS_NAME):
        if len(names) > (1 if only else 2) and names[-1] == aside:
            asides.insert(0, (names.pop(), aside))
    if only and len(names) == 1:
        inputs = [(only[0], "x1")]
    elif len(names) == 2:
        inputs = [(names[0], "x1"), (names[1], names[1] if names[1] == NO_SECOND_COLUMN else "x2")]
    else:
        inputs = [_untagged(name, "x1", "x2", "input") or (name, "input") for name in names]
    if not {"x1", "x2"} <= {role for _, role in inputs} and len(inputs) != (1 if only else 2):
        return []
    is_signed = asides or tuple(names) == Dataset.axis_names
    label = (LABEL, LABEL) if is_signed and header[-1] == LABEL else _untagged(header[-1], "number")
    return [(unguarded(name), role) for name, role in [*inputs, *asides, label]] if label else []


def _untagged(name: str, *roles: str) -> tuple[str, str] | None:
    return next(((name.removesuffix(TAGS[role]), role) for role in roles if name.endswith(TAGS[role])), None)


def unguarded(name: str) -> str:
    return _GUARD.sub("", name)
