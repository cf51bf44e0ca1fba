"""What is derived from the settings: the reference's tables, and the page's types.

`python tools/reference.py` writes both. With `--types` it writes only the types, which the repository
does not keep.
"""

# Pyright cannot follow the install that gives the folders their one name.
# pyright: reportMissingImports=false

import json
import re
import sys
from pathlib import Path
from typing import Any

import param

from perceptron_lab.app.experiment.settings.parameters import OwnKind, allowed_values, declared
from perceptron_lab.app.experiment.settings.settings import BookChoice, FileChoices, Settings
from perceptron_lab.app.experiment.settings.view import View
from perceptron_lab.datasets import DATASETS

TABLE = re.compile(r"^\| (name \| meaning \| takes|`dataset` \| on the page).*(\n\|.*)*", re.MULTILINE)


def parameter_table(*groups: type[param.Parameterized]) -> str:
    """Parameters that differ only in name share a row."""
    names: dict[tuple[str, ...], list[str]] = {}
    for group in groups:
        for name, parameter in declared(group).items():
            cells = parameter.doc, allowed_values(parameter), _written(parameter.default)
            names.setdefault(cells, []).append(f"`{name}`")
    rows = [[", ".join(alike), *cells] for cells, alike in names.items()]
    return _table(["name", "meaning", "takes", "default"], rows)


def dataset_table() -> str:
    def own_defaults(values: dict[str, Any]) -> str:
        return ", ".join(f"`{name}` {_written(value)}" for name, value in values.items())

    rows = [
        [f"`{name}`", entry.title, own_defaults(entry.options | entry.defaults)]
        for name, entry in DATASETS.items()
    ]
    return _table(["`dataset`", "on the page", "its own defaults"], rows)


def tables() -> list[str]:
    return [
        parameter_table(Settings, BookChoice),
        dataset_table(),
        parameter_table(FileChoices),
        parameter_table(View),
    ]


def script_types() -> str:
    blocks = ["// Written by tools/reference.py, from the parameters."]
    for group in (Settings, View):
        fields = (f"  {name}: {_script_type(parameter)}" for name, parameter in declared(group).items())
        blocks.append("\n".join([f"export type {group.__name__} = {{", *fields, "}"]))
    return "\n\n".join(blocks) + "\n"


def _script_type(parameter: Any) -> str:
    if isinstance(parameter, OwnKind):
        kind = parameter.script_type
    elif isinstance(parameter, param.Selector):
        kind = " | ".join(map(json.dumps, parameter.objects))
    else:
        kind = "number" if isinstance(parameter, param.Number) else "string"
    if isinstance(parameter, param.ListSelector):
        return f"({kind})[]"
    return kind if parameter.default is not None else f"{kind} | null"


def settings_page(old: str) -> str:
    fresh = iter(tables())
    return TABLE.sub(lambda _: next(fresh), old)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


if __name__ == "__main__":
    root = Path(__file__).parents[1]
    (root / "static" / "js" / "declared.d.ts").write_text(script_types(), encoding="utf-8")
    if "--types" not in sys.argv:
        page = root / "docs" / "settings.md"
        page.write_text(settings_page(page.read_text(encoding="utf-8")), encoding="utf-8")
