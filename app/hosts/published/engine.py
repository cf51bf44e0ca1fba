"""Builds the engine of a published file: Pyodide, and the compiled modules that it runs.

It is the same for every file that one version of the lab publishes, so it is kept in the cache.
"""

import contextlib
import gzip
import hashlib
import io
import json
import tarfile
import tempfile
import time
import zipfile
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path, PurePosixPath

from ...experiment.settings.parameters import InputError
from . import downloads, licences, modules
from .programs import Report, run
from .storage import cache_folder, write_whole

HERE = files(__package__ or "")
PYODIDE_PARTS = ("pyodide.asm.wasm", "pyodide.asm.mjs", "pyodide.mjs")
SECONDS_KEPT = 30 * 24 * 3600

Files = dict[str, bytes]


@dataclass(frozen=True)
class Engine:
    parts: Files  # each gzipped, in the order in which the worker needs them
    licences: str


def engine(report: Report) -> Engine:
    lab = modules.of_the_lab()
    path = cache_folder() / f"engine-{_fingerprint(lab)}.zip"
    with contextlib.suppress(FileNotFoundError, zipfile.BadZipFile):
        return _read(path)
    built = _build(lab, report)
    _forget_old_engines()
    _write(path, built)
    return built


def _fingerprint(lab: Files) -> str:
    recipe = {entry.name: entry.read_bytes() for entry in HERE.iterdir() if entry.is_file()}
    return hashlib.sha256(repr(sorted((lab | recipe).items())).encode()).hexdigest()[:16]


def _read(path: Path) -> Engine:
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    notices = parts.pop("licences").decode()
    return Engine(parts, notices)


def _write(path: Path, built: Engine) -> None:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in (built.parts | {"licences": built.licences.encode()}).items():
            archive.writestr(name, part)
    write_whole(path, content.getvalue())


def _forget_old_engines() -> None:
    for path in cache_folder().glob("engine-*.zip"):
        # Another run may be doing the same.
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < time.time() - SECONDS_KEPT:
                path.unlink()


def _build(lab: Files, report: Report) -> Engine:
    wheels = {package: downloads.wheel(package, report) for package in downloads.WHEELS}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        node = downloads.find_node(folder / "node", report)
        pyodide = _untarred(downloads.pyodide(node, report))
        _lay_out(folder / "pyodide", pyodide)
        _lay_out(folder / "modules", lab | _own("unpacking.py"))
        for archive in (zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])), *wheels.values()):
            _lay_out(folder / "modules", modules.from_archive(archive))
        compiled = _compile(node, folder, report)
    # Pyodide needs this file for the version in it. Its list of packages to fetch is of no use here.
    lock = json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode()
    parts = {name: pyodide[name] for name in PYODIDE_PARTS} | {"lock": lock} | compiled
    gzipped = {name: gzip.compress(part, mtime=0) for name, part in parts.items()}
    return Engine(gzipped, licences.of_wheels(wheels))


def _compile(node: downloads.Node, folder: Path, report: Report) -> Files:
    # Node.js would heed any package.json in a folder above.
    _lay_out(folder, _own("compile.js", "compile.py") | {"package.json": b"{}"})
    errors = run([*node.node, "compile.js"], folder, "Compiling the engine, which is done only once", report)
    if errors is not None:
        cause = next((line for line in errors.splitlines()[::-1] if "Error" in line), "it gave no reason")
        raise InputError(f"Node.js could not compile the engine ({cause.strip()}).")
    return {name: (folder / "parts" / name).read_bytes() for name in ("python", "training", "later")}


def _own(*names: str) -> Files:
    return {name: (HERE / name).read_bytes() for name in names}


def _untarred(package: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        return {
            PurePosixPath(member.name).name: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def _lay_out(folder: Path, contents: Files) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
