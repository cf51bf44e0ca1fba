"""Builds the kit of a published file: a blank page, Pyodide, and the compiled modules that it runs.

The engine is the same for every file that one version of the lab publishes, so it is kept in the cache.
"""

import contextlib
import hashlib
import io
import json
import re
import tarfile
import tempfile
import time
import zipfile
from importlib import metadata
from importlib.resources import files
from pathlib import Path, PurePosixPath

from markupsafe import Markup

from .... import datasets, static
from ...experiment.settings.parameters import InputError
from ...page.assets import INLINE_MATHS, bokeh_script, maths_font_face
from ...page.markup import page_html
from . import downloads, modules
from .downloads import PYODIDE, Package, Report, cache_folder, run, write_whole
from .page import Kit, elements, packed

HERE = files(__package__ or "")
PYODIDE_PARTS = ("pyodide.asm.wasm", "pyodide.asm.mjs", "pyodide.mjs")
LARGE = elements(["scripts", "font", "maths-font", "licences"])
SECONDS_KEPT = 30 * 24 * 3600

Files = dict[str, bytes]

LICENCE_FILE = re.compile(r"licen[cs]e[^/]*$|/COPYING$", re.IGNORECASE)


def new_kit(report: Report = lambda news: None) -> Kit:
    try:
        engine = _engine(report)
    except OSError as error:
        raise InputError(f"The engine could not be prepared: {error}.") from None
    tail = Markup('<style data-host id="maths-font">{}</style>\n<div data-host id="licences" hidden>{}</div>')
    page = page_html(
        "published",
        bokeh=Markup('<script id="bokeh"></script>'),
        head=Markup('<script data-host type="application/json" id="engine"></script>') + INLINE_MATHS,
        tail=tail.format(Markup(maths_font_face()), _other_licences() + engine.pop("licences")),
    )
    # The page draws on a plain canvas until BokehJS is there, so that can wait for the end of the file.
    bokeh = packed(bokeh_script().encode())
    parts = {"bokeh": bokeh, **engine, "page": packed(LARGE.sub(r"\g<tag>", page).encode())}
    return Kit(parts, {element["id"]: element["text"] for element in LARGE.finditer(page)})


def _engine(report: Report) -> dict[str, str]:
    """Its `packed` parts, in the order in which the worker needs them, and the "licences" of its wheels."""
    lab = modules.of_the_lab()
    path = cache_folder() / f"engine-{_fingerprint(lab)}.json"
    with contextlib.suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    built = _build(lab, report)
    _forget_old_engines()
    write_whole(path, json.dumps(built).encode())
    return built


def _fingerprint(lab: Files) -> str:
    recipe = {entry.name: entry.read_bytes() for entry in HERE.iterdir() if entry.is_file()}
    return hashlib.sha256(repr(sorted((lab | recipe).items())).encode()).hexdigest()[:16]


def _forget_old_engines() -> None:
    for path in cache_folder().glob("engine-*"):
        # Another run may be doing the same.
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < time.time() - SECONDS_KEPT:
                path.unlink()


def _build(lab: Files, report: Report) -> dict[str, str]:
    wheels = {package: downloads.wheel(package, report) for package in downloads.WHEELS}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        node = downloads.find_node(folder / "node", report)
        pyodide = _untarred(downloads.pyodide(node, report))
        _lay_out(folder / "pyodide", pyodide)
        _lay_out(folder / "modules", lab | {"unpacking.py": (HERE / "unpacking.py").read_bytes()})
        for archive in (zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])), *wheels.values()):
            _lay_out(folder / "modules", modules.from_archive(archive))
        compiled = _compile(node, folder, report)
    # Pyodide needs this file for the version in it. Its list of packages to fetch is of no use here.
    lock = json.dumps(json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}).encode()
    parts = {name: pyodide[name] for name in PYODIDE_PARTS} | {"lock": lock} | compiled
    return {name: packed(part) for name, part in parts.items()} | {"licences": _wheel_licences(wheels)}


def _compile(node: downloads.Node, folder: Path, report: Report) -> Files:
    scripts = {name: (HERE / name).read_bytes() for name in ("compile.js", "compile.py")}
    # Node.js would heed any package.json in a folder above.
    _lay_out(folder, scripts | {"package.json": b"{}"})
    errors = run([*node.node, "compile.js"], folder, "Compiling the engine, which is done only once", report)
    if errors is not None:
        cause = next((line for line in errors.splitlines()[::-1] if "Error" in line), "it gave no reason")
        raise InputError(f"Node.js could not compile the engine ({cause.strip()}).")
    return {name: (folder / "parts" / name).read_bytes() for name in ("python", "training", "later")}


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


def _wheel_licences(wheels: dict[Package, zipfile.ZipFile]) -> str:
    """A text that a wheel holds twice is given once."""
    sections: dict[str, str] = {}
    for package, wheel in wheels.items():
        for name in filter(LICENCE_FILE.search, wheel.namelist()):
            if not name.endswith("/"):
                text = wheel.read(name).decode(errors="replace")
                sections.setdefault(f"{package}{text}", _section(f"{package}: {name}", text))
    return "".join(sections.values())


def _other_licences() -> str:
    notices = sorted((HERE / "notices").iterdir(), key=lambda entry: entry.name)
    texts = {
        "Perceptron Lab": _installed_licence("perceptron-lab", "LICENSE"),
        "The fonts, Inter and Noto Sans Math": (files(static) / "fonts" / "OFL.txt").read_text("utf-8"),
        "The penguins and the digits": (files(datasets) / "bundled" / "LICENSE.txt").read_text("utf-8"),
        "BokehJS": _installed_licence("bokeh", "LICENSE.txt"),
        str(PYODIDE): "\n\n".join(entry.read_text(encoding="utf-8") for entry in notices),
    }
    return "".join(_section(title, text) for title, text in texts.items())


def _installed_licence(distribution: str, name: str) -> str:
    installed = metadata.distribution(distribution)
    return installed.read_text(f"licenses/{name}") or installed.read_text(name) or ""


def _section(title: str, text: str) -> str:
    return f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}\n\n"
