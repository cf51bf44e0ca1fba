"""Compiles the modules in /build/modules, and sorts them into three parts by when they are first needed.

It runs as a script under Pyodide, while a file is being published. See `kit.py`.
"""

import importlib
import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path

MODULES, PARTS = Path("/build/modules"), Path("/build/parts")
# The rest of a compiled file's header describes its source, which Python does not look for.
HEADER = MAGIC_NUMBER + bytes(12)
# Higher levels take twice as long, for a fiftieth less.
ZSTD_LEVEL = 17

Files = dict[str, bytes]


def main() -> None:
    sys.path.append(str(MODULES))
    zstd = importlib.import_module("unpacking").zstd
    for_python = set(sys.modules)
    importlib.import_module("perceptron_lab.app.hosts.published.worker").warm_up()
    for_training = set(sys.modules)

    python, training, later = {}, {}, {}
    for name, content in sorted(map(compiled, filter(Path.is_file, MODULES.rglob("*")))):
        module = module_of(name)
        part = python if module in for_python else training if module in for_training else later
        part[name] = content
    training["later.txt"] = "\n".join(module_of(name) for name in later if is_code(name)).encode()

    PARTS.mkdir()
    (PARTS / "python").write_bytes(joined(python))
    (PARTS / "training").write_bytes(zstd.compress(marshal.dumps(training), ZSTD_LEVEL))
    (PARTS / "later").write_bytes(zstd.compress(marshal.dumps(later), ZSTD_LEVEL))


def compiled(path: Path) -> tuple[str, bytes]:
    name, content = str(path.relative_to(MODULES)), path.read_bytes()
    if path.suffix != ".py":
        return name, content
    return f"{name}c", HEADER + marshal.dumps(compile(content, name, "exec", dont_inherit=True))


def is_code(file: str) -> bool:
    return file.endswith((".pyc", ".so"))


def module_of(file: str) -> str:
    """The module that this file is, or for a file of data, the package that holds it."""
    if is_code(file):
        return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")
    package = next(
        (folder for folder in Path(file).parents if (MODULES / folder / "__init__.py").exists()), ""
    )
    return str(package).replace("/", ".")


def joined(files: Files) -> bytes:
    """A line of JSON with each file's name and size, and then the files, for `published-worker.js`."""
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


if __name__ == "__main__":
    main()
