"""Unpacks the modules that `compile.py` packed. It runs under Pyodide, as a top-level module beside them."""

import marshal
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from compression import zstd  # pyright: ignore[reportMissingImports] (it is new in Python 3.14)

FOLDER = Path(__file__).parent


def install() -> None:
    _unpack("training")
    sys.meta_path.append(LaterModules())


class LaterModules:
    """An import hook for the modules that training does not need. Its first use unpacks them all."""

    def __init__(self) -> None:
        self._names = set((FOLDER / "later.txt").read_text(encoding="utf-8").split())

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        self._names.clear()
        _unpack("later")
        return PathFinder.find_spec(name, path)


def _unpack(part: str) -> None:
    files = marshal.loads(zstd.decompress((FOLDER / part).read_bytes()))
    for folder in {name.rpartition("/")[0] for name in files}:
        (FOLDER / folder).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (FOLDER / name).write_bytes(content)
    # Python remembers what each folder held.
    sys.path_importer_cache.clear()
